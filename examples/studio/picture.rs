//! Comparing and saving what was drawn.

use std::fs;

use super::Result;

pub(crate) struct Picture {
    pub(crate) width: u32,
    pub(crate) height: u32,
    /// sRGB with alpha, row by row from the top.
    pub(crate) pixels: Vec<[u8; 4]>,
}

impl Picture {
    /// Says how many pixels have a channel more than `tolerance` from the reference's, and fails if
    /// any does. Two blank pictures prove nothing, so that fails too.
    pub(crate) fn compare(&self, reference: &Self, name: &str, tolerance: u8) -> Result {
        self.compare_all_but(0, reference, name, tolerance)
    }

    /// [`Self::compare`] within 1 of 255, for a reference whose positions the CPU has decoded. A
    /// driver may round a position the other way, which can move an edge over a sample. So one pixel
    /// in 10,000 may differ by more.
    pub(crate) fn compare_rounded(&self, reference: &Self, name: &str) -> Result {
        self.compare_all_but(self.pixels.len() / 10_000, reference, name, 1)
    }

    fn compare_all_but(
        &self,
        allowed: usize,
        reference: &Self,
        name: &str,
        tolerance: u8,
    ) -> Result {
        if (self.width, self.height) != (reference.width, reference.height) {
            return Err(format!("the picture and {name} have different sizes").into());
        }
        if self.pixels.windows(2).all(|pair| pair[0] == pair[1]) {
            return Err("the picture is blank".into());
        }
        let pairs = self.pixels.iter().zip(&reference.pixels);
        let different = pairs
            .filter(|(a, b)| distance(**a, **b) > tolerance)
            .count();
        let by = match tolerance {
            0 => String::new(),
            _ => format!(" by more than {tolerance} of 255"),
        };
        let total = self.pixels.len();
        let verdict = format!("{different} of {total} pixels differ from {name}{by}");
        if different > allowed {
            return Err(verdict.into());
        }
        println!("{verdict}");
        Ok(())
    }

    /// Writes a PNG file, and says so.
    pub(crate) fn save(&self, path: &str) -> Result {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width, self.height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        fs::write(path, file).map_err(|error| format!("cannot write {path}: {error}"))?;
        println!("wrote {path}");
        Ok(())
    }
}

/// The largest difference between two pixels in any channel.
pub(crate) fn distance(a: [u8; 4], b: [u8; 4]) -> u8 {
    (0..4).fold(0, |most, at| most.max(a[at].abs_diff(b[at])))
}
