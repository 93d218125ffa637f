// Runs a command with $MOONPAD_UNDER_TEST set to a stand-in for `moonpad --headless`, which exports the project and plays
// it in Chromium. So the checks that were written for the desktop try the web player. "{}" in the command stands for it too.
import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { json } from "node:stream/consumers";
import { parseArgs } from "node:util";
import { PNG } from "pngjs";
import { exportTo, launch, scratch, serve } from "./support.js";

const WITH_VALUES = [
  "frames",
  "size",
  "seed",
  "input",
  "screenshot",
  "eval",
  "data-dir",
  "lua",
  "timeout",
  "stats",
  "audio-out",
];
const OPTIONS = Object.fromEntries([
  ...WITH_VALUES.map((name) => [name, { type: "string" }]),
  ...["headless", "debug-physics"].map((name) => [name, { type: "boolean" }]),
]);
const LOGGING_WORKER = `import "./worker.js";
console.log = (value) => postMessage({ kind: "stdout", value });
console.error = (value) => postMessage({ kind: "stderr", value: String(value.stack ?? value) });
console.warn = (value) => postMessage({ kind: "stderr", value: "warning: " + value });`;

/** In the page. Sends the commands in turn until one fails, and gives all that the worker said. */
async function play({ folder, commands, seconds }) {
  globalThis.player ??= await (await import(`/${folder}/download.js`)).download(() => {});
  const game = new Uint8Array(await (await fetch(`/${folder}/game.data`)).arrayBuffer());
  const [worker, canvas, heard] = [
    new Worker(`/${folder}/logging.js`, { type: "module" }),
    new OffscreenCanvas(1, 1),
    [],
  ];
  const address = URL.createObjectURL(new Blob());
  worker.postMessage({ command: "boot", canvas, module: player.module, storage: folder }, [canvas]);
  let next;
  const end = (value) => (heard.push({ kind: "failure", value }), next());
  worker.onmessage = ({ data }) => (data.kind === "echo" ? next() : heard.push(data));
  worker.onerror = (error) => end(error.message);
  const timers = [
    setTimeout(() => URL.revokeObjectURL(address), seconds * 1000),
    setTimeout(end, (seconds + 10) * 1000, "hung"),
  ];
  for (const { text, ...command } of [{ command: "permit", address }, { command: "game", bytes: game }, ...commands]) {
    worker.postMessage({ bytes: new TextEncoder().encode(text), ...command });
    worker.postMessage({ command: "echo" });
    await new Promise((resolve) => (next = resolve));
    if (heard.some(({ kind }) => kind === "error" || kind === "failure")) break;
  }
  timers.forEach(clearTimeout);
  worker.terminate();
  const wanted = heard.filter(({ kind }) => !["notes", "status"].includes(kind));
  return wanted.map(({ kind, value, bytes }) => ({ kind, value, base64: kind === "screenshot" && bytes.toBase64() }));
}

function commandsFor(flags, place) {
  const input = flags.input ? fs.readFileSync(place(flags.input), "utf8") : "";
  const [seed, size] = [Number(flags.seed ?? 1), flags.size?.split("x").map(Number)];
  const frames = Number(flags.frames ?? 60);
  const clock = flags.seed === undefined ? Math.floor(Date.now() / 1000) : null;
  return [
    { command: "play", text: input },
    { command: "start", seed, clock, size, outlines: Boolean(flags["debug-physics"]) },
    // A page sends a command for each frame. A long one is slowed by asking the page whether to stop.
    ...(flags.stats ? Array(frames).fill({ command: "measure" }) : [{ command: "skip", frames }]),
    flags.screenshot && { command: "screenshot" },
    flags.eval && { command: "eval", code: flags.eval },
    { command: "close" },
  ].filter(Boolean);
}

let runs = 0;

async function standIn({ args, cwd }) {
  const { values: flags, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const [folder, place] = [`run-${++runs}`, (name) => path.resolve(cwd, name)];
  const exported = await exportTo(folder, positionals.at(-1), flags.lua ? ["--lua", flags.lua] : [], { cwd });
  if (exported.status !== 0) return exported;
  fs.writeFileSync(path.join(scratch, folder, "logging.js"), LOGGING_WORKER);
  const heard = await page.evaluate(play, {
    folder,
    commands: commandsFor(flags, place),
    seconds: Number(flags.timeout ?? 280),
  });
  fs.rmSync(path.join(scratch, folder), { recursive: true });

  const of = (...kinds) => heard.filter(({ kind }) => kinds.includes(kind));
  for (const { value, base64 } of of("screenshot")) {
    const picture = { width: value[0], height: value[1], data: Buffer.from(base64, "base64") };
    fs.writeFileSync(place(flags.screenshot), PNG.sync.write(picture, { deflateLevel: 1, filterType: 1 }));
  }
  if (flags.stats) {
    const median = (key) =>
      of("times")
        .map(({ value }) => value[key])
        .sort((a, b) => a - b)[of("times").length >> 1];
    fs.writeFileSync(
      place(flags.stats),
      JSON.stringify({ script_ms: median("script_ms"), physics_ms: median("physics_ms") }),
    );
  }
  const lines = (...kinds) =>
    of(...kinds)
      .map(({ value }) => `${value}\n`)
      .join("");
  const status = of("failure").length ? 3 : of("error").length ? 1 : 0;
  return {
    status,
    stdout: lines("stdout"),
    stderr: exported.stderr.replace(/^(?!warning).*\n/gm, "") + lines("stderr", "warning", "error", "failure"),
  };
}

const { origin } = await serve((request, response) => {
  if (request.url === "/") return response.writeHead(200, { "Content-Type": "text/html" }).end();
  const failed = (error) => ({ status: 3, stdout: "", stderr: `${error.stack}\n` });
  if (request.url === "/run")
    return json(request)
      .then(standIn)
      .catch(failed)
      .then((outcome) => response.end(JSON.stringify(outcome)));
});
const browser = await launch();
const page = await browser.newPage();
await page.goto(origin);

const client = path.join(scratch, "moonpad");
const script = `#!/usr/bin/env python3
import http.client, json, os, sys
server = http.client.HTTPConnection("${new URL(origin).host}")
server.request("POST", "/run", json.dumps({"args": sys.argv[1:], "cwd": os.getcwd()}))
outcome = json.load(server.getresponse())
sys.stdout.write(outcome["stdout"])
sys.stderr.write(outcome["stderr"])
sys.exit(outcome["status"])
`;
fs.writeFileSync(client, script, { mode: 0o755 });
const [command, ...args] = process.argv.slice(2).map((word) => (word === "{}" ? client : word));
const env = { ...process.env, MOONPAD_UNDER_TEST: client };
process.exitCode = await new Promise((resolve) =>
  spawn(command, args, { stdio: "inherit", env }).on("exit", (status) => resolve(status ?? 1)),
);
await browser.close();
