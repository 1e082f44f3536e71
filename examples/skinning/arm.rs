//! A tapering arm along the y axis, and a pose that curls it.

use std::f32::consts::TAU;

use glam::{Mat4, Vec2, Vec3, vec3};
use vertex_pull::packed::Unorm8;

use crate::skin::Pose;
use crate::studio::{self, Point, Surface};
use crate::{Rest, Skinned};

const BONES: u8 = 16;
const BONE_LENGTH: f32 = 0.11;

pub(crate) fn surface() -> Surface {
    Surface::new(24, 120, |uv| {
        let radius = 0.1 * (1.0 - uv.y).powf(0.8) * (1.0 + 0.08 * (uv.y * 20.0 * TAU).sin());
        let around = Vec2::from_angle(TAU * uv.x) * radius;
        vec3(around.x, uv.y * f32::from(BONES) * BONE_LENGTH, -around.y)
    })
}

/// Shares a point between the two bones whose middles are nearest.
pub(crate) fn rest(point: &Point) -> Rest {
    let along = (point.position.y / BONE_LENGTH - 0.5).clamp(0.0, f32::from(BONES - 1));
    let joint = (0..BONES - 1)
        .rfind(|&it| f32::from(it) <= along)
        .unwrap_or(0);
    // Two weights that are rounded apart may not add up to 1, so the first takes what is left.
    let weight = f32::from(Unorm8::from(along - f32::from(joint)));
    Rest {
        position: point.position.into(),
        normal: point.normal.to_array().into(),
        joints: [joint, joint + 1],
        weights: [1.0 - weight, weight].into(),
    }
}

/// A vertex that has only its colour, until the compute pass fills in the rest.
pub(crate) fn painted(point: &Point) -> Skinned {
    let color = studio::hue(0.8 + 0.35 * point.uv.y).extend(1.0);
    Skinned {
        color: color.to_array().into(),
        ..Skinned::default()
    }
}

pub(crate) fn pose(vertices: u32) -> Pose {
    let mut joint = Mat4::from_translation(vec3(0.06, -0.5, 0.0));
    let mut bones = [Mat4::ZERO; BONES as usize];
    for (number, bone) in (0..BONES).map(f32::from).zip(&mut bones) {
        joint *=
            Mat4::from_rotation_z(-0.1 - 0.004 * number * number) * Mat4::from_rotation_x(0.04);
        let from_rest = Mat4::from_translation(Vec3::NEG_Y * number * BONE_LENGTH);
        *bone = joint * from_rest;
        joint *= Mat4::from_translation(Vec3::Y * BONE_LENGTH);
    }
    Pose { bones, vertices }
}
