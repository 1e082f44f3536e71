//! Values that need not start or end where a byte does.

use core::ops;

use crate::format::Format;
use crate::format::components::{Components, Encoding, LastStep};
use crate::format::frame;
use crate::format::range::Range;
use crate::text::decimal::Decimal;
use crate::text::help::with_help;
use crate::text::{Writer, put};

/// An attribute of any bit widths, such as three integers of 6 bits each. Use a bit field where no
/// [`Format`] fits.
///
/// `#[derive(Pack)]` makes these from a struct's attributes. For a layout by hand, give one to
/// [`Attribute::packed`](crate::Attribute::packed). Each component has 1 to 32 bits, and x comes
/// first. As with any layout, mistakes are reported when the layout meets a shader.
///
/// ```
/// # use vertex_pull_runtime::{Attribute, BitField, Layout, StepMode};
/// const FACE: Layout = Layout::new(
///     4,
///     StepMode::Instance,
///     &[
///         Attribute::packed(0, BitField::unsigned(&[6, 6, 6]), 0),
///         Attribute::packed(1, BitField::range_inclusive(&[4], 0.0..=1.0), 18),
///     ],
/// );
///
/// let mut element = [0; 4];
/// FACE.attribute(1).encode([1.0, 0.0, 0.0, 0.0], &mut element);
/// assert_eq!(u32::from_le_bytes(element), 15 << 18);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BitField {
    /// The format of a [`Coding::Format`]. Otherwise the 32-bit format of the decoded value.
    pub(crate) format: Format,
    pub(crate) coding: Coding,
}

/// What the bits of a [`BitField`] stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Coding {
    /// What they stand for in the format.
    Format,
    /// Integers, with a sign if the format has one.
    Integers(Widths),
    /// Numbers in a range.
    Range(Widths, Range),
    /// Numbers within the bounds of their mesh.
    MeshRange(Widths),
    /// Steps from the origin of their mesh. The step is the bits of an `f32`.
    Grid(Widths, u32),
    /// The normal of a `Frame32`.
    Normal,
    /// The tangent of a `Frame32`.
    Tangent,
}

/// The number of bits in each component.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Widths {
    /// Those of the first four components, then zeros.
    pub each: [u32; 4],
    /// How many widths were given. More than four are a mistake.
    pub count: usize,
}

/// The 32-bit formats of one to four components.
const UNSIGNED: [Format; 4] = [
    Format::Uint32,
    Format::Uint32x2,
    Format::Uint32x3,
    Format::Uint32x4,
];
const SIGNED: [Format; 4] = [
    Format::Sint32,
    Format::Sint32x2,
    Format::Sint32x3,
    Format::Sint32x4,
];
const FLOATS: [Format; 4] = [
    Format::Float32,
    Format::Float32x2,
    Format::Float32x3,
    Format::Float32x4,
];

impl BitField {
    /// The normal of a [`Frame32`](crate::packed::Frame32): three floats.
    pub const FRAME32_NORMAL: Self = Self {
        format: Format::Float32x3,
        coding: Coding::Normal,
    };

    /// The tangent of a [`Frame32`](crate::packed::Frame32): three floats, then 1 or −1. It has the
    /// same first bit as the normal.
    pub const FRAME32_TANGENT: Self = Self {
        format: Format::Float32x4,
        coding: Coding::Tangent,
    };

    /// Unsigned integers of these widths, which feed `u32`.
    #[must_use]
    pub const fn unsigned(widths: &[u32]) -> Self {
        Self::vector(UNSIGNED, Coding::Integers(Widths::new(widths)), widths)
    }

    /// Integers of these widths in two's complement, which feed `i32`.
    #[must_use]
    pub const fn signed(widths: &[u32]) -> Self {
        Self::vector(SIGNED, Coding::Integers(Widths::new(widths)), widths)
    }

    /// Floats in `a..=b`. The code `c` of `n` bits stands for `a + c·(b − a)/(2ⁿ − 1)`.
    #[must_use]
    pub const fn range_inclusive(widths: &[u32], range: ops::RangeInclusive<f32>) -> Self {
        Self::spread(widths, Range::new(*range.start(), *range.end(), true))
    }

    /// Floats in `a..b`. The code `c` of `n` bits stands for `a + c·(b − a)/2ⁿ`.
    #[must_use]
    pub const fn range(widths: &[u32], range: ops::Range<f32>) -> Self {
        Self::spread(widths, Range::new(range.start, range.end, false))
    }

    /// Floats between the lowest and the highest value that each component has in its mesh. Only a
    /// pool knows those bounds, so this is an error in any other buffer.
    ///
    /// [`Attribute::encode`](crate::Attribute::encode) does not know the bounds either. Give the
    /// numbers to `MeshData::from_values`.
    #[must_use]
    pub const fn mesh_range(widths: &[u32]) -> Self {
        Self::vector(FLOATS, Coding::MeshRange(Widths::new(widths)), widths)
    }

    /// Floats on a grid that all meshes share. The code `c` stands for `(origin + c)·step`, where
    /// each mesh has a whole number as its origin, and `step` is a power of two.
    ///
    /// Like [`Self::mesh_range`], this needs a pool and `MeshData`.
    #[must_use]
    pub const fn grid(widths: &[u32], step: f32) -> Self {
        let coding = Coding::Grid(Widths::new(widths), step.to_bits());
        Self::vector(FLOATS, coding, widths)
    }

    /// The bits of `format`, which may then start inside a byte.
    #[must_use]
    pub const fn format(format: Format) -> Self {
        Self {
            format,
            coding: Coding::Format,
        }
    }

    /// The number of bits in all components together. Both halves of a `Frame32` take the same 32.
    #[must_use]
    pub const fn width(&self) -> u32 {
        match self.coding {
            Coding::Format => 8 * self.format.size(),
            Coding::Integers(widths)
            | Coding::Range(widths, _)
            | Coding::MeshRange(widths)
            | Coding::Grid(widths, _) => {
                let [x, y, z, w] = widths.each;
                x.saturating_add(y).saturating_add(z).saturating_add(w)
            }
            Coding::Normal | Coding::Tangent => 32,
        }
    }

    pub(crate) const fn spread(widths: &[u32], range: Range) -> Self {
        Self::vector(FLOATS, Coding::Range(Widths::new(widths), range), widths)
    }

    const fn vector(formats: [Format; 4], coding: Coding, widths: &[u32]) -> Self {
        let format = match widths.len() {
            count @ 1..=4 => formats[count - 1],
            _ => formats[0],
        };
        Self { format, coding }
    }

    /// What is wrong with it, and the remedy.
    pub(crate) const fn fault(&self) -> Option<&'static str> {
        let (Coding::Integers(widths)
        | Coding::Range(widths, _)
        | Coding::MeshRange(widths)
        | Coding::Grid(widths, _)) = self.coding
        else {
            return None;
        };
        if widths.count == 0 || widths.count > 4 {
            return Some(with_help!(
                "an attribute has 1 to 4 components",
                "give one width for each component"
            ));
        }
        let mut index = 0;
        while index < widths.count {
            let width = widths.each[index];
            if width == 0 || width > 32 {
                return Some(with_help!(
                    "a component has 1 to 32 bits",
                    "give a width from 1 to 32"
                ));
            }
            if let Coding::Range(_, range) = self.coding
                && let Some(fault) = range.fault(width)
            {
                return Some(fault);
            }
            index += 1;
        }
        match self.coding {
            Coding::Grid(_, step) => grid_fault(f32::from_bits(step)),
            _ => None,
        }
    }

    /// Its components from bit 0 on, in the attribute at `location`. It must have no fault.
    #[inline]
    pub(crate) const fn components(&self, location: u32) -> Components {
        let (widths, encoding, last_step) = match &self.coding {
            Coding::Format => return self.format.info().components,
            Coding::Normal => return frame::NORMAL,
            Coding::Tangent => return frame::TANGENT,
            Coding::Integers(widths) => (widths, self.format.info().encoding, None),
            Coding::Range(widths, range) => {
                (widths, Encoding::Uscaled, Some(LastStep::Range(*range)))
            }
            Coding::MeshRange(widths) => (
                widths,
                Encoding::Uscaled,
                Some(LastStep::MeshRange { location }),
            ),
            Coding::Grid(widths, step) => {
                let step = f32::from_bits(*step);
                (
                    widths,
                    Encoding::Uscaled,
                    Some(LastStep::Grid { location, step }),
                )
            }
        };
        let mut components =
            Components::consecutive(encoding, widths.each.split_at(widths.count).0);
        components.last_step = last_step;
        components
    }

    /// What a comment in the generated code calls it.
    pub(crate) const fn name(&self) -> &'static str {
        match self.coding {
            Coding::Format => self.format.info().name,
            Coding::Integers(_) => "bits",
            Coding::Range(..) | Coding::MeshRange(_) => "bits in a range",
            Coding::Grid(..) => "bits on a grid",
            Coding::Normal => "frame32 normal",
            Coding::Tangent => "frame32 tangent",
        }
    }

    /// Writes how messages refer to it: "a bit field (`bits = [6, 6, 6]`)".
    pub(crate) const fn write(&self, out: &mut Writer<'_>) {
        match self.coding {
            Coding::Format => put!(out: (self.name()) " that starts inside a byte"),
            Coding::Integers(widths) => put!(out: "a bit field (`" {widths} "`)"),
            Coding::Range(widths, range) => {
                put!(out: "a bit field (`" {widths} ", range = " {range} "`)");
            }
            Coding::MeshRange(widths) => put!(out: "a bit field (`" {widths} ", range = mesh`)"),
            Coding::Grid(widths, step) => {
                put!(out: "a bit field (`" {widths} ", grid = " {Decimal(f32::from_bits(step))} "`)");
            }
            Coding::Normal => put!(out: "the normal of a `Frame32`"),
            Coding::Tangent => put!(out: "the tangent of a `Frame32`"),
        }
    }
}

/// Why `step` cannot be the step of a grid, and the remedy.
const fn grid_fault(step: f32) -> Option<&'static str> {
    const FRACTION_BITS: u32 = f32::MANTISSA_DIGITS - 1;
    if step < f32::MIN_POSITIVE || !(step * 2_147_483_648.0).is_finite() {
        Some(with_help!(
            "the step is not between 2⁻¹²⁶ and 2⁹⁶",
            "give a power of two between those, as in `grid = 1.0 / 1024.0`"
        ))
    } else if step.to_bits().trailing_zeros() < FRACTION_BITS {
        Some(with_help!(
            "the step is not a power of two, so a shader would round its multiples",
            "give a power of two, as in `grid = 1.0 / 1024.0`"
        ))
    } else {
        None
    }
}

impl Widths {
    const fn new(widths: &[u32]) -> Self {
        let mut each = [0; 4];
        let mut index = 0;
        while index < widths.len() && index < each.len() {
            each[index] = widths[index];
            index += 1;
        }
        Self {
            each,
            count: widths.len(),
        }
    }

    const fn write(self, out: &mut Writer<'_>) {
        if self.count == 1 {
            return put!(out: "bits = " [self.each[0]]);
        }
        put!(out: "bits = [");
        let mut index = 0;
        while index < self.count && index < self.each.len() {
            put!(out: (if index == 0 { "" } else { ", " }) [self.each[index]]);
            index += 1;
        }
        put!(out: (if index < self.count { ", ..]" } else { "]" }));
    }
}
