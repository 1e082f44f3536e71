//! What a recorder remembers from one call to the next.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::iter;

use vertex_pull_runtime::reflect::Meaning;

use super::super::binding::bound_slot::BoundSlot;
use super::super::binding::made_group::{TextureCounts, check_groups};
use super::super::binding::module_group::CreatedGroup;
use super::super::binding::table::Table;
use super::super::data::counted_view::CountedView;
use super::super::encoder::{Sink, Target};
use super::super::programs::group::Content;
use super::super::wgpu;
use super::pipeline::Core;
use crate::error::{Error, refuse};
use crate::serial::Serial;

#[derive(Debug)]
pub(crate) struct Tape<'p> {
    pub(super) core: &'p Core,
    pub(super) target: Target,
    pub(super) serial: Serial,
    /// The groups that `begin` could not set.
    pub(super) faults: Vec<(u32, Error)>,
    pub(super) counts: Vec<TextureCounts>,
    /// The `State::serial` of the bindings that are on the pass, and the offset of their row.
    pub(super) bound: (Serial, u32),
    pub(super) index_buffer: Serial,
    /// Whether the user may have set another pipeline.
    pub(super) lost_pipeline: bool,
    /// The tables that have rows to upload.
    pub(super) unsent: Vec<Arc<Table>>,
    // Room for the numbers of one draw, so that no draw allocates.
    pub(super) skips: Vec<u64>,
    pub(super) row: Vec<u32>,
}

impl<'p> Tape<'p> {
    pub(super) fn new(core: &'p Core, target: Target) -> Self {
        Self {
            core,
            target,
            serial: Serial::new(),
            faults: Vec::new(),
            counts: Vec::new(),
            bound: Default::default(),
            index_buffer: Serial::default(),
            lost_pipeline: false,
            unsent: Vec::new(),
            skips: Vec::new(),
            row: Vec::new(),
        }
    }

    /// Stops trusting what is on the pass.
    pub(super) fn forget(&mut self) {
        self.bound = Default::default();
        self.index_buffer = Serial::default();
        self.lost_pipeline = true;
    }

    pub(super) fn set_group<'a>(
        &mut self,
        group: &'a CreatedGroup,
        elements: &[usize],
        sink: &mut Sink<'_, 'a>,
    ) -> Result<(), Error> {
        let made = &group.made;
        let plan = self.core.program.plan();
        check_groups(&plan.label, iter::once(made), elements)?;
        made.record(&mut elements.iter(), 0, |it| sink(&group.keeper, it));
        self.faults.retain(|it| it.0 != made.index);
        self.counts.retain(|it| it.place.0 != made.index);
        self.counts.extend(&made.notes.counts);
        // The bindings may hold a group of this number too.
        self.bound = Default::default();
        Ok(())
    }

    /// The first byte of a slot for the current draw.
    pub(super) fn start(&self, index: usize, slot: &BoundSlot) -> u64 {
        slot.range.start + self.skips.get(index).unwrap_or(&0)
    }

    pub(super) fn set_counts(&mut self, texture: &str, view: &CountedView) -> Result<(), Error> {
        let plan = self.core.program.plan();
        let named = plan.queries().filter(|it| it.texture == texture);
        let mut places = named.filter_map(|it| match it.meaning {
            Meaning::Levels { group, binding } | Meaning::Samples { group, binding } => {
                Some((group, binding))
            }
            _ => None,
        });
        if places
            .next()
            .is_some_and(|first| places.any(|it| it != first))
        {
            refuse!(
                Resource(plan.label),
                "each stage queries its own texture `{texture}`, so `set_counts` cannot tell them \
                 apart. Rename one of them."
            );
        }
        let mut is_known = false;
        for (&group, planned) in &plan.groups {
            for (&binding, entry) in &planned.entries {
                if matches!(entry.layout.ty, wgpu::BindingType::Texture { .. })
                    && matches!(&entry.content, Content::User(Some(name)) if name == texture)
                {
                    is_known = true;
                    self.counts.retain(|it| it.place != (group, binding));
                    self.counts.push(TextureCounts::new((group, binding), view));
                }
            }
        }
        if !is_known {
            refuse!(
                Resource(plan.label),
                "the pipeline uses no texture `{texture}`. Give `set_counts` the name of the WGSL \
                 variable."
            );
        }
        Ok(())
    }

    pub(super) fn send_rows(&mut self) {
        for table in self.unsent.drain(..) {
            table.send(&self.core.queue);
        }
    }
}
