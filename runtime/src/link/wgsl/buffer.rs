//! Moving the words of one element between a buffer and locals.
//!
//! The element's words become locals, each loaded once, in which every attribute is at a bit offset
//! that is known now. [`decode`] and [`encode`] work on those.

use super::routines::{Routine, Routines};
use super::shape::{Address, Parts, Shape};
use super::{decode, encode, index, mesh_row, pool};
use crate::link::feeds::Feed;
use crate::link::template::Template;
use crate::reflect::group_entry::{GroupEntry, Role};
use crate::reflect::parameters::Meaning;
use crate::shader::slot::{Slot, SlotAccess};
use crate::shader::uniform::ParameterPath;
use crate::text::{Writer, put};

/// The WGSL variable of a slot.
#[derive(Clone, Copy)]
pub(super) struct PulledBuffer<'a> {
    template: &'a Template<'a>,
    slot: Slot<'a>,
    entry: &'a GroupEntry<'a>,
    shape: Shape,
    /// Whether `at`, `r1` and `w0` were declared before the pool's `switch`, for all its layouts.
    has_start: bool,
}

impl<'a> PulledBuffer<'a> {
    /// The variable of `slot`. `feeds` are everything that one function reads from it.
    pub(super) const fn new(
        template: &'a Template<'a>,
        slot: Slot<'a>,
        feeds: &[Feed<'_>],
    ) -> Self {
        #[expect(clippy::cast_possible_truncation, reason = "there are few slots")]
        let entry = template.entry(Role::Buffer(slot.number as u32));
        let shape = if slot.is_in_pool {
            Shape::in_pool(slot.layout)
        } else if template.outline.base_offsets {
            // A base offset may be any multiple of 4.
            Shape::WORDS
        } else if template.users_of(slot.number) > 1 {
            // The variable has one type, which must not depend on what this function reads.
            Shape::widest(&slot, &[])
        } else {
            Shape::widest(&slot, feeds)
        };
        Self {
            template,
            slot,
            entry,
            shape,
            has_start: false,
        }
    }

    /// The variable that holds the indices of a pool. `slot` is from [`Slot::indices`].
    pub(super) const fn of_indices(template: &'a Template<'a>, slot: Slot<'a>) -> Self {
        #[expect(clippy::cast_possible_truncation, reason = "there are few slots")]
        let entry = template.entry(Role::PoolIndices(slot.number as u32));
        Self {
            template,
            slot,
            entry,
            shape: Shape::WORDS,
            has_start: false,
        }
    }

    pub(super) const fn after_start(self, has_start: bool) -> Self {
        Self { has_start, ..self }
    }

    pub(super) const fn name(&self) -> &'a str {
        self.entry.name
    }

    pub(super) const fn declare(&self, routines: &mut Routines<'_>, out: &mut Writer<'_>) {
        let GroupEntry {
            name,
            group,
            binding,
            ..
        } = *self.entry;
        put!(out: "\n@group(" [group] ") @binding(" [binding] ") var");
        match self.slot.access {
            SlotAccess::Texture => put!(out: " " name ": texture_2d<u32>;\n"),
            SlotAccess::WritableStorage => {
                put!(out: "<storage, read_write> " name ": array<u32>;\n");
            }
            SlotAccess::Storage if self.slot.is_in_pool => {
                put!(out: "<storage> " name ": array<vec4<u32>>;\n");
            }
            SlotAccess::Storage => put!(out: "<storage> " name ": array<" {self.shape} ">;\n"),
            SlotAccess::Native => unreachable!(),
        }
        if self.slot.is_in_pool {
            pool::declare(self.template, &self.slot, name, routines, out);
        }
    }

    /// Writes a block that loads one element and assigns the inputs of `feeds`.
    pub(super) const fn load(
        &self,
        feeds: &[Feed<'_>],
        routines: &mut Routines<'_>,
        out: &mut Writer<'_>,
    ) {
        put!(out: "    ");
        self.begin_load(feeds, routines, out);
        put!(out: "    }\n");
    }

    /// [`Self::load`], from the block's opening brace to its last statement.
    pub(super) const fn begin_load(
        &self,
        mut feeds: &[Feed<'_>],
        routines: &mut Routines<'_>,
        out: &mut Writer<'_>,
    ) {
        self.open(out);
        if self.slot.is_in_pool {
            mesh_row::load_ranges(self.template, &self.slot, feeds, out);
        }
        if self.shape.record.is_some() {
            put!(out: "        let w = ");
            self.read(Address::Item(0), routines, out);
        } else if self.straddles_texels() || self.has_start {
            self.load_straddling(feeds, routines, out);
        } else if self.slot.layout.stride.is_multiple_of(4) {
            let mut parts = Parts::new(feeds, self.shape.lanes);
            while let Some(part) = parts.next() {
                put!(out: "        let w" [part] " = ");
                self.read(Address::Item(part), routines, out);
            }
        } else {
            self.load_unaligned(feeds, routines, out);
        }
        while let [feed, rest @ ..] = feeds {
            decode::assign(feed, self.shape, routines, out);
            feeds = rest;
        }
    }

    /// Whether the element is loaded in texels, but may start at any word of one.
    const fn straddles_texels(&self) -> bool {
        self.shape.lanes == 4 && !self.slot.layout.stride.is_multiple_of(16)
    }

    /// Loads an element that may start at any word of a texel, and moves its words into place.
    ///
    /// ```text
    /// pool      │ .  .  .  0 │ 1  2  3  4 │   r0, r1; at & 3 = 3
    /// element   │ 0  1  2  3 │ 4  .  .  . │   w0, w1
    /// ```
    ///
    /// The code also loads `r2`. If no word can come from there, the driver's compiler drops that load.
    const fn load_straddling(
        &self,
        feeds: &[Feed<'_>],
        routines: &mut Routines<'_>,
        out: &mut Writer<'_>,
    ) {
        let load = pool::load_texel(self.template, &self.slot);
        let last_word = last_byte(feeds) / 4;
        // Spelt out, so that a compiler sees at which words the element can start.
        let mask: u32 = match self.slot.layout.stride % 16 {
            0 => 0,
            8 => 2,
            _ => 3,
        };
        let mut parts = Parts::new(feeds, 4);
        let mut loaded = if self.has_start { Some(1) } else { None };
        while let Some(part) = parts.next() {
            if self.has_start && part == 0 {
                continue;
            }
            if !matches!(loaded, Some(loaded) if loaded == part) {
                put!(out: "        let r" [part] " = " {load} "(at >> 2u) + " [part] "u);\n");
            }
            if mask == 0 {
                put!(out: "        let w" [part] " = r" [part] ";\n");
                continue;
            }
            put!(out: "        let r" [part + 1] " = " {load});
            if part == last_word / 4 {
                put!(out: "(at + " [last_word] "u) >> 2u);\n");
            } else {
                put!(out: "(at >> 2u) + " [part + 1] "u);\n");
            }
            loaded = Some(part + 1);
            put!(out: "        let w" [part] " = " {routines.call(Routine::Skip)} "r" [part] ", r"
                [part + 1] ", at & " [mask] "u);\n");
        }
    }

    /// Loads an element that may start at any byte of a word, and shifts its words into place.
    ///
    /// ```text
    /// buffer    │ .  .  .  0 │ 1  2  3  4 │ 5  6  .  . │   r0, r1, r2; shift = 24
    /// element   │ 0  1  2  3 │ 4  5  6  . │                w0, w1
    /// ```
    const fn load_unaligned(
        &self,
        feeds: &[Feed<'_>],
        routines: &mut Routines<'_>,
        out: &mut Writer<'_>,
    ) {
        put!(out: "        let at = start >> 2u;\n        let shift = (start & 3u) << 3u;\n");
        let last_byte = last_byte(feeds);
        let mut words = Parts::new(feeds, 1);
        let mut loaded = None;
        while let Some(word) = words.next() {
            if !matches!(loaded, Some(loaded) if loaded == word) {
                put!(out: "        let r" [word] " = ");
                self.read(Address::Item(word), routines, out);
            }
            // The word after the last may be past the end of the buffer, if nothing spills into it.
            let next = if word == last_byte / 4 {
                Address::Byte(last_byte)
            } else {
                Address::Item(word + 1)
            };
            put!(out: "        let r" [word + 1] " = ");
            self.read(next, routines, out);
            loaded = Some(word + 1);
            // Two shifts, because one by 32 would be one by 0.
            put!(out: "        let w" [word] " = (r" [word] " >> shift) | ((r" [word + 1]
                " << (31u - shift)) << 1u);\n");
        }
    }

    /// Writes a block that stores the inputs of `feeds`, and keeps the other bits of their words.
    pub(super) const fn store(
        &self,
        feeds: &[Feed<'_>],
        routines: &mut Routines<'_>,
        out: &mut Writer<'_>,
    ) {
        put!(out: "    ");
        self.open(out);
        self.return_if_past_the_end(out);
        let mut words = Parts::new(feeds, 1);
        while let Some(word) = words.next() {
            put!(out: "        var w" [word] " = ");
            self.read(Address::Item(word), routines, out);
        }
        encode::insert_all(feeds, routines, out);
        let mut words = Parts::new(feeds, 1);
        while let Some(word) = words.next() {
            put!(out: "        " (self.entry.name) "[" {Address::Item(word)} "] = w" [word] ";\n");
        }
        put!(out: "    }\n");
    }

    /// A store past the end would be clamped onto the last element, or on OpenGL leave the buffer.
    /// The first test catches an index so large that `at` has wrapped around.
    const fn return_if_past_the_end(&self, out: &mut Writer<'_>) {
        let layout = self.slot.layout;
        put!(out: "        let words = arrayLength(&" (self.entry.name) ");\n        if ");
        index::write_element(self.template, &self.slot, out);
        put!(out: " > words / " [layout.stride / 4] "u || at + " [layout.extent().div_ceil(4)]
            "u > words { return; }\n");
    }

    /// Opens the block and finds the element: `at` in items, or in words if it straddles texels. An
    /// element that is not aligned has `start` in bytes.
    const fn open(&self, out: &mut Writer<'_>) {
        let stride = self.slot.layout.stride;
        let aligned = stride.is_multiple_of(4);
        let (name, unit) = match aligned {
            true if self.straddles_texels() => ("at", 4),
            true => ("at", self.shape.size()),
            false => ("start", 1),
        };
        let step = stride / unit;
        put!(out: "{ // Buffer " [self.slot.number] ", stride " [stride] "\n");
        if self.has_start {
            return;
        }
        put!(out: "        let " name " = ");
        index::write_element(self.template, &self.slot, out);
        if step > 1 {
            put!(out: " * " [step] "u");
        }
        if self.slot.is_in_pool {
            put!(out: " + row.x");
            if unit < 16 {
                put!(out: " * " [16 / unit] "u");
            }
        } else if let (true, Role::Buffer(slot)) =
            (self.template.outline.base_offsets, self.entry.role)
        {
            let offset = ParameterPath {
                prefix: self.template.prefix,
                meaning: Meaning::BaseOffset(slot),
            };
            put!(out: " + " {offset} (if aligned { " / 4u" } else { "" }));
        }
        put!(out: ";\n");
    }

    /// Writes one load, and ends the statement.
    const fn read(&self, address: Address, routines: &mut Routines<'_>, out: &mut Writer<'_>) {
        let name = self.entry.name;
        if let SlotAccess::Texture = self.slot.access {
            let routine = match self.shape.lanes {
                1 => Routine::Word,
                _ => Routine::Texel,
            };
            put!(out: {routines.call(routine)} name ", " {address} ");\n");
        } else if self.slot.is_in_pool && self.shape.lanes == 1 {
            put!(out: name "[(" {address} ") >> 2u][(" {address} ") & 3u];\n");
        } else {
            put!(out: name "[" {address} "];\n");
        }
    }
}

/// The last byte of an element that `feeds` read.
const fn last_byte(mut feeds: &[Feed<'_>]) -> u32 {
    let mut last = 0;
    while let [feed, rest @ ..] = feeds {
        if feed.end > last {
            last = feed.end - 1;
        }
        feeds = rest;
    }
    last
}
