//! One attribute of a layout.

use core::hash::{Hash, Hasher};

use crate::format::Format;
use crate::open_copy::open_copy;
use crate::text::{Writer, put};

/// A value in each element of a buffer, and the shader location that it feeds.
///
/// Attributes are equal if their location, format and offset are; names do not count.
#[derive(Clone, Copy, Debug)]
pub struct Attribute {
    pub(crate) location: u32,
    pub(crate) format: Format,
    pub(crate) offset: u32,
    pub(crate) origin: Origin,
}

/// The Rust field behind an attribute, for messages and for matching by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    /// The struct that declares the field. Empty for an attribute made by hand.
    pub owner: &'static str,
    /// Empty if the attribute has no name.
    pub field: &'static str,
    /// Which of the field's attributes this is, if it has several.
    pub column: Option<u32>,
    /// Whether the user wrote the location, so that a name that differs is meant.
    pub pinned: bool,
}

open_copy! {
    /// Every field of an [`Attribute`].
    AttributeFields for Attribute { location: u32, format: Format, offset: u32, origin: Origin }
}

impl Attribute {
    /// An attribute that feeds `@location(location)` from `offset` bytes into each element.
    #[must_use]
    pub const fn new(location: u32, format: Format, offset: u32) -> Self {
        let origin = Origin {
            owner: "",
            field: "",
            column: None,
            pinned: true,
        };
        Self {
            location,
            format,
            offset,
            origin,
        }
    }

    /// Names the attribute, for error messages and for accessors that match members by name.
    #[must_use]
    pub const fn with_name(mut self, name: &'static str) -> Self {
        self.origin.field = name;
        self
    }

    /// The shader location that this attribute feeds.
    #[must_use]
    pub const fn location(&self) -> u32 {
        self.location
    }

    /// How its bytes are read.
    #[must_use]
    pub const fn format(&self) -> Format {
        self.format
    }

    /// Where it starts in an element, in bytes.
    #[must_use]
    pub const fn offset(&self) -> u32 {
        self.offset
    }

    /// The name of its field, if it has one.
    #[must_use]
    pub const fn name(&self) -> Option<&'static str> {
        if self.origin.field.is_empty() {
            None
        } else {
            Some(self.origin.field)
        }
    }

    /// Where it ends in an element, in bytes.
    pub(crate) const fn end(&self) -> u64 {
        self.offset as u64 + self.format.size() as u64
    }

    /// Writes how messages refer to it: `` `Instance::model[2]` ``.
    pub(crate) const fn write(&self, out: &mut Writer<'_>) {
        let Origin {
            owner,
            field,
            column,
            ..
        } = self.origin;
        if field.is_empty() {
            return put!(out: "the attribute at location " [self.location]);
        }
        put!(out: "`" owner (if owner.is_empty() { "" } else { "::" }) field);
        if let Some(column) = column {
            put!(out: "[" [column] "]");
        }
        put!(out: "`");
    }

    fn key(&self) -> (u32, Format, u32) {
        (self.location, self.format, self.offset)
    }
}

/// Names an attribute and its format in a message: "`normal`, which is oct16".
pub const fn write_with_format(attribute: &Attribute, out: &mut Writer<'_>) {
    put!(out: {attribute} ", which is " (attribute.format.info().name));
}

impl PartialEq for Attribute {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Attribute {}

impl Hash for Attribute {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}
