//! What the guide draws, and from where.

#![allow(dead_code, reason = "each step of the guide uses only a part")]

use std::f32::consts::{PI, TAU};

use glam::camera::rh::{proj::directx, view::look_at_mat4};
use glam::{Mat4, Quat, Vec2, Vec3, vec2, vec3};

use super::{Object, Vertex};

const CELLS: u16 = 48;

/// The floor, the ring and the ball.
pub const OBJECTS: [Object; 3] = [
    Object {
        offset: Vec3::ZERO,
        size: 1.0,
        color: [128, 140, 153, 255],
    },
    Object {
        offset: vec3(-0.7, 1.1, -0.7),
        size: 1.0,
        color: [255, 77, 20, 255],
    },
    Object {
        offset: vec3(0.6, 0.7, 1.0),
        size: 1.0,
        color: [20, 115, 255, 255],
    },
];

/// Small balls in a circle on the floor.
pub fn beads() -> impl Iterator<Item = Object> {
    (0..24_u8).map(|bead| Object {
        offset: Quat::from_rotation_y(TAU * f32::from(bead) / 24.0) * vec3(2.2, 0.175, 0.0),
        size: 0.25,
        color: [255 - 10 * bead, 200, 10 * bead, 255],
    })
}

/// The camera's matrix, the direction to the sun, and the sun's matrix.
pub fn view() -> (Mat4, Vec3, Mat4) {
    let seen_from = |eye| look_at_mat4(eye, Vec3::ZERO, Vec3::Y);
    let sun = vec3(-3.0, 4.0, 1.0);
    (
        directx::perspective(0.75, 1.0, 1.0, 20.0) * seen_from(vec3(2.0, 4.5, 6.5)),
        sun.normalize(),
        directx::orthographic(-3.5, 3.5, -3.5, 3.5, 1.0, 10.0) * seen_from(sun),
    )
}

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
