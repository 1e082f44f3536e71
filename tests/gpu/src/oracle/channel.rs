//! One stored component: its bits, and the number that they stand for.

/// The family of a format, as its name starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Class {
    Uint,
    Sint,
    Unorm,
    Snorm,
    Uscaled,
    Sscaled,
    Float,
    Ufloat,
}

/// A run of bits in a little-endian value. Its *code* is those bits as an unsigned number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Channel {
    /// What the bits mean.
    pub class: Class,
    /// The lowest bit, counted from bit 0 of byte 0.
    pub start: u32,
    /// How many bits.
    pub bits: u32,
}

impl Channel {
    /// Its code in a value that starts at `bytes[0]`.
    #[must_use]
    pub fn get(self, bytes: &[u8]) -> u64 {
        let span = self.start as usize / 8..(self.start + self.bits).div_ceil(8) as usize;
        let highest_first = bytes[span].iter().rev();
        let window = highest_first.fold(0, |high, &byte| high << 8 | u64::from(byte));
        window >> (self.start % 8) & self.mask()
    }

    /// Writes the low bits of `code`, and no other bit.
    pub fn set(self, bytes: &mut [u8], code: u64) {
        for bit in 0..self.bits {
            let at = (self.start + bit) as usize;
            let one = (code >> bit & 1) as u8;
            bytes[at / 8] = bytes[at / 8] & !(1 << (at % 8)) | one << (at % 8);
        }
    }

    /// The number that `code` stands for.
    #[must_use]
    pub fn value(self, code: u64) -> f64 {
        let rank = self.rank(code) as f64;
        match self.class {
            Class::Uint | Class::Sint | Class::Uscaled | Class::Sscaled => rank,
            Class::Unorm | Class::Snorm => (rank / self.highest() as f64).max(-1.0),
            Class::Float if self.bits == 64 => f64::from_bits(code),
            Class::Float | Class::Ufloat if rank.abs() > self.highest() as f64 => f64::NAN,
            Class::Float | Class::Ufloat => {
                let (one, bias) = self.float_shape();
                let exponent = (rank.abs() / one).floor();
                let fraction = rank.abs() % one / one;
                let magnitude = if exponent == 0.0 {
                    fraction * (1.0 - bias).exp2()
                } else {
                    (1.0 + fraction) * (exponent - bias).exp2()
                };
                magnitude.copysign(rank)
            }
        }
    }

    /// The place of `code` in the order of the numbers: neighbours differ by 1, and zero is 0.
    #[must_use]
    pub fn rank(self, code: u64) -> i64 {
        let negative = code >> (self.bits - 1) == 1;
        match self.class {
            Class::Sint | Class::Snorm | Class::Sscaled if negative => {
                code as i64 - (1 << self.bits)
            }
            Class::Float if negative => -((code & self.mask() >> 1) as i64),
            _ => code as i64,
        }
    }

    /// Where `value` falls among the ranks, clamped to the finite range but not rounded.
    #[must_use]
    pub fn ideal_rank(self, value: f64) -> f64 {
        let highest = self.highest() as f64;
        let (rank, lowest) = match self.class {
            Class::Uint | Class::Uscaled => (value, 0.0),
            Class::Sint | Class::Sscaled => (value, -highest - 1.0),
            Class::Unorm => (value * highest, 0.0),
            Class::Snorm => (value * highest, -highest),
            Class::Float => (self.float_rank(value), -highest),
            Class::Ufloat => (self.float_rank(value), 0.0),
        };
        rank.clamp(lowest, highest)
    }

    /// Codes where decoders go wrong: the ends of the range, both sides of zero and of the sign
    /// bit, and for floats 1 and both sides of the smallest normal number.
    #[must_use]
    pub fn extremes(self) -> Vec<u64> {
        let mask = self.mask();
        let sign = 1 << (self.bits - 1);
        let mut codes = vec![0, 1, sign - 1, sign, sign + 1, mask - 1, mask];
        codes.extend([0x5555_5555_5555_5555 & mask, 0xAAAA_AAAA_AAAA_AAAA & mask]);
        if matches!(self.class, Class::Float | Class::Ufloat) {
            let normal = 1 << self.fraction_bits();
            let one = self.float_shape().1 as u64 * normal;
            let positive = [normal - 1, normal, one - 1, one, self.highest()];
            codes.extend(positive);
            if self.class == Class::Float {
                codes.extend(positive.map(|code| code | sign));
            }
        }
        match (self.class, self.bits) {
            // As floats these would be a signalling NaN, and the first integer that rounds.
            (Class::Uint | Class::Sint, 32) => codes.extend([0x7F80_0001, 0x0100_0001]),
            (Class::Float, 64) => {
                let half_step = f64::from(f32::EPSILON) / 2.0;
                let narrowed = [
                    f32::MAX.into(),
                    f32::MIN_POSITIVE.into(),
                    1.0 + half_step,
                    (1.0 + half_step).next_up(),
                    -1.0 - 3.0 * half_step,
                    2.0 - half_step,
                    1e-40,
                ];
                codes.extend(narrowed.map(f64::to_bits));
            }
            _ => {}
        }
        codes
    }

    fn mask(self) -> u64 {
        u64::MAX >> (64 - self.bits)
    }

    /// The code of the largest finite number.
    fn highest(self) -> u64 {
        let infinity = |magnitudes: u64| magnitudes >> self.fraction_bits() << self.fraction_bits();
        match self.class {
            Class::Uint | Class::Unorm | Class::Uscaled => self.mask(),
            Class::Sint | Class::Snorm | Class::Sscaled => self.mask() >> 1,
            Class::Float => infinity(self.mask() >> 1) - 1,
            Class::Ufloat => infinity(self.mask()) - 1,
        }
    }

    fn exponent_bits(self) -> u32 {
        match self.bits {
            64 => 11,
            32 => 8,
            _ => 5,
        }
    }

    fn fraction_bits(self) -> u32 {
        self.bits - self.exponent_bits() - u32::from(self.class == Class::Float)
    }

    /// How many codes share an exponent, and the exponent's bias.
    fn float_shape(self) -> (f64, f64) {
        let bias = (1 << (self.exponent_bits() - 1)) - 1;
        ((1_u64 << self.fraction_bits()) as f64, f64::from(bias))
    }

    fn float_rank(self, value: f64) -> f64 {
        let (one, bias) = self.float_shape();
        let exponent = value.abs().log2().floor().max(1.0 - bias);
        ((exponent + bias - 1.0 + value.abs() / exponent.exp2()) * one).copysign(value)
    }
}
