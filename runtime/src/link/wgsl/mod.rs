//! Writing the linked text.
//!
//! Generated functions refer to the user's names only through [`Input::path`], and no text of a
//! layout gets into them. So their locals need no prefix, and their comments need no escaping.
//!
//! The text is written into an array whose size is fixed before the layouts are known. Each file
//! here that writes text says how much it can write, and [`capacity`] adds those bounds up.

mod bits;
mod buffer;
mod decode;
mod defaults;
mod encode;
mod index;
mod mesh_row;
mod routines;
mod shape;
#[cfg(test)]
mod tests;

use super::feeds::Feed;
use crate::layout::Layout;
use crate::limits::MAX_BUFFERS;
use crate::reflect::entry::Role;
use crate::slot::{PerIndex, Slot};
use crate::template::{Accessor, Input, Template};
use crate::text::{Writer, put};
use crate::uniform;
use buffer::PulledBuffer;
use routines::Routines;

const END_OF_FETCH: &str = "    return inputs;\n}\n";
const END_OF_LOAD: &str = "    return value;\n}\n";

/// The text of one shader, while it is being written.
pub(super) struct Emitter<'a> {
    template: &'a Template<'a>,
    layouts: &'a [Layout<'a>],
    /// The index builtins that the generated code uses.
    pub(super) indices: PerIndex<bool>,
    /// The buffers that the generated code uses, by slot.
    buffers: [Option<PulledBuffer<'a>>; MAX_BUFFERS],
    routines: Routines<'a>,
    /// Where the user's text ends.
    pub(super) appended_at: usize,
}

impl<'a> Emitter<'a> {
    /// Writes the template's text with its holes filled. `feeds` are those of the vertex inputs.
    pub(super) const fn begin(
        template: &'a Template<'a>,
        layouts: &'a [Layout<'a>],
        feeds: &[Feed<'_>],
        out: &mut Writer<'_>,
    ) -> Self {
        let mut indices = PerIndex {
            vertex: false,
            instance: false,
        };
        if let Some(rewrite) = &template.rewrite {
            indices = index::needed(template, rewrite, layouts, feeds);
            put!(out: (rewrite.before));
            index::declare_builtins(template, rewrite, indices, out);
            put!(out: (rewrite.between));
            index::write_arguments(template, rewrite, indices, out);
        }
        let appended_at = out.written().len() + template.appended_at;
        put!(out: (template.text));
        let mut routines = Routines::new(template.prefix);
        routines.avoids_clamping = !template.shadowed.is_empty();
        Self {
            template,
            layouts,
            indices,
            buffers: [None; MAX_BUFFERS],
            routines,
            appended_at,
        }
    }

    /// Writes the function that computes the vertex entry point's rewritten parameters.
    pub(super) const fn fetch_function(&mut self, mut feeds: &[Feed<'_>], out: &mut Writer<'_>) {
        let Some(rewrite) = &self.template.rewrite else {
            return;
        };
        put!(out: (rewrite.head));
        defaults::assign(self.template.inputs, feeds, out);
        while let [first, ..] = feeds {
            let mut count = 1;
            while count < feeds.len() && feeds[count].slot == first.slot {
                count += 1;
            }
            let (of_slot, rest) = feeds.split_at(count);
            let buffer = self.use_buffer(self.slot(first.slot), of_slot);
            buffer.load(of_slot, &mut self.routines, out);
            feeds = rest;
        }
        put!(out: END_OF_FETCH);
    }

    /// Writes the function that an accessor's placeholder calls.
    pub(super) const fn accessor(
        &mut self,
        accessor: &Accessor<'_>,
        feeds: &[Feed<'_>],
        out: &mut Writer<'_>,
    ) {
        put!(out: (accessor.head));
        if !accessor.stores {
            defaults::assign(accessor.members, feeds, out);
        }
        let slot = self.slot(accessor.slot).by_argument();
        // A slot without attributes has no buffer, and every member has taken its default.
        if !slot.layout.is_empty() {
            let buffer = self.use_buffer(slot, feeds);
            if accessor.stores {
                buffer.store(feeds, &mut self.routines, out);
            } else {
                buffer.load(feeds, &mut self.routines, out);
            }
        }
        put!(out: (if accessor.stores { "}\n" } else { END_OF_LOAD }));
    }

    /// Declares the buffers, the parameters and the routines that the generated functions use.
    pub(super) const fn finish(&self, reads_parameters: bool, out: &mut Writer<'_>) {
        let template = self.template;
        let mut slot = 0;
        while slot < self.layouts.len() {
            if let Some(buffer) = &self.buffers[slot] {
                buffer.declare(out);
            }
            slot += 1;
        }
        // An accessor mentions its base offset even if the pipeline never calls the accessor.
        let mentions_an_offset = template.outline.base_offsets && !template.accessors.is_empty();
        if reads_parameters || mentions_an_offset {
            let entry = template.entry(Role::Parameters);
            uniform::declare(template.prefix, template.parameters, entry, out);
        }
        self.routines.declare(out);
    }

    /// Whether the generated code uses the buffer in `slot`.
    pub(super) const fn uses_buffer(&self, slot: usize) -> bool {
        self.buffers[slot].is_some()
    }

    const fn slot(&self, number: usize) -> Slot<'a> {
        Slot::new(number, self.template.outline.slots, self.layouts)
    }

    const fn use_buffer(&mut self, slot: Slot<'a>, feeds: &[Feed<'_>]) -> PulledBuffer<'a> {
        let buffer = PulledBuffer::new(self.template, slot, feeds);
        self.buffers[slot.number] = Some(buffer);
        buffer
    }
}

/// An upper bound on the length of the linked text, whatever the layouts.
#[must_use]
pub fn capacity(template: &Template<'_>) -> usize {
    let prefix = template.prefix;
    let of_inputs = |inputs: &[Input<'_>], convert: fn(&str, &Input<'_>) -> usize| -> usize {
        let used = inputs.iter().filter(|input| input.used);
        used.map(|input| {
            buffer::words_capacity(prefix, input)
                + convert(prefix, input)
                + defaults::capacity(input)
        })
        .sum()
    };
    let fetch = template.rewrite.map_or(0, |rewrite| {
        rewrite.before.len()
            + rewrite.between.len()
            + index::entry_point_capacity(prefix, &rewrite)
            + rewrite.head.len()
            + template.outline.vertex_buffers * buffer::block_capacity(prefix)
            + of_inputs(template.inputs, decode::capacity)
            + END_OF_FETCH.len()
    });
    let accessors = template.accessors.iter().map(|accessor| {
        let convert = if accessor.stores {
            encode::capacity
        } else {
            decode::capacity
        };
        accessor.head.len()
            + buffer::block_capacity(prefix)
            + of_inputs(accessor.members, convert)
            + END_OF_LOAD.len()
    });
    template.text.len()
        + fetch
        + accessors.sum::<usize>()
        + uniform::capacity(prefix, template.parameters.len())
        + Routines::capacity(prefix)
}
