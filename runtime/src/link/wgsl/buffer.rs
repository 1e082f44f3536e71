//! Moving the words of one element between a buffer and locals.
//!
//! The element's words become locals `w0`, `w1`, …, each loaded once, in which every attribute is
//! at a bit offset that is known now. [`decode`] and [`encode`] work on those.

use super::library::{Function, Library};
use super::{decode, encode};
use crate::Layout;
use crate::link::feeds::Feed;
use crate::reflect::{BufferKind, GroupEntry, Resource, Role};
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
pub(super) struct Buffer<'a> {
    template: &'a Template<'a>,
    slot: usize,
    layout: &'a Layout<'a>,
    entry: &'a GroupEntry<'a>,
    /// The words that one load takes: 1, 2 or 4.
    lanes: u32,
}

impl<'a> Buffer<'a> {
    pub(super) const fn new(
        template: &'a Template<'a>,
        slot: usize,
        layout: &'a Layout<'a>,
    ) -> Self {
        #[expect(clippy::cast_possible_truncation, reason = "there are few slots")]
        let entry = template.entry(Role::Buffer(slot as u32));
        let stride = layout.stride as u64;
        // An array's length is rounded down, so a wide element could lose the end of a buffer whose
        // last element is short, unless that end is aligned too. A texture is padded to whole texels.
        let lanes = match entry.resource {
            _ if template.outline.base_offsets => 1,
            Resource::Texture { .. } if stride.is_multiple_of(16) => 4,
            Resource::Buffer {
                kind: BufferKind::ReadOnlyStorage,
                ..
            } => match (stride | layout.extent()) % 16 {
                0 => 4,
                8 => 2,
                _ => 1,
            },
            _ => 1,
        };
        Self {
            template,
            slot,
            layout,
            entry,
            lanes,
        }
    }

    pub(super) const fn declare(&self, out: &mut Writer<'_>) {
        let (entry, name) = (self.entry, self.entry.name);
        put!(out: "\n@group(" [entry.group] ") @binding(" [entry.binding] ") var");
        match (entry.resource, self.lanes) {
            (Resource::Texture { .. }, _) => put!(out: " " name ": texture_2d<u32>;\n"),
            _ if self.template.stores_to(self.slot) => {
                put!(out: "<storage, read_write> " name ": array<u32>;\n");
            }
            (_, 1) => put!(out: "<storage> " name ": array<u32>;\n"),
            (_, lanes) => put!(out: "<storage> " name ": array<vec" [lanes] "<u32>>;\n"),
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
        if self.layout.stride.is_multiple_of(4) {
            let mut words = Words::new(feeds, self.lanes);
            while let Some(word) = words.next() {
                put!(out: "        let w" [word] " = ");
                self.read(Address::Word(word), library, out);
            }
        } else {
            self.load_unaligned(feeds, library, out);
        }
        while let [feed, rest @ ..] = feeds {
            decode::assign(feed, self.lanes, library, out);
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
        let mut words = Words::new(feeds, 1);
        let mut loaded = None;
        while let Some(word) = words.next() {
            if !matches!(loaded, Some(loaded) if loaded == word) {
                put!(out: "        let r" [word] " = ");
                self.read(Address::Word(word), library, out);
            }
            // The word after the last may be past the end of the buffer, if nothing spills into it.
            let next = if word == last_byte / 4 {
                Address::Byte(last_byte)
            } else {
                Address::Word(word + 1)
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
        let mut words = Words::new(feeds, 1);
        while let Some(word) = words.next() {
            put!(out: "        var w" [word] " = ");
            self.read(Address::Word(word), library, out);
        }
        let mut rest = feeds;
        while let [feed, tail @ ..] = rest {
            encode::insert(feed, library, out);
            rest = tail;
        }
        let mut words = Words::new(feeds, 1);
        while let Some(word) = words.next() {
            put!(out: "        " (self.entry.name) "[" {Address::Word(word)} "] = w" [word] ";\n");
        }
        put!(out: "    }\n");
    }

    /// Opens the block and finds the element: `at` in loads if it is aligned, else `start` in bytes.
    const fn open(&self, index: Index, out: &mut Writer<'_>) {
        let (prefix, stride) = (self.template.prefix, self.layout.stride);
        let aligned = stride.is_multiple_of(4);
        let (name, step) = if aligned {
            ("at", stride / (4 * self.lanes))
        } else {
            ("start", stride)
        };
        put!(out: "    { // Buffer " [self.slot] ", stride " [stride] "\n        let " name " = ");
        if stride == 0 {
            put!(out: "0u");
        } else {
            self.element(index, out);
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
            let function = match self.lanes {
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
    /// This many loads after the element's first.
    Word(u32),
    /// The word that holds this byte of an unaligned element.
    Byte(u32),
}

impl Address {
    const fn write(self, out: &mut Writer<'_>) {
        match self {
            Self::Word(0) => put!(out: "at"),
            Self::Word(word) => put!(out: "at + " [word] "u"),
            Self::Byte(byte) => put!(out: "(start + " [byte] "u) >> 2u"),
        }
    }
}

/// The loads that cover some feeds, which are sorted by offset: each once, in order.
struct Words<'a> {
    feeds: &'a [Feed<'a>],
    bytes: u32,
    next: u32,
}

impl<'a> Words<'a> {
    const fn new(feeds: &'a [Feed<'a>], lanes: u32) -> Self {
        Self {
            feeds,
            bytes: 4 * lanes,
            next: 0,
        }
    }

    const fn next(&mut self) -> Option<u32> {
        while let [feed, rest @ ..] = self.feeds {
            let first = feed.offset / self.bytes;
            let word = if self.next < first { first } else { self.next };
            if word <= (feed.end - 1) / self.bytes {
                self.next = word + 1;
                return Some(word);
            }
            self.feeds = rest;
        }
        None
    }
}
