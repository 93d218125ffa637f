//! Builds the Lua 5.4 that mlua links to: the source in the lua-src package, with the edits in `src/lua/c/edits.diff`.

#[path = "src/lua/edits.rs"]
mod edits;

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The requirement on lua-src in Cargo.toml, and the folder of that package to build.
const PACKAGE_VERSION: &str = "=551.1.1";
const RELEASE: &str = "lua-5.4.9";

const OWN_SOURCES: &str = "src/lua/c";
/// Set, it turns on Lua's assertions and gives each object a `malloc` block of its own, for `scripts/sanitize`.
const SANITIZE: &str = "MOONPAD_SANITIZE";

macro_rules! layout_table {
    ($($c:literal == $rust:expr => [$wide:literal, $narrow:literal, $packed:literal];)*) => {
        concat!("#include \"layout.h\"\n", $("CHECK(", $c, ", ", $wide, ", ", $narrow, ", ", $packed, ");\n"),*)
    };
}
const LAYOUT_ASSERTIONS: &str = include!("src/lua/layout/table.rs");

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed={OWN_SOURCES}");
    println!("cargo::rerun-if-env-changed={SANITIZE}");
    println!("cargo::rustc-check-cfg=cfg(plain_malloc)");
    reserve_main_stack();
    build()
        .inspect_err(|error| eprintln!("cannot build Lua: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

/// Windows gives the main thread less than the 8 MB that other systems do, and that the limits on nesting assume.
fn reserve_main_stack() {
    match env::var("TARGET").unwrap_or_default() {
        target if target.ends_with("windows-gnu") => println!("cargo::rustc-link-arg=-Wl,--stack,{}", 8 << 20),
        target if target.ends_with("windows-msvc") => println!("cargo::rustc-link-arg=/STACK:{}", 8 << 20),
        _ => {}
    }
}

fn build() -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut sources = read_folder(&find_package(&out)?.join(RELEASE))?;
    let mut own = read_folder(Path::new(OWN_SOURCES))?;
    edits::apply(&own.remove("edits.diff").ok_or("edits.diff is missing")?, &mut sources)?;
    sources.extend(own);
    sources.insert("layout.c".into(), LAYOUT_ASSERTIONS.into());

    let (folder, mut compiler) = (out.join("lua"), compiler()?);
    fs::create_dir_all(&folder)?;
    for (name, text) in sources {
        fs::write(folder.join(&name), text)?;
        if name.ends_with(".c") {
            compiler.file(folder.join(name));
        }
    }
    Ok(compiler.try_compile("lua5.4")?)
}

fn compiler() -> Result<cc::Build> {
    let mut compiler = cc::Build::new();
    compiler.opt_level(2).debug(false).warnings(false).define("LUA_COMPAT_5_3", None);
    match env::var("CARGO_CFG_TARGET_OS")?.as_str() {
        "linux" => compiler.define("LUA_USE_LINUX", None),
        "macos" => compiler.define("LUA_USE_MACOSX", None),
        "ios" => compiler.define("LUA_USE_IOS", None),
        // MinGW's own printf is that of C99. The system's would show 1e+20 as 1e+020.
        "windows" => compiler.define("LUA_USER_H", "\"windows_port.h\"").define("__USE_MINGW_ANSI_STDIO", "1"),
        // Clang takes fmod for cheap, and would run it even where the edit to `%` skips it.
        "emscripten" => compiler.define("LUA_USE_POSIX", None).flag("-fno-builtin-fmod"),
        _ => compiler.define("LUA_USE_POSIX", None),
    };
    if env::var_os(SANITIZE).is_some() {
        compiler.debug(true).define("LUA_USE_APICHECK", None).define("LUAI_ASSERT", None);
        println!("cargo::rustc-cfg=plain_malloc");
    }
    Ok(compiler)
}

/// lua-src does not say where its files are, so Cargo is asked. The question is put about a package that needs nothing
/// else, because Cargo would want all of moonpad's optional and test dependencies downloaded.
fn find_package(out: &Path) -> Result<PathBuf> {
    if !fs::read_to_string("Cargo.toml")?.contains(&format!("\"{PACKAGE_VERSION}\"")) {
        return Err("Cargo.toml and build.rs name different versions of lua-src".into());
    }
    let manifest = out.join("Cargo.toml");
    let probe = "package = { name = 'probe', edition = '2024' }\nlib.path = 'none.rs'\nworkspace = {}";
    fs::write(&manifest, format!("{probe}\ndependencies.lua-src = '{PACKAGE_VERSION}'"))?;
    let answer = Command::new(env::var("CARGO")?)
        .args(["metadata", "--offline", "--format-version=1", "--manifest-path"])
        .arg(manifest)
        .output()?;
    let json = String::from_utf8(answer.stdout)?;
    let manifests = json.split(r#""manifest_path":""#).skip(1).filter_map(|rest| rest.split('"').next());
    let mut packages = manifests.map(|path| Path::new(&path.replace(r"\\", r"\")).with_file_name(""));
    let missing = || format!("Cargo knows of no {RELEASE}\n{}", String::from_utf8_lossy(&answer.stderr));
    Ok(packages.find(|package| package.join(RELEASE).is_dir()).ok_or_else(missing)?)
}

fn read_folder(folder: &Path) -> Result<BTreeMap<String, String>> {
    let read = |entry: fs::DirEntry| Ok((entry.file_name().display().to_string(), fs::read_to_string(entry.path())?));
    fs::read_dir(folder)?.map(|entry| read(entry?)).collect()
}
