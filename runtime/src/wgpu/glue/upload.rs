//! Data on the device, in the form that a slot reads.

use alloc::vec::Vec;
use core::fmt;
use core::ops::{Bound, Range, RangeBounds};

use super::error::{Count, refuse};
use super::slice::{Source, TEXEL_SIZE};
use super::slot::Route;
use super::{Error, Program, Slice, version, wgpu};
use crate::limits::TEXTURE_WIDTH;

/// Data on the device, in the form that a slot reads: a buffer, or under `fetch = texture` a
/// texture. [`Program::upload`] and [`Program::reserve`] make one.
///
/// A texture is written in whole texels, so that form keeps a copy of the data in memory.
///
/// ```
/// # use vertex_pull_runtime::wgpu_31::{Error, Program};
/// # fn run(program: &Program, queue: &wgpu::Queue, first: &[[f32; 3]], next: &[[f32; 3]])
/// # -> Result<(), Error> {
/// let mut points = program.upload(queue, 0, first)?;
/// let mut mesh = program.bind(&[points.slice(..)])?;
///
/// points.replace(queue, next)?;
/// mesh.rebind(&[points.slice(..)])?;
/// # Ok(())
/// # }
/// ```
pub struct Upload {
    program: Program,
    slot: usize,
    source: Source,
    /// The length of the data, in bytes. The source may hold more.
    len: u64,
    /// All that a texture holds. Empty for a buffer.
    texels: Vec<u8>,
}

impl Upload {
    /// No data yet, and room for `room` bytes.
    pub(super) fn new(program: &Program, slot: usize, room: u64) -> Result<Self, Error> {
        let plan = program.plan();
        if slot >= plan.slots.len() {
            refuse!(
                Buffer,
                plan.label,
                "data was uploaded for slot {slot}, and the shader has {}. Slots count from 0.",
                Count(plan.slots.len(), "slot")
            );
        }
        Ok(Self {
            program: program.clone(),
            slot,
            source: allocate(program, slot, room, 0)?,
            len: 0,
            texels: Vec::new(),
        })
    }

    /// A range of its bytes, to bind.
    ///
    /// An open end takes in all the room that it has, which is at least one element. So `..` stays
    /// the same slice until [`Self::replace`] needs more.
    #[must_use]
    pub fn slice(&self, bytes: impl RangeBounds<u64>) -> Slice<'_> {
        let source = self.source.as_ref();
        Slice {
            source,
            start: match bytes.start_bound() {
                Bound::Included(&start) => start,
                Bound::Excluded(&before) => before.saturating_add(1),
                Bound::Unbounded => 0,
            },
            end: match bytes.end_bound() {
                Bound::Included(&last) => last.saturating_add(1),
                Bound::Excluded(&end) => end,
                Bound::Unbounded => source.size(),
            },
        }
    }

    /// The buffer, unless it is a texture. It may be copied to and from.
    #[must_use]
    pub fn buffer(&self) -> Option<&wgpu::Buffer> {
        match &self.source {
            Source::Buffer(buffer) => Some(buffer),
            Source::Texture(_) => None,
        }
    }

    /// Replaces all the data. If there is no room for it, the upload moves to a place at least
    /// twice as large, so follow this with [`Bindings::rebind`](super::Bindings::rebind).
    ///
    /// # Errors
    ///
    /// If the data is more than the device can hold.
    pub fn replace<T: bytemuck::NoUninit>(
        &mut self,
        queue: &wgpu::Queue,
        data: &[T],
    ) -> Result<(), Error> {
        let data: &[u8] = bytemuck::cast_slice(data);
        self.resize(data.len() as u64)?;
        self.send(queue, 0, data);
        Ok(())
    }

    /// [`Self::replace`] with the parts end to end, such as a frame's meshes. They are joined in
    /// wgpu's staging memory, and go to the device in one write.
    ///
    /// # Errors
    ///
    /// As [`Self::replace`].
    pub fn replace_parts<'d, T: bytemuck::NoUninit>(
        &mut self,
        queue: &wgpu::Queue,
        parts: impl IntoIterator<Item = &'d [T], IntoIter: Clone>,
    ) -> Result<(), Error> {
        let parts = parts.into_iter().map(bytemuck::cast_slice::<T, u8>);
        let len = parts.clone().map(|part| part.len() as u64).sum();
        self.resize(len)?;
        let Some(padded) = wgpu::BufferSize::new(len.next_multiple_of(4)) else {
            return Ok(());
        };
        let Source::Buffer(buffer) = &self.source else {
            self.send_to_texture(queue, 0, parts);
            return Ok(());
        };
        // Without a view, wgpu has reported why.
        if let Some(mut staging) = queue.write_buffer_with(buffer, 0, padded) {
            let mut end = 0;
            for part in parts {
                staging.slice(end..end + part.len()).copy_from_slice(part);
                end += part.len();
            }
            staging.slice(end..).fill(0);
        }
        Ok(())
    }

    /// Overwrites a part of the data, from `offset` bytes into it.
    ///
    /// # Errors
    ///
    /// If that part reaches past the data, or shares a 4-byte word with data that stays.
    pub fn write<T: bytemuck::NoUninit>(
        &mut self,
        queue: &wgpu::Queue,
        offset: u64,
        data: &[T],
    ) -> Result<(), Error> {
        let data: &[u8] = bytemuck::cast_slice(data);
        let (label, slot, len) = (&self.program.plan().label, self.slot, self.len);
        let end = offset.saturating_add(data.len() as u64);
        if end > len {
            refuse!(
                Buffer,
                label,
                "bytes {offset}..{end} were written to the upload for buffer {slot}, which has \
                 {len}. Use `Upload::replace` to grow it."
            );
        }
        if !offset.is_multiple_of(4) || !(end.is_multiple_of(4) || end == len) {
            refuse!(
                Buffer,
                label,
                "bytes {offset}..{end} were written to the upload for buffer {slot}. Start at a \
                 multiple of 4, and end at one or at the end of the data."
            );
        }
        self.send(queue, offset, data);
        Ok(())
    }

    /// Makes room for `len` bytes. The data is lost if that takes a move.
    fn resize(&mut self, len: u64) -> Result<(), Error> {
        let room = self.source.as_ref().size();
        if len > room {
            self.source = allocate(&self.program, self.slot, len, room * 2)?;
        }
        self.len = len;
        Ok(())
    }

    fn send(&mut self, queue: &wgpu::Queue, offset: u64, data: &[u8]) {
        match &self.source {
            _ if data.is_empty() => {}
            Source::Buffer(buffer) => {
                let (words, rest) = data.split_at(data.len() / 4 * 4);
                queue.write_buffer(buffer, offset, words);
                if !rest.is_empty() {
                    let mut last = [0; 4];
                    last[..rest.len()].copy_from_slice(rest);
                    queue.write_buffer(buffer, offset + words.len() as u64, &last);
                }
            }
            Source::Texture(_) => self.send_to_texture(queue, offset, [data]),
        }
    }

    /// The parts must hold at least a byte.
    #[expect(
        clippy::cast_possible_truncation,
        reason = "`allocate` keeps a texture below 4 GiB"
    )]
    fn send_to_texture<'d>(
        &mut self,
        queue: &wgpu::Queue,
        offset: u64,
        parts: impl IntoIterator<Item = &'d [u8]>,
    ) {
        if let Source::Texture(view) = &self.source {
            self.texels.resize(self.source.as_ref().size() as usize, 0);
            let mut end = offset as usize;
            for part in parts {
                self.texels[end..][..part.len()].copy_from_slice(part);
                end += part.len();
            }
            let bytes = offset as u32..end as u32;
            send_texels(queue, view.texture(), &self.texels, bytes);
        }
    }
}

impl fmt::Debug for Upload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Upload")
            .field("slot", &self.slot)
            .field("len", &self.len)
            .field("source", &self.source)
            .finish_non_exhaustive()
    }
}

/// Makes room for `len` bytes, or for `wanted` if that is more and can still be bound whole.
fn allocate(program: &Program, index: usize, len: u64, wanted: u64) -> Result<Source, Error> {
    let (plan, limits) = (program.plan(), program.limits());
    let slot = &plan.slots[index];
    let bindable = slot.max_size(limits);
    // A buffer may be larger than one binding, and be bound in parts.
    let max_len = match slot.route {
        Route::Texture => bindable,
        _ => limits.max_buffer_size / 4 * 4,
    };
    if len > max_len {
        refuse!(
            Buffer,
            plan.label,
            "{len} bytes were uploaded for buffer {index}, and the device holds at most {max_len} \
             in one piece. Split them at `Program::max_slice_size()`, or request higher limits."
        );
    }
    let size = len.max(wanted.min(bindable)).max(slot.extent).max(1);
    let label = alloc::format!("{} buffer {index}", plan.label);
    Ok(if slot.route == Route::Texture {
        let texels = u32::try_from(size.div_ceil(TEXEL_SIZE.into())).unwrap_or(u32::MAX);
        let extent = wgpu::Extent3d {
            width: texels.min(TEXTURE_WIDTH),
            height: texels.div_ceil(TEXTURE_WIDTH),
            depth_or_array_layers: 1,
        };
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let descriptor =
            version::texture_2d(&label, extent, wgpu::TextureFormat::Rgba32Uint, usage);
        let texture = program.device().create_texture(&descriptor);
        Source::Texture(texture.create_view(&wgpu::TextureViewDescriptor::default()))
    } else {
        let copies = wgpu::BufferUsages::COPY_SRC | wgpu::BufferUsages::COPY_DST;
        Source::Buffer(program.device().create_buffer(&wgpu::BufferDescriptor {
            label: Some(&label),
            size: size.next_multiple_of(4),
            usage: program.buffer_usages() | copies,
            mapped_at_creation: false,
        }))
    })
}

/// Sends the rectangle of texels around `bytes`: a run within one row, or else whole rows.
fn send_texels(queue: &wgpu::Queue, texture: &wgpu::Texture, texels: &[u8], bytes: Range<u32>) {
    let (first, last) = (bytes.start / TEXEL_SIZE, (bytes.end - 1) / TEXEL_SIZE);
    let row = texture.width();
    let (y, height) = (first / row, last / row - first / row + 1);
    let (x, width) = match height {
        1 => (first % row, last - first + 1),
        _ => (0, row),
    };
    let start = ((y * row + x) * TEXEL_SIZE) as usize;
    queue.write_texture(
        wgpu::TexelCopyTextureInfo {
            origin: wgpu::Origin3d { x, y, z: 0 },
            ..texture.as_image_copy()
        },
        &texels[start..][..(width * height * TEXEL_SIZE) as usize],
        wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(width * TEXEL_SIZE),
            rows_per_image: None,
        },
        wgpu::Extent3d {
            width,
            height,
            depth_or_array_layers: 1,
        },
    );
}
