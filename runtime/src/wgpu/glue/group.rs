//! The entries of a bind group, and who fills each.

use alloc::collections::BTreeMap;
use alloc::string::String;
use core::fmt;

use super::compatible::{describe, shortfall, union};
use super::error::refuse;
use super::{Error, wgpu};

/// The layout of one bind group, before it is made.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Group {
    /// By binding.
    pub(super) entries: BTreeMap<u32, Entry>,
    /// The caller's layout. It cannot be read, so `entries` are only those that the shader has.
    pub(super) opaque: Option<wgpu::BindGroupLayout>,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) layout: wgpu::BindGroupLayoutEntry,
    pub(super) content: Content,
}

/// What is bound at an entry.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Content {
    /// A resource of the caller's, with its WGSL name if the shader uses it.
    Own(Option<String>),
    /// The buffer of a slot.
    Slot(usize),
    /// This part of a row of parameters, in bytes.
    Parameters { offset: u64, size: u64 },
}

impl Entry {
    pub(super) fn is_own(&self) -> bool {
        matches!(self.content, Content::Own(_))
    }

    /// The option that moves an added entry.
    pub(super) fn option(&self) -> &'static str {
        match self.content {
            Content::Parameters { .. } => "`params`",
            _ => "`group` or `binding`",
        }
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.content {
            Content::Own(Some(name)) => write!(f, "`{name}` at ")?,
            Content::Own(None) => {}
            Content::Slot(slot) => write!(f, "buffer {slot} at ")?,
            Content::Parameters { .. } => f.write_str("the parameters at ")?,
        }
        write!(f, "binding {}", self.layout.binding)
    }
}

impl Group {
    /// Whether it holds a pulled buffer or the parameters, so that only `Bindings` can make it.
    pub(super) fn has_added(&self) -> bool {
        !self.entries.values().all(Entry::is_own)
    }

    /// Adds a reflected entry. If it is the fragment shader's, the binding may be there already.
    pub(super) fn add(&mut self, label: &str, index: u32, entry: Entry) -> Result<(), Error> {
        let Some(first) = self.entries.get_mut(&entry.layout.binding) else {
            self.entries.insert(entry.layout.binding, entry);
            return Ok(());
        };
        if let Some(added) = [&*first, &entry].into_iter().find(|entry| !entry.is_own()) {
            refuse!(
                Layout,
                label,
                "group {index} has {first} for the vertex stage and {entry} for the fragment \
                 stage. Move {added} with the option {}.",
                added.option()
            );
        }
        let Some(layout) = union(&first.layout, &entry.layout) else {
            let kind = |entry: &Entry| match entry.layout.count {
                Some(_) => alloc::format!("a binding array of {}", describe(entry.layout.ty)),
                None => describe(entry.layout.ty),
            };
            refuse!(
                Layout,
                label,
                "in group {index}, the vertex stage's {first} is {}, but the fragment stage's \
                 {entry} is {}. Give one of them another binding.",
                kind(first),
                kind(&entry)
            );
        };
        first.layout = layout;
        Ok(())
    }

    /// Takes the caller's entries in place of the reflected ones. The added ones may be left out.
    pub(super) fn replace(
        &mut self,
        label: &str,
        index: u32,
        given: &[wgpu::BindGroupLayoutEntry],
        some_sampler_is_nearest: bool,
    ) -> Result<(), Error> {
        let is_given = |entry: &Entry| given.iter().any(|it| it.binding == entry.layout.binding);
        let mut own = self.entries.values().filter(|entry| entry.is_own());
        if let Some(entry) = own.find(|entry| !is_given(entry)) {
            refuse!(
                Layout,
                label,
                "the entries given for group {index} lack {entry}, which is {}. Add it.",
                describe(entry.layout.ty)
            );
        }
        for (position, layout) in given.iter().enumerate() {
            let binding = layout.binding;
            if given[..position].iter().any(|it| it.binding == binding) {
                refuse!(
                    Layout,
                    label,
                    "the entries given for group {index} have binding {binding} twice. Remove one."
                );
            }
            let entry = self.entries.entry(binding).or_insert(Entry {
                layout: *layout,
                content: Content::Own(None),
            });
            let fault = shortfall(layout, &entry.layout, some_sampler_is_nearest);
            if entry.is_own() {
                if let Some(fault) = fault {
                    refuse!(
                        Layout,
                        label,
                        "group {index} as given cannot serve {entry}: its entry {fault}."
                    );
                }
            } else if fault.is_some()
                || layout.ty.has_dynamic_offset() != entry.layout.ty.has_dynamic_offset()
            {
                refuse!(
                    Layout,
                    label,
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
