//! Whether an input and the attribute that feeds it agree.

use crate::attribute::Attribute;
use crate::format::components::Encoding;
use crate::format::{Format, ScalarKind};
use crate::help::HELP;
use crate::layout::Layout;
use crate::link::report::Report;
use crate::template::{Input, InputType, Scalar};
use crate::text::{put, same};

/// Checks the scalar kind, and under `exact_widths` the number of components.
pub(super) const fn check_types(
    input: &Input<'_>,
    attribute: &Attribute,
    exact_widths: bool,
    report: &mut Report,
) {
    let ty = input.ty;
    let format = attribute.format;
    if ty.scalar.kind() as u8 != format.kind() as u8 {
        kinds_differ(input, attribute, report);
    }
    if exact_widths && ty.width != format.components() {
        let width = format.components();
        let out = &mut report.about(input);
        put!(out: " has " [ty.width] (if ty.width == 1 { " component" } else { " components" })
            ", but " {attribute} " is " {attribute.storage()} ", which has " [width]
            HELP "declare the input as `" {InputType { width, ..ty }} "`, change the format, or \
            remove `exact_widths`");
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

/// Catches fields that are in another order than the inputs of the same names.
///
/// `input` is one of `inputs`, and `feeding`, which has its location, is in one of `layouts`.
pub(super) const fn check_names(
    input: &Input<'_>,
    feeding: &Attribute,
    inputs: &[Input<'_>],
    mut layouts: &[Layout<'_>],
    report: &mut Report,
) {
    let name = input.name.as_bytes();
    if feeding.origin.pinned || same(feeding.origin.field.as_bytes(), name) {
        return;
    }
    while let [layout, rest @ ..] = layouts {
        layouts = rest;
        let Some(namesake) = layout.field(name) else {
            continue;
        };
        let fed = match Input::at(inputs, namesake.location) {
            Some(fed) => fed.name.as_bytes(),
            None => &[],
        };
        // Two fields that have changed places are one fault, reported at the lower location.
        let is_reported =
            namesake.location < feeding.location && same(fed, feeding.origin.field.as_bytes());
        if !same(fed, name) && !namesake.origin.pinned && !is_reported {
            let out = &mut report.about(input);
            put!(out: " is fed by " {feeding} ", while " {namesake} " is at location "
                [namesake.location]
                HELP "put the fields in the order of the inputs, or put `#[vertex(location = "
                [feeding.location] ")]` on " {feeding} " to keep this order");
            return;
        }
    }
}

/// Catches an input that would take its default while the field of its name is at another location.
///
/// `input` is one of `inputs`, and no attribute of `layouts` has its location.
pub(super) const fn check_default(
    input: &Input<'_>,
    inputs: &[Input<'_>],
    mut layouts: &[Layout<'_>],
    report: &mut Report,
) {
    let name = input.name.as_bytes();
    while let [layout, rest @ ..] = layouts {
        layouts = rest;
        if let Some(namesake) = layout.field(name)
            && !namesake.origin.pinned
            && !matches!(Input::at(inputs, namesake.location), Some(fed) if same(fed.name.as_bytes(), name))
        {
            let out = &mut report.about(input);
            put!(out: " would take its default, while " {namesake} " is at location "
                [namesake.location]
                HELP "move that field to the input's location, with \
                `#[vertex(location = ...)]`");
            return;
        }
    }
}
