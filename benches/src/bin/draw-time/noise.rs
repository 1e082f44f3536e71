//! Numbers that look random, and are the same in every run.

pub struct Noise(u32);

impl Noise {
    pub fn new(seed: u32) -> Self {
        Self(seed)
    }

    pub fn bits(&mut self) -> u16 {
        self.0 = (self.0 ^ self.0 >> 15)
            .wrapping_mul(0x2c1b_3c6d)
            .wrapping_add(1);
        (self.0 >> 16) as u16
    }

    /// From 0 to 1.
    pub fn unit(&mut self) -> f32 {
        f32::from(self.bits()) / 65_535.0
    }
}
