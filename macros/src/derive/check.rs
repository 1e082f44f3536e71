//! Finds the options that contradict each other, and which fields the attributes come from.

use syn::{Error, Ident, Member};
use vertex_pull_codegen::__private::Help as _;

use super::keys::Derive;
use super::parse::{Field, Item, name};
use super::values::Range;
use crate::suggest::unknown;

/// A field that is not skipped, and the later ones that its `through` covers.
pub(super) struct FieldGroup<'a> {
    pub(super) first: &'a Field<'a>,
    pub(super) covered: &'a [Field<'a>],
}

pub(super) fn item<'a>(item: &'a Item<'a>, errors: &mut Vec<Error>) -> Vec<FieldGroup<'a>> {
    if let (Derive::Pack, Some(parameter)) = (item.derive, item.generics.params.first()) {
        let message = "`Pack` cannot be derived for a generic struct, because the derive must \
                       know the size of `Packed<_>`"
            .help("use concrete types");
        errors.push(Error::new_spanned(parameter, message));
    }

    let mut groups = Vec::new();
    let mut rest = item.fields.as_slice();
    while let [first, later @ ..] = rest {
        rest = later;
        let keys = &first.options.keys;
        if keys.get("skip").is_some() {
            if let Some(key) = keys.written.iter().find(|key| *key != "skip") {
                let message =
                    format!("a skipped field is not an attribute, so `{key}` has no effect")
                        .help(format!("remove `{key}`, or remove `skip`"));
                errors.push(Error::new(key.span(), message));
            }
            continue;
        }
        errors.extend(storage(item, first));
        let covered;
        (covered, rest) = later.split_at(through(item, first, later, errors));
        groups.push(FieldGroup { first, covered });
    }
    groups
}

/// What is wrong with the options that say how `field` is stored.
fn storage(item: &Item, field: &Field) -> Option<Error> {
    let keys = &field.options.keys;
    if keys.incomplete {
        return None;
    }
    let spread = keys.get("range").or(keys.get("grid"));
    if let (Some(_), Some(key)) = (keys.get("format"), keys.get("bits").or(spread)) {
        let message = "a format has its own bits and range"
            .help(format!("remove `{key}`, or remove `format`"));
        return Some(Error::new(key.span(), message));
    }
    if let (Some(_), Some(key)) = (keys.get("range"), keys.get("grid")) {
        let message = "a grid has its own range, which starts at each mesh's lowest number"
            .help("remove `range`, or remove `grid`");
        return Some(Error::new(key.span(), message));
    }
    if let (Some(key), None) = (spread, keys.get("bits")) {
        let message = format!("`{key}` needs a number of bits").help("add one, as in `bits = 10`");
        return Some(Error::new(key.span(), message));
    }
    if let Some(key) = keys.get("clamp")
        && let Some(reason) = why_nothing_is_clamped(field)
    {
        let message = format!("{reason}, so `clamp` has no effect").help("remove `clamp`");
        return Some(Error::new(key.span(), message));
    }
    let formats = field.options.format.as_ref()?;
    let frame = formats.frame()?;
    let message = if item.derive == Derive::VertexLayout {
        "`Frame32` is two attributes, so it cannot be the format of one field"
            .help("give the field the type `packed::Frame32` and no `format`, or derive `Pack`")
    } else if formats.list.len() > 1 || formats.repeat.is_some() {
        "`Frame32` cannot be part of a list".help("write `format = Frame32, through = tangent`")
    } else if keys.get("through").is_none() {
        "`Frame32` holds a normal and a tangent, so it needs two fields"
            .help("name the next field too, as in `through = tangent`")
    } else {
        return None;
    };
    Some(Error::new_spanned(frame, message))
}

fn why_nothing_is_clamped(field: &Field) -> Option<&'static str> {
    let options = &field.options;
    if options.bits.is_none() && options.format.is_none() {
        Some("a field without `bits` or `format` is stored as it is")
    } else if matches!(options.range, Some(Range::Mesh)) {
        Some("`range = mesh` covers every number of the mesh")
    } else if options.grid.is_some() {
        Some("a grid holds every number of the mesh or refuses the mesh")
    } else {
        None
    }
}

/// How many of the `later` fields the attribute of `first` covers.
fn through(item: &Item, first: &Field, later: &[Field], errors: &mut Vec<Error>) -> usize {
    let keys = &first.options.keys;
    let (Some(key), Some(last)) = (keys.get("through"), &first.options.through) else {
        return 0;
    };
    if keys.get("format").is_none() && !keys.incomplete {
        let message = "`through` needs one format for all the fields that it covers"
            .help("add one, as in `format = Float32x4`");
        errors.push(Error::new(key.span(), message));
    }
    let Some(end) = later.iter().position(|f| name(&f.member) == name(last)) else {
        errors.push(not_later(item, first, last));
        return 0;
    };
    for field in &later[..=end] {
        if let Some(key) = field.options.keys.written.first() {
            errors.push(already_covered(key, field, first));
        }
    }
    end + 1
}

fn not_later(item: &Item, first: &Field, last: &Member) -> Error {
    let names: Vec<_> = item.fields.iter().map(|f| name(&f.member)).collect();
    let message = match last {
        _ if names.contains(&name(last)) => format!(
            "`{}` does not come after `{}`",
            name(last),
            name(&first.member)
        )
        .help("put `through` on the first field, and name the last field"),
        Member::Named(ident) => {
            let names: Vec<_> = names.iter().map(String::as_str).collect();
            return unknown("field", ident, &names);
        }
        Member::Unnamed(index) => format!("`{}` has no field `{}`", item.name, index.index),
    };
    Error::new_spanned(last, message)
}

fn already_covered(key: &Ident, field: &Field, first: &Field) -> Error {
    let message = format!(
        "`{}` is part of the attribute that starts at `{}`",
        name(&field.member),
        name(&first.member)
    )
    .help(format!(
        "remove `{key}`, or end `through` before this field"
    ));
    Error::new(key.span(), message)
}
