//! The bind groups of bindings, kept up to date with the data.

use alloc::string::ToString as _;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::num::NonZeroU64;

use smallvec::SmallVec;
use vertex_pull_runtime::reflect::Meaning;

use super::super::programs::group::Content;
use super::super::programs::program::Program;
use super::super::verdict::catch_group;
use super::super::wgpu;
use super::aliasing;
use super::bound_slot::{BoundSlot, BoundSlots};
use super::made_group::{MadeGroup, Notes, TextureCounts, Window};
use super::resource::{BorrowedResource, UserResources};
use super::shortcut::Shortcut;
use super::table::Table;
use crate::error::Error;
use crate::serial::Serial;

#[derive(Debug, Default)]
pub(crate) struct State {
    pub(crate) slots: BoundSlots,
    /// By index.
    pub(crate) groups: Vec<MadeGroup>,
    /// The user's resources in each of `groups`.
    resources: Vec<UserResources>,
    /// `None` if the shader reads no parameters.
    pub(crate) table: Option<Arc<Table>>,
    /// The first row of the table: the parameters of a draw that changes none.
    pub(crate) plain_row: Vec<u32>,
    /// Changes whenever anything that is set on a pass does.
    pub(crate) serial: Serial,
    /// Cleared whenever `serial` changes.
    pub(crate) shortcuts: SmallVec<[Shortcut; 1]>,
    pub(crate) generation: u64,
    /// Whether a bind group or a vertex buffer has changed since `rebind` last said so.
    pub(crate) has_moved: bool,
    /// The other programs that these bindings are known to serve.
    pub(crate) served: Vec<Serial>,
    /// The last recorder whose pass holds the sources, and the generation then.
    pub(crate) holder: (Serial, u64),
    /// The last recorder that added rows, and how many it added.
    pub(crate) filler: (Serial, usize),
    /// The most rows that one recorder has added.
    pub(crate) most_rows: usize,
}

/// A group's index, and what the user gave for it.
pub(crate) type GivenGroup = (u32, UserResources, Notes);

impl State {
    pub(crate) fn new(
        program: &Program,
        slots: BoundSlots,
        groups: Vec<GivenGroup>,
    ) -> Result<Self, Error> {
        aliasing::check(
            program.plan(),
            &slots,
            groups.iter().map(|it| (it.0, &it.1)),
        )?;
        let mut state = Self {
            slots,
            serial: Serial::new(),
            ..Self::default()
        };
        let counts = groups.iter().flat_map(|it| &it.2.counts);
        state.set_plain_row(program, plain_row(program, &state.slots, &counts))?;
        for group in groups {
            state.set_group(program, group)?;
        }
        state.announce_stores(program);
        Ok(state)
    }

    /// Catches up with the `Vertices` and pools that have changed.
    #[inline]
    pub(crate) fn follow(&mut self, program: &Program) -> Result<(), Error> {
        (0..self.slots.len()).try_for_each(|index| self.follow_slot(program, index))
    }

    #[inline]
    pub(crate) fn follow_slot(&mut self, program: &Program, index: usize) -> Result<(), Error> {
        if let Some(slot) = &self.slots[index]
            && let Some(source) = slot.source()
            && source.revision() != slot.held.revision
        {
            let new = BoundSlot::new(&program.plan().draw, index, slot.slice())?;
            self.replace_slot(program, index, new);
        }
        Ok(())
    }

    #[cold]
    fn replace_slot(&mut self, program: &Program, index: usize, new: BoundSlot) {
        let is_same = self.slots[index]
            .as_ref()
            .is_some_and(|it| it.binds_like(&new));
        self.slots[index] = Some(new);
        if !is_same {
            self.has_moved = true;
            self.remake_groups(program);
        }
        self.changed();
        self.generation += 1;
    }

    pub(crate) fn rebind(&mut self, program: &Program, slots: BoundSlots) -> Result<(), Error> {
        aliasing::check(program.plan(), &slots, self.user_resources())?;
        let row = plain_row(program, &slots, &self.counts());
        self.set_plain_row(program, row)?;
        self.slots = slots;
        self.remake_groups(program);
        self.announce_stores(program);
        self.has_moved = true;
        self.generation += 1;
        Ok(())
    }

    /// Returns whether anything has changed.
    pub(crate) fn rebind_group(
        &mut self,
        program: &Program,
        index: u32,
        resources: UserResources,
    ) -> Result<bool, Error> {
        if self.user_resources().any(|it| it == (index, &resources)) {
            return Ok(false);
        }
        let others = self.user_resources().filter(|it| it.0 != index);
        let groups = others.chain([(index, &resources)]);
        aliasing::check(program.plan(), &self.slots, groups)?;
        let is_held = self.set_group(program, (index, resources, Notes::default()))?;
        self.generation += u64::from(is_held);
        Ok(is_held)
    }

    /// The counts of the textures in the groups.
    pub(crate) fn counts(&self) -> impl Iterator<Item = &TextureCounts> + Clone {
        self.groups.iter().flat_map(|group| &group.notes.counts)
    }

    /// Starts a new table, which has room for all the rows of the busiest recorder so far.
    ///
    /// A frame may also spread its rows over many recorders, so a small table doubles in any case.
    pub(crate) fn replace_table(
        &mut self,
        program: &Program,
        queue: &wgpu::Queue,
    ) -> Result<(), Error> {
        let doubled = self.table.as_ref().map_or(0, |it| 2 * it.capacity);
        let rows = (self.most_rows + 2)
            .next_power_of_two()
            .max(doubled.clamp(16, 1024));
        self.table = Some(Table::new(program, rows, &self.plain_row, Some(queue))?.into());
        self.remake_groups(program);
        Ok(())
    }

    /// Starts a new table if `row` differs. The caller must then make the groups again.
    fn set_plain_row(&mut self, program: &Program, row: Vec<u32>) -> Result<(), Error> {
        if program.plan().draw.row.size > 0 && (self.table.is_none() || row != self.plain_row) {
            let rows = self.table.as_ref().map_or(1, |table| table.capacity);
            self.table = Some(Table::new(program, rows, &row, None)?.into());
        }
        self.plain_row = row;
        Ok(())
    }

    fn changed(&mut self) {
        self.serial = Serial::new();
        self.shortcuts.clear();
    }

    fn announce_stores(&self, program: &Program) {
        for (slot, planned) in self.slots.iter().zip(&program.plan().draw.slots) {
            if let Some(source) = slot.as_ref().and_then(BoundSlot::source)
                && planned.is_stored_to()
            {
                source.will_be_stored_to();
            }
        }
    }

    fn user_resources(&self) -> impl Iterator<Item = (u32, &UserResources)> {
        self.groups.iter().map(|it| it.index).zip(&self.resources)
    }

    fn remake_groups(&mut self, program: &Program) {
        for position in 0..self.groups.len() {
            let index = self.groups[position].index;
            if program.plan().groups[&index].has_added()
                && let Some(raw) = self.create_group(program, index, &self.resources[position])
            {
                self.groups[position].raw = raw;
            }
        }
        self.changed();
    }

    /// Makes a bind group with new resources, unless wgpu refuses one. Returns `false`, and does
    /// nothing, if the program has no such group.
    fn set_group(&mut self, program: &Program, given: GivenGroup) -> Result<bool, Error> {
        let (index, user, notes) = given;
        let plan = program.plan();
        let create = || self.create_group(program, index, &user);
        let Some(raw) = catch_group(program.device(), &plan.label, index, create)? else {
            return Ok(false);
        };
        let entries = plan.groups[&index].entries.values();
        let dynamic = entries.filter(|entry| entry.layout.ty.has_dynamic_offset());
        let windows = dynamic.map(|entry| {
            let buffer = user.get(&entry.layout.binding)?.buffers().first()?;
            let limits = program.device().limits();
            Window::new(
                entry.to_string(),
                entry.layout.ty,
                &buffer.binding(),
                &limits,
            )
        });
        let group = MadeGroup {
            index,
            raw,
            windows: windows.collect(),
            notes,
        };
        match self.groups.binary_search_by_key(&index, |it| it.index) {
            Ok(position) => (self.groups[position], self.resources[position]) = (group, user),
            Err(position) => {
                self.groups.insert(position, group);
                self.resources.insert(position, user);
            }
        }
        // A group that is new to these bindings may not fit the other programs.
        self.served.clear();
        self.changed();
        Ok(true)
    }

    /// `None` if the group has no entries.
    fn create_group(
        &self,
        program: &Program,
        index: u32,
        user: &UserResources,
    ) -> Option<wgpu::BindGroup> {
        let plan = program.plan();
        let layout = program.bind_group_layout(index)?;
        let entries = plan.groups[&index].entries.iter();
        let added = entries.filter_map(|(binding, entry)| {
            let resource = match entry.content {
                Content::User(_) => return None,
                Content::Slot(slot) => self.slots[slot].as_ref()?.resource(),
                Content::PoolIndices(slot) | Content::Clusters(slot) => {
                    self.slots[slot].as_ref()?.companion()?
                }
                Content::Parameters(ref bytes) => {
                    wgpu::BindingResource::Buffer(wgpu::BufferBinding {
                        buffer: &self.table.as_ref()?.buffer,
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
        Some(program.device().create_bind_group(&descriptor))
    }
}

#[expect(clippy::cast_possible_truncation, reason = "a binding is below 4 GiB")]
fn plain_row<'c>(
    program: &Program,
    slots: &BoundSlots,
    counts: &(impl Iterator<Item = &'c TextureCounts> + Clone),
) -> Vec<u32> {
    let members = program.plan().draw.row.members.iter();
    let words = members.map(|member| match member.meaning {
        Meaning::BaseOffset(slot) => Some(slots[slot as usize].as_ref()?.range.lead as u32),
        meaning => count_of(meaning, counts.clone()),
    });
    words.map(Option::unwrap_or_default).collect()
}

/// The answer to a texture query, if `meaning` is one and `counts` has its texture.
pub(crate) fn count_of<'c>(
    meaning: Meaning,
    mut counts: impl Iterator<Item = &'c TextureCounts>,
) -> Option<u32> {
    let mut at = |place| counts.find(|it| it.place == place);
    match meaning {
        Meaning::Levels { group, binding } => Some(at((group, binding))?.levels),
        Meaning::Samples { group, binding } => Some(at((group, binding))?.samples),
        _ => None,
    }
}
