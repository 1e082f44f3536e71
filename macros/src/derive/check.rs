//! Finds the options that contradict each other, and which fields the attributes come from.

use syn::{Error, Ident, Member};

use super::parse::{Field, Item, name};
use crate::suggest::unknown;

/// A field that is not skipped, and the later ones that its `through` covers.
pub(super) struct FieldGroup<'a> {
    pub(super) first: &'a Field<'a>,
    pub(super) covered: &'a [Field<'a>],
}

pub(super) fn item<'a>(item: &'a Item<'a>, errors: &mut Vec<Error>) -> Vec<FieldGroup<'a>> {
    let options = &item.options;
    if let Some(key) = options.keys.get("divisor")
        && options.step.as_ref().is_none_or(|step| step != "Instance")
        && !options.keys.incomplete
    {
        let message = "only instances can share an element: `divisor` needs `step = instance`";
        errors.push(Error::new(key.span(), message));
    }

    let mut groups = Vec::new();
    let mut rest = item.fields.as_slice();
    while let [first, later @ ..] = rest {
        rest = later;
        let keys = &first.options.keys;
        if keys.get("skip").is_some() {
            if let Some(key) = keys.written.iter().find(|key| *key != "skip") {
                let message =
                    format!("a skipped field is no attribute: remove `{key}`, or remove `skip`");
                errors.push(Error::new(key.span(), message));
            }
            continue;
        }
        let covered;
        (covered, rest) = later.split_at(through(item, first, later, errors));
        groups.push(FieldGroup { first, covered });
    }
    groups
}

/// How many of the `later` fields the attribute of `first` covers.
fn through(item: &Item, first: &Field, later: &[Field], errors: &mut Vec<Error>) -> usize {
    let keys = &first.options.keys;
    let (Some(key), Some(last)) = (keys.get("through"), &first.options.through) else {
        return 0;
    };
    if keys.get("format").is_none() && !keys.incomplete {
        let message = "`through` needs the format of the fields together, as in \
                       `format = Float32x4`";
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
            "`{}` does not come after `{}`: `through` goes on the first field and names the last",
            name(last),
            name(&first.member),
        ),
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
        "`{}` is part of the attribute that starts at `{}`: remove `{key}`, or end `through` \
         before this field",
        name(&field.member),
        name(&first.member),
    );
    Error::new(key.span(), message)
}
