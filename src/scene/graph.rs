//! A scene's entities, and the tree of their transforms.

use std::iter;

use glam::{Affine3A, DAffine3, DQuat, DVec3};

use super::blocks::Blocks;
use super::camera::Camera;
use super::light::Light;
use super::model::Renderer;
use super::physics::{Body, Shape};
use super::{Error, MAX_DEPTH, MAX_ENTITIES};
use crate::canvas::Claim;

/// An entity's slot, and which of the entities that have had the slot it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Id {
    pub slot: u32,
    serial: u64,
}

#[derive(Clone, Copy)]
pub struct Transform {
    pub position: DVec3,
    pub rotation: DQuat,
    pub scale: DVec3,
}

pub struct Entity {
    id: Id,
    transform: Transform,
    parent: Option<Id>,
    children: Vec<Id>,
    is_active: bool,
    /// Marked for the next sweep.
    is_doomed: bool,
    is_listed_as_changed: bool,
    pub renderer: Option<Renderer>,
    pub light: Option<Box<Light>>,
    pub camera: Option<Box<Camera>>,
    pub(super) blocks: Option<Box<Blocks>>,
    pub(super) body: Option<Box<Body>>,
    pub(super) shapes: Vec<Shape>,
    _claim: Option<Claim>,
}

#[derive(Default)]
pub struct Graph {
    slots: Vec<Option<Entity>>,
    free_slots: Vec<u32>,
    created: u64,
    doomed: Vec<Id>,
    /// Those whose bodies, or whose descendants' bodies, may have been moved, enabled or disabled.
    changed: Vec<Id>,
}

impl Id {
    /// Entities that were made earlier come first.
    pub fn age(self) -> u64 {
        self.serial
    }

    pub(super) fn to_bits(self) -> u128 {
        u128::from(self.serial) << 32 | u128::from(self.slot)
    }

    pub(super) fn from_bits(bits: u128) -> Self {
        Self { slot: bits as u32, serial: (bits >> 32) as u64 }
    }
}

impl Transform {
    pub fn matrix(&self) -> DAffine3 {
        DAffine3::from_scale_rotation_translation(self.scale, self.rotation, self.position)
    }

    #[inline]
    fn matrix_for_drawing(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(
            self.scale.as_vec3(),
            self.rotation.as_quat(),
            self.position.as_vec3(),
        )
    }
}

impl Entity {
    pub fn id(&self) -> Id {
        self.id
    }

    #[inline]
    pub fn transform(&self) -> &Transform {
        &self.transform
    }

    pub fn parent(&self) -> Option<Id> {
        self.parent
    }

    pub fn children(&self) -> &[Id] {
        &self.children
    }

    pub fn is_active(&self) -> bool {
        self.is_active
    }

    #[inline]
    fn takes_part(&self) -> bool {
        self.is_active && !self.is_doomed
    }

    #[inline]
    fn note_change(&mut self, changed: &mut Vec<Id>) {
        if !self.is_listed_as_changed && (self.body.is_some() || !self.children.is_empty()) {
            self.is_listed_as_changed = true;
            changed.push(self.id);
        }
    }
}

impl Graph {
    pub fn create(&mut self, claim: Option<Claim>) -> Result<Id, Error> {
        if self.free_slots.is_empty() {
            Error::check("the number of entities in a scene", self.slots.len() + 1, MAX_ENTITIES)?;
            self.free_slots.push(self.slots.len() as u32);
            self.slots.push(None);
        }
        self.created += 1;
        let id = Id { slot: self.free_slots.pop().unwrap_or_default(), serial: self.created };
        self.slots[id.slot as usize] = Some(Entity {
            id,
            transform: Transform { position: DVec3::ZERO, rotation: DQuat::IDENTITY, scale: DVec3::ONE },
            parent: None,
            children: Vec::new(),
            is_active: true,
            is_doomed: false,
            is_listed_as_changed: false,
            renderer: None,
            light: None,
            camera: None,
            blocks: None,
            body: None,
            shapes: Vec::new(),
            _claim: claim,
        });
        Ok(id)
    }

    pub fn count(&self) -> usize {
        self.slots.len() - self.free_slots.len()
    }

    #[inline]
    pub fn get(&self, id: Id) -> Result<&Entity, Error> {
        self.slots[id.slot as usize].as_ref().filter(|entity| entity.id == id).ok_or(Error::Destroyed)
    }

    #[inline]
    pub fn get_mut(&mut self, id: Id) -> Result<&mut Entity, Error> {
        self.slots[id.slot as usize].as_mut().filter(|entity| entity.id == id).ok_or(Error::Destroyed)
    }

    /// For a change that its body and its descendants' bodies must follow.
    #[inline]
    fn change(&mut self, id: Id) -> Result<&mut Entity, Error> {
        let entity = self.slots[id.slot as usize].as_mut().filter(|entity| entity.id == id).ok_or(Error::Destroyed)?;
        entity.note_change(&mut self.changed);
        Ok(entity)
    }

    #[inline]
    pub fn transform_mut(&mut self, id: Id) -> Result<&mut Transform, Error> {
        Ok(&mut self.change(id)?.transform)
    }

    pub fn set_active(&mut self, id: Id, is_active: bool) -> Result<(), Error> {
        self.change(id).map(|entity| entity.is_active = is_active)
    }

    /// The entity, its parent, and so on.
    fn lineage(&self, id: Id) -> impl Iterator<Item = &Entity> {
        iter::successors(self.get(id).ok(), |entity| self.get(entity.parent?).ok())
    }

    /// The entity and all below it, each with how far below it is.
    fn family(&self, id: Id) -> impl Iterator<Item = (Id, usize)> {
        let mut waiting = vec![(id, 0)];
        iter::from_fn(move || {
            let (id, depth) = waiting.pop()?;
            waiting.extend(self.get(id).iter().flat_map(|entity| &entity.children).map(|&child| (child, depth + 1)));
            Some((id, depth))
        })
    }

    /// Whether it is there, and neither it nor an ancestor is inactive or being destroyed.
    pub fn takes_part(&self, id: Id) -> bool {
        self.get(id).is_ok() && self.lineage(id).all(Entity::takes_part)
    }

    /// The entity keeps its local transform.
    pub fn set_parent(&mut self, id: Id, parent: Option<Id>) -> Result<(), Error> {
        let old = self.get(id)?.parent;
        if old == parent {
            return Ok(());
        }
        if let Some(parent) = parent {
            if self.lineage(parent).any(|ancestor| ancestor.id == id) {
                return Err(Error::Cycle);
            }
            let height = self.family(id).map(|(_, depth)| depth).max().unwrap_or_default();
            Error::check("the number of an entity's ancestors", self.lineage(parent).count() + height, MAX_DEPTH)?;
            self.get_mut(parent)?.children.push(id);
        }
        if let Some(old) = old {
            self.get_mut(old)?.children.retain(|&child| child != id);
        }
        self.change(id).map(|entity| entity.parent = parent)
    }

    pub fn world_matrix(&self, id: Id) -> DAffine3 {
        self.lineage(id).fold(DAffine3::IDENTITY, |below, entity| entity.transform.matrix() * below)
    }

    pub fn world_rotation(&self, id: Id) -> DQuat {
        self.lineage(id).fold(DQuat::IDENTITY, |below, entity| entity.transform.rotation * below)
    }

    /// The transform that would put the entity at this place and turn in the world.
    pub fn transform_for(&self, id: Id, position: DVec3, rotation: DQuat) -> Result<Transform, Error> {
        let Entity { parent, transform, .. } = *self.get(id)?;
        let Some(parent) = parent else { return Ok(Transform { position, rotation, ..transform }) };
        // No place within a parent that has been scaled to nothing is any better than another.
        let local = Some(self.world_matrix(parent).inverse().transform_point3(position)).filter(|it| it.is_finite());
        let rotation = self.world_rotation(parent).conjugate() * rotation;
        Ok(Transform { position: local.unwrap_or(transform.position), rotation, ..transform })
    }

    /// Moves an entity to where the simulation has put its body.
    pub(super) fn follow_body(&mut self, id: Id, position: DVec3, rotation: DQuat) -> Result<(), Error> {
        let transform = self.transform_for(id, position, rotation)?;
        let entity = if self.get(id)?.children.is_empty() { self.get_mut(id)? } else { self.change(id)? };
        entity.transform = transform;
        Ok(())
    }

    /// The entities with bodies that may have been moved, enabled or disabled since the last call.
    pub(super) fn take_changed_bodies(&mut self) -> Vec<Id> {
        let changed = std::mem::take(&mut self.changed);
        for &id in &changed {
            self.get_mut(id).iter_mut().for_each(|entity| entity.is_listed_as_changed = false);
        }
        let below = changed.into_iter().flat_map(|id| self.family(id)).map(|(id, _)| id);
        below.filter(|&id| self.get(id).is_ok_and(|entity| entity.body.is_some())).collect()
    }

    /// It and its descendants take no more part, and go at the next sweep. One that has gone is left alone.
    pub fn destroy(&mut self, id: Id) {
        if self.change(id).is_ok_and(|entity| !std::mem::replace(&mut entity.is_doomed, true)) {
            self.doomed.push(id);
        }
    }

    pub(super) fn sweep(&mut self) -> Vec<(Id, Entity)> {
        let mut removed = Vec::new();
        for id in std::mem::take(&mut self.doomed) {
            let family: Vec<Id> = self.family(id).map(|(id, _)| id).filter(|&id| self.get(id).is_ok()).collect();
            removed.extend(family.into_iter().filter_map(|id| Some((id, self.slots[id.slot as usize].take()?))));
        }
        self.free_slots.extend(removed.iter().map(|(id, _)| id.slot));
        let mut parents: Vec<Id> = removed.iter().filter_map(|(_, entity)| entity.parent).collect();
        parents.sort_by_key(|parent| parent.serial);
        parents.dedup();
        for parent in parents {
            let Ok(entity) = self.get(parent) else { continue };
            let children = entity.children.iter().copied().filter(|&child| self.get(child).is_ok()).collect();
            if let Ok(entity) = self.get_mut(parent) {
                entity.children = children;
            }
        }
        removed
    }

    /// Visits each entity that takes part, with its world matrix.
    #[inline]
    pub(super) fn visit<'a>(&'a self, mut visitor: impl FnMut(&'a Entity, Affine3A)) {
        let mut waiting = Vec::new();
        for root in self.slots.iter().flatten().filter(|entity| entity.parent.is_none() && entity.takes_part()) {
            let mut next = Some((root, root.transform.matrix_for_drawing()));
            while let Some((entity, matrix)) = next {
                visitor(entity, matrix);
                for child in entity.children.iter().rev().filter_map(|&id| self.get(id).ok()) {
                    waiting.extend(child.takes_part().then(|| (child, matrix * child.transform.matrix_for_drawing())));
                }
                next = waiting.pop();
            }
        }
    }
}
