//! Gathering what bindings are made of.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::resource::{self, Resources};
use super::row::Rows;
use super::slot::Bound;
use super::{Bindings, Error, Program, Slice, Value, wgpu};

/// Makes [`Bindings`]. [`Program::bindings`] starts one.
///
/// It keeps handles to what it is given, so arguments may be temporaries. A later call replaces an
/// earlier one for the same thing.
///
/// ```
/// # use vertex_pull_runtime::wgpu_31::{Bindings, Error, Program, Value};
/// # fn make(program: &Program, vertices: &wgpu::Buffer, camera: &wgpu::Buffer)
/// # -> Result<Bindings, Error> {
/// program
///     .bindings()
///     .buffers(&[vertices.slice(..)])
///     .group(0, &[wgpu::BindGroupEntry { binding: 0, resource: camera.as_entire_binding() }])
///     .rows([0, 24, 96].map(|base| [Value::FirstVertex(base)]))
///     .build()
/// # }
/// ```
#[derive(Debug)]
#[must_use = "call `build`"]
pub struct BindingsBuilder<'a> {
    program: &'a Program,
    slots: Option<Result<Vec<Option<Bound>>, Error>>,
    groups: BTreeMap<u32, Result<Resources, Error>>,
    rows: Option<Result<Rows, Error>>,
}

impl<'a> BindingsBuilder<'a> {
    pub(super) fn new(program: &'a Program) -> Self {
        Self {
            program,
            slots: None,
            groups: BTreeMap::new(),
            rows: None,
        }
    }

    /// Gives one slice for each slot: the vertex buffers, then the accessors' buffers.
    ///
    /// What is given for an empty slot is ignored, so any slice will do.
    pub fn buffers<'s>(mut self, slices: &[impl Into<Slice<'s>> + Copy]) -> Self {
        self.slots = Some(self.program.check_slices(slices));
        self
    }

    /// Gives your own resources for a group, which the bindings then make and set.
    ///
    /// A group that is shared with pulled buffers or parameters needs this, and any other may have
    /// it, so the call stays right under `fetch = native`. An entry that the group's layout lacks
    /// is ignored.
    pub fn group(mut self, index: u32, entries: &[wgpu::BindGroupEntry<'_>]) -> Self {
        let resources = resource::keep(self.program.plan(), index, entries);
        self.groups.insert(index, resources);
        self
    }

    /// Gives the table of parameters: for each draw, a row of values.
    ///
    /// Without this call there is one row, with no values. To write the rows later, give none:
    /// `[[]; 0]`.
    pub fn rows<'v>(
        mut self,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = Value<'v>>>,
    ) -> Self {
        self.rows = Some(self.read(rows));
        self
    }

    fn read<'v>(
        &self,
        given: impl IntoIterator<Item = impl IntoIterator<Item = Value<'v>>>,
    ) -> Result<Rows, Error> {
        let mut rows = Rows::default();
        rows.read(self.program.plan(), given).map(|()| rows)
    }

    /// Makes the bind groups.
    ///
    /// # Errors
    ///
    /// - [`Buffer`](super::ErrorKind::Buffer): the wrong number of slices, or one that lacks a
    ///   usage, starts where it may not, holds less than an element or more than the device binds.
    /// - [`Resource`](super::ErrorKind::Resource): a resource of a shared group is missing, given
    ///   twice, or given at an added binding.
    /// - [`Value`](super::ErrorKind::Value): a row lacks a value that the shader reads, or has a
    ///   base offset that cannot be followed.
    pub fn build(mut self) -> Result<Bindings, Error> {
        let (program, plan) = (self.program, self.program.plan());
        let slots = self.slots.take();
        let slots = slots.unwrap_or_else(|| program.check_slices(&[] as &[Slice<'_>]))?;
        let rows = self.rows.take().unwrap_or_else(|| self.read([[]]));
        for (&index, _) in plan.groups.iter().filter(|(_, group)| group.has_added()) {
            let given = self.groups.entry(index);
            given.or_insert_with(|| resource::keep(plan, index, &[]));
        }
        let groups = (self.groups.into_iter())
            .map(|(index, resources)| Ok((index, resources?)))
            .collect::<Result<_, Error>>()?;
        Bindings::new(program, slots, groups, rows?)
    }
}
