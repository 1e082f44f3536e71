//! One attribute of a layout.

use core::hash::{Hash, Hasher};

use crate::format::Format;
use crate::format::components::Components;
use crate::layout::bit_field::{BitField, Coding};
use crate::layout::limits::saturate;
use crate::layout::open_copy::open_copy;
use crate::text::help::with_help;
use crate::text::{Writer, put, same_name};

/// A value in each element of a buffer, and the shader location that it feeds.
///
/// Attributes are equal if they read the same bits in the same way for the same location. Names do
/// not count.
#[derive(Clone, Copy, Debug)]
pub struct Attribute {
    pub(crate) location: u32,
    pub(crate) format: Format,
    pub(crate) offset: u32,
    /// For a bit field: what its bits stand for, and how far into the byte at `offset` they start.
    pub(crate) bits: Option<(Coding, u32)>,
    pub(crate) origin: Origin,
    pub(crate) width: Width,
}

/// Who chose an attribute's number of components, and so how far an input may differ from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    /// The user, by naming a format. Any input will do, as in WebGPU.
    Stated,
    /// The type of a field that is one number or one vector.
    OfVector,
    /// The type of a field that is a matrix, of which the attribute is a column.
    OfColumn,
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
    AttributeFields for Attribute { location: u32, format: Format, offset: u32, bits: Option<(Coding, u32)>, origin: Origin, width: Width }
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
            bits: None,
            origin,
            width: Width::Stated,
        }
    }

    /// An attribute that feeds `@location(location)` from `first_bit` on, counted from the lowest
    /// bit of each element's first byte. [`BitField`] has an example.
    #[must_use]
    pub const fn packed(location: u32, field: BitField, first_bit: u32) -> Self {
        let mut attribute = Self::new(location, field.format, 0);
        attribute.bits = Some((field.coding, 0));
        attribute.moved(first_bit as u64)
    }

    /// The same attribute, `bits` later. An offset that saturates is past every stride.
    pub(crate) const fn moved(mut self, bits: u64) -> Self {
        let first_bit = self.first_bit() + bits;
        let shift = (first_bit % 8) as u32;
        self.offset = saturate(first_bit / 8);
        self.bits = match self.bits {
            None | Some((Coding::Format, _)) if shift == 0 => None,
            None => Some((Coding::Format, shift)),
            Some((coding, _)) => Some((coding, shift)),
        };
        self
    }

    /// The same attribute, as one of `columns` whose format follows from a field's type.
    pub(crate) const fn inferred(mut self, columns: u32) -> Self {
        self.width = if columns > 1 {
            Width::OfColumn
        } else {
            Width::OfVector
        };
        self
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

    /// The format of the attribute's bytes, unless the attribute is a [bit field](Self::bit_field).
    ///
    /// For a bit field, this is the format of the value that the shader gets, such as `Uint32x3` or
    /// `Float32`.
    #[must_use]
    pub const fn format(&self) -> Format {
        self.format
    }

    /// Where the attribute starts in an element, in bytes.
    #[must_use]
    pub const fn offset(&self) -> u32 {
        self.offset
    }

    /// Where the attribute starts in an element, in bits.
    #[must_use]
    pub const fn first_bit(&self) -> u64 {
        let shift = match self.bits {
            Some((_, shift)) => shift,
            None => 0,
        };
        8 * self.offset as u64 + shift as u64
    }

    /// The attribute's bit field, or `None` if the attribute is whole bytes in a [`Format`]. Native
    /// fetch cannot read a bit field.
    #[must_use]
    pub const fn bit_field(&self) -> Option<BitField> {
        match self.bits {
            Some((coding, _)) => Some(BitField {
                format: self.format,
                coding,
            }),
            None => None,
        }
    }

    /// Writes `components` to the attribute's bits of `element`, as [`Format::encode`] does, and
    /// leaves all other bits alone.
    ///
    /// Encode the normal of a `Frame32` before its tangent, which is stored relative to the normal.
    ///
    /// # Panics
    ///
    /// If `element` ends before the attribute does, or if the attribute is an invalid bit field.
    /// Also for a [`BitField::mesh_range`] or a [`BitField::grid`], because the attribute does not
    /// know its mesh's range.
    #[track_caller]
    pub const fn encode(&self, components: [f64; 4], element: &mut [u8]) {
        self.assert_convertible(element);
        let bytes = element.split_at_mut(self.offset as usize).1;
        self.components().encode(components, bytes);
    }

    /// Reads the attribute from `element`, as [`Format::decode`] does.
    ///
    /// # Panics
    ///
    /// As [`Self::encode`] does.
    #[must_use]
    #[track_caller]
    pub const fn decode(&self, element: &[u8]) -> [f64; 4] {
        self.assert_convertible(element);
        self.components()
            .decode(element.split_at(self.offset as usize).1)
    }

    #[track_caller]
    const fn assert_convertible(&self, element: &[u8]) {
        if let Some(field) = self.bit_field()
            && let Some(fault) = field.fault()
        {
            panic!("{}", fault);
        }
        assert!(
            !self.has_mesh_range(),
            with_help!(
                "this attribute has `range = mesh` or `grid`, so its numbers depend on its mesh",
                "use `MeshData::from_values` and `MeshData::value`"
            )
        );
        assert!(
            self.end() <= element.len() as u64,
            "the element ends before the attribute does"
        );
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

    /// Whether its field has this name, apart from case and underscores: `base_uv` is `baseUV`.
    pub(crate) const fn is_called(&self, name: &str) -> bool {
        same_name(self.origin.field, name)
    }

    /// Where it ends in an element, in bytes.
    pub(crate) const fn end(&self) -> u64 {
        match self.bits {
            None => self.offset as u64 + self.format.size() as u64,
            Some(_) => self.end_bit().div_ceil(8),
        }
    }

    /// Where it ends in an element, in bits.
    pub(crate) const fn end_bit(&self) -> u64 {
        match self.bit_field() {
            Some(field) => self.first_bit() + field.width() as u64,
            None => 8 * self.end(),
        }
    }

    /// Its components, counted from the byte at its offset.
    #[inline]
    pub(crate) const fn components(&self) -> Components {
        match self.bits {
            None => self.format.info().components,
            Some((coding, shift)) => {
                let format = self.format;
                BitField { format, coding }
                    .components(self.location)
                    .shifted(shift)
            }
        }
    }

    /// Whether its numbers depend on its mesh, as with `range = mesh` and `grid`.
    pub(crate) const fn has_mesh_range(&self) -> bool {
        self.range_texels() > 0
    }

    /// How many texels a pool keeps for its range in each mesh.
    pub(crate) const fn range_texels(&self) -> usize {
        match self.bits {
            Some((Coding::MeshRange(_), _)) => 2,
            Some((Coding::Grid(..), _)) => 1,
            _ => 0,
        }
    }

    /// Its format or its bit field, for messages.
    pub(crate) const fn storage(&self) -> Storage<'_> {
        Storage(self)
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

    fn key(&self) -> (u32, Format, u64, Option<BitField>) {
        (
            self.location,
            self.format,
            self.first_bit(),
            self.bit_field(),
        )
    }
}

/// Writes "oct16", or "a bit field (`bits = 3`)".
pub(crate) struct Storage<'a>(&'a Attribute);

impl Storage<'_> {
    pub(crate) const fn write(&self, out: &mut Writer<'_>) {
        match self.0.bit_field() {
            Some(field) => field.write(out),
            None => put!(out: (self.0.format.info().name)),
        }
    }
}

/// Names an attribute and its format in a message: "`normal`, which is oct16".
pub const fn write_with_format(attribute: &Attribute, out: &mut Writer<'_>) {
    put!(out: {attribute} ", which is " {attribute.storage()});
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
