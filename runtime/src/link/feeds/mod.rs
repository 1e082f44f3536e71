//! Which attribute feeds which input.

mod agreement;
mod members;
mod vertex;

use crate::format::table::{Arrangement, Row};
use crate::limits::MAX_LOCATIONS;
use crate::template::{Input, InputType, Key, Scalar};
use crate::{Attribute, Format};

/// An input, and the bytes of an element that it takes.
#[derive(Clone, Copy)]
pub(super) struct Feed<'a> {
    pub(super) input: &'a Input<'a>,
    pub(super) format: &'static Row,
    pub(super) slot: usize,
    pub(super) offset: u32,
    /// Past the last byte that the input takes. Components that it drops are left out.
    pub(super) end: u32,
}

/// The feeds of the inputs that one function uses, by slot and then by offset.
pub(super) struct Feeds<'a> {
    feeds: [Feed<'a>; MAX_LOCATIONS],
    len: usize,
}

impl<'a> Feeds<'a> {
    pub(super) const fn new() -> Self {
        const VACANT: Feed<'_> = Feed {
            input: &Input {
                place: "",
                name: "",
                path: "",
                key: Key::Only,
                ty: InputType {
                    scalar: Scalar::U32,
                    width: 1,
                },
                used: false,
            },
            format: Format::Uint8.row(),
            slot: 0,
            offset: 0,
            end: 0,
        };
        Self {
            feeds: [VACANT; MAX_LOCATIONS],
            len: 0,
        }
    }

    pub(super) const fn used(&self) -> &[Feed<'a>] {
        self.feeds.split_at(self.len).0
    }

    /// Inserts a feed in its place. Inputs mostly come in order, so this seldom moves any.
    const fn insert(&mut self, input: &'a Input<'a>, slot: usize, attribute: &Attribute) {
        let (format, offset) = (attribute.format.row(), attribute.offset);
        let mut size = format.size;
        if input.ty.width < format.stored && matches!(format.arrangement, Arrangement::Plain) {
            size = format.bit_offset(input.ty.width).div_ceil(8);
        }
        let mut at = self.len;
        while at > 0 {
            let before = &self.feeds[at - 1];
            if before.slot < slot || (before.slot == slot && before.offset <= offset) {
                break;
            }
            self.feeds[at] = *before;
            at -= 1;
        }
        self.feeds[at] = Feed {
            input,
            format,
            slot,
            offset,
            end: offset + size,
        };
        self.len += 1;
    }
}
