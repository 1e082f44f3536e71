//! How much of an element one load takes.
//!
//! wgpu clamps every index into a storage buffer, unless the driver does. That keeps a compiler from
//! merging neighbouring loads, so the widest that is safe is spelt out here.
//!
//! | a buffer of | its element's word 5 | when |
//! |---|---|---|
//! | `u32` | `w5` | always possible |
//! | `vec2<u32>`, `vec4<u32>` | `w2.y`, `w1.y` | the stride and the extent are multiples of that size |
//! | records: an array of one of those | `w[5]`, `w[2].y`, `w[1].y` | every part of the stride is needed |

use crate::layout::Layout;
use crate::link::feeds::Feed;
use crate::shader::slot::{Slot, SlotAccess};
use crate::text::{Writer, put};

/// The type of the items of a buffer's WGSL array.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    /// The words in one part of an element: 1, 2 or 4.
    pub(super) lanes: u32,
    /// The number of parts, if an item is an array that holds a whole element.
    pub(super) record: Option<u32>,
}

impl Shape {
    pub(super) const WORDS: Self = Self::vectors(1);

    const fn vectors(lanes: u32) -> Self {
        Self {
            lanes,
            record: None,
        }
    }

    /// The widest shape for loading `feeds` from a slot whose binding starts with an element.
    pub(super) const fn widest(slot: &Slot<'_>, feeds: &[Feed<'_>]) -> Self {
        let layout = slot.layout;
        match slot.access {
            // A texture is padded to whole texels.
            SlotAccess::Texture if layout.stride.is_multiple_of(16) => Self::vectors(4),
            SlotAccess::Storage if layout.stride.is_multiple_of(4) => {
                Self::of_storage(layout, feeds)
            }
            _ => Self::WORDS,
        }
    }

    /// For a layout of a pool, which is an array of texels.
    pub(super) const fn in_pool(layout: &Layout<'_>) -> Self {
        Self::vectors(if layout.stride.is_multiple_of(4) {
            4
        } else {
            1
        })
    }

    /// A buffer may end where the last attribute of its last element does, and WGSL rounds the length
    /// of an array down. So the last attribute must end where an item ends, or that item is lost.
    const fn of_storage(layout: &Layout<'_>, feeds: &[Feed<'_>]) -> Self {
        let lanes = match (layout.stride as u64 | layout.extent()) % 16 {
            0 => 4,
            8 => 2,
            _ => 1,
        };
        let mut parts = Parts::new(feeds, lanes);
        let mut needed = 0;
        while parts.next().is_some() {
            needed += 1;
        }
        // If every part is needed, the last attribute ends where the last part does.
        let is_whole = needed > 1 && needed == layout.stride / (4 * lanes);
        Self {
            lanes,
            record: if is_whole { Some(needed) } else { None },
        }
    }

    /// The size of an item, in bytes.
    pub(super) const fn size(self) -> u32 {
        match self.record {
            Some(parts) => 4 * self.lanes * parts,
            None => 4 * self.lanes,
        }
    }

    /// Writes the type.
    pub(super) const fn write(self, out: &mut Writer<'_>) {
        let part = match self.lanes {
            1 => "u32",
            2 => "vec2<u32>",
            _ => "vec4<u32>",
        };
        match self.record {
            Some(parts) => put!(out: "array<" part ", " [parts] ">"),
            None => put!(out: part),
        }
    }

    /// Writes the local that holds a part of the element.
    pub(super) const fn write_part(self, part: u32, out: &mut Writer<'_>) {
        if self.record.is_some() {
            put!(out: "w[" [part] "]");
        } else {
            put!(out: "w" [part]);
        }
    }
}

/// The parts of an element that cover some feeds, which are sorted by offset: each once, in order.
pub(super) struct Parts<'a> {
    feeds: &'a [Feed<'a>],
    bytes: u32,
    next: u32,
}

impl<'a> Parts<'a> {
    pub(super) const fn new(feeds: &'a [Feed<'a>], lanes: u32) -> Self {
        Self {
            feeds,
            bytes: 4 * lanes,
            next: 0,
        }
    }

    pub(super) const fn next(&mut self) -> Option<u32> {
        while let [feed, rest @ ..] = self.feeds {
            let first = feed.offset / self.bytes;
            let part = if self.next < first { first } else { self.next };
            if part <= (feed.end - 1) / self.bytes {
                self.next = part + 1;
                return Some(part);
            }
            self.feeds = rest;
        }
        None
    }
}

/// A load's index in the buffer.
#[derive(Clone, Copy)]
pub(super) enum Address {
    /// This many items after the element's first.
    Item(u32),
    /// The word that holds this byte of an unaligned element.
    Byte(u32),
}

impl Address {
    pub(super) const fn write(self, out: &mut Writer<'_>) {
        match self {
            Self::Item(0) => put!(out: "at"),
            Self::Item(item) => put!(out: "at + " [item] "u"),
            Self::Byte(byte) => put!(out: "(start + " [byte] "u) >> 2u"),
        }
    }
}
