//! What is drawn: a tiled floor, some boxes and a bending reed.

use glam::{Mat4, Quat, Vec3, vec3};

use crate::{Paint, Skin, Vertex, frame};

pub(crate) const SIZE: u16 = 384;
pub(crate) const SHADOW_SIZE: u16 = 512;
pub(crate) const AMBIENT: f32 = 0.25;

pub(crate) struct Thing {
    pub(crate) model: Mat4,
    pub(crate) paint: Paint,
}

pub(crate) struct World {
    pub(crate) camera: frame::Camera,
    pub(crate) cube: Vec<Vertex>,
    pub(crate) cubes: Vec<Thing>,
    pub(crate) reed: Vec<Vertex>,
    /// One for each vertex of the reed.
    pub(crate) skin: Vec<Skin>,
    pub(crate) plant: Thing,
}

impl World {
    pub(crate) fn new() -> Self {
        let sun = vec3(-0.5, 0.9, 0.6).normalize();
        let camera = frame::Camera {
            view_proj: looking_from(vec3(0.5, 0.7, 1.0), 3.6),
            sun_proj: looking_from(sun, 4.5),
            sun,
            time: 0.7,
        };
        let thing = |size, turn, at, color, tile_size| Thing {
            model: Mat4::from_scale_rotation_translation(size, Quat::from_rotation_y(turn), at),
            paint: Paint { color, tile_size },
        };
        let cube = cube();
        let segments = (0..8_u8).flat_map(|segment| {
            cube.iter().map(move |corner| Vertex {
                position: corner.position * 0.3 + Vec3::Y * 0.3 * (f32::from(segment) + 0.5),
                normal: corner.normal,
            })
        });
        let reed: Vec<_> = segments.collect();
        Self {
            camera,
            cubes: vec![
                thing(
                    vec3(5.0, 0.2, 5.0),
                    0.0,
                    vec3(0.1, -0.1, 0.1),
                    Vec3::splat(0.8),
                    0.5,
                ),
                thing(
                    Vec3::ONE,
                    0.2,
                    vec3(1.3, 0.5, 1.0),
                    vec3(0.8, 0.2, 0.1),
                    0.0,
                ),
                thing(
                    vec3(0.6, 1.6, 0.6),
                    -0.3,
                    vec3(0.9, 0.8, -1.3),
                    vec3(0.1, 0.3, 0.8),
                    0.0,
                ),
            ],
            plant: thing(
                Vec3::ONE,
                0.0,
                vec3(-0.6, 0.0, 0.9),
                vec3(0.2, 0.7, 0.2),
                0.0,
            ),
            skin: reed
                .iter()
                .map(|it| Skin {
                    weight: it.position.y / 2.4,
                })
                .collect(),
            reed,
            cube,
        }
    }

    /// The cubes, then the plant.
    pub(crate) fn things(&self) -> impl Iterator<Item = &Thing> {
        self.cubes.iter().chain([&self.plant])
    }
}

/// An orthographic view of the origin that reaches `radius` to each side.
fn looking_from(direction: Vec3, radius: f32) -> Mat4 {
    let back = direction.normalize();
    let right = Vec3::Y.cross(back).normalize();
    let [x, y] = [right, back.cross(right)].map(|axis| (axis / radius).extend(0.0));
    Mat4::from_cols(x, y, (back / -16.0).extend(0.5), glam::Vec4::W).transpose()
}

/// The triangles of a unit cube.
fn cube() -> Vec<Vertex> {
    let corners = [
        (-1.0, -1.0),
        (1.0, -1.0),
        (1.0, 1.0),
        (-1.0, -1.0),
        (1.0, 1.0),
        (-1.0, 1.0),
    ];
    let normals = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
    let faces = normals.flat_map(|normal| {
        let along = vec3(normal.y, normal.z, normal.x);
        corners.map(|(u, v)| Vertex {
            position: 0.5 * (normal + u * along + v * normal.cross(along)),
            normal,
        })
    });
    faces.collect()
}
