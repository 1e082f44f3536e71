//! Comparing and saving what was drawn.

use std::{fs, slice};

use super::{Gpu, Result};

pub(crate) struct Picture {
    pub(crate) width: u32,
    pub(crate) height: u32,
    /// sRGB with alpha, row by row from the top.
    pub(crate) pixels: Vec<[u8; 4]>,
}

impl Picture {
    /// Reads back a texture of four bytes a pixel.
    pub(crate) fn read(gpu: &Gpu, texture: &wgpu::Texture) -> Result<Self> {
        let wgpu::Extent3d { width, height, .. } = texture.size();
        let pitch = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let bytes = gpu.download(u64::from(pitch) * u64::from(height), |encoder, buffer| {
            let layout = wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(pitch),
                ..Default::default()
            };
            let to = wgpu::TexelCopyBufferInfo { buffer, layout };
            encoder.copy_texture_to_buffer(texture.as_image_copy(), to, texture.size());
            Ok(())
        })?;
        let rows = bytes.chunks(pitch as usize);
        let pixels = rows.flat_map(|row| &row.as_chunks().0[..width as usize]);
        Ok(Self {
            width,
            height,
            pixels: pixels.copied().collect(),
        })
    }

    /// Says how many pixels have a channel more than `tolerance` from the reference's, and fails if
    /// any does. Two blank pictures prove nothing, so that fails too.
    pub(crate) fn compare(&self, reference: &Self, name: &str, tolerance: u8) -> Result {
        self.compare_between(slice::from_ref(reference), name, tolerance)
    }

    /// [`Self::compare`] for a reference that has several right pictures. Each channel may lie
    /// anywhere between its lowest and its highest value in `references`.
    pub(crate) fn compare_between(&self, references: &[Self], name: &str, tolerance: u8) -> Result {
        let size = |picture: &Self| (picture.width, picture.height);
        if references.iter().any(|it| size(it) != size(self)) {
            return Err(format!("the picture and {name} have different sizes").into());
        }
        if self.pixels.windows(2).all(|pair| pair[0] == pair[1]) {
            return Err("the picture is blank".into());
        }
        let differs = |&(at, pixel): &(usize, &[u8; 4])| {
            (0..4).any(|channel| {
                let value = pixel[channel];
                let mut others = references.iter().map(|it| it.pixels[at][channel]);
                others
                    .clone()
                    .all(|it| it < value.saturating_sub(tolerance))
                    || others.all(|it| it > value.saturating_add(tolerance))
            })
        };
        let different = self.pixels.iter().enumerate().filter(differs).count();
        let by = match tolerance {
            0 => String::new(),
            _ => format!(" by more than {tolerance} of 255"),
        };
        let total = self.pixels.len();
        let verdict = format!("{different} of {total} pixels differ from {name}{by}");
        if different > 0 {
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
