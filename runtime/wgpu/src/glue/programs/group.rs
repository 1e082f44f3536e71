//! The entries of a bind group, and what fills each entry.

use alloc::collections::BTreeMap;
use alloc::string::String;
use core::{fmt, ops::Range};

use super::super::wgpu;
use super::compatible::{describe, shortfall, union};
use crate::error::{Error, refuse};

/// The layout of one bind group, before it is made.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct PlannedGroup {
    /// By binding.
    pub(crate) entries: BTreeMap<u32, PlannedEntry>,
    /// The user's finished layout. wgpu cannot list its entries, so `entries` are the shader's.
    pub(crate) opaque: Option<wgpu::BindGroupLayout>,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct PlannedEntry {
    pub(crate) layout: wgpu::BindGroupLayoutEntry,
    pub(crate) content: Content,
}

/// What is bound at an entry.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Content {
    /// A resource that the user binds, with its WGSL name if the shader uses it.
    User(Option<String>),
    /// The buffer of a slot.
    Slot(usize),
    /// The indices of the pool in a slot.
    PoolIndices(usize),
    /// The clusters of the placements in a slot.
    Clusters(usize),
    /// This part of a row of parameters, in bytes.
    Parameters(Range<u64>),
}

impl PlannedEntry {
    pub(crate) fn belongs_to_user(&self) -> bool {
        matches!(self.content, Content::User(_))
    }

    /// The option that moves an added entry.
    pub(crate) fn option(&self) -> &'static str {
        match self.content {
            Content::Parameters(_) => "`params`",
            _ => "`group` or `binding`",
        }
    }
}

impl fmt::Display for PlannedEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.content {
            Content::User(Some(name)) => write!(f, "`{name}` at ")?,
            Content::User(None) => {}
            Content::Slot(slot) => write!(f, "buffer {slot} at ")?,
            Content::PoolIndices(slot) => write!(f, "the indices of buffer {slot} at ")?,
            Content::Clusters(slot) => write!(f, "the clusters of buffer {slot} at ")?,
            Content::Parameters(_) => f.write_str("the parameters at ")?,
        }
        write!(f, "binding {}", self.layout.binding)
    }
}

impl PlannedGroup {
    /// Whether the group holds a pulled buffer or the parameters, so that `Bindings` must make it.
    pub(crate) fn has_added(&self) -> bool {
        !self.entries.values().all(PlannedEntry::belongs_to_user)
    }

    /// Adds a reflected entry. A separate fragment shader may repeat the vertex shader's binding.
    pub(crate) fn add(
        &mut self,
        label: &str,
        index: u32,
        entry: PlannedEntry,
    ) -> Result<(), Error> {
        let Some(first) = self.entries.get_mut(&entry.layout.binding) else {
            self.entries.insert(entry.layout.binding, entry);
            return Ok(());
        };
        if let Some(added) = [&*first, &entry]
            .into_iter()
            .find(|entry| !entry.belongs_to_user())
        {
            refuse!(
                Layout(label),
                "group {index} has {first} for the vertex stage and {entry} for the fragment \
                 stage. Move {added} with the option {}.",
                added.option()
            );
        }
        let Some(layout) = union(&first.layout, &entry.layout) else {
            let kind = |entry: &PlannedEntry| match entry.layout.count {
                Some(_) => alloc::format!("a binding array of {}", describe(entry.layout.ty)),
                None => describe(entry.layout.ty),
            };
            refuse!(
                Layout(label),
                "in group {index}, the vertex stage's {first} is {}, but the fragment stage's \
                 {entry} is {}. Give one of them another binding.",
                kind(first),
                kind(&entry)
            );
        };
        first.layout = layout;
        Ok(())
    }

    /// Replaces the reflected entries with the user's, which may leave out the added entries.
    pub(crate) fn replace(
        &mut self,
        label: &str,
        index: u32,
        given: &[wgpu::BindGroupLayoutEntry],
        some_sampler_is_nearest: bool,
    ) -> Result<(), Error> {
        let is_given =
            |entry: &PlannedEntry| given.iter().any(|it| it.binding == entry.layout.binding);
        let mut own = self
            .entries
            .values()
            .filter(|entry| entry.belongs_to_user());
        if let Some(entry) = own.find(|entry| !is_given(entry)) {
            refuse!(
                Layout(label),
                "the entries given for group {index} lack {entry}, which is {}. Add it.",
                describe(entry.layout.ty)
            );
        }
        for (position, layout) in given.iter().enumerate() {
            let binding = layout.binding;
            if given[..position].iter().any(|it| it.binding == binding) {
                refuse!(
                    Layout(label),
                    "the entries given for group {index} have binding {binding} twice. Remove one."
                );
            }
            let entry = self.entries.entry(binding).or_insert(PlannedEntry {
                layout: *layout,
                content: Content::User(None),
            });
            let fault = shortfall(layout, &entry.layout, some_sampler_is_nearest);
            if entry.belongs_to_user() {
                if let Some(fault) = fault {
                    refuse!(
                        Layout(label),
                        "group {index} as given cannot serve {entry}: its entry {fault}."
                    );
                }
            } else if fault.is_some()
                || layout.ty.has_dynamic_offset() != entry.layout.ty.has_dynamic_offset()
            {
                refuse!(
                    Layout(label),
                    "group {index} holds {entry}, and the entry given for that binding cannot \
                     serve it. Leave that entry out or, if it is for a resource of yours, use the \
                     option {} to free the binding.",
                    entry.option()
                );
            }
            entry.layout = *layout;
        }
        Ok(())
    }
}
