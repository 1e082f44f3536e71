//! A flight up the valley, and the sun that follows it.

use glam::camera::rh::{proj, view};
use glam::{Mat4, Vec3, Vec4, vec3};

use super::forest::Viewpoint;
use super::land::{self, REACH, TILE};

const SUN: Vec3 = vec3(-0.68, 0.56, -0.16);

#[derive(Clone, Copy)]
pub(crate) struct Camera {
    pub(crate) eye: Vec3,
    pub(crate) aspect: f32,
    /// The vertical angle, in radians.
    pub(crate) field_of_view: f32,
}

impl Camera {
    pub(crate) fn at(seconds: f32, aspect: f32) -> Self {
        let z = -10.0 * seconds;
        Self {
            eye: vec3(land::river(z), 30.0, z),
            aspect,
            field_of_view: 0.72,
        }
    }

    pub(crate) fn viewpoint(&self) -> Viewpoint {
        self.through(
            proj::directx::perspective(self.field_of_view, self.aspect, 2.0, REACH)
                * view::look_at_mat4(self.eye, vec3(0.0, 12.0, self.eye.z - 200.0), Vec3::Y),
        )
    }

    pub(crate) fn sun_viewpoint(&self) -> Viewpoint {
        self.through(self.shadow_from_world())
    }

    fn through(&self, clip_from_world: Mat4) -> Viewpoint {
        Viewpoint {
            clip_from_world,
            world_from_clip: clip_from_world.inverse(),
            shadow_from_world: self.shadow_from_world(),
            eye: self.eye,
            reach: REACH,
            sun: SUN.normalize(),
        }
    }

    /// This moves only when the eye enters another row of tiles, so shadows do not shimmer.
    fn shadow_from_world(&self) -> Mat4 {
        let center = vec3(0.0, 25.0, (self.eye.z / TILE).floor() * TILE - 0.45 * REACH);
        proj::directx::orthographic(-220.0, 220.0, -150.0, 150.0, 0.0, 600.0)
            * view::look_at_mat4(center + 300.0 * SUN.normalize(), center, Vec3::Y)
    }
}

impl Viewpoint {
    /// The planes around what is seen. They face inwards.
    pub(crate) fn planes(&self) -> [Vec4; 6] {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| self.clip_from_world.row(row));
        [w + x, w - x, w + y, w - y, z, w - z].map(|plane| plane / plane.truncate().length())
    }
}
