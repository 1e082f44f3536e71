//! A pool's buffers and textures, and the writes to them.

#![expect(
    clippy::cast_possible_truncation,
    reason = "`PoolLimits` keeps a texture below 4 GiB"
)]

use alloc::vec::Vec;
use alloc::{format, vec};
use core::mem;
use core::ops::Range;
use core::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use vertex_pull_runtime::__private::{SlotAccess::Texture, TEXTURE_WIDTH};
use wgpu::BufferUsages;

use super::super::data::upload::{create_texture, extent};
use super::super::data::{bound_pool::BoundPool, slice::Memory};
use super::super::{programs::program::Program, wgpu};
use crate::draws::{plan::TEXEL_SIZE, pool_layout::PoolLayout};
use crate::pools::capacity::{LINE, TEXEL};
use crate::pools::parts::Parts;
use crate::pools::region::Pieces;
use crate::pools::uploads::{Unsent, rectangles};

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
    is_outgrown: AtomicBool,
    id_count: AtomicU32,
}

/// The meshes that wait to be sent, and the queue that they were inserted with.
#[derive(Debug, Default)]
struct Outbox {
    queue: Option<wgpu::Queue>,
    unsent: Parts<Unsent>,
}

impl PoolMemory {
    /// Makes memory of this capacity. Whatever has the same size in `old` is taken over.
    pub(super) fn new(
        program: &Program,
        slot: usize,
        capacity: Parts<u64>,
        old: Option<&Self>,
    ) -> Self {
        let plan = &program.plan().draw;
        let device = program.device();
        let label = |what| format!("{} pool {slot} {what}", plan.label);
        let texture = |what, size: u64| create_texture(device, &label(what), size);
        let buffer = |what, size, usage| {
            Memory::Buffer(device.create_buffer(&wgpu::BufferDescriptor {
                label: Some(&label(what)),
                size,
                usage: usage | BufferUsages::COPY_SRC | BufferUsages::COPY_DST,
                mapped_at_creation: false,
            }))
        };
        let is_texture = plan.slots[slot].access == Some(Texture);
        let Parts {
            table,
            heap,
            indices,
        } = capacity;
        Self {
            program: program.clone(),
            slot,
            capacity,
            vertices: match old {
                Some(old) if (old.capacity.table, old.capacity.heap) == (table, heap) => {
                    old.vertices.clone()
                }
                _ if is_texture => texture("vertices", table + heap),
                _ => buffer("vertices", table + heap, BufferUsages::STORAGE),
            },
            indices: match old {
                Some(old) if old.capacity.indices == indices => old.indices.clone(),
                _ if is_texture => {
                    let mut both = vec![buffer("indices", indices, BufferUsages::INDEX)];
                    let is_read = plan.slots[slot].reads_indices;
                    both.extend(is_read.then(|| texture("indices", indices)));
                    both
                }
                _ => {
                    let usage = BufferUsages::INDEX | BufferUsages::STORAGE;
                    vec![buffer("indices", indices, usage)]
                }
            },
            outbox: Mutex::default(),
            is_outgrown: AtomicBool::new(false),
            id_count: old.map_or(0, Self::id_count).into(),
        }
    }

    /// Moves the meshes to memory of another capacity. If the table's capacity differs, the caller
    /// must add every mesh's rows again.
    pub(super) fn grow(&self, queue: &wgpu::Queue, capacity: Parts<u64>) -> Self {
        let old = self.capacity;
        let mut new = Self::new(&self.program, self.slot, capacity, Some(self));
        let descriptor = wgpu::CommandEncoderDescriptor::default();
        let mut encoder = self.program.device().create_command_encoder(&descriptor);
        let kept = old.zip(capacity, u64::min);
        if new.vertices != self.vertices {
            let [from, to] = [&self.vertices, &new.vertices];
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
                copy(&mut encoder, (from, 0), (to, 0), kept.indices);
            }
        }
        queue.submit([encoder.finish()]);
        new.outbox = Mutex::new(mem::take(&mut self.outbox()));
        self.is_outgrown.store(true, Ordering::Relaxed);
        new
    }

    pub(super) fn set_id_count(&self, count: u32) {
        self.id_count.store(count, Ordering::Relaxed);
    }

    pub(super) fn index_buffer(&self) -> &wgpu::Buffer {
        match &self.indices[0] {
            Memory::Buffer(buffer) => buffer,
            Memory::Texture(_) => unreachable!("the buffer comes first"),
        }
    }

    /// Lets `add` put bytes among those that the next flush sends.
    pub(super) fn send_later(&self, queue: &wgpu::Queue, add: impl FnOnce(&mut Parts<Unsent>)) {
        let mut outbox = self.outbox();
        outbox.queue.get_or_insert_with(|| queue.clone());
        add(&mut outbox.unsent);
    }

    /// Replaces a mesh's bytes in the heap.
    pub(super) fn overwrite(&self, queue: &wgpu::Queue, pieces: &Pieces, bytes: Vec<u8>) {
        let waiting = &mut self.outbox().unsent.heap;
        if waiting.cancel(pieces) {
            return waiting.add(pieces, bytes);
        }
        let mut now = Unsent::default();
        now.add(pieces, bytes);
        self.write_heap(queue, now);
    }

    /// Turns a mesh's triangles into degenerate ones. No index then leads to its other bytes.
    pub(super) fn erase(&self, queue: &wgpu::Queue, places: &Parts<Pieces>) {
        let unsent = &mut self.outbox().unsent;
        let cancelled = unsent.as_mut().zip(places.as_ref(), Unsent::cancel);
        for Range { start, end } in places.indices.iter().filter(|_| !cancelled.indices) {
            self.write_indices(queue, *start, &vec![0; (end - start) as usize]);
        }
    }

    fn write_heap(&self, queue: &wgpu::Queue, unsent: Unsent) {
        let heap = self.capacity.table;
        unsent.send(|offset, bytes| write(queue, &self.vertices, heap + offset, bytes));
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

impl BoundPool for PoolMemory {
    fn layouts(&self) -> &[PoolLayout] {
        let slot = &self.program.plan().draw.slots[self.slot];
        slot.pool.as_deref().unwrap_or_default()
    }

    fn readable_indices(&self) -> Option<&Memory> {
        match self.vertices {
            Memory::Buffer(_) => self.indices.first(),
            Memory::Texture(_) => self.indices.get(1),
        }
    }

    fn id_count(&self) -> u32 {
        self.id_count.load(Ordering::Relaxed)
    }

    fn is_outgrown(&self) -> bool {
        self.is_outgrown.load(Ordering::Relaxed)
    }

    fn flush(&self) {
        // The lock is held to the end, so that no other thread submits a draw of half a mesh.
        let mut outbox = self.outbox();
        let Some(queue) = outbox.queue.take() else {
            return;
        };
        let unsent = mem::take(&mut outbox.unsent);
        unsent
            .table
            .send(|offset, bytes| write(&queue, &self.vertices, offset, bytes));
        self.write_heap(&queue, unsent.heap);
        unsent
            .indices
            .send(|offset, bytes| self.write_indices(&queue, offset, bytes));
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

/// In a texture, both offsets and `size` must be whole lines.
fn copy(encoder: &mut wgpu::CommandEncoder, from: (&Memory, u64), to: (&Memory, u64), size: u64) {
    match (from.0, to.0) {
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
