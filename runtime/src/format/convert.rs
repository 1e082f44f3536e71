//! Numbers to bytes and back, on the CPU.
//!
//! Numbers are `f64`, which holds every component of every format exactly.

#![expect(
    clippy::cast_possible_truncation,
    clippy::cast_possible_wrap,
    clippy::cast_precision_loss,
    clippy::cast_sign_loss,
    reason = "converting is the job, and every value is in range before it is cast"
)]

use super::arithmetic::{power_of_two, round, worse};
use super::components::{Component, Components, Encoding, LastStep, each_of_four};
use super::octahedron::{error_of_fold, fold, unfold};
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
        self.encode_known(value, [None; 4], bytes);
    }

    /// [`Self::encode`], which is faster for the numbers that are also given as `integers`.
    ///
    /// Returns the error: the largest change of a component, or a direction's [`deviation`].
    ///
    /// [`deviation`]: super::octahedron::deviation
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn encode_known(
        &self,
        value: [f64; 4],
        integers: [Option<i64>; 4],
        bytes: &mut [u8],
    ) -> f64 {
        let [first, second, third, _] = self.each;
        match self.last_step {
            Some(LastStep::Octahedral) => {
                let [x, y] = fold(value);
                let x = first.write(x, None, None, bytes);
                let y = second.write(y, None, None, bytes);
                error_of_fold(value, [x, y])
            }
            Some(LastStep::Tangent) => {
                let point = [first.read(bytes), second.read(bytes)];
                let (code, error) = frame::encode_tangent(point, value);
                third.write_code(code, bytes);
                error
            }
            last_step => {
                let mut error = 0.0;
                each_of_four!(index => if index < self.count as usize {
                    let stored = self.each[index].write(value[index], integers[index], last_step, bytes);
                    error = worse(error, stored - value[index]);
                });
                error
            }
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
            Some(LastStep::Octahedral) => unfold([numbers[0], numbers[1]]),
            Some(LastStep::Tangent) => {
                frame::decode_tangent([numbers[0], numbers[1]], numbers[2] as u64)
            }
            _ => numbers,
        }
    }
}

impl Component {
    /// The lowest and the highest finite number that the component holds.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn limits(self) -> [f64; 2] {
        let Self {
            encoding, width, ..
        } = self;
        [
            encoding.decode(encoding.encode(f64::MIN, width) & mask(width), width),
            encoding.decode(encoding.encode(f64::MAX, width), width),
        ]
    }

    /// The lowest and the highest finite number that is within half a step of the
    /// [limits](Self::limits).
    pub(crate) const fn tolerance(self) -> [f64; 2] {
        let Self {
            encoding, width, ..
        } = self;
        let [lowest, highest] = self.limits();
        let last_step = highest - encoding.decode(encoding.encode(highest, width) ^ 1, width);
        let first_step = match encoding {
            Encoding::Ufloat => encoding.decode(1, width),
            _ => last_step,
        };
        [
            (lowest - first_step / 2.0).max(f64::MIN),
            (highest + last_step / 2.0).min(f64::MAX),
        ]
    }

    /// Writes the nearest code to one number, and returns the number that the code stands for.
    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn write(
        self,
        number: f64,
        integer: Option<i64>,
        last_step: Option<LastStep>,
        bytes: &mut [u8],
    ) -> f64 {
        let Self {
            encoding, width, ..
        } = self;
        if let Some(LastStep::Range(range)) = last_step {
            let code = range.nearest_code(number, width);
            self.write_code(code, bytes);
            return range.value(code as f64, width);
        }
        let largest = mask(width) as i64;
        let code = match (encoding, integer) {
            (Encoding::Uint, Some(integer)) => clamp(integer, 0, largest),
            (Encoding::Sint, Some(integer)) => clamp(integer, !(largest >> 1), largest >> 1),
            _ => encoding.encode(number, width),
        };
        self.write_code(code, bytes);
        encoding.decode(code, width)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn read(self, bytes: &[u8]) -> f64 {
        self.encoding.decode(self.read_code(bytes), self.width)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn write_code(self, code: u64, bytes: &mut [u8]) {
        let mask = (mask(self.width) as u128) << (self.first_bit % 64);
        let code = (code as u128) << (self.first_bit % 64) & mask;
        let at = self.first_bit as usize / 64 * 8;
        write_word(
            bytes,
            at,
            read_word(bytes, at) & !(mask as u64) | code as u64,
        );
        if mask >> 64 != 0 {
            let kept = read_word(bytes, at + 8) & !((mask >> 64) as u64);
            write_word(bytes, at + 8, kept | (code >> 64) as u64);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn read_code(self, bytes: &[u8]) -> u64 {
        let at = self.first_bit as usize / 64 * 8;
        let shift = self.first_bit % 64;
        let mut code = read_word(bytes, at) >> shift;
        if shift + self.width > 64 {
            code |= read_word(bytes, at + 8) << (64 - shift);
        }
        code & mask(self.width)
    }
}

/// The eight bytes at `at`, or as many as there are.
#[cfg_attr(not(debug_assertions), inline(always))]
const fn read_word(bytes: &[u8], at: usize) -> u64 {
    let bytes = bytes.split_at(at).1;
    if let Some(word) = bytes.first_chunk() {
        return u64::from_le_bytes(*word);
    }
    let mut word = [0; 8];
    word.split_at_mut(bytes.len()).0.copy_from_slice(bytes);
    u64::from_le_bytes(word)
}

/// The opposite of [`read_word`].
#[cfg_attr(not(debug_assertions), inline(always))]
const fn write_word(bytes: &mut [u8], at: usize, word: u64) {
    let bytes = bytes.split_at_mut(at).1;
    match bytes.first_chunk_mut() {
        Some(whole) => *whole = word.to_le_bytes(),
        None => bytes.copy_from_slice(word.to_le_bytes().split_at(bytes.len()).0),
    }
}

/// In two's complement.
#[inline]
const fn clamp(integer: i64, lowest: i64, highest: i64) -> u64 {
    let above = if integer < lowest { lowest } else { integer };
    (if above > highest { highest } else { above }) as u64
}

impl Encoding {
    /// The code of one component, in the low `width` bits.
    #[cfg_attr(not(debug_assertions), inline(always))]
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

    #[cfg_attr(not(debug_assertions), inline(always))]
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

/// A float with no sign, as in binary16:
///
/// ```text
/// | exponent + 15: 5 bits | fraction: `bits` bits |
/// ```
#[inline]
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

#[inline]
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
