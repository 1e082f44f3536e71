//! Packing written by hand, in `f32`, as a renderer without this crate would.

#![expect(
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    clippy::cast_precision_loss,
    reason = "converting is the job"
)]

use std::array;

use vertex_pull::Pack;

use crate::scene::meshes::Rock;

/// One face of a voxel, in 8 bytes.
#[derive(Clone, Copy, Pack)]
pub struct Face {
    #[vertex(bits = 6)]
    pub cell: [u8; 3],
    #[vertex(bits = 3)]
    pub side: u8,
    #[vertex(bits = 8, range = 0.0..=1.0)]
    pub light: f32,
    #[vertex(bits = 16)]
    pub texture: u16,
}

/// Like `Packed::clamped`, this lets no value spill into its neighbour.
#[inline]
pub fn face(face: Face) -> u64 {
    let [x, y, z] = face.cell.map(|place| u64::from(place.min(63)));
    let side = u64::from(face.side.min(7));
    let light = u64::from((face.light * 255.0 + 0.5) as u8);
    x | y << 6 | z << 12 | side << 18 | light << 21 | u64::from(face.texture) << 29
}

/// The packed vertices of a mesh, and the `Ranges` of `shaders/scene/rocks.wgsl`.
pub fn rocks(mesh: &[Rock]) -> (Vec<[u32; 3]>, [[f32; 4]; 3]) {
    const LARGEST: [f32; 5] = [16383.0, 16383.0, 16383.0, 2047.0, 2047.0];
    let numbers = |v: &Rock| {
        [
            v.position[0],
            v.position[1],
            v.position[2],
            v.uv[0],
            v.uv[1],
        ]
    };
    let mut low = [f32::INFINITY; 5];
    let mut high = [f32::NEG_INFINITY; 5];
    for numbers in mesh.iter().map(numbers) {
        low = array::from_fn(|at| low[at].min(numbers[at]));
        high = array::from_fn(|at| high[at].max(numbers[at]));
    }
    let scale: [_; 5] = array::from_fn(|at| (high[at] - low[at]) / LARGEST[at]);
    let inverse = scale.map(f32::recip);
    let packed = mesh.iter().map(|vertex| {
        let numbers = numbers(vertex);
        let code: [_; 5] =
            array::from_fn(|at| ((numbers[at] - low[at]) * inverse[at] + 0.5) as u32);
        let frame = frame(vertex.normal, vertex.tangent);
        [
            code[0] | code[1] << 14 | code[2] << 28,
            code[2] >> 4 | frame << 10,
            frame >> 22 | code[3] << 10 | code[4] << 21,
        ]
    });
    let ranges = [
        [scale[0], scale[1], scale[2], 0.0],
        [low[0], low[1], low[2], 0.0],
        [scale[3], scale[4], low[3], low[4]],
    ];
    (packed.collect(), ranges)
}

/// `Frame32`, after the formulas in the manual.
fn frame(normal: [f32; 3], tangent: [f32; 4]) -> u32 {
    let round = |number: f32| (number + 2048.5) as i32 - 2048;
    let mirror = |[x, y]: [f32; 2], z: f32| {
        if z < 0.0 {
            [(1.0 - y.abs()).copysign(x), (1.0 - x.abs()).copysign(y)]
        } else {
            [x, y]
        }
    };
    let sum: f32 = normal.map(f32::abs).iter().sum();
    let codes = mirror([normal[0] / sum, normal[1] / sum], normal[2]).map(|it| round(it * 1023.0));

    let point = codes.map(|code| code as f32 / 1023.0);
    let z = 1.0 - point[0].abs() - point[1].abs();
    let [x, y] = mirror(point, z);
    let length = (x * x + y * y + z * z).sqrt();
    let [x, y, z] = [x, y, z].map(|it| it / length);
    let side = if z < -0.0005 { -1.0 } else { 1.0 };
    let skew = -1.0 / (side + z);
    let along = |axis: [f32; 3]| axis[0] * tangent[0] + axis[1] * tangent[1] + axis[2] * tangent[2];
    let first = along([1.0 + side * x * x * skew, side * x * y * skew, -side * x]);
    let second = along([x * y * skew, side + y * y * skew, -y]);
    let quarters = (1.0 - first / (first.abs() + second.abs())).copysign(second);

    let [low, high] = codes.map(|code| code as u32 & 2047);
    low | high << 11
        | (round(128.0 * quarters) as u32 & 511) << 22
        | u32::from(tangent[3] < 0.0) << 31
}
