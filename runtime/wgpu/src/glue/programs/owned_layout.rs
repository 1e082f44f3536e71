//! A copy of a layout that borrows nothing.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use vertex_pull_runtime::__private::{AttributeFields, Text, write_with_format};
use vertex_pull_runtime::{Attribute, Layout};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct OwnedLayout {
    pub(crate) stride: u32,
    pub(crate) attributes: Vec<Attribute>,
}

impl OwnedLayout {
    pub(crate) fn new(layout: &Layout<'_>) -> Self {
        Self {
            stride: layout.stride(),
            attributes: layout.attributes().collect(),
        }
    }

    /// The Rust struct that the layout was derived from. Empty for a layout by hand.
    pub(crate) fn owner(&self) -> &'static str {
        let first = self.attributes.first();
        first.map_or("", |it| AttributeFields::of(*it).origin.owner)
    }

    /// How a shader with this layout would misread elements of the layout `data`, as a clause.
    ///
    /// Either layout may leave attributes out, as a depth pass does.
    pub(crate) fn misreading(&self, data: &Self) -> Option<String> {
        if self.stride != data.stride && self.stride != 0 && data.stride != 0 {
            return Some(format!(
                "their stride is {} and the shader's is {}",
                data.stride, self.stride
            ));
        }
        let meaning = |it: &Attribute| (it.first_bit(), it.format(), it.bit_field());
        let is_stored = |read: &Attribute| {
            data.attributes
                .iter()
                .any(|it| meaning(it) == meaning(read))
        };
        let mut unknown = self.attributes.iter().filter(|read| !is_stored(read));
        unknown.find_map(|read| {
            let stored = data.attributes.iter().find(|it| overlap(it, read))?;
            Some(format!(
                "they have {}, where the shader reads {}",
                describe(stored),
                describe(read)
            ))
        })
    }
}

fn overlap(a: &Attribute, b: &Attribute) -> bool {
    let end = |it: &Attribute| {
        let bits = it
            .bit_field()
            .map_or(8 * it.format().size(), |field| field.width());
        it.first_bit() + u64::from(bits)
    };
    a.first_bit() < end(b) && b.first_bit() < end(a)
}

fn describe(attribute: &Attribute) -> String {
    let mut text = Text::<256>::new("");
    write_with_format(attribute, &mut text.writer());
    format!("{} at byte {}", text.as_str(), attribute.offset())
}
