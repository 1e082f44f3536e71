//! The buffers, resources and parameters of a program's draws.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::num::NonZeroU64;
use core::{fmt, mem};

use vertex_pull_runtime::__private::SlotAccess::Native;

use super::super::data::slice::Slice;
use super::super::programs::draw_plan::PlannedSlot;
use super::super::programs::group::{Content, PlannedEntry};
use super::super::programs::program::Program;
use super::super::verdict::catch_group;
use super::super::wgpu;
use super::aliasing;
use super::parameter_buffer::ParameterBuffer;
use super::ranges::BoundRange;
use super::resource::{self, BorrowedResource, UserResources};
use super::rows::Rows;
use super::slices::BoundSlices;
use super::value::{Value, read_rows};
use crate::error::Error;

/// The buffers of a [`Program`], ready to be set on a pass.
///
/// Bindings hold a bind group for each group that has pulled buffers or parameters, and for each
/// group whose resources you gave to the builder. You set the other groups yourself.
///
/// Bindings borrow nothing. They may serve other programs too, such as a depth pass over the same
/// mesh: [`Program::check_bindings`] says whether they do.
pub struct Bindings {
    pub(crate) program: Program,
    pub(crate) slices: BoundSlices,
    /// By index.
    pub(crate) groups: BTreeMap<u32, MadeGroup>,
    pub(crate) rows: Rows,
    /// The previous rows. The next rows are read into their memory, to save an allocation.
    spare_rows: Rows,
    uniform: ParameterBuffer,
    /// The one bind group and its index, if [`Self::set`] has nothing else to do, as for most pulled
    /// meshes. Call `find_shortcut` after every change to the bindings.
    pub(crate) shortcut: Option<(u32, wgpu::BindGroup)>,
}

pub(crate) struct MadeGroup {
    pub(crate) bind_group: wgpu::BindGroup,
    pub(crate) user: UserResources,
    /// For each entry that has a dynamic offset: `true` if the user gives the offset, and `false` if
    /// the offset selects the row of parameters.
    pub(crate) offsets_are_users: Vec<bool>,
}

impl Bindings {
    pub(crate) fn new(
        program: &Program,
        slices: BoundSlices,
        groups: Vec<(u32, UserResources)>,
        rows: Rows,
    ) -> Result<Self, Error> {
        rows.check(&program.plan().draw, &slices.ranges)?;
        let given = groups.iter().map(|(index, resources)| (*index, resources));
        aliasing::check(program.plan(), &slices, given)?;
        let mut uniform = ParameterBuffer::default();
        uniform.write(program, None, &rows, &slices.ranges)?;
        let mut bindings = Self {
            program: program.clone(),
            slices,
            groups: BTreeMap::new(),
            rows,
            spare_rows: Rows::default(),
            uniform,
            shortcut: None,
        };
        for (index, resources) in groups {
            bindings.set_group(index, resources)?;
        }
        bindings.find_shortcut();
        Ok(bindings)
    }

    /// The bind group that is set at this index, if these bindings hold one.
    ///
    /// If the group holds the parameters, a dynamic offset of 0 picks the first row.
    #[must_use]
    pub fn bind_group(&self, group: u32) -> Option<&wgpu::BindGroup> {
        self.groups.get(&group).map(|group| &group.bind_group)
    }

    /// Binds other slices, as after a buffer has grown, and returns whether any slice changed.
    ///
    /// Without a change nothing is done, so call this every frame. After a change, bundles that
    /// were recorded with these bindings are stale.
    ///
    /// # Errors
    ///
    /// As [`Program::bind`].
    pub fn rebind<'s>(&mut self, slices: &[impl Into<Slice<'s>> + Copy]) -> Result<bool, Error> {
        let same = |(slot, &slice): (usize, _)| {
            let Slice {
                memory,
                start,
                end,
                pool,
            } = Into::into(slice);
            self.slices.get(slot).is_none_or(|(bound, range)| {
                (bound.as_ref(), range.start, range.end) == (memory, start, end)
                    && self.slices.has_pool(slot, pool)
            })
        };
        if slices.len() == self.slices.ranges.len() && slices.iter().enumerate().all(same) {
            return Ok(false);
        }
        let new = BoundSlices::new(&self.program.plan().draw, slices)?;
        aliasing::check(self.program.plan(), &new, self.user_resources())?;
        let lead = |range: &Option<BoundRange>| range.map(|it| it.lead);
        let old_leads = self.slices.ranges.iter().map(lead);
        if !new.ranges.iter().map(lead).eq(old_leads) {
            let written = self
                .uniform
                .write(&self.program, None, &self.rows, &new.ranges);
            written?;
        }
        self.slices = new;
        self.remake_added_groups();
        self.find_shortcut();
        Ok(true)
    }

    /// [`Self::rebind`] for your own resources in a group.
    ///
    /// # Errors
    ///
    /// If a resource is missing, given twice, given at an added binding, or does not fit its entry.
    /// If one buffer or texture view would be at two bindings that cannot share it.
    pub fn rebind_group(
        &mut self,
        index: u32,
        entries: &[wgpu::BindGroupEntry<'_>],
    ) -> Result<bool, Error> {
        let resources = resource::keep(self.program.plan(), index, entries)?;
        let old = self.groups.get(&index);
        if old.is_some_and(|old| old.user == resources) {
            return Ok(false);
        }
        let others = self.user_resources().filter(|(other, _)| *other != index);
        let groups = others.chain([(index, &resources)]);
        aliasing::check(self.program.plan(), &self.slices, groups)?;
        self.set_group(index, resources)?;
        self.find_shortcut();
        Ok(self.groups.contains_key(&index))
    }

    /// Replaces the table of parameters with one upload, and returns whether render bundles that
    /// were recorded with these bindings are stale.
    ///
    /// Bundles are stale if the table had to grow or, under `fetch = native`, if a row is gone or
    /// its base offset moved a vertex buffer. Otherwise bundles draw with the new values.
    ///
    /// Write the rows of all draws first, then record the draws, then submit: as with any
    /// `write_buffer`, of two writes before one submit only the later is seen.
    ///
    /// # Errors
    ///
    /// If a row lacks a value that the shader reads, or has a base offset that cannot be followed.
    /// If the table has to grow, and the device is out of memory or lost.
    pub fn write_rows<'v>(
        &mut self,
        queue: &wgpu::Queue,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = Value<'v>>>,
    ) -> Result<bool, Error> {
        let plan = &self.program.plan().draw;
        let ranges = &self.slices.ranges;
        read_rows(&mut self.spare_rows, plan, rows)?;
        self.spare_rows.check(plan, ranges)?;
        let written = self
            .uniform
            .write(&self.program, Some(queue), &self.spare_rows, ranges);
        let grew = written?;
        mem::swap(&mut self.rows, &mut self.spare_rows);

        // A bundle records a vertex buffer's offset, and a later write cannot change that.
        let [new, old] = [&self.rows, &self.spare_rows];
        let moved = (0..plan.slots.len()).any(|slot| {
            let offset = |rows: &Rows, row| (row < rows.len).then(|| rows.offsets(plan, row)[slot]);
            plan.slots[slot].access == Some(Native)
                && (0..old.len).any(|row| offset(new, row) != offset(old, row))
        });
        if grew {
            self.remake_added_groups();
        }
        self.find_shortcut();
        Ok(grew || moved)
    }

    fn user_resources(&self) -> impl Iterator<Item = (u32, &UserResources)> {
        self.groups.iter().map(|(index, it)| (*index, &it.user))
    }

    fn find_shortcut(&mut self) {
        let plan = &self.program.plan().draw;
        let needs_more = |slot: &PlannedSlot| slot.access == Some(Native) || slot.pool.is_some();
        let is_plain = self.groups.len() == 1
            && !plan.slots.iter().any(needs_more)
            && self.rows.check_row(plan, 0, &self.slices.ranges).is_ok();
        let first = self.groups.first_key_value();
        let only = first.filter(|(_, group)| is_plain && group.offsets_are_users.is_empty());
        self.shortcut = only.map(|(&index, group)| (index, group.bind_group.clone()));
    }

    fn remake_added_groups(&mut self) {
        let plan = self.program.plan();
        for (&index, _) in plan.groups.iter().filter(|(_, group)| group.has_added()) {
            if let Some(group) = self.groups.remove(&index)
                && let Some(bind_group) = self.create_group(index, &group.user)
            {
                self.groups.insert(
                    index,
                    MadeGroup {
                        bind_group,
                        ..group
                    },
                );
            }
        }
    }

    /// Makes the bind group at `index` with new resources, unless wgpu refuses one of them.
    fn set_group(&mut self, index: u32, user: UserResources) -> Result<(), Error> {
        let plan = self.program.plan();
        let create = || self.create_group(index, &user);
        let device = self.program.device();
        if let Some(bind_group) = catch_group(device, &plan.label, index, create)? {
            let entries = plan.groups[&index].entries.values();
            let dynamic = entries.filter(|entry| entry.layout.ty.has_dynamic_offset());
            let group = MadeGroup {
                bind_group,
                user,
                offsets_are_users: dynamic.map(PlannedEntry::belongs_to_user).collect(),
            };
            self.groups.insert(index, group);
        }
        Ok(())
    }

    /// `None` if the group has no entries.
    fn create_group(&self, index: u32, user: &UserResources) -> Option<wgpu::BindGroup> {
        let plan = self.program.plan();
        let layout = self.program.bind_group_layout(index)?;
        let entries = plan.groups[&index].entries.iter();
        let added = entries.filter_map(|(binding, entry)| {
            let resource = match entry.content {
                Content::User(_) => return None,
                Content::Slot(slot) => self.slices.resource(slot)?,
                Content::PoolIndices(slot) => self.slices.pool_indices(slot)?,
                Content::Parameters(ref bytes) => {
                    wgpu::BindingResource::Buffer(wgpu::BufferBinding {
                        buffer: self.uniform.buffer.as_ref()?,
                        offset: bytes.start,
                        size: NonZeroU64::new(bytes.end - bytes.start),
                    })
                }
            };
            Some((*binding, BorrowedResource::Single(resource)))
        });
        let borrowed = user.iter().map(|(binding, it)| (*binding, it.borrow()));
        let mut borrowed: Vec<_> = borrowed.chain(added).collect();
        // wgpu 29 hands out dynamic offsets in the order of the entries.
        borrowed.sort_by_key(|(binding, _)| *binding);
        let entries = borrowed.iter().map(|(binding, it)| wgpu::BindGroupEntry {
            binding: *binding,
            resource: it.resource(),
        });
        let label = alloc::format!("{} group {index}", plan.label);
        let descriptor = wgpu::BindGroupDescriptor {
            label: Some(&label),
            layout,
            entries: &entries.collect::<Vec<_>>(),
        };
        Some(self.program.device().create_bind_group(&descriptor))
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
