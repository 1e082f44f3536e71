//! A normal, a tangent and its handedness in 32 bits.
//!
//! ```text
//! bit   0           11          22        31
//!       │ normal x  │ normal y  │ turn    │ mirrored
//! ```
//!
//! The normal is octahedral. The turn is the tangent's direction in the plane of two axes that
//! follow from the decoded normal. It counts 512 steps around the diamond |u| + |v| = 1, so that no
//! sine is needed. `packed::Frame32` documents the formulas, which can never change. The same
//! steps are in WGSL in `link/wgsl/routines.rs`.

#![expect(clippy::cast_possible_truncation, reason = "codes have ten bits")]

use super::arithmetic::{magnitude, round, square_root};
use super::components::{Components, Encoding, LastStep};
use super::octahedron::{deviation, unfold};

/// The normal's two coordinates.
pub(crate) const NORMAL: Components = {
    let mut components = Components::consecutive(Encoding::Snorm, &[11, 11]);
    components.last_step = Some(LastStep::Octahedral);
    components
};

/// The normal's two coordinates, then the turn and the handedness as one code.
pub(crate) const TANGENT: Components = {
    let mut components = Components::consecutive(Encoding::Snorm, &[11, 11, 10]);
    components.each[2].encoding = Encoding::Uint;
    components.last_step = Some(LastStep::Tangent);
    components
};

/// The code of `tangent`, around the normal that has these octahedral coordinates, and the code's
/// [`deviation`].
#[inline]
pub(super) const fn encode_tangent(point: [f64; 2], tangent: [f64; 4]) -> (u64, f64) {
    let [first, second] = axes(point);
    let u = dot(first, tangent);
    let v = dot(second, tangent);
    // A tangent of no length gives NaN, which rounds to 0.
    let quarters = 1.0 - u / (magnitude(u) + magnitude(v));
    let turn = round(128.0 * if v < 0.0 { -quarters } else { quarters });
    let [stored_u, stored_v] = on_diamond(turn);
    let squares = dot([tangent[0], tangent[1], tangent[2]], tangent)
        * (stored_u * stored_u + stored_v * stored_v);
    let error = deviation(u * stored_u + v * stored_v, squares);
    (turn & 511 | ((tangent[3] < 0.0) as u64) << 9, error)
}

#[inline]
const fn dot(first: [f64; 3], second: [f64; 4]) -> f64 {
    first[0] * second[0] + first[1] * second[1] + first[2] * second[2]
}

/// The point that the turn in the low nine bits of `code` stands for.
#[inline]
const fn on_diamond(code: u64) -> [f64; 2] {
    let quarters = ((code as i32) << 23 >> 23) as f64 / 128.0;
    let u = 1.0 - magnitude(quarters);
    [u, (1.0 - magnitude(u)).copysign(quarters)]
}

/// The tangent and its handedness.
#[inline]
pub(super) const fn decode_tangent(point: [f64; 2], code: u64) -> [f64; 4] {
    let [first, second] = axes(point);
    let [u, v] = on_diamond(code);
    let length = square_root(u * u + v * v);
    [
        (u * first[0] + v * second[0]) / length,
        (u * first[1] + v * second[1]) / length,
        (u * first[2] + v * second[2]) / length,
        if code >> 9 == 0 { 1.0 } else { -1.0 },
    ]
}

/// Two unit vectors at right angles to the normal and to each other, after Duff and others,
/// "Building an Orthonormal Basis, Revisited".
#[inline]
const fn axes(point: [f64; 2]) -> [[f64; 3]; 2] {
    let [x, y, z, _] = unfold(point);
    // The axes jump at the equator, where z is 0 but for rounding. The next code has z below
    // −0.0009, so the codes alone decide the side, on the CPU and on any device.
    let side = if z < -0.0005 { -1.0 } else { 1.0 };
    let k = -1.0 / (side + z);
    [
        [1.0 + side * x * x * k, side * x * y * k, -side * x],
        [x * y * k, side + y * y * k, -y],
    ]
}
