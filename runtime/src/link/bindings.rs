//! Which of the entries and parameters that a template offers are needed.

use super::report::Report;
use super::wgsl::Emitter;
use crate::layout::Layout;
use crate::link::template::Template;
use crate::reflect::{GroupEntry, Meaning, Parameter, Resource, Role, Stages};
use crate::shader::pool::PageRow;
use crate::shader::slot::SlotAccess;
use crate::text::put;

/// Marks the parameters that the text reads. Returns the stages that read any.
pub(super) const fn mark_parameters(
    template: &Template<'_>,
    layouts: &[Layout<'_>],
    emitter: &Emitter<'_>,
    mut parameters: &mut [Parameter<'_>],
) -> Stages {
    let mut indices = emitter.indices;
    if template.is_shared {
        // Another pipeline may read any of the buffers.
        indices = template.outline.reads_index;
        let mut slot = 0;
        while slot < template.outline.vertex_buffers {
            let layout = &layouts[slot];
            if (layout.stride != 0 && !layout.is_empty()) || layout.pool.is_some() {
                indices.set(layout.step, true);
            }
            slot += 1;
        }
    }
    // A merged draw of placements starts at 0, and its clusters hold their own bases.
    let has_bases = template.outline.merge_placements == 0;
    let mut visibility = Stages::NONE;
    while let [parameter, rest @ ..] = parameters {
        let readers = match parameter.meaning {
            Meaning::FirstVertex if has_bases && indices.vertex => Stages::VERTEX,
            Meaning::FirstInstance if has_bases && indices.instance => Stages::VERTEX,
            // A pool is always bound whole.
            Meaning::BaseOffset(slot) if layouts[slot as usize].pool.is_some() => Stages::NONE,
            Meaning::BaseOffset(slot)
                if emitter.uses_buffer(slot as usize)
                    || (template.is_shared && is_pulled(template, layouts, slot as usize)) =>
            {
                template.entry(Role::Buffer(slot)).visibility
            }
            // The template's entry starts with the stages that query textures.
            Meaning::Levels { .. } | Meaning::Samples { .. } => {
                template.entry(Role::Parameters).visibility
            }
            _ => Stages::NONE,
        };
        parameter.read = !readers.is_empty();
        visibility = visibility.union(readers);
        parameters = rest;
    }
    visibility
}

const fn is_pulled(template: &Template<'_>, layouts: &[Layout<'_>], slot: usize) -> bool {
    !layouts[slot].is_empty() && !matches!(template.outline.slots[slot].access, SlotAccess::Native)
}

/// Completes the template's entries that are needed, and copies them. Returns how many they are.
pub(super) const fn keep_entries<'a>(
    template: &Template<'a>,
    layouts: &[Layout<'_>],
    parameter_readers: Stages,
    entries: &mut [GroupEntry<'a>],
    report: &mut Report,
) -> usize {
    let mut kept = 0;
    let mut index = 0;
    while index < template.entries.len() {
        let mut entry = template.entries[index];
        index += 1;
        match entry.role {
            Role::PoolIndices(slot) if layouts[slot as usize].pool.is_none() => continue,
            Role::Clusters(slot) if !layouts[slot as usize].placed => continue,
            Role::Declared | Role::PoolIndices(_) | Role::Clusters(_) => {}
            Role::Buffer(slot) => {
                let layout = &layouts[slot as usize];
                if layout.is_empty() {
                    continue;
                }
                if let Resource::Buffer { min_size, .. } = &mut entry.resource {
                    *min_size = match layout.pool {
                        Some(_) => size_of::<PageRow>() as u64,
                        None => layout.extent().next_multiple_of(4),
                    };
                }
            }
            Role::Parameters if parameter_readers.is_empty() => continue,
            Role::Parameters => entry.visibility = parameter_readers,
        }
        report_conflicts(template, entry.role, report);
        entries[kept] = entry;
        kept += 1;
    }
    kept
}

const fn report_conflicts(template: &Template<'_>, role: Role, report: &mut Report) {
    let mut conflicts = template.conflicts;
    while let [conflict, rest @ ..] = conflicts {
        // Where there is no free group, every added entry has that same fault.
        if conflict.role.is(role) && !report.ends_with(conflict.message) {
            let out = &mut report.line();
            put!(out: (conflict.message));
        }
        conflicts = rest;
    }
}
