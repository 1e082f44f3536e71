//! Which meshes a pool holds, and where.

#![expect(
    clippy::cast_possible_truncation,
    reason = "`PoolLimits` keeps every index and address below 2³²"
)]

use alloc::collections::BTreeSet;
use alloc::vec;
use alloc::vec::Vec;
use core::sync::atomic::{AtomicUsize, Ordering};

use vertex_pull_runtime::__private::{PAGE, PageRow};

use super::super::programs::draw_plan::DrawPlan;
use super::capacity::{PoolLimits, TEXEL};
use super::contents::{Accepted, Contents};
use super::parts::Parts;
use super::region::{Pieces, Region};
use crate::error::{Count, Error, refuse};

/// What the user holds of a mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Ticket {
    pool: usize,
    /// Tells the mesh from those that had its id before.
    serial: u64,
    pub(crate) id: u32,
    pub(crate) first_vertex: u32,
    pub(crate) vertex_count: u32,
    pub(crate) first_index: u32,
    pub(crate) index_count: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub(crate) ticket: Ticket,
    layout: usize,
    /// The rows are in one piece, and so are the indices.
    pub(crate) places: Parts<Pieces>,
}

#[derive(Debug)]
pub(crate) struct Ledger {
    pub(crate) accepted: Accepted,
    pub(crate) limits: PoolLimits,
    /// Tells this pool from every other.
    number: usize,
    inserted: u64,
    /// By id. The last is never `None`.
    records: Vec<Option<Record>>,
    free_ids: BTreeSet<usize>,
    regions: Parts<Region>,
    /// The size that the memory on the device must have.
    pub(crate) capacity: Parts<u64>,
}

impl Ledger {
    pub(crate) fn new(plan: &DrawPlan, slot: usize) -> Result<Self, Error> {
        static POOLS: AtomicUsize = AtomicUsize::new(0);

        let planned = plan.slots.get(slot).filter(|it| it.access.is_some());
        let Some((planned, layouts)) = planned.and_then(|it| Some((it, it.pool.clone()?))) else {
            refuse!(
                Buffer(plan.label),
                "a pool was asked for in slot {slot}, where the shader has none. Slots count from \
                 0, and `buffers = [pool(Vertex)]` declares a pool."
            );
        };
        Ok(Self {
            accepted: Accepted {
                label: plan.label.clone(),
                layouts,
            },
            capacity: Parts::default(),
            limits: PoolLimits::new(plan, planned),
            number: POOLS.fetch_add(1, Ordering::Relaxed),
            inserted: 0,
            records: Vec::new(),
            free_ids: BTreeSet::new(),
            regions: Parts::default(),
        })
    }

    pub(crate) fn records(&self) -> impl Iterator<Item = &Record> {
        self.records.iter().flatten()
    }

    /// One more than the highest id in use.
    pub(crate) fn id_count(&self) -> u32 {
        self.records.len() as u32
    }

    pub(crate) fn used(&self) -> Parts<u64> {
        self.regions.as_ref().map(|region| region.used)
    }

    /// How many indices there are, up to the end of the last mesh's.
    pub(crate) fn index_count(&self) -> u32 {
        (self.regions.indices.end / 4) as u32
    }

    /// Finds room for a mesh, and raises the capacity if that is needed.
    pub(crate) fn insert(&mut self, mesh: &Contents, indices: &[u32]) -> Result<Record, Error> {
        let label = &self.accepted.label;
        let count = mesh.vertex_count;
        // Finding the largest index is vectorised. The slower search runs only if that index is bad.
        let is_past_the_end = |index: u32| index as usize >= count;
        if is_past_the_end(indices.iter().fold(0, |largest, &index| largest.max(index)))
            && let Some(at) = indices.iter().position(|&index| is_past_the_end(index))
        {
            refuse!(
                Buffer(label),
                "the index at position {at} is {}, and the mesh's vertices are 0..{count}. Count \
                 each mesh's indices from its own first vertex.",
                indices[at]
            );
        }
        let sizes = Parts {
            table: vec![(count as u64).div_ceil(PAGE.into()) * TEXEL],
            heap: vec![mesh.bytes.len() as u64],
            indices: vec![(size_of_val(indices) as u64).next_multiple_of(self.limits.index_unit)],
        };
        let places = self.regions.as_mut().zip(sizes, Region::take);
        match self.limits.capacity(label, self.capacity, self.ends()) {
            Ok(capacity) => self.capacity = capacity,
            Err(refusal) => {
                self.give_back(&places);
                return Err(refusal);
            }
        }

        let id = self.free_ids.pop_first().unwrap_or_else(|| {
            self.records.push(None);
            self.records.len() - 1
        });
        self.inserted += 1;
        let start = |pieces: &Pieces| pieces.first().map_or(0, |piece| piece.start);
        let record = Record {
            ticket: Ticket {
                pool: self.number,
                serial: self.inserted,
                id: id as u32,
                first_vertex: (start(&places.table) / TEXEL) as u32 * PAGE,
                vertex_count: count as u32,
                first_index: (start(&places.indices) / 4) as u32,
                index_count: indices.len() as u32,
            },
            layout: mesh.layout,
            places,
        };
        Ok(self.records[id].insert(record).clone())
    }

    /// Raises the capacity, so that such meshes fit after the last one. It refuses only what would
    /// not fit with the best layout, no padding, and every hole filled.
    pub(crate) fn reserve(&mut self, meshes: u32, bytes: u64, indices: u64) -> Result<(), Error> {
        let Accepted { label, layouts } = &self.accepted;
        let meshes = u64::from(meshes);
        let pages = layouts
            .iter()
            .map(|it| bytes.div_ceil(u64::from(it.stride) * u64::from(PAGE)));
        let ranges = layouts.iter().map(|it| it.ranges_size() as u64 * meshes);
        let room = |pages: Option<u64>, ranges: Option<u64>, padding: Parts<u64>| {
            let bare = Parts {
                table: pages.unwrap_or(0).saturating_mul(TEXEL),
                heap: bytes.saturating_add(ranges.unwrap_or(0)),
                indices: indices.saturating_mul(4),
            };
            bare.zip(padding, u64::saturating_add)
        };
        let fewest_pages = pages.clone().min().max(Some(meshes));
        let least = room(fewest_pages, ranges.clone().min(), Parts::default());
        let padding = Parts {
            table: TEXEL,
            heap: TEXEL,
            indices: self.limits.index_unit,
        };
        let most = room(pages.max(), ranges.max(), padding.map(|it| it * meshes));
        let least = self.used().zip(least, u64::saturating_add);
        let most = self.ends().zip(most, u64::saturating_add);
        let needed = self.limits.nearest(least.zip(self.ends(), u64::max), most);
        self.capacity = self.limits.capacity(label, self.capacity, needed)?;
        Ok(())
    }

    /// Where new vertices for a mesh go in the heap.
    pub(crate) fn overwrite(&self, ticket: &Ticket, mesh: &Contents) -> Result<&Pieces, Error> {
        let record = self.record(ticket)?;
        let count = ticket.vertex_count as usize;
        if (mesh.layout, mesh.vertex_count) != (record.layout, count) {
            refuse!(
                Buffer(self.accepted.label),
                "mesh {} has {} of layout {}, and was written with {} of layout {}. To change \
                 either, remove the mesh and insert another.",
                ticket.id,
                Count(count, "element"),
                record.layout,
                mesh.vertex_count,
                mesh.layout
            );
        }
        Ok(&record.places.heap)
    }

    /// Frees a mesh's id and room. Returns the room.
    pub(crate) fn remove(&mut self, ticket: &Ticket) -> Result<Parts<Pieces>, Error> {
        let places = self.record(ticket)?.places.clone();
        self.give_back(&places);
        self.records[ticket.id as usize] = None;
        self.free_ids.insert(ticket.id as usize);
        while self.records.pop_if(|last| last.is_none()).is_some() {
            self.free_ids.remove(&self.records.len());
        }
        Ok(places)
    }

    /// A mesh's rows of the table. They change when the table's capacity does.
    pub(crate) fn rows(&self, record: &Record) -> Vec<u8> {
        let layout = &self.accepted.layouts[record.layout];
        let start = record.places.heap.first().map_or(0, |it| it.start);
        let row = PageRow {
            vertices: ((self.capacity.table + start + layout.ranges_size() as u64) / TEXEL) as u32,
            tag: layout.tag,
            mesh: record.ticket.id,
            first_vertex: record.ticket.first_vertex,
        };
        let pages = record.ticket.vertex_count.div_ceil(PAGE);
        bytemuck::bytes_of(&row.words()).repeat(pages as usize)
    }

    fn record(&self, ticket: &Ticket) -> Result<&Record, Error> {
        let label = &self.accepted.label;
        let id = ticket.id;
        if ticket.pool != self.number {
            refuse!(
                Buffer(label),
                "mesh {id} belongs to another pool. Give it to the pool that it came from."
            );
        }
        match self.records.get(id as usize) {
            Some(Some(record)) if record.ticket == *ticket => Ok(record),
            _ => refuse!(
                Buffer(label),
                "mesh {id} was removed from the pool. Drop every copy of a removed mesh."
            ),
        }
    }

    fn ends(&self) -> Parts<u64> {
        self.regions.as_ref().map(|region| region.end)
    }

    fn give_back(&mut self, places: &Parts<Pieces>) {
        let regions = self.regions.as_mut();
        regions.zip(places.as_ref(), Region::give_back);
    }
}

impl Record {
    /// The mesh's indices as they are stored. Repeating the last one pads them with no triangle.
    pub(crate) fn stored_indices(&self, indices: &[u32]) -> Vec<u8> {
        let first = self.ticket.first_vertex;
        let size: u64 = self.places.indices.iter().map(|it| it.end - it.start).sum();
        let last = indices.last().map_or(0, |index| first + index);
        let mut stored = vec![last.to_ne_bytes(); size as usize / 4];
        for (place, index) in stored.iter_mut().zip(indices) {
            *place = (first + index).to_ne_bytes();
        }
        stored.into_flattened()
    }
}
