//! The flower's data: the outline of each petal, and where it grows.

use std::f32::consts::{PI, TAU};

use vertex_pull::packed::{Float16x2, Unorm8x4};
use vertex_pull::wgpu_31::{Error, Mesh, Pool};
use vertex_pull::{Pack, VertexLayout};

#[repr(C)]
#[derive(Clone, Copy, bytemuck::NoUninit, VertexLayout)]
pub(crate) struct Vertex {
    position: [f32; 2],
}

#[repr(C)]
#[derive(Clone, Copy, bytemuck::NoUninit, VertexLayout)]
pub(crate) struct Half {
    position: Float16x2,
}

#[derive(Pack)]
pub(crate) struct Fixed {
    #[vertex(bits = 10, range = -2.0..2.0)]
    position: [f32; 2],
}

#[repr(C)]
#[derive(Clone, Copy, bytemuck::NoUninit, VertexLayout)]
#[vertex(step = vertex, location = 1)]
pub(crate) struct Petal {
    angle: f32,
    radius: f32,
    color: Unorm8x4,
}

const VERTICES: u16 = 34;
pub(crate) const PETALS: u16 = 500;

/// The two sides of a petal in turn, from its base to its tip. Each number is a multiple of 1/256,
/// which all three layouts hold exactly.
pub(crate) fn outline(petal: u16) -> Vec<Vertex> {
    let width = 0.3 + 0.06 * f32::from(petal).sin();
    let bend = 0.2 * (1.7 * f32::from(petal)).sin();
    let vertex = |index: u16| {
        let along = f32::from(index / 2) / f32::from(VERTICES / 2 - 1);
        let side = if index.is_multiple_of(2) {
            width
        } else {
            -width
        };
        let across = side * (along * PI).sin() + bend * along * along;
        let position = [along, (across * 256.0).round() / 256.0];
        Vertex { position }
    };
    (0..VERTICES).map(vertex).collect()
}

/// The triangles of an outline.
pub(crate) fn indices() -> Vec<u32> {
    let firsts = 0..u32::from(VERTICES) - 2;
    firsts.flat_map(|first| first..first + 3).collect()
}

/// Puts a petal's outline in the pool. The petals take the three layouts in turn.
pub(crate) fn insert(pool: &mut Pool, queue: &wgpu::Queue, petal: u16) -> Result<Mesh, Error> {
    let outline = outline(petal);
    let positions = outline.iter().map(|vertex| vertex.position);
    match petal % 3 {
        0 => pool.insert(queue, &outline, &indices()),
        1 => {
            let halves = positions.map(|it| Half {
                position: it.into(),
            });
            pool.insert(queue, &halves.collect::<Vec<_>>(), &indices())
        }
        _ => {
            let fixed = positions.map(|position| Fixed { position });
            pool.insert_packed(queue, &fixed.collect::<Vec<_>>(), &indices())
        }
    }
}

/// The outermost first, each a golden angle on from the last.
pub(crate) fn petals() -> Vec<Petal> {
    let petal = |index: u16| {
        let radius = (f32::from(index) / f32::from(PETALS)).sqrt();
        let color = [
            1.0 - 0.3 * radius,
            0.85 - 0.8 * radius,
            0.1 + 0.6 * radius * radius,
            1.0,
        ];
        Petal {
            angle: (f32::from(index) * 0.381_966).fract() * TAU,
            radius,
            color: color.into(),
        }
    };
    (0..PETALS).rev().map(petal).collect()
}
