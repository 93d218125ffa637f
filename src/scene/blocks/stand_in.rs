//! Textures in place of the Blocks pack's. A label on every face would hide the landscape, so the name gives a colour.

use image::RgbaImage;

const SIDE: u32 = 128;
/// The side of a speck, in pixels.
const SPECK: u32 = 16;

/// As 0xRRGGBBAA.
#[rustfmt::skip]
const SUBSTANCES: [(&str, u32); 32] = [
    ("blank", 0xffffffff), ("blue", 0x4078c8ff), ("brick", 0x8a9698ff), ("browniron", 0x96643cff),
    ("cactus", 0x3c9646ff), ("coal", 0x282828ff), ("diamond", 0x8ce6e6ff), ("dirt", 0xb4824bff),
    ("emerald", 0x32c878ff), ("glass", 0xc8e6f060), ("gold", 0xf0c828ff), ("grass", 0x78b432ff),
    ("green", 0x46a050ff), ("greysand", 0xa0aaaaff), ("greystone", 0x78878cff), ("ice", 0xb4e1f0ff),
    ("iron", 0xd2aa8cff), ("lava", 0xeb6e1eff), ("leaves", 0x28a55aff), ("orange", 0xe68c28ff),
    ("red", 0xbe503cff), ("redsand", 0xd7825aff), ("redstone", 0xc86446ff), ("ruby", 0xdc2846ff),
    ("sand", 0xe6d7aaff), ("silver", 0xdcdce6ff), ("snow", 0xf0f5faff), ("stone", 0x87a0a5ff),
    ("trunk", 0x825a32ff), ("water", 0x96d7f0ff), ("wheat", 0xdcbe50ff), ("wood", 0xbe8c50ff),
];

/// The name is in lower case. Its second substance tops the first, as in "dirt grass", or is an ore in it, or its colour.
pub fn texture(name: &str) -> RgbaImage {
    let words: Vec<(&str, u32)> =
        name.split(' ').filter_map(|word| SUBSTANCES.into_iter().find(|(known, _)| *known == word)).collect();
    let (first, second) = (words.first().map_or(0xaa8c64ff, |it| it.1), words.get(1).copied());
    RgbaImage::from_fn(SIDE, SIDE, |x, y| {
        let chance = crc32fast::hash(&[x, y].map(|at| (at / SPECK) as u8));
        let color = match second {
            Some(("grass" | "sand" | "snow" | "dirt", top)) if y / SPECK < 2 + chance % 2 => top,
            Some(("red" | "orange", own)) => own,
            Some((word, ore)) if chance.is_multiple_of(5) && !["grass", "sand", "snow", "dirt"].contains(&word) => ore,
            _ => first,
        };
        let ([r, g, b, a], share) =
            (color.to_be_bytes(), if name.starts_with("blank") { 100 } else { 88 + chance % 13 });
        let [r, g, b] = [r, g, b].map(|channel| (u32::from(channel) * share / 100) as u8);
        [r, g, b, a].into()
    })
}
