//! A direction as a point on an octahedron that is unfolded into a square.

use super::arithmetic::square_root;

/// Projects a direction onto the octahedron |x| + |y| + |z| = 1, and lays that flat.
#[inline]
pub(super) const fn fold([x, y, z, _]: [f64; 4]) -> [f64; 2] {
    let sum = x.abs() + y.abs() + z.abs();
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
pub(super) const fn error_of_fold([a, b, c, _]: [f64; 4], point: [f64; 2]) -> f64 {
    let [x, y, z] = on_octahedron(point);
    let squares = (a * a + b * b + c * c) * (x * x + y * y + z * z);
    deviation(a * x + b * y + c * z, squares)
}

/// `1 − cos·|cos|` of the angle between two vectors, from their dot product and the product of their
/// squared lengths. It grows with the angle, and needs no square root.
#[inline]
pub(super) const fn deviation(dot: f64, squares: f64) -> f64 {
    1.0 - dot * dot.abs() / squares
}

#[inline]
const fn on_octahedron([x, y]: [f64; 2]) -> [f64; 3] {
    let z = 1.0 - x.abs() - y.abs();
    let [x, y] = if z < 0.0 { mirror(x, y) } else { [x, y] };
    [x, y, z]
}

/// Moves a point of the lower half across the nearest edge of the upper half's square, or back.
#[inline]
const fn mirror(u: f64, v: f64) -> [f64; 2] {
    let x = 1.0 - v.abs();
    let y = 1.0 - u.abs();
    [if u < 0.0 { -x } else { x }, if v < 0.0 { -y } else { y }]
}
