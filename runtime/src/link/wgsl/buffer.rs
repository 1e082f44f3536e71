//! Moving the words of one element between a buffer and locals.
//!
//! The element's words become locals, each loaded once, in which every attribute is at a bit offset
//! that is known now. [`decode`] and [`encode`] work on those.

use super::library::{Function, Library};
use super::shape::{Parts, Shape};
use super::{decode, encode};
use crate::Layout;
use crate::link::feeds::Feed;
use crate::reflect::{GroupEntry, Resource, Role};
use crate::template::Template;
use crate::text::{Writer, put};

/// What picks the element.
#[derive(Clone, Copy)]
pub(super) enum Index {
    Vertex,
    Instance,
    /// The argument of an accessor.
    Argument,
}

/// A pulled buffer.
#[derive(Clone, Copy)]
pub(super) struct Buffer<'a> {
    template: &'a Template<'a>,
    slot: usize,
    layout: &'a Layout<'a>,
    entry: &'a GroupEntry<'a>,
    shape: Shape,
}

impl<'a> Buffer<'a> {
    /// The buffer in `slot`, typed to suit `feeds`, which are all that is taken from it.
    pub(super) const fn new(
        template: &'a Template<'a>,
        slot: usize,
        layout: &'a Layout<'a>,
        feeds: &[Feed<'_>],
    ) -> Self {
        #[expect(clippy::cast_possible_truncation, reason = "there are few slots")]
        let entry = template.entry(Role::Buffer(slot as u32));
        // A base offset may be any multiple of 4.
        let shape = if template.outline.base_offsets {
            Shape::WORDS
        } else {
            Shape::widest(&entry.resource, layout, feeds)
        };
        Self {
            template,
            slot,
            layout,
            entry,
            shape,
        }
    }

    pub(super) const fn declare(&self, out: &mut Writer<'_>) {
        let (entry, name) = (self.entry, self.entry.name);
        put!(out: "\n@group(" [entry.group] ") @binding(" [entry.binding] ") var");
        match entry.resource {
            Resource::Texture { .. } => put!(out: " " name ": texture_2d<u32>;\n"),
            _ if self.template.stores_to(self.slot) => {
                put!(out: "<storage, read_write> " name ": array<u32>;\n");
            }
            _ => put!(out: "<storage> " name ": array<" {self.shape} ">;\n"),
        }
    }

    /// Writes a block that loads the element at `index` and assigns the inputs of `feeds`.
    pub(super) const fn load(
        &self,
        index: Index,
        mut feeds: &[Feed<'_>],
        library: &mut Library<'_>,
        out: &mut Writer<'_>,
    ) {
        self.open(index, out);
        if self.shape.record.is_some() {
            put!(out: "        let w = ");
            self.read(Address::Item(0), library, out);
        } else if self.layout.stride.is_multiple_of(4) {
            let mut parts = Parts::new(feeds, self.shape.lanes);
            while let Some(part) = parts.next() {
                put!(out: "        let w" [part] " = ");
                self.read(Address::Item(part), library, out);
            }
        } else {
            self.load_unaligned(feeds, library, out);
        }
        while let [feed, rest @ ..] = feeds {
            decode::assign(feed, self.shape, library, out);
            feeds = rest;
        }
        put!(out: "    }\n");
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
        library: &mut Library<'_>,
        out: &mut Writer<'_>,
    ) {
        put!(out: "        let at = start >> 2u;\n        let shift = (start & 3u) << 3u;\n");
        let mut last_byte = 0;
        let mut rest = feeds;
        while let [feed, tail @ ..] = rest {
            if feed.end > last_byte {
                last_byte = feed.end - 1;
            }
            rest = tail;
        }
        let mut words = Parts::new(feeds, 1);
        let mut loaded = None;
        while let Some(word) = words.next() {
            if !matches!(loaded, Some(loaded) if loaded == word) {
                put!(out: "        let r" [word] " = ");
                self.read(Address::Item(word), library, out);
            }
            // The word after the last may be past the end of the buffer, if nothing spills into it.
            let next = if word == last_byte / 4 {
                Address::Byte(last_byte)
            } else {
                Address::Item(word + 1)
            };
            put!(out: "        let r" [word + 1] " = ");
            self.read(next, library, out);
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
        library: &mut Library<'_>,
        out: &mut Writer<'_>,
    ) {
        self.open(Index::Argument, out);
        let mut words = Parts::new(feeds, 1);
        while let Some(word) = words.next() {
            put!(out: "        var w" [word] " = ");
            self.read(Address::Item(word), library, out);
        }
        let mut rest = feeds;
        while let [feed, tail @ ..] = rest {
            encode::insert(feed, library, out);
            rest = tail;
        }
        let mut words = Parts::new(feeds, 1);
        while let Some(word) = words.next() {
            put!(out: "        " (self.entry.name) "[" {Address::Item(word)} "] = w" [word] ";\n");
        }
        put!(out: "    }\n");
    }

    /// Opens the block and finds the element: `at` in items if it is aligned, else `start` in bytes.
    const fn open(&self, index: Index, out: &mut Writer<'_>) {
        let (prefix, stride) = (self.template.prefix, self.layout.stride);
        let aligned = stride.is_multiple_of(4);
        let (name, step) = if aligned {
            ("at", stride / self.shape.size())
        } else {
            ("start", stride)
        };
        put!(out: "    { // Buffer " [self.slot] ", stride " [stride] "\n        let " name " = ");
        if stride == 0 {
            put!(out: "0u");
        } else {
            self.element(index, out);
        }
        if step > 1 {
            put!(out: " * " [step] "u");
        }
        if self.template.outline.base_offsets {
            put!(out: " + " prefix "parameters.offset" [self.slot] (if aligned { " / 4u" } else { "" }));
        }
        put!(out: ";\n");
    }

    const fn element(&self, index: Index, out: &mut Writer<'_>) {
        let prefix = self.template.prefix;
        match (index, self.layout.divisor) {
            (Index::Argument, _) => put!(out: prefix "index"),
            (Index::Vertex, _) => put!(out: prefix "vertex"),
            (Index::Instance, 1) => put!(out: prefix "instance"),
            // As in Vulkan, the first instance is not divided.
            (Index::Instance, divisor) if self.template.outline.first_index => {
                put!(out: "(" prefix "parameters.first_instance + (" prefix "instance - " prefix
                    "parameters.first_instance) / " [divisor] "u)");
            }
            (Index::Instance, divisor) => put!(out: "(" prefix "instance / " [divisor] "u)"),
        }
    }

    /// Writes one load, and ends the statement.
    const fn read(&self, address: Address, library: &mut Library<'_>, out: &mut Writer<'_>) {
        let name = self.entry.name;
        if let Resource::Texture { .. } = self.entry.resource {
            let function = match self.shape.lanes {
                1 => Function::Word,
                _ => Function::Texel,
            };
            put!(out: {library.call(function)} name ", " {address} ");\n");
        } else {
            put!(out: name "[" {address} "];\n");
        }
    }
}

/// A load's index in the buffer.
#[derive(Clone, Copy)]
enum Address {
    /// This many items after the element's first.
    Item(u32),
    /// The word that holds this byte of an unaligned element.
    Byte(u32),
}

impl Address {
    const fn write(self, out: &mut Writer<'_>) {
        match self {
            Self::Item(0) => put!(out: "at"),
            Self::Item(item) => put!(out: "at + " [item] "u"),
            Self::Byte(byte) => put!(out: "(start + " [byte] "u) >> 2u"),
        }
    }
}
