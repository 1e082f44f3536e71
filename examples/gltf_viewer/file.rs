//! Reading a `.glb` or `.gltf` file and its buffers.

use std::fs;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use gltf::buffer::Source;
use gltf::json::validation::{Checked, Error, Validate as _};
use gltf::json::{self, Index};
use gltf::{Document, Gltf};
use percent_encoding::percent_decode_str;

use crate::studio::Result;

/// The document, and the bytes of each of its buffers.
pub(crate) fn read(path: &Path) -> Result<(Document, Vec<Vec<u8>>)> {
    let bytes = fs::read(path)?;
    let Gltf { document, mut blob } = parse(&bytes)?;
    let document = validate(document)?;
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
    Ok((document, buffers))
}

fn parse(bytes: &[u8]) -> Result<Gltf> {
    // The `gltf` crate panics on this.
    if let [b'g', b'l', b'T', b'F', _, _, _, _, 0..12, 0, 0, 0, ..] = bytes {
        return Err("its header gives a length shorter than the header".into());
    }
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let parsed = Gltf::from_slice_without_validation(bytes);
    Ok(parsed.map_err(|error| format!("it cannot be read as glTF 2.0: {error}"))?)
}

fn validate(document: Document) -> Result<Document> {
    let mut json = document.into_json();
    // The `gltf` crate does not know the first, and the others bear on what is not drawn anyway.
    let harmless = [
        "KHR_mesh_quantization",
        "KHR_texture_transform",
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
