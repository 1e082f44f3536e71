//! Reads the struct and its `#[vertex(...)]` attributes, carrying on after an error.

use proc_macro2::TokenTree;
use syn::ext::IdentExt;
use syn::{Attribute, Data, DeriveInput, Error, Expr, Generics, Ident, Member, Meta, Path, Type};
use vertex_pull_codegen::__private::Help as _;

use super::keys::{Derive, Keys, Place};
use super::values::{Bits, Formats, Range, number, step_mode};

pub(super) struct Item<'a> {
    pub(super) derive: Derive,
    pub(super) name: &'a Ident,
    pub(super) generics: &'a Generics,
    pub(super) options: ItemOptions,
    pub(super) fields: Vec<Field<'a>>,
    /// Whether the impl may name something that is deprecated, with no warning asked for.
    pub(super) has_deprecation: bool,
    pub(super) is_repr_packed: bool,
}

#[derive(Default)]
pub(super) struct ItemOptions {
    pub(super) keys: Keys,
    /// The name of a variant of `StepMode`.
    pub(super) step: Option<Ident>,
    pub(super) divisor: Option<Expr>,
    pub(super) location: Option<Expr>,
    pub(super) stride: Option<Expr>,
    pub(super) remote: Option<Type>,
    pub(super) krate: Option<Path>,
}

pub(super) struct Field<'a> {
    pub(super) member: Member,
    pub(super) ty: &'a Type,
    pub(super) options: FieldOptions,
}

#[derive(Default)]
pub(super) struct FieldOptions {
    pub(super) keys: Keys,
    pub(super) format: Option<Formats>,
    pub(super) bits: Option<Bits>,
    pub(super) range: Option<Range>,
    pub(super) grid: Option<Expr>,
    pub(super) pad: Option<Expr>,
    pub(super) through: Option<Member>,
    pub(super) location: Option<Expr>,
}

pub(super) fn item<'a>(
    derive: Derive,
    input: &'a DeriveInput,
    errors: &mut Vec<Error>,
) -> Item<'a> {
    let mut options = ItemOptions::default();
    options.keys = Keys::read(&input.attrs, derive, Place::Item, errors, |key, value| {
        match key {
            "step" => options.step = Some(step_mode(value)?),
            "divisor" => options.divisor = Some(number(value)?),
            "location" => options.location = Some(number(value)?),
            "stride" => options.stride = Some(number(value)?),
            "remote" => options.remote = Some(value.parse()?),
            _ => options.krate = Some(Path::parse_mod_style(value)?),
        }
        Ok(())
    });

    let mut refuse = |keyword, what| {
        let message = match derive {
            Derive::VertexLayout => {
                format!("`VertexLayout` cannot be derived for {what}, because its fields overlap")
                    .help("use a struct, or implement the trait with `Layout::new`")
            }
            Derive::Pack => format!("`Pack` cannot be derived for {what}").help("use a struct"),
        };
        errors.push(Error::new(keyword, message));
        Vec::new()
    };
    let fields = match &input.data {
        Data::Enum(data) => refuse(data.enum_token.span, "an enum"),
        Data::Union(data) => refuse(data.union_token.span, "a union"),
        Data::Struct(data) => data
            .fields
            .iter()
            .zip(data.fields.members())
            .map(|(declared, member)| field(derive, declared, member, errors))
            .collect(),
    };
    let has_deprecation = has_deprecation(input)
        || (derive == Derive::VertexLayout && names_other_items(&options, &fields));
    Item {
        derive,
        name: &input.ident,
        generics: &input.generics,
        options,
        fields,
        has_deprecation,
        is_repr_packed: input
            .attrs
            .iter()
            .any(|it| lists(it, &["repr"], &["packed"])),
    }
}

/// Whether an option names a type or a constant, of which a derive cannot see the attributes.
fn names_other_items(item: &ItemOptions, fields: &[Field<'_>]) -> bool {
    let mut formats = fields.iter().filter_map(|it| it.options.format.as_ref());
    let repeats = formats.clone().map(|it| &it.repeat);
    let of_fields = fields
        .iter()
        .flat_map(|it| [&it.options.location, &it.options.pad]);
    let mut numbers = [&item.divisor, &item.location, &item.stride]
        .into_iter()
        .chain(of_fields)
        .chain(repeats)
        .flatten();
    item.remote.is_some()
        || numbers.any(|it| !matches!(it, Expr::Lit(_)))
        || formats.any(|it| it.list.iter().any(|path| path.get_ident().is_none()))
}

/// Whether the struct or a field is deprecated, or is allowed to use what is.
fn has_deprecation(input: &DeriveInput) -> bool {
    let mut attributes: Vec<_> = input.attrs.iter().collect();
    if let Data::Struct(data) = &input.data {
        attributes.extend(data.fields.iter().flat_map(|field| &field.attrs));
    }
    attributes.iter().any(|it| {
        it.path().is_ident("deprecated")
            || lists(it, &["allow", "expect"], &["deprecated", "warnings"])
    })
}

/// Whether `attribute` has one of `names`, and one of `words` in its parentheses.
fn lists(attribute: &Attribute, names: &[&str], words: &[&str]) -> bool {
    let Meta::List(list) = &attribute.meta else {
        return false;
    };
    let is_wanted =
        |token| matches!(token, TokenTree::Ident(it) if words.iter().any(|word| it == word));
    names.iter().any(|name| list.path.is_ident(name))
        && list.tokens.clone().into_iter().any(is_wanted)
}

fn field<'a>(
    derive: Derive,
    declared: &'a syn::Field,
    member: Member,
    errors: &mut Vec<Error>,
) -> Field<'a> {
    let mut options = FieldOptions::default();
    options.keys = Keys::read(
        &declared.attrs,
        derive,
        Place::Field,
        errors,
        |key, value| {
            match key {
                "format" => options.format = Some(value.parse()?),
                "bits" => options.bits = Some(value.parse()?),
                "range" => options.range = Some(value.parse()?),
                "grid" => options.grid = Some(value.parse()?),
                "pad" => options.pad = Some(number(value)?),
                "through" => options.through = Some(value.parse()?),
                _ => options.location = Some(number(value)?),
            }
            Ok(())
        },
    );
    Field {
        member,
        ty: &declared.ty,
        options,
    }
}

/// A field's name as messages and WGSL spell it: without `r#`.
pub(super) fn name(member: &Member) -> String {
    match member {
        Member::Named(ident) => ident.unraw().to_string(),
        Member::Unnamed(index) => index.index.to_string(),
    }
}
