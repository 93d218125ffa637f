//! Plays each of `lua-examples` with the input of its name in `tests/gallery`.

use std::fs;

use crate::support::{Scratch, repository};

fn play(scratch: &Scratch, example: &str, frames: u32, flags: &[&str]) -> String {
    let (project, frames) = (repository(&format!("lua-examples/{example}")), frames.to_string());
    let outcome = scratch.run(project, &[&["--seed", "1", "--frames", &frames], flags].concat());
    assert_eq!(outcome.stderr, "", "{example}");
    outcome.printed().to_owned()
}

fn input(example: &str) -> String {
    repository(&format!("tests/gallery/{example}")).with_extension("jsonl").display().to_string()
}

/// Checks a Lua condition at the end of a run with the scripted input.
#[track_caller]
fn ends_with(example: &str, frames: u32, condition: &str) {
    let flags = ["--input", &input(example), "--eval", &format!("print({condition})")];
    assert_eq!(play(&Scratch::new(), example, frames, &flags), "true", "{example} at frame {frames}: {condition}");
}

#[test]
fn boxes_and_circles_collide_once_dragged_together() {
    for example in ["bounding-boxes.lua", "bounding-circles.lua"] {
        ends_with(example, 3, "colliding == false");
        ends_with(example, 8, "colliding");
    }
}

#[test]
fn the_star_fits_in_the_rings_hole_but_not_on_its_rim() {
    ends_with("pixel-perfect.lua", 8, "tried == 200 * 200 and shared == 0");
    ends_with("pixel-perfect.lua", 15, "shared > 1000");
}

#[test]
fn only_the_shot_that_is_no_bullet_tunnels() {
    let outcome = "lanes[1].tunnelled and not lanes[2].tunnelled and lanes[1].shot.linearVelocity.x == Speed";
    ends_with("tunnelling.lua", 19, &format!("Speed == 3000 and {outcome}"));
    ends_with("tunnelling.lua", 45, &format!("Speed == 2400 and {outcome}"));
}

#[test]
fn only_the_true_exchange_keeps_its_totals() {
    let drift = "(function()
        local played, drifts = courts, {}
        setup()
        for i = 1, 2 do
            local momentum, energy = totals(played[i])
            local firstMomentum, firstEnergy = totals(courts[i])
            drifts[i] = math.min(momentum:dist(firstMomentum), math.abs(energy - firstEnergy))
            drifts[i + 2] = math.max(momentum:dist(firstMomentum), math.abs(energy - firstEnergy))
        end
        return played[2].bounces > 10 and drifts[1] > 100 and drifts[4] < 0.001
    end)()";
    ends_with("bouncing-balls.lua", 400, drift);
    ends_with("bouncing-balls.lua", 21, "courts[1].bounces == 0 and courts[1].balls[1].position.x < 90");
}

#[test]
fn every_joint_works_and_a_box_can_be_lifted() {
    let joints = "mill.jointAngle < -180 and lift.jointTranslation > 140 and weld.bodyB.angle < -1
        and math.abs(rope.anchorA:dist(rope.anchorB) - 200) < 1 and spring.anchorA:dist(spring.anchorB) ~= spring.length";
    ends_with("joints.lua", 130, &format!("grabbed.body.position:dist(finger) < 15 and {joints}"));
}

#[test]
fn asteroids_break_when_shot_and_a_lost_game_saves_its_score() {
    ends_with("asteroids.lua", 360, "score > 0 and ship.linearVelocity:len() > 20");
    ends_with("asteroids.lua", 410, "lives == 0 and score > 0 and bestScores()[1] == score");
}

#[test]
fn the_lander_crashes_if_left_alone_lands_if_flown_and_remembers_both() {
    let (scratch, example) = (Scratch::new(), "lunar-lander.lua");
    assert_eq!(play(&scratch, example, 400, &["--eval", "print(state)"]), "crashed");
    let flown = ["--input", &input(example), "--eval", "print(state == 'landed' and score > 1000)"];
    assert_eq!(play(&scratch, example, 600, &flown), "true");
    let remembered = ["--eval", "print(#bestScores() == 2 and best > 1000 and best == bestScores()[1])"];
    assert_eq!(play(&scratch, example, 1, &remembered), "true");
}

#[test]
fn the_tower_stands_until_a_ball_hits_it() {
    assert_eq!(play(&Scratch::new(), "tower.lua", 300, &["--eval", "print(fallenCount())"]), "0");
    ends_with("tower.lua", 200, "fallenCount() > 20");
}

#[test]
fn the_planet_has_mountains_and_a_moon_and_can_be_turned() {
    let has_moved = "moon.worldPosition.z < -0.1 and scene.camera:get(OrbitViewer).ry ~= 0";
    ends_with("planet.lua", 30, &format!("land.model.bounds.size.x > 2.05 and {has_moved}"));
}

#[test]
fn the_quarry_can_be_walked_in_dug_and_built_on() {
    let is_standing = "math.abs(body.linearVelocity.y) < 0.1 and player.y > 10";
    ends_with("quarry.lua", 140, &format!("dug == 1 and built == 1 and player.z > start.z + 1 and {is_standing}"));
}

#[test]
fn the_runner_collects_every_coin_and_reaches_the_flag() {
    ends_with("run-and-jump.lua", 200, "collected == 4 and not won");
    ends_with("run-and-jump.lua", 660, "collected == 7 and falls == 0 and won");
}

#[test]
fn a_drag_turns_the_island_and_leads_the_lava() {
    for example in ["Island.codea", "Lava.codea"] {
        let (scratch, input) = (Scratch::new(), input(example));
        let picture = |flags: &[&str]| {
            play(&scratch, example, 6, &[&["--size", "320x240", "--screenshot", "seen.png"], flags].concat());
            fs::read(scratch.path("seen.png")).unwrap()
        };
        assert!(picture(&[]) != picture(&["--input", &input]), "{example}");
    }
}

#[test]
fn every_example_has_input_and_a_picture_in_the_gallery() {
    let page = fs::read_to_string(repository("docs/gallery.md")).unwrap();
    for entry in fs::read_dir(repository("lua-examples")).unwrap() {
        let file = entry.unwrap().file_name().into_string().unwrap();
        let picture = format!("gallery/{}.png", file.split('.').next().unwrap());
        assert!(page.contains(&format!("lua-examples/{file}")) && page.contains(&picture), "{file} is not on the page");
        assert!(repository("docs").join(picture).exists() && fs::exists(input(&file)).unwrap(), "{file}");
    }
}
