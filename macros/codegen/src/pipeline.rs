//! What one template is built from: entry points, options, slots and a fetch.

use vertex_pull_runtime::__private::{IndexSource, SlotAccess, SlotUse};
use vertex_pull_runtime::Fetch;

use crate::analysis::Analysis;
use crate::entry_points::EntryPoints;
use crate::request::{Accessors, Settings};

/// One pipeline of a shader, with one fetch.
#[derive(Debug)]
pub(crate) struct Pipeline<'a> {
    pub(crate) analysis: &'a Analysis<'a>,
    pub(crate) settings: &'a Settings,
    pub(crate) entry_points: EntryPoints,
    /// `settings.fetch`, or the fetch of a fallback.
    pub(crate) fetch: Fetch,
    pub(crate) vertex_buffers: usize,
    /// One for each slot after the vertex buffers.
    pub(crate) accessors: Vec<&'a Accessors>,
}

impl Pipeline<'_> {
    /// How each slot is accessed and indexed.
    pub(crate) fn slots(&self) -> Vec<SlotUse> {
        let read_only = match self.fetch {
            Fetch::Texture => SlotAccess::Texture,
            _ => SlotAccess::Storage,
        };
        let vertex_buffer = SlotUse {
            access: match self.fetch {
                Fetch::Native => SlotAccess::Native,
                _ => read_only,
            },
            index: IndexSource::Draw,
        };
        let mut slots = vec![vertex_buffer; self.vertex_buffers];
        slots.extend(self.accessors.iter().map(|accessors| SlotUse {
            access: match accessors.store {
                Some(_) => SlotAccess::WritableStorage,
                None => read_only,
            },
            index: IndexSource::Argument,
        }));
        slots
    }
}
