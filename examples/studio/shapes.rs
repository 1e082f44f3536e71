//! Shapes and colours to draw.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};

/// A colour in linear light. They repeat after 1.
pub(crate) fn hue(turn: f32) -> Vec3 {
    (vec3(0.0, 0.33, 0.6) + turn).map(|phase| (0.6 + 0.38 * (TAU * phase).cos()).powi(3))
}

/// A point of a [`Surface`].
#[derive(Clone, Copy)]
pub(crate) struct Point {
    pub(crate) position: Vec3,
    pub(crate) normal: Vec3,
    /// The direction in which `uv.x` grows.
    pub(crate) tangent: Vec3,
    pub(crate) uv: Vec2,
}

/// A grid of triangles.
pub(crate) struct Surface {
    pub(crate) points: Vec<Point>,
    pub(crate) indices: Vec<u16>,
}

impl Surface {
    /// Samples `shape` over the unit square.
    pub(crate) fn new(columns: u16, rows: u16, shape: impl Fn(Vec2) -> Vec3) -> Self {
        let point = |uv: Vec2| {
            // Slopes are taken just inside the square, whose edge may be a pole.
            let inside = uv.clamp(Vec2::splat(1e-3), Vec2::splat(1.0 - 1e-3));
            let slope = |step: Vec2| shape(inside + step * 1e-3) - shape(inside - step * 1e-3);
            let tangent = slope(Vec2::X).normalize();
            Point {
                position: shape(uv),
                normal: tangent.cross(slope(Vec2::Y)).normalize(),
                tangent,
                uv,
            }
        };
        let size = vec2(columns.into(), rows.into());
        let nodes = (0..=rows).flat_map(|y| (0..=columns).map(move |x| vec2(x.into(), y.into())));
        let row = columns + 1;
        let cells = (0..rows).flat_map(|y| (0..columns).map(move |x| y * row + x));
        Self {
            points: nodes.map(|node| point(node / size)).collect(),
            indices: cells
                .flat_map(|cell| [0, 1, row, row, 1, row + 1].map(|corner| cell + corner))
                .collect(),
        }
    }
}

/// A slice's length, as a draw takes it.
pub(crate) fn count<T>(items: &[T]) -> u32 {
    u32::try_from(items.len()).expect("no mesh here has 2³² elements")
}
