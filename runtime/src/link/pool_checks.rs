//! The checks of a pool as a whole, and of what needs a pool.

use super::report::Report;
use crate::layout::{Layout, StepMode};
use crate::link::template::{Accessor, Template};
use crate::shader::slot::{IndexSource, Slot, SlotAccess};
use crate::text::help::{HELP, with_help};
use crate::text::put;

/// Checks the pool in `slot`. Returns whether its layouts can be checked like any others.
pub(super) const fn check_pool(
    template: &Template<'_>,
    layouts: &[Layout<'_>],
    slot: &Slot<'_>,
    place: &str,
    report: &mut Report,
) -> bool {
    let is_drawn = matches!(slot.index, IndexSource::Draw);
    let problem = match slot.access {
        SlotAccess::Native => {
            with_help!(
                "`fetch = native` cannot choose a layout for each vertex",
                "use `fetch = storage` or `fetch = texture`"
            )
        }
        SlotAccess::WritableStorage => {
            with_help!(
                "a shader cannot store to a pool",
                "use `load`, and change meshes with `Pool::write`"
            )
        }
        _ if slot.layouts().is_empty() => {
            with_help!("it has no layout", "name one, as in `pool(Vertex)`")
        }
        _ if slot.layout.is_changed_pool() => {
            with_help!(
                "it was given a stride, a step or a location",
                "set those on each of the pool's layouts instead"
            )
        }
        _ if is_drawn
            && !matches!(template.drawn_pool(layouts), Some(first) if first == slot.number) =>
        {
            with_help!(
                "an earlier buffer is a pool too, and a vertex index can belong to only one pool",
                "put all the layouts in one `pool(..)`"
            )
        }
        _ if is_drawn && template.outline.merged_vertices().is_some() => {
            with_help!(
                "`merge_instances` would split the pool's vertex indices into instances",
                "remove `merge_instances`. To draw many copies at once, use `merge_placements`"
            )
        }
        _ if is_drawn
            && template.outline.reads_index.vertex
            && template.users_of(slot.number) == 1 =>
        {
            let out = &mut report.fault(place);
            put!(out: "the shader reads `vertex_index`, but buffer " [slot.number] " is a pool, \
                where a mesh's first vertex is not number 0"
                HELP "declare `fn local(i: u32) -> u32 { return 0; }`, add the option \
                `load(local = local_index(" [slot.number] "))`, and use `local(vertex_index)`");
            return false;
        }
        _ => return check_layouts(slot, place, report),
    };
    let out = &mut report.fault(place);
    put!(out: "buffer " [slot.number] " is a pool, but " problem);
    false
}

const fn check_layouts(slot: &Slot<'_>, place: &str, report: &mut Report) -> bool {
    let mut are_sound = true;
    let mut number = 0;
    while number < slot.layouts().len() {
        let layout = &slot.layouts()[number];
        number += 1;
        let problem = if layout.pool.is_some() || layout.per_mesh || layout.placed {
            with_help!(
                "is `pool(..)`, `per_mesh(..)` or `placed(..)` itself",
                "list it in `buffers`, as a slot of its own"
            )
        } else if layout.is_empty() || layout.stride == 0 {
            with_help!(
                "has no attributes, or a stride of 0",
                "give the layout attributes and a stride, or remove it from the pool"
            )
        } else if matches!(layout.step, StepMode::Instance) || layout.divisor != 1 {
            with_help!(
                "steps by instance or has a divisor, but a mesh has one element for each vertex",
                "remove `step` and `divisor`, or move the type to `per_mesh(..)`"
            )
        } else {
            continue;
        };
        let out = &mut report.fault(place);
        put!(out: "layout " [number - 1] " of the pool in buffer " [slot.number] " " problem);
        are_sound = false;
    }
    are_sound
}

/// Checks that a `per_mesh` vertex buffer has a pool to take the ids from.
pub(super) const fn check_per_mesh(
    template: &Template<'_>,
    layouts: &[Layout<'_>],
    slot: &Slot<'_>,
    report: &mut Report,
) {
    if matches!(slot.index, IndexSource::Draw) && template.drawn_pool(layouts).is_none() {
        let out = &mut report.fault(template.place);
        put!(out: "buffer " [slot.number] " is `per_mesh`, but only a pool knows which mesh a \
            vertex belongs to"
            HELP "put the vertices in a pool, as in `buffers = [pool(Vertex), per_mesh(Object)]`");
    }
}

/// Checks that a `placed` vertex buffer is the one list of what a pool draws.
pub(super) const fn check_placed(
    template: &Template<'_>,
    layouts: &[Layout<'_>],
    slot: &Slot<'_>,
    report: &mut Report,
) {
    let layout = slot.layout;
    let problem = if matches!(slot.index, IndexSource::Argument) || layout.pool.is_some() {
        return;
    } else if template.drawn_pool(layouts).is_none() {
        with_help!(
            "there is no pool whose meshes it could place",
            "put the vertices in a pool, as in `buffers = [pool(Vertex), placed(Tree)]`"
        )
    } else if !matches!(template.placed(layouts), Some(first) if first == slot.number) {
        with_help!(
            "so is an earlier buffer, and a draw has one list of placements",
            "join the two types, or give this one `step = instance` in place of `placed`"
        )
    } else if layout.is_empty() || layout.stride == 0 {
        with_help!(
            "it has no attributes, or a stride of 0",
            "give the layout attributes and a stride"
        )
    } else if matches!(layout.step, StepMode::Vertex) || layout.divisor != 1 {
        with_help!(
            "it steps by vertex or has a divisor, and each placement has one element",
            "remove `step` and `divisor`"
        )
    } else {
        return;
    };
    let out = &mut report.fault(template.place);
    put!(out: "buffer " [slot.number] " is `placed`, but " problem);
}

/// Checks that `merge_placements` has placements to merge.
pub(super) const fn check_merged(
    template: &Template<'_>,
    layouts: &[Layout<'_>],
    report: &mut Report,
) {
    if template.outline.merge_placements != 0 && template.placed(layouts).is_none() {
        let out = &mut report.fault(template.place);
        put!(out: "`merge_placements` is given, but no buffer is `placed`"
            HELP "name the placements, as in `buffers = [pool(Vertex), placed(Tree)]`, or remove \
            the option");
    }
}

/// Refuses `indices(n)` and the like, of a slot that holds no pool.
pub(super) const fn report_no_pool(accessor: &Accessor<'_>, report: &mut Report) {
    let out = &mut report.fault(accessor.place);
    put!(out: "this function loads `" (accessor.loaded.keyword()) "(" [accessor.slot]
        ")`, but buffer " [accessor.slot] " is not a pool"
        HELP "name the slot of a pool, or give the function a buffer of its own");
}
