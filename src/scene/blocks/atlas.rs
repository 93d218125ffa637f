//! The textures of a scene's block types, in one picture.

use image::{RgbaImage, imageops};
use rustc_hash::FxHashMap;

use crate::canvas::{Claim, Picture};
use crate::scene::Error;

/// `shaders/craft/voxel.fsh` has this too.
const TILE_SIDE: u32 = 128;
/// With the white one, these fill 4,096 pixels a side.
const MAX_TILES: usize = 32 * 32 - 1;
/// A tile, and its share of the picture.
pub const TILE_BYTES: usize = 5 * 4 * (TILE_SIDE * TILE_SIDE) as usize;

#[derive(Default)]
pub struct Atlas {
    /// From tile 1 on.
    tiles: Vec<(RgbaImage, Claim)>,
    by_asset: FxHashMap<Vec<u8>, u16>,
    picture: Option<Picture>,
}

impl Atlas {
    pub fn find(&self, asset: &[u8]) -> Option<u16> {
        self.by_asset.get(asset).copied()
    }

    pub fn add(&mut self, asset: Option<&[u8]>, image: &RgbaImage, claim: Claim) -> Result<u16, Error> {
        // Small textures are pixel art, which would blur.
        let filter = if image.width() < TILE_SIDE { imageops::Nearest } else { imageops::Triangle };
        let tile = imageops::resize(image, TILE_SIDE, TILE_SIDE, filter);
        let known = self.tiles.iter().position(|(other, _)| *other == tile);
        if known.is_none() {
            Error::check("the number of block textures", self.tiles.len() + 1, MAX_TILES)?;
            self.tiles.push((tile, claim));
            self.picture = None;
        }
        let number = known.map_or(self.tiles.len(), |index| index + 1) as u16;
        self.by_asset.extend(asset.map(|asset| (asset.to_vec(), number)));
        Ok(number)
    }

    /// Tiles run from its bottom left, in rows. There is none until a type has a texture.
    pub fn picture(&mut self) -> Option<Picture> {
        if self.picture.is_none() && !self.tiles.is_empty() {
            let columns = (self.tiles.len().isqrt() as u32 + 1).next_power_of_two();
            let mut image = RgbaImage::from_pixel(columns * TILE_SIDE, columns * TILE_SIDE, [255; 4].into());
            for (number, (tile, _)) in (1..).zip(&self.tiles) {
                let [x, y] = [number % columns, columns - 1 - number / columns].map(|at| i64::from(at * TILE_SIDE));
                imageops::replace(&mut image, tile, x, y);
            }
            self.picture = Picture::from_image(&image, 1).ok();
        }
        self.picture.clone()
    }
}
