//! The flower's data: the outline of one petal, and where each petal grows.

use std::f32::consts::{PI, TAU};

use vertex_pull::VertexLayout;
use vertex_pull::packed::{Snorm16x2, Unorm8x4};

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable, VertexLayout)]
pub(crate) struct Vertex {
    position: Snorm16x2,
}

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable, VertexLayout)]
#[vertex(step = instance, location = 1)]
pub(crate) struct Petal {
    angle: f32,
    radius: f32,
    color: Unorm8x4,
}

pub(crate) const VERTICES: u16 = 34;
pub(crate) const PETALS: u16 = 500;

/// A triangle strip from the base of a petal to its tip.
pub(crate) fn outline() -> Vec<Vertex> {
    let vertex = |index: u16| {
        let along = f32::from(index / 2) / f32::from(VERTICES / 2 - 1);
        let side = if index.is_multiple_of(2) { 0.3 } else { -0.3 };
        let position = [along, side * (along * PI).sin()].into();
        Vertex { position }
    };
    (0..VERTICES).map(vertex).collect()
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
