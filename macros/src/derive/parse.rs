//! Reads the struct and its `#[vertex(...)]` attributes, carrying on after an error.

use proc_macro2::TokenTree;
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::parse::discouraged::Speculative;
use syn::{
    Attribute, Data, DeriveInput, Error, Expr, Generics, Ident, Member, Meta, Path, Result, Token,
    Type,
};
use vertex_pull_codegen::__private::Help as _;

use super::values::{Bits, Formats, Range, at_end, number, step_mode};
use crate::suggest::unknown;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Derive {
    VertexLayout,
    Pack,
}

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
    pub(super) pad: Option<Expr>,
    pub(super) through: Option<Member>,
    pub(super) location: Option<Expr>,
}

/// The keys as they were written, even those whose value was wrong.
#[derive(Default)]
pub(super) struct Keys {
    pub(super) written: Vec<Ident>,
    /// Whether something could not be read, so that a key which seems to be missing may not be.
    pub(super) incomplete: bool,
}

/// Where an attribute stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Item,
    Field,
}

/// An option's name, an example of its value if it takes one, and the derive that alone has it.
type Key = (&'static str, Option<&'static str>, Option<Derive>);

impl Place {
    fn keys(self) -> &'static [Key] {
        match self {
            Self::Item => &[
                ("step", Some("instance"), None),
                ("divisor", Some("4"), None),
                ("location", Some("3"), None),
                ("stride", Some("6"), Some(Derive::Pack)),
                ("remote", Some("other::Vertex"), Some(Derive::VertexLayout)),
                ("crate", Some("my_engine::vertex_pull"), None),
            ],
            Self::Field => &[
                ("format", Some("Unorm8x4"), None),
                ("bits", Some("6"), Some(Derive::Pack)),
                ("range", Some("0.0..=1.0"), Some(Derive::Pack)),
                ("pad", Some("3"), Some(Derive::Pack)),
                ("through", Some("last_field"), None),
                ("location", Some("3"), None),
                ("skip", None, None),
            ],
        }
    }

    /// The option `key`, if `derive` has it here.
    fn find(self, derive: Derive, key: &Ident) -> Result<Key> {
        let is_served = |it: &&Key| it.2.is_none_or(|only| only == derive);
        let is_meant = |it: &&Key| key == it.0;
        let (other, remedy) = match self {
            Self::Item => (Self::Field, "on a field, not on the struct"),
            Self::Field => (Self::Item, "on the struct, not on a field"),
        };
        let message = match self.keys().iter().find(is_meant) {
            Some(found) if is_served(&found) => return Ok(*found),
            Some((.., Some(Derive::Pack))) => format!(
                "`{key}` is an option of `Pack`: `VertexLayout` describes the struct's bytes as \
                 they are"
            )
            .help("derive `Pack` instead, and put `Packed<_>` values in the buffer"),
            Some(_) => format!(
                "`{key}` is an option of `VertexLayout`: `Pack` decides where each field goes"
            )
            .help(format!("remove `{key}`, or derive `VertexLayout` instead")),
            None if other.keys().iter().any(|it| is_meant(&it)) => format!("`{key}` goes {remedy}"),
            None => {
                let names: Vec<_> = self
                    .keys()
                    .iter()
                    .filter(is_served)
                    .map(|it| it.0)
                    .collect();
                return Err(unknown("option", key, &names));
            }
        };
        Err(Error::new(key.span(), message))
    }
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

impl Keys {
    pub(super) fn get(&self, name: &str) -> Option<&Ident> {
        self.written.iter().find(|key| *key == name)
    }

    /// Reads every `#[vertex(...)]`, and has `store` parse the value of each key that takes one.
    fn read(
        attributes: &[Attribute],
        derive: Derive,
        place: Place,
        errors: &mut Vec<Error>,
        mut store: impl FnMut(&str, ParseStream) -> Result<()>,
    ) -> Self {
        let mut keys = Self::default();
        let earlier = errors.len();
        for attribute in attributes.iter().filter(|a| a.path().is_ident("vertex")) {
            let Meta::List(list) = &attribute.meta else {
                let (key, example, _) = place.keys()[0];
                let example = example.unwrap_or_default();
                let message = format!("expected options, as in `#[vertex({key} = {example})]`");
                errors.push(Error::new_spanned(&attribute.meta, message));
                continue;
            };
            let result = list.parse_args_with(|input: ParseStream| {
                while !input.is_empty() {
                    // On a fork, so that tokens left over by a failure are not a second error.
                    let fork = input.fork();
                    match keys.option(&fork, derive, place, &mut store) {
                        Ok(()) => input.advance_to(&fork),
                        Err(error) => errors.push(error),
                    }
                    while !at_end(input) {
                        input.parse::<TokenTree>()?;
                    }
                    input.parse::<Option<Token![,]>>()?;
                }
                Ok(())
            });
            errors.extend(result.err());
        }
        keys.incomplete = errors.len() > earlier;
        keys
    }

    /// Reads `key` or `key = value`.
    fn option(
        &mut self,
        input: ParseStream,
        derive: Derive,
        place: Place,
        store: &mut impl FnMut(&str, ParseStream) -> Result<()>,
    ) -> Result<()> {
        let key = Ident::parse_any(input)
            .map_err(|error| Error::new(error.span(), "expected the name of an option"))?;
        let refuse = |message: String| Err(Error::new(key.span(), message));
        let (name, example, _) = place.find(derive, &key)?;
        if self.get(name).is_some() {
            return refuse(format!("`{key}` is given twice").help("remove one"));
        }
        self.written.push(key.clone());

        let has_value = input.parse::<Option<Token![=]>>()?.is_some() && !at_end(input);
        match (example, has_value) {
            (None, false) => {}
            (None, true) => return refuse(format!("`{key}` takes no value")),
            (Some(example), false) => {
                return refuse(
                    format!("`{key}` needs a value")
                        .help(format!("write it as in `{key} = {example}`")),
                );
            }
            (Some(example), true) => {
                if let Ok(text) = input.fork().parse::<syn::LitStr>() {
                    let message = format!("`{key}` takes a value without quotes")
                        .help(format!("write it as in `{key} = {example}`"));
                    return Err(Error::new(text.span(), message));
                }
                store(name, input)?;
            }
        }
        if at_end(input) {
            Ok(())
        } else {
            Err(input.error("expected `,`"))
        }
    }
}
