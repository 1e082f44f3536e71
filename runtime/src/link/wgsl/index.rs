//! Every expression for an index: which builtins the entry point needs, and which element is read.
//!
//! ```wgsl
//! @vertex fn vs(@builtin(instance_index) vp_instance_index: u32) -> Out {    // declare_builtins
//!     let vp_inputs = vp_fetch(0u, vp_instance_index);                       // write_arguments
//! …
//! fn vp_fetch(vp_vertex: u32, vp_instance: u32) -> vp_Inputs {
//!     let at = (vp_instance / 4u) * 3u;                                      // write_element
//! ```
//!
//! Under `merge_instances = 6`, both arguments come from the vertex index:
//! `vp_fetch(vp_vertex_index % 6u, vp_vertex_index / 6u)`. Under `merge_placements`, both come from
//! the [cluster](super::cluster) that the vertex index picks.

use crate::layout::{Layout, StepMode};
use crate::link::feeds::Feed;
use crate::link::template::{Rewrite, Template};
use crate::reflect::parameters::Meaning;
use crate::shader::pool::PAGE;
use crate::shader::slot::{IndexSource, PerIndex, Slot};
use crate::shader::uniform::ParameterPath;
use crate::text::{Writer, put};

const STEPS: &[StepMode] = &[StepMode::Vertex, StepMode::Instance];

const BUILTINS: PerIndex<&str> = PerIndex {
    vertex: "vertex_index",
    instance: "instance_index",
};

const BASES: PerIndex<Meaning> = PerIndex {
    vertex: Meaning::FirstVertex,
    instance: Meaning::FirstInstance,
};

/// The operators that take each index out of a merged draw's vertex index.
const SPLITS: PerIndex<&str> = PerIndex {
    vertex: " % ",
    instance: " / ",
};

/// Which indices the fetch function needs, for its loads or to pass them on to the shader.
pub(super) const fn needed(
    template: &Template<'_>,
    rewrite: &Rewrite<'_>,
    layouts: &[Layout<'_>],
    mut feeds: &[Feed<'_>],
) -> PerIndex<bool> {
    // If the entry point still declares a builtin, the shader reads it there.
    let read = template.outline.reads_index;
    let mut needed = PerIndex {
        vertex: read.vertex && rewrite.indices.vertex.is_none(),
        instance: read.instance && rewrite.indices.instance.is_none(),
    };
    while let [feed, rest @ ..] = feeds {
        let layout = &layouts[feed.slot];
        if layout.stride != 0 {
            needed.set(layout.step, true);
        }
        feeds = rest;
    }
    needed.vertex |= template.drawn_pool(layouts).is_some();
    needed
}

/// Declares the needed builtins that the entry point lacks, at the start of its parameter list.
pub(super) const fn declare_builtins(
    template: &Template<'_>,
    rewrite: &Rewrite<'_>,
    mut needed: PerIndex<bool>,
    out: &mut Writer<'_>,
) {
    if template.outline.merged_vertices().is_some() {
        needed = PerIndex {
            vertex: needed.vertex || needed.instance,
            instance: false,
        };
    }
    needed.instance &= template.outline.merge_placements == 0;
    let prefix = template.prefix;
    let mut separator = "";
    let mut steps = STEPS;
    while let &[step, ref rest @ ..] = steps {
        if needed.get(step) && rewrite.indices.get(step).is_none() {
            let builtin = BUILTINS.get(step);
            put!(out: separator "@builtin(" builtin ") " prefix builtin ": u32");
            separator = ", ";
        }
        steps = rest;
    }
    if rewrite.has_parameters {
        put!(out: separator);
    }
}

/// Writes the first two arguments of the fetch function: the vertex index and the instance index.
pub(super) const fn write_arguments(
    template: &Template<'_>,
    rewrite: &Rewrite<'_>,
    needed: PerIndex<bool>,
    out: &mut Writer<'_>,
) {
    let prefix = template.prefix;
    if template.outline.merge_placements != 0 {
        return put!(out: prefix "corner.x, " prefix "corner.y");
    }
    let merged = template.outline.merged_vertices();
    let mut steps = STEPS;
    while let &[step, ref rest @ ..] = steps {
        let builtin = if merged.is_some() {
            StepMode::Vertex
        } else {
            step
        };
        match rewrite.indices.get(builtin) {
            _ if !needed.get(step) => put!(out: "0u"),
            Some(expression) => put!(out: expression),
            None => put!(out: prefix (BUILTINS.get(builtin))),
        }
        if let (true, Some(vertices)) = (needed.get(step), merged) {
            put!(out: (SPLITS.get(step)) [vertices] "u");
        }
        if needed.get(step) && template.outline.first_index {
            let meaning = BASES.get(step);
            put!(out: " + " {ParameterPath { prefix, meaning }});
        }
        if !rest.is_empty() {
            put!(out: ", ");
        }
        steps = rest;
    }
}

/// Writes the number of the element that a generated function reads from `slot`.
pub(super) const fn write_element(template: &Template<'_>, slot: &Slot<'_>, out: &mut Writer<'_>) {
    let prefix = template.prefix;
    match (slot.index, slot.layout.step, slot.layout.divisor) {
        _ if slot.layout.stride == 0 => put!(out: "0u"),
        _ if slot.is_in_pool => put!(out: "(" prefix (pool_index(slot)) " - row.w)"),
        (IndexSource::Argument, ..) => put!(out: prefix "index"),
        _ if slot.layout.per_mesh => put!(out: "row.z"),
        (IndexSource::Draw, StepMode::Vertex, 1) => put!(out: prefix "vertex"),
        (IndexSource::Draw, StepMode::Vertex, divisor) => {
            put!(out: "(" prefix "vertex / " [divisor] "u)");
        }
        (IndexSource::Draw, StepMode::Instance, 1) => put!(out: prefix "instance"),
        (IndexSource::Draw, StepMode::Instance, divisor) => {
            put!(out: "(" prefix "instance / " [divisor] "u)");
        }
    }
}

/// Writes the number of the page that a generated function reads from the pool in `slot`.
pub(super) const fn write_page(template: &Template<'_>, slot: &Slot<'_>, out: &mut Writer<'_>) {
    put!(out: (template.prefix) (pool_index(slot)) " >> " [PAGE.ilog2()] "u");
}

/// The parameter that holds a pool's vertex index, without the prefix.
const fn pool_index(slot: &Slot<'_>) -> &'static str {
    match slot.index {
        IndexSource::Draw => "vertex",
        IndexSource::Argument => "index",
    }
}
