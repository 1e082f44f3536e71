//! Rounding, square roots and powers, which `core` lacks.
//!
//! Games are developed without optimisation, where even `f64::abs` is a call. So what packing does
//! for each number uses operators, and the smallest functions are always inlined.

#![expect(clippy::inline_always, reason = "see above")]

/// Around this number neighbouring `f64`s are 1 apart. So adding it to a number within ±2⁵¹ rounds
/// that number, ties to even, and leaves it in the low bits in two's complement.
pub(super) const SHIFT: f64 = 1.5 * power_of_two(52);

/// The nearest integer, ties to even, in two's complement. NaN gives 0. `value` is within ±2⁵¹.
#[inline(always)]
pub(super) const fn round(value: f64) -> u64 {
    let integer = (value + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits());
    if value.is_nan() { 0 } else { integer }
}

/// `value.abs()`, but for the sign of 0 and NaN.
#[inline(always)]
pub(super) const fn magnitude(value: f64) -> f64 {
    if -value > value { -value } else { value }
}

/// For a square between 1/3 and 1, from where Newton's method is exact in five steps.
#[inline]
pub(super) const fn square_root(square: f64) -> f64 {
    let root = 0.5 + 0.5 * square;
    let root = 0.5 * root + 0.5 * square / root;
    let root = 0.5 * root + 0.5 * square / root;
    let root = 0.5 * root + 0.5 * square / root;
    0.5 * root + 0.5 * square / root
}

#[inline(always)]
#[expect(clippy::cast_sign_loss, reason = "a biased exponent is positive")]
pub(super) const fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}
