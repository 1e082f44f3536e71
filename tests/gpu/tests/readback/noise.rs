//! Repeatable filler for buffers, so that a test case holds a seed in place of kilobytes.

use gpu_tests::oracle::{Channel, Class};

/// Steele, Lea and Flood's `SplitMix64`.
pub(crate) struct Noise(pub(crate) u64);

impl Noise {
    pub(crate) fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    pub(crate) fn below(&mut self, bound: usize) -> usize {
        usize::try_from(self.bits() % bound as u64).unwrap()
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub(crate) fn bytes(&mut self, length: usize) -> Vec<u8> {
        let words: Vec<u64> = (0..length.div_ceil(8)).map(|_| self.bits()).collect();
        bytemuck::cast_slice(&words)[..length].to_vec()
    }

    /// A number from 0 up to 1.
    pub(crate) fn fraction(&mut self) -> f64 {
        f64::from_bits(1_f64.to_bits() | self.bits() >> 12) - 1.0
    }

    /// Any code of `channel`. Wide floats mostly get a size that `f16` can hold: random bits
    /// would overflow, and then any result is allowed.
    #[expect(clippy::cast_possible_truncation)]
    pub(crate) fn code(&mut self, channel: Channel) -> u64 {
        if channel.class != Class::Float || channel.bits == 16 || self.below(8) == 0 {
            return self.bits() >> (64 - channel.bits);
        }
        let value = (self.fraction() * 30.0 - 15.0).exp2() * self.pick(&[1.0, -1.0]);
        match channel.bits {
            32 => (value as f32).to_bits().into(),
            _ => value.to_bits(),
        }
    }

    /// The numbers below `count`, in any order.
    pub(crate) fn shuffled(&mut self, count: u32) -> Vec<u32> {
        let mut numbers: Vec<u32> = (0..count).collect();
        for last in (1..numbers.len()).rev() {
            numbers.swap(last, self.below(last + 1));
        }
        numbers
    }
}
