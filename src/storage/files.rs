//! Reading and writing by virtual path. Each path belongs to a mount: read-only trees under one folder that takes writes.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::file_change::Change;
use super::path::refusal;
use super::real_path::{real_path, stored_under, tombstone};
use super::rewind::Turn;
use super::saved_code::{SavedCode, is_code};
use super::{Storage, VirtualPath};
use crate::backend::files::not_found;
use crate::project::{MAX_FILE_BYTES, Node};

/// An append is made in place only if the file is this many times longer than what is added. Short of that, writing
/// the whole file costs little more, and other programs then never see a part.
const IN_PLACE_RATIO: u64 = 8;

pub(super) struct Mount {
    pub at: VirtualPath,
    /// Where writes go, and the first place that reads look.
    pub writable: Option<PathBuf>,
    pub fixed: Vec<Node>,
}

/// A name in a folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub path: VirtualPath,
    pub is_folder: bool,
}

impl Storage {
    /// The innermost mount that holds `path`, and the rest of the path.
    pub(super) fn mount<'a>(&self, path: &'a VirtualPath) -> Option<(&Mount, &'a str)> {
        let holders = self.mounts.iter().filter_map(|mount| Some((mount, path.below(&mount.at)?)));
        holders.min_by_key(|(_, rest)| rest.len())
    }

    fn saved_code_of(&self, mount: &Mount) -> Option<&SavedCode> {
        self.saved_code.as_ref().filter(|_| mount.at == self.project_folder)
    }

    /// The folder that holds what is saved at `path` in this mount.
    pub(super) fn top<'a>(&'a self, mount: &'a Mount, path: &str) -> Option<&'a Path> {
        self.saved_code_of(mount).filter(|_| is_code(path)).map_or(&mount.writable, |code| &code.folder).as_deref()
    }

    /// Every folder that `top` may give.
    pub(super) fn tops<'a>(&'a self, mount: &'a Mount) -> impl Iterator<Item = &'a Path> {
        let code = self.saved_code_of(mount).map(|code| &code.folder).filter(|folder| **folder != mount.writable);
        mount.writable.iter().chain(code.into_iter().flatten()).map(PathBuf::as_path)
    }

    /// What each layer has at `path`, the topmost first.
    pub(super) fn layers<'a>(
        &'a self,
        mount: &'a Mount,
        path: &'a str,
    ) -> impl Iterator<Item = (Option<&'a Path>, Node)> {
        let saved = self.tops(mount).filter_map(move |top| {
            let node = Node::open_in(&self.files.view, top).ok()?.find(path)?;
            self.belongs_in(mount, top, path, &node).then_some((Some(top), node))
        });
        let fixed = mount.fixed.iter().filter(move |_| !self.is_deleted(mount, path));
        saved.chain(fixed.filter_map(move |layer| Some((None, layer.find(path)?))))
    }

    /// False for code that another source of the same name saved.
    fn belongs_in(&self, mount: &Mount, top: &Path, path: &str, node: &Node) -> bool {
        node.is_folder() || self.top(mount, path) == Some(top)
    }

    fn is_deleted(&self, mount: &Mount, path: &str) -> bool {
        let has_tombstone = |top: &Path| self.files.view.kind(&tombstone(&stored_under(top, path))).is_some();
        !path.is_empty() && !mount.fixed.is_empty() && self.top(mount, path).is_some_and(has_tombstone)
    }

    pub(super) fn node(&self, path: &VirtualPath) -> Option<Node> {
        let (mount, rest) = self.mount(path)?;
        self.layers(mount, rest).next().map(|(_, node)| node)
    }

    /// A file by the path that a program gives, unless it is missing or this run has written it.
    pub(crate) fn read_users_file(&self, path: &str) -> Option<Arc<[u8]>> {
        let node = self.node(&self.project_folder().resolve(path).ok()?)?;
        node.read().ok().filter(|_| !self.files.journal.is_own_write(node.path()))
    }

    /// Where the file that the program knows by this path really is.
    pub(crate) fn locate(&self, path: &str) -> Option<PathBuf> {
        Some(self.node(&self.project_folder().resolve(path).ok()?)?.path().to_owned())
    }

    pub fn read(&self, path: &VirtualPath) -> io::Result<Arc<[u8]>> {
        self.node(path).ok_or_else(not_found)?.read()
    }

    /// What a folder holds, by name.
    pub fn list(&self, folder: &VirtualPath) -> Vec<Entry> {
        let mut entries = BTreeMap::new();
        let mut add = |path: VirtualPath, is_folder| {
            entries.entry(path.identity()).or_insert(Entry { path, is_folder });
        };
        for mount in self.mounts.iter().filter(|mount| mount.at.parent() == *folder) {
            add(mount.at.clone(), true);
        }
        if let Some((mount, rest)) = self.mount(folder) {
            for (top, layer) in self.layers(mount, rest) {
                for child in layer.children() {
                    let path = folder.child(child.name());
                    let inner = path.below(&mount.at).unwrap_or_default();
                    if top.map_or_else(
                        || !self.is_deleted(mount, inner),
                        |top| self.belongs_in(mount, top, inner, &child),
                    ) {
                        add(path, child.is_folder());
                    }
                }
            }
        }
        entries.into_values().collect()
    }

    pub fn is_folder(&self, path: &VirtualPath) -> bool {
        let is_pack = *path == VirtualPath::packs() || path.parent() == VirtualPath::packs();
        let is_mounted = self.mounts.iter().any(|mount| mount.at == *path);
        is_pack || is_mounted || self.node(path).is_some_and(|node| node.is_folder()) || !self.list(path).is_empty()
    }

    /// Every file under a folder, in the order of their paths.
    pub fn files_under(&self, folder: &VirtualPath) -> Vec<VirtualPath> {
        let expand = |entry: Entry| if entry.is_folder { self.files_under(&entry.path) } else { vec![entry.path] };
        self.list(folder).into_iter().flat_map(expand).collect()
    }

    /// Saves a file, or deletes it or an empty folder for `None`.
    pub fn write(&mut self, path: &VirtualPath, bytes: Option<&[u8]>) -> io::Result<()> {
        self.save(path, |storage, turn| match bytes {
            Some(bytes) => storage.replace(turn, path, bytes),
            None => storage.remove(turn, path),
        })
    }

    /// Adds to a file, making it if need be, and gives its new length.
    pub(super) fn append(&mut self, path: &VirtualPath, bytes: &[u8]) -> io::Result<usize> {
        self.save(path, |storage, turn| storage.append_in_turn(turn, path, bytes))
    }

    fn save<T>(
        &mut self,
        path: &VirtualPath,
        work: impl FnOnce(&mut Self, &mut Turn) -> io::Result<T>,
    ) -> io::Result<T> {
        self.changes.note_save(path.name());
        self.writes += 1;
        let result = self.files.wait_for_turn().and_then(|mut turn| {
            if is_code(path.name()) && self.mount(path).is_some_and(|(mount, _)| mount.at == self.project_folder) {
                self.claim_code_folder(&mut turn)?;
            }
            self.with_catalogues_updated(path, |storage| work(storage, &mut turn))
        });
        result.map_err(|cause| cannot_save(path, &cause))
    }

    /// The real file that takes the writes to `path`.
    pub(crate) fn target(&self, path: &VirtualPath) -> io::Result<PathBuf> {
        let read_only = || refusal("only the project and Documents can be written to".into());
        let (mount, rest) = self.mount(path).filter(|(_, rest)| !rest.is_empty()).ok_or_else(read_only)?;
        real_path(&*self.files.view, self.top(mount, rest).ok_or_else(read_only)?, rest)
    }

    pub(super) fn saved_length(&self, path: &VirtualPath) -> Option<u64> {
        self.files.view.length(&self.target(path).ok()?)
    }

    pub(super) fn replace(&mut self, turn: &mut Turn, path: &VirtualPath, bytes: &[u8]) -> io::Result<()> {
        check_length(bytes.len() as u64)?;
        let real = self.target(path)?;
        self.files.apply(turn, &real, Change::Replace(bytes))?;
        let tombstone = tombstone(&real);
        match self.files.view.kind(&tombstone) {
            Some(_) => self.files.apply(turn, &tombstone, Change::Remove),
            None => Ok(()),
        }
    }

    pub(super) fn append_in_turn(&mut self, turn: &mut Turn, path: &VirtualPath, bytes: &[u8]) -> io::Result<usize> {
        let (real, added) = (self.target(path)?, bytes.len() as u64);
        if let Some(length) = self.files.view.length(&real).filter(|&length| length >= IN_PLACE_RATIO * added) {
            check_length(length + added)?;
            return self.files.apply(turn, &real, Change::Append(bytes)).map(|()| (length + added) as usize);
        }
        let old = self.node(path).map(|file| file.read()).transpose()?;
        let whole = [old.as_deref().unwrap_or_default(), bytes].concat();
        self.replace(turn, path, &whole).map(|()| whole.len())
    }

    pub(super) fn remove(&mut self, turn: &mut Turn, path: &VirtualPath) -> io::Result<()> {
        let real = self.target(path)?;
        if !self.list(path).is_empty() {
            return Err(io::ErrorKind::DirectoryNotEmpty.into());
        }
        let stays_below = |(mount, rest): (&Mount, &str)| {
            mount.fixed.iter().any(|layer| layer.find(rest).is_some_and(|node| !node.is_folder()))
        };
        if self.mount(path).is_some_and(stays_below) {
            self.files.apply(turn, &tombstone(&real), Change::Replace(b""))?;
        }
        self.files.apply(turn, &real, Change::Remove)
    }
}

pub(super) fn check_length(length: u64) -> io::Result<()> {
    let limit = || io::Error::other(format!("a file may be {} MB", MAX_FILE_BYTES >> 20));
    (length <= MAX_FILE_BYTES).then_some(()).ok_or_else(limit)
}

pub(super) fn cannot_save(path: &VirtualPath, cause: &io::Error) -> io::Error {
    io::Error::new(cause.kind(), format!("cannot save {}: {cause}", path.name()))
}
