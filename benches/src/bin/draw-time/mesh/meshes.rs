//! The five meshes.
//!
//! Each is a million vertices in indexed quads. The target is a grid of cells, each with a stack of
//! 64 quads. The timed draw has them all facing away, so every vertex is fetched and shaded, and no
//! time goes into pixels. The checked draw has the last of each stack, facing the viewer.

use std::array;

use bytemuck::{Pod, Zeroable, cast_slice};
use vertex_pull::packed::{Snorm16x4, Unorm10_10_10_2, Unorm16x2};
use vertex_pull::{Format, Layout, VertexLayout};

use crate::gpu::{SIZE, clip};
use crate::noise::Noise;

/// The width of a cell, in pixels.
const CELL: u16 = 4;
const CELLS: u16 = (SIZE / CELL).pow(2);
/// The vertices in one cell.
const STACK: u16 = 256;
/// The pixels that a mesh covers: a quad is three wide.
pub const COVERED: usize = CELLS as usize * 9;

pub struct Mesh {
    pub title: &'static str,
    /// Its shading is in `shaders/{shading}.wgsl`.
    pub shading: &'static str,
    /// The entry points written by hand are in `shaders/{folder}/`.
    pub folder: &'static str,
    /// The shader's inputs are at the locations below this.
    pub inputs: u32,
    pub layouts: Vec<Layout<'static>>,
    pub buffers: Vec<Vec<u8>>,
    pub indices: Indices,
    pub instances: u32,
}

pub struct Indices {
    pub timed: Vec<u32>,
    pub checked: Vec<u32>,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable, VertexLayout)]
struct Floats {
    position: [f32; 3],
    normal: [f32; 3],
    uv: [f32; 2],
    tangent: [f32; 4],
    color: [f32; 4],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable, VertexLayout)]
struct Packed {
    position: Snorm16x4,
    normal: Unorm10_10_10_2,
    uv: Unorm16x2,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable, VertexLayout)]
struct Slim {
    position: [f32; 3],
    normal: [f32; 3],
    uv: [f32; 2],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable, VertexLayout)]
#[vertex(step = instance, location = 3)]
struct Instance {
    model: [[f32; 4]; 4],
}

pub fn all() -> [Mesh; 5] {
    let stack = |cell| (0..STACK).map(move |index| vertex(cell, index));
    let vertices: Vec<_> = (0..CELLS).flat_map(stack).collect();
    let mesh = |title, folder, inputs, slots: Vec<(Layout<'static>, Vec<u8>)>| {
        let (layouts, buffers) = slots.into_iter().unzip();
        Mesh {
            title,
            shading: folder,
            folder,
            inputs,
            layouts,
            buffers,
            indices: indices(CELLS),
            instances: 1,
        }
    };

    let packed = vertices.iter().map(|v| Packed {
        position: [v.position[0], v.position[1], v.position[2], 1.0].into(),
        normal: [v.normal[0], v.normal[1], v.normal[2], 1.0].into(),
        uv: v.uv.into(),
    });
    let column = |location, format, field: fn(&Floats) -> &[f32]| {
        let values: Vec<_> = vertices.iter().flat_map(field).copied().collect();
        let layout = Layout::single(format).at_location(location);
        (layout, cast_slice(&values).to_vec())
    };
    let columns = vec![
        column(0, Format::Float32x3, |v| &v.position),
        column(1, Format::Float32x3, |v| &v.normal),
        column(2, Format::Float32x2, |v| &v.uv),
        column(3, Format::Float32x4, |v| &v.tangent),
        column(4, Format::Float32x4, |v| &v.color),
    ];
    let slim = stack(0).map(|v| Slim {
        position: v.position,
        normal: v.normal,
        uv: v.uv,
    });
    let instanced = vec![slot(slim), slot((0..CELLS).map(instance))];
    let floats = || vec![slot(vertices.iter().copied())];
    [
        mesh("64-byte floats", "floats", 5, floats()),
        mesh("16-byte packed", "packed", 3, vec![slot(packed)]),
        Mesh {
            shading: "floats",
            ..mesh("a buffer per attribute", "separate", 5, columns)
        },
        Mesh {
            indices: indices(1),
            instances: CELLS.into(),
            ..mesh("instanced with a matrix", "instanced", 7, instanced)
        },
        mesh("position out of 64 bytes", "position", 1, floats()),
    ]
}

fn slot<T: Pod + VertexLayout>(elements: impl Iterator<Item = T>) -> (Layout<'static>, Vec<u8>) {
    (
        T::LAYOUT,
        cast_slice(&elements.collect::<Vec<_>>()).to_vec(),
    )
}

fn indices(cells: u16) -> Indices {
    let stack = u32::from(STACK);
    let quads = (0..u32::from(cells) * stack).step_by(4);
    let on_top = quads.clone().filter(|first| first % stack == stack - 4);
    let triangles = |corners: [u32; 6]| move |first| corners.map(|corner| first + corner);
    Indices {
        timed: quads.flat_map(triangles([0, 2, 1, 1, 2, 3])).collect(),
        checked: on_top.flat_map(triangles([0, 1, 2, 2, 1, 3])).collect(),
    }
}

fn vertex(cell: u16, index: u16) -> Floats {
    // No edge passes through a pixel's centre, so a last bit of difference moves no pixel.
    let [across, up] = [index & 1, (index >> 1) & 1].map(|far| 0.25 + 3.0 * f32::from(far));
    let [x, y] = corner(cell);
    let mut source = Noise::new(u32::from(cell) << 16 | u32::from(index));
    let mut noise = |_| source.unit();
    Floats {
        position: [x + clip(across) - 1.0, y + clip(up) - 1.0, noise(0)],
        normal: array::from_fn(&mut noise),
        uv: array::from_fn(&mut noise),
        tangent: array::from_fn(&mut noise),
        color: array::from_fn(&mut noise),
    }
}

/// Moves the stack of the first cell to `cell`.
fn instance(cell: u16) -> Instance {
    let [x, y] = corner(cell);
    let model = [
        [1.0, 0.0, x / 8.0, 0.0],
        [0.0, 1.0, y / 8.0, 0.0],
        [0.0, 0.0, 0.5, 0.0],
        [x, y, 0.25, 1.0],
    ];
    Instance { model }
}

/// How far a cell is from the first, in clip space.
fn corner(cell: u16) -> [f32; 2] {
    let columns = SIZE / CELL;
    [cell % columns, cell / columns].map(|cells| clip(f32::from(cells * CELL)))
}
