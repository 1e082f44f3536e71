//! The bytes behind [`Vertices`](super::vertices::Vertices). Nothing here is generic, so it is compiled once
//! for all element types.

use alloc::borrow::Cow;
use alloc::sync::Arc;
use alloc::vec::Vec;

use vertex_pull_runtime::__private::SlotAccess::Texture;

use super::super::allocation::create_buffer;
use super::super::{programs::program::Program, wgpu};
use super::bound::write_padded;
use super::memory::Memory;
use super::source::{Description, Held, Published, Source};
use super::storage::Storage;
use super::texture::{LINE, TEXEL, create_texture, write_texels};
use crate::error::{Error, refuse};

/// Bytes on the device, in the form that a slot reads: a buffer or a texture.
pub(crate) struct SlotData {
    program: Program,
    pub(crate) slot: usize,
    pub(crate) memory: Memory,
    pub(crate) shared: Arc<Published>,
    /// The same, as a slice lends it to bindings.
    pub(crate) source: Arc<dyn Source>,
    /// A copy of the texture's contents, because a texture is written in whole texels. Empty for a buffer.
    texels: Vec<u8>,
    /// After a shorter `replace`, the memory may still hold old data up to this byte.
    stale_end: u64,
}

impl SlotData {
    /// No data, and room for `bytes`.
    #[allow(clippy::arc_with_non_send_sync, reason = "only on the web")]
    pub(crate) fn new(
        program: &Program,
        slot: usize,
        bytes: u64,
        description: Description,
    ) -> Result<Self, Error> {
        let memory = allocate(program, slot, bytes, 0)?;
        let held = Held {
            claimed: bytes,
            ..Held::filled(memory.clone(), 0)
        };
        let shared = Arc::new(Published::new(description, held));
        Ok(Self {
            program: program.clone(),
            slot,
            memory,
            source: shared.clone(),
            shared,
            texels: Vec::new(),
            stale_end: 0,
        })
    }

    /// The length of the data. The memory may hold more.
    pub(crate) fn len(&self) -> u64 {
        self.shared.held.lock().len
    }

    /// The data as a storage buffer, if it is in one and is not empty.
    pub(crate) fn storage<T>(&self) -> Option<Storage<[T]>> {
        match &self.memory {
            Memory::Buffer(buffer) if buffer.usage().contains(wgpu::BufferUsages::STORAGE) => {
                let size = self.len().next_multiple_of(4);
                (size > 0).then(|| Storage::borrowed(buffer, size, self.source.clone()))
            }
            _ => None,
        }
    }

    /// Shows bindings the memory and its length. This comes after the write, so that no draw on another
    /// thread sees elements that are not there yet.
    fn publish(&self, len: u64, keeps_claim: bool) {
        self.shared.update(|held| {
            held.memory = self.memory.clone();
            held.len = len;
            held.claimed = len.max(if keeps_claim { held.claimed } else { 0 });
        });
    }

    /// Replaces all the data with `parts`, which have `len` bytes together.
    pub(crate) fn replace(
        &mut self,
        queue: &wgpu::Queue,
        len: u64,
        parts: &mut dyn Iterator<Item = Cow<'_, [u8]>>,
    ) -> Result<(), Error> {
        self.make_room(len)?;
        self.stale_end = self.stale_end.max(self.len());
        match (&self.memory, wgpu::BufferSize::new(len.next_multiple_of(4))) {
            (_, None) => {}
            (Memory::Texture(_), _) => self.send_to_texture(queue, 0, parts),
            (Memory::Buffer(buffer), Some(padded)) => {
                // If this gives `None`, wgpu has reported the error.
                if let Some(mut staging) = queue.write_buffer_with(buffer, 0, padded) {
                    let mut end = 0;
                    for part in parts {
                        staging.slice(end..end + part.len()).copy_from_slice(&part);
                        end += part.len();
                    }
                    staging.slice(end..).fill(0);
                }
            }
        }
        self.publish(len, false);
        Ok(())
    }

    /// Writes `data` at `offset`, and keeps all other bytes.
    pub(crate) fn write(
        &mut self,
        queue: &wgpu::Queue,
        offset: u64,
        data: &[u8],
    ) -> Result<(), Error> {
        let end = offset.saturating_add(data.len() as u64);
        if data.is_empty() {
            return Ok(());
        }
        if !offset.is_multiple_of(4) || !(end.is_multiple_of(4) || end >= self.len()) {
            refuse!(
                Buffer(self.program.plan().label),
                "bytes {offset}..{end} were written to the vertices for buffer {}. Start at a \
                 multiple of 4, and end at a multiple of 4 or at the end of the data.",
                self.slot
            );
        }
        if let Some(old) = self.make_room(end)? {
            self.copy_from(queue, &old);
        }
        // Clears old data between the end and `offset`. In a buffer, the last word is padded already.
        let gap = match self.memory {
            Memory::Buffer(_) => self.len().next_multiple_of(4),
            Memory::Texture(_) => self.len(),
        };
        #[expect(clippy::cast_possible_truncation, reason = "that data was in memory")]
        if let stale @ 1.. = offset.min(self.stale_end).saturating_sub(gap) {
            self.send(queue, gap, &alloc::vec![0; stale as usize]);
        }
        self.send(queue, offset, data);
        self.publish(self.len().max(end), true);
        Ok(())
    }

    fn send(&mut self, queue: &wgpu::Queue, offset: u64, data: &[u8]) {
        match &self.memory {
            Memory::Buffer(buffer) => write_padded(queue, buffer, offset, data),
            Memory::Texture(_) => self.send_to_texture(queue, offset, [data]),
        }
    }

    /// Moves to new memory if there is no room for `len` bytes, and then returns the old memory.
    fn make_room(&mut self, len: u64) -> Result<Option<Memory>, Error> {
        let room = self.memory.as_ref().size();
        if len <= room {
            return Ok(None);
        }
        let new = allocate(&self.program, self.slot, len, room * 2)?;
        Ok(Some(core::mem::replace(&mut self.memory, new)))
    }

    /// Fills new memory with all of the old, which a shader may have written to.
    fn copy_from(&mut self, queue: &wgpu::Queue, old: &Memory) {
        if let (Memory::Buffer(old), Memory::Buffer(new)) = (old, &self.memory) {
            let descriptor = wgpu::CommandEncoderDescriptor::default();
            let mut encoder = self.program.device().create_command_encoder(&descriptor);
            encoder.copy_buffer_to_buffer(old, 0, new, 0, old.size());
            queue.submit([encoder.finish()]);
        } else if !self.texels.is_empty() {
            let texels = core::mem::take(&mut self.texels);
            self.send_to_texture(queue, 0, [texels.as_slice()]);
        }
    }

    /// The parts must hold at least a byte.
    #[expect(clippy::cast_possible_truncation, reason = "`allocate` bounds it")]
    fn send_to_texture(
        &mut self,
        queue: &wgpu::Queue,
        offset: u64,
        parts: impl IntoIterator<Item: AsRef<[u8]>>,
    ) {
        if let Memory::Texture(view) = &self.memory {
            self.texels.resize(self.memory.as_ref().size() as usize, 0);
            let mut end = offset as usize;
            for part in parts {
                let part = part.as_ref();
                self.texels[end..][..part.len()].copy_from_slice(part);
                end += part.len();
            }
            // A run within a line, or else whole lines, is one write. No other thread's submit splits it.
            let is_in_a_line = offset / LINE == (end as u64 - 1) / LINE;
            let unit = if is_in_a_line { TEXEL } else { LINE };
            let start = offset - offset % unit;
            let texels = &self.texels[start as usize..end.next_multiple_of(unit as usize)];
            write_texels(queue, view, start, texels);
        }
    }
}

/// Makes room for `len` bytes, or for `wanted` if that is more and can still be bound whole.
fn allocate(program: &Program, index: usize, len: u64, wanted: u64) -> Result<Memory, Error> {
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
        // The data may serve other pipelines, which fetch it in another way or compute on it.
        let mut usage = wgpu::BufferUsages::VERTEX
            | wgpu::BufferUsages::COPY_SRC
            | wgpu::BufferUsages::COPY_DST;
        let limits = program.device().limits();
        let has_storage = limits.max_storage_buffers_per_shader_stage > 0;
        usage.set(wgpu::BufferUsages::STORAGE, has_storage);
        create_buffer(program.device(), &label, usage, size, []).map(Memory::Buffer)
    }
}
