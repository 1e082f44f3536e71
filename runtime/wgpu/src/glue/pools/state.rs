//! All that a pool knows, and the changes that need no other memory.

#![expect(
    clippy::cast_possible_truncation,
    reason = "`PoolLimits` keeps every count below 2³²"
)]

use alloc::vec::Vec;
use core::ops::Range;

use vertex_pull_runtime::__private::{PAGE, StoredIndices, ranges_size};
use vertex_pull_runtime::MeshData;

use super::super::data::texture::TEXEL;
use super::areas::Area::{First, Heap, Table};
use super::areas::{Area, Areas};
use super::capacity::PoolLimits;
use super::holds::Holds;
use super::index_shape::WINDOW;
use super::ledger::{IndexRun, Ledger, PartRecord, Record};
use super::mesh::Mesh;
use super::outbox::Outbox;
use super::part::Part;
use super::region::Region;
use crate::error::{Error, refuse};

/// What a removed mesh or part had.
#[derive(Debug)]
pub(super) struct Freed {
    id: Option<u32>,
    pub(super) rooms: Vec<(Area, Range<u64>)>,
    /// The mesh's first vertex, until its triangles are erased for [`Pool::all`](super::pool::Pool::all).
    unerased: Option<u32>,
}

#[derive(Debug)]
pub(super) struct State {
    pub(super) ledger: Ledger,
    pub(super) limits: PoolLimits,
    pub(super) regions: Areas<Region>,
    /// The room of the meshes and parts that the pool holds.
    live: Areas,
    pub(super) holds: Holds<Freed>,
    pub(super) outbox: Outbox,
    /// The ledger's runs for each number of corners, where they are known.
    pub(super) runs: [Option<Vec<IndexRun>>; 4],
    /// Changes whenever a render bundle or indirect arguments may be out of date.
    pub(super) revision: usize,
}

impl State {
    pub(super) fn new(ledger: Ledger, limits: PoolLimits, outbox: Outbox) -> Self {
        let window = ledger.shape.is_narrow().then_some((WINDOW / PAGE).into());
        let mut regions = Areas::<Region>::default();
        regions[Table] = Region::new(0, window);
        Self {
            ledger,
            limits,
            regions,
            live: Areas::default(),
            holds: Holds::new(),
            outbox,
            runs: Default::default(),
            revision: 1,
        }
    }

    /// The room in use. A mesh keeps its vertex indices, so the holes of the table count as used.
    pub(super) fn used(&self) -> Areas {
        let mut used = self.live;
        used[Table] = self.regions[Table].end;
        used
    }

    /// The room that `data` takes.
    pub(super) fn sizes(&self, data: &MeshData) -> Result<Areas, Error> {
        let shape = self.ledger.shape;
        let vertices = data.vertex_count();
        if shape.is_narrow() && vertices >= WINDOW {
            refuse!(
                Buffer(self.ledger.label),
                "the mesh has {vertices} vertices, and 16-bit indices reach {}. Split the mesh, or \
                 build the pool with `IndexFormat::Uint32`.",
                WINDOW - 1
            );
        }
        let blocks = u64::from(index_count(data)).div_ceil(shape.block_len());
        let texels = data.heap().len() as u64 / TEXEL;
        Ok(Areas([shape.pages(vertices), texels, blocks, 0]))
    }

    /// Whether `sizes` fit the memory as it is.
    pub(super) fn has_room(&self, sizes: Areas) -> bool {
        ends(&self.regions, sizes).fits(self.ledger.capacity)
    }

    /// The capacity to move to, if there is no room for `sizes`.
    ///
    /// A move closes the holes too. But at a limit it is left to the user to ask for that, because the
    /// pool would otherwise copy all its bytes for every few meshes.
    pub(super) fn capacity_for(&mut self, sizes: Areas) -> Result<Areas, Error> {
        let packed = self.packed(sizes);
        self.check(packed)?;
        if let Some((fault, _)) = self.limits.fault(ends(&self.regions, sizes)) {
            refuse!(
                Full(self.ledger.label),
                "the pool is full, and would need {fault}. `Pool::compact` would make room, by \
                 closing the holes that removed meshes left."
            );
        }
        Ok(self.limits.grown(self.ledger.capacity, packed, sizes))
    }

    /// The capacity to move to, if meshes with these totals might find no room. It refuses only what
    /// would not fit with the best layout, no padding, and every hole filled.
    pub(super) fn capacity_to_reserve(
        &mut self,
        meshes: u64,
        bytes: u64,
        indices: u64,
    ) -> Result<Option<Areas>, Error> {
        let Ledger {
            shape, capacity, ..
        } = self.ledger;
        let layouts = &self.ledger.layouts;
        let pages = layouts
            .iter()
            .map(|it| bytes.div_ceil(u64::from(it.stride) * u64::from(PAGE)));
        let ranges = layouts
            .iter()
            .map(|it| ranges_size(&it.get()) as u64 / TEXEL * meshes);
        let room = |pages: Option<u64>, ranges: Option<u64>| {
            let texels = bytes.div_ceil(TEXEL) + ranges.unwrap_or(0);
            let blocks = indices.div_ceil(shape.block_len());
            Areas([pages.unwrap_or(0), texels, blocks, 0])
        };
        let least = room(pages.clone().min().max(Some(meshes)), ranges.clone().min());
        let mut most = room(pages.max(), ranges.max()).plus(Areas([meshes, meshes, meshes, 0]));
        // A mesh skips the rest of a window that is too short for it.
        most[Table] <<= u32::from(shape.is_narrow());
        let used = ends(&self.regions, Areas::default());
        if used.plus(most).fits(capacity) {
            return Ok(None);
        }
        let packed = self.packed(Areas::default());
        let needed = self.live.plus(least).max(packed);
        self.check(needed)?;
        let wanted = packed.plus(most).max(capacity);
        Ok(Some(self.limits.nearest(needed, wanted, most)))
    }

    /// Where the areas would end after a move, with `sizes` more.
    pub(super) fn packed(&mut self, sizes: Areas) -> Areas {
        ends(&self.packed_regions(), sizes)
    }

    fn check(&self, packed: Areas) -> Result<(), Error> {
        if let Some((fault, remedy)) = self.limits.fault(packed) {
            refuse!(
                Full(self.ledger.label),
                "the pool is full, and would need {fault}. Compacting would not help. Remove \
                 meshes, or {remedy}."
            );
        }
        Ok(())
    }

    /// The regions after a move. Recorded draws keep the old memory, so no room is held for them.
    pub(super) fn packed_regions(&mut self) -> Areas<Region> {
        let mut regions = Areas::from_fn(|area| Region::new(self.live[area], None));
        regions[Table] = self.regions[Table].clone();
        let held = self.holds.waiting().flat_map(|it| it.rooms.clone());
        for (_, pages) in held.filter(|it| it.0 == Table) {
            regions[Table].give_back(pages);
        }
        regions
    }

    /// Stores `data`, for whose `sizes` there is room, as `mesh`.
    pub(super) fn insert(&mut self, mesh: Mesh, layout: usize, data: &MeshData, sizes: Areas) {
        let mut record = Record::new(mesh, layout, data);
        record.pages = self.take(Table, sizes[Table]);
        record.texels = self.take(Heap, sizes[Heap]);
        let blocks = self.take(First, sizes[First]);
        record.parts.push(PartRecord {
            serial: 0,
            blocks: blocks.clone(),
            index_count: index_count(data),
        });

        let outbox = &mut self.outbox;
        let row = self.ledger.row(&record);
        let rows = bytemuck::bytes_of(&row).repeat(sizes[Table] as usize);
        outbox.send(Table, record.pages.start, &rows);
        outbox.send(Heap, record.texels.start, data.heap());
        let room = (First, blocks);
        let first = record.first_vertex();
        match data.stored_indices() {
            _ if data.index_count() == 0 => {
                let in_order: Vec<_> = (0..record.vertex_count).collect();
                outbox.send_indices(room, first, &in_order);
            }
            StoredIndices::Narrow(indices) => outbox.send_indices(room, first, indices),
            StoredIndices::Wide(indices) => outbox.send_indices(room, first, indices),
        }
        self.ledger.insert(record);
        self.changed();
    }

    /// Stores `indices`, which are checked and have room, as a part of a mesh that is in the pool.
    pub(super) fn add_part(&mut self, mesh: Mesh, indices: &[u32], blocks: u64) -> Part {
        let serial = self.ledger.new_serial();
        let blocks = self.take(Area::Added, blocks);
        let record = self.ledger.record_mut(mesh.id);
        let room = (Area::Added, blocks.clone());
        self.outbox
            .send_indices(room, record.first_vertex(), indices);
        record.parts.push(PartRecord {
            serial,
            blocks,
            index_count: indices.len() as u32,
        });
        Part { mesh, serial }
    }

    /// Removes a mesh with its parts. Its id goes too, unless another mesh is about to replace it.
    pub(super) fn remove(&mut self, mesh: Mesh, frees_id: bool) -> Result<(), Error> {
        let record = self.ledger.remove(mesh)?;
        self.free(Freed {
            id: frees_id.then_some(mesh.id),
            rooms: record.rooms().collect(),
            unerased: (!self.ledger.shape.is_narrow()).then(|| record.first_vertex()),
        });
        self.changed();
        Ok(())
    }

    pub(super) fn remove_part(&mut self, part: Part) -> Result<(), Error> {
        let position = self.ledger.part(part)?.1;
        if position == 0 {
            refuse!(
                Buffer(self.ledger.label),
                "the first part of mesh {} cannot go without the mesh. Call `Pool::remove`, or \
                 `Pool::replace` for other indices.",
                part.mesh.id
            );
        }
        let removed = self.ledger.record_mut(part.mesh.id).parts.remove(position);
        self.ledger.moves += 1;
        self.changed();
        self.free(Freed {
            id: None,
            rooms: alloc::vec![(removed.area(), removed.blocks)],
            unerased: None,
        });
        Ok(())
    }

    /// Lets later meshes have what no recorded draw can read any longer.
    pub(super) fn release(&mut self) {
        while let Some(released) = self.holds.pop() {
            for mut freed in released {
                freed.erase(&mut self.outbox);
                self.ledger.free_ids.extend(freed.id);
                for (area, room) in freed.rooms {
                    self.regions[area].give_back(room);
                }
            }
        }
    }

    /// One range of 32-bit indices that draws every first part, and no other triangle.
    pub(super) fn all(&mut self) -> Option<Range<u32>> {
        for freed in self.holds.waiting() {
            freed.erase(&mut self.outbox);
        }
        self.outbox.flush();
        let shape = self.ledger.shape;
        (!shape.is_narrow()).then(|| 0..(self.regions[First].end * shape.block_len()) as u32)
    }

    /// Notes that the pool's draws are no longer the same.
    pub(super) fn changed(&mut self) {
        self.runs = Default::default();
        self.revision = self.revision.wrapping_add(1);
    }

    fn take(&mut self, area: Area, size: u64) -> Range<u64> {
        self.live[area] += size;
        self.regions[area].take(size)
    }

    fn free(&mut self, freed: Freed) {
        for (area, room) in &freed.rooms {
            self.live[*area] -= room.end - room.start;
        }
        self.holds.push(freed);
        self.release();
    }
}

impl Freed {
    /// Collapses the first part's triangles, onto a vertex of their own mesh.
    fn erase(&mut self, outbox: &mut Outbox) {
        if let Some(first_vertex) = self.unerased.take()
            && let Some(room) = self.rooms.iter().find(|it| it.0 == First)
        {
            outbox.send_indices::<u32>(room.clone(), first_vertex, &[]);
        }
    }
}

/// Where the regions would end with `sizes` more.
fn ends(regions: &Areas<Region>, sizes: Areas) -> Areas {
    Areas::from_fn(|area| regions[area].end.max(regions[area].find(sizes[area]).end))
}

/// The pool gives a mesh without indices one for each vertex, so that every draw is of one kind.
fn index_count(data: &MeshData) -> u32 {
    match data.index_count() {
        0 => data.vertex_count(),
        count => count,
    }
}
