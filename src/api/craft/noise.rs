//! `craft.noise`.

use glam::DVec3;

use super::property::{Property, property};
use super::{TITLE, linked_object, set_own_field};
use crate::api::declare::{Chapter, Entry, class, function, metamethod, method, other_keys};
use crate::lua::{Call, Error, Result};
use crate::scene::noise::{Kind, Module, Settings};

macro_rules! module {
    ($name:literal, $kind:ident, $summary:literal) => {
        function(concat!("craft.noise.", $name), "-> craft.noise.module", $summary, |call| {
            new(call, Kind::$kind, |_| ())
        })
    };
}

pub static CHAPTER: Chapter = Chapter::new(TITLE, ENTRIES);

const ENTRIES: &[Entry] = &[
    module!("perlin", Perlin, "Smooth noise from about -1 to 1."),
    module!("billow", Billow, "Noise like clouds."),
    module!("rigidMulti", Ridged, "Noise with ridges, like mountains."),
    function("craft.noise.const", " | value: number -> craft.noise.module", "The same `value` everywhere.", |call| {
        f64::read_or(call, 1, 0.0).and_then(|value| new(call, Kind::Constant, |it| it.value = value))
    }),
    module!("gradient", Gradient, "Depth: 1 where y is 0 or less, falling to 0 where it is 1."),
    module!("turbulence", Turbulence, "Its source, at a point that is moved by noise."),
    module!("cache", Cache, "Its source, worked out once however often one value needs it."),
    function(
        "craft.noise.chunkCache2D",
        " | chunk: craft.volume -> craft.noise.module",
        "Its source where y is 0, worked out once for each column that `setWithNoise` fills.",
        |call| new(call, Kind::ColumnCache, |_| ()),
    ),
    module!("invert", Invert, "Its source, negated."),
    module!("abs", Abs, "Its source, without the sign."),
    module!("scaleOffset", ScaleOffset, "Its source times `scale`, plus `offset`."),
    function(
        "craft.noise.scale",
        " | x, y, z -> craft.noise.module",
        "Its source, at the point times these.",
        |call| {
            let scale =
                DVec3::new(f64::read_or(call, 1, 1.0)?, f64::read_or(call, 2, 1.0)?, f64::read_or(call, 3, 1.0)?);
            new(call, Kind::ScalePoint, |it| it.point_scale = scale)
        },
    ),
    module!("min", Min, "The lesser of two sources."),
    module!("max", Max, "The greater of two sources."),
    module!("add", Add, "The sum of two sources."),
    module!("multiply", Multiply, "The product of two sources."),
    module!("merge", Merge, "Source 0, or where that is 0, source 1."),
    module!("select", Select, "Source 1 where source 2 is within the bounds, and elsewhere source 0."),
    module!("displace", Displace, "Source 0, at a point that sources 1 to 3 move along x, y and z."),
    class::<ModuleObject>("A function of a point. Calling it is the same as `getValue`."),
    method("craft.noise.module.getValue", "x, y, z -> number", "Its value at a point.", value),
    metamethod("craft.noise.module.__call", value),
    method("craft.noise.module.setSource", "i, source: craft.noise.module", "Sets a source, counted from 0.", |call| {
        Ok(module(call)?.set_source(i64::read(call, 2)?, call.object::<ModuleObject>(3)?.0)?)
    }),
    method("craft.noise.module.setBounds", "min, max", "Sets the bounds of a `select`; at first -1 and 1.", set_bounds),
    property!("craft.noise.module.frequency", settings.fractal.frequency: f64, "That of the first octave; at first 1."),
    property!("craft.noise.module.octaves", settings.fractal.octaves: i64, "From 1 to 30; at first 6."),
    property!("craft.noise.module.lacunarity", settings.fractal.lacunarity: f64, "Each octave's frequency over the last's."),
    property!("craft.noise.module.persistence", settings.fractal.persistence: f64, "Each octave's strength over the last's."),
    property!("craft.noise.module.seed", settings.fractal.seed: i64, "Each seed gives other noise."),
    property!("craft.noise.module.roughness", settings.fractal.octaves: i64, "The octaves of a `turbulence`; at first 3."),
    property!("craft.noise.module.power", settings.power: f64, "How far a `turbulence` moves the point."),
    property!("craft.noise.module.value", settings.value: f64, "That of a `const`."),
    property!("craft.noise.module.scale", settings.scale: f64, "That of a `scaleOffset`."),
    property!("craft.noise.module.offset", settings.offset: f64, "That of a `scaleOffset`."),
    property!("craft.noise.module.falloff", settings.falloff: f64, "How far a `select` blends on each side of a bound."),
    other_keys("craft.noise.module", |call| call.own_field(), set_own_field),
];

linked_object!(ModuleObject(Module), "craft.noise.module");

fn new(call: &Call, kind: Kind, adjust: impl FnOnce(&mut Settings)) -> Result<ModuleObject> {
    let module = Module::new(kind, call.vm().claim(Module::BYTES)?);
    change(&module, adjust);
    Ok(ModuleObject(module))
}

fn module(call: &Call) -> Result<Module> {
    Ok(call.object::<ModuleObject>(1)?.0)
}

fn change<T>(module: &Module, work: impl FnOnce(&mut Settings) -> T) -> T {
    work(&mut module.settings().borrow_mut())
}

fn settings<T>(call: &Call, work: impl FnOnce(&mut Settings) -> T) -> Result<T> {
    Ok(change(&module(call)?, work))
}

fn value(call: &Call) -> Result<f64> {
    let point = match call.arg(2).is::<DVec3>() {
        true => DVec3::read(call, 2)?,
        false => DVec3::new(f64::read(call, 2)?, f64::read_or(call, 3, 0.0)?, f64::read_or(call, 4, 0.0)?),
    };
    Ok(module(call)?.value(point)?)
}

fn set_bounds(call: &Call) -> Result<()> {
    match call.numbers(2)? {
        [low, high] if low <= high => settings(call, |it| it.bounds = (low, high)),
        _ => Err(Error::argument(3, "it is less than the lower bound")),
    }
}
