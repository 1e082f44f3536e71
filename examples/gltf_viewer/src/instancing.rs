//! `EXT_mesh_gpu_instancing`: a node that shows its mesh many times.

use glam::{Mat4, Quat, Vec3};
use serde_json::Value;

use crate::file::File;
use crate::stream::Stream;
use crate::studio::Result;

/// The transform of each copy of a node's mesh, within the node. An ordinary node has one copy.
pub(crate) fn copies(file: &File, node: usize) -> Result<Vec<Mat4>> {
    let attributes =
        &file.json["nodes"][node]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
    let [translations, rotations, scales] = [("TRANSLATION", 3), ("ROTATION", 4), ("SCALE", 3)]
        .map(|(name, components)| {
            let stream = attributes.get(name).map(|it| read(file, it, components));
            stream
                .transpose()
                .map_err(|error| format!("the {name} of node {node}'s instances: {error}"))
        });
    let streams = [translations?, rotations?, scales?];
    let mut counts = streams.iter().flatten().map(Stream::count);
    let count = counts.next().unwrap_or(1);
    if counts.any(|other| other != count) {
        return Err(
            format!("the attributes of node {node}'s instances differ in their counts").into(),
        );
    }
    let [translations, rotations, scales] = streams.each_ref().map(Option::as_ref);
    let copy = |at| {
        Mat4::from_scale_rotation_translation(
            scales.map_or(Vec3::ONE, |it| it.vector(at).into()),
            rotations.map_or(Quat::IDENTITY, |it| {
                Quat::from_array(it.vector(at)).normalize()
            }),
            translations.map_or(Vec3::ZERO, |it| it.vector(at).into()),
        )
    };
    Ok((0..count).map(copy).collect())
}

fn read(file: &File, index: &Value, components: usize) -> Result<Stream> {
    let number = index.as_u64().and_then(|it| it.try_into().ok());
    let accessor = number.and_then(|it| file.document.accessors().nth(it));
    let accessor = accessor.ok_or_else(|| format!("accessor {index} does not exist"))?;
    if accessor.dimensions().multiplicity() != components {
        return Err(format!("accessor {index} does not have {components} components").into());
    }
    Stream::attribute(&accessor, &file.buffers)
}
