use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3, vec2, vec3};

use super::{Object, Vertex};

const CELLS: u16 = 48;

/// The floor, the ring and the ball.
pub const OBJECTS: [Object; 3] = [
    Object {
        offset: Vec3::ZERO,
        color: vec3(0.5, 0.55, 0.6),
    },
    Object {
        offset: vec3(-0.7, 1.1, -0.7),
        color: vec3(1.0, 0.3, 0.08),
    },
    Object {
        offset: vec3(0.6, 0.7, 1.0),
        color: vec3(0.08, 0.45, 1.0),
    },
];

pub fn vertices() -> [Vec<Vertex>; 3] {
    let floor = grid(|uv| (vec3(uv.x - 0.5, 0.0, uv.y - 0.5) * 5.0, Vec3::Y));
    let ring = grid(|uv| {
        let around = Quat::from_rotation_z(TAU * uv.x);
        let normal = around * Quat::from_rotation_y(TAU * uv.y) * Vec3::X;
        (around * Vec3::X * 0.8 + normal * 0.3, normal)
    });
    let ball = grid(|uv| {
        let normal = Quat::from_rotation_y(TAU * uv.x) * Quat::from_rotation_z(PI * uv.y) * Vec3::Y;
        (normal * 0.7, normal)
    });
    [floor, ring, ball]
}

/// `shape` gives the position and the normal at a texture coordinate.
fn grid(shape: impl Fn(Vec2) -> (Vec3, Vec3)) -> Vec<Vertex> {
    let nodes = (0..=CELLS).flat_map(|y| (0..=CELLS).map(move |x| vec2(x.into(), y.into())));
    let vertices = nodes.map(|node| {
        let uv = node / f32::from(CELLS);
        let (position, normal) = shape(uv);
        Vertex {
            position,
            uv,
            normal,
        }
    });
    vertices.collect()
}

pub fn indices() -> Vec<u32> {
    let row = CELLS + 1;
    let cells = (0..CELLS).flat_map(|y| (0..CELLS).map(move |x| y * row + x));
    cells
        .flat_map(|cell| [0, 1, row, row, 1, row + 1].map(|corner| u32::from(cell + corner)))
        .collect()
}
