//! The meshes of a pine, a maple and a boulder, each 1 high at most.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec3};

use super::Vertex;

#[derive(Clone, Copy)]
pub(crate) enum Species {
    Pine,
    Maple,
    Boulder,
}

pub(crate) struct Shape {
    pub(crate) vertices: Vec<Vertex>,
    pub(crate) indices: Vec<u32>,
}

/// The vertices in each ring of a model.
const SIDES: u8 = 8;
const BARK: Vec3 = vec3(0.34, 0.26, 0.22);

impl Species {
    pub(crate) const ALL: [Self; 3] = [Self::Pine, Self::Maple, Self::Boulder];

    /// The mesh, and fewer indices over the same vertices for a distant view.
    pub(crate) fn model(self) -> (Shape, Vec<u32>) {
        let needles = |light: f32| vec3(0.2, 0.38, 0.22) * light;
        // The radius, the height and the colour of each ring, and the rings that show from afar.
        let (rings, far): (&[(f32, f32, Vec3)], &[u8]) = match self {
            Self::Pine => (
                &[
                    (0.035, -0.15, BARK),
                    (0.025, 0.2, BARK),
                    (0.25, 0.14, needles(1.0)),
                    (0.09, 0.44, needles(0.6)),
                    (0.19, 0.4, needles(1.1)),
                    (0.05, 0.7, needles(0.7)),
                    (0.12, 0.66, needles(1.2)),
                    (0.0, 1.0, needles(1.1)),
                ],
                &[0, 2, 3, 4, 7],
            ),
            Self::Maple => (
                &[
                    (0.05, -0.15, BARK),
                    (0.03, 0.28, BARK),
                    (0.27, 0.34, Vec3::splat(0.6)),
                    (0.38, 0.58, Vec3::splat(0.75)),
                    (0.27, 0.86, Vec3::splat(0.85)),
                    (0.0, 1.0, Vec3::splat(0.9)),
                ],
                &[0, 1, 3, 4, 5],
            ),
            Self::Boulder => (
                &[
                    (0.4, -0.2, Vec3::ONE),
                    (0.5, 0.12, Vec3::ONE),
                    (0.32, 0.4, Vec3::ONE),
                    (0.0, 0.5, Vec3::ONE),
                ],
                &[0, 2, 3],
            ),
        };
        let mut vertices = Vec::new();
        let mut numbers = Vec::new();
        for (ring, &(radius, y, color)) in (0..).zip(rings) {
            numbers.push(ring);
            vertices.extend((0..SIDES).map(|side| {
                let bulge = 1.0 + 0.14 * f32::from(side * 5 + ring * 3).sin();
                let around =
                    Vec2::from_angle(TAU * f32::from(side) / f32::from(SIDES)) * radius * bulge;
                Vertex::rounded(vec3(around.x, y, around.y), 1.0 / 256.0, color)
            }));
        }
        let around = |step| (0..SIDES).step_by(step).chain([0]).collect();
        let indices = quads(numbers, around(1), SIDES);
        (
            Shape { vertices, indices },
            quads(far.iter().copied(), around(2), SIDES),
        )
    }
}

/// The triangles between these rows and columns, of a grid that has `width` vertices in a row.
pub(crate) fn quads(rows: impl IntoIterator<Item = u8>, columns: Vec<u8>, width: u8) -> Vec<u32> {
    let starts: Vec<_> = rows
        .into_iter()
        .map(|row| u32::from(row) * u32::from(width))
        .collect();
    let columns: Vec<_> = columns.into_iter().map(u32::from).collect();
    let mut indices = Vec::new();
    for row in starts.windows(2) {
        for column in columns.windows(2) {
            let corners = [(0, 0), (1, 0), (0, 1), (0, 1), (1, 0), (1, 1)];
            indices.extend(corners.map(|(y, x)| row[y] + column[x]));
        }
    }
    indices
}
