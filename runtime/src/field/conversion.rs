//! A field of a `Pack` struct whose numbers are converted: its attributes, and its mistakes.

use core::slice;

use super::numbers::Shape;
use crate::format::components::LastStep;
use crate::format::range::Range;
use crate::format::{Format, ScalarKind};
use crate::layout::bit_field::BitField;
use crate::layout::limits::MAX_ATTRIBUTES;
use crate::text::help::HELP;
use crate::text::{Writer, put};

/// The numbers of a field, and how they are to be stored.
#[derive(Debug)]
pub struct Conversion<'a> {
    /// Those of the field, then of each that its `through` covers. `None` for any other type.
    pub shapes: &'a [Option<Shape>],
    /// What its options say.
    pub target: Target<'a>,
}

/// How numbers are to be stored.
#[derive(Debug)]
pub enum Target<'a> {
    /// `bits = 6` or `bits = [11, 10, 11]`, and the `range` or the `grid`.
    Bits(Bits<'a>, Option<Spread>),
    /// `format = ...`.
    Formats {
        /// One after the other, with no gaps.
        formats: &'a [Format],
        /// How often they follow each other.
        repeat: usize,
    },
    /// `format = Frame32`.
    Frame,
}

/// The value of `bits`.
#[derive(Clone, Copy, Debug)]
pub enum Bits<'a> {
    /// One width for all components.
    All(u32),
    /// A width for each.
    Each(&'a [u32]),
}

/// The value of `range` or `grid`.
#[derive(Clone, Copy, Debug)]
pub enum Spread {
    /// `a..=b` or `a..b`.
    Fixed(Range),
    /// `mesh`.
    Mesh,
    /// `grid = step`.
    Grid(f32),
}

pub(super) enum Mistake {
    NoNumbers,
    LongRow {
        rows: u32,
    },
    WidthCount {
        given: usize,
        rows: u32,
    },
    Width {
        width: u32,
        shape: Shape,
    },
    NoRange,
    IntegerRange {
        shape: Shape,
        option: &'static str,
    },
    Invalid {
        field: BitField,
        fault: &'static str,
    },
    Kind {
        format: Format,
        shape: Shape,
    },
    Count {
        numbers: u64,
        components: u64,
    },
    NoFrame,
}

impl Conversion<'_> {
    /// The first thing that is wrong. The other methods need there to be none.
    pub(super) const fn check(&self) -> Option<Mistake> {
        let mut numbers = 0;
        let mut shapes = self.shapes;
        while let [shape, rest @ ..] = shapes {
            let Some(shape) = shape else {
                return Some(Mistake::NoNumbers);
            };
            numbers += shape.count();
            shapes = rest;
        }
        match (&self.target, self.shapes) {
            (Target::Bits(bits, spread), [Some(shape)]) => check_bits(*shape, *bits, *spread),
            (Target::Formats { formats, repeat }, _) => {
                self.check_formats(formats, *repeat, numbers)
            }
            (Target::Frame, [Some(normal), Some(tangent)])
                if normal.is_floats(3) && tangent.is_floats(4) =>
            {
                None
            }
            _ => Some(Mistake::NoFrame),
        }
    }

    const fn check_formats(
        &self,
        formats: &[Format],
        repeat: usize,
        numbers: u64,
    ) -> Option<Mistake> {
        let mut components = 0_u64;
        let mut rest = formats;
        while let [format, tail @ ..] = rest {
            components += format.components() as u64;
            rest = tail;
        }
        let components = components.saturating_mul(repeat as u64);
        // A lone format is filled up as an input is, unless that would change a direction.
        let may_be_filled = matches!((formats, repeat), ([format], 1)
            if !matches!(format.info().components.last_step, Some(LastStep::Octahedral)));
        if numbers > components || numbers == 0 || (numbers < components && !may_be_filled) {
            return Some(Mistake::Count {
                numbers,
                components,
            });
        }

        // Walks the formats along the numbers. `ahead` are the components that have no number yet.
        let mut next = 0;
        let mut ahead = 0;
        let mut shapes = self.shapes;
        while let [Some(shape), rest @ ..] = shapes {
            let mut left = shape.count();
            while left > 0 && next <= MAX_ATTRIBUTES {
                if ahead == 0 {
                    ahead = formats[next % formats.len()].components();
                    next += 1;
                }
                let format = formats[(next - 1) % formats.len()];
                if format.kind() as u8 != shape.kind as u8 {
                    return Some(Mistake::Kind {
                        format,
                        shape: *shape,
                    });
                }
                ahead -= 1;
                left -= 1;
            }
            shapes = rest;
        }
        None
    }

    /// The number of attributes.
    pub(super) const fn len(&self) -> usize {
        match (&self.target, self.shapes) {
            (Target::Bits(..), [Some(shape)]) => shape.columns as usize,
            (Target::Formats { formats, repeat }, _) => formats.len().saturating_mul(*repeat),
            _ => 2,
        }
    }

    /// How attribute `index` is stored.
    pub(super) const fn bit_field(&self, index: usize) -> BitField {
        match (&self.target, self.shapes) {
            (Target::Bits(bits, spread), [Some(shape)]) => bit_field(*shape, *bits, *spread),
            (Target::Formats { formats, .. }, _) => {
                BitField::format(formats[index % formats.len()])
            }
            _ if index == 0 => BitField::FRAME32_NORMAL,
            _ => BitField::FRAME32_TANGENT,
        }
    }
}

const fn check_bits(shape: Shape, bits: Bits<'_>, spread: Option<Spread>) -> Option<Mistake> {
    let rows = shape.rows;
    if rows > 4 {
        return Some(Mistake::LongRow { rows });
    }
    let mut widths = match &bits {
        Bits::All(width) => slice::from_ref(width),
        Bits::Each(widths) if widths.len() == rows as usize => widths,
        Bits::Each(widths) => {
            return Some(Mistake::WidthCount {
                given: widths.len(),
                rows,
            });
        }
    };
    while let [width, rest @ ..] = widths {
        if *width == 0 || *width > shape.bits || *width > 32 {
            return Some(Mistake::Width {
                width: *width,
                shape,
            });
        }
        widths = rest;
    }
    match (shape.kind, spread) {
        (ScalarKind::Float, None) => return Some(Mistake::NoRange),
        (ScalarKind::Signed | ScalarKind::Unsigned, Some(spread)) => {
            let is_grid = matches!(spread, Spread::Grid(_));
            let option = if is_grid { "grid" } else { "range" };
            return Some(Mistake::IntegerRange { shape, option });
        }
        _ => {}
    }
    let field = bit_field(shape, bits, spread);
    match field.fault() {
        Some(fault) => Some(Mistake::Invalid { field, fault }),
        None => None,
    }
}

const fn bit_field(shape: Shape, bits: Bits<'_>, spread: Option<Spread>) -> BitField {
    let repeated;
    let widths = match bits {
        Bits::All(width) => {
            repeated = [width; 4];
            repeated.split_at(shape.rows as usize).0
        }
        Bits::Each(widths) => widths,
    };
    match (spread, shape.kind) {
        (Some(Spread::Fixed(range)), _) => BitField::spread(widths, range),
        (Some(Spread::Mesh), _) => BitField::mesh_range(widths),
        (Some(Spread::Grid(step)), _) => BitField::grid(widths, step),
        (None, ScalarKind::Signed) => BitField::signed(widths),
        (None, _) => BitField::unsigned(widths),
    }
}

impl Mistake {
    /// Writes what follows the field's name.
    pub(super) const fn write(&self, out: &mut Writer<'_>) {
        match *self {
            Self::NoNumbers => put!(out: " does not hold numbers that can be converted"
                HELP "use an integer, a float, `bool`, an array of those, or a type of glam or \
                half with vertex-pull's feature for its version, such as `glam-0-34`"),
            Self::LongRow { rows } => put!(out: " has " [rows] " numbers in a row, but an \
                attribute holds at most 4"
                HELP "split the field into several fields, or into an array of shorter arrays"),
            Self::WidthCount { given, rows } => put!(out: " has " [rows]
                (if rows == 1 { " component" } else { " components" }) ", but `bits` lists "
                [given]
                HELP "give one width for each component, or one number for all"),
            Self::Width { width: 0, .. } => put!(out: " has a component of 0 bits, which can \
                hold nothing"
                HELP "give it at least 1 bit, or leave the field out with `#[vertex(skip)]`"),
            Self::Width { width, shape } if shape.bits > 32 => put!(out: " has a component of "
                [width] " bits, but a shader reads at most 32"
                HELP "use 32 bits or fewer"),
            Self::Width { width, shape } => put!(out: " has a component of " [width]
                " bits, but `" (shape.scalar) "` has only " [shape.bits]
                HELP "use fewer bits or a wider type. For unused bits, put `pad` on the next \
                field"),
            Self::NoRange => put!(out: " is a float, so `bits` needs the range of its values"
                HELP "add one, as in `range = 0.0..=1.0`, or use a `format` such as `Float16`"),
            Self::IntegerRange { shape, option } => put!(out: " holds `" (shape.scalar)
                "`, which is stored exactly, but `" option "` is for floats"
                HELP "remove `" option "`, or make the field a float"),
            Self::Invalid { field, fault } => put!(out: " is " {field} ", but " fault),
            Self::Kind { format, shape } => put!(out: " holds `" (shape.scalar) "`, but `"
                (format.info().variant) "` decodes to " (match format.kind() {
                    ScalarKind::Float => "floats",
                    ScalarKind::Signed => "signed integers",
                    ScalarKind::Unsigned => "unsigned integers",
                })
                HELP "change the field's type or the format. In a struct that derives `Pack`, a \
                field holds the decoded value"),
            Self::Count {
                numbers,
                components,
            } => put!(out: " has " [numbers] (if numbers == 1 { " number" } else { " numbers" })
                ", but its `format` decodes to " [components]
                HELP "change the field's type or the format"),
            Self::NoFrame => put!(out: " is not a normal and a tangent"
                HELP "put `Frame32` on a field of 3 floats, and name the next field in \
                `through`. That field needs 4 floats with the handedness last"),
        }
    }
}
