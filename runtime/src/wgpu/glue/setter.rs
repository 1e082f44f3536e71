//! Putting bindings on a pass.

use alloc::string::ToString as _;
use alloc::vec::Vec;

use super::error::{Count, refuse};
use super::group::Entry;
use super::slice::Source;
use super::slot::{Bound, Route};
use super::{Bases, Bindings, Error, Slice, bases, table, version, wgpu};

/// A render pass or a render bundle's encoder: any `wgpu::util::RenderEncoder`.
///
/// Before wgpu 31, code that is generic over that trait passes `encoder as &mut dyn RenderEncoder`.
pub trait Encoder<'a>: sealed::Record<'a> {}

impl<'a, T: sealed::Record<'a> + ?Sized> Encoder<'a> for T {}

pub(super) mod sealed {
    use super::wgpu;

    /// Takes references that live for `'a`. How long that must be depends on the version of wgpu.
    pub trait Record<'a> {
        fn record_group(&mut self, index: u32, group: &'a wgpu::BindGroup, offsets: &[u32]);
        fn record_vertex_buffer(&mut self, slot: u32, slice: wgpu::BufferSlice<'a>);
    }
}

/// Sets [`Bindings`] for one draw. [`Bindings::setter`] starts one.
///
/// Setting makes no bind group. It allocates only for a group with more dynamic offsets than the 12
/// that WebGPU's default limits allow.
///
/// ```
/// # use vertex_pull_runtime::wgpu_31::{Bindings, Error};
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

impl<'a> Setter<'a, '_> {
    pub(super) fn new(bindings: &'a Bindings) -> Self {
        Self {
            bindings,
            row: 0,
            offsets: &[],
        }
    }

    /// Picks a row of the table of parameters. All draws of one multi-draw have the same row.
    pub fn row(mut self, row: usize) -> Self {
        self.row = row;
        self
    }

    /// Gives your own dynamic offsets in the groups that the bindings hold, by group, then binding.
    pub fn offsets(self, offsets: &[u32]) -> Setter<'a, '_> {
        let Self { bindings, row, .. } = self;
        Setter {
            bindings,
            row,
            offsets,
        }
    }

    /// Sets the bind groups and, under `fetch = native`, the vertex buffers.
    ///
    /// # Errors
    ///
    /// If there is no such row, the row reaches past a slice that was bound after it, or the
    /// number of dynamic offsets is wrong.
    pub fn set(self, pass: &mut (impl Encoder<'a> + ?Sized)) -> Result<(), Error> {
        self.check()?;
        self.record(pass, |_, bound| (bound.start, bound.end));
        Ok(())
    }

    /// Sets a part of each buffer, given as one slice for each slot, and returns the bases to add
    /// to the draw.
    ///
    /// Under `fetch = native` the slices become the vertex buffers, and the bases are 0. When
    /// pulling, the bind group stays as it is and the bases skip the elements before the slices.
    ///
    /// ```
    /// # use vertex_pull_runtime::wgpu_31::{Bindings, Error};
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
    /// As [`Self::set`], and if a slice is not within the one that is bound. When pulling, also if
    /// a slice starts inside an element, if two that step together skip different numbers of
    /// elements, or if the shader reads an index that a base would shift.
    pub fn set_slices<'s>(
        self,
        pass: &mut (impl Encoder<'a> + ?Sized),
        slices: &[impl Into<Slice<'s>> + Copy],
    ) -> Result<Bases, Error> {
        self.check()?;
        let (plan, slots) = (self.bindings.program.plan(), &self.bindings.slots);
        let bases = bases::find(plan, slots, slices)?;
        self.record(pass, |slot, _| {
            let slice: Slice<'_> = slices[slot].into();
            (slice.start, slice.end)
        });
        Ok(bases)
    }

    /// [`Self::set`] for a compute pass.
    ///
    /// # Errors
    ///
    /// As [`Self::set`].
    pub fn set_compute(self, pass: &mut wgpu::ComputePass<'_>) -> Result<(), Error> {
        self.check()?;
        self.each_group(|index, group, offsets| pass.set_bind_group(index, group, offsets));
        Ok(())
    }

    /// The entries of a group that take a dynamic offset, by binding.
    fn dynamic(self, group: u32) -> impl Iterator<Item = &'a Entry> {
        let entries = self.bindings.program.plan().groups[&group].entries.values();
        entries.filter(|entry| entry.layout.ty.has_dynamic_offset())
    }

    fn check(self) -> Result<(), Error> {
        let Bindings { rows, slots, .. } = self.bindings;
        let plan = self.bindings.program.plan();
        table::check_row(plan, rows, self.row, slots)?;

        let own = || {
            self.bindings.groups.keys().flat_map(move |&group| {
                let own = self.dynamic(group).filter(|entry| entry.is_own());
                own.map(move |entry| (group, entry))
            })
        };
        let expected = own().count();
        if expected != self.offsets.len() {
            let mut list: Vec<_> = own()
                .map(|(group, entry)| alloc::format!("{entry} of group {group}"))
                .collect();
            if list.is_empty() {
                list.push("the option `dynamic_offset` marks a binding that has one".to_string());
            }
            refuse!(
                Resource,
                plan.label,
                "the bindings take {} and were given {}. Give `Bindings::setter().offsets(..)` \
                 one for each: {}.",
                Count(expected, "dynamic offset"),
                self.offsets.len(),
                list.join(", ")
            );
        }
        Ok(())
    }

    /// `range` gives the bytes of a slot's buffer that the row's base offset counts from.
    fn record(
        self,
        pass: &mut (impl Encoder<'a> + ?Sized),
        range: impl Fn(usize, &Bound) -> (u64, u64),
    ) {
        self.each_group(|index, group, offsets| pass.record_group(index, group, offsets));
        let plan = self.bindings.program.plan();
        let offsets = self.bindings.rows.offsets(plan, self.row);
        let mut unset = 0;
        for (number, (slot, bound)) in (0..).zip(self.bindings.slots.iter().enumerate()) {
            if plan.slots[slot].route == Route::Vertex
                && let Some(bound) = bound
                && let Source::Buffer(buffer) = &bound.source
            {
                let (start, end) = range(slot, bound);
                let start = start + offsets[slot];
                // Not every back end takes an empty slice, and an empty mesh reads none of it.
                let bytes = if start < end {
                    start..end
                } else {
                    bound.start..bound.end
                };
                // Where wgpu has no empty slots, those before this one take the same slice.
                let first = if version::HAS_EMPTY_SLOTS {
                    number
                } else {
                    unset
                };
                for number in first..=number {
                    pass.record_vertex_buffer(number, buffer.slice(bytes.clone()));
                }
                unset = number + 1;
            }
        }
    }

    /// Hands over each bind group with its dynamic offsets: the caller's, and the row's among them.
    fn each_group(self, mut set: impl FnMut(u32, &'a wgpu::BindGroup, &[u32])) {
        #[expect(
            clippy::cast_possible_truncation,
            reason = "the table is smaller than 4 GiB"
        )]
        let row = (self.row as u64 * self.bindings.program.plan().row.size) as u32;
        let mut own = self.offsets.iter().copied();
        for (&index, group) in &self.bindings.groups {
            let offsets = self.dynamic(index).filter_map(|entry| {
                if entry.is_own() {
                    own.next()
                } else {
                    Some(row)
                }
            });
            let mut few = [0; 12];
            let count = self.dynamic(index).count();
            if let Some(few) = few.get_mut(..count) {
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
