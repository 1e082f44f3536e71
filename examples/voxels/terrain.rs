//! The landscape, and the faces of it that touch the air.

use glam::{IVec3, Vec3};

use crate::Face;

/// The cells along each edge.
const SIZE: u8 = 64;
const SEA_LEVEL: i32 = 5;

pub(crate) fn faces() -> Vec<Face> {
    let columns = (0..SIZE).flat_map(|x| (0..SIZE).map(move |z| (x, z)));
    let cells = columns.flat_map(|(x, z)| {
        let column = (0..SIZE).map(move |y| [x, y, z]);
        column.take_while(|cell| is_solid(cell.map(i32::from).into()))
    });
    let sides = cells.flat_map(|cell| (0..6).map(move |side| (cell, side / 2, side % 2 == 1)));
    sides
        .filter_map(|(cell, axis, is_upper)| face(cell, axis, is_upper))
        .collect()
}

impl Face {
    /// The direction in which the face looks.
    pub(crate) fn normal(&self) -> IVec3 {
        IVec3::AXES[usize::from(self.axis)] * if self.is_upper { 1 } else { -1 }
    }

    /// The four corners, in the order of the shader's `vertex_index`.
    pub(crate) fn corners(&self) -> [IVec3; 4] {
        let first = self.position() + self.normal().max(IVec3::ZERO);
        let [u, v] = self.edges();
        [first, first + u, first + v, first + u + v]
    }

    fn position(&self) -> IVec3 {
        self.cell.map(i32::from).into()
    }

    fn edges(&self) -> [IVec3; 2] {
        [1, 2].map(|next| IVec3::AXES[(usize::from(self.axis) + next) % 3])
    }
}

/// One side of a cell, unless a neighbour hides it.
fn face(cell: [u8; 3], axis: u8, is_upper: bool) -> Option<Face> {
    let mut face = Face {
        cell,
        axis,
        is_upper,
        openness: [1.0; 4],
        color: color(cell),
    };
    let air = face.position() + face.normal();
    if air.y < 0 || is_solid(air) {
        return None;
    }
    let [u, v] = face.edges();
    face.openness = [[-u, -v], [u, -v], [-u, v], [u, v]].map(|[u, v]| {
        let open = [u, v, u + v].map(|step| u8::from(!is_solid(air + step)));
        f32::from(open.iter().sum::<u8>()) / 3.0
    });
    Some(face)
}

fn is_solid(cell: IVec3) -> bool {
    let Vec3 { x, y, z } = cell.as_vec3();
    let hills = 7.0 * (0.11 * x + 0.6).sin() * (0.09 * z + 0.4).cos();
    let ridges = 4.0 * (0.17 * x - 0.21 * z).sin() + 1.2 * (0.43 * x).cos() * (0.37 * z).sin();
    let is_inside = cell.clamp(IVec3::ZERO, IVec3::splat(i32::from(SIZE - 1))) == cell;
    is_inside && (cell.y <= SEA_LEVEL || y < 9.5 + hills + ridges)
}

/// Water, sand, grass, rock or snow, each cell a little different from its neighbours.
fn color([x, y, z]: [u8; 3]) -> [f32; 3] {
    let color: [u8; 3] = match i32::from(y) - SEA_LEVEL {
        ..=0 => [10, 60, 150],
        1 => [190, 150, 70],
        2..=8 => [40, 115, 20],
        9..=11 => [80, 70, 65],
        _ => [225, 230, 240],
    };
    let grain = (x.wrapping_mul(37) ^ y.wrapping_mul(11) ^ z.wrapping_mul(73)) % 12;
    color.map(|channel| f32::from(channel + grain) / 255.0)
}
