//! Fifty meshes, and where they are placed. Each placement covers a pixel of its own.

use bytemuck::{Pod, Zeroable};
use vertex_pull::VertexLayout;

use crate::gpu::clip;
use crate::noise::Noise;
use crate::scene::meshes::{Grid, Mesh};

const MESHES: u16 = 50;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable, VertexLayout)]
pub struct Vertex {
    position: [f32; 3],
    normal: [f32; 3],
    uv: [f32; 2],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable, VertexLayout)]
#[vertex(step = instance)]
pub struct Tree {
    #[vertex(location = 3)]
    root_and_size: [f32; 4],
    turn: [f32; 4],
}

pub struct Forest {
    /// The vertices and the indices of each.
    pub meshes: Vec<(Vec<Vertex>, Vec<u32>)>,
    /// The number of a mesh, and where it is. The numbers are in no order.
    pub placements: Vec<(usize, Tree)>,
}

impl Forest {
    pub fn new(grid: Grid, placements: u32) -> Self {
        let meshes = (0..MESHES).map(|number| {
            let mesh = Mesh::new(number, grid, 1);
            let vertices = mesh.vertices.iter().map(|vertex| Vertex {
                position: vertex.position,
                normal: vertex.normal,
                uv: vertex.uv,
            });
            (vertices.collect(), mesh.indices)
        });
        let mut noise = Noise::new(placements);
        #[expect(clippy::cast_precision_loss, reason = "there are few")]
        let placements = (0..placements).map(|number| {
            let mesh = noise.bits() % MESHES;
            // A mesh starts as many pixels to the right as its number.
            let x = (number % 150) as f32 - f32::from(mesh);
            let tree = Tree {
                root_and_size: [clip(x), clip((number / 150) as f32), noise.unit(), 1.0],
                turn: [0.0, 0.0, 0.0, 1.0],
            };
            (mesh.into(), tree)
        });
        Self {
            meshes: meshes.collect(),
            placements: placements.collect(),
        }
    }

    /// The placements, with those of each mesh together.
    pub fn sorted(&self) -> Vec<(usize, Tree)> {
        let mut sorted = self.placements.clone();
        sorted.sort_by_key(|placement| placement.0);
        sorted
    }
}

/// The ordinary instanced shader.
pub fn source() -> String {
    let entry_point = "@vertex fn vs(v: Vertex, tree: Tree) -> Out { return shade(v, tree); }\n";
    crate::shaders::shading("forest") + entry_point
}

pub fn elements<P>(placements: &[(P, Tree)]) -> Vec<Tree> {
    placements.iter().map(|placement| placement.1).collect()
}
