//! Finding the attributes of an accessor's members, by location or else by name.

use super::{Feeds, agreement};
use crate::format::components::LastStep;
use crate::layout::Layout;
use crate::layout::attribute::Attribute;
use crate::layout::bit_field::Coding;
use crate::link::report::Report;
use crate::link::template::{Accessor, Input, Key, Template};
use crate::text::help::HELP;
use crate::text::{put, same};

impl<'a> Feeds<'a> {
    /// Checks an accessor's members against its layout, and keeps them in place of earlier feeds.
    pub(in crate::link) const fn find_members(
        &mut self,
        template: &Template<'a>,
        accessor: &Accessor<'a>,
        layout: &Layout<'_>,
        report: &mut Report,
    ) {
        self.len = 0;
        let mut members = accessor.members;
        while let [member, rest @ ..] = members {
            members = rest;
            if member.default.is_some() && !is_answered(member, layout) {
                if matches!(member.key, Key::Location(_)) {
                    agreement::check_default(member, accessor.members, &[*layout], report);
                } else if let Some(namesake) = layout.field(member.name) {
                    // The spellings differ, or only one is a matrix, or the field has fewer columns.
                    let out = &mut report.about(member);
                    put!(out: " would take its default, although the layout has " {namesake}
                        HELP "give the member the field's spelling and as many columns, or another \
                        name altogether");
                }
                continue;
            }
            let Some(attribute) = find(member, layout, report) else {
                continue;
            };
            if matches!(member.key, Key::Location(_)) {
                if agreement::is_padding(member, &attribute, report) {
                    return;
                }
                if !agreement::check_names(member, &attribute, accessor.members, &[*layout], report)
                {
                    continue;
                }
            }
            if !accessor.stores || check_store(member, &attribute, accessor, layout, report) {
                agreement::check_types(member, &attribute, template.exact_widths, report);
            }
            self.insert(member, accessor.slot, &attribute);
        }
    }
}

/// Refuses a store of one part of a value whose parts are encoded together. Returns whether the
/// store may go ahead.
const fn check_store(
    member: &Input<'_>,
    attribute: &Attribute,
    accessor: &Accessor<'_>,
    layout: &Layout<'_>,
    report: &mut Report,
) -> bool {
    let (whole, width) = match attribute.components().last_step {
        Some(LastStep::Octahedral) => ("unit vector", 3),
        Some(LastStep::Tangent) => ("tangent with its handedness", 4),
        _ => return true,
    };
    if member.ty.width < width {
        let out = &mut report.about(member);
        put!(out: " is stored in " {attribute} ", but " {attribute.storage()}
            " can only hold a whole " whole
            HELP "declare the member as `vec" [width] "<f32>`");
    } else if let Some(tangent) = tangent_of(attribute, layout)
        && !is_asked_for(&tangent, accessor.members)
    {
        let out = &mut report.about(member);
        put!(out: " is stored in " {attribute} ", but storing a new normal would rotate "
            {tangent} ", which a `Frame32` holds relative to the normal"
            HELP "add a member that stores the tangent");
    } else {
        return true;
    }
    false
}

/// The other half of the `Frame32` that `normal` is part of, if it is part of one.
const fn tangent_of(normal: &Attribute, layout: &Layout<'_>) -> Option<Attribute> {
    let mut index = 0;
    while index < layout.len() && matches!(normal.bits, Some((Coding::Normal, _))) {
        let other = layout.attribute(index);
        if matches!(other.bits, Some((Coding::Tangent, _)))
            && other.first_bit() == normal.first_bit()
        {
            return Some(other);
        }
        index += 1;
    }
    None
}

const fn is_asked_for(attribute: &Attribute, mut members: &[Input<'_>]) -> bool {
    while let [member, rest @ ..] = members {
        if answers(attribute, member) {
            return true;
        }
        members = rest;
    }
    false
}

const fn is_answered(member: &Input<'_>, layout: &Layout<'_>) -> bool {
    let mut index = 0;
    while index < layout.len() && !answers(&layout.attribute(index), member) {
        index += 1;
    }
    index < layout.len()
}

/// The one attribute that `member` asks for.
const fn find(member: &Input<'_>, layout: &Layout<'_>, report: &mut Report) -> Option<Attribute> {
    let mut found: Option<Attribute> = None;
    let mut index = 0;
    while index < layout.len() {
        let attribute = layout.attribute(index);
        index += 1;
        if !answers(&attribute, member) {
            continue;
        }
        if let Some(first) = found {
            let out = &mut report.about(member);
            put!(out: " matches both " {first} " and " {attribute});
            // A struct that is nested twice has its names twice, and only locations tell them apart.
            if matches!(member.key, Key::Name | Key::Column(_)) {
                put!(out: ", at locations " [first.location] " and " [attribute.location]);
            }
            put!(out: HELP (match member.key {
                Key::Location(_) => "move one of them with `#[vertex(location = ...)]`",
                Key::Name | Key::Column(_) => "give the member a `@location`, or rename a field",
                Key::Only => "use a struct, so that its members can name the attributes",
            }));
            return None;
        }
        found = Some(attribute);
    }
    if found.is_none() {
        let out = &mut report.about(member);
        put!(out: " matches no attribute of the accessor's layout, which has ");
        if layout.is_empty() {
            put!(out: "none");
        }
        let mut index = 0;
        while index < layout.len() {
            put!(out: (if index == 0 { "" } else { ", " }) {layout.attribute(index)});
            index += 1;
        }
        put!(out: HELP "add a field with the member's `@location` or name, or remove the member");
    }
    found
}

const fn answers(attribute: &Attribute, member: &Input<'_>) -> bool {
    let origin = &attribute.origin;
    match (member.key, origin.column) {
        (Key::Location(location), _) => location == attribute.location,
        (Key::Only, _) => true,
        (Key::Column(wanted), Some(column)) if wanted != column => false,
        (Key::Column(_), Some(_)) | (Key::Name, None) => {
            same(origin.field.as_bytes(), member.name.as_bytes())
        }
        (Key::Column(_), None) | (Key::Name, Some(_)) => false,
    }
}
