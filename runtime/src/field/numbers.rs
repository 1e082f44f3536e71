//! The types whose numbers `#[derive(Pack)]` can take out and put back.

#![expect(
    clippy::cast_possible_truncation,
    clippy::cast_precision_loss,
    clippy::cast_sign_loss,
    reason = "converting is the job, and casts from floats saturate"
)]

use core::array;

use super::saturate;
use crate::format::ScalarKind;
use crate::format::components::each_of_four;

/// A scalar, a vector or a matrix.
pub trait Numbers: Copy {
    /// What its numbers are, and how many.
    const SHAPE: Shape;

    /// Hands over each number, column by column.
    fn each(self, sink: &mut impl Sink);

    /// The value whose numbers come next.
    fn collect(source: &mut impl Source) -> Self;
}

/// Takes numbers.
pub trait Sink {
    /// Takes one number, both as its value and as the bits that it has in memory.
    fn put(&mut self, value: f64, bits: u64);
}

/// Gives numbers.
pub trait Source {
    /// The next number.
    fn next(&mut self) -> Number;
}

/// One number from a [`Source`].
#[derive(Clone, Copy, Debug)]
pub enum Number {
    /// It was converted, and is to be converted back.
    Value(f64),
    /// It was stored as it is in memory.
    Bits(u64),
}

/// What the numbers of a type are, and how many.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// The Rust type of one number.
    pub(super) scalar: &'static str,
    pub(super) kind: ScalarKind,
    /// Of one number.
    pub(super) bits: u32,
    pub(super) rows: u32,
    pub(super) columns: u32,
    is_scalar: bool,
}

impl Shape {
    const fn scalar(scalar: &'static str, kind: ScalarKind, bits: u32) -> Self {
        Self {
            scalar,
            kind,
            bits,
            rows: 1,
            columns: 1,
            is_scalar: true,
        }
    }

    /// An array of scalars is a vector, and any other array has more columns.
    const fn array(mut self, len: u32) -> Self {
        if self.is_scalar && len > 0 {
            self.rows = len;
        } else {
            self.columns = self.columns.saturating_mul(len);
        }
        self.is_scalar = false;
        self
    }

    pub(super) const fn count(self) -> u64 {
        self.rows as u64 * self.columns as u64
    }

    /// Whether the numbers are integers that fit an `i64`.
    pub(crate) const fn is_small_integers(self) -> bool {
        !matches!(self.kind, ScalarKind::Float) && self.bits < 64
    }

    pub(super) const fn is_floats(self, count: u64) -> bool {
        matches!(self.kind, ScalarKind::Float) && self.count() == count
    }
}

/// `type: kind, bits, to value, to bits, from value, from bits;`
macro_rules! scalars {
    ($($type:ty: $kind:ident, $width:expr, $value:expr, $bits:expr, $from_value:expr, $from_bits:expr;)*) => {$(
        #[allow(clippy::cast_lossless, clippy::cast_possible_wrap, reason = "one line serves every integer")]
        impl Numbers for $type {
            const SHAPE: Shape = Shape::scalar(stringify!($type), ScalarKind::$kind, $width);

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn each(self, sink: &mut impl Sink) {
                sink.put($value(self), $bits(self));
            }

            #[inline]
            fn collect(source: &mut impl Source) -> Self {
                match source.next() {
                    Number::Value(value) => $from_value(value),
                    Number::Bits(bits) => $from_bits(bits),
                }
            }
        }
    )*};
}

macro_rules! integers {
    ($kind:ident: $($type:ty)*) => {
        scalars! {$(
            $type: $kind, <$type>::BITS, |n| n as f64, |n| n as u64, |n| n as Self, |n| n as Self;
        )*}
    };
}

integers!(Unsigned: u8 u16 u32 u64 usize);
integers!(Signed: i8 i16 i32 i64 isize);

scalars! {
    bool: Unsigned, 1, f64::from, u64::from, |n| n != 0.0, |n| n != 0;
    f32: Float, 32, f64::from, |n| f32::to_bits(n) as u64, |n| n as f32, |n| f32::from_bits(n as u32);
    f64: Float, 64, f64::from, f64::to_bits, f64::from, f64::from_bits;
}

#[cfg(feature = "half-2")]
scalars! {
    half::f16: Float, 16, f64::from, |n| Self::to_bits(n).into(), Self::from_f64, |n| Self::from_bits(n as u16);
}

impl<T: Numbers, const N: usize> Numbers for [T; N] {
    const SHAPE: Shape = T::SHAPE.array(saturate(N));

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn each(self, sink: &mut impl Sink) {
        each_of_four!(index => if index < N {
            self[index].each(sink);
        });
        if N > 4 {
            for element in &self[4..] {
                element.each(sink);
            }
        }
    }

    #[inline]
    fn collect(source: &mut impl Source) -> Self {
        array::from_fn(|_| T::collect(source))
    }
}
