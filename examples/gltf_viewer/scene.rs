//! What to draw: each primitive, with the places where nodes put it.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use glam::{Mat3, Mat4, Vec3};
use gltf::Document;
use vertex_pull::VertexLayout;

use crate::file;
use crate::primitive::Primitive;
use crate::studio::Result;

/// One instance of a primitive. This layout is known at compile time, so it is derived.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::NoUninit, VertexLayout)]
#[vertex(step = instance, location = 3)]
pub(crate) struct Placement {
    model: [[f32; 4]; 4],
    normals: [[f32; 3]; 3],
    tint: [f32; 3],
}

pub(crate) struct Scene {
    pub(crate) draws: Vec<(Primitive, Vec<Placement>)>,
    /// What the picture lacks.
    pub(crate) notes: Vec<String>,
}

impl Scene {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let (document, buffers) = file::read(path)?;
        let mut notes = omissions(&document);
        let transforms = transforms(&document)?;
        let mut parts = Vec::new();
        for mesh in document.meshes() {
            let Some(transforms) = transforms.get(&mesh.index()) else {
                continue;
            };
            for source in mesh.primitives() {
                let primitive = match Primitive::new(&source, &buffers) {
                    Ok(primitive) => primitive,
                    Err(cause) => {
                        let place = format!("mesh {}, primitive {}", mesh.index(), source.index());
                        notes.push(format!("skipped {place}: {cause}"));
                        continue;
                    }
                };
                let [r, g, b, _] = source
                    .material()
                    .pbr_metallic_roughness()
                    .base_color_factor();
                parts.push((primitive, transforms, [r, g, b]));
            }
        }

        if parts.is_empty() {
            notes.insert(0, "its scene has nothing that can be drawn".into());
            return Err(notes.join("\nnote: ").into());
        }

        let view = frame(parts.iter().flat_map(|(primitive, transforms, _)| {
            (0..primitive.positions.count()).flat_map(move |index| {
                let position = Vec3::from(primitive.positions.vector(index));
                transforms
                    .iter()
                    .map(move |it| it.transform_point3(position))
            })
        }))?;
        let draws = parts.into_iter().map(|(primitive, transforms, tint)| {
            let place = |&transform: &Mat4| Placement::new(view * transform, tint);
            (primitive, transforms.iter().map(place).collect())
        });
        Ok(Self {
            draws: draws.collect(),
            notes,
        })
    }
}

impl Placement {
    /// The same placement, moved across the view.
    pub(crate) fn moved(mut self, by: glam::Vec2) -> Self {
        self.model[3][0] += by.x;
        self.model[3][1] += by.y;
        self
    }

    fn new(model: Mat4, tint: [f32; 3]) -> Self {
        // Cofactors: the inverse transpose but for its scale, and they exist for a flattened node.
        // A quantized mesh has a tiny scale, which is taken out first.
        let linear = Mat3::from_mat4(model);
        let scale = linear
            .abs()
            .to_cols_array()
            .into_iter()
            .fold(f32::MIN_POSITIVE, f32::max);
        let [x, y, z] = [0, 1, 2].map(|column| linear.col(column) / scale);
        Self {
            model: model.to_cols_array_2d(),
            normals: [y.cross(z), z.cross(x), x.cross(y)].map(Vec3::into),
            tint,
        }
    }
}

fn omissions(document: &Document) -> Vec<String> {
    let mut notes = Vec::new();
    let mut primitives = document.meshes().flat_map(|mesh| mesh.primitives());
    for (what, present) in [
        ("textures", document.textures().len() > 0),
        ("skins", document.skins().len() > 0),
        (
            "morph targets",
            primitives.any(|it| it.morph_targets().len() > 0),
        ),
    ] {
        if present {
            notes.push(format!("the model is drawn without its {what}"));
        }
    }
    notes
}

/// For each mesh in the scene, by index, the transforms of the nodes that have it.
fn transforms(document: &Document) -> Result<BTreeMap<usize, Vec<Mat4>>> {
    let scene = document
        .default_scene()
        .or_else(|| document.scenes().next());
    let roots = scene.ok_or("it has no scene")?.nodes();
    let mut pending: Vec<_> = roots.map(|node| (node, Mat4::IDENTITY)).collect();
    let mut seen = HashSet::new();
    let mut found = BTreeMap::<_, Vec<_>>::new();
    while let Some((node, parent)) = pending.pop() {
        if !seen.insert(node.index()) {
            return Err(format!(
                "node {} is reached twice, but nodes must form trees",
                node.index()
            )
            .into());
        }
        let transform = parent * Mat4::from_cols_array_2d(&node.transform().matrix());
        pending.extend(node.children().map(|child| (child, transform)));
        if let Some(mesh) = node.mesh() {
            // glTF has only its joints place a skinned mesh, and never its node.
            let transform = node.skin().map_or(transform, |_| Mat4::IDENTITY);
            found.entry(mesh.index()).or_default().push(transform);
        }
    }
    Ok(found)
}

/// Fits points into the unit ball, seen from the front, a little to the right and above.
fn frame(points: impl Iterator<Item = Vec3> + Clone) -> Result<Mat4> {
    let boxes = points.clone().map(|it| (it, it));
    let bounds = boxes.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    let (low, high) = bounds.ok_or("its scene has no mesh")?;
    let centre = low.midpoint(high);
    let radius = points.map(|it| it.distance(centre)).fold(0.0, f32::max);
    if !radius.is_normal() {
        return Err(format!("its scene has a radius of {radius}, which cannot be framed").into());
    }
    let turn = Mat4::from_rotation_x(0.4) * Mat4::from_rotation_y(-0.4);
    Ok(turn * Mat4::from_scale(Vec3::splat(radius.recip())) * Mat4::from_translation(-centre))
}
