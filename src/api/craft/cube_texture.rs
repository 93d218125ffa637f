//! `craft.texture` and `craft.cubeTexture`.

use std::rc::Rc;

use super::{TITLE, linked_object};
use crate::api::declare::{Chapter, class, function, method};
use crate::canvas::Picture;
use crate::lua::{Call, Error, Native, Result, Type};
use crate::scene::cube_map;

pub static CHAPTER: Chapter = Chapter::new(
    TITLE,
    &[
        function("craft.texture", "picture -> image", "The picture as an image, which a material takes.", |call| {
            call.picture(1)
        }),
        method("image.generateMipmaps", "", "Is not needed, since a material's pictures always have them.", |call| {
            call.object::<Picture>(1).map(drop)
        }),
        class::<CubeObject>("The six sides of a sky, for a material's `envMap`."),
        function(
            "craft.cubeTexture",
            "faces: table | picture -> craft.cubeTexture",
            "Makes one of six pictures (right, left, bottom, top, back, front), or of a cross, a strip or a panorama.",
            |call| {
                Ok(CubeObject(Rc::new(if call.arg(1).type_of() == Type::Table {
                    from_list(call)?
                } else {
                    cut(call)?
                })))
            },
        ),
    ],
);

linked_object!(CubeObject(Rc<[Picture; 6]>), "craft.cubeTexture");

fn picture(call: &Call) -> Result<Picture> {
    call.picture(1)?.ok_or_else(|| call.expected(1, "an asset or an image"))
}

fn from_list(call: &Call) -> Result<[Picture; 6]> {
    // Only an argument can be read as an asset, so each item is made one.
    let (list, read) = (call.table(1)?, call.lua().unpack(call.vm().value(Native::new(picture))?)?);
    let mut faces = Vec::new();
    for index in 1..=6 {
        let item: mlua::Value = list.raw_get(index)?;
        if !item.is_nil() {
            faces.extend(call.vm().call(&read, item)?.front().and_then(|value| call.vm().object::<Picture>(value)));
        }
    }
    faces.try_into().map_err(|faces: Vec<_>| Error::argument(1, format!("expected 6 pictures, got {}", faces.len())))
}

fn cut(call: &Call) -> Result<[Picture; 6]> {
    let whole = picture(call)?;
    call.engine().read_back(&whole)?;
    let faces = cube_map::faces_of(&whole)?;
    faces.iter().filter(|face| **face != whole).try_for_each(|face| call.vm().adopt(face.clone()).map(drop))?;
    Ok(faces)
}
