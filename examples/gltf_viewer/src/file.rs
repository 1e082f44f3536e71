//! Reading a `.glb` or `.gltf` file and its buffers.

use std::fs;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use gltf::buffer::Source;
use gltf::json::validation::{Checked, Error, Validate as _};
use gltf::json::{self, Index};
use gltf::{Document, Glb};
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

use crate::studio::Result;

pub(crate) struct File {
    /// All that the file says, with the extensions that `document` lacks.
    pub(crate) json: Value,
    /// The parts of the file that are drawn.
    pub(crate) document: Document,
    pub(crate) buffers: Vec<Vec<u8>>,
}

pub(crate) fn read(path: &Path) -> Result<File> {
    let unreadable = |error| format!("it cannot be read as glTF 2.0: {error}");
    let (json, mut blob) = parse(&fs::read(path)?).map_err(unreadable)?;
    check_version(&json["asset"])?;
    let root = serde_json::from_value(drawn_parts(json.clone()));
    let document = validate(root.map_err(|error| unreadable(error.into()))?)?;
    let mut buffers = Vec::new();
    for buffer in document.buffers() {
        let bytes = match buffer.source() {
            Source::Bin => blob
                .take()
                .ok_or("it has no URI, and no binary chunk is left".into()),
            Source::Uri(uri) => resolve(uri, path),
        };
        buffers.push(bytes.map_err(|error| format!("buffer {}: {error}", buffer.index()))?);
    }
    Ok(File {
        json,
        document,
        buffers,
    })
}

/// The JSON, and the binary chunk of a `.glb` file.
fn parse(bytes: &[u8]) -> Result<(Value, Option<Vec<u8>>)> {
    // The `gltf` crate panics on this.
    if let [b'g', b'l', b'T', b'F', _, _, _, _, 0..12, 0, 0, 0, ..] = bytes {
        return Err("its header gives a length shorter than the header".into());
    }
    if bytes.starts_with(b"glTF") {
        let Glb { json, bin, .. } = Glb::from_slice(bytes)?;
        return Ok((serde_json::from_slice(&json)?, bin.map(Vec::from)));
    }
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    Ok((serde_json::from_slice(text)?, None))
}

/// A later 2.x is readable, unless the file says that it needs that version.
fn check_version(asset: &Value) -> Result {
    let needed = match asset["minVersion"].as_str() {
        Some(least) => Some(least).filter(|&it| it != "2.0"),
        None => asset["version"].as_str().filter(|it| !it.starts_with("2.")),
    };
    needed.map_or(Ok(()), |version| {
        Err(format!("it needs glTF {version}, and this viewer reads 2.0. Export it as 2.0.").into())
    })
}

/// The `gltf` crate refuses some legal files, mostly for parts that are not drawn. Those go first.
fn drawn_parts(mut json: Value) -> Value {
    remove_extras(&mut json);
    if let Some(root) = json.as_object_mut() {
        root.retain(|key, _| !["animations", "images", "samplers", "textures"].contains(&&**key));
    }
    for material in items(&mut json, "materials") {
        let color = &material["pbrMetallicRoughness"]["baseColorFactor"];
        *material = match color {
            Value::Null => json!({}),
            _ => json!({ "pbrMetallicRoughness": { "baseColorFactor": color } }),
        };
    }
    for scene in items(&mut json, "scenes").filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(json!([]));
    }
    json
}

fn remove_extras(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(remove_extras),
        Value::Object(members) => {
            members.remove("extras");
            members.values_mut().for_each(remove_extras);
        }
        _ => {}
    }
}

fn items<'a>(json: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    json.get_mut(key)
        .and_then(Value::as_array_mut)
        .into_iter()
        .flatten()
}

fn validate(mut json: json::Root) -> Result<Document> {
    // The viewer draws the first two, and the others bear on what it leaves out anyway.
    let harmless = [
        "KHR_mesh_quantization",
        "EXT_mesh_gpu_instancing",
        "KHR_animation_pointer",
        "KHR_texture_",
        "EXT_texture_",
        "KHR_materials_",
        "KHR_lights_",
    ];
    for name in json.extensions_required.drain(..) {
        if !harmless.iter().any(|it| name.starts_with(it)) {
            return Err(
                format!("it requires {name}, which this viewer lacks. Export it without.").into(),
            );
        }
    }
    for primitive in json.meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives) {
        // Its validation refuses an application's own attributes, such as `_ID`, and panics on an
        // accessor that does not exist.
        primitive.attributes.remove(&Checked::Invalid);
        let mut used = primitive.attributes.values().map(Index::value);
        if let Some(index) = used.find(|&index| index >= json.accessors.len()) {
            return Err(format!("a primitive uses accessor {index}, which does not exist").into());
        }
    }
    let mut faults = Vec::new();
    json.validate(&json, json::Path::new, &mut |path, error| {
        // glTF allows a primitive without positions, and an accessor without a view.
        let path = path();
        let is_optional = ["[\"POSITION\"]", ".bufferView"]
            .iter()
            .any(|end| path.as_str().ends_with(end));
        if !(is_optional && error == Error::Missing) {
            faults.push((path, error));
        }
    });
    if !faults.is_empty() {
        return Err(gltf::Error::Validation(faults).into());
    }
    Ok(Document::from_json_without_validation(json))
}

fn resolve(uri: &str, beside: &Path) -> Result<Vec<u8>> {
    if let Some(data) = uri.strip_prefix("data:") {
        let (_, data) = data
            .split_once(";base64,")
            .ok_or("its data URI is not base64")?;
        return Ok(BASE64_STANDARD.decode(data)?);
    }
    if uri.contains("://") {
        return Err(format!("{uri} is not a relative path. Put the file beside the model.").into());
    }
    let path = beside.with_file_name(&*percent_decode_str(uri).decode_utf8()?);
    Ok(fs::read(&path).map_err(|error| format!("cannot read {}: {error}", path.display()))?)
}
