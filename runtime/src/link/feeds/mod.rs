//! Which attribute feeds which input.

mod agreement;
mod members;
mod shift;
mod unfed;
mod vertex;

use crate::format::Format;
use crate::format::components::Components;
use crate::layout::attribute::Attribute;
use crate::layout::limits::MAX_LOCATIONS;
use crate::link::template::{Input, Key, Scalar};

/// An input of the shader, and the bytes of an element that feed it.
#[derive(Clone, Copy)]
pub(super) struct Feed<'a> {
    pub(super) input: &'a Input<'a>,
    pub(super) components: Components,
    /// The name of the format, for a comment in the generated code.
    pub(super) format: &'static str,
    pub(super) slot: usize,
    pub(super) offset: u32,
    /// One past the last byte that the input needs. An input may need fewer components than exist.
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
            input: &Input::new("", "", "", Key::Only, Scalar::U32, 1, false),
            components: Format::Uint8.info().components,
            format: "",
            slot: 0,
            offset: 0,
            end: 0,
        };
        Self {
            #[expect(clippy::large_stack_arrays, reason = "a `const fn` has no heap")]
            feeds: [VACANT; MAX_LOCATIONS],
            len: 0,
        }
    }

    pub(super) const fn used(&self) -> &[Feed<'a>] {
        self.feeds.split_at(self.len).0
    }

    /// Inserts a feed in its place. Inputs mostly come in order, so this seldom moves any.
    const fn insert(&mut self, input: &'a Input<'a>, slot: usize, attribute: &Attribute) {
        let components = attribute.components();
        let offset = attribute.offset;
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
            components,
            format: match attribute.bit_field() {
                Some(field) => field.name(),
                None => attribute.format.info().name,
            },
            slot,
            offset,
            end: offset + components.bytes_for(input.ty.width),
        };
        self.len += 1;
    }
}
