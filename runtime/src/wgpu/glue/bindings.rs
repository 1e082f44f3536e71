//! The buffers, resources and parameters of a program's draws.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::num::NonZeroU64;
use core::{fmt, mem};

use super::group::Content;
use super::resource::{self, Lent, Resources};
use super::row::Rows;
use super::slot::{Bound, Route};
use super::table::{self, Table};
use super::{Bases, Encoder, Error, Program, Setter, Slice, Value, wgpu};

/// The buffers of a [`Program`], ready to be set on a pass.
///
/// They hold a bind group for each group that has pulled buffers or parameters, and for each whose
/// resources they were given. Other groups are yours to set.
///
/// They borrow nothing, and serve every program whose groups there are the same: a depth pass and
/// a colour pass over one mesh, say.
pub struct Bindings {
    pub(super) program: Program,
    /// `None` where the slot is unused.
    pub(super) slots: Vec<Option<Bound>>,
    /// By index.
    pub(super) groups: BTreeMap<u32, MadeGroup>,
    pub(super) rows: Rows,
    /// The memory of the rows before, into which the next are read.
    spare_rows: Rows,
    table: Table,
}

pub(super) struct MadeGroup {
    pub(super) bind_group: wgpu::BindGroup,
    own: Resources,
}

impl Bindings {
    pub(super) fn new(
        program: &Program,
        slots: Vec<Option<Bound>>,
        groups: Vec<(u32, Resources)>,
        rows: Rows,
    ) -> Result<Self, Error> {
        table::check(program, &rows, &slots)?;
        let mut table = Table::default();
        table.replace(program, &rows, &slots);
        let mut bindings = Self {
            program: program.clone(),
            slots,
            groups: BTreeMap::new(),
            rows,
            spare_rows: Rows::default(),
            table,
        };
        for (index, own) in groups {
            bindings.make_group(index, own);
        }
        Ok(bindings)
    }

    /// Sets the bind groups and, under `fetch = native`, the vertex buffers, with the first row.
    ///
    /// # Panics
    ///
    /// Where [`Setter::set`] returns an error: if a group has dynamic offsets of your own, or there
    /// is no first row within the slices. Neither holds for what [`Program::bind`] returns.
    #[track_caller]
    pub fn set<'a>(&'a self, pass: &mut (impl Encoder<'a> + ?Sized)) {
        if let Err(error) = self.setter().set(pass) {
            panic!("{error}");
        }
    }

    /// [`Self::set`] for a compute pass.
    ///
    /// # Panics
    ///
    /// As [`Self::set`].
    #[track_caller]
    pub fn set_compute(&self, pass: &mut wgpu::ComputePass<'_>) {
        if let Err(error) = self.setter().set_compute(pass) {
            panic!("{error}");
        }
    }

    /// Sets a part of each buffer, with the first row: the short form of [`Setter::set_slices`].
    ///
    /// # Errors
    ///
    /// As [`Setter::set_slices`].
    pub fn set_slices<'a, 's>(
        &'a self,
        pass: &mut (impl Encoder<'a> + ?Sized),
        slices: &[impl Into<Slice<'s>> + Copy],
    ) -> Result<Bases, Error> {
        self.setter().set_slices(pass, slices)
    }

    /// Starts setting with another row, or with dynamic offsets of your own.
    pub fn setter(&self) -> Setter<'_, 'static> {
        Setter::new(self)
    }

    /// The bind group that is set at this index, if these bindings hold one.
    ///
    /// Where it holds the parameters, a dynamic offset of 0 picks the first row.
    #[must_use]
    pub fn bind_group(&self, group: u32) -> Option<&wgpu::BindGroup> {
        self.groups.get(&group).map(|group| &group.bind_group)
    }

    /// Binds other slices, as after a buffer has grown, and says whether any differs.
    ///
    /// If none does, nothing is done, so call it every frame. If one does, render bundles that
    /// were recorded with these bindings are stale.
    ///
    /// # Errors
    ///
    /// As [`Program::bind`].
    pub fn rebind<'s>(&mut self, slices: &[impl Into<Slice<'s>> + Copy]) -> Result<bool, Error> {
        let same = |(bound, &slice): (&Option<Bound>, _)| {
            let Slice { source, start, end } = Into::into(slice);
            let range = |it: &Bound| (it.start, it.end);
            (bound.as_ref())
                .is_none_or(|it| it.source.as_ref() == source && range(it) == (start, end))
        };
        if slices.len() == self.slots.len() && self.slots.iter().zip(slices).all(same) {
            return Ok(false);
        }
        let slots = self.program.check_slices(slices)?;
        let lead = |bound: &Option<Bound>| bound.as_ref().map(|bound| bound.lead);
        if !slots.iter().map(lead).eq(self.slots.iter().map(lead)) {
            self.table.replace(&self.program, &self.rows, &slots);
        }
        self.slots = slots;
        self.remake_added_groups();
        Ok(true)
    }

    /// [`Self::rebind`] for your own resources in a group.
    ///
    /// # Errors
    ///
    /// If a resource is missing, given twice, or given at an added binding.
    pub fn rebind_group(
        &mut self,
        index: u32,
        entries: &[wgpu::BindGroupEntry<'_>],
    ) -> Result<bool, Error> {
        let own = resource::keep(self.program.plan(), index, entries)?;
        if self.groups.get(&index).is_some_and(|old| old.own == own) {
            return Ok(false);
        }
        self.make_group(index, own);
        Ok(self.groups.contains_key(&index))
    }

    /// Replaces the table of parameters with one upload, and says whether render bundles that were
    /// recorded with these bindings are stale.
    ///
    /// They are if the table had to grow or, under `fetch = native`, if a row is gone or its base
    /// offset moved a vertex buffer. Otherwise they draw with the new values.
    ///
    /// Write the rows of all draws first, then record the draws, then submit: as with any
    /// `write_buffer`, of two writes before one submit only the later is seen.
    ///
    /// # Errors
    ///
    /// If a row lacks a value that the shader reads, or has a base offset that cannot be followed.
    pub fn write_rows<'v>(
        &mut self,
        queue: &wgpu::Queue,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = Value<'v>>>,
    ) -> Result<bool, Error> {
        let plan = self.program.plan();
        self.spare_rows.read(plan, rows)?;
        table::check(&self.program, &self.spare_rows, &self.slots)?;
        mem::swap(&mut self.rows, &mut self.spare_rows);

        // A bundle holds a vertex buffer's offset itself, where no later write can reach it.
        let (new, old) = (&self.rows, &self.spare_rows);
        let moved = (0..plan.slots.len()).any(|slot| {
            let offset = |rows: &Rows, row| (row < rows.len).then(|| rows.offsets(plan, row)[slot]);
            plan.slots[slot].route == Route::Vertex
                && (0..old.len).any(|row| offset(new, row) != offset(old, row))
        });
        let grew = (self.table).write(&self.program, queue, &self.rows, &self.slots);
        if grew {
            self.remake_added_groups();
        }
        Ok(grew || moved)
    }

    fn remake_added_groups(&mut self) {
        let program = self.program.clone();
        for (index, group) in &program.plan().groups {
            if group.has_added()
                && let Some(old) = self.groups.remove(index)
            {
                self.make_group(*index, old.own);
            }
        }
    }

    /// Makes the bind group at `index`, unless that group has no entries.
    fn make_group(&mut self, index: u32, own: Resources) {
        let plan = self.program.plan();
        let Some(layout) = self.program.bind_group_layout(index) else {
            return;
        };
        let entries = plan.groups[&index].entries.iter();
        let added = entries.filter_map(|(binding, entry)| {
            let resource = match entry.content {
                Content::Own(_) => return None,
                Content::Slot(slot) => self.slots[slot].as_ref()?.resource(),
                Content::Parameters { offset, size } => {
                    wgpu::BindingResource::Buffer(wgpu::BufferBinding {
                        buffer: self.table.buffer.as_ref()?,
                        offset,
                        size: NonZeroU64::new(size),
                    })
                }
            };
            Some((*binding, Lent::Single(resource)))
        });
        let lent = own.iter().map(|(binding, it)| (*binding, it.lend()));
        let lent: Vec<_> = lent.chain(added).collect();
        let entries: Vec<_> = (lent.iter())
            .map(|(binding, lent)| wgpu::BindGroupEntry {
                binding: *binding,
                resource: lent.resource(),
            })
            .collect();
        let label = alloc::format!("{} group {index}", plan.label);
        let descriptor = wgpu::BindGroupDescriptor {
            label: Some(&label),
            layout,
            entries: &entries,
        };
        let bind_group = self.program.device().create_bind_group(&descriptor);
        self.groups.insert(index, MadeGroup { bind_group, own });
    }
}

impl fmt::Debug for Bindings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bindings")
            .field("program", &self.program)
            .field("groups", &self.groups.keys())
            .field("rows", &self.rows.len)
            .finish_non_exhaustive()
    }
}
