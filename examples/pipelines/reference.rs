//! The same picture from a rasteriser on the CPU, which knows nothing of the shader or its bindings.

#![expect(
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "pixel coordinates"
)]

use glam::{Mat3, Mat4, Vec2, Vec3, Vec3Swizzles as _, vec2};

use crate::studio::{Picture, Result};
use crate::world::{AMBIENT, SHADOW_SIZE, SIZE, World};
use crate::{Paint, Vertex};

/// A point of a surface, in the world.
#[derive(Clone, Copy)]
struct Sample {
    position: Vec3,
    normal: Vec3,
    paint: Paint,
}

/// A pixel should have the colour that the CPU gives it or one of its eight neighbours, since
/// rasterisers may round an edge to different pixels.
pub(crate) fn check(picture: &Picture, world: &World) -> Result {
    let expected = draw(world);
    let size = usize::from(SIZE);
    let is_wrong = |&(index, pixel): &(usize, &[u8; 4])| {
        let around = |at: usize| at.saturating_sub(1)..(at + 2).min(size);
        let mut nearby =
            around(index / size).flat_map(|y| around(index % size).map(move |x| y * size + x));
        !nearby.any(|at| {
            pixel
                .iter()
                .zip(expected[at])
                .all(|(a, b)| a.abs_diff(b) <= 2)
        })
    };
    let wrong = picture.pixels.iter().enumerate().filter(is_wrong).count();
    let verdict = format!(
        "{wrong} of {} pixels differ from the CPU's by more than 2 of 255",
        expected.len()
    );
    if wrong > 0 {
        return Err(verdict.into());
    }
    println!("{verdict}");
    Ok(())
}

fn draw(world: &World) -> Vec<[u8; 3]> {
    let camera = &world.camera;
    let corners = corners(world);
    let shadow_map = rasterise(&corners, camera.sun_proj, SHADOW_SIZE);
    let shade = |Sample {
                     position,
                     normal,
                     paint,
                 }| {
        let normal: Vec3 = normal.normalize();
        let seen = to_pixels(camera.sun_proj, position + 0.05 * normal, SHADOW_SIZE);
        let nearest = shadow_map[seen.y as usize * usize::from(SHADOW_SIZE) + seen.x as usize];
        let is_lit = nearest.is_none_or(|(depth, _)| seen.z <= depth);
        let sunlight = if is_lit {
            normal.dot(camera.sun).max(0.0)
        } else {
            0.0
        };
        let is_dark = paint.tile_size > 0.0
            && (position.xz() / paint.tile_size).floor().element_sum() % 2.0 != 0.0;
        paint.color * if is_dark { 0.6 } else { 1.0 } * (AMBIENT + (1.0 - AMBIENT) * sunlight)
    };
    let visible = rasterise(&corners, camera.view_proj, SIZE).into_iter();
    visible
        .map(|it| {
            it.map_or(Vec3::ZERO, |(_, sample)| shade(sample))
                .to_array()
                .map(srgb)
        })
        .collect()
}

/// Three for each triangle of the world.
fn corners(world: &World) -> Vec<Sample> {
    let place = |model: Mat4, vertex: &Vertex, paint| Sample {
        position: model.transform_point3(vertex.position),
        normal: model.transform_vector3(vertex.normal),
        paint,
    };
    let cubes = world.cubes.iter().flat_map(|it| {
        world
            .cube
            .iter()
            .map(|vertex| place(it.model, vertex, it.paint))
    });
    let bent = Mat4::from_rotation_z(world.camera.time.sin());
    let reed = world.reed.iter().zip(&world.skin).map(|(vertex, skin)| {
        let bone = Mat4::IDENTITY * (1.0 - skin.weight) + bent * skin.weight;
        place(world.plant.model * bone, vertex, world.plant.paint)
    });
    cubes.chain(reed).collect()
}

/// The nearest point at each pixel's centre, with its depth. The projection is orthographic.
fn rasterise(corners: &[Sample], projection: Mat4, size: u16) -> Vec<Option<(f32, Sample)>> {
    let mut nearest = vec![None; usize::from(size).pow(2)];
    for triangle in corners.as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|it| to_pixels(projection, it.position, size));
        let area = (b - a).xy().perp_dot((c - a).xy());
        // Back faces are culled. Rows count downwards, so their area is the positive one.
        if area >= 0.0 {
            continue;
        }
        let low = a.min(b).min(c).xy().max(Vec2::ZERO);
        let high = a.max(b).max(c).xy().min(Vec2::splat(f32::from(size - 1)));
        for y in low.y as u16..=high.y as u16 {
            for x in low.x as u16..=high.x as u16 {
                let centre = vec2(f32::from(x), f32::from(y)) + 0.5;
                let edges = [(b, c), (c, a), (a, b)]
                    .map(|(from, to)| (to - from).xy().perp_dot(centre - from.xy()));
                let weights = Vec3::from(edges) / area;
                let depth = weights.dot(Vec3::new(a.z, b.z, c.z));
                let pixel = &mut nearest[usize::from(y) * usize::from(size) + usize::from(x)];
                if weights.min_element() >= 0.0 && pixel.is_none_or(|(other, _)| depth <= other) {
                    let mix = |[a, b, c]: [Vec3; 3]| Mat3::from_cols(a, b, c) * weights;
                    let sample = Sample {
                        position: mix(triangle.map(|it| it.position)),
                        normal: mix(triangle.map(|it| it.normal)),
                        paint: triangle[0].paint,
                    };
                    *pixel = Some((depth, sample));
                }
            }
        }
    }
    nearest
}

/// The pixel coordinates of a point, and its depth.
fn to_pixels(projection: Mat4, position: Vec3, size: u16) -> Vec3 {
    let clip = projection.transform_point3(position);
    ((clip.xy() * vec2(0.5, -0.5) + 0.5) * f32::from(size)).extend(clip.z)
}

fn srgb(linear: f32) -> u8 {
    let encoded = if linear < 0.003_130_8 {
        12.92 * linear
    } else {
        1.055 * linear.powf(1.0 / 2.4) - 0.055
    };
    (255.0 * encoded).round() as u8
}
