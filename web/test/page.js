// What the tests of both pages share.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { PNG } from "pngjs";

export const PATIENCE = 60_000;

/** Waits until `read` gives something that passes `isRight`, and gives that. */
export async function eventually(read, isRight) {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    const value = await read();
    if (isRight(value)) return value;
    assert.ok(Date.now() < deadline, `it stayed ${JSON.stringify(value)}`);
    await sleep(50);
  }
}

export const says = (frame, selector, pattern) =>
  eventually(
    async () => (await frame.locator(selector).allTextContents()).join("\n"),
    (text) => pattern.test(text),
  );

export const prints = (frame, pattern) => says(frame, ".output > *", pattern);

/** Each run has a new canvas, which may take the old one's place during the screenshot. */
function screenshotOfCanvas(frame) {
  const retry = (error) => (/not attached/.test(error.message) ? screenshotOfCanvas(frame) : Promise.reject(error));
  return frame.locator("canvas").screenshot().catch(retry);
}

/** Waits for a colour at a place given as shares of the picture, from its bottom left. */
export function shows(frame, [x, y], colour) {
  const read = async () => {
    const { width, height, data } = PNG.sync.read(await screenshotOfCanvas(frame));
    const start = (Math.floor((1 - y) * height) * width + Math.floor(x * width)) * 4;
    return [...data.subarray(start, start + 3)];
  };
  return eventually(read, (seen) => seen.every((channel, index) => Math.abs(channel - colour[index]) <= 2));
}

/** The page's coordinates of a place given in the same way. */
export async function placeOf(frame, [x, y]) {
  const box = await frame.locator("canvas").boundingBox();
  return { x: box.x + x * box.width, y: box.y + (1 - y) * box.height };
}

/** A page that is closed with the test, which fails if the page throws or asks another site for anything. */
export async function newPage(test, browser, origin, options = {}) {
  const context = await browser.newContext({ viewport: { width: 800, height: 600 }, ...options });
  const faults = [];
  context.setDefaultTimeout(PATIENCE);
  context.on("weberror", (fault) => faults.push(fault.error().message));
  context.on("request", (request) => request.url().includes(origin) || faults.push(request.url()));
  test.after(() => context.close().then(() => assert.deepEqual(faults, [])));
  return context.newPage();
}
