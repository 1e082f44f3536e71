//! A request, resolved against its shader: what every transform and the Rust output read.

pub(crate) mod entry_points;
pub(crate) mod placeholders;

use std::collections::BTreeSet;

use naga::{AddressSpace, GlobalVariable, Handle, Type};
use vertex_pull_runtime::__private::{IndexSource, SlotAccess, SlotUse};
use vertex_pull_runtime::Fetch;
use vertex_pull_runtime::reflect::Stages;

use crate::analysis::Analysis;
use crate::pipeline::entry_points::EntryPoints;
use crate::request::Request;
use crate::request::values::{Accessors, SlotLoad};

/// One pipeline of a shader.
#[derive(Debug)]
pub(crate) struct Pipeline<'a> {
    /// Its name in `pipelines`, if the call has that option.
    pub(crate) name: Option<&'a str>,
    pub(crate) analysis: &'a Analysis<'a>,
    /// Every analysis of the call, this one included. They differ in WESL features.
    pub(crate) analyses: &'a [Analysis<'a>],
    pub(crate) request: &'a Request,
    pub(crate) entry_points: EntryPoints,
    pub(crate) vertex_buffers: usize,
    /// One for each slot after the vertex buffers.
    pub(crate) accessors: Vec<&'a Accessors>,
    /// The functions that load from a buffer which has a slot already, each with that slot.
    pub(crate) slot_loads: Vec<(&'a str, SlotLoad)>,
    /// The groups whose layout is another shader's.
    pub(crate) shared_groups: BTreeSet<u32>,
}

impl Pipeline<'_> {
    /// What messages and debug labels call it.
    pub(crate) fn label(&self) -> String {
        let file = self.analysis.source.label();
        self.name
            .map_or_else(|| file.to_owned(), |name| format!("{file} ({name})"))
    }

    /// Whether an option makes the function `name` an accessor.
    pub(crate) fn has_accessor(&self, name: &str) -> bool {
        self.accessors.iter().any(|it| it.has(name))
            || self.slot_loads.iter().any(|it| it.0 == name)
    }

    /// The stages that use a variable.
    pub(crate) fn users_of(&self, variable: Handle<GlobalVariable>) -> Stages {
        let is_user = |index| !self.analysis.info.get_entry_point(index)[variable].is_empty();
        let users = self
            .entry_points
            .iter()
            .filter(|&(index, _)| is_user(index));
        users.fold(Stages::NONE, |stages, (_, stage)| stages | stage)
    }

    /// The type of the immediates, and its size. Each stage may declare a part of the same bytes, so
    /// this is the largest.
    pub(crate) fn immediates(&self) -> Option<(Handle<Type>, u32)> {
        let module = &self.analysis.module;
        let used = module.global_variables.iter().filter(|&(handle, it)| {
            it.space == AddressSpace::Immediate && !self.users_of(handle).is_empty()
        });
        used.map(|(_, it)| (it.ty, module.types[it.ty].inner.size(module.to_ctx())))
            .max_by_key(|&(_, size)| size)
    }

    /// Whether the shader adds bases from the parameters. Devices that need textures have no base
    /// vertex, so that fetch implies the option. Among `pipelines` it does so for all, which may
    /// share their bindings.
    pub(crate) fn has_first_index(&self, fetch: Fetch) -> bool {
        let has_slots = self.vertex_buffers + self.accessors.len() > 0;
        let may_draw = self.entry_points.vertex.is_some() || self.name.is_some();
        self.request.first_index || (fetch == Fetch::Texture && has_slots && may_draw)
    }

    /// How each slot is accessed and indexed, apart from what `slot_loads` add.
    pub(crate) fn slots(&self, fetch: Fetch) -> Vec<SlotUse> {
        let read_only = match fetch {
            Fetch::Texture => SlotAccess::Texture,
            _ => SlotAccess::Storage,
        };
        let vertex_buffer = SlotUse {
            access: match fetch {
                Fetch::Native => SlotAccess::Native,
                _ => read_only,
            },
            index: IndexSource::Draw,
            has_accessor: false,
        };
        let mut slots = vec![vertex_buffer; self.vertex_buffers];
        slots.extend(self.accessors.iter().map(|accessors| SlotUse {
            access: match accessors.store {
                Some(_) => SlotAccess::WritableStorage,
                None => read_only,
            },
            index: IndexSource::Argument,
            has_accessor: true,
        }));
        slots
    }
}
