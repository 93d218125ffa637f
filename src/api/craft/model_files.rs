//! Models from files, and in place of Codea's own.

use std::rc::Rc;

use glam::{Vec3, Vec4};

use super::material;
use super::model::{ModelObject, share};
use crate::api::assets;
use crate::api::graphics::image::decode;
use crate::api::graphics::named::stand_in;
use crate::canvas::view::SceneTexture;
use crate::canvas::{BlendMode, Picture};
use crate::lua::{Call, Error, Result};
use crate::project::{self, split_extension};
use crate::scene::import::{self, Part};
use crate::scene::material::{Material, Value};
use crate::scene::model::{Model, Submesh};
use crate::scene::stand_ins;
use crate::storage::{Asset, AssetKind, VirtualPath};

/// Reads the asset in argument 1.
pub fn read(call: &Call) -> Result<ModelObject> {
    if assets::is_nil(call, 1, "a box stands in for the model") {
        return labelled_box(call, "", "missing");
    }
    let asset = assets::name_as_text(call, 1)?;
    match assets::read(call, 1, AssetKind::Model)? {
        Asset::Found { bytes, name, .. } => from_file(call, &asset, &name, &bytes),
        Asset::MissingBuiltin { pack, name, .. } => {
            let name = name.strip_suffix(" obj").unwrap_or(&name);
            if let Some(geometry) = stand_ins::primitive(name).filter(|_| pack == "Primitives") {
                let model = share(call, name.to_lowercase(), || geometry)?;
                model.0.0.borrow_mut()[0].material = Some(from_mtl(call, &VirtualPath::packs(), &gray())?);
                return Ok(model);
            }
            assets::warn_of_stand_in(call, &*call.engine().storage.open()?, &pack, name);
            labelled_box(call, &pack, name)
        }
        _ => {
            call.warn_once(&format!("there is no model named \"{asset}\", so a box stands in for it"));
            labelled_box(call, "", asset.rsplit([':', '/']).next().unwrap_or_default())
        }
    }
}

fn labelled_box(call: &Call, pack: &str, name: &str) -> Result<ModelObject> {
    let model = share(call, format!("box of {pack}"), || stand_ins::box_for(pack))?;
    let material = material::new(call, call.engine().graphics.materials.standard())?;
    material.set("map", Value::Texture(Some(SceneTexture::Flat(stand_in(call, "", name, [128; 2])?))));
    // Leaves out the label's rounded corners.
    material.set("offsetRepeat", Value::Numbers(Vec4::new(0.08, 0.08, 0.84, 0.84)));
    material.set("roughness", Value::Numbers(Vec4::ONE));
    model.0.0.borrow_mut()[0].material = Some(material);
    Ok(model)
}

fn from_file(call: &Call, asset: &str, file_name: &str, bytes: &[u8]) -> Result<ModelObject> {
    let file = call.engine().storage.open()?.asset_file(asset, AssetKind::Model)?;
    let folder = file.map_or_else(VirtualPath::documents, |file| file.parent());
    let read_materials = |path: &std::path::Path| {
        let file = beside(&folder, &path.to_string_lossy())
            .and_then(|path| call.engine().storage.open().ok()?.read(&path).ok());
        if file.is_none() {
            let message = format!("{file_name} names the materials in {}, which is not beside it", path.display());
            call.engine().warn_once(&message);
        }
        file.map(|bytes| project::decode(&bytes).0)
    };
    let extension = split_extension(file_name).1.to_lowercase();
    let parts = match &*extension {
        "obj" => import::obj(&project::decode(bytes).0, read_materials),
        "stl" => import::stl(bytes),
        other => Err(format!("a .{other} model is not supported; export it as .obj or .stl")),
    };
    let gray = (extension == "obj").then(gray);
    let submesh = |Part { geometry, material }| {
        geometry.charge(|bytes| call.vm().claim(bytes))?;
        let material = material.as_ref().or(gray.as_ref()).map(|it| from_mtl(call, &folder, it)).transpose()?;
        Ok(Submesh { geometry: Rc::new(geometry), material })
    };
    let parts = parts.map_err(|cause| Error::new(format!("{file_name}: {cause}")))?;
    Ok(ModelObject(Model::new(parts.into_iter().map(submesh).collect::<Result<_>>()?)))
}

/// What Codea gives the parts of an `.obj` file that name no material. Its Primitives are such files.
fn gray() -> tobj::Material {
    tobj::Material { diffuse: Some([0.6; 3]), ..Default::default() }
}

/// Exporters write the paths of their own machines, so only the file's name counts.
fn beside(folder: &VirtualPath, written: &str) -> Option<VirtualPath> {
    folder.join(written.rsplit(['/', '\\']).next()?.trim()).ok()
}

fn from_mtl(call: &Call, folder: &VirtualPath, mtl: &tobj::Material) -> Result<Material> {
    let material = material::new(call, call.engine().graphics.materials.specular())?;
    let color = |given: Option<[f32; 3]>, default| Vec3::from(given.unwrap_or([default; 3])).extend(1.0);
    let opacity = mtl.dissolve.unwrap_or(1.0);
    for (name, numbers) in [
        ("diffuse", color(mtl.diffuse, 1.0)),
        ("specular", color(mtl.specular, 0.0)),
        ("emissive", color(mtl.emissive, 0.0)),
        ("shininess", Vec4::splat(mtl.shininess.unwrap_or(0.0).max(1.0))),
        ("opacity", Vec4::splat(opacity)),
    ] {
        material.set(name, Value::Numbers(numbers));
    }
    if opacity < 1.0 {
        material.change(|it| it.state.blend = BlendMode::Normal);
    }
    for (name, file) in [("map", &mtl.diffuse_texture), ("specularMap", &mtl.specular_texture)] {
        let picture = file.as_ref().map(|file| texture(call, folder, file)).transpose()?.flatten();
        material.set(name, Value::Texture(picture.map(SceneTexture::Flat)));
    }
    Ok(material)
}

fn texture(call: &Call, folder: &VirtualPath, written: &str) -> Result<Option<Picture>> {
    let storage = call.engine().storage.open()?;
    let found = beside(folder, written).and_then(|path| storage.asset(&path.to_string(), AssetKind::Sprite, 1).ok());
    drop(storage);
    let Some(Asset::Found { bytes, name, .. }) = found else {
        call.warn_once(&format!("a model's material names the picture \"{written}\", which is not beside it"));
        return Ok(None);
    };
    decode(call.vm(), &bytes, 1).map(Some).map_err(|cause| Error::new(format!("{name}: {cause}")))
}
