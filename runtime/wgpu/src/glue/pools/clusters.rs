//! The list that `merge_placements` draws. The runtime's `shader/cluster.rs` draws the bytes.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::ops::Range;

use vertex_pull_runtime::__private::Cluster;

use super::super::data::slot_data::SlotData;
use super::super::data::source::{Description, Elements};
use super::super::programs::program::Program;
use super::super::wgpu;
use super::ledger::IndexRun;
use super::placement_list::Located;
use super::placement_order::Order;
use crate::error::{Error, refuse};

/// The bytes of a cluster.
pub(super) const CLUSTER_SIZE: u64 = 16;

pub(super) struct Clusters {
    program: Program,
    /// The vertex indices that each cluster takes.
    pub(super) corners: u32,
    pub(super) data: SlotData,
    /// A copy of the data, in the order of the placements.
    words: Vec<[u32; 4]>,
}

#[expect(
    clippy::cast_possible_truncation,
    reason = "`room_for` bounds the count"
)]
impl Clusters {
    pub(super) fn new(program: &Program, slot: usize, corners: u32) -> Result<Self, Error> {
        Ok(Self {
            program: program.clone(),
            corners,
            data: allocate(program, slot, 1)?,
            words: Vec::new(),
        })
    }

    pub(super) fn count(&self) -> u32 {
        self.words.len() as u32
    }

    /// The vertex indices that draw these placements.
    pub(super) fn vertices(&self, placements: Range<u32>) -> Range<u32> {
        let start_of = |first| {
            self.words
                .partition_point(|&[_, _, placement, _]| placement < first) as u32
        };
        start_of(placements.start) * self.corners..start_of(placements.end) * self.corners
    }

    /// New memory for the clusters of a list, if they do not fit or if they `must_move`.
    pub(super) fn room_for(
        &self,
        order: &Order,
        located: &Located,
        must_move: bool,
    ) -> Result<Option<SlotData>, Error> {
        let corners = self.corners;
        let counts: Vec<_> = located
            .runs
            .iter()
            .map(|run| whole(run).div_ceil(corners))
            .collect();
        let of_run = |(part, run): (usize, Range<u32>)| u64::from(counts[part]) * run.len() as u64;
        let count: u64 = order.runs().map(of_run).sum();

        let plan = &self.program.plan().draw;
        let slot = self.data.slot;
        let bindable = plan.slots[slot].max_size(&plan.limits) / CLUSTER_SIZE;
        // OpenGL counts a draw's vertices in an `i32`.
        let most = bindable.min((i32::MAX.cast_unsigned() / corners).into());
        if count > most {
            refuse!(
                Buffer(plan.label),
                "the placements make {count} clusters of up to {} triangles, and one draw holds \
                 {most}. Split the list, or use parts with fewer triangles.",
                corners / 3
            );
        }
        let room = self.data.memory.as_ref().size() / CLUSTER_SIZE;
        let new_room = (count > room).then(|| count.max(2 * room).min(most));
        let new_room = new_room.or(must_move.then_some(room));
        let allocate = |count| allocate(&self.program, slot, count);
        new_room.map(allocate).transpose()
    }

    /// Cuts a list into clusters, and sends them. `moved` is what [`Self::room_for`] returned.
    pub(super) fn replace(
        &mut self,
        queue: &wgpu::Queue,
        moved: Option<SlotData>,
        order: &Order,
        located: &Located,
    ) -> Result<(), Error> {
        if let Some(moved) = moved {
            self.data = moved;
        }
        // Each part is cut once. Its placements differ only in their number.
        let corners = self.corners;
        let mut of_parts = Vec::new();
        let mut ranges = Vec::with_capacity(located.runs.len());
        for run in &located.runs {
            let start = of_parts.len();
            of_parts.extend((0..whole(run)).step_by(corners as usize).map(|at| Cluster {
                first_index: run.first_index + at,
                last_corner: (whole(run) - at).min(corners) - 1,
                placement: 0,
                base_vertex: run.base_vertex,
                is_narrow: located.is_narrow,
            }));
            ranges.push(start..of_parts.len());
        }
        self.words.clear();
        for (part, placements) in order.runs() {
            let clusters = &of_parts[ranges[part].clone()];
            for placement in placements {
                let words = |&it| Cluster { placement, ..it }.words();
                self.words.extend(clusters.iter().map(words));
            }
        }
        let bytes = Cow::Borrowed(bytemuck::cast_slice(&self.words));
        let len = bytes.len() as u64;
        self.data.replace(queue, len, &mut [bytes].into_iter())
    }
}

/// The indices of whole triangles. As in any triangle list, those after the last are left out.
fn whole(run: &IndexRun) -> u32 {
    run.index_count / 3 * 3
}

/// Room for so many clusters, in the form that the placements' slot is read in.
fn allocate(program: &Program, slot: usize, count: u64) -> Result<SlotData, Error> {
    let description = Description {
        name: "Cluster",
        elements: Elements::Unknown,
    };
    SlotData::new(program, slot, count * CLUSTER_SIZE, description)
}
