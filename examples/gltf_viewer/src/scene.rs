//! What to draw: the vertex arrays, and each primitive with the places where nodes put it.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use glam::{Mat3, Mat4, Vec3};
use vertex_pull::VertexLayout;

use crate::file::{self, File};
use crate::instancing;
use crate::studio::Result;
use crate::vertex_array::VertexArray;

/// One instance of a primitive. This layout is known at compile time, so it is derived.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::NoUninit, VertexLayout)]
#[vertex(step = instance, location = 3)]
pub(crate) struct Placement {
    model: [[f32; 4]; 4],
    normals: [[f32; 3]; 3],
    tint: [f32; 3],
}

pub(crate) struct Primitive {
    /// The position of its vertices in [`Scene::arrays`].
    pub(crate) array: usize,
    pub(crate) indices: Vec<u32>,
    pub(crate) placements: Vec<Placement>,
}

pub(crate) struct Scene {
    pub(crate) arrays: Vec<VertexArray>,
    pub(crate) primitives: Vec<Primitive>,
    /// What the picture lacks.
    pub(crate) notes: Vec<String>,
}

impl Scene {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let file = file::read(path)?;
        let mut notes = omissions(&file);
        let transforms = transforms(&file)?;
        let mut arrays = Vec::<VertexArray>::new();
        let mut known = HashMap::new();
        let mut read = |source: &gltf::Primitive| -> Result<_> {
            let key = VertexArray::key(source);
            if let Some(&array) = known.get(&key) {
                let vertices: &VertexArray = &arrays[array];
                return Ok((array, vertices.triangles(source, &file.buffers)?));
            }
            let vertices = VertexArray::new(source, &file.buffers)?;
            let indices = vertices.triangles(source, &file.buffers)?;
            known.insert(key, arrays.len());
            arrays.push(vertices);
            Ok((arrays.len() - 1, indices))
        };

        let mut parts = Vec::new();
        for mesh in file.document.meshes() {
            let Some(transforms) = transforms.get(&mesh.index()) else {
                continue;
            };
            for source in mesh.primitives() {
                let material = source.material().pbr_metallic_roughness();
                let [r, g, b, _] = material.base_color_factor();
                match read(&source) {
                    Ok((array, indices)) => parts.push((array, indices, transforms, [r, g, b])),
                    Err(cause) => {
                        let place = format!("mesh {}, primitive {}", mesh.index(), source.index());
                        notes.push(format!("skipped {place}: {cause}"));
                    }
                }
            }
        }
        if parts.is_empty() {
            notes.insert(0, "its scene has nothing that can be drawn".into());
            return Err(notes.join("\nnote: ").into());
        }

        let view = frame(parts.iter().flat_map(|(array, indices, transforms, _)| {
            let positions = &arrays[*array].positions;
            indices.iter().flat_map(move |&index| {
                let position = Vec3::from(positions.vector(index as usize));
                transforms
                    .iter()
                    .map(move |it| it.transform_point3(position))
            })
        }))?;
        let primitives = parts.into_iter().map(|(array, indices, transforms, tint)| {
            let place = |&transform: &Mat4| Placement::new(view * transform, tint);
            Primitive {
                array,
                indices,
                placements: transforms.iter().map(place).collect(),
            }
        });
        Ok(Self {
            arrays,
            primitives: primitives.collect(),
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

fn omissions(File { json, document, .. }: &File) -> Vec<String> {
    let mut notes = Vec::new();
    let mut primitives = document.meshes().flat_map(|mesh| mesh.primitives());
    for (what, present) in [
        ("textures", json.get("textures").is_some()),
        ("animations", json.get("animations").is_some()),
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

/// For each mesh in the scene, by index, the transform of each copy that a node shows.
fn transforms(file: &File) -> Result<BTreeMap<usize, Vec<Mat4>>> {
    let document = &file.document;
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
            let copies = instancing::copies(file, node.index())?;
            let copies = copies.into_iter().map(|copy| transform * copy);
            found.entry(mesh.index()).or_default().extend(copies);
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
