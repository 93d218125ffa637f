//! Trees of noise modules, as in libnoise.

mod fractal;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub use fractal::Fractal;
use glam::DVec3;
use rustc_hash::FxHashSet;

use crate::canvas::Claim;

const MAX_DEPTH: usize = 200;
/// A module that is the source of several others counts each time.
const MAX_VISITS: usize = 100_000;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("source {0} of a noise module has not been set")]
    NoSource(usize),
    #[error("this noise module has {count} sources, counted from 0, so it has no source {index}")]
    NoSuchSource { index: i64, count: usize },
    #[error("a noise module cannot be its own source")]
    Cycle,
    #[error("a tree of noise modules may be {MAX_DEPTH} deep, and use {MAX_VISITS} of them for a value")]
    TooLarge,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Perlin,
    Billow,
    Ridged,
    Constant,
    Gradient,
    Turbulence,
    Cache,
    /// Its source at a height of 0, worked out once for a column.
    ColumnCache,
    Invert,
    Abs,
    ScaleOffset,
    ScalePoint,
    Min,
    Max,
    Add,
    Multiply,
    Merge,
    Select,
    Displace,
}

/// Each kind of module uses a few of these.
#[derive(Clone, Copy)]
pub struct Settings {
    pub fractal: Fractal,
    pub value: f64,
    pub power: f64,
    pub scale: f64,
    pub offset: f64,
    pub point_scale: DVec3,
    pub bounds: (f64, f64),
    pub falloff: f64,
}

/// Clones are the same module.
#[derive(Clone)]
pub struct Module(Rc<Node>);

struct Node {
    kind: Kind,
    settings: RefCell<Settings>,
    sources: RefCell<[Option<Module>; 4]>,
    /// For a cache: which sampler last used it, at what point, and its result.
    cached: Cell<(u64, DVec3, f64)>,
    _claim: Claim,
}

/// The state of one call of `value`.
struct Evaluation {
    serial: u64,
    visits: usize,
}

thread_local! {
    static EVALUATIONS: Cell<u64> = const { Cell::new(0) };
}

impl Kind {
    fn source_count(self) -> usize {
        match self {
            Self::Perlin | Self::Billow | Self::Ridged | Self::Constant | Self::Gradient => 0,
            Self::Turbulence | Self::Cache | Self::ColumnCache | Self::Invert | Self::Abs => 1,
            Self::ScaleOffset | Self::ScalePoint => 1,
            Self::Min | Self::Max | Self::Add | Self::Multiply | Self::Merge => 2,
            Self::Select => 3,
            Self::Displace => 4,
        }
    }
}

impl Module {
    pub const BYTES: usize = size_of::<Node>();

    pub fn new(kind: Kind, claim: Claim) -> Self {
        let fractal = Fractal { octaves: if kind == Kind::Turbulence { 3 } else { 6 }, ..Fractal::default() };
        let (point_scale, bounds) = (DVec3::ONE, (-1.0, 1.0));
        let settings =
            Settings { fractal, value: 0.0, power: 1.0, scale: 1.0, offset: 0.0, point_scale, bounds, falloff: 0.0 };
        Self(Rc::new(Node {
            kind,
            settings: settings.into(),
            sources: RefCell::default(),
            cached: Cell::default(),
            _claim: claim,
        }))
    }

    pub fn settings(&self) -> &RefCell<Settings> {
        &self.0.settings
    }

    pub fn set_source(&self, index: i64, source: Module) -> Result<(), Error> {
        let count = self.0.kind.source_count();
        let slot =
            usize::try_from(index).ok().filter(|&slot| slot < count).ok_or(Error::NoSuchSource { index, count })?;
        let (mut waiting, mut seen) = (vec![source.clone()], FxHashSet::default());
        while let Some(Module(node)) = waiting.pop() {
            if Rc::ptr_eq(&node, &self.0) {
                return Err(Error::Cycle);
            }
            if seen.insert(Rc::as_ptr(&node)) {
                waiting.extend(node.sources.borrow().iter().flatten().cloned());
            }
        }
        self.0.sources.borrow_mut()[slot] = Some(source);
        Ok(())
    }

    pub fn value(&self, point: DVec3) -> Result<f64, Error> {
        self.sampler()(point)
    }

    /// For many points, between which no module is changed. Caches last from one to the next.
    pub fn sampler(&self) -> impl Fn(DVec3) -> Result<f64, Error> {
        EVALUATIONS.set(EVALUATIONS.get() + 1);
        let serial = EVALUATIONS.get();
        move |point| self.0.value(point, 0, &mut Evaluation { serial, visits: 0 })
    }
}

impl Node {
    fn value(&self, point: DVec3, depth: usize, evaluation: &mut Evaluation) -> Result<f64, Error> {
        evaluation.visits += 1;
        if depth > MAX_DEPTH || evaluation.visits > MAX_VISITS {
            return Err(Error::TooLarge);
        }
        let (settings, sources, serial) = (self.settings.borrow(), self.sources.borrow(), evaluation.serial);
        let mut source = |index: usize, point| {
            sources[index].as_ref().ok_or(Error::NoSource(index))?.0.value(point, depth + 1, evaluation)
        };
        Ok(match self.kind {
            Kind::Perlin => settings.fractal.perlin(point),
            Kind::Billow => settings.fractal.billow(point),
            Kind::Ridged => settings.fractal.ridged(point),
            Kind::Constant => settings.value,
            Kind::Gradient => 1.0 - point.y.clamp(0.0, 1.0),
            Kind::Turbulence => source(0, point + turbulence(settings.fractal, point) * settings.power)?,
            Kind::Cache | Kind::ColumnCache => {
                let point = if self.kind == Kind::Cache { point } else { point.with_y(0.0) };
                if (self.cached.get().0, self.cached.get().1) != (serial, point) {
                    self.cached.set((serial, point, source(0, point)?));
                }
                self.cached.get().2
            }
            Kind::Invert => -source(0, point)?,
            Kind::Abs => source(0, point)?.abs(),
            Kind::ScaleOffset => source(0, point)? * settings.scale + settings.offset,
            Kind::ScalePoint => source(0, point * settings.point_scale)?,
            Kind::Min => source(0, point)?.min(source(1, point)?),
            Kind::Max => source(0, point)?.max(source(1, point)?),
            Kind::Add => source(0, point)? + source(1, point)?,
            Kind::Multiply => source(0, point)? * source(1, point)?,
            Kind::Merge => match source(0, point)? {
                0.0 => source(1, point)?,
                first => first,
            },
            Kind::Select => match share_selected(&settings, source(2, point)?) {
                0.0 => source(0, point)?,
                1.0 => source(1, point)?,
                share => source(0, point)? * (1.0 - share) + source(1, point)? * share,
            },
            Kind::Displace => {
                let shift = DVec3::new(source(1, point)?, source(2, point)?, source(3, point)?);
                source(0, point + shift)?
            }
        })
    }
}

/// A long chain would overflow the stack if each module dropped the next.
impl Drop for Node {
    fn drop(&mut self) {
        let mut waiting: Vec<Module> = self.sources.take().into_iter().flatten().collect();
        while let Some(Module(node)) = waiting.pop() {
            waiting.extend(Rc::into_inner(node).into_iter().flat_map(|node| node.sources.take()).flatten());
        }
    }
}

/// The offsets keep the three samples away from whole numbers, where gradient noise is 0.
fn turbulence(fractal: Fractal, point: DVec3) -> DVec3 {
    const OFFSETS: [[f64; 3]; 3] = [[0.189, 0.994, 0.478], [0.405, 0.277, 0.923], [0.821, 0.171, 0.684]];
    DVec3::from([0, 1, 2].map(|axis| {
        Fractal { seed: fractal.seed.wrapping_add(axis as i64), ..fractal }.perlin(point + DVec3::from(OFFSETS[axis]))
    }))
}

/// 1 within the bounds and 0 outside them, easing over the falloff at each end.
fn share_selected(&Settings { bounds: (low, high), falloff, .. }: &Settings, control: f64) -> f64 {
    let (inside, falloff) = ((control - low).min(high - control), falloff.min((high - low) / 2.0));
    if falloff <= 0.0 {
        return f64::from(inside >= 0.0);
    }
    let share = (inside / falloff * 0.5 + 0.5).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
