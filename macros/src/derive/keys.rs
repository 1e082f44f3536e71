//! The keys that `#[vertex(...)]` takes, and reading a list of them.

use proc_macro2::TokenTree;
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::parse::discouraged::Speculative;
use syn::{Attribute, Error, Ident, Meta, Result, Token};
use vertex_pull_codegen::__private::Help as _;

use super::values::at_end;
use crate::suggest::unknown;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Derive {
    VertexLayout,
    Pack,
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
pub(super) enum Place {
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
                ("grid", Some("1.0 / 1024.0"), Some(Derive::Pack)),
                ("clamp", None, Some(Derive::Pack)),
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

impl Keys {
    pub(super) fn get(&self, name: &str) -> Option<&Ident> {
        self.written.iter().find(|key| *key == name)
    }

    /// Reads every `#[vertex(...)]`, and has `store` parse the value of each key that takes one.
    pub(super) fn read(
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
