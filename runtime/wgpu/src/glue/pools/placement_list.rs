//! What [`Placements`](super::placements::Placements) share with their bindings, and with the threads
//! that draw them. Nothing here is generic.
//!
//! Whoever needs both locks takes the pool's first.

use alloc::borrow::Cow;
use alloc::format;
use alloc::sync::Arc;
use alloc::vec::Vec;

use wgpu_sync::Mutex;

use super::super::data::slot_data::SlotData;
use super::super::data::source::{Description, Elements, Held, Source};
use super::super::programs::program::Program;
use super::super::wgpu;
use super::clusters::Clusters;
use super::culling::{Culling, Shown};
use super::ledger::{IndexRun, Ledger};
use super::placement_order::Order;
use crate::error::{Error, ErrorKind, refuse};

pub(super) struct SharedList {
    /// What bindings follow: the elements, with the clusters to draw as their companion.
    elements: Arc<dyn Source>,
    pub(super) list: Mutex<List>,
}

pub(super) struct List {
    pub(super) elements: SlotData,
    pub(super) order: Order,
    pub(super) located: Located,
    /// Present under `merge_placements`.
    pub(super) clusters: Option<Clusters>,
    /// Present once the user has asked for a mask.
    pub(super) culling: Option<Culling>,
}

/// Where a pool had the parts of an [`Order`].
#[derive(Default)]
pub(super) struct Located {
    /// The ledger's `moves` at that time.
    moves: u64,
    /// One for each of the order's `parts`.
    pub(super) runs: Vec<IndexRun>,
    /// The layouts among them, each once.
    pub(super) layouts: Vec<usize>,
    /// Where the vertex indices of the last of their meshes end.
    pub(super) vertex_end: u32,
    pub(super) is_narrow: bool,
}

impl SharedList {
    /// An empty list of elements of the type `name`.
    pub(super) fn new(program: &Program, slot: usize, name: &'static str) -> Result<Self, Error> {
        let plan = &program.plan().draw;
        let elements = Elements::Of(plan.slots[slot].layout.clone());
        let clusters = plan
            .cluster_corners
            .map(|corners| Clusters::new(program, slot, corners));
        let list = List {
            elements: SlotData::new(program, slot, 0, Description { name, elements })?,
            order: Order::default(),
            located: Located::default(),
            clusters: clusters.transpose()?,
            culling: None,
        };
        list.publish(true);
        Ok(Self {
            elements: list.elements.source.clone(),
            list: Mutex::new(list),
        })
    }
}

impl Source for SharedList {
    fn description(&self) -> &Description {
        self.elements.description()
    }

    fn revision(&self) -> usize {
        self.elements.revision()
    }

    fn now(&self) -> Held {
        self.elements.now()
    }
}

impl core::fmt::Debug for SharedList {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.elements.fmt(f)
    }
}

impl List {
    /// Takes a new list, and leaves the old order in `order` for its memory to be used again.
    pub(super) fn replace(
        &mut self,
        queue: &wgpu::Queue,
        order: &mut Order,
        located: Located,
        elements: Cow<'_, [u8]>,
    ) -> Result<(), Error> {
        // Both allocations come before either write, so that an error changes nothing.
        let moved = match &self.clusters {
            Some(clusters) => clusters.room_for(order, &located, false)?,
            None => None,
        };
        let len = elements.len() as u64;
        self.elements
            .replace(queue, len, &mut [elements].into_iter())?;
        if let Some(clusters) = &mut self.clusters {
            clusters.replace(queue, moved, order, &located)?;
        }
        if let Some(culling) = &mut self.culling {
            culling.lift(order.len);
        }
        core::mem::swap(&mut self.order, order);
        self.located = located;
        self.publish(true);
        Ok(())
    }

    /// Catches up with the pool. Unless one of the list's own parts has moved, that takes no work for
    /// each placement.
    pub(super) fn follow(
        &mut self,
        label: &str,
        queue: &wgpu::Queue,
        ledger: &Ledger,
    ) -> Result<(), Error> {
        let first = self.order.parts.first();
        let is_its_pool = first.is_none_or(|&it| ledger.run(it).is_ok());
        if is_its_pool && ledger.moves == self.located.moves {
            return Ok(());
        }
        let located = Located::new(label, &self.order, ledger)?;
        if let Some(clusters) = &mut self.clusters
            && located.runs != self.located.runs
        {
            // A draw that is recorded already keeps the old clusters, with the pool's old memory.
            let moved = clusters.room_for(&self.order, &located, true)?;
            clusters.replace(queue, moved, &self.order, &located)?;
            self.publish(false);
        }
        self.located = located;
        Ok(())
    }

    /// Checks that the list has clusters, which culling needs.
    pub(super) fn check_merged(&self, label: &str) -> Result<(), Error> {
        if self.clusters.is_none() {
            refuse!(
                Unsupported(label),
                "a mask hides clusters, and these placements have none. Create them with a shader \
                 that has the option `merge_placements`, or cull before `replace`."
            );
        }
        Ok(())
    }

    /// The results of the mask, if one is applied.
    pub(super) fn shown(&self) -> Option<&Shown> {
        self.culling.as_ref()?.shown()
    }

    /// Gives bindings the clusters to draw: those that the mask shows, or else all. `is_new` means that
    /// the list was replaced, which outdates render bundles even if the memory is the same.
    pub(super) fn publish(&self, is_new: bool) {
        let all = self.clusters.as_ref().map(|it| &it.data.memory);
        let drawn = self.shown().map(|it| &it.memory).or(all);
        self.elements.shared.set_companion(drawn, is_new);
    }
}

impl Located {
    pub(super) fn new(label: &str, order: &Order, ledger: &Ledger) -> Result<Self, Error> {
        let mut located = Self {
            moves: ledger.moves,
            is_narrow: ledger.shape.is_narrow(),
            ..Self::default()
        };
        for (position, &part) in order.parts.iter().enumerate() {
            let run = ledger.run(part).map_err(|mut error| {
                let first = order.runs().find(|run| run.0 == position);
                let first = first.map_or(0, |run| run.1.start);
                let line = format!(
                    "{label}: placement {first} names it. Replace the list with one that does not."
                );
                error.add_line(&Error::new(ErrorKind::Buffer, line));
                error
            })?;
            located.runs.push(run);
            if !located.layouts.contains(&run.layout) {
                located.layouts.push(run.layout);
            }
            let vertices = ledger.record(part.mesh)?.vertices();
            located.vertex_end = located.vertex_end.max(vertices.end);
        }
        Ok(located)
    }
}
