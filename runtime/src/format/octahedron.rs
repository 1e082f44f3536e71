//! A direction as a point on an octahedron that is unfolded into a square.

use super::arithmetic::{magnitude, square_root};

/// Projects a direction onto the octahedron |x| + |y| + |z| = 1, and lays that flat.
#[inline]
pub(super) const fn fold([x, y, z, _]: [f64; 4]) -> [f64; 2] {
    let sum = magnitude(x) + magnitude(y) + magnitude(z);
    // The zero vector gives NaN here, which is encoded as 0.
    let x = x / sum;
    let y = y / sum;
    if z < 0.0 { mirror(x, y) } else { [x, y] }
}

/// The unit vector that `point` stands for, then 1.
#[inline]
pub(super) const fn unfold(point: [f64; 2]) -> [f64; 4] {
    let [x, y, z] = on_octahedron(point);
    let length = square_root(x * x + y * y + z * z);
    [x / length, y / length, z / length, 1.0]
}

/// The [`deviation`] of what `point` stands for from `direction`.
#[inline]
pub(super) const fn error_of_fold(direction: [f64; 4], point: [f64; 2]) -> f64 {
    let [given_x, given_y, given_z, _] = direction;
    let [x, y, z] = on_octahedron(point);
    let given = given_x * given_x + given_y * given_y + given_z * given_z;
    deviation(
        given_x * x + given_y * y + given_z * z,
        given * (x * x + y * y + z * z),
    )
}

/// `1 − cos·|cos|` of the angle between two vectors, from their dot product and the product of their
/// squared lengths. It grows with the angle, and needs no square root.
#[inline]
pub(super) const fn deviation(dot: f64, squares: f64) -> f64 {
    1.0 - dot * magnitude(dot) / squares
}

#[inline]
const fn on_octahedron([x, y]: [f64; 2]) -> [f64; 3] {
    let z = 1.0 - magnitude(x) - magnitude(y);
    let [x, y] = if z < 0.0 { mirror(x, y) } else { [x, y] };
    [x, y, z]
}

/// Moves a point of the lower half across the nearest edge of the upper half's square, or back.
#[inline]
const fn mirror(u: f64, v: f64) -> [f64; 2] {
    let x = 1.0 - magnitude(v);
    let y = 1.0 - magnitude(u);
    [if u < 0.0 { -x } else { x }, if v < 0.0 { -y } else { y }]
}
