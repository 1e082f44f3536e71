//! Moving a pool to new memory, which is how it grows and how it is compacted.
//!
//! The vertices and the indices close up. A mesh keeps its vertex indices, because its stored
//! indices hold them, and the device only copies. Recorded draws keep the old memory, which is never
//! written again.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::super::wgpu;
use super::areas::Area::{Heap, Table};
use super::areas::{Area, Areas};
use super::memory::PoolMemory;
use super::outbox::Outbox;
use super::state::State;
use super::transfers::{clear, copy};

/// A mesh's vertices, or the indices of one of its parts.
struct Item {
    id: u32,
    part: usize,
    /// The base vertex that draws the indices. Parts that share one end up together.
    window: u32,
    room: Range<u64>,
}

pub(super) struct Relocation {
    old: PoolMemory,
    new: PoolMemory,
    capacity: Areas,
    /// In their new order.
    items: Areas<Vec<Item>>,
}

impl Relocation {
    /// Changes nothing yet, so other threads can go on drawing.
    pub(super) fn new(state: &mut State, new: PoolMemory, capacity: Areas) -> Self {
        state.outbox.flush();
        let mut items = Areas::<Vec<Item>>::default();
        for record in state.ledger.records() {
            let base = state.ledger.shape.base_vertex(record.first_vertex());
            let item = |part, window, room: &Range<u64>| Item {
                id: record.mesh.id,
                part,
                window,
                room: room.clone(),
            };
            items[Heap].push(item(0, 0, &record.texels));
            for (position, part) in record.parts.iter().enumerate() {
                items[part.area()].push(item(position, base, &part.blocks));
            }
        }
        for items in &mut items.0 {
            items.retain(|it| !it.room.is_empty());
            items.sort_unstable_by_key(|it| (it.window, it.room.start));
        }
        Self {
            old: state.outbox.memory.clone(),
            new,
            capacity,
            items,
        }
    }

    /// Fills the new memory. A submit runs the user's callbacks, so the pool must not be locked.
    pub(super) fn submit(&self, device: &wgpu::Device, queue: &wgpu::Queue) {
        let Self { old, new, .. } = self;
        let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        for memory in new.copies(Heap).iter().chain(new.copies(Area::First)) {
            clear(&mut encoder, queue, memory);
        }
        for area in Area::ALL {
            let mut end = 0;
            for run in self.items[area].chunk_by(|a, b| a.room.end == b.room.start) {
                let start = run[0].room.start;
                let units = run[run.len() - 1].room.end - start;
                for (from, to) in old.copies(area).iter().zip(new.copies(area)) {
                    let from = (from, old.offset(area, start));
                    let to = (to, new.offset(area, end));
                    copy(&mut encoder, from, to, units * new.unit(area));
                }
                end += units;
            }
        }
        queue.submit([encoder.finish()]);
    }

    /// Makes the new memory the pool's.
    #[expect(clippy::cast_possible_truncation, reason = "the table is below 4 GiB")]
    pub(super) fn commit(self, state: &mut State, queue: &wgpu::Queue) {
        state.regions = state.packed_regions();
        state.holds.waiting().for_each(|it| it.rooms.clear());
        state.outbox = Outbox::new(self.new, Some(queue.clone()));
        state.changed();
        let State { ledger, outbox, .. } = state;
        ledger.capacity = self.capacity;
        ledger.moves += 1;
        for area in Area::ALL {
            let mut end = 0;
            for Item { id, part, room, .. } in &self.items[area] {
                let record = ledger.record_mut(*id);
                let room = end..end + (room.end - room.start);
                end = room.end;
                if area == Heap {
                    record.texels = room;
                } else {
                    outbox.set_windows((area, room.clone()), record.first_vertex());
                    record.parts[*part].blocks = room;
                }
            }
        }
        let mut table = vec![[0; 4]; state.regions[Table].end as usize];
        for record in ledger.records() {
            let Range { start, end } = record.pages;
            table[start as usize..end as usize].fill(ledger.row(record));
        }
        outbox.send(Table, 0, bytemuck::cast_slice(&table));
        outbox.send_windows();
    }
}
