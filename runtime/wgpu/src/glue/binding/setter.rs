//! Putting bindings on a pass.

use alloc::vec::Vec;
use core::ops::Range;

use vertex_pull_runtime::__private::SlotAccess::Native;

use super::super::data::memory::Memory;
use super::super::data::slice::Slice;
use super::super::encoder::Encoder;
use super::super::{version, wgpu};
use super::bases::Bases;
use super::bases::find_bases;
use super::bindings::{Bindings, MadeGroup};
use super::ranges::{BoundRange, check_count};
use super::resource_checks::offset_fault;
use super::rows::check_offset_in_slice;
use crate::error::{Count, Error, refuse};

/// Sets [`Bindings`] for one draw. [`Bindings::setter`] starts one.
///
/// Setting makes no bind group. It allocates only for a group with more dynamic offsets than the 12
/// that WebGPU's default limits allow.
///
/// ```
/// # use vertex_pull_wgpu::wgpu_31::{Bindings, Error};
/// # fn draw(pass: &mut wgpu::RenderPass, meshes: &Bindings, counts: &[u32]) -> Result<(), Error> {
/// for (row, &count) in counts.iter().enumerate() {
///     meshes.setter().row(row).set(pass)?;
///     pass.draw(0..count, 0..1);
/// }
/// # Ok(())
/// # }
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use = "call `set`"]
pub struct Setter<'a, 'o> {
    bindings: &'a Bindings,
    row: usize,
    offsets: &'o [u32],
}

impl Bindings {
    /// Sets the bind groups and, under `fetch = native`, the vertex buffers, with the first row.
    /// `pass` is a render pass, a render bundle's encoder or a compute pass.
    ///
    /// # Panics
    ///
    /// In every case where [`Setter::set`] returns an error. For example, a group may need your
    /// dynamic offsets, or a pool may have grown since it was bound.
    #[inline]
    #[track_caller]
    pub fn set<'a, Kind>(&'a self, pass: &mut (impl Encoder<'a, Kind> + ?Sized)) {
        if let Some((index, group)) = &self.shortcut {
            pass.record_group(*index, group, &[]);
        } else if let Err(error) = self.setter().set(pass) {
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
    #[inline]
    pub fn setter(&self) -> Setter<'_, 'static> {
        Setter {
            bindings: self,
            row: 0,
            offsets: &[],
        }
    }
}

impl<'a> Setter<'a, '_> {
    /// Picks a row of the table of parameters. All draws of one multi-draw have the same row.
    #[inline]
    pub fn row(mut self, row: usize) -> Self {
        self.row = row;
        self
    }

    /// Gives your own dynamic offsets in the groups that the bindings hold, by group, then binding.
    pub fn offsets(self, offsets: &[u32]) -> Setter<'a, '_> {
        Setter {
            bindings: self.bindings,
            row: self.row,
            offsets,
        }
    }

    /// Sets the bind groups and, under `fetch = native`, the vertex buffers.
    ///
    /// # Errors
    ///
    /// If there is no such row, or the row reaches past a slice that was bound after it. If the
    /// dynamic offsets are too many, too few, misaligned or past the end of their buffers. If a
    /// pool has grown since it was bound, or has a mesh for which a `per_mesh` buffer has no element.
    pub fn set<Kind>(self, pass: &mut (impl Encoder<'a, Kind> + ?Sized)) -> Result<(), Error> {
        self.check()?;
        self.record(pass, |_, bound| bound.start..bound.end);
        Ok(())
    }

    /// Sets a part of each buffer, given as one slice for each slot, and returns the bases to add
    /// to the draw.
    ///
    /// Under `fetch = native` the slices become the vertex buffers, and the bases are 0. When
    /// pulling, the bind group stays as it is and the bases skip the elements before the slices.
    ///
    /// ```
    /// # use vertex_pull_wgpu::wgpu_31::{Bindings, Error};
    /// # fn draw(pass: &mut wgpu::RenderPass, mesh: &Bindings, vertices: &wgpu::Buffer)
    /// # -> Result<(), Error> {
    /// let bases = mesh.set_slices(pass, &[vertices.slice(200..400)])?;
    /// pass.draw_indexed(0..36, bases.base_vertex(0), bases.instances(0..1));
    /// # Ok(())
    /// # }
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Self::set`], if a slice is not within the one that is bound, and if the row's base
    /// offset reaches the end of a slice. When pulling, also if a slice
    /// starts inside an element, if two that step together skip different numbers of
    /// elements, or if the shader reads an index that a base would shift. No base moves a buffer that
    /// an accessor reads, nor under `merge_instances` one that steps by vertex.
    pub fn set_slices<'s>(
        self,
        pass: &mut (impl Encoder<'a> + ?Sized),
        slices: &[impl Into<Slice<'s>> + Copy],
    ) -> Result<Bases, Error> {
        self.check()?;
        let plan = &self.bindings.program.plan().draw;
        let bound = &self.bindings.slices;
        check_count(plan, slices.len())?;
        for (index, (&slice, memory)) in slices.iter().zip(&bound.memories).enumerate() {
            if matches!(memory, Some(memory) if memory.as_ref() != slice.into().memory) {
                refuse!(
                    Buffer(plan.label),
                    "the slice for buffer {index} is of another buffer than the one that is bound. \
                     Call `Bindings::rebind` first."
                );
            }
        }
        let range = |slot: usize| slices[slot].into().start..slices[slot].into().end;
        let [vertex, instance] = find_bases(plan, &bound.ranges, &range)?;
        let offsets = self.bindings.rows.offsets(plan, self.row);
        for (slot, &offset) in offsets.iter().enumerate().filter(|it| *it.1 > 0) {
            let Range { start, end } = range(slot);
            check_offset_in_slice(plan, slot, offset, end - start)?;
        }
        self.record(pass, |slot, _| range(slot));
        Ok(Bases { vertex, instance })
    }

    fn check(self) -> Result<(), Error> {
        let Bindings {
            rows,
            slices,
            groups,
            ..
        } = self.bindings;
        let plan = &self.bindings.program.plan().draw;
        rows.check_row(plan, self.row, &slices.ranges)?;
        let takes_offsets = |group: &MadeGroup| group.offsets_are_users.contains(&true);
        if !self.offsets.is_empty() || groups.values().any(takes_offsets) {
            self.check_offsets()?;
        }
        slices.flush_pools(plan)
    }

    /// Checks the user's dynamic offsets.
    fn check_offsets(self) -> Result<(), Error> {
        let planned_groups = &self.bindings.program.plan().groups;
        let plan = &self.bindings.program.plan().draw;
        let users = || {
            self.bindings.groups.keys().flat_map(move |&group| {
                let entries = planned_groups[&group].entries.values();
                entries
                    .filter(|entry| entry.belongs_to_user() && entry.layout.ty.has_dynamic_offset())
                    .map(move |entry| (group, entry))
            })
        };
        let expected = users().count();
        if expected != self.offsets.len() {
            let mut list: Vec<_> = users()
                .map(|(group, entry)| alloc::format!("{entry} of group {group}"))
                .collect();
            if list.is_empty() {
                list.push("the option `dynamic_offset` marks a binding that has one".into());
            }
            refuse!(
                Resource(plan.label),
                "the bindings take {} and were given {}. Give `Bindings::setter().offsets(..)` \
                 one for each: {}.",
                Count(expected, "dynamic offset"),
                self.offsets.len(),
                list.join(", ")
            );
        }
        for ((group, entry), &offset) in users().zip(self.offsets) {
            let resource = &self.bindings.groups[&group].user[&entry.layout.binding];
            let fault = resource.buffers().first().and_then(|range| {
                offset_fault(
                    &plan.limits,
                    entry.layout.ty,
                    &range.binding(),
                    offset.into(),
                )
            });
            if let Some(fault) = fault {
                refuse!(
                    Resource(plan.label),
                    "the dynamic offset for {entry} of group {group} {fault}."
                );
            }
        }
        Ok(())
    }

    /// `range` gives the bytes of a slot's buffer that the row's base offset counts from.
    fn record<Kind>(
        self,
        pass: &mut (impl Encoder<'a, Kind> + ?Sized),
        range: impl Fn(usize, BoundRange) -> Range<u64>,
    ) {
        self.each_group(|index, group, offsets| pass.record_group(index, group, offsets));
        let plan = &self.bindings.program.plan().draw;
        let offsets = self.bindings.rows.offsets(plan, self.row);
        let mut unset = 0;
        for (number, slot) in (0..).zip(0..plan.slots.len()) {
            if plan.slots[slot].access == Some(Native)
                && let Some((Memory::Buffer(buffer), bound)) = self.bindings.slices.get(slot)
            {
                let Range { start, end } = range(slot, bound);
                let start = start + offsets[slot];
                // Not every back end takes an empty slice at the end of a buffer, and before 31 wgpu
                // takes none. An empty mesh reads nothing, so any other bytes will do.
                let mut choices = [start..end, bound.start..bound.end].into_iter();
                let nothing = 0..u64::from(!version::SETS_EMPTY_SLICES);
                let bytes = choices.find(|bytes| !bytes.is_empty()).unwrap_or(nothing);
                if version::HAS_EMPTY_SLOTS {
                    unset = number;
                }
                // wgpu 29 needs a buffer in the empty slots before this one, too.
                for number in unset..=number {
                    pass.record_vertex_buffer(number, buffer.slice(bytes.clone()));
                }
                unset = number + 1;
            }
        }
    }

    /// Calls `set` with each bind group and its dynamic offsets: the user's, and the row's.
    fn each_group(self, mut set: impl FnMut(u32, &'a wgpu::BindGroup, &[u32])) {
        #[expect(clippy::cast_possible_truncation, reason = "`max_rows` bounds it")]
        let row = (self.row as u64 * self.bindings.program.plan().draw.row.size) as u32;
        let mut users = self.offsets.iter().copied();
        for (&index, group) in &self.bindings.groups {
            let offset = |&is_users: &bool| if is_users { users.next() } else { Some(row) };
            let offsets = group.offsets_are_users.iter().filter_map(offset);
            let mut few = [0; 12];
            if let Some(few) = few.get_mut(..group.offsets_are_users.len()) {
                for (place, offset) in few.iter_mut().zip(offsets) {
                    *place = offset;
                }
                set(index, &group.bind_group, few);
            } else {
                set(index, &group.bind_group, &offsets.collect::<Vec<_>>());
            }
        }
    }
}
