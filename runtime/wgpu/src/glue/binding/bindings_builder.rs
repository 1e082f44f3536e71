//! Gathering what bindings are made of.

use alloc::collections::BTreeMap;

use super::super::data::slice::Slice;
use super::super::programs::program::Program;
use super::super::wgpu;
use super::bindings::Bindings;
use super::resource::{self, UserResources};
use super::rows::Rows;
use super::slices::BoundSlices;
use super::value::{Value, read_rows};
use crate::error::Error;

/// Makes [`Bindings`]. [`Program::bindings`] starts one.
///
/// The builder clones the handles that it is given, so arguments may be temporaries. A later call
/// replaces an earlier call for the same thing.
///
/// ```
/// # use vertex_pull_wgpu::wgpu_31::{Bindings, Error, Program, Value};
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
    slices: Option<Result<BoundSlices, Error>>,
    groups: BTreeMap<u32, Result<UserResources, Error>>,
    rows: Option<Result<Rows, Error>>,
}

impl Program {
    /// Binds one slice for each slot: the short form of [`Self::bindings`].
    ///
    /// The slots are the vertex buffers, then the accessors' buffers. What is given for an empty
    /// slot is ignored, so any slice will do.
    ///
    /// # Errors
    ///
    /// As [`BindingsBuilder::build`]. A shader that shares a group with the buffers, or that reads
    /// a parameter other than a base offset, needs the builder.
    pub fn bind<'s>(&self, buffers: &[impl Into<Slice<'s>> + Copy]) -> Result<Bindings, Error> {
        self.bindings().buffers(buffers).build()
    }

    /// [`Self::bind`] for a renderer that learns an object's buffers and program only at the draw.
    ///
    /// [Rebinds](Bindings::rebind) the cached bindings if they are compatible with this program,
    /// and creates new ones otherwise. Compatible bindings have the same slots, rows and groups.
    ///
    /// # Errors
    ///
    /// As [`Self::bind`].
    pub fn bind_cached<'c, 's>(
        &self,
        cache: &'c mut Option<Bindings>,
        buffers: &[impl Into<Slice<'s>> + Copy],
    ) -> Result<&'c Bindings, Error> {
        let Some(kept) = cache.take_if(|bindings| self.could_have_made(bindings)) else {
            return Ok(cache.insert(self.bind(buffers)?));
        };
        let kept = cache.insert(kept);
        kept.rebind(buffers)?;
        Ok(kept)
    }

    fn could_have_made(&self, bindings: &Bindings) -> bool {
        let maker = &bindings.program;
        let [ours, theirs] = [self, maker].map(Self::plan);
        let added = ours.groups.iter().filter(|(_, group)| group.has_added());
        let mut groups = added.map(|(index, _)| index).chain(bindings.groups.keys());
        self.is(maker)
            || (self.device() == maker.device()
                && (&ours.draw.slots, &ours.draw.row) == (&theirs.draw.slots, &theirs.draw.row)
                && groups.all(|index| ours.groups.get(index) == theirs.groups.get(index)))
    }

    /// Returns a [`BindingsBuilder`], for bindings with your own resources or rows of parameters.
    pub fn bindings(&self) -> BindingsBuilder<'_> {
        BindingsBuilder {
            program: self,
            slices: None,
            groups: BTreeMap::new(),
            rows: None,
        }
    }
}

impl<'a> BindingsBuilder<'a> {
    /// Gives one slice for each slot: the vertex buffers, then the accessors' buffers.
    ///
    /// What is given for an empty slot is ignored, so any slice will do.
    pub fn buffers<'s>(mut self, slices: &[impl Into<Slice<'s>> + Copy]) -> Self {
        self.slices = Some(BoundSlices::new(&self.program.plan().draw, slices));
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
        self.rows = Some(Self::read(self.program, rows));
        self
    }

    fn read<'v>(
        program: &'a Program,
        given: impl IntoIterator<Item = impl IntoIterator<Item = Value<'v>>>,
    ) -> Result<Rows, Error> {
        let mut rows = Rows::default();
        read_rows(&mut rows, &program.plan().draw, given).map(|()| rows)
    }

    /// Makes the bind groups.
    ///
    /// # Errors
    ///
    /// - [`Buffer`](super::super::ErrorKind::Buffer): the wrong number of slices, or a slice that
    ///   lacks a usage, starts where it may not, or is too short to pull from or too long to bind.
    ///   Also one buffer at two bindings that cannot share it.
    /// - [`Resource`](super::super::ErrorKind::Resource): a resource of a group is missing, given
    ///   twice, given at an added binding, or does not fit its entry. Also a texture view that is
    ///   both written and sampled.
    /// - [`Value`](super::super::ErrorKind::Value): a row lacks a value that the shader reads, or has a
    ///   base offset that cannot be followed.
    pub fn build(mut self) -> Result<Bindings, Error> {
        let plan = self.program.plan();
        let no_slices = || BoundSlices::new(&plan.draw, &[] as &[Slice<'_>]);
        let slices = self.slices.unwrap_or_else(no_slices)?;
        for (&index, _) in plan.groups.iter().filter(|(_, group)| group.has_added()) {
            let given = self.groups.entry(index);
            given.or_insert_with(|| resource::keep(plan, index, &[]));
        }
        let groups = self.groups.into_iter().map(|(index, it)| Ok((index, it?)));
        let groups = groups.collect::<Result<_, Error>>()?;
        let rows = self
            .rows
            .unwrap_or_else(|| Self::read(self.program, [[]]))?;
        Bindings::new(self.program, slices, groups, rows)
    }
}
