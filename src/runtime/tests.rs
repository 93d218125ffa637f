use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

use super::Runtime;
use crate::api::Options;
use crate::project::Project;
use crate::render::Gpu;

fn started(text: &str) -> Runtime {
    let mut runtime = Runtime::new(Project::from_source("Test", text), Options::default()).unwrap();
    runtime.start().unwrap();
    runtime
}

/// Keeps asking, since a request does nothing until the script is running.
fn while_stopping<T>(stopper: &crate::lua::Stopper, work: impl FnOnce() -> T) -> T {
    let is_over = AtomicBool::new(false);
    thread::scope(|scope| {
        scope.spawn(|| {
            while !is_over.load(SeqCst) {
                thread::sleep(Duration::from_millis(300));
                stopper.stop("stopped");
            }
        });
        let result = work();
        is_over.store(true, SeqCst);
        result
    })
}

#[test]
fn terrain_is_generated_the_same_with_threads_and_without() {
    let project = Project::load(Path::new("tests/programs/voxels/streaming")).unwrap();
    let notes = |backends: crate::Backends| {
        let backends = crate::Backends { threads: backends.threads, ..crate::Backends::null() };
        let mut runtime =
            Runtime::with_backends(project.clone(), Options::default(), backends, &crate::Chapters::codea()).unwrap();
        runtime.start().unwrap();
        runtime.engine().output.take_notes()
    };
    let alone = notes(crate::Backends::null());
    assert!(alone.len() > 10);
    assert_eq!(alone, notes(crate::Backends::desktop(&Options::default())));
}

#[test]
fn an_error_lists_what_its_function_could_see() {
    let mut runtime = started(
        "local lives = 3
        function draw()
            local ship, name = {at = vec2(1, 2), parts = {1}}, 'Ace'
            setmetatable(ship, {__tostring = function() while true do end end})
            return lives + ship.speed
        end",
    );
    let report = runtime.frame(0.1, &[]).unwrap_err().report();
    let locals =
        "locals:\n    ship = {at = vec2 (1.000000, 2.000000), parts = {...}}\n    name = \"Ace\"\n    lives = 3";
    assert!(report.ends_with(locals), "{report}");
}

#[test]
fn a_tab_with_a_colon_in_its_name_is_located() {
    let mut project = Project::from_source("Test", "error('boom')");
    project.tabs[0].name = "Documents:Web Server".into();
    let error = Runtime::new(project, Options::default()).unwrap().start().unwrap_err();
    assert_eq!((error.message.as_str(), error.source_line()), ("Documents:Web Server:1: boom", Some("error('boom')")));
}

#[test]
fn the_console_takes_expressions_and_statements_and_lays_out_tables() {
    let mut runtime = started("");
    let mut ask = |code| runtime.console(code).unwrap_or_else(|error| error.message);
    assert_eq!(ask("t = {10, 20, ['a b'] = 1.5} t.self = t"), "");
    assert_eq!(ask("t, #t"), "{10, 20, [\"a b\"] = 1.5, self = <cycle>}, 2");
    assert_eq!(
        ask("{a = {b = {c = {d = 1}}}, long = ('x'):rep(60)}"),
        format!("{{\n  a = {{b = {{c = {{...}}}}}},\n  long = \"{}\"\n}}", "x".repeat(60))
    );
    assert!(ask("{string.byte(('x'):rep(50), 1, -1)}").ends_with("... 10 more\n}"));
    assert_eq!(ask("t.x.y"), "console:1: attempt to index a nil value (field 'x')");
}

#[test]
fn a_stopped_program_shows_where_it_was_and_can_go_on() {
    let mut runtime = started("stuck = true\nfunction draw()\n  local n = 7\n  while stuck do end\n  done = true\nend");
    let error = while_stopping(&runtime.stopper(), || runtime.frame(0.1, &[])).unwrap_err();
    assert_eq!((error.message.as_str(), &error.locals[..]), ("Main:4: stopped", &[("n".into(), "7".into())][..]));
    runtime.stopper().stop("nothing is running");
    runtime.eval("stuck = false").unwrap();
    runtime.frame(0.1, &[]).unwrap();
    assert_eq!(runtime.console("done").unwrap(), "true");
}

#[test]
fn a_finaliser_that_loops_at_the_end_can_be_stopped() {
    let runtime = started("kept = setmetatable({}, {__gc = function() while true do end end})");
    while_stopping(&runtime.stopper(), || drop(runtime));
}

#[test]
fn the_one_pipeline_of_a_gpu_draws_what_the_many_of_a_software_rasteriser_do() {
    let mut gpu = Gpu::headless().unwrap();
    for name in ["graphics/shapes", "graphics/sprites", "graphics/transforms", "graphics/depth", "text/scripts"] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs").join(name);
        let [general, specialised] = [false, true].map(|is_software| {
            gpu.is_software = is_software;
            let options = Options { size: [256, 192], gpu: gpu.clone().into(), ..Options::default() };
            let mut runtime = Runtime::new(Project::load(&folder).unwrap(), options).unwrap();
            runtime.start().unwrap();
            runtime.frame(0.1, &[]).unwrap();
            runtime.screenshot().unwrap()
        });
        assert!(general.pixels().any(|pixel| *pixel != general[(0, 0)]), "{name} is blank");
        let apart = general.iter().zip(specialised.iter()).filter(|(a, b)| a.abs_diff(**b) > 2).count();
        assert!(apart < 50, "{name}: {apart} channels differ");
    }
}
