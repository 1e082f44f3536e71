//! A direction as a point on an octahedron that is unfolded into a square.

use super::arithmetic::square_root;

/// Projects a direction onto the octahedron |x| + |y| + |z| = 1, and lays that flat.
#[inline]
pub(super) const fn fold([x, y, z, _]: [f64; 4]) -> [f64; 4] {
    let sum = x.abs() + y.abs() + z.abs();
    // The zero vector gives NaN here, which is encoded as 0.
    let x = x / sum;
    let y = y / sum;
    let (x, y) = if z < 0.0 { mirror(x, y) } else { (x, y) };
    [x, y, 0.0, 0.0]
}

#[inline]
pub(super) const fn unfold([x, y, ..]: [f64; 4]) -> [f64; 4] {
    let z = 1.0 - x.abs() - y.abs();
    let (x, y) = if z < 0.0 { mirror(x, y) } else { (x, y) };
    let length = square_root(x * x + y * y + z * z);
    [x / length, y / length, z / length, 1.0]
}

/// Moves a point of the lower half across the nearest edge of the upper half's square, or back.
#[inline]
const fn mirror(u: f64, v: f64) -> (f64, f64) {
    let x = 1.0 - v.abs();
    let y = 1.0 - u.abs();
    (if u < 0.0 { -x } else { x }, if v < 0.0 { -y } else { y })
}
