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

use super::arithmetic::{magnitude, power_of_two, round};
use super::components::{Component, Components, Encoding, LastStep, each_of_four};
use super::octahedron::{error_of_fold, fold, unfold};
use super::scale::Scale;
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
        self.encode_known(&value, &[None; 4], &self.scales(), bytes);
    }

    /// How each component rounds, unless it has the range of a mesh.
    #[inline]
    pub(crate) const fn scales(&self) -> [Scale; 4] {
        let mut scales = [Scale::UNUSED; 4];
        each_of_four!(index => if index < self.count as usize {
            scales[index] = match self.last_step {
                Some(LastStep::Range(range)) => range.scale(self.each[index].width),
                _ => Scale::of(self.each[index]),
            };
        });
        scales
    }

    /// [`Self::encode`], which is faster for the numbers that are also given as `integers`.
    ///
    /// Returns the error: the largest change of a component, or a direction's [`deviation`].
    ///
    /// [`deviation`]: super::octahedron::deviation
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn encode_known(
        &self,
        value: &[f64; 4],
        integers: &[Option<i64>; 4],
        scales: &[Scale; 4],
        bytes: &mut [u8],
    ) -> f64 {
        let [first, second, third, _] = &self.each;
        match self.last_step {
            Some(LastStep::Octahedral) => {
                let [x, y] = fold(*value);
                let codes = [scales[0].code(x).0, scales[1].code(y).0];
                first.write_code(codes[0], bytes);
                second.write_code(codes[1], bytes);
                let point = [first.decode(codes[0]), second.decode(codes[1])];
                error_of_fold(*value, point)
            }
            Some(LastStep::Tangent) => {
                let point = [first.read(bytes), second.read(bytes)];
                let (code, error) = frame::encode_tangent(point, *value);
                third.write_code(code, bytes);
                error
            }
            _ => {
                let mut worst = 0.0;
                each_of_four!(index => if index < self.count as usize {
                    let component = &self.each[index];
                    let (code, error) = component.code(value[index], integers[index], &scales[index]);
                    component.write_code(code, bytes);
                    worst = if error > worst { error } else { worst };
                });
                worst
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
    /// The lowest and the highest finite number that the component holds, and half the step that
    /// lies beyond each.
    pub(crate) const fn limits(&self) -> ([f64; 2], [f64; 2]) {
        if !matches!(self.encoding, Encoding::Float | Encoding::Ufloat) {
            let (ends, half_step) = Scale::of(*self).limits();
            return (ends, [half_step; 2]);
        }
        let last_code = self.float_code(f64::MAX);
        let highest = self.decode(last_code);
        let half_step = (highest - self.decode(last_code - 1)) / 2.0;
        match self.encoding {
            Encoding::Ufloat => ([0.0, highest], [self.decode(1) / 2.0, half_step]),
            _ => ([-highest, highest], [half_step; 2]),
        }
    }

    /// The nearest code to one number, and its distance from the number.
    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn code(&self, number: f64, integer: Option<i64>, scale: &Scale) -> (u64, f64) {
        let (integer, lowest, highest) = match (self.encoding, integer) {
            (Encoding::Uint, Some(integer)) => (integer, 0, mask(self.width) as i64),
            (Encoding::Sint, Some(integer)) => {
                let highest = (mask(self.width) >> 1) as i64;
                (integer, !highest, highest)
            }
            (Encoding::Float | Encoding::Ufloat, _) => {
                let code = self.float_code(number);
                return (code, magnitude(self.decode(code) - number));
            }
            _ => return scale.code(number),
        };
        let code = if integer < lowest { lowest } else { integer };
        let code = if code > highest { highest } else { code };
        (code as u64, magnitude((integer - code) as f64))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn float_code(&self, value: f64) -> u64 {
        match (self.encoding, self.width) {
            (Encoding::Ufloat, width) => encode_small(value.clamp(0.0, f64::MAX).abs(), width - 5),
            (_, 16) => value.to_bits() >> 63 << 15 | encode_small(value.abs(), 10),
            (_, 32) => (value as f32).clamp(f32::MIN, f32::MAX).to_bits() as u64,
            _ => value.clamp(f64::MIN, f64::MAX).to_bits(),
        }
    }

    /// The number that a code stands for. A signed code may have any higher bits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn decode(&self, code: u64) -> f64 {
        let width = self.width;
        let signed = ((code << (64 - width)) as i64 >> (64 - width)) as f64;
        match (self.encoding, width) {
            (Encoding::Uint | Encoding::Uscaled, _) => code as f64,
            (Encoding::Sint | Encoding::Sscaled, _) => signed,
            (Encoding::Unorm, _) => code as f64 / mask(width) as f64,
            (Encoding::Snorm, _) => {
                let number = signed / mask(width - 1) as f64;
                if number < -1.0 { -1.0 } else { number }
            }
            (Encoding::Ufloat, _) => decode_small(code, width - 5),
            (Encoding::Float, 16) => decode_small(code & mask(15), 10).copysign(signed),
            (Encoding::Float, 32) => f32::from_bits(code as u32) as f64,
            (Encoding::Float, _) => f64::from_bits(code),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn read(&self, bytes: &[u8]) -> f64 {
        self.decode(self.read_code(bytes))
    }

    /// Writes the low bits of `code`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn write_code(&self, code: u64, bytes: &mut [u8]) {
        // Whole words fold into the fewest shifts. Without optimisation, slicing them costs more.
        if !cfg!(debug_assertions) && self.width <= 32 && bytes.len().is_multiple_of(4) {
            self.write_in_words(code, bytes.as_chunks_mut().0);
        } else {
            self.write_in_bytes(code, bytes);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn write_in_words(&self, code: u64, words: &mut [[u8; 4]]) {
        let at = self.first_bit as usize / 32;
        let mask = mask(self.width) << (self.first_bit % 32);
        let code = code << (self.first_bit % 32) & mask;
        words[at] = (u32::from_le_bytes(words[at]) & !mask as u32 | code as u32).to_le_bytes();
        if mask >> 32 != 0 {
            let kept = u32::from_le_bytes(words[at + 1]) & !(mask >> 32) as u32;
            words[at + 1] = (kept | (code >> 32) as u32).to_le_bytes();
        }
    }

    #[expect(clippy::inline_always, reason = "see `arithmetic`")]
    #[inline(always)]
    const fn write_in_bytes(&self, code: u64, bytes: &mut [u8]) {
        let shift = self.first_bit & 7;
        let mut at = (self.first_bit >> 3) as usize;
        let mut mask = mask(self.width);
        bytes[at] = bytes[at] & !(mask << shift) as u8 | ((code & mask) << shift) as u8;
        let mut code = (code & mask) >> (8 - shift);
        mask >>= 8 - shift;
        while mask != 0 {
            at += 1;
            bytes[at] = bytes[at] & !mask as u8 | code as u8;
            code >>= 8;
            mask >>= 8;
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn read_code(&self, bytes: &[u8]) -> u64 {
        let mut at = (self.first_bit >> 3) as usize;
        let mut code = bytes[at] as u64 >> (self.first_bit & 7);
        let mut filled = 8 - (self.first_bit & 7);
        while filled < self.width {
            at += 1;
            code |= (bytes[at] as u64) << filled;
            filled += 8;
        }
        code & mask(self.width)
    }
}

#[expect(clippy::inline_always, reason = "see `arithmetic`")]
#[inline(always)]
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
    // Subnormal numbers are spaced like those of the lowest exponent.
    let exponent = match (magnitude.to_bits() >> 52) as i32 - 1023 {
        16.. => return infinity - 1,
        ..-14 => -14,
        exponent => exponent,
    };
    let steps = round(magnitude * power_of_two(bits as i32 - exponent));
    // The leading 1 of `steps` carries into the exponent.
    let code = (((exponent + 14) as u64) << bits) + steps;
    if code < infinity { code } else { infinity - 1 }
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

#[cfg(test)]
mod tests {
    use super::{Component, Encoding};

    /// Only an optimised build writes in words, so no other test reaches that way.
    #[test]
    fn both_ways_of_writing_change_only_the_bits_of_the_component() {
        const CODE: u64 = 0x9e37_79b9_7f4a_7c15;
        const BEFORE: u128 = 0xa5c3_0ff0_1234_5678_fedc_ba98_6996_3cc3;
        for (first_bit, width) in (0..96).flat_map(|bit| (1..=32).map(move |width| (bit, width))) {
            let mask = ((1 << width) - 1) << first_bit;
            let expected = BEFORE & !mask | u128::from(CODE) << first_bit & mask;
            let component = Component {
                first_bit,
                width,
                encoding: Encoding::Uint,
            };
            let mut written = [BEFORE.to_le_bytes(); 2];
            component.write_in_bytes(CODE, &mut written[0]);
            component.write_in_words(CODE, written[1].as_chunks_mut().0);
            assert_eq!(written, [expected.to_le_bytes(); 2]);
        }
    }
}
