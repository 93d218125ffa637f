//! Vertices and triangles, and the form in which they are drawn.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use glam::{Vec2, Vec3, Vec3A, Vec4};

use super::Error;
use crate::canvas::Claim;
use crate::canvas::mesh::Contents;
use crate::canvas::view::{Form, VERTEX_FLOATS};

/// The attributes may differ in length, since a program sets them one at a time. `positions` says how many vertices
/// there are.
#[derive(Default)]
pub struct Geometry {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub uvs: Vec<Vec2>,
    /// From 0 to 1.
    pub colors: Vec<Vec4>,
    /// Counted from 0.
    pub indices: Vec<u32>,
    /// For the model of a volume: what the voxel shader reads, in place of the tangents.
    pub block_data: Vec<Vec3>,
    packed: OnceCell<Packed>,
    /// Its share of the memory budget, and how many bytes that is.
    claim: RefCell<Option<(Claim, usize)>>,
}

pub struct Packed {
    pub form: Form,
    pub vertices: Rc<Contents<f32>>,
    pub indices: Rc<Contents<u32>>,
    /// Of a sphere that holds it all.
    pub center: Vec3A,
    pub radius: f32,
}

impl Clone for Geometry {
    fn clone(&self) -> Self {
        let (positions, normals, uvs) = (self.positions.clone(), self.normals.clone(), self.uvs.clone());
        let (colors, indices, block_data) = (self.colors.clone(), self.indices.clone(), self.block_data.clone());
        Self { positions, normals, uvs, colors, indices, block_data, ..Self::default() }
    }
}

impl Geometry {
    /// One that can only be drawn.
    pub fn from_packed(packed: Packed) -> Self {
        Self { packed: packed.into(), ..Self::default() }
    }

    /// For a change. A geometry that is shared is copied first.
    pub fn edit(shared: &mut Rc<Self>) -> &mut Self {
        let own = Rc::make_mut(shared);
        own.packed.take();
        own
    }

    /// Gives the new vertex's index.
    pub fn push(&mut self, position: Vec3, normal: Vec3, uv: Vec2) -> u32 {
        self.positions.push(position);
        self.normals.push(normal);
        self.uvs.push(uv);
        self.colors.push(Vec4::ONE);
        self.positions.len() as u32 - 1
    }

    pub fn resize(&mut self, vertices: usize) {
        self.positions.resize(vertices, Vec3::ZERO);
        self.normals.resize(vertices, Vec3::ZERO);
        self.uvs.resize(vertices, Vec2::ZERO);
        self.colors.resize(vertices, Vec4::ONE);
    }

    pub fn append(&mut self, other: &Self) {
        let first = self.positions.len();
        self.resize(first);
        self.positions.extend(&other.positions);
        self.normals.extend(&other.normals);
        self.uvs.extend(&other.uvs);
        self.colors.extend(&other.colors);
        self.resize(self.positions.len());
        self.indices.extend(other.triangles().as_flattened().iter().map(|index| index + first as u32));
    }

    pub fn triangles(&self) -> &[[u32; 3]] {
        if self.positions.is_empty() { &[] } else { self.indices.as_chunks().0 }
    }

    /// The lowest and the highest corner.
    pub fn bounds(&self) -> Option<(Vec3, Vec3)> {
        self.positions.iter().map(|&at| (at, at)).reduce(|(low, high), (at, _)| (low.min(at), high.max(at)))
    }

    pub fn check(&self) -> Result<(), Error> {
        match self.triangles().as_flattened().iter().max().map(|&index| index as usize) {
            Some(index) if index >= self.positions.len() => {
                Err(Error::Index { index: index + 1, vertices: self.positions.len() })
            }
            _ => Ok(()),
        }
    }

    /// The same triangles, with no vertex shared between them. The indices must have been checked.
    pub fn split(&self) -> Self {
        fn spread<T: Copy>(values: &[T], corners: &[u32], default: T) -> Vec<T> {
            corners.iter().map(|&index| values.get(index as usize).copied().unwrap_or(default)).collect()
        }
        let corners = self.triangles().as_flattened();
        Self {
            positions: spread(&self.positions, corners, Vec3::ZERO),
            normals: spread(&self.normals, corners, Vec3::ZERO),
            uvs: spread(&self.uvs, corners, Vec2::ZERO),
            colors: spread(&self.colors, corners, Vec4::ONE),
            indices: (0..corners.len() as u32).collect(),
            block_data: if self.block_data.is_empty() {
                Vec::new()
            } else {
                spread(&self.block_data, corners, Vec3::ZERO)
            },
            ..Self::default()
        }
    }

    /// For each vertex, the sum of something over the triangles that use it.
    fn sum_over_triangles(&self, of_triangle: impl Fn([usize; 3]) -> Vec3) -> Vec<Vec3> {
        let mut sums = vec![Vec3::ZERO; self.positions.len()];
        for corners in self.triangles().iter().map(|triangle| triangle.map(|index| index as usize)) {
            let value = of_triangle(corners);
            corners.into_iter().for_each(|corner| sums[corner] += value);
        }
        sums
    }

    /// The mean of the faces around each vertex. The indices must have been checked.
    pub fn smooth_normals(&self) -> Vec<Vec3> {
        let at = &self.positions;
        let sums = self.sum_over_triangles(|[a, b, c]| (at[c] - at[a]).cross(at[b] - at[a]));
        sums.into_iter().map(|sum| sum.normalize_or(Vec3::Y)).collect()
    }

    /// The directions in which u grows.
    fn tangents(&self) -> Vec<Vec3> {
        let (at, uv) = (&self.positions, |index: usize| self.uvs.get(index).copied().unwrap_or_default());
        self.sum_over_triangles(|[a, b, c]| {
            let (to_b, to_c) = (uv(b) - uv(a), uv(c) - uv(a));
            ((at[b] - at[a]) * to_c.y - (at[c] - at[a]) * to_b.y) * to_b.perp_dot(to_c).signum()
        })
    }

    #[inline]
    pub fn packed(&self) -> Result<&Packed, Error> {
        match self.packed.get() {
            Some(packed) => Ok(packed),
            None => self.check().map(|()| self.packed.get_or_init(|| self.pack())),
        }
    }

    /// A vertex with no normal gets a smooth one, and one with no colour is white.
    fn pack(&self) -> Packed {
        let smooth = OnceCell::new();
        let mut floats = Vec::with_capacity(self.positions.len() * VERTEX_FLOATS);
        for (index, (position, tangent)) in self.positions.iter().zip(self.tangents()).enumerate() {
            let given = self.normals.get(index).and_then(|normal| normal.try_normalize());
            let normal = given.unwrap_or_else(|| smooth.get_or_init(|| self.smooth_normals())[index]);
            let tangent = tangent.reject_from_normalized(normal).normalize_or(normal.any_orthonormal_vector());
            floats.extend(position.to_array());
            floats.extend(normal.to_array());
            floats.extend(self.uvs.get(index).unwrap_or(&Vec2::ZERO).to_array());
            floats.extend(self.colors.get(index).unwrap_or(&Vec4::ONE).to_array());
            floats.extend(self.block_data.get(index).unwrap_or(&tangent).extend(1.0).to_array());
        }
        let center = self.bounds().map_or(Vec3::ZERO, |(low, high)| low.midpoint(high));
        Packed {
            form: Form::Triangles,
            vertices: Rc::new(Contents::new(floats)),
            indices: Rc::new(Contents::new(self.triangles().as_flattened().to_vec())),
            center: center.into(),
            radius: self.positions.iter().map(|at| at.distance_squared(center)).fold(0.0, f32::max).sqrt(),
        }
    }

    /// The memory that it will take once it has been drawn.
    pub fn bytes(&self) -> usize {
        let vertices = self.positions.len().max(self.normals.len()).max(self.uvs.len()).max(self.colors.len());
        size_of::<Self>() + (vertices * VERTEX_FLOATS + self.indices.len()) * 2 * size_of::<f32>()
    }

    /// Makes its claim on the memory budget cover it, with room to grow.
    pub fn charge<E>(&self, claim: impl FnOnce(usize) -> Result<Claim, E>) -> Result<(), E> {
        let (needed, held) = (self.bytes(), self.claim.borrow().as_ref().map_or(0, |(_, bytes)| *bytes));
        if needed > held {
            let bytes = needed.max(held + held / 4);
            self.claim.take();
            self.claim.replace(Some((claim(bytes)?, bytes)));
        }
        Ok(())
    }
}
