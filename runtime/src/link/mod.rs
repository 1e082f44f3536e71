//! The link: a [`Template`] and the layouts in, the checks, the load code and the bindings out.
//!
//! It is all `const fn`, because only rustc knows a struct's offsets. The same code runs natively
//! for `compile`. It allocates nothing: the caller brings room for the results.
//!
//! | step | file |
//! |---|---|
//! | check each layout by itself | `layouts`, `pool_checks` |
//! | find and check each input's attribute | `feeds` |
//! | refuse a store whose steps are too fine for a shader | `stored_ranges` |
//! | write the text | `wgsl` |
//! | do those two once for each layout of a pool | `pools` |
//! | keep the entries and mark the parameters that the text needs | `bindings` |
//! | put in the entries of groups that another shader owns | `groups` |
//! | refuse an entry point or override that hides a builtin which the text needs | `shadowing` |
//!
//! Every step goes on after a fault, so that one [`Report`] has them all.

mod bindings;
pub(crate) mod constant;
mod feeds;
pub(crate) mod groups;
pub(crate) mod layouts;
mod pool_checks;
mod pools;
pub(crate) mod report;
pub(crate) mod shadowing;
mod stored_ranges;
pub(crate) mod template;
mod wgsl;

use crate::layout::Layout;
use crate::link::template::{Loaded, Template};
use crate::reflect::{GroupEntry, Parameter};
use crate::shader::slot::Slot;
use crate::text::Writer;
use feeds::Feeds;
use groups::SharedGroup;
use report::Report;
use wgsl::Emitter;

/// Joins `template` to `layouts`, which has one layout for each slot.
///
/// `text` must be empty. `entries` must have room for the template's and for those of `shared`, and
/// `parameters` must be a copy of the template's. Returns how many of `entries` were filled.
///
/// If `report` is not empty afterwards, the results mean nothing. If `text` has
/// [overflowed](Writer::overflowed), link again with the room that it [needed](Writer::needed).
///
/// # Panics
///
/// If the arguments do not match the template as described.
pub const fn link<'a>(
    template: &Template<'a>,
    layouts: &[Layout<'_>],
    shared: &[SharedGroup<'a>],
    text: &mut Writer<'_>,
    entries: &mut [GroupEntry<'a>],
    parameters: &mut [Parameter<'a>],
    report: &mut Report,
) -> usize {
    if !layouts::check(template, layouts, report) {
        return 0;
    }

    let mut feeds = Feeds::new();
    let mut emitter;
    if let Some(slot) = template.drawn_pool(layouts) {
        emitter = pools::link_inputs(template, layouts, slot, &mut feeds, text, report);
    } else {
        feeds.find_inputs(template, layouts, None, report);
        emitter = Emitter::begin(template, layouts, feeds.used(), text);
        if report.is_empty() {
            emitter.fetch_function(feeds.used(), text);
        }
    }
    let mut accessors = template.accessors;
    while let [accessor, rest @ ..] = accessors {
        accessors = rest;
        let slot = Slot::new(accessor.slot, template.outline.slots, layouts).by_argument();
        match (slot.layout.pool, accessor.loaded) {
            (None, Loaded::Element) => {}
            (None, _) => {
                pool_checks::report_no_pool(accessor, report);
                continue;
            }
            (Some(_), Loaded::Indices | Loaded::MeshId | Loaded::LocalIndex) => {
                emitter.pool_number_accessor(accessor, slot, text);
                continue;
            }
            (Some(_), Loaded::Element) => {
                pools::link_accessor(
                    template,
                    accessor,
                    slot,
                    &mut emitter,
                    &mut feeds,
                    text,
                    report,
                );
                continue;
            }
        }
        feeds.find_members(template, accessor, slot.layout, report);
        if accessor.stores {
            stored_ranges::check(feeds.used(), report);
        }
        if report.is_empty() {
            emitter.accessor(accessor, slot, feeds.used(), text);
        }
    }

    let visibility = bindings::mark_parameters(template, layouts, &emitter, parameters);
    let kept = bindings::keep_entries(template, layouts, visibility, entries, report);
    let kept = groups::share(template, shared, entries, kept, report);
    emitter.finish(!visibility.is_empty(), text);
    if !text.overflowed() {
        let generated = text.written().split_at(emitter.appended_at).1;
        shadowing::check(template, generated, report);
    }
    kept
}
