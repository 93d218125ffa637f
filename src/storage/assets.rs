//! From the name of an asset to its file.

use std::collections::{BTreeSet, VecDeque};
use std::io;
use std::sync::Arc;

use super::names::{fold, key_distance, split_scale};
use super::packs;
use super::{Entry, Storage, VirtualPath};
use crate::backend::files::caseless;
use crate::project::{self, split_extension};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AssetKind {
    Sprite,
    /// Music too.
    Sound,
    Shader,
    Text,
    Model,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Asset {
    /// `scale` is pixels a point: 2 for an `@2x` file.
    Found {
        bytes: Arc<[u8]>,
        scale: u32,
        name: String,
    },
    Shader {
        vertex: String,
        fragment: String,
    },
    /// One of Codea's own, which is not on this machine. A sprite's `size` is in points.
    MissingBuiltin {
        pack: String,
        name: String,
        size: Option<[u32; 2]>,
    },
    Missing,
}

impl AssetKind {
    /// The first is the one that is saved.
    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Sprite => &["png", "jpg", "jpeg", "gif", "pdf"],
            Self::Sound => &["wav", "mp3", "m4a", "aac", "caf", "ogg", "aif", "aiff"],
            Self::Shader => &["shader", "vsh", "fsh"],
            Self::Text => &["txt", "json", "md", "csv", "xml", "lua", "plist", "html", "yaml"],
            Self::Model => &["obj", "fbx", "blend", "gltf", "glb", "stl"],
        }
    }

    pub fn of(file_name: &str) -> Option<Self> {
        [Self::Sprite, Self::Sound, Self::Shader, Self::Text, Self::Model]
            .into_iter()
            .find(|kind| kind.holds(file_name))
    }

    fn holds(self, file_name: &str) -> bool {
        self.extensions().iter().any(|extension| split_extension(file_name).1.eq_ignore_ascii_case(extension))
    }
}

impl Storage {
    /// `name` is `Pack:Name` or the path of an asset key. Among `@2x` versions, the nearest to `scale` is chosen.
    pub fn asset(&self, name: &str, kind: AssetKind, scale: u32) -> io::Result<Asset> {
        let path = self.asset_path(name)?;
        let Some(file) = self.find(&path, kind, scale) else { return Ok(missing(&path, kind, name.starts_with('/'))) };
        let read = |path: &VirtualPath| {
            self.read(path).map_err(|cause| io::Error::other(format!("cannot read {}: {cause}", path.name())))
        };
        if kind == AssetKind::Shader {
            let source = |name| read(&file.child(name)).map(|bytes| project::decode(&bytes).0);
            return Ok(Asset::Shader { vertex: source("Vertex.vsh")?, fragment: source("Fragment.fsh")? });
        }
        Ok(Asset::Found { bytes: read(&file)?, scale: split_scale(file.name()).1, name: file.name().to_owned() })
    }

    /// The file that `asset` would read, or for a shader its folder.
    pub(crate) fn asset_file(&self, name: &str, kind: AssetKind) -> io::Result<Option<VirtualPath>> {
        Ok(self.find(&self.asset_path(name)?, kind, 1))
    }

    fn find(&self, path: &VirtualPath, kind: AssetKind, scale: u32) -> Option<VirtualPath> {
        let mut versions = self.versions(path, kind);
        if versions.first().is_none_or(|file| self.is_downloaded(file)) && kind != AssetKind::Text {
            let in_folder =
                |folder: &VirtualPath| Some(self.versions_in(folder, path, kind)).filter(|found| !found.is_empty());
            versions = self.search_project(&path.parent(), in_folder).unwrap_or(versions);
        }
        versions.into_iter().min_by_key(|file| split_scale(file.name()).1.abs_diff(scale))
    }

    /// Saves an asset, or deletes it for `None`. Its versions at other scales go, or they would be read in its place.
    pub fn save_asset(&mut self, name: &str, kind: AssetKind, bytes: Option<&[u8]>, scale: u32) -> io::Result<()> {
        let path = self.asset_path(name)?;
        let is_whole = kind.holds(path.name()) || (name.starts_with('/') && kind == AssetKind::Text);
        let file_name =
            if is_whole { path.name().to_owned() } else { format!("{}.{}", path.name(), kind.extensions()[0]) };
        let target = path.parent().child(&match split_scale(&file_name) {
            (stem, 1, extension) if scale > 1 => format!("{stem}@{scale}x.{extension}"),
            _ => file_name.clone(),
        });
        let mut stale = self.versions(&path.parent().child(&file_name), kind);
        stale.retain(|old| {
            old.identity() != target.identity() && old.extension().eq_ignore_ascii_case(target.extension())
        });
        self.write(&target, bytes)?;
        stale.iter().try_for_each(|old| self.write(old, None))
    }

    pub(crate) fn asset_path(&self, name: &str) -> io::Result<VirtualPath> {
        match name.split_once(':') {
            Some((pack, name)) if !pack.starts_with('/') => self.pack_folder(pack)?.join(name),
            _ => self.project_folder.resolve(name),
        }
    }

    /// The folder that the `Pack` of `Pack:Name` stands for.
    pub fn pack_folder(&self, pack: &str) -> io::Result<VirtualPath> {
        let folded = fold(pack);
        let is_library = |at: &VirtualPath| at.extension() == "codea" && fold(split_extension(at.name()).0) == folded;
        let library = self.mounts.iter().map(|mount| &mount.at).find(|at| is_library(at));
        let shared = self.shared_pack_folder(pack)?;
        Ok(match library {
            _ if folded == "project" => self.project_folder.clone(),
            Some(library) if packs::builtin(pack).is_none() && self.catalogue(&shared).is_empty() => library.clone(),
            _ => shared,
        })
    }

    /// The folder of Documents, Dropbox or an asset pack, whether or not it is installed.
    pub(super) fn shared_pack_folder(&self, pack: &str) -> io::Result<VirtualPath> {
        let folded = fold(pack);
        let is_pack = |at: &&VirtualPath| at.parent() == VirtualPath::packs() && fold(at.name()) == folded;
        match (&*folded, self.mounts.iter().map(|mount| &mount.at).find(is_pack)) {
            ("documents", _) => Ok(VirtualPath::documents()),
            ("dropbox", _) => Ok(VirtualPath::dropbox()),
            (_, Some(at)) => Ok(at.clone()),
            _ => VirtualPath::packs().join(packs::builtin(pack).map_or(pack, |(name, _)| name)),
        }
    }

    /// The packs that are here, and those of Codea's whose contents are known.
    pub fn pack_names(&self) -> Vec<String> {
        let installed = self.list(&VirtualPath::packs()).into_iter().map(|entry| entry.path.name().to_owned());
        let known = packs::known_by_contents().chain(["Documents", "Dropbox", "Project"]).map(str::to_owned);
        installed.chain(known).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The files that `path` may mean, whatever their letter case, scale and, if it gives none, extension.
    fn versions(&self, path: &VirtualPath, kind: AssetKind) -> Vec<VirtualPath> {
        self.versions_in(&path.parent(), path, kind)
    }

    fn versions_in(&self, folder: &VirtualPath, wanted: &VirtualPath, kind: AssetKind) -> Vec<VirtualPath> {
        let names = [wanted.name(), split_scale(wanted.name()).0];
        matching(self.catalogue(folder).candidates(folder, &names), wanted, kind)
    }

    /// Tries the project's folders, nearest first, for something that `instead_of` lacks. Authors often publish a
    /// project with its files from Documents or a pack somewhere inside it. Only a folder of the same name can stand
    /// for one of Codea's own packs.
    fn search_project<T>(&self, instead_of: &VirtualPath, look: impl Fn(&VirtualPath) -> Option<T>) -> Option<T> {
        let builtin = |folder: &VirtualPath| packs::builtin(split_extension(folder.name()).0).map(|(name, _)| name);
        let pack = builtin(instead_of).filter(|_| instead_of.parent() == VirtualPath::packs());
        let mut folders = VecDeque::from([self.project_folder.clone()]);
        for _ in 0..MAX_FOLDERS_SEARCHED {
            let folder = folders.pop_front()?;
            if let Some(found) = (pack.is_none() || builtin(&folder) == pack).then(|| look(&folder)).flatten() {
                return Some(found);
            }
            folders
                .extend(self.catalogue(&folder).subfolders().take(MAX_FOLDERS_SEARCHED).map(|name| folder.child(name)));
        }
        None
    }

    /// The font files in the folders of the project and its dependencies, nearest first.
    pub(crate) fn fonts(&self) -> Vec<VirtualPath> {
        let projects = self.mounts.iter().map(|mount| mount.at.clone()).filter(|at| at.extension() == "codea");
        let (mut folders, mut fonts) = (VecDeque::from_iter(projects), Vec::new());
        for _ in 0..MAX_FOLDERS_SEARCHED {
            let Some(folder) = folders.pop_front() else { break };
            let catalogue = self.catalogue(&folder);
            let is_font =
                |name: &&str| ["ttf", "otf"].iter().any(|it| split_extension(name).1.eq_ignore_ascii_case(it));
            fonts.extend(BTreeSet::from_iter(catalogue.names().filter(is_font)).into_iter().map(|it| folder.child(it)));
            folders.extend(catalogue.subfolders().take(MAX_FOLDERS_SEARCHED).map(|name| folder.child(name)));
        }
        fonts
    }

    /// What a folder or pack holds. For one of Codea's packs that is not here, the files that it is known to hold.
    pub fn assets_in(&self, folder: &VirtualPath) -> Vec<Entry> {
        let entries = self.list(folder);
        if entries.is_empty() && folder.parent() == VirtualPath::packs() { known_files(folder) } else { entries }
    }

    /// What `folder.key` means in an asset key, where `My_Ship` and `My_Ship_png` both stand for `My Ship.png`.
    pub fn member(&self, folder: &VirtualPath, key: &str) -> Option<VirtualPath> {
        if *folder == VirtualPath::packs() {
            return self.shared_pack_folder(key).ok();
        }
        let is_pack = folder.parent() == VirtualPath::packs();
        let mut entries = self.catalogue(folder).candidates(folder, &[key]);
        if is_pack && self.catalogue(folder).is_empty() {
            entries = known_files(folder);
        }
        let here = closest(entries, key).map(|entry| entry.path);
        // A missing file of a pack still has a key, so that it can get a stand-in.
        here.or_else(|| self.member_elsewhere(folder, key))
            .or_else(|| is_pack.then(|| folder.child(&key.replace('_', " "))))
    }

    /// Finds for a key what `asset` finds for a string when the folder that it names lacks the file.
    fn member_elsewhere(&self, folder: &VirtualPath, key: &str) -> Option<VirtualPath> {
        let is_shared = [VirtualPath::documents(), VirtualPath::dropbox()].contains(folder);
        let pack = self.shared_pack_folder(key).ok().filter(|_| is_shared);
        if let Some(pack) = pack.filter(|pack| self.mounts.iter().any(|mount| mount.at == *pack)) {
            return Some(pack);
        }
        let found = self.search_project(folder, |place| {
            let mut entries = self.catalogue(place).candidates(place, &[key]);
            entries.retain(|entry| {
                entry.is_folder || AssetKind::of(entry.path.name()).is_some_and(|kind| kind != AssetKind::Text)
            });
            closest(entries, key)
        })?;
        // The key of a file stays in the folder that was asked for, so that saving to it does not change the project.
        let is_moved = found.is_folder || folder.below(&self.project_folder).is_some();
        Some(if is_moved { found.path } else { folder.child(found.path.name()) })
    }
}

fn known_files(pack: &VirtualPath) -> Vec<Entry> {
    let sprites = packs::builtin(pack.name()).into_iter().flat_map(|(_, sprites)| sprites);
    let models = packs::known_models(pack.name()).map(|name| format!("{name}.obj"));
    let names = sprites.map(|sprite| format!("{}.png", sprite.name)).chain(models);
    names.map(|name| Entry { path: pack.child(&name), is_folder: false }).collect()
}

/// The entry that a key spells best. A tab or a model's materials are the last that `asset.Ship` is likely to mean.
fn closest(entries: Vec<Entry>, key: &str) -> Option<Entry> {
    let rank = |entry: &Entry| {
        let is_unlikely = ["lua", "mtl"].iter().any(|ending| entry.path.extension().eq_ignore_ascii_case(ending));
        Some((is_unlikely, key_distance(key, entry.path.name())?))
    };
    entries
        .into_iter()
        .filter_map(|entry| Some((rank(&entry)?, entry)))
        .min_by_key(|(rank, _)| *rank)
        .map(|(_, entry)| entry)
}

const MAX_FOLDERS_SEARCHED: usize = 64;

/// The entries that best fit `wanted`: one file, or its versions at several scales.
fn matching(entries: Vec<Entry>, wanted: &VirtualPath, kind: AssetKind) -> Vec<VirtualPath> {
    let is_in_pack = wanted.parent().parent() == VirtualPath::packs();
    let wanted = caseless(wanted.name());
    let (wanted_stem, _, wanted_extension) = split_scale(&wanted);
    // A key is resolved before its use is known, so `asset.Ship` may be `Ship.lua` where `Ship.png` is wanted.
    let is_other_kind = kind != AssetKind::Text
        && (AssetKind::of(&wanted).is_some_and(|other| other != kind)
            || matches!(wanted_extension, "codea" | "assets"));
    // The key of a sprite in a pack that is not installed always ends in `.png`.
    let takes_any_extension = is_other_kind || (is_in_pack && kind.holds(&wanted));
    let closeness = |file: &VirtualPath| {
        let name = caseless(file.name());
        let (stem, _, extension) = split_scale(&name);
        if name == wanted || (kind == AssetKind::Sprite && (stem, extension) == (wanted_stem, wanted_extension)) {
            return (!is_other_kind).then_some(0);
        }
        let rank = kind.extensions().iter().position(|known| *known == extension)?;
        let is_named =
            stem == wanted || split_extension(&name).0 == wanted || (takes_any_extension && stem == wanted_stem);
        // Codea has respelt some of its own names, such as `Blue Button 00`.
        let is_respelt = || is_in_pack && fold(stem) == fold(&wanted);
        is_named.then_some(1 + rank).or_else(|| is_respelt().then_some(100 + rank))
    };
    let files = entries.into_iter().filter(|entry| entry.is_folder == (kind == AssetKind::Shader));
    let ranked: Vec<_> = files.filter_map(|entry| Some((closeness(&entry.path)?, entry.path))).collect();
    let best = ranked.iter().map(|(rank, _)| *rank).min();
    ranked.into_iter().filter(|(rank, _)| Some(*rank) == best).map(|(_, path)| path).collect()
}

/// A missing file counts as one of Codea's if its key starts with `asset.builtin`, or its pack has the name of one of Codea's.
fn missing(path: &VirtualPath, kind: AssetKind, is_key: bool) -> Asset {
    let folder = path.parent();
    let known = packs::builtin(folder.name());
    if folder.parent() != VirtualPath::packs() || (known.is_none() && !is_key) {
        return Asset::Missing;
    }
    let name = if kind.holds(path.name()) { split_scale(path.name()).0 } else { path.name() };
    let sprite = known.and_then(|(_, sprites)| sprites.iter().find(|sprite| fold(sprite.name) == fold(name)));
    Asset::MissingBuiltin {
        pack: folder.name().to_owned(),
        name: sprite.map_or(name, |sprite| sprite.name).to_owned(),
        size: sprite.map(|sprite| sprite.size),
    }
}
