//! A ripple of cubes above a floor: two meshes in one buffer.

use std::f32::consts::TAU;

use glam::camera::rh::{proj, view};
use glam::{Mat4, Quat, Vec3, vec3};
use vertex_pull::packed;

use crate::cube::View;
use crate::{Instance, Vertex};

pub(crate) const WIDTH: u16 = 960;
pub(crate) const HEIGHT: u16 = 540;

const NIGHT: Vec3 = vec3(0.006, 0.008, 0.022);

pub(crate) const BACKGROUND: wgpu::Color = wgpu::Color {
    r: NIGHT.x as f64,
    g: NIGHT.y as f64,
    b: NIGHT.z as f64,
    a: 1.0,
};

pub(crate) struct Scene {
    pub(crate) vertices: Vec<Vertex>,
    pub(crate) indices: Vec<u16>,
    pub(crate) instances: Vec<Instance>,
    pub(crate) view: View,
}

impl Scene {
    pub(crate) fn new() -> Self {
        let sides = [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| [axis, -axis]);
        let normals = [&[Vec3::Y], sides.as_flattened()].concat();
        let floor =
            Mat4::from_translation(Vec3::NEG_Y * 2.0) * Mat4::from_scale(vec3(90.0, 1.0, 90.0));
        let mut instances = vec![instance(floor, vec3(0.016, 0.02, 0.07))];
        instances.extend(ripple());

        let eye = vec3(13.0, 22.0, 31.0);
        let aspect = f32::from(WIDTH) / f32::from(HEIGHT);
        let clip_from_world = proj::directx::perspective(0.535, aspect, 1.0, 120.0)
            * view::look_at_mat4(eye, vec3(0.0, -2.0, 0.0), Vec3::Y);
        Self {
            vertices: normals.into_iter().flat_map(face).collect(),
            indices: (0..6)
                .flat_map(|face| [0, 1, 2, 2, 1, 3].map(|corner| face * 4 + corner))
                .collect(),
            instances,
            view: View {
                clip_from_world,
                eye: eye.extend(1.0),
                background: NIGHT.extend(1.0),
            },
        }
    }
}

/// The corners of one side of the unit cube.
///
/// Every packed value is 0, 1 or −1. Drivers may round the others either way, and then the two
/// pictures would not be the same to the last bit.
fn face(normal: Vec3) -> [Vertex; 4] {
    let across = vec3(normal.y, normal.z, normal.x);
    let up = normal.cross(across);
    [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[u, v]: [u16; 2]| Vertex {
        position: (normal / 2.0 + across * (f32::from(u) - 0.5) + up * (f32::from(v) - 0.5)).into(),
        normal: bytemuck::cast(packed::Snorm10_10_10_2::new(normal.extend(0.0).into())),
        uv: [u * u16::MAX, v * u16::MAX],
    })
}

/// Rings of cubes that ride a circular wave and lean with its slope.
fn ripple() -> impl Iterator<Item = Instance> {
    let height = |radius: f32| 1.6 + 3.0 * (radius * 0.62).cos() * (-radius * 0.125).exp();
    (0..=16u8).flat_map(move |ring| {
        let radius = f32::from(ring);
        let count = (ring * 6).max(1);
        let slope = (height((radius + 0.1).abs()) - height((radius - 0.1).abs())) / 0.2;
        let in_ring = Mat4::from_scale_rotation_translation(
            Vec3::splat(0.8 - 0.5 * (radius / 16.0).powi(4)),
            Quat::from_rotation_z(slope.atan()),
            vec3(radius, height(radius), 0.0),
        );
        let color = palette(height(radius) / 4.6);
        (0..count).map(move |place| {
            let turn = TAU * f32::from(place) / f32::from(count);
            instance(Mat4::from_rotation_y(turn) * in_ring, color)
        })
    })
}

/// From the troughs at 0 to the peak at 1.
fn palette(level: f32) -> Vec3 {
    const STOPS: [(f32, Vec3); 5] = [
        (0.0, vec3(0.02, 0.04, 0.36)),
        (0.24, vec3(0.01, 0.36, 0.56)),
        (0.4, vec3(0.30, 0.16, 0.66)),
        (0.55, vec3(0.98, 0.18, 0.24)),
        (1.0, vec3(1.00, 0.72, 0.16)),
    ];
    STOPS.windows(2).fold(STOPS[0].1, |color, stops| {
        let ((from, _), (to, next)) = (stops[0], stops[1]);
        color.lerp(next, ((level - from) / (to - from)).clamp(0.0, 1.0))
    })
}

fn instance(model: Mat4, color: Vec3) -> Instance {
    Instance {
        model: model.to_cols_array_2d(),
        color: packed::Float16x4::new(color.extend(1.0).into()),
    }
}
