//! Data on the device, in the form that a slot reads.

use alloc::vec::Vec;
use core::fmt;
use core::ops::{Bound, Range, RangeBounds};

use vertex_pull_runtime::__private::SlotAccess::Texture;
use vertex_pull_runtime::__private::TEXTURE_WIDTH;

use super::super::programs::draw_plan::TEXEL_SIZE;
use super::super::programs::program::Program;
use super::super::{version, wgpu};
use super::allocation::{self, create_buffer};
use super::bound::write_padded;
use super::memory::Memory;
use super::slice::Slice;
use crate::error::{Count, Error, refuse};

/// Data on the device, in the form that a slot reads: a buffer, or under `fetch = texture` a
/// texture. [`Program::upload`] and [`Program::reserve`] make one.
///
/// A texture is written in whole texels, so that form keeps a copy of the data in memory.
///
/// ```
/// # use vertex_pull_wgpu::wgpu_31::{Error, Program};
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
    /// What a buffer may be used for, besides the slots of `program`.
    usage: wgpu::BufferUsages,
    memory: Memory,
    /// The length of the data, in bytes. The memory may hold more.
    len: u64,
    /// The bytes that `slice(..)` must cover: the data, or all that was reserved for it.
    claimed: u64,
    /// A copy of the texture's contents. Empty for a buffer.
    texels: Vec<u8>,
}

impl Program {
    /// Puts `data` on the device in the form that `slot` reads: a buffer, padded to whole words, or
    /// a texture.
    ///
    /// # Errors
    ///
    /// If there is no such slot, or the data is more than the device can hold in that form.
    pub fn upload<T: bytemuck::NoUninit>(
        &self,
        queue: &wgpu::Queue,
        slot: u32,
        data: &[T],
    ) -> Result<Upload, Error> {
        let mut upload = self.reserve(slot, size_of_val(data) as u64)?;
        upload.replace(queue, data)?;
        Ok(upload)
    }

    /// An [`Upload`] with no data yet and room for `bytes`, for where there is no queue. It can be
    /// bound at once.
    ///
    /// # Errors
    ///
    /// As [`Self::upload`].
    pub fn reserve(&self, slot: u32, bytes: u64) -> Result<Upload, Error> {
        let slot = slot as usize;
        let plan = self.plan();
        if slot >= plan.draw.slots.len() {
            refuse!(
                Buffer(plan.label),
                "data was uploaded for slot {slot}, and the shader has {}. Slots count from 0.",
                Count(plan.draw.slots.len(), "slot")
            );
        }
        Upload::new(self, slot, bytes, wgpu::BufferUsages::empty())
    }
}

impl Upload {
    pub(super) fn new(
        program: &Program,
        slot: usize,
        bytes: u64,
        usage: wgpu::BufferUsages,
    ) -> Result<Self, Error> {
        Ok(Self {
            program: program.clone(),
            slot,
            usage,
            memory: allocate(program, slot, usage, bytes, 0)?,
            len: 0,
            claimed: bytes,
            texels: Vec::new(),
        })
    }

    pub(super) fn len(&self) -> u64 {
        self.len
    }

    /// A range of the upload's bytes, to bind.
    ///
    /// A range without an end covers all the reserved room, which is at least one element. So `..`
    /// stays the same slice until [`Self::replace`] needs more room. Room that is left over from
    /// larger data is covered only as far as the device can bind it.
    #[must_use]
    pub fn slice(&self, bytes: impl RangeBounds<u64>) -> Slice<'_> {
        let memory = self.memory.as_ref();
        let start = match bytes.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(&before) => before.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let bindable = start.saturating_add(self.program.max_slot_size(self.slot));
        Slice {
            memory,
            start,
            end: match bytes.end_bound() {
                Bound::Included(&last) => last.saturating_add(1),
                Bound::Excluded(&end) => end,
                Bound::Unbounded if self.claimed <= bindable => memory.size().min(bindable),
                Bound::Unbounded => memory.size(),
            },
            pool: None,
        }
    }

    /// The buffer, unless the upload is a texture. The buffer may be copied to and from.
    #[must_use]
    pub fn buffer(&self) -> Option<&wgpu::Buffer> {
        match &self.memory {
            Memory::Buffer(buffer) => Some(buffer),
            Memory::Texture(_) => None,
        }
    }

    /// Replaces all the data. If there is no room for it, the upload moves to a place at least
    /// twice as large, so follow this with [`Bindings::rebind`](super::super::Bindings::rebind).
    ///
    /// # Errors
    ///
    /// If the data is more than the device can hold, or the device is out of memory or lost. The
    /// old data then stays.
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
        let Memory::Buffer(buffer) = &self.memory else {
            self.send_to_texture(queue, 0, parts);
            return Ok(());
        };
        // If this gives `None`, wgpu has reported the error.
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

    /// Writes `data` at `offset` bytes: over a part of the data, or into the room after it.
    ///
    /// # Errors
    ///
    /// If that part reaches past the room, or shares a 4-byte word with data that stays.
    pub fn write<T: bytemuck::NoUninit>(
        &mut self,
        queue: &wgpu::Queue,
        offset: u64,
        data: &[T],
    ) -> Result<(), Error> {
        let data: &[u8] = bytemuck::cast_slice(data);
        let Self { slot, len, .. } = *self;
        let label = &self.program.plan().label;
        let end = offset.saturating_add(data.len() as u64);
        let room = self.memory.as_ref().size();
        if end > room {
            refuse!(
                Buffer(label),
                "bytes {offset}..{end} were written to the upload for buffer {slot}, which has \
                 room for {room}. Use `replace` to grow it."
            );
        }
        if !offset.is_multiple_of(4) || !(end.is_multiple_of(4) || end >= len) {
            refuse!(
                Buffer(label),
                "bytes {offset}..{end} were written to the upload for buffer {slot}. Start at a \
                 multiple of 4, and end at a multiple of 4 or at the end of the data."
            );
        }
        self.len = len.max(end);
        self.claimed = self.claimed.max(end);
        self.send(queue, offset, data);
        Ok(())
    }

    /// Makes room for `len` bytes. If that takes new memory, the data is lost.
    fn resize(&mut self, len: u64) -> Result<(), Error> {
        let room = self.memory.as_ref().size();
        if len > room {
            self.memory = allocate(&self.program, self.slot, self.usage, len, room * 2)?;
        }
        self.len = len;
        self.claimed = len;
        Ok(())
    }

    fn send(&mut self, queue: &wgpu::Queue, offset: u64, data: &[u8]) {
        match &self.memory {
            _ if data.is_empty() => {}
            Memory::Buffer(buffer) => write_padded(queue, buffer, offset, data),
            Memory::Texture(_) => self.send_to_texture(queue, offset, [data]),
        }
    }

    /// The parts must hold at least a byte.
    #[expect(clippy::cast_possible_truncation, reason = "`allocate` bounds it")]
    fn send_to_texture<'d>(
        &mut self,
        queue: &wgpu::Queue,
        offset: u64,
        parts: impl IntoIterator<Item = &'d [u8]>,
    ) {
        if let Memory::Texture(view) = &self.memory {
            self.texels.resize(self.memory.as_ref().size() as usize, 0);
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
            .field("source", &self.memory)
            .finish_non_exhaustive()
    }
}

/// Makes room for `len` bytes, or for `wanted` if that is more and can still be bound whole.
fn allocate(
    program: &Program,
    index: usize,
    usage: wgpu::BufferUsages,
    len: u64,
    wanted: u64,
) -> Result<Memory, Error> {
    let plan = &program.plan().draw;
    let slot = &plan.slots[index];
    let bindable = slot.max_size(&plan.limits);
    // A buffer may be larger than one binding, and be bound in parts.
    let max_len = match slot.access {
        Some(Texture) => bindable,
        _ => plan.limits.buffer / 4 * 4,
    };
    if slot.extent > max_len {
        refuse!(
            Buffer(plan.label),
            "one element of buffer {index} reaches to byte {}, and the device holds at most \
             {max_len} in one piece. Give the attributes lower offsets, or request higher limits.",
            slot.extent
        );
    }
    if len > max_len {
        refuse!(
            Buffer(plan.label),
            "{len} bytes were uploaded for buffer {index}, and the device holds at most \
             {max_len} in one piece. Split the data at `Program::max_slice_size()`, or request \
             higher limits."
        );
    }
    let size = len.max(wanted.min(bindable)).max(slot.extent).max(1);
    let label = alloc::format!("{} buffer {index}", plan.label);
    if slot.access == Some(Texture) {
        create_texture(program.device(), &label, size)
    } else {
        let copies = wgpu::BufferUsages::COPY_SRC | wgpu::BufferUsages::COPY_DST;
        let usage = program.buffer_usages() | usage | copies;
        create_buffer(program.device(), &label, usage, size, []).map(Memory::Buffer)
    }
}

/// A texture that holds `size` bytes.
pub(crate) fn create_texture(
    device: &wgpu::Device,
    label: &str,
    size: u64,
) -> Result<Memory, Error> {
    let copies = wgpu::TextureUsages::COPY_SRC | wgpu::TextureUsages::COPY_DST;
    let texels = u32::try_from(size.div_ceil(TEXEL_SIZE.into())).unwrap_or(u32::MAX);
    let descriptor = version::texture_descriptor! {
        label: Some(label),
        size: extent(texels.min(TEXTURE_WIDTH), texels.div_ceil(TEXTURE_WIDTH)),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba32Uint,
        usage: wgpu::TextureUsages::TEXTURE_BINDING | copies,
        view_formats: &[],
    };
    allocation::allocate(device, label, size, || {
        let texture = device.create_texture(&descriptor);
        Memory::Texture(texture.create_view(&wgpu::TextureViewDescriptor::default()))
    })
}

/// Sends the rectangle of texels around `bytes`: a run within one line, or else whole lines.
fn send_texels(queue: &wgpu::Queue, texture: &wgpu::Texture, texels: &[u8], bytes: Range<u32>) {
    let [first, last] = [bytes.start, bytes.end - 1].map(|byte| byte / TEXEL_SIZE);
    let line = texture.width();
    let y = first / line;
    let height = last / line - y + 1;
    let (x, width) = match height {
        1 => (first % line, last - first + 1),
        _ => (0, line),
    };
    let start = ((y * line + x) * TEXEL_SIZE) as usize;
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
        extent(width, height),
    );
}

pub(crate) fn extent(width: u32, height: u32) -> wgpu::Extent3d {
    wgpu::Extent3d {
        width,
        height,
        depth_or_array_layers: 1,
    }
}
