//! Rounding, square roots and powers, which `core` lacks.

/// The nearest integer, ties to even, in two's complement. NaN gives 0. `value` is within ±2⁵¹.
#[inline]
pub(crate) const fn round(value: f64) -> u64 {
    // Around this number neighbouring `f64`s are 1 apart, so the addition does the rounding.
    const SHIFT: f64 = 1.5 * power_of_two(52);
    let integer = (value + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits());
    if value.is_nan() { 0 } else { integer }
}

/// For a square between 1/3 and 1, from where Newton's method is exact in five steps.
#[inline]
pub(super) const fn square_root(square: f64) -> f64 {
    let mut root = 1.0_f64;
    let mut step = 0;
    while step < 5 {
        root = 0.5 * root + 0.5 * (square / root);
        step += 1;
    }
    root
}

#[inline]
#[expect(clippy::cast_sign_loss, reason = "a biased exponent is positive")]
pub(super) const fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

/// The larger of `error` and the magnitude of `change`. A change of NaN does not count.
#[inline]
pub(crate) const fn worse(error: f64, change: f64) -> f64 {
    let change = change.abs();
    if change > error { change } else { error }
}
