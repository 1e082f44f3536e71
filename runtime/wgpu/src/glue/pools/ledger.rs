//! Which meshes and parts a pool holds, and where.

#![expect(
    clippy::cast_possible_truncation,
    reason = "`PoolLimits` keeps every index and address below 2³²"
)]

use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::ops::Range;
use core::sync::atomic::{AtomicU32, Ordering};

use vertex_pull_runtime::__private::{PAGE, PageRow, ranges_size};
use vertex_pull_runtime::MeshData;

use super::super::data::texture::TEXEL;
use super::super::programs::pool_layout::PoolLayout;
use super::areas::Area::{Added, First, Heap, Table};
use super::areas::{Area, Areas};
use super::index_shape::IndexShape;
use super::mesh::Mesh;
use super::part::Part;
use crate::error::{Error, refuse};

/// Indices that one draw covers: a part, or several that lie together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct IndexRun {
    pub(super) first_index: u32,
    pub(super) index_count: u32,
    /// What a draw adds to the stored indices.
    pub(super) base_vertex: u32,
    /// The position of the mesh's layout among the pool's.
    pub(super) layout: usize,
}

impl IndexRun {
    pub(super) fn indices(&self) -> Range<u32> {
        self.first_index..self.first_index + self.index_count
    }
}

#[derive(Debug)]
pub(super) struct Record {
    pub(super) mesh: Mesh,
    pub(super) layout: usize,
    pub(super) vertex_count: u32,
    pub(super) bounds: [[f32; 3]; 2],
    pub(super) pages: Range<u64>,
    pub(super) texels: Range<u64>,
    /// By serial, so the first part is the first.
    pub(super) parts: Vec<PartRecord>,
}

#[derive(Clone, Debug)]
pub(super) struct PartRecord {
    pub(super) serial: u64,
    pub(super) blocks: Range<u64>,
    pub(super) index_count: u32,
}

impl Record {
    /// A mesh that has no room yet.
    pub(super) fn new(mesh: Mesh, layout: usize, data: &MeshData) -> Self {
        Self {
            mesh,
            layout,
            vertex_count: data.vertex_count(),
            bounds: data.bounds(),
            pages: 0..0,
            texels: 0..0,
            parts: Vec::with_capacity(1),
        }
    }

    pub(super) fn first_vertex(&self) -> u32 {
        self.pages.start as u32 * PAGE
    }

    pub(super) fn vertices(&self) -> Range<u32> {
        self.first_vertex()..self.first_vertex() + self.vertex_count
    }

    pub(super) fn rooms(&self) -> impl Iterator<Item = (Area, Range<u64>)> {
        let parts = self.parts.iter().map(|it| (it.area(), it.blocks.clone()));
        let own = [(Table, self.pages.clone()), (Heap, self.texels.clone())];
        own.into_iter().chain(parts)
    }
}

impl PartRecord {
    pub(super) fn area(&self) -> Area {
        if self.serial == 0 { First } else { Added }
    }
}

#[derive(Debug)]
pub(super) struct Ledger {
    /// What messages call the pool's shader.
    pub(super) label: String,
    pub(super) layouts: Vec<PoolLayout>,
    pub(super) shape: IndexShape,
    /// The size of each area on the device.
    pub(super) capacity: Areas,
    /// Changes whenever an [`IndexRun`] that was given earlier may be wrong.
    pub(super) moves: u64,
    /// Tells this pool from every other.
    number: u32,
    /// The last serial of a mesh or a part.
    serial: u64,
    /// By id. The last is never `None`.
    records: Vec<Option<Record>>,
    /// How many meshes have each layout.
    counts: Vec<u32>,
    /// The ids from this one on have never been used.
    next_id: u32,
    pub(super) free_ids: BTreeSet<u32>,
}

impl Ledger {
    pub(super) fn new(label: String, layouts: Vec<PoolLayout>, shape: IndexShape) -> Self {
        static POOLS: AtomicU32 = AtomicU32::new(0);
        Self {
            label,
            counts: vec![0; layouts.len()],
            layouts,
            shape,
            capacity: Areas::default(),
            moves: 0,
            number: POOLS.fetch_add(1, Ordering::Relaxed),
            serial: 0,
            records: Vec::new(),
            next_id: 0,
            free_ids: BTreeSet::new(),
        }
    }

    pub(super) fn records(&self) -> impl Iterator<Item = &Record> {
        self.records.iter().flatten()
    }

    /// One more than the highest id in use.
    pub(super) fn id_count(&self) -> u32 {
        self.records.len() as u32
    }

    pub(super) fn new_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    pub(super) fn new_mesh(&mut self) -> Mesh {
        let id = self.free_ids.pop_first().unwrap_or(self.next_id);
        self.next_id = self.next_id.max(id + 1);
        Mesh {
            pool: self.number,
            id,
            serial: self.new_serial(),
        }
    }

    pub(super) fn insert(&mut self, record: Record) {
        let id = record.mesh.id as usize;
        if id >= self.records.len() {
            self.records.resize_with(id + 1, || None);
        }
        self.counts[record.layout] += 1;
        self.records[id] = Some(record);
    }

    /// Takes the record out. Its id is free only once the caller puts it in `free_ids`.
    pub(super) fn remove(&mut self, mesh: Mesh) -> Result<Record, Error> {
        self.record(mesh)?;
        let record = self.records[mesh.id as usize].take().expect("it was found");
        while self.records.pop_if(|last| last.is_none()).is_some() {}
        self.counts[record.layout] -= 1;
        self.moves += 1;
        Ok(record)
    }

    #[inline]
    pub(super) fn record(&self, mesh: Mesh) -> Result<&Record, Error> {
        match self.records.get(mesh.id as usize) {
            Some(Some(record)) if record.mesh == mesh => Ok(record),
            _ => self.refuse_missing(mesh.into()),
        }
    }

    /// The record of an id that is in use.
    pub(super) fn record_mut(&mut self, id: u32) -> &mut Record {
        self.records[id as usize]
            .as_mut()
            .expect("the id is in use")
    }

    /// The record of the part's mesh, and the part's position there.
    #[inline]
    pub(super) fn part(&self, part: Part) -> Result<(&Record, usize), Error> {
        let record = self.record(part.mesh)?;
        let parts = &record.parts;
        match parts.binary_search_by_key(&part.serial, |it| it.serial) {
            Ok(position) => Ok((record, position)),
            Err(_) => self.refuse_missing(part),
        }
    }

    #[inline]
    pub(super) fn run(&self, part: Part) -> Result<IndexRun, Error> {
        let (record, position) = self.part(part)?;
        Ok(self.run_of(record, &record.parts[position]))
    }

    #[inline]
    fn run_of(&self, record: &Record, part: &PartRecord) -> IndexRun {
        let block = start(self.capacity, part.area()) + part.blocks.start;
        IndexRun {
            first_index: (block * self.shape.block_len()) as u32,
            index_count: part.index_count,
            base_vertex: self.shape.base_vertex(record.first_vertex()),
            layout: record.layout,
        }
    }

    /// The fewest draws of every first part and nothing else, in a list whose primitives have
    /// `corners` vertices. With 0, for a strip, each part is a draw.
    pub(super) fn runs(&self, corners: u32) -> Vec<IndexRun> {
        let runs = self.records().map(|it| self.run_of(it, &it.parts[0]));
        let mut runs: Vec<_> = runs.filter(|it| it.index_count > 0).collect();
        runs.sort_unstable_by_key(|it| it.first_index);
        // A part is padded with triangles of no area, which would show as points or lines.
        let padded = if corners == 3 {
            self.shape.block_len() as u32
        } else {
            1
        };
        runs.dedup_by(|next, run| {
            let count = run.index_count.next_multiple_of(padded);
            let joins = run.first_index + count == next.first_index
                && run.base_vertex == next.base_vertex
                && count.is_multiple_of(corners);
            if joins {
                run.index_count = count + next.index_count;
            }
            joins
        });
        runs
    }

    /// The row of the table for each page of a mesh.
    pub(super) fn row(&self, record: &Record) -> [u32; 4] {
        let texel = self.capacity[Table] + record.texels.start;
        let layout = &self.layouts[record.layout];
        let row = PageRow {
            vertices: (texel + ranges_size(&layout.get()) as u64 / TEXEL) as u32,
            tag: layout.tag,
            mesh: record.mesh.id,
            first_vertex: record.first_vertex(),
        };
        row.words()
    }

    /// The position of the layout of `data`, which messages call `name`.
    pub(super) fn find_layout(&self, data: &MeshData, name: &str) -> Result<usize, Error> {
        if let Some(position) = data.position_among(self.layouts.iter().map(PoolLayout::get)) {
            return Ok(position);
        }
        let strides = self.layouts.iter().map(|it| format!("{}", it.stride));
        refuse!(
            Buffer(self.label),
            "`{name}`, of stride {}, has none of the pool's layouts, whose strides are {}. Add its \
             layout to `pool(..)`.",
            data.layout().stride(),
            strides.collect::<Vec<_>>().join(", ")
        );
    }

    /// Checks that the shader `label`, whose pool has the layouts `listed`, can draw the `layout`th.
    pub(super) fn check_layout(
        &self,
        label: &str,
        listed: &[PoolLayout],
        layout: usize,
    ) -> Result<(), Error> {
        let PoolLayout { tag, stride, .. } = self.layouts[layout];
        if listed.iter().all(|it| it.tag != tag) {
            refuse!(
                Draw(label),
                "a mesh to draw has layout {layout} of the pool, of stride {stride}, which this \
                 shader does not list. Add the layout to `pool(..)`, or draw only meshes of the \
                 other layouts."
            );
        }
        Ok(())
    }

    /// [`Self::check_layout`] for every mesh.
    pub(super) fn check_layouts(&self, label: &str, listed: &[PoolLayout]) -> Result<(), Error> {
        let mut used = (0..self.layouts.len()).filter(|&layout| self.counts[layout] > 0);
        used.try_for_each(|layout| self.check_layout(label, listed, layout))
    }

    #[cold]
    fn refuse_missing<T>(&self, Part { mesh, serial }: Part) -> Result<T, Error> {
        let fault = match serial {
            _ if mesh.pool != self.number => {
                "belongs to another pool. Give it to the pool that it came from"
            }
            0 => "was removed from the pool. Drop every copy of a removed mesh and its parts",
            _ => {
                "no longer has this part, which was removed or went with `Pool::replace`. Drop \
                 every copy of a removed part"
            }
        };
        refuse!(Buffer(self.label), "mesh {} {fault}.", mesh.id);
    }
}

/// Where `area` starts in its buffer or texture, in its own units.
pub(super) fn start(capacity: Areas, area: Area) -> u64 {
    match area {
        Table | First => 0,
        Heap => capacity[Table],
        Added => capacity[First],
    }
}
