//! Gathering what bindings are made of.

use alloc::collections::BTreeMap;

use wgpu_sync::Mutex;

use super::super::data::slices::{NO_SLICES, Slices};
use super::super::programs::program::Program;
use super::super::version::Keeper;
use super::super::wgpu;
use super::bindings::Bindings;
use super::bound_slot::{BoundSlots, bind_slots};
use super::made_group::Notes;
use super::resource::{self, UserResources};
use super::state::State;
use crate::error::Error;

/// Makes [`Bindings`]. [`Program::bindings`] starts one.
///
/// The builder clones the handles that it is given, so arguments may be temporaries. A later call
/// replaces an earlier call for the same thing.
///
/// ```
/// # use vertex_pull_wgpu::wgpu_31::{Bindings, Error, Program};
/// # fn make(program: &Program, vertices: &wgpu::Buffer, camera: &wgpu::Buffer)
/// # -> Result<Bindings, Error> {
/// program
///     .bindings()
///     .buffers(&[vertices.slice(..)])
///     .group(0, &[wgpu::BindGroupEntry { binding: 0, resource: camera.as_entire_binding() }])
///     .build()
/// # }
/// ```
#[derive(Debug)]
#[must_use = "call `build`"]
pub struct BindingsBuilder<'a> {
    program: &'a Program,
    slots: Option<Result<BoundSlots, Error>>,
    groups: BTreeMap<u32, (Result<UserResources, Error>, Notes)>,
}

impl Program {
    /// Binds one slice for each slot: the short form of [`Self::bindings`].
    ///
    /// # Errors
    ///
    /// As [`BindingsBuilder::build`]. A shader that shares a group with the buffers needs the builder.
    pub fn bind(&self, buffers: impl Slices) -> Result<Bindings, Error> {
        self.bindings().buffers(buffers).build()
    }

    /// Returns a [`BindingsBuilder`], for bindings that hold your own resources too.
    pub fn bindings(&self) -> BindingsBuilder<'_> {
        BindingsBuilder {
            program: self,
            slots: None,
            groups: BTreeMap::new(),
        }
    }
}

impl BindingsBuilder<'_> {
    /// Gives one slice for each slot.
    pub fn buffers(mut self, buffers: impl Slices) -> Self {
        self.slots = Some(bind_slots(&self.program.plan().draw, &buffers));
        self
    }

    /// Gives your own resources for a group, which the bindings then make and set.
    ///
    /// A group that is shared with pulled buffers or parameters needs this, and any other may have
    /// it, so the call stays right under `fetch = native`. An entry that the group's layout lacks
    /// is ignored.
    pub fn group(self, index: u32, entries: &[wgpu::BindGroupEntry<'_>]) -> Self {
        self.noted_group(index, entries, Notes::default())
    }

    pub(super) fn noted_group(
        mut self,
        index: u32,
        entries: &[wgpu::BindGroupEntry<'_>],
        notes: Notes,
    ) -> Self {
        let resources = resource::keep(self.program.plan(), index, entries);
        self.groups.insert(index, (resources, notes));
        self
    }

    /// Makes the bind groups.
    ///
    /// # Errors
    ///
    /// - [`Buffer`](super::super::ErrorKind::Buffer): the wrong number of slices, or a slice that
    ///   lacks a usage, starts where it may not, or is too short to pull from or too long to bind.
    ///   Also `Vertices` of another layout than their slot's, and one buffer at two bindings that
    ///   cannot share it.
    /// - [`Resource`](super::super::ErrorKind::Resource): a resource of a group is missing, given
    ///   twice, given at an added binding, or does not fit its entry. Also a texture view that is
    ///   both written and sampled.
    pub fn build(mut self) -> Result<Bindings, Error> {
        let plan = self.program.plan();
        let no_slots = || bind_slots(&plan.draw, &NO_SLICES);
        let slots = self.slots.unwrap_or_else(no_slots)?;
        for (&index, _) in plan.groups.iter().filter(|(_, group)| group.has_added()) {
            let given = self.groups.entry(index);
            given.or_insert_with(|| (resource::keep(plan, index, &[]), Notes::default()));
        }
        let groups = self.groups.into_iter();
        let groups = groups.map(|(index, (resources, notes))| Ok((index, resources?, notes)));
        let groups = groups.collect::<Result<_, Error>>()?;
        Ok(Bindings {
            program: self.program.clone(),
            state: Mutex::new(State::new(self.program, slots, groups)?),
            keeper: Keeper::default(),
        })
    }
}
