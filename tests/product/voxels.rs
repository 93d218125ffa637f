//! Terrain that is kept from run to run, and generators that do not end.

use std::fs;

use crate::storage::kill_again_and_again;
use crate::support::{Scratch, repository};

const WORLD: &str = "
    scene = craft.scene()
    voxels = scene.voxels
    voxels:enableStorage('World')
    voxels:resize(vec3(6, 1, 1))
    function draw() scene:update(1 / 60) end
";
const FILE: &str = "data/projects/Program/files/World/0,0.chunks";

fn run(scratch: &Scratch, code: &str) -> crate::support::Outcome {
    scratch.run_code(&format!("{WORLD}{code}"), &["--frames", "20"])
}

#[test]
fn a_world_comes_back_with_its_scheduled_updates_until_it_is_deleted() {
    let scratch = Scratch::new();
    let timer =
        "timer = voxels.blocks:new('Timer') timer.scripted = true function timer:blockUpdate() print(self.x) end";
    let build = "voxels:set(70, 5, 1, 'name', 'Solid', 'color', color(1, 2, 3)) voxels:set(3, 3, 3, 'Timer')";
    assert_eq!(run(&scratch, &format!("{timer} {build} voxels:updateBlock(3, 3, 3, 30)")).printed(), "");
    let look = "print(voxels:get(70, 5, 1, COLOR) == color(1, 2, 3))";
    let wait = format!("{timer} {look} for _ = 1, 30 do draw() end");
    assert_eq!(run(&scratch, &wait).printed(), "true\n3");
    assert_eq!(run(&scratch, &wait).printed(), "true");
    run(&scratch, "voxels:set(0, 0, 0, 1) voxels:deleteStorage('World')").printed();
    assert!(!scratch.path(FILE).parent().unwrap().exists());
    assert_eq!(run(&scratch, look).printed(), "false");
}

#[test]
fn a_saved_chunk_is_not_generated_again() {
    let scratch = Scratch::new();
    let generate = |y| format!("voxels:generate('function make(chunk) chunk:set(0, {y}, 0, 1) end', 'make')");
    run(&scratch, &generate(1)).printed();
    let look = "for _ = 1, 20 do draw() end print(voxels:get(80, 1, 0, BLOCK_ID), voxels:get(80, 2, 0, BLOCK_ID))";
    assert_eq!(run(&scratch, &format!("{} {look}", generate(2))).printed(), "1\t0");
}

#[test]
fn a_file_of_terrain_in_format_1_opens() {
    let scratch = Scratch::new();
    scratch.write(FILE, fs::read(repository("tests/fixtures/terrain-format-1.chunks")).unwrap());
    assert_eq!(run(&scratch, "print(voxels:get(17, 5, 1, BLOCK_STATE))").printed(), 0x0102_03ff.to_string());
}

#[test]
fn a_file_that_cannot_be_loaded_is_named_and_left_alone() {
    for (contents, cause) in [
        (r#"{"format": 1, "chunks": {"0,0": "AAAA"}}"#, "it is damaged"),
        (r#"{"format": 1, "chun"#, "it is damaged"),
        (r#"{"format": 2, "chunks": []}"#, "it is in format 2, which needs a newer moonpad"),
    ] {
        let scratch = Scratch::new();
        let path = scratch.write(FILE, contents);
        for code in ["", "voxels:set(1, 1, 1, 1)"] {
            run(&scratch, code).assert_fails(1, &format!("cannot load World/0,0.chunks: {cause}"));
        }
        assert_eq!(fs::read_to_string(path).unwrap(), contents);
    }
}

#[test]
fn a_save_that_fails_is_an_error_in_the_next_update() {
    let scratch = Scratch::new();
    let block_the_folder = "voxels:set(1, 1, 1, 1) saveText(asset .. 'World', 'in the way')";
    run(&scratch, block_the_folder).assert_fails(1, "Main:6: cannot save 0,0.chunks");
    run(&scratch, "voxels:enableStorage('a:b')").assert_fails(1, "cannot hold a colon");
}

#[test]
fn killed_while_digging_a_chunk_always_opens_whole() {
    let program = "
        local count = voxels:get(0, 0, 0, BLOCK_STATE)
        print(voxels:get(15, 127, 15, BLOCK_STATE) == count and count or 'torn')
        function draw()
            count = count + 1
            voxels:set(0, 0, 0, BLOCK_ID, 1, BLOCK_STATE, count)
            voxels:set(15, 127, 15, BLOCK_ID, 1, BLOCK_STATE, count)
        end";
    kill_again_and_again(&format!("{WORLD}{program}"), 30);
}

#[test]
fn a_generator_that_never_ends_is_stopped_and_does_not_hold_up_the_exit() {
    let stuck = "voxels:generate('function make() while true do pcall(type, 1) end end', 'make')";
    let scratch = Scratch::new();
    scratch.run_code(&format!("{WORLD}{stuck}"), &["--frames", "2"]).printed();
    let outcome = scratch.run_code(&format!("{WORLD}{stuck}"), &["--frames", "20", "--timeout", "1"]);
    outcome.assert_fails(1, "generator:1:");
}
