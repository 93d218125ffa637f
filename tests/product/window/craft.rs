//! A scene in the edit loop.

use super::{Desktop, GREEN, RED, SIDEBAR};

/// A wall fills the view, and a ball falls behind the camera.
const GAME: &str = "
frame = 0
function setup()
    scene = craft.scene()
    wall = scene:entity()
    wall.model, wall.z = craft.model.cube(vec3(50, 50, 1)), 5
    wall.material = craft.material('Materials:Basic')
    wall.material.diffuse = color(200, 0, 0)
    ball = scene:entity()
    ball.z = -5
    ball:add(craft.rigidbody, DYNAMIC)
    ball:add(craft.shape.sphere, 1)
end
function draw()
    frame = frame + 1
    scene:update(1 / 60)
    scene:draw()
    fill(frame, 0, 7)
    rect(-5, HEIGHT - 20, 25, 25)
    viewer.paused = frame == 30
end
";

/// Each chunk has a block of a random colour.
const TERRAIN: &str = "
frame = 0
function setup()
    scene = craft.scene()
    scene.voxels:resize(vec3(9, 1, 9), vec3(16, 16, 16))
    scene.voxels:generate('function make(chunk) chunk:set(0, 0, 0, BLOCK_ID, 1, BLOCK_STATE, math.random(999)) end', 'make')
end
function draw()
    frame = frame + 1
    scene:update(1 / 60)
    scene:draw()
    local sum = 0
    scene.voxels:iterateBounds(0, 0, 0, 143, 0, 0, function(x) sum = sum + (scene.voxels:get(x, 0, 0, BLOCK_STATE) or 0) end)
    summary = scene.voxels.visibleChunks .. ' ' .. sum
    if frame == 28 then print('live', summary) end
    fill(frame, 0, 7)
    rect(-5, HEIGHT - 20, 25, 25)
    viewer.paused = frame == 30
end
";

#[test]
fn a_rewind_finds_the_terrain_as_far_as_it_had_been_generated() {
    let mut desktop = Desktop::run(TERRAIN, "300x300", &[]);
    let live = desktop.printed("live\t");
    desktop.shows(SIDEBAR, 0, [30, 0, 7]);
    desktop.act("key F7 F7");
    desktop.shows(SIDEBAR, 0, [28, 0, 7]);
    desktop.act("key ctrl+l");
    desktop.type_text("print('again', summary)");
    desktop.act("key Return Escape");
    assert_eq!(desktop.printed("again\t"), live);
}

fn height_and_frame(desktop: &mut Desktop) -> String {
    desktop.act("key ctrl+l");
    desktop.type_text("print('ball', frame, math.floor(-100 * ball.y))");
    desktop.act("key Return Escape");
    desktop.printed("ball\t")
}

#[test]
fn a_scene_takes_an_edit_in_place_and_rewinds() {
    let mut desktop = Desktop::run(GAME, "300x300", &[]);
    desktop.shows(SIDEBAR, 0, [30, 0, 7]);
    desktop.shows(SIDEBAR + 250, 50, RED);
    desktop.edit("200, 0, 0", "0, 200, 0");
    desktop.shows(SIDEBAR + 250, 50, GREEN);
    assert_eq!(height_and_frame(&mut desktop), "30 123");
    desktop.act("key F7 F7");
    desktop.shows(SIDEBAR, 0, [28, 0, 7]);
    assert_eq!(height_and_frame(&mut desktop), "28 107");
}
