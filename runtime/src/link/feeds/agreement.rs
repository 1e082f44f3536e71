//! Whether an input and the attribute that feeds it agree.

use crate::format::components::Encoding;
use crate::format::{Format, ScalarKind};
use crate::layout::Layout;
use crate::layout::attribute::{Attribute, Width};
use crate::link::report::Report;
use crate::link::template::{Input, InputType, Scalar};
use crate::text::help::HELP;
use crate::text::put;

/// Checks the scalar kind, and then the number of components.
pub(super) const fn check_types(
    input: &Input<'_>,
    attribute: &Attribute,
    exact_widths: bool,
    report: &mut Report,
) {
    let ty = input.ty;
    let format = attribute.format;
    if ty.scalar.kind() as u8 != format.kind() as u8 {
        return kinds_differ(input, attribute, report);
    }
    let width = format.components();
    let is_meant = match (attribute.width, width, ty.width) {
        (Width::Stated, ..) | (_, 4, 3) => true,
        // A position gets its w of 1, and a colour its alpha. No column wants that 1.
        (Width::OfVector, 2 | 3, 4) => matches!(format.kind(), ScalarKind::Float),
        _ => false,
    };
    if width == ty.width || (is_meant && !exact_widths) {
        return;
    }
    let out = &mut report.about(input);
    put!(out: " has " [ty.width] (if ty.width == 1 { " component" } else { " components" })
        ", but " {attribute} " is " {attribute.storage()} ", which has " [width] HELP);
    if !exact_widths && attribute.bits.is_none() && ty.width == 1 && format.size() == 4 {
        match ty.scalar {
            Scalar::U32 => put!(out: "to read the four bytes as one number, use \
                `#[vertex(format = Uint32)]`. Otherwise "),
            Scalar::I32 => put!(out: "to read the four bytes as one number, use \
                `#[vertex(format = Sint32)]`. Otherwise "),
            Scalar::F32 | Scalar::F16 => {}
        }
    }
    put!(out: "declare the input as `" {InputType { width, ..ty }} "`, ");
    if exact_widths {
        return put!(out: "change the format, or remove `exact_widths`");
    }
    put!(out: "or change the field's type");
    if attribute.bits.is_none() {
        put!(out: (if width < ty.width {
            ". If the rest should come from (0, 0, 0, 1)"
        } else {
            ". If the rest should be dropped"
        }) ", name the field's `format`");
        if attribute.origin.column.is_none() {
            put!(out: ": `#[vertex(format = " (format.info().variant) ")]`");
        }
    }
}

const fn kinds_differ(input: &Input<'_>, attribute: &Attribute, report: &mut Report) {
    let wanted = input.ty.scalar.kind();
    let needs = match wanted {
        ScalarKind::Float => "a float",
        ScalarKind::Signed => "a signed",
        ScalarKind::Unsigned => "an unsigned",
    };
    let (reads_as, scalar) = match attribute.format.kind() {
        ScalarKind::Float => ("float", Scalar::F32),
        ScalarKind::Signed => ("signed", Scalar::I32),
        ScalarKind::Unsigned => ("unsigned", Scalar::U32),
    };
    let out = &mut report.about(input);
    put!(out: " needs " needs " format, but " {attribute} " is " {attribute.storage()}
        ", which reads as " reads_as HELP);
    // In a struct that derives `Pack`, a format must suit the field's type as well.
    let other = match attribute.bits {
        Some(_) => None,
        None => reinterpreted(attribute.format, wanted),
    };
    match other {
        None => put!(out: "store " needs " type there"),
        Some(other) if attribute.origin.owner.is_empty() => {
            put!(out: "use `Format::" (other.info().variant) "`");
        }
        Some(other) => put!(out: "use `#[vertex(format = " (other.info().variant) ")]`"),
    }
    put!(out: ", or declare the input as `" {InputType { scalar, ..input.ty }} "`");
}

/// The format that reads the same integers as another kind, if there is one.
const fn reinterpreted(format: Format, kind: ScalarKind) -> Option<Format> {
    let info = format.info();
    let encoding = match (info.encoding, kind) {
        (Encoding::Uint, ScalarKind::Float) => Encoding::Unorm,
        (Encoding::Sint, ScalarKind::Float) => Encoding::Snorm,
        (Encoding::Unorm | Encoding::Uscaled, ScalarKind::Unsigned) => Encoding::Uint,
        (Encoding::Snorm | Encoding::Sscaled, ScalarKind::Signed) => Encoding::Sint,
        _ => return None,
    };
    let mut formats = Format::ALL;
    while let [candidate, rest @ ..] = formats {
        let other = candidate.info();
        if other.encoding as u8 == encoding as u8 && other.components.has_bits_of(&info.components)
        {
            return Some(*candidate);
        }
        formats = rest;
    }
    None
}

/// Catches a field such as `_pad` that has taken the location of an input, and returns whether it
/// did. Later fields are then misplaced too, which is not worth a fault each.
pub(super) const fn is_padding(
    input: &Input<'_>,
    feeding: &Attribute,
    report: &mut Report,
) -> bool {
    let origin = &feeding.origin;
    let is_padding = matches!(origin.field.as_bytes(), [b'_', ..])
        && !origin.pinned
        && !feeding.is_called(input.name);
    if is_padding {
        let out = &mut report.about(input);
        put!(out: " is fed by " {feeding} ", whose name marks it as padding"
            HELP "put `#[vertex(skip)]` on the field. If the field is meant for this input, remove \
            the `_`, or put `#[vertex(location = " [feeding.location] ")]` on it");
    }
    is_padding
}

/// Catches fields that are in another order than the inputs of the same names, and returns whether
/// the names agree.
///
/// `input` is one of `inputs`, and `feeding`, which has its location, is in one of `layouts`.
pub(super) const fn check_names(
    input: &Input<'_>,
    feeding: &Attribute,
    inputs: &[Input<'_>],
    layouts: &[Layout<'_>],
    report: &mut Report,
) -> bool {
    if feeding.origin.pinned || feeding.is_called(input.name) {
        return true;
    }
    let Some(namesake) = stray_namesake(input, inputs, layouts) else {
        return true;
    };
    // Two fields that have changed places are one fault, reported at the lower location.
    let is_reported = namesake.location < feeding.location
        && matches!(Input::at(inputs, namesake.location), Some(fed) if feeding.is_called(fed.name));
    if !is_reported {
        let out = &mut report.about(input);
        put!(out: " is fed by " {feeding} ", while " {namesake} " is at location "
            [namesake.location]
            HELP "put the fields in the order of the inputs, or put `#[vertex(location = "
            [feeding.location] ")]` on " {feeding} " to keep this order");
    }
    false
}

/// Catches an input that would take its default while the field of its name is at another location.
///
/// `input` is one of `inputs`, and no attribute of `layouts` has its location.
pub(super) const fn check_default(
    input: &Input<'_>,
    inputs: &[Input<'_>],
    layouts: &[Layout<'_>],
    report: &mut Report,
) {
    if let Some(namesake) = stray_namesake(input, inputs, layouts) {
        let out = &mut report.about(input);
        put!(out: " would take its default, while " {namesake} " is at location "
            [namesake.location]
            HELP "move that field to the input's location, with `#[vertex(location = ...)]`");
    }
}

/// A field that is named like `input`, has no `location`, and feeds no input of that name.
const fn stray_namesake(
    input: &Input<'_>,
    inputs: &[Input<'_>],
    mut layouts: &[Layout<'_>],
) -> Option<Attribute> {
    while let [layout, rest @ ..] = layouts {
        layouts = rest;
        if let Some(namesake) = layout.field(input.name)
            && !namesake.origin.pinned
            && !matches!(Input::at(inputs, namesake.location), Some(fed) if namesake.is_called(fed.name))
        {
            return Some(namesake);
        }
    }
    None
}
