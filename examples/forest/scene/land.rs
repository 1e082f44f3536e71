//! An endless valley along the z axis: the shape of each tile, and what grows on it.

use std::f32::consts::TAU;

use glam::{FloatExt as _, IVec2, Vec2, Vec3, ivec2, vec2, vec3};

use super::models::{Shape, Species, quads};
use super::{Tree, Vertex};

/// The side of a tile.
pub(crate) const TILE: f32 = 40.0;
/// How far the camera sees.
pub(crate) const REACH: f32 = 8.0 * TILE;
/// The squares along a tile's side.
const CELLS: u8 = 12;

/// The tiles that an eye needs, in rows from near to far.
pub(crate) fn tiles_for(eye: Vec3) -> Vec<IVec2> {
    let own = (eye / TILE).floor().as_ivec3().z;
    let rows = (own - 8..=own).rev();
    rows.flat_map(|z| (-4..4).map(move |x| ivec2(x, z)))
        .collect()
}

/// The x of the river's middle.
pub(crate) fn river(z: f32) -> f32 {
    20.0 * (z / 47.0).sin() + 8.0 * (z / 113.0).cos()
}

/// A tile's ground. Its edges have the very positions of its neighbours' edges.
pub(crate) fn ground(tile: IVec2) -> Shape {
    let nodes = (0..=CELLS).flat_map(|z| (0..=CELLS).map(move |x| ivec2(x.into(), z.into())));
    let vertices = nodes.map(|node| {
        let node = tile * i32::from(CELLS) + node;
        let at = scattered(node, 0.5) * TILE / f32::from(CELLS);
        let y = height(at);
        let color = color(y + 0.06 * y * (random(node, 2) - 0.5), noise(at / 17.0));
        Vertex::rounded(vec3(at.x, y.max(0.0), at.y), 1.0 / 64.0, color)
    });
    Shape {
        vertices: vertices.collect(),
        indices: quads(0..=CELLS, (0..=CELLS).collect(), CELLS + 1),
    }
}

/// The trees and the boulders of a tile.
pub(crate) fn trees(tile: IVec2) -> Vec<(Species, Tree)> {
    let spots = (0..9).flat_map(|z| (0..9).map(move |x| tile * 9 + ivec2(x, z)));
    let trees = spots.filter_map(|spot| {
        let at = scattered(spot, 0.9) * TILE / 9.0;
        let y = height(at);
        let [chance, size, shade, turn] = [3, 4, 5, 6].map(|salt| random(spot, salt));
        let is_wooded =
            (1.8..40.0).contains(&y) && noise(at / 31.0 + 7.0) + 0.5 * chance > 0.52 + y / 85.0;
        let (species, size, tint) =
            if is_wooded && y < 16.0 * noise(at / 43.0 + 3.0) * (0.4 + shade) {
                let autumn = vec3(0.95, 0.42, 0.16).lerp(vec3(1.0, 0.86, 0.25), turn);
                (Species::Maple, 5.0 + 3.0 * size, autumn)
            } else if is_wooded {
                let green = vec3(0.7, 0.82, 0.85).lerp(vec3(1.15, 1.1, 0.8), shade);
                (Species::Pine, 6.5 + 5.5 * size - y / 20.0, green)
            } else if (-1.0..25.0).contains(&y) && chance < 0.13 {
                (
                    Species::Boulder,
                    1.5 + 4.0 * size * size,
                    Vec3::splat(0.45 + 0.15 * shade),
                )
            } else {
                return None;
            };
        let root = vec3(at.x, y.max(0.0), at.y);
        let turn = TAU * turn;
        Some((
            species,
            Tree {
                root,
                size,
                tint,
                turn,
            },
        ))
    });
    trees.collect()
}

/// Below 0 is the river's bed.
fn height(at: Vec2) -> f32 {
    let away = (at.x - river(at.y)).abs();
    let slope = (away / 135.0).min(1.0);
    let ridges = 1.0 - (2.0 * noise(at / 61.0) - 1.0).abs();
    let mountains =
        slope * slope * (24.0 + 42.0 * ridges + 18.0 * noise(at / 19.0) + 9.0 * noise(at / 7.0));
    let banks = (0.36 * away - 6.0).min(1.0 + 0.06 * away);
    mountains + banks + 4.0 * (noise(at / 23.0) - 0.5)
}

/// From deep water, through sand, grass and rock, to snow.
fn color(height: f32, patch: f32) -> Vec3 {
    let grass = vec3(0.25, 0.41, 0.16).lerp(vec3(0.42, 0.48, 0.18), patch);
    let stops = [
        (-5.0, vec3(0.04, 0.2, 0.32)),
        (-0.6, vec3(0.16, 0.45, 0.46)),
        (0.4, vec3(0.68, 0.62, 0.45)),
        (1.8, grass),
        (24.0, 0.85 * grass),
        (36.0, vec3(0.3, 0.3, 0.31)),
        (52.0, vec3(0.33, 0.34, 0.39)),
        (56.0, vec3(0.78, 0.83, 0.95)),
    ];
    stops.windows(2).fold(stops[0].1, |color, pair| {
        let share = f32::inverse_lerp(pair[0].0, pair[1].0, height);
        color.lerp(pair[1].1, share.clamp(0.0, 1.0))
    })
}

/// A point of a grid, moved by up to half of `amount` along each axis.
fn scattered(node: IVec2, amount: f32) -> Vec2 {
    node.as_vec2() + amount * (vec2(random(node, 0), random(node, 1)) - 0.5)
}

/// Smooth hills between 0 and 1, about 1 apart.
fn noise(at: Vec2) -> f32 {
    let cell = at.floor();
    let share = (at - cell).map(|it| it * it * (3.0 - 2.0 * it));
    let corner = |x, y| random(cell.as_ivec2() + ivec2(x, y), 7);
    let [near, far] = [0, 1].map(|y| corner(0, y) + (corner(1, y) - corner(0, y)) * share.x);
    near + (far - near) * share.y
}

/// A number between 0 and 1 that depends only on the arguments.
fn random(node: IVec2, salt: u32) -> f32 {
    let mix = |hash: u32, word: u32| {
        let product = (hash ^ word).wrapping_mul(0x9E37_79B1);
        product ^ (product >> 15)
    };
    let words = [node.x.cast_unsigned(), node.y.cast_unsigned(), salt, 0];
    let [_, _, low, high] = words.into_iter().fold(1, mix).to_le_bytes();
    f32::from(u16::from_le_bytes([low, high])) / 65536.0
}
