//! What is made in place of Codea's own models, skies and surfaces, which cannot be downloaded.

use glam::{DVec3, Vec2, Vec3};
use image::{RgbaImage, imageops};

use super::cube_map::paint_face;
use super::geometry::Geometry;
use super::noise::Fractal;
use super::primitives;

/// The names that Codea gives the faces of a sky, in the order of a cube map. Each has two spellings.
const FACES: [[&str; 2]; 6] =
    [["Right", "East"], ["Left", "West"], ["Down", "Bottom"], ["Up", "Top"], ["Back", "South"], ["Front", "North"]];
const SIDE: u32 = 512;
/// Clouds and grain are soft, so they are made small and enlarged.
const COARSE_SIDE: u32 = 128;

/// A model of the Primitives pack.
pub fn primitive(name: &str) -> Option<Geometry> {
    Some(match &*name.to_lowercase().replace(' ', "") {
        "sphere" => primitives::sphere(),
        "icosphere" => primitives::icosphere(1.0, 2, false),
        "cube" => primitives::cube(Vec3::splat(2.0), Vec3::ZERO),
        "roundedcube" => primitives::rounded_cube(),
        "capsule" => primitives::capsule(),
        "cylinder" => primitives::cylinder(),
        "cone" => primitives::cone(),
        "torus" => primitives::torus(),
        "plane" => primitives::plane(Vec2::splat(2.0), Vec3::ZERO),
        "monkey" => monkey(),
        _ => return None,
    })
}

/// A head of about the size of Blender's, which looks along z.
fn monkey() -> Geometry {
    let whole = [([0.0, 0.25, -0.05], [0.85, 0.72, 0.8]), ([0.0, -0.5, 0.45], [0.38, 0.48, 0.36])];
    let paired = [
        ([1.08, 0.2, -0.3], [0.3, 0.34, 0.1]),
        ([0.34, 0.28, 0.62], [0.26, 0.24, 0.2]),
        ([0.34, 0.26, 0.78], [0.1; 3]),
    ];
    let mirrored = paired.map(|([x, y, z], radii)| ([-x, y, z], radii));
    let mut head = Geometry::default();
    for (center, radii) in whole.into_iter().chain(paired).chain(mirrored) {
        let (mut part, radii) = (primitives::icosphere(1.0, 2, false), Vec3::from(radii));
        part.positions.iter_mut().for_each(|position| *position = *position * radii + Vec3::from(center));
        part.normals.iter_mut().for_each(|normal| *normal = (*normal / radii).normalize());
        head.append(&part);
    }
    head
}

/// A box of about the size of a pack's models, which stand on the ground. One of no known pack is a unit cube.
pub fn box_for(pack: &str) -> Geometry {
    let size = Vec3::from(match pack {
        "Blocky Characters" => [8.0, 16.0, 4.0],
        "CastleKit" => [6.0, 8.0, 6.0],
        "Nature" => [1.5, 2.0, 1.5],
        "SpaceKit" | "RacingKit" => [8.0, 4.0, 10.0],
        "Watercraft" => [3.0, 2.0, 7.0],
        _ => return primitives::cube(Vec3::ONE, Vec3::ZERO),
    });
    primitives::cube(size, Vec3::Y * size.y / 2.0)
}

/// The JSON that names the pictures of a sky in the Environments pack.
pub fn sky_listing(sky: &str) -> String {
    serde_json::json!(FACES.map(|[face, _]| format!("Environments:{sky} {face}"))).to_string()
}

/// A picture of the Environments, Surfaces or Blocks pack.
pub fn picture(pack: &str, name: &str) -> Option<RgbaImage> {
    let name = name.to_lowercase();
    match pack {
        "Environments" => {
            let face = FACES.iter().position(|names| names.iter().any(|it| name.ends_with(&it.to_lowercase())))?;
            Some(sky(face, name.starts_with("night")))
        }
        "Surfaces" => Some(surface(&name)),
        "Blocks" => Some(super::blocks::stand_in::texture(&name)),
        _ => None,
    }
}

fn to_pixel(color: Vec3) -> [u8; 4] {
    color.extend(255.0).to_array().map(|channel| channel as u8)
}

fn enlarged(image: &RgbaImage) -> RgbaImage {
    imageops::resize(image, SIDE, SIDE, imageops::FilterType::Triangle)
}

fn sky(face: usize, is_night: bool) -> RgbaImage {
    let day = [[76.0, 166.0, 230.0], [150.0, 205.0, 245.0], [58.0, 125.0, 205.0], [250.0, 252.0, 255.0]];
    let night = [[4.0, 62.0, 116.0], [8.0, 72.0, 130.0], [6.0, 18.0, 66.0], [48.0, 92.0, 160.0]];
    let [below, horizon, above, cloud] = if is_night { night } else { day }.map(Vec3::from);
    let clouds = Fractal { frequency: 1.6, octaves: 4, ..Fractal::default() };
    enlarged(&paint_face(face, COARSE_SIDE, |ray| {
        let clear = horizon.lerp(if ray.y > 0.0 { above } else { below }, (ray.y.abs() * 3.0).min(1.0));
        let density = clouds.perlin(ray.as_dvec3() * DVec3::new(1.0, 2.5, 1.0)) as f32;
        to_pixel(clear.lerp(cloud, (density * 1.6).clamp(0.0, 1.0) * (ray.y * 8.0).clamp(0.0, 1.0)))
    }))
}

/// Mottled, and it tiles. The last word of the name says which of a material's maps it is.
fn surface(name: &str) -> RgbaImage {
    let tints = [("desert", [196.0, 160.0, 110.0]), ("brick", [160.0, 92.0, 72.0]), ("grass", [92.0, 140.0, 64.0])];
    let tint = tints.into_iter().find(|(word, _)| name.contains(word)).map_or([150.0; 3], |(_, tint)| tint);
    let grain = Fractal { frequency: 1.5, octaves: 4, ..Fractal::default() };
    enlarged(&RgbaImage::from_fn(COARSE_SIDE, COARSE_SIDE, |x, y| {
        // A point on a ring in space comes back to where it began along both axes.
        let [u, v] =
            [x, y].map(|at| glam::DVec2::from_angle(f64::from(at) / f64::from(COARSE_SIDE) * std::f64::consts::TAU));
        let height = |shift: f64| grain.perlin((u * (2.0 + v.x * 0.8)).extend(v.y * 1.2 + shift)) as f32;
        let color = match name.rsplit(' ').next() {
            Some("normal") => Vec3::new(128.0 + 50.0 * height(0.0), 128.0 + 50.0 * height(9.0), 245.0),
            Some("ao" | "roughness") => Vec3::splat(225.0 + 25.0 * height(0.0)),
            Some("height" | "displacement") => Vec3::splat(128.0 + 60.0 * height(0.0)),
            Some("metalness" | "metallic") => Vec3::ZERO,
            _ => Vec3::from(tint) * (1.0 + 0.18 * height(0.0)),
        };
        to_pixel(color).into()
    }))
}
