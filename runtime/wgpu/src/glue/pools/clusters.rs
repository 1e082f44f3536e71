//! The list that `merge_placements` draws. The runtime's `shader/cluster.rs` draws the bytes.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use vertex_pull_runtime::__private::Cluster;

use super::super::data::memory::Memory;
use super::super::data::slot_data::SlotData;
use super::super::data::source::{Description, Elements};
use super::super::data::storage::Storage;
use super::super::programs::program::Program;
use super::super::wgpu;
use super::culling::Culling;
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
    /// The clusters of all placements.
    all: SlotData,
    pub(super) count: u32,
    /// What [`Self::cut`] has made for [`Self::send`].
    unsent: Vec<[u32; 4]>,
    culling: Option<Culling>,
}

impl Clusters {
    pub(super) fn new(program: &Program, slot: usize, corners: u32) -> Result<Self, Error> {
        Ok(Self {
            program: program.clone(),
            corners,
            all: allocate(program, slot, 1)?,
            count: 0,
            unsent: Vec::new(),
            culling: None,
        })
    }

    /// Cuts the placements into clusters, and changes nothing that a draw sees. Returns new memory if
    /// they do not fit, or if `must_move`.
    #[expect(clippy::cast_possible_truncation, reason = "`most` bounds the count")]
    pub(super) fn cut(
        &mut self,
        order: &Order,
        located: &Located,
        must_move: bool,
    ) -> Result<Option<SlotData>, Error> {
        let corners = self.corners;
        // As in any triangle list, indices after the last whole triangle are left out.
        let whole = |run: &IndexRun| run.index_count / 3 * 3;
        let counts = Vec::from_iter(located.runs.iter().map(|run| whole(run).div_ceil(corners)));
        let of_runs = order
            .runs()
            .map(|(part, run)| u64::from(counts[part]) * run.len() as u64);
        let count: u64 = of_runs.sum();

        let plan = &self.program.plan().draw;
        let slot = self.all.slot;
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
        let room = self.all.memory.as_ref().size() / CLUSTER_SIZE;
        let new_room = (count > room).then(|| count.max(2 * room).min(most));
        let new_room = new_room.or(must_move.then_some(room));
        let moved = new_room
            .map(|it| allocate(&self.program, slot, it))
            .transpose()?;

        // Each part is cut once. Its placements differ only in their number.
        let mut of_parts = Vec::new();
        let mut ranges = Vec::with_capacity(counts.len());
        for (run, &count) in located.runs.iter().zip(&counts) {
            ranges.push(of_parts.len()..of_parts.len() + count as usize);
            of_parts.extend((0..count).map(|number| Cluster {
                first_index: run.first_index + number * corners,
                last_corner: (whole(run) - number * corners).min(corners) - 1,
                placement: 0,
                base_vertex: run.base_vertex,
                is_narrow: located.is_narrow,
            }));
        }
        self.unsent.resize(count as usize, [0; 4]);
        let mut places = self.unsent.iter_mut();
        for (part, placements) in order.runs() {
            let clusters = &of_parts[ranges[part].clone()];
            for placement in placements {
                for (&cluster, place) in clusters.iter().zip(&mut places) {
                    *place = Cluster {
                        placement,
                        ..cluster
                    }
                    .words();
                }
            }
        }
        Ok(moved)
    }

    /// Sends what [`Self::cut`] has made. `moved` is what that call returned, so there is room.
    #[expect(clippy::cast_possible_truncation, reason = "`cut` bounds the count")]
    pub(super) fn send(
        &mut self,
        queue: &wgpu::Queue,
        moved: Option<SlotData>,
    ) -> Result<(), Error> {
        if let Some(moved) = moved {
            self.all = moved;
        }
        self.count = self.unsent.len() as u32;
        let bytes = Cow::Borrowed(bytemuck::cast_slice(&self.unsent));
        self.all
            .replace(queue, bytes.len() as u64, &mut [bytes].into_iter())
    }

    /// The clusters that a draw binds: those that the mask shows, or else all.
    pub(super) fn drawn(&self) -> Memory {
        let shown = self.culling.as_ref().and_then(Culling::shown);
        shown.map_or(&self.all.memory, |it| &it.memory).clone()
    }

    /// The arguments of the indirect draw, if a mask is applied.
    pub(super) fn arguments(&self) -> Option<&wgpu::Buffer> {
        Some(&self.culling.as_ref()?.shown()?.totals)
    }

    pub(super) fn mask(
        &mut self,
        placements: u32,
        name: &'static str,
    ) -> Result<Storage<[u32]>, Error> {
        let culling = match &mut self.culling {
            Some(culling) => culling,
            none => none.insert(Culling::new(&self.program, self.corners, name)?),
        };
        culling.mask(placements)
    }

    pub(super) fn apply_mask(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        placements: u32,
    ) -> Result<(), Error> {
        match self.culling.as_mut().filter(|it| it.covers(placements)) {
            Some(culling) => culling.apply(encoder, &self.all.memory, self.count),
            None => refuse!(
                Resource(self.program.plan().label),
                "no mask has a word for each of the {placements} placements. Call `mask()` again \
                 whenever the list has grown, and write to that buffer."
            ),
        }
    }

    /// Shows all of a new list, which has so many placements.
    pub(super) fn unmask(&mut self, placements: u32) {
        if let Some(culling) = &mut self.culling {
            culling.lift(placements);
        }
    }

    /// Applies the last mask to clusters that have followed the pool.
    pub(super) fn mask_again(&mut self, queue: &wgpu::Queue) -> Result<(), Error> {
        match self.culling.as_mut().filter(|it| it.shown().is_some()) {
            Some(culling) => culling.apply_again(queue, &self.all.memory, self.count),
            None => Ok(()),
        }
    }

    /// Repeats [`Self::mask_again`] if the last mask reached the device only after that call.
    pub(super) fn settle_mask(&mut self, queue: &wgpu::Queue) -> Result<(), Error> {
        if self.culling.as_ref().is_some_and(Culling::is_behind) {
            self.mask_again(queue)?;
        }
        Ok(())
    }
}

/// Room for so many clusters, in the form that the placements' slot is read in.
fn allocate(program: &Program, slot: usize, count: u64) -> Result<SlotData, Error> {
    let description = Description {
        name: "Cluster",
        elements: Elements::Unknown,
    };
    SlotData::new(program, slot, count * CLUSTER_SIZE, description)
}
