//! A pool's buffers and textures, and the writes to them.

#![expect(
    clippy::cast_possible_truncation,
    reason = "`PoolLimits` keeps a texture below 4 GiB"
)]

use alloc::vec::Vec;
use alloc::{format, vec};
use core::mem;
use core::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use vertex_pull_runtime::__private::{SlotAccess::Texture, TEXTURE_WIDTH};
use wgpu::BufferUsages;

use super::super::data::allocation::create_buffer;
use super::super::data::memory::Memory;
use super::super::data::texture::{create_texture, extent};
use super::super::programs::draw_plan::TEXEL_SIZE;
use super::super::programs::program::Program;
use super::super::wgpu;
use super::capacity::{LINE, TEXEL};
use super::parts::Parts;
use super::region::Pieces;
use super::uploads::{Unsent, rectangles};
use crate::error::Error;

/// The fewest bytes to bind: a row of the table, and a texel of the heap.
const LEAST: u64 = 2 * TEXEL;

/// The memory of one capacity. Bindings share it with the pool.
#[derive(Debug)]
pub(super) struct PoolMemory {
    program: Program,
    slot: usize,
    pub(super) capacity: Parts<u64>,
    /// The table, then the heap.
    pub(super) vertices: Memory,
    /// The index buffer. A copy in a texture follows, if an accessor needs one.
    indices: Vec<Memory>,
    outbox: Mutex<Outbox>,
}

/// What a thread that changes the pool shares with threads that set its bindings.
#[derive(Debug, Default)]
struct Outbox {
    /// The queue that the waiting meshes were inserted with.
    queue: Option<wgpu::Queue>,
    unsent: Parts<Unsent>,
    id_count: u32,
    is_outgrown: bool,
}

impl PoolMemory {
    /// Makes memory of this capacity. Whatever has the same size in `old` is taken over. A capacity
    /// of 0 gives memory that can be bound, and is never written.
    pub(super) fn new(
        program: &Program,
        slot: usize,
        capacity: Parts<u64>,
        old: Option<&Self>,
    ) -> Result<Self, Error> {
        let plan = &program.plan().draw;
        let device = program.device();
        let label = |what| format!("{} pool {slot} {what}", plan.label);
        let texture = |what, size: u64| create_texture(device, &label(what), size.max(LEAST));
        let buffer = |what, size: u64, usage| {
            let usage = usage | BufferUsages::COPY_SRC | BufferUsages::COPY_DST;
            create_buffer(device, &label(what), usage, size.max(LEAST), []).map(Memory::Buffer)
        };
        let is_texture = plan.slots[slot].access == Some(Texture);
        let Parts {
            table,
            heap,
            indices,
        } = capacity;
        Ok(Self {
            program: program.clone(),
            slot,
            capacity,
            vertices: match old {
                Some(old) if (old.capacity.table, old.capacity.heap) == (table, heap) => {
                    old.vertices.clone()
                }
                _ if is_texture => texture("vertices", table + heap)?,
                _ => buffer("vertices", table + heap, BufferUsages::STORAGE)?,
            },
            indices: match old {
                Some(old) if old.capacity.indices == indices => old.indices.clone(),
                _ if is_texture => {
                    let mut both = vec![buffer("indices", indices, BufferUsages::INDEX)?];
                    let is_read = plan.slots[slot].reads_indices;
                    both.extend(is_read.then(|| texture("indices", indices)).transpose()?);
                    both
                }
                _ => {
                    let usage = BufferUsages::INDEX | BufferUsages::STORAGE;
                    vec![buffer("indices", indices, usage)?]
                }
            },
            outbox: Mutex::default(),
        })
    }

    /// Moves the meshes to memory of another capacity. If the table's capacity differs, the caller
    /// must add every mesh's rows again.
    pub(super) fn grow(&self, queue: &wgpu::Queue, capacity: Parts<u64>) -> Result<Self, Error> {
        let old = self.capacity;
        let mut new = Self::new(&self.program, self.slot, capacity, Some(self))?;
        let descriptor = wgpu::CommandEncoderDescriptor::default();
        let mut encoder = self.program.device().create_command_encoder(&descriptor);
        let kept = old.zip(capacity, u64::min);
        if new.vertices != self.vertices {
            let [from, to] = [&self.vertices, &new.vertices];
            clear(&mut encoder, queue, to);
            copy(&mut encoder, (from, 0), (to, 0), kept.table);
            copy(
                &mut encoder,
                (from, old.table),
                (to, capacity.table),
                kept.heap,
            );
        }
        for (from, to) in self.indices.iter().zip(&new.indices) {
            if from != to {
                clear(&mut encoder, queue, to);
                copy(&mut encoder, (from, 0), (to, 0), kept.indices);
            }
        }
        // From here on no flush writes to the old memory, so the copy misses nothing. The lock is
        // not held over the submit, which runs the user's callbacks.
        let outgrown = Outbox {
            is_outgrown: true,
            ..Outbox::default()
        };
        new.outbox = Mutex::new(mem::replace(&mut self.outbox(), outgrown));
        queue.submit([encoder.finish()]);
        Ok(new)
    }

    pub(super) fn index_buffer(&self) -> &wgpu::Buffer {
        match &self.indices[0] {
            Memory::Buffer(buffer) => buffer,
            Memory::Texture(_) => unreachable!("the buffer comes first"),
        }
    }

    /// Lets `add` put bytes among those that the next flush sends.
    pub(super) fn send_later(
        &self,
        queue: &wgpu::Queue,
        id_count: u32,
        add: impl FnOnce(&mut Parts<Unsent>),
    ) {
        let mut outbox = self.outbox();
        outbox.queue.get_or_insert_with(|| queue.clone());
        outbox.id_count = id_count;
        add(&mut outbox.unsent);
    }

    /// Replaces a mesh's bytes in the heap. No submit of another thread sees only some of them.
    pub(super) fn overwrite(
        &self,
        queue: &wgpu::Queue,
        pieces: &Pieces,
        bytes: Vec<u8>,
    ) -> Result<(), Error> {
        let mut outbox = self.outbox();
        if outbox.unsent.heap.cancel(pieces) {
            outbox.unsent.heap.add(pieces, bytes);
            return Ok(());
        }
        drop(outbox);
        let table = self.capacity.table;
        let mut runs = Pieces::new();
        for piece in pieces {
            match runs.last_mut() {
                Some(run) if run.end == table + piece.start => run.end = table + piece.end,
                _ => runs.push(table + piece.start..table + piece.end),
            }
        }
        if let Memory::Texture(_) = self.vertices {
            runs = runs.into_iter().flat_map(rectangles).collect();
        }
        match &runs[..] {
            [] => {}
            [run] => write(queue, &self.vertices, run.start, &bytes),
            _ => self.write_together(queue, runs, &bytes)?,
        }
        Ok(())
    }

    /// Spreads `bytes` over `runs` of the vertices in one submit. In a texture, each is a rectangle.
    fn write_together(&self, queue: &wgpu::Queue, runs: Pieces, bytes: &[u8]) -> Result<(), Error> {
        let device = self.program.device();
        let label = format!("{} pool {} mesh", self.program.plan().label, self.slot);
        let size = bytes.len() as u64;
        let buffer = &create_buffer(device, &label, BufferUsages::COPY_SRC, size, [(0, bytes)])?;
        let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        let mut offset = 0;
        for Range { start, end } in runs {
            match &self.vertices {
                Memory::Buffer(to) => {
                    encoder.copy_buffer_to_buffer(buffer, offset, to, start, end - start);
                }
                Memory::Texture(to) => {
                    let layout = wgpu::TexelCopyBufferLayout {
                        offset,
                        bytes_per_row: Some(LINE as u32),
                        rows_per_image: None,
                    };
                    let from = wgpu::TexelCopyBufferInfo { buffer, layout };
                    encoder.copy_buffer_to_texture(from, texel_at(to, start), texels(end - start));
                }
            }
            offset += end - start;
        }
        queue.submit([encoder.finish()]);
        Ok(())
    }

    /// Turns a mesh's triangles into degenerate ones. No index then leads to its other bytes.
    pub(super) fn erase(&self, queue: &wgpu::Queue, id_count: u32, places: &Parts<Pieces>) {
        let mut outbox = self.outbox();
        outbox.id_count = id_count;
        let unsent = &mut outbox.unsent;
        let cancelled = unsent.as_mut().zip(places.as_ref(), Unsent::cancel);
        for Range { start, end } in places.indices.iter().filter(|_| !cancelled.indices) {
            self.write_indices(queue, *start, &vec![0; (end - start) as usize]);
        }
    }

    fn write_indices(&self, queue: &wgpu::Queue, offset: u64, bytes: &[u8]) {
        for memory in &self.indices {
            write(queue, memory, offset, bytes);
        }
    }

    fn outbox(&self) -> MutexGuard<'_, Outbox> {
        self.outbox.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl PoolMemory {
    pub(super) fn readable_indices(&self) -> Option<&Memory> {
        match self.vertices {
            Memory::Buffer(_) => self.indices.first(),
            Memory::Texture(_) => self.indices.get(1),
        }
    }

    pub(super) fn flush(&self) -> Option<u32> {
        // The lock is held to the end, so that no other thread submits a draw of half a mesh.
        let mut outbox = self.outbox();
        if let Some(queue) = outbox.queue.take() {
            let Parts {
                table,
                heap,
                indices,
            } = mem::take(&mut outbox.unsent);
            let heap_start = self.capacity.table;
            table.send(|offset, bytes| write(&queue, &self.vertices, offset, bytes));
            heap.send(|offset, bytes| write(&queue, &self.vertices, heap_start + offset, bytes));
            // Last, because a draw that was recorded earlier finds a mesh through its indices.
            indices.send(|offset, bytes| self.write_indices(&queue, offset, bytes));
        }
        (!outbox.is_outgrown).then_some(outbox.id_count)
    }
}

/// In a texture, `offset` and the length must be whole texels.
fn write(queue: &wgpu::Queue, memory: &Memory, offset: u64, bytes: &[u8]) {
    match memory {
        Memory::Buffer(buffer) => queue.write_buffer(buffer, offset, bytes),
        Memory::Texture(view) => {
            for Range { start, end } in rectangles(offset..offset + bytes.len() as u64) {
                let size = texels(end - start);
                let layout = wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(size.width * TEXEL_SIZE),
                    ..Default::default()
                };
                let part = &bytes[(start - offset) as usize..(end - offset) as usize];
                queue.write_texture(texel_at(view, start), part, layout, size);
            }
        }
    }
}

/// wgpu clears unwritten memory in the first submit that reads it, and so undoes a write that another
/// thread makes during that submit. So a pool's memory is cleared before any other thread has it.
/// Writing one texel makes wgpu clear the whole texture.
fn clear(encoder: &mut wgpu::CommandEncoder, queue: &wgpu::Queue, memory: &Memory) {
    match memory {
        Memory::Buffer(buffer) => encoder.clear_buffer(buffer, 0, None),
        Memory::Texture(_) => write(queue, memory, 0, &[0; TEXEL_SIZE as usize]),
    }
}

/// In a texture, both offsets and `size` must be whole lines.
fn copy(encoder: &mut wgpu::CommandEncoder, from: (&Memory, u64), to: (&Memory, u64), size: u64) {
    match (from.0, to.0) {
        _ if size == 0 => {}
        (Memory::Buffer(old), Memory::Buffer(new)) => {
            encoder.copy_buffer_to_buffer(old, from.1, new, to.1, size);
        }
        (Memory::Texture(old), Memory::Texture(new)) => {
            encoder.copy_texture_to_texture(
                texel_at(old, from.1),
                texel_at(new, to.1),
                texels(size),
            );
        }
        _ => unreachable!("a pool keeps its fetch"),
    }
}

fn texel_at(view: &wgpu::TextureView, byte: u64) -> wgpu::TexelCopyTextureInfo<'_> {
    let x = (byte % LINE / TEXEL) as u32;
    let y = (byte / LINE) as u32;
    wgpu::TexelCopyTextureInfo {
        origin: wgpu::Origin3d { x, y, z: 0 },
        ..view.texture().as_image_copy()
    }
}

/// The rectangle of `size` bytes: a part of one line, or whole lines.
fn texels(size: u64) -> wgpu::Extent3d {
    let count = (size / TEXEL) as u32;
    extent(count.min(TEXTURE_WIDTH), count.div_ceil(TEXTURE_WIDTH))
}
