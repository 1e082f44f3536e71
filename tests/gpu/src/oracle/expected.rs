//! What a shader may report for one component.

use super::Scalar;

/// The values that one component may take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Expected {
    /// An integer, bit for bit.
    Bits(u32),
    /// A float.
    Real {
        /// The exact result.
        value: f64,
        /// How far from it a device may be.
        tolerance: f64,
        /// Whether it is subnormal, so that a device may give zero.
        may_flush: bool,
    },
    /// An infinity, a NaN or an overflow, for which WGSL allows any value.
    Indeterminate,
}

impl Expected {
    /// `value` as an input of type `scalar`, where getting it as an `f32` may be `tolerance` off.
    #[must_use]
    pub fn new(scalar: Scalar, value: f64, tolerance: f64) -> Self {
        let (smallest, largest, tolerance) = match scalar {
            Scalar::I32 | Scalar::U32 => return Self::Bits(value as i64 as u32),
            Scalar::F32 => (f32::MIN_POSITIVE.into(), f32::MAX.into(), tolerance),
            Scalar::F16 => {
                // Conversion may pick either neighbour of a number that `f16` lacks.
                let step = ulp(value, 10, -14);
                let exact = tolerance == 0.0 && value % step == 0.0;
                let tolerance = if exact { 0.0 } else { tolerance + step };
                ((-14_f64).exp2(), 65504.0, tolerance)
            }
        };
        if value.is_nan() || value.abs() > largest {
            return Self::Indeterminate;
        }
        Self::Real {
            value,
            tolerance,
            may_flush: value.abs() < smallest,
        }
    }

    /// Whether a shader may report these bits: an integer's, or an `f32`'s.
    #[must_use]
    pub fn admits(self, bits: u32) -> bool {
        match self {
            Self::Bits(expected) => bits == expected,
            Self::Real {
                value,
                tolerance,
                may_flush,
            } => {
                let seen = f64::from(f32::from_bits(bits));
                (seen - value).abs() <= tolerance || may_flush && seen == 0.0
            }
            Self::Indeterminate => true,
        }
    }

    /// Whether two reports of this component are as close to each other as one must be to it.
    #[must_use]
    pub fn agree(self, first: u32, second: u32) -> bool {
        match self {
            Self::Bits(_) => first == second,
            Self::Real {
                tolerance,
                may_flush,
                ..
            } => {
                may_flush
                    || f64::from(f32::from_bits(first) - f32::from_bits(second)).abs() <= tolerance
            }
            Self::Indeterminate => true,
        }
    }
}

/// The distance between the floats around `value`, in a type of this precision and range.
pub(super) fn ulp(value: f64, fraction_bits: i32, lowest_exponent: i32) -> f64 {
    let exponent = value.abs().log2().floor().max(lowest_exponent.into());
    (exponent - f64::from(fraction_bits)).exp2()
}
