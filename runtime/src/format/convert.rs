//! Numbers to bytes and back, on the CPU.
//!
//! Numbers are `f64`, which holds every component of every format exactly. `core` has no rounding
//! and no square root, so the little that is needed of them is here.

#![expect(
    clippy::cast_possible_truncation,
    clippy::cast_possible_wrap,
    clippy::cast_precision_loss,
    clippy::cast_sign_loss,
    reason = "converting is the job, and every value is in range before it is cast"
)]

use super::components::{Component, Components, Encoding, LastStep};
use super::{Format, frame};

impl Format {
    /// Writes the value that is nearest to `components` to the first [`size`](Self::size) bytes.
    ///
    /// Components that the format lacks are ignored. The others are clamped to the format's finite
    /// range and rounded to nearest, ties to even, as a store in a shader does. NaN stays NaN in a
    /// floating-point format and becomes 0 in any other. An octahedral format keeps the direction
    /// of a vector of any length.
    ///
    /// ```
    /// # use vertex_pull_runtime::Format;
    /// let mut bytes = [0; 4];
    /// Format::Unorm8x4.encode([1.0, 0.5, -3.0, 0.2], &mut bytes);
    /// assert_eq!(bytes, [255, 128, 0, 51]);
    /// ```
    ///
    /// # Panics
    ///
    /// If `bytes` is shorter than the format.
    #[inline]
    #[track_caller]
    pub const fn encode(self, components: [f64; 4], bytes: &mut [u8]) {
        let info = self.info();
        assert!(
            bytes.len() >= info.size as usize,
            "the slice is shorter than the format"
        );
        info.components.encode(components, bytes);
    }

    /// Reads a value from the first [`size`](Self::size) bytes.
    ///
    /// Components that the format lacks are filled from (0, 0, 0, 1), as in a shader. Nothing is
    /// rounded to `f32`: integers and the `Float64` formats come back exactly.
    ///
    /// ```
    /// # use vertex_pull_runtime::Format;
    /// assert_eq!(Format::Snorm8x2.decode(&[0x80, 0x7f]), [-1.0, 1.0, 0.0, 1.0]);
    /// assert_eq!(Format::Uint32.decode(&[0xff; 4])[0], f64::from(u32::MAX));
    /// ```
    ///
    /// # Panics
    ///
    /// If `bytes` is shorter than the format.
    #[inline]
    #[must_use]
    #[track_caller]
    pub const fn decode(self, bytes: &[u8]) -> [f64; 4] {
        let info = self.info();
        assert!(
            bytes.len() >= info.size as usize,
            "the slice is shorter than the format"
        );
        info.components.decode(bytes)
    }
}

impl Components {
    /// Writes the bits of every component, and leaves the other bits of `bytes` alone.
    ///
    /// A tangent is written relative to its normal, which `bytes` must hold already.
    #[inline]
    pub(crate) const fn encode(&self, value: [f64; 4], bytes: &mut [u8]) {
        let numbers = match self.last_step {
            Some(LastStep::Octahedral) => fold(value),
            Some(LastStep::Tangent) => {
                let point = [self.each[0].read(bytes), self.each[1].read(bytes)];
                return self.each[2].write_code(frame::encode_tangent(point, value), bytes);
            }
            _ => value,
        };
        let mut index = 0;
        while index < self.count as usize {
            let component = self.each[index];
            let number = match self.last_step {
                Some(LastStep::Range(range)) => range.code(numbers[index], component.width),
                _ => numbers[index],
            };
            component.write_code(component.encoding.encode(number, component.width), bytes);
            index += 1;
        }
    }

    #[inline]
    pub(crate) const fn decode(&self, bytes: &[u8]) -> [f64; 4] {
        let mut numbers = [0.0, 0.0, 0.0, 1.0];
        let mut index = 0;
        while index < self.count as usize {
            let component = self.each[index];
            let number = component.read(bytes);
            numbers[index] = match self.last_step {
                Some(LastStep::Range(range)) => range.value(number, component.width),
                _ => number,
            };
            index += 1;
        }
        match self.last_step {
            Some(LastStep::Octahedral) => unfold(numbers),
            Some(LastStep::Tangent) => {
                frame::decode_tangent([numbers[0], numbers[1]], numbers[2] as u64)
            }
            _ => numbers,
        }
    }
}

impl Component {
    /// The lowest and the highest finite number that the component holds.
    pub(crate) const fn limits(self) -> [f64; 2] {
        let Self {
            encoding, width, ..
        } = self;
        [
            encoding.decode(encoding.encode(f64::MIN, width) & mask(width), width),
            encoding.decode(encoding.encode(f64::MAX, width), width),
        ]
    }

    #[inline]
    const fn read(self, bytes: &[u8]) -> f64 {
        self.encoding.decode(self.read_code(bytes), self.width)
    }

    #[inline]
    pub(crate) const fn write_code(self, code: u64, bytes: &mut [u8]) {
        let mut at = self.first_bit as usize / 8;
        let mut remaining = (mask(self.width) as u128) << (self.first_bit % 8);
        let mut code = (code as u128) << (self.first_bit % 8);
        while remaining != 0 {
            bytes[at] = bytes[at] & !(remaining as u8) | (code & remaining) as u8;
            remaining >>= 8;
            code >>= 8;
            at += 1;
        }
    }

    #[inline]
    pub(crate) const fn read_code(self, bytes: &[u8]) -> u64 {
        let mut at = (self.first_bit + self.width).div_ceil(8) as usize;
        let mut window = 0_u128;
        while at > self.first_bit as usize / 8 {
            at -= 1;
            window = window << 8 | bytes[at] as u128;
        }
        (window >> (self.first_bit % 8)) as u64 & mask(self.width)
    }
}

impl Encoding {
    /// The code of one component, in the low `width` bits.
    #[inline]
    const fn encode(self, value: f64, width: u32) -> u64 {
        let unsigned = mask(width) as f64;
        let signed = (mask(width) >> 1) as f64;
        match (self, width) {
            (Self::Uint | Self::Uscaled, _) => round(value.clamp(0.0, unsigned)),
            (Self::Sint | Self::Sscaled, _) => round(value.clamp(-signed - 1.0, signed)),
            (Self::Unorm, _) => round(value.clamp(0.0, 1.0) * unsigned),
            (Self::Snorm, _) => round(value.clamp(-1.0, 1.0) * signed),
            (Self::Ufloat, _) => encode_small(value.clamp(0.0, f64::MAX).abs(), width - 5),
            (Self::Float, 16) => {
                (value.is_sign_negative() as u64) << 15 | encode_small(value.abs(), 10)
            }
            (Self::Float, 32) => (value as f32).clamp(f32::MIN, f32::MAX).to_bits() as u64,
            (Self::Float, _) => value.clamp(f64::MIN, f64::MAX).to_bits(),
        }
    }

    #[inline]
    const fn decode(self, code: u64, width: u32) -> f64 {
        let signed = ((code << (64 - width)) as i64 >> (64 - width)) as f64;
        match (self, width) {
            (Self::Uint | Self::Uscaled, _) => code as f64,
            (Self::Sint | Self::Sscaled, _) => signed,
            (Self::Unorm, _) => code as f64 / mask(width) as f64,
            (Self::Snorm, _) => (signed / mask(width - 1) as f64).max(-1.0),
            (Self::Ufloat, _) => decode_small(code, width - 5),
            (Self::Float, 16) => decode_small(code & mask(15), 10).copysign(signed),
            (Self::Float, 32) => f32::from_bits(code as u32) as f64,
            (Self::Float, _) => f64::from_bits(code),
        }
    }
}

#[inline]
const fn mask(width: u32) -> u64 {
    u64::MAX >> (64 - width)
}

/// The nearest integer, ties to even, in two's complement. NaN gives 0.
#[inline]
pub(super) const fn round(value: f64) -> u64 {
    // Around this number neighbouring `f64`s are 1 apart, so the addition does the rounding.
    const SHIFT: f64 = 1.5 * power_of_two(52);
    (value + SHIFT - SHIFT) as i64 as u64
}

const fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

/// A float with no sign, as in binary16:
///
/// ```text
/// | exponent + 15: 5 bits | fraction: `bits` bits |
/// ```
const fn encode_small(magnitude: f64, bits: u32) -> u64 {
    let infinity = 31 << bits;
    if magnitude.is_nan() {
        return infinity | 1 << (bits - 1);
    }
    let magnitude = magnitude.min(decode_small(infinity - 1, bits));
    // Subnormal numbers are spaced like those of the lowest exponent.
    let exponent = (magnitude.max(power_of_two(-14)).to_bits() >> 52) as i32 - 1023;
    let steps = round(magnitude * power_of_two(bits as i32 - exponent));
    // The leading 1 of `steps` carries into the exponent.
    (((exponent + 14) as u64) << bits) + steps
}

const fn decode_small(code: u64, bits: u32) -> f64 {
    match (code >> bits, code & mask(bits)) {
        (31, 0) => f64::INFINITY,
        (31, _) => f64::NAN,
        (0, fraction) => fraction as f64 * power_of_two(-14 - bits as i32),
        (exponent, fraction) => {
            (1 << bits | fraction) as f64 * power_of_two(exponent as i32 - 15 - bits as i32)
        }
    }
}

/// Projects a direction onto the octahedron |x| + |y| + |z| = 1, and lays that flat.
const fn fold([x, y, z, _]: [f64; 4]) -> [f64; 4] {
    let sum = x.abs() + y.abs() + z.abs();
    // The zero vector gives NaN here, which is encoded as 0.
    let x = x / sum;
    let y = y / sum;
    let (x, y) = if z < 0.0 { mirror(x, y) } else { (x, y) };
    [x, y, 0.0, 0.0]
}

pub(super) const fn unfold([x, y, ..]: [f64; 4]) -> [f64; 4] {
    let z = 1.0 - x.abs() - y.abs();
    let (x, y) = if z < 0.0 { mirror(x, y) } else { (x, y) };
    let length = square_root(x * x + y * y + z * z);
    [x / length, y / length, z / length, 1.0]
}

/// For a square between 1/3 and 1, from where Newton's method is exact in five steps.
pub(super) const fn square_root(square: f64) -> f64 {
    let mut root = 1.0_f64;
    let mut step = 0;
    while step < 5 {
        root = root.midpoint(square / root);
        step += 1;
    }
    root
}

/// Moves a point of the lower half across the nearest edge of the upper half's square, or back.
const fn mirror(u: f64, v: f64) -> (f64, f64) {
    let x = 1.0 - v.abs();
    let y = 1.0 - u.abs();
    (if u < 0.0 { -x } else { x }, if v < 0.0 { -y } else { y })
}
