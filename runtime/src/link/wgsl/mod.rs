//! Writing the linked text.
//!
//! Generated functions name nothing of the user's but through [`Input::path`], and no text of a
//! layout gets into them, so their locals need no prefix and their comments no escaping.

mod bits;
mod buffer;
mod decode;
mod encode;
mod library;
mod shape;

use super::feeds::Feed;
use crate::limits::MAX_BUFFERS;
use crate::template::{Accessor, Input, Rewrite, Template};
use crate::text::{Writer, put};
use crate::{Layout, StepMode};
use buffer::{Buffer, Index};
use library::Library;

/// What the text that has been written depends on.
pub(super) struct Needs {
    /// Whether it uses `vertex_index`, and whether `instance_index`.
    pub(super) indices: [bool; 2],
    /// Whether it touches the buffer in each slot.
    pub(super) buffers: [bool; MAX_BUFFERS],
}

/// The text of one shader, while it is being written.
pub(super) struct Module<'a> {
    template: &'a Template<'a>,
    layouts: &'a [Layout<'a>],
    needs: Needs,
    /// The buffers that the functions have used, by slot.
    buffers: [Option<Buffer<'a>>; MAX_BUFFERS],
    library: Library<'a>,
    appended_at: usize,
}

const INDICES: [(&str, &str); 2] = [
    ("vertex_index", "first_vertex"),
    ("instance_index", "first_instance"),
];

impl<'a> Module<'a> {
    /// Writes the template's text with its holes filled. `feeds` are those of the vertex inputs.
    pub(super) const fn begin(
        template: &'a Template<'a>,
        layouts: &'a [Layout<'a>],
        mut feeds: &[Feed<'_>],
        out: &mut Writer<'_>,
    ) -> Self {
        let mut needs = Needs {
            indices: [false; 2],
            buffers: [false; MAX_BUFFERS],
        };
        if let Some(rewrite) = &template.rewrite {
            // An index that the shader reads through a parameter which stays needs no help.
            needs.indices = [
                template.outline.reads_vertex_index && rewrite.indices[0].is_none(),
                template.outline.reads_instance_index && rewrite.indices[1].is_none(),
            ];
            while let [feed, rest @ ..] = feeds {
                let layout = &layouts[feed.slot];
                needs.indices[layout.step as usize] |= layout.stride != 0;
                needs.buffers[feed.slot] = true;
                feeds = rest;
            }
            fill_holes(template, rewrite, needs.indices, out);
        }
        let appended_at = out.written().len() + template.appended_at;
        put!(out: (template.text));
        Self {
            template,
            layouts,
            needs,
            buffers: [None; MAX_BUFFERS],
            library: Library::new(template.prefix),
            appended_at,
        }
    }

    /// Writes the function that computes the vertex entry point's rewritten parameters.
    pub(super) const fn fetch_function(&mut self, mut feeds: &[Feed<'_>], out: &mut Writer<'_>) {
        let Some(rewrite) = &self.template.rewrite else {
            return;
        };
        put!(out: (rewrite.head));
        while let [first, ..] = feeds {
            let mut count = 1;
            while count < feeds.len() && feeds[count].slot == first.slot {
                count += 1;
            }
            let (of_slot, rest) = feeds.split_at(count);
            let index = match self.layouts[first.slot].step {
                StepMode::Vertex => Index::Vertex,
                StepMode::Instance => Index::Instance,
            };
            let buffer = self.buffer(first.slot, of_slot);
            buffer.load(index, of_slot, &mut self.library, out);
            feeds = rest;
        }
        put!(out: "    return inputs;\n}\n");
    }

    /// Writes the function that an accessor's placeholder calls.
    pub(super) const fn accessor(
        &mut self,
        accessor: &Accessor<'_>,
        feeds: &[Feed<'_>],
        out: &mut Writer<'_>,
    ) {
        self.needs.buffers[accessor.slot] = true;
        let buffer = self.buffer(accessor.slot, feeds);
        put!(out: (accessor.head));
        if accessor.stores {
            buffer.store(feeds, &mut self.library, out);
            put!(out: "}\n");
        } else {
            buffer.load(Index::Argument, feeds, &mut self.library, out);
            put!(out: "    return value;\n}\n");
        }
    }

    /// Declares all that the functions refer to.
    pub(super) const fn finish(&self, reads_parameters: bool, out: &mut Writer<'_>) {
        // An accessor that the pipeline never calls reads nothing, but still names its base offset.
        let names_an_offset =
            self.template.outline.base_offsets && !self.template.accessors.is_empty();
        let mut slot = 0;
        while slot < self.layouts.len() {
            if let Some(buffer) = &self.buffers[slot] {
                buffer.declare(out);
            }
            slot += 1;
        }
        if reads_parameters || names_an_offset {
            put!(out: (self.template.uniform));
        }
        self.library.declare(out);
    }

    pub(super) const fn needs(&self) -> &Needs {
        &self.needs
    }

    /// Where the user's text ends.
    pub(super) const fn appended_at(&self) -> usize {
        self.appended_at
    }

    const fn buffer(&mut self, slot: usize, feeds: &[Feed<'_>]) -> Buffer<'a> {
        let buffer = Buffer::new(self.template, slot, &self.layouts[slot], feeds);
        self.buffers[slot] = Some(buffer);
        buffer
    }
}

/// Declares the index builtins that are `needed` and missing, and passes them to the fetch function.
const fn fill_holes(
    template: &Template<'_>,
    rewrite: &Rewrite<'_>,
    needed: [bool; 2],
    out: &mut Writer<'_>,
) {
    let prefix = template.prefix;
    put!(out: (rewrite.before));
    let mut separator = "";
    let mut i = 0;
    while i < 2 {
        if needed[i] && rewrite.indices[i].is_none() {
            let builtin = INDICES[i].0;
            put!(out: separator "@builtin(" builtin ") " prefix builtin ": u32");
            separator = ", ";
        }
        i += 1;
    }
    if rewrite.has_parameters {
        put!(out: separator);
    }

    put!(out: (rewrite.between));
    let mut i = 0;
    while i < 2 {
        let (builtin, first) = INDICES[i];
        put!(out: (if i == 0 { "" } else { ", " }));
        match rewrite.indices[i] {
            _ if !needed[i] => put!(out: "0u"),
            Some(expression) => put!(out: expression),
            None => put!(out: prefix builtin),
        }
        if needed[i] && template.outline.first_index {
            put!(out: " + " prefix "parameters." first);
        }
        i += 1;
    }
}

impl Template<'_> {
    /// An upper bound on the length of the linked text, whatever the layouts.
    #[must_use]
    pub fn capacity(&self) -> usize {
        // No line of a buffer's block is longer than this, but for the input's path.
        let line = 160 + 4 * self.prefix.len();
        // An unaligned float64x4 is the worst: nine words to load, to realign or to store again,
        // and eight halves that each straddle two of them.
        let inputs = |inputs: &[Input<'_>]| -> usize {
            let each = |input: &Input<'_>| 18 * line + 16 * input.path.len();
            inputs.iter().filter(|input| input.used).map(each).sum()
        };
        let block = 8 * line;
        let rewrite = self.rewrite.map_or(0, |rewrite| {
            let indices = rewrite.indices.iter().flatten();
            rewrite.before.len()
                + rewrite.between.len()
                + rewrite.head.len()
                + indices.map(|index| index.len()).sum::<usize>()
                + self.outline.vertex_buffers * block
                + inputs(self.inputs)
        });
        let accessors = (self.accessors.iter())
            .map(|accessor| accessor.head.len() + block + inputs(accessor.members));
        self.text.len()
            + self.uniform.len()
            + block
            + rewrite
            + accessors.sum::<usize>()
            + Library::capacity(self.prefix)
    }
}
