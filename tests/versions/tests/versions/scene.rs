//! What every version draws: a coloured point for each vertex, on a row for each instance.

use bytemuck::{Pod, Zeroable};
use vertex_pull::{Shader, VertexLayout, pull_shader};

pub(crate) type Pixel = [u8; 4];

/// Two rows of four pixels.
pub(crate) type Picture = [[Pixel; 4]; 2];

pub(crate) const CLEAR: Pixel = [0; 4];
pub(crate) const RED: Pixel = [255, 10, 20, 255];
pub(crate) const GREEN: Pixel = [30, 200, 40, 128];
pub(crate) const BLUE: Pixel = [50, 60, 150, 1];

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable, VertexLayout)]
#[vertex(step = vertex)]
pub(crate) struct Dot {
    pub(crate) column: u32,
    #[vertex(format = Unorm8x4)]
    pub(crate) color: Pixel,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable, VertexLayout)]
#[vertex(step = instance, location = 2)]
pub(crate) struct Line {
    row: u32,
}

const fn dot(column: u32, color: Pixel) -> Dot {
    Dot { column, color }
}

pub(crate) const DOTS: [Dot; 3] = [dot(3, RED), dot(0, GREEN), dot(2, BLUE)];
pub(crate) const LINES: [Line; 2] = [Line { row: 1 }, Line { row: 0 }];

/// All dots on all lines.
pub(crate) const WHOLE: Picture = [[GREEN, CLEAR, BLUE, RED]; 2];

/// Without the first dot and the first line.
pub(crate) const REST: Picture = [[GREEN, CLEAR, BLUE, CLEAR], [CLEAR; 4]];

pub(crate) const STORAGE: Shader = pull_shader!("dots.wgsl");
pub(crate) const TEXTURE: Shader = pull_shader!("dots.wgsl", fetch = texture);
pub(crate) const NATIVE: Shader = pull_shader!("dots.wgsl", fetch = native);

pull_shader!(pub(crate) mod tinted = ["dots.wgsl", "tint.wgsl"], fragment = "tinted", fallback = native);
