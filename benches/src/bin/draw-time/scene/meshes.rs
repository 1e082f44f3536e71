//! The meshes of a scene, and their layouts.
//!
//! A mesh is a grid of vertices, one pixel apart. All its quads face away but one, which covers a
//! pixel that no other mesh covers. So every vertex is fetched and shaded, little time goes into
//! pixels, and the picture still shows whether each mesh was read correctly.

use std::array;

use bytemuck::{Pod, Zeroable, cast_slice};
use vertex_pull::packed::{Float16x2, Snorm8x4, Snorm16x4, Unorm16x2};
use vertex_pull::{Layout, Pack, VertexLayout};

use crate::gpu::{SIZE, clip};
use crate::noise::Noise;

/// 48 bytes as it is, and 12 as a `Packed<Rock>`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable, Pack)]
pub struct Rock {
    #[vertex(bits = 14, range = mesh)]
    pub position: [f32; 3],
    #[vertex(format = Frame32, through = tangent)]
    pub normal: [f32; 3],
    pub tangent: [f32; 4],
    #[vertex(bits = 11, range = mesh)]
    pub uv: [f32; 2],
}

/// The bytes of a [`Rock`] as they are.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable, VertexLayout)]
pub struct Large {
    position: [f32; 3],
    normal: [f32; 3],
    tangent: [f32; 4],
    uv: [f32; 2],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable, VertexLayout)]
struct Medium {
    position: [f32; 3],
    normal: Snorm8x4,
    tangent: Snorm8x4,
    uv: Float16x2,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable, VertexLayout)]
struct Small {
    position: Snorm16x4,
    normal: Snorm8x4,
    tangent: Snorm8x4,
    uv: Unorm16x2,
}

/// 48, 24 and 20 bytes. Native fetch can read all three.
pub const LAYOUTS: [Layout<'static>; 3] = [Large::LAYOUT, Medium::LAYOUT, Small::LAYOUT];

pub struct Mesh {
    /// The position of its layout in [`LAYOUTS`].
    pub layout: usize,
    pub vertices: Vec<Rock>,
    pub indices: Vec<u32>,
}

/// The vertices in a row of a mesh, and its rows.
#[derive(Clone, Copy)]
pub struct Grid(pub u16, pub u16);

impl Grid {
    pub fn vertices(self) -> u16 {
        self.0 * self.1
    }

    pub fn triangles(self) -> u16 {
        2 * (self.0 - 1) * (self.1 - 1)
    }
}

impl Mesh {
    /// Meshes take the first `layouts` layouts in turn.
    pub fn new(number: u16, grid @ Grid(columns, rows): Grid, layouts: usize) -> Self {
        let mut noise = Noise::new(number.into());
        let facing = [noise.bits() % (columns - 1), noise.bits() % (rows - 1)];
        // Far enough from the edges that nothing is clipped.
        let pixel = [number % 100, number / 100].map(|place| place + (SIZE - 100) / 2);
        let vertices = (0..grid.vertices()).map(|index| {
            let place = [index % columns, index / columns];
            // No edge passes near the pixel's centre.
            let [x, y] = array::from_fn(|axis| {
                let pixels = f32::from(pixel[axis] + place[axis] - facing[axis]) + 0.2;
                clip(pixels) - 1.0
            });
            vertex(x, y, &mut noise)
        });
        let quads = (0..rows - 1).flat_map(|y| (0..columns - 1).map(move |x| [x, y]));
        let indices = quads.flat_map(|quad @ [x, y]| {
            let first = y * columns + x;
            let corners = [first, first + 1, first + columns, first + columns + 1];
            let order = if quad == facing {
                [0, 1, 2, 2, 1, 3]
            } else {
                [0, 2, 1, 1, 2, 3]
            };
            order.map(|corner| u32::from(corners[corner]))
        });
        Self {
            layout: usize::from(number) % layouts,
            vertices: vertices.collect(),
            indices: indices.collect(),
        }
    }

    /// The vertices in the mesh's layout.
    pub fn bytes(&self) -> Vec<u8> {
        let padded = |[x, y, z]: [f32; 3]| [x, y, z, 1.0];
        match self.layout {
            0 => cast_slice(&self.vertices).to_vec(),
            1 => self.converted(|v| Medium {
                position: v.position,
                normal: padded(v.normal).into(),
                tangent: v.tangent.into(),
                uv: v.uv.into(),
            }),
            _ => self.converted(|v| Small {
                position: padded(v.position).into(),
                normal: padded(v.normal).into(),
                tangent: v.tangent.into(),
                uv: v.uv.into(),
            }),
        }
    }

    fn converted<T: Pod>(&self, convert: impl Fn(&Rock) -> T) -> Vec<u8> {
        let vertices: Vec<_> = self.vertices.iter().map(convert).collect();
        cast_slice(&vertices).to_vec()
    }
}

fn vertex(x: f32, y: f32, noise: &mut Noise) -> Rock {
    let [(sin_a, cos_a), (sin_b, cos_b)] = array::from_fn(|_| (6.0 * noise.unit()).sin_cos());
    let handedness = if noise.unit() < 0.5 { -1.0 } else { 1.0 };
    Rock {
        position: [x, y, noise.unit()],
        normal: [sin_a * cos_b, sin_a * sin_b, cos_a],
        tangent: [cos_a * cos_b, cos_a * sin_b, -sin_a, handedness],
        uv: [noise.unit(), noise.unit()],
    }
}
