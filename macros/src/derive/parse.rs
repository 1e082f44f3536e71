//! Reads the struct and its `#[vertex(...)]` attributes, carrying on after an error.

use proc_macro2::{Span, TokenTree};
use syn::ext::IdentExt;
use syn::parse::discouraged::Speculative;
use syn::parse::{Parse, ParseStream};
use syn::{
    Attribute, Data, DeriveInput, Error, Expr, ExprLit, ExprUnary, Generics, Ident, Lit, Member,
    Meta, Path, Result, Token, Type, UnOp, bracketed, token,
};

use crate::suggest::unknown;

pub(super) struct Item<'a> {
    pub(super) name: &'a Ident,
    pub(super) generics: &'a Generics,
    pub(super) options: ItemOptions,
    pub(super) fields: Vec<Field<'a>>,
    /// Whether the struct or a field is deprecated, or is allowed to use what is.
    pub(super) has_deprecation: bool,
}

#[derive(Default)]
pub(super) struct ItemOptions {
    pub(super) keys: Keys,
    /// The name of a variant of `StepMode`.
    pub(super) step: Option<Ident>,
    pub(super) divisor: Option<Expr>,
    pub(super) location: Option<Expr>,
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

/// `A`, `[A, B]` or `[A; 4]`.
pub(super) struct Formats {
    pub(super) list: Vec<Path>,
    pub(super) repeat: Option<Expr>,
}

/// Where an attribute stands.
#[derive(Clone, Copy)]
enum Place {
    Item,
    Field,
}

impl Place {
    /// Each key with an example of its value, if it takes one.
    fn keys(self) -> &'static [(&'static str, Option<&'static str>)] {
        match self {
            Self::Item => &[
                ("step", Some("instance")),
                ("divisor", Some("4")),
                ("location", Some("3")),
                ("remote", Some("other::Vertex")),
                ("crate", Some("my_engine::vertex_pull")),
            ],
            Self::Field => &[
                ("format", Some("Unorm8x4")),
                ("through", Some("last_field")),
                ("location", Some("3")),
                ("skip", None),
            ],
        }
    }

    /// The error for a key that is not one of [`Self::keys`].
    fn refuse(self, key: &Ident) -> Error {
        let (other, remedy) = match self {
            Self::Item => (Self::Field, "on a field, not on the struct"),
            Self::Field => (Self::Item, "on the struct, not on a field"),
        };
        if other.keys().iter().any(|(name, _)| key == name) {
            return Error::new(key.span(), format!("`{key}` goes {remedy}"));
        }
        let names: Vec<_> = self.keys().iter().map(|&(name, _)| name).collect();
        unknown("option", key, &names)
    }
}

pub(super) fn item<'a>(input: &'a DeriveInput, errors: &mut Vec<Error>) -> Item<'a> {
    let mut options = ItemOptions::default();
    options.keys = Keys::read(&input.attrs, Place::Item, errors, |key, value| {
        match key {
            "step" => options.step = Some(step_mode(value)?),
            "divisor" => options.divisor = Some(number(value)?),
            "location" => options.location = Some(number(value)?),
            "remote" => options.remote = Some(value.parse()?),
            _ => options.krate = Some(Path::parse_mod_style(value)?),
        }
        Ok(())
    });

    let mut refuse = |keyword, what| {
        let message = format!(
            "`VertexLayout` cannot be derived for {what}, whose fields do not each have a place of \
             their own: use a struct, or implement the trait with `Layout::new`"
        );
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
            .map(|(declared, member)| field(declared, member, errors))
            .collect(),
    };
    Item {
        name: &input.ident,
        generics: &input.generics,
        options,
        fields,
        has_deprecation: has_deprecation(input),
    }
}

fn has_deprecation(input: &DeriveInput) -> bool {
    let mut attributes: Vec<_> = input.attrs.iter().collect();
    if let Data::Struct(data) = &input.data {
        attributes.extend(data.fields.iter().flat_map(|field| &field.attrs));
    }
    let covers_it = |token| matches!(token, TokenTree::Ident(lint) if lint == "deprecated" || lint == "warnings");
    attributes.iter().any(|attribute| match &attribute.meta {
        Meta::List(list) if list.path.is_ident("allow") || list.path.is_ident("expect") => {
            list.tokens.clone().into_iter().any(covers_it)
        }
        meta => meta.path().is_ident("deprecated"),
    })
}

fn field<'a>(declared: &'a syn::Field, member: Member, errors: &mut Vec<Error>) -> Field<'a> {
    let mut options = FieldOptions::default();
    options.keys = Keys::read(&declared.attrs, Place::Field, errors, |key, value| {
        match key {
            "format" => options.format = Some(value.parse()?),
            "through" => options.through = Some(value.parse()?),
            _ => options.location = Some(number(value)?),
        }
        Ok(())
    });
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
        place: Place,
        errors: &mut Vec<Error>,
        mut store: impl FnMut(&str, ParseStream) -> Result<()>,
    ) -> Self {
        let mut keys = Self::default();
        let earlier = errors.len();
        for attribute in attributes.iter().filter(|a| a.path().is_ident("vertex")) {
            let Meta::List(list) = &attribute.meta else {
                let (key, example) = place.keys()[0];
                let example = example.unwrap_or_default();
                let message = format!("expected options, as in `#[vertex({key} = {example})]`");
                errors.push(Error::new_spanned(&attribute.meta, message));
                continue;
            };
            let result = list.parse_args_with(|input: ParseStream| {
                while !input.is_empty() {
                    // On a fork, so that tokens left over by a failure are not a second error.
                    let fork = input.fork();
                    match keys.option(&fork, place, &mut store) {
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
        place: Place,
        store: &mut impl FnMut(&str, ParseStream) -> Result<()>,
    ) -> Result<()> {
        let key = Ident::parse_any(input)
            .map_err(|error| Error::new(error.span(), "expected the name of an option"))?;
        let refuse = |message: String| Err(Error::new(key.span(), message));
        let Some(&(name, example)) = place.keys().iter().find(|(name, _)| key == name) else {
            return Err(place.refuse(&key));
        };
        if self.get(name).is_some() {
            return refuse(format!("`{key}` is given twice: remove one"));
        }
        self.written.push(key.clone());

        let has_value = input.parse::<Option<Token![=]>>()?.is_some() && !at_end(input);
        match (example, has_value) {
            (None, false) => {}
            (None, true) => return refuse(format!("`{key}` takes no value")),
            (Some(example), false) => {
                return refuse(format!("`{key}` needs a value, as in `{key} = {example}`"));
            }
            (Some(example), true) => {
                if let Ok(text) = input.fork().parse::<syn::LitStr>() {
                    let message =
                        format!("`{key}` takes a value without quotes, as in `{key} = {example}`");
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

fn at_end(input: ParseStream) -> bool {
    input.is_empty() || input.peek(Token![,])
}

/// A constant expression. A literal is checked here, where the message can be plainer than rustc's.
fn number(input: ParseStream) -> Result<Expr> {
    let expr = input.parse()?;
    let fits = match &expr {
        Expr::Lit(ExprLit { lit, .. }) => {
            matches!(lit, Lit::Int(int) if int.base10_parse::<u32>().is_ok())
        }
        Expr::Unary(ExprUnary { op, .. }) => !matches!(op, UnOp::Neg(_)),
        _ => true,
    };
    if fits {
        Ok(expr)
    } else {
        let message = "expected a whole number that fits a `u32`, or a constant";
        Err(Error::new_spanned(expr, message))
    }
}

/// Reads `vertex` or `instance`, and gives the variant of `StepMode`.
fn step_mode(input: ParseStream) -> Result<Ident> {
    let ident = Ident::parse_any(input)
        .map_err(|error| Error::new(error.span(), "expected `vertex` or `instance`"))?;
    match ident.to_string().as_str() {
        "vertex" => Ok(Ident::new("Vertex", Span::call_site())),
        "instance" => Ok(Ident::new("Instance", Span::call_site())),
        _ => Err(unknown("step mode", &ident, &["vertex", "instance"])),
    }
}

impl Parse for Formats {
    fn parse(input: ParseStream) -> Result<Self> {
        let format = |input: ParseStream| {
            input.parse::<Path>().map_err(|error| {
                let message = "expected a format, as in `Unorm8x4`, `[Float32x4; 4]` or \
                               `[Uint32x4, Float32x2]`";
                Error::new(error.span(), message)
            })
        };
        if !input.peek(token::Bracket) {
            let list = vec![format(input)?];
            return Ok(Self { list, repeat: None });
        }
        let content;
        bracketed!(content in input);
        let mut list = vec![format(&content)?];
        if content.parse::<Option<Token![;]>>()?.is_some() {
            let repeat = Some(number(&content)?);
            return Ok(Self { list, repeat });
        }
        while !content.is_empty() {
            content.parse::<Token![,]>()?;
            if !content.is_empty() {
                list.push(format(&content)?);
            }
        }
        Ok(Self { list, repeat: None })
    }
}
