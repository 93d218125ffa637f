//! `lua-examples`, built in so that an installed moonpad has them.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::storage;

pub struct Example {
    pub title: &'static str,
    pub summary: &'static str,
    /// A PNG.
    pub picture: &'static [u8],
    /// The path and text of each file, from `lua-examples`.
    files: &'static [(&'static str, &'static str)],
}

macro_rules! example {
    ($title:literal, $summary:literal, $picture:literal, $($file:literal),+) => {
        Example {
            title: $title,
            summary: $summary,
            picture: include_bytes!(concat!("../../../docs/gallery/", $picture, ".png")),
            files: &[$(($file, include_str!(concat!("../../../lua-examples/", $file)))),+],
        }
    };
}

pub static EXAMPLES: &[Example] = &[
    example!("Asteroids", "A whole game, with physics", "asteroids", "asteroids.lua"),
    example!("Lunar lander", "A whole game, with forces", "lunar-lander", "lunar-lander.lua"),
    example!("Run and jump", "For keys or a gamepad", "run-and-jump", "run-and-jump.lua"),
    example!("Tower", "Rigid bodies in Craft", "tower", "tower.lua"),
    example!("Planet", "Craft's models, lights and noise", "planet", "planet.lua"),
    example!("Quarry", "Blocks to walk on and dig", "quarry", "quarry.lua"),
    example!("Island", "A 3D mesh made from noise", "Island", "Island.codea/Main.lua"),
    example!(
        "Lava",
        "A full-screen shader",
        "Lava",
        "Lava.codea/Main.lua",
        "Lava.codea/Lava.shader/Vertex.vsh",
        "Lava.codea/Lava.shader/Fragment.fsh"
    ),
    example!("Joints", "Motors, limits and springs", "joints", "joints.lua"),
    example!("Tunnelling", "Fast shots and thin walls", "tunnelling", "tunnelling.lua"),
    example!("Bouncing balls", "Exchanging momentum", "bouncing-balls", "bouncing-balls.lua"),
    example!("Bounding boxes", "Collision by overlap", "bounding-boxes", "bounding-boxes.lua"),
    example!("Bounding circles", "Collision by distance", "bounding-circles", "bounding-circles.lua"),
    example!("Pixel perfect", "Collision pixel by pixel", "pixel-perfect", "pixel-perfect.lua"),
];

/// Where examples are unpacked to be run.
pub fn folder() -> PathBuf {
    storage::default_data_folder().join("examples")
}

impl Example {
    /// Makes a copy to edit, under a name that is free.
    pub fn copy(&self, parent: &Path, name: &str) -> io::Result<PathBuf> {
        if let [(path, code)] = self.files
            && !path.contains('/')
        {
            return super::new_file(parent, name, code);
        }
        let project = super::new_folder(parent, name)?;
        for (path, text) in self.files {
            let path = project.join(path.split_once('/').map_or(*path, |(_, inside)| inside));
            path.parent().map(fs::create_dir_all).transpose()?;
            fs::write(path, text)?;
        }
        Ok(project)
    }

    /// The path to run. Each version of an example is unpacked once, in a folder named for its checksum.
    pub fn unpack(&self) -> io::Result<PathBuf> {
        let mut checksum = crc32fast::Hasher::new();
        self.files.iter().for_each(|(_, text)| checksum.update(text.as_bytes()));
        let version = folder().join(format!("{:08x}", checksum.finalize()));
        if !version.exists() {
            fs::create_dir_all(folder())?;
            let draft = tempfile::tempdir_in(folder())?;
            self.copy(draft.path(), self.title)?;
            fs::rename(draft.path(), &version)?;
        }
        let ending = if self.files[0].0.contains('/') { "codea" } else { "lua" };
        Ok(version.join(format!("{}.{ending}", self.title)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files_in(path: &Path) -> Vec<PathBuf> {
        match fs::read_dir(path) {
            Ok(entries) => entries.flat_map(|entry| files_in(&entry.unwrap().path())).collect(),
            Err(_) => vec![path.to_owned()],
        }
    }

    #[test]
    fn every_file_of_every_example_is_built_in() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("lua-examples");
        let listed: Vec<_> = EXAMPLES.iter().flat_map(|it| it.files).map(|(path, _)| root.join(path)).collect();
        let missing: Vec<_> = files_in(&root).into_iter().filter(|path| !listed.contains(path)).collect();
        assert!(missing.is_empty(), "add to EXAMPLES: {missing:?}");
    }
}
