//! All that a program's layouts and bindings follow from, as plain data.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use super::error::refuse;
use super::group::{Content, Entry, Group};
use super::layout_entries::layout_entry;
use super::row::RowLayout;
use super::slot::{Route, Slot};
use super::{Error, wgpu};
use crate::reflect::{GroupEntry, Meaning, Resource, Role, Stages};
use crate::{Fetch, Shader};

/// How the caller gave a group.
#[derive(Clone, Debug)]
pub(super) enum GivenGroup {
    Entries(Vec<wgpu::BindGroupLayoutEntry>),
    Layout(wgpu::BindGroupLayout),
}

#[derive(Debug)]
pub(super) struct Plan {
    pub(super) label: String,
    pub(super) fetch: Fetch,
    /// By index, without those that have no entries.
    pub(super) groups: BTreeMap<u32, Group>,
    pub(super) slots: Vec<Slot>,
    pub(super) row: RowLayout,
    pub(super) immediate_size: u32,
}

impl Plan {
    pub(super) fn new(
        shader: &Shader<'_>,
        fragment: Option<&Shader<'_>>,
        given: &BTreeMap<u32, GivenGroup>,
        limits: &wgpu::Limits,
    ) -> Result<Self, Error> {
        let mut plan = Self {
            label: shader.label().into(),
            fetch: shader.fetch(),
            groups: BTreeMap::new(),
            slots: Vec::new(),
            row: RowLayout::new(limits),
            immediate_size: 0,
        };
        match fragment {
            None => plan.add(shader, Stages::NONE)?,
            Some(fragment) => {
                require_stages(shader, fragment)?;
                plan.add(shader, Stages::VERTEX)?;
                plan.add(fragment, Stages::FRAGMENT)?;
            }
        }
        plan.take_given(given)?;
        plan.groups
            .retain(|_, group| group.opaque.is_some() || !group.entries.is_empty());
        Ok(plan)
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.groups.values().flat_map(|it| it.entries.values())
    }

    /// How many groups the pipeline layout has, empty ones included.
    pub(super) fn group_count(&self) -> u64 {
        let last = self.groups.keys().next_back();
        last.map_or(0, |last| u64::from(*last) + 1)
    }

    /// Adds what is visible to `stage`: everything, for [`Stages::NONE`].
    fn add(&mut self, shader: &Shader<'_>, stage: Stages) -> Result<(), Error> {
        let kept = || {
            let entries = shader.entries().iter();
            entries.filter(|entry| entry.visibility.contains(stage))
        };
        // A shader that lends its fragment stage brings its accessors' slots, but no vertex buffers.
        let lent = stage == Stages::FRAGMENT;
        let skipped = if lent { shader.buffers().len() } else { 0 };
        let first_slot = self.slots.len();
        let slot_of = |slot: u32| Some(first_slot + (slot as usize).checked_sub(skipped)?);
        let slots = skipped..shader.layouts.len();
        self.slots.extend(slots.map(|slot| Slot::new(shader, slot)));

        for entry in kept() {
            let content = match entry.role {
                Role::Declared => Content::Own(Some(entry.name.into())),
                Role::Buffer(slot) => {
                    let Some(slot) = slot_of(slot) else { continue };
                    self.slots[slot].route = match entry.resource {
                        Resource::Texture { .. } => Route::Texture,
                        _ => Route::Storage,
                    };
                    Content::Slot(slot)
                }
                Role::Parameters => {
                    let applies = |meaning: Meaning| match meaning {
                        Meaning::FirstVertex | Meaning::FirstInstance => !lent,
                        Meaning::BaseOffset(_) => true,
                        Meaning::Levels { group, binding }
                        | Meaning::Samples { group, binding } => {
                            let place = |it: &GroupEntry<'_>| (it.group, it.binding);
                            stage.is_empty() || kept().any(|it| place(it) == (group, binding))
                        }
                    };
                    self.row.add(shader, applies, slot_of)?
                }
            };
            let layout = layout_entry(entry);
            let group = self.groups.entry(entry.group).or_default();
            group.add(&self.label, entry.group, Entry { layout, content })?;
        }
        self.immediate_size = self.immediate_size.max(shader.immediate_size());
        Ok(())
    }

    fn take_given(&mut self, given: &BTreeMap<u32, GivenGroup>) -> Result<(), Error> {
        let is_nearest = |entry: &wgpu::BindGroupLayoutEntry| {
            entry.ty == wgpu::BindingType::Sampler(wgpu::SamplerBindingType::NonFiltering)
        };
        let some_sampler_is_nearest = self.entries().any(|entry| is_nearest(&entry.layout))
            || given.values().any(|group| match group {
                GivenGroup::Entries(entries) => entries.iter().any(is_nearest),
                GivenGroup::Layout(_) => true,
            });
        for (&index, given) in given {
            let group = self.groups.entry(index).or_default();
            match given {
                GivenGroup::Entries(entries) => {
                    group.replace(&self.label, index, entries, some_sampler_is_nearest)?;
                }
                GivenGroup::Layout(layout) => group.opaque = Some(layout.clone()),
            }
        }
        Ok(())
    }
}

fn require_stages(vertex: &Shader<'_>, fragment: &Shader<'_>) -> Result<(), Error> {
    if vertex.vertex_entry().is_none() {
        refuse!(
            Layout,
            vertex.label(),
            "it has no vertex entry point for the fragment stage of {} to follow. Start the \
             builder with a shader that has one.",
            fragment.label()
        );
    }
    if fragment.fragment_entries().is_empty() {
        refuse!(
            Layout,
            fragment.label(),
            "it has no fragment entry point. Give `ProgramBuilder::fragment` a shader that has one."
        );
    }
    Ok(())
}
