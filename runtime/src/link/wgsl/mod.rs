//! Writing the linked text.
//!
//! Generated functions refer to the user's names only through [`Input::path`], and no text of a
//! layout gets into them. So their locals need no prefix, and their comments need no escaping.

mod bits;
mod buffer;
mod cluster;
mod decode;
mod defaults;
mod encode;
mod index;
mod mesh_row;
mod pool;
mod routines;
mod shape;

use super::feeds::Feed;
use crate::layout::Layout;
use crate::layout::limits::MAX_BUFFERS;
use crate::link::template::{Accessor, Input, Loaded, Template};
use crate::reflect::group_entry::Role;
use crate::shader::slot::{PerIndex, Slot};
use crate::shader::uniform;
use crate::text::{Writer, put};
use buffer::PulledBuffer;
pub(super) use pool::Arm;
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
    /// The slots whose pool's indices have been declared, one bit for each.
    declared_indices: u32,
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
            put!(out: (rewrite.after));
        }
        put!(out: (template.text));
        let appended_at = out.needed();
        put!(out: (template.appendix));
        Self {
            template,
            layouts,
            indices,
            buffers: [None; MAX_BUFFERS],
            declared_indices: 0,
            routines: Routines::new(template.prefix),
            appended_at,
        }
    }

    /// Writes the function that computes the vertex entry point's rewritten parameters.
    pub(super) const fn fetch_function(&mut self, feeds: &[Feed<'_>], out: &mut Writer<'_>) {
        let Some(rewrite) = &self.template.rewrite else {
            return;
        };
        put!(out: (rewrite.head));
        defaults::assign(self.template.inputs, feeds, "    ", out);
        self.end_fetch(feeds, out);
    }

    /// Writes the part of the fetch function for one layout of a pool. The first part
    /// starts the function, and the last one ends it. `feeds` are those of all slots.
    pub(super) const fn pool_fetch_arm(
        &mut self,
        arm: Arm<'a>,
        feeds: &[Feed<'_>],
        out: &mut Writer<'_>,
    ) {
        let Some(rewrite) = &self.template.rewrite else {
            return;
        };
        if arm.number == 0 {
            put!(out: (rewrite.head));
        }
        if self.arm(arm, self.template.inputs, feeds, out) {
            self.end_fetch(feeds, out);
        }
    }

    /// [`Self::pool_fetch_arm`] for the function that an accessor's placeholder calls.
    pub(super) const fn pool_accessor_arm(
        &mut self,
        accessor: &Accessor<'_>,
        arm: Arm<'a>,
        feeds: &[Feed<'_>],
        out: &mut Writer<'_>,
    ) {
        if arm.number == 0 {
            put!(out: (accessor.head));
        }
        if self.arm(arm, accessor.members, feeds, out) {
            put!(out: END_OF_LOAD);
        }
    }

    /// Returns whether the arm was the last.
    const fn arm(
        &mut self,
        arm: Arm<'a>,
        inputs: &[Input<'_>],
        feeds: &[Feed<'_>],
        out: &mut Writer<'_>,
    ) -> bool {
        let own = of_slot(arm.pool.number, feeds);
        let buffer = self.use_buffer(arm.pool.in_pool(arm.number), own);
        let buffer = buffer.after_start(arm.shares_start());
        arm.open(self.template, &mut self.routines, out);
        buffer.begin_load(own, &mut self.routines, out);
        defaults::assign(inputs, feeds, "        ", out);
        arm.close(out)
    }

    /// Loads from each buffer that is no pool, and ends the fetch function.
    const fn end_fetch(&mut self, mut feeds: &[Feed<'_>], out: &mut Writer<'_>) {
        while let [first, ..] = feeds {
            let (own, rest) = split_slot(feeds);
            let slot = Slot::new(first.slot, self.template.outline.slots, self.layouts);
            if slot.layout.pool.is_none() {
                let buffer = self.use_buffer(slot, own);
                buffer.load(own, &mut self.routines, out);
            }
            feeds = rest;
        }
        put!(out: END_OF_FETCH);
    }

    /// Writes the function that an accessor's placeholder calls.
    pub(super) const fn accessor(
        &mut self,
        accessor: &Accessor<'_>,
        slot: Slot<'a>,
        feeds: &[Feed<'_>],
        out: &mut Writer<'_>,
    ) {
        put!(out: (accessor.head));
        if !accessor.stores {
            defaults::assign(accessor.members, feeds, "    ", out);
        }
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

    /// [`Self::accessor`] for one of a pool's indices, or for a number that a vertex's row gives.
    pub(super) const fn pool_number_accessor(
        &mut self,
        accessor: &Accessor<'_>,
        slot: Slot<'a>,
        out: &mut Writer<'_>,
    ) {
        let template = self.template;
        if let Loaded::Indices = accessor.loaded {
            let name = self.declare_indices(slot.indices(), out);
            put!(out: (accessor.head));
            pool::load_index(template, &slot, name, &mut self.routines, out);
        } else {
            self.use_buffer(slot.in_pool(0), &[]);
            put!(out: (accessor.head));
            pool::load_row(template, &slot, out);
            if let Loaded::MeshId = accessor.loaded {
                put!(out: "    value = row.z;\n");
            } else {
                put!(out: "    value = " (template.prefix) "index - row.w;\n");
            }
        }
        put!(out: END_OF_LOAD);
    }

    /// Declares the variable of a pool's indices, once. `slot` is from [`Slot::indices`].
    const fn declare_indices(&mut self, slot: Slot<'a>, out: &mut Writer<'_>) -> &'a str {
        let buffer = PulledBuffer::of_indices(self.template, slot);
        if self.declared_indices & (1 << slot.number) == 0 {
            self.declared_indices |= 1 << slot.number;
            buffer.declare(&mut self.routines, out);
        }
        buffer.name()
    }

    /// Declares the buffers, the parameters and the routines that the generated functions use.
    pub(super) const fn finish(&mut self, reads_parameters: bool, out: &mut Writer<'_>) {
        let template = self.template;
        if template.outline.merge_placements != 0
            && template.rewrite.is_some()
            && let Some(pool) = template.drawn_pool(self.layouts)
            && let Some(placed) = template.placed(self.layouts)
        {
            let pool = Slot::new(pool, template.outline.slots, self.layouts);
            let indices = self.declare_indices(pool.indices(), out);
            cluster::declare(template, placed, indices, &mut self.routines, out);
        }
        let mut slot = 0;
        while slot < self.layouts.len() {
            if let Some(buffer) = &self.buffers[slot] {
                buffer.declare(&mut self.routines, out);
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

    const fn use_buffer(&mut self, slot: Slot<'a>, feeds: &[Feed<'_>]) -> PulledBuffer<'a> {
        let buffer = PulledBuffer::new(self.template, slot, feeds);
        self.buffers[slot.number] = Some(buffer);
        buffer
    }
}

/// The feeds that have this slot.
const fn of_slot<'f, 'a>(slot: usize, mut feeds: &'f [Feed<'a>]) -> &'f [Feed<'a>] {
    while let [first, rest @ ..] = feeds
        && first.slot != slot
    {
        feeds = rest;
    }
    split_slot(feeds).0
}

/// The feeds that have the first one's slot, and the others.
const fn split_slot<'f, 'a>(feeds: &'f [Feed<'a>]) -> (&'f [Feed<'a>], &'f [Feed<'a>]) {
    let mut count = 0;
    while count < feeds.len() && feeds[count].slot == feeds[0].slot {
        count += 1;
    }
    feeds.split_at(count)
}
