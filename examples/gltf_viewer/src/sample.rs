//! The default model: a knot on a plinth, in a ring of beads. Each mesh is stored in its own way.
//!
//! | mesh | positions | normals | colours | indices |
//! |---|---|---|---|---|
//! | knot, interleaved | normalised `i16` | normalised `i8` | normalised `u8` | `u16` |
//! | bead | `u16`, scaled by its node | normalised `i16` | none | `u32` |
//! | plinth, as two primitives | `f32` | none | none | `u8` |

use std::f32::consts::{PI, TAU};
use std::fs;
use std::path::PathBuf;

use glam::{Quat, Vec2, Vec3, vec3};
use serde_json::{Value, json};
use vertex_pull::packed::{Snorm8x4, Snorm16x4, Unorm8x4, Uscaled16x4};

use crate::studio::{self, Result, Surface};

// glTF's component types.
const I8: u32 = 5120;
const U8: u32 = 5121;
const I16: u32 = 5122;
const U16: u32 = 5123;
const U32: u32 = 5125;
const F32: u32 = 5126;

/// Writes the model as a `.glb` file.
pub(crate) fn write(path: &str) -> Result<PathBuf> {
    let mut file = Parts::default();
    let meshes = [
        json!([knot(&mut file)]),
        json!([bead(&mut file)]),
        plinth(&mut file)?,
    ];
    let beads = 4..20u8;
    let mut nodes = vec![
        json!({ "children": [1, 2, 3] }),
        json!({ "mesh": 0, "translation": [0, 0.14, 0], "scale": [1.1, 1.1, 1.1] }),
        json!({ "mesh": 2, "translation": [0, -0.8, 0], "scale": [1.15, 0.14, 1.15] }),
        json!({ "children": beads.clone().collect::<Vec<_>>(), "translation": [0, -0.66, 0] }),
    ];
    nodes.extend(beads.map(|number| {
        // A bead's coordinates run from 0 to 1000.
        let turn = Quat::from_rotation_y(TAU * f32::from(number) / 16.0);
        let corner = turn * vec3(0.75, 0.0, -0.08);
        let scale = Vec3::splat(0.16 / 1000.0).to_array();
        json!({ "mesh": 1, "translation": corner.to_array(), "rotation": turn.to_array(), "scale": scale })
    }));
    let material =
        |color: [f32; 4]| json!({ "pbrMetallicRoughness": { "baseColorFactor": color } });
    let document = json!({
        "asset": { "version": "2.0" },
        "extensionsUsed": ["KHR_mesh_quantization"],
        "extensionsRequired": ["KHR_mesh_quantization"],
        "scene": 0,
        "scenes": [{ "nodes": [0] }],
        "nodes": nodes,
        "meshes": meshes.map(|primitives| json!({ "primitives": primitives })),
        "materials": [material([0.9, 0.55, 0.14, 1.0]), material([0.09, 0.11, 0.2, 1.0])],
        "accessors": file.accessors,
        "bufferViews": file.views,
        "buffers": [{ "byteLength": file.bytes.len() }],
    });
    let glb = gltf::Glb {
        // The writer works the length out.
        header: gltf::binary::Header {
            magic: *b"glTF",
            version: 2,
            length: 0,
        },
        json: serde_json::to_vec(&document)?.into(),
        bin: Some(file.bytes.into()),
    };
    fs::write(path, glb.to_vec()?).map_err(|error| format!("cannot write {path}: {error}"))?;
    println!("wrote {path}");
    Ok(path.into())
}

fn knot(file: &mut Parts) -> Value {
    /// glTF starts each attribute at a multiple of 4, so every fourth component is padding.
    #[repr(C)]
    #[derive(Clone, Copy, bytemuck::NoUninit)]
    struct Vertex(Snorm16x4, Snorm8x4, Unorm8x4);

    let curve = |turn: f32| {
        let [one, two, three] = [1.0, -2.0, 3.0].map(|laps| Vec2::from_angle(TAU * laps * turn));
        (0.27 * one + 0.54 * two).perp().extend(0.27 * three.y)
    };
    let surface = Surface::new(180, 20, |uv| {
        let along = (curve(uv.x + 0.01) - curve(uv.x - 0.01)).normalize();
        let side = along.cross(Vec3::Z).normalize();
        let around = Vec2::from_angle(TAU * uv.y);
        curve(uv.x) + 0.14 * (side * around.x + side.cross(along) * around.y)
    });
    let vertices = surface
        .points
        .iter()
        .map(|point| {
            let color = studio::hue(point.uv.x);
            Vertex(padded(point.position), padded(point.normal), padded(color))
        })
        .collect::<Vec<_>>();
    let view = file.view(&vertices);
    let codes = vertices
        .iter()
        .map(|it| bytemuck::cast::<_, [i16; 4]>(it.0).map(f32::from));
    json!({
        "attributes": {
            "POSITION": file.positions(view, I16, true, codes.map(|it| Vec3::from_slice(&it))),
            "NORMAL": file.vectors(view, 8, I8, true),
            "COLOR_0": file.vectors(view, 12, U8, true),
        },
        "indices": file.indices(&surface.indices, U16),
    })
}

fn bead(file: &mut Parts) -> Value {
    let surface = Surface::new(20, 10, |uv| {
        let up = Vec2::from_angle(PI * uv.y);
        (Vec2::from_angle(TAU * uv.x) * up.y).extend(-up.x)
    });
    let codes = surface
        .points
        .iter()
        .map(|it| (it.position * 500.0 + 500.0).round());
    let normals = surface
        .points
        .iter()
        .map(|it| padded::<Snorm16x4>(it.normal));
    let positions = file.view(&codes.clone().map(padded::<Uscaled16x4>).collect::<Vec<_>>());
    let normals = file.view(&normals.collect::<Vec<_>>());
    let indices = surface
        .indices
        .iter()
        .copied()
        .map(u32::from)
        .collect::<Vec<_>>();
    json!({
        "attributes": {
            "POSITION": file.positions(positions, U16, false, codes),
            "NORMAL": file.vectors(normals, 0, I16, true),
        },
        "indices": file.indices(&indices, U32),
        "material": 0,
    })
}

fn plinth(file: &mut Parts) -> Result<Value> {
    // From the middle of the bottom, up the side, to the middle of the top.
    let surface = Surface::new(8, 3, |uv| {
        let height = (3.0 * uv.y - 1.0).clamp(0.0, 1.0);
        let radius = (3.0 * uv.y.min(1.0 - uv.y)).min(1.0 - 0.06 * height);
        let around = Vec2::from_angle(TAU * uv.x) * radius;
        vec3(around.x, height, -around.y)
    });
    let positions = surface.points.iter().map(|it| it.position);
    let view = file.view(&positions.clone().map(<[f32; 3]>::from).collect::<Vec<_>>());
    let indices = surface
        .indices
        .iter()
        .map(|&index| Ok(u8::try_from(index)?));
    let indices = indices.collect::<Result<Vec<_>>>()?;
    let (base, top) = indices.split_at(indices.len() / 3 * 2);
    let attributes = json!({ "POSITION": file.positions(view, F32, false, positions) });
    Ok(json!([
        { "attributes": attributes, "indices": file.indices(base, U8), "material": 0 },
        { "attributes": attributes, "indices": file.indices(top, U8), "material": 1 },
    ]))
}

fn padded<T: From<[f32; 4]>>(vector: Vec3) -> T {
    vector.extend(0.0).to_array().into()
}

/// The buffer and the lists that describe it. Each method appends, and gives the new index.
#[derive(Default)]
struct Parts {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

#[derive(Clone, Copy)]
struct View {
    index: usize,
    elements: usize,
}

impl Parts {
    fn append<T: bytemuck::NoUninit>(&mut self, data: &[T]) -> usize {
        let offset = self.bytes.len().next_multiple_of(4);
        let length = size_of_val(data);
        self.bytes.resize(offset, 0);
        self.bytes.extend(bytemuck::cast_slice(data));
        self.views
            .push(json!({ "buffer": 0, "byteOffset": offset, "byteLength": length }));
        self.views.len() - 1
    }

    fn view<T: bytemuck::NoUninit>(&mut self, vertices: &[T]) -> View {
        let index = self.append(vertices);
        let elements = vertices.len();
        self.views[index]["byteStride"] = json!(size_of::<T>());
        View { index, elements }
    }

    fn vectors(&mut self, view: View, offset: u32, component: u32, normalized: bool) -> usize {
        self.accessors.push(json!({
            "bufferView": view.index, "byteOffset": offset, "count": view.elements,
            "type": "VEC3", "componentType": component, "normalized": normalized,
        }));
        self.accessors.len() - 1
    }

    /// glTF wants the bounds of positions, in the numbers that are stored.
    fn positions(
        &mut self,
        view: View,
        component: u32,
        normalized: bool,
        stored: impl Iterator<Item = Vec3> + Clone,
    ) -> usize {
        let index = self.vectors(view, 0, component, normalized);
        self.accessors[index]["min"] = json!(stored.clone().fold(Vec3::MAX, Vec3::min).to_array());
        self.accessors[index]["max"] = json!(stored.fold(Vec3::MIN, Vec3::max).to_array());
        index
    }

    fn indices<T: bytemuck::NoUninit>(&mut self, indices: &[T], component: u32) -> usize {
        let view = self.append(indices);
        self.accessors.push(json!({
            "bufferView": view, "count": indices.len(), "type": "SCALAR", "componentType": component,
        }));
        self.accessors.len() - 1
    }
}
