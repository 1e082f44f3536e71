//! The values that options take.

use proc_macro2::{Ident, TokenStream};
use quote::quote_spanned;
use syn::ext::IdentExt as _;
use syn::parse::ParseStream;
use syn::{Lit, LitInt, LitStr, Token, bracketed, parenthesized, token};
use vertex_pull_codegen::__private::{Fetch, Fragment, LayoutSpec, Number, Stages, default_value};
use vertex_pull_codegen::DefaultValue;

use crate::suggest::unknown;

const NO_CONSTANTS: &str = "expected a number: a macro cannot see the value of a constant";

/// Parses all of `list`, whose items are separated by commas.
pub(super) fn each(
    list: ParseStream<'_>,
    mut item: impl FnMut(ParseStream<'_>) -> syn::Result<()>,
) -> syn::Result<()> {
    while !list.is_empty() {
        item(list)?;
        if !list.is_empty() {
            list.parse::<Token![,]>()?;
        }
    }
    Ok(())
}

pub(super) fn assigned<T>(
    input: ParseStream<'_>,
    value: impl FnOnce(ParseStream<'_>) -> syn::Result<T>,
) -> syn::Result<T> {
    if !input.peek(Token![=]) {
        // Unlike the token's own error, this one says when the input has ended.
        return Err(input.error("expected `=`"));
    }
    input.parse::<Token![=]>()?;
    value(input)
}

pub(super) fn buffers(input: ParseStream<'_>) -> syn::Result<Vec<LayoutSpec>> {
    let list;
    bracketed!(list in input);
    let mut buffers = Vec::new();
    each(&list, |item| {
        item.parse().map(|buffer| buffers.push(buffer))
    })?;
    Ok(buffers)
}

pub(super) fn string(input: ParseStream<'_>) -> syn::Result<String> {
    Ok(input.parse::<LitStr>()?.value())
}

pub(super) fn number(input: ParseStream<'_>) -> syn::Result<u32> {
    if input.peek(syn::Ident) {
        return Err(input.error(NO_CONSTANTS));
    }
    let literal = input.parse::<LitInt>()?;
    literal.base10_parse().map_err(|_| {
        let message = format!("expected a number from 0 to {}", u32::MAX);
        syn::Error::new(literal.span(), message)
    })
}

/// Parses `1`, `[1, 0.5]`, or the columns of a matrix, `[[1, 0], [0, 1]]`.
pub(super) fn default(input: ParseStream<'_>) -> syn::Result<DefaultValue> {
    let mut numbers = Vec::new();
    components(input, &mut numbers)?;
    Ok(default_value(numbers))
}

fn components(input: ParseStream<'_>, numbers: &mut Vec<Number>) -> syn::Result<()> {
    if input.peek(token::Bracket) {
        let list;
        bracketed!(list in input);
        return each(&list, |item| components(item, numbers));
    }
    if input.peek(syn::Ident) {
        return Err(input.error(NO_CONSTANTS));
    }
    let float = |value: f64| Number::Float(value.to_bits());
    numbers.push(match input.parse()? {
        Lit::Int(literal) if literal.suffix().starts_with('f') => float(literal.base10_parse()?),
        Lit::Int(literal) => Number::Integer(literal.base10_parse()?),
        Lit::Float(literal) => float(literal.base10_parse()?),
        other => return Err(syn::Error::new(other.span(), "expected a number")),
    });
    Ok(())
}

pub(super) fn pair(input: ParseStream<'_>) -> syn::Result<(u32, u32)> {
    let inner;
    parenthesized!(inner in input);
    let group = number(&inner)?;
    inner.parse::<Token![,]>()?;
    let binding = number(&inner)?;
    let rest: TokenStream = inner.parse()?;
    if !rest.is_empty() {
        return Err(syn::Error::new_spanned(
            rest,
            "expected only a group and a binding",
        ));
    }
    Ok((group, binding))
}

pub(super) fn fragment(input: ParseStream<'_>) -> syn::Result<Fragment> {
    syn::custom_keyword!(none);
    match input.parse::<Option<none>>()? {
        Some(_) => Ok(Fragment::None),
        None => string(input).map(Fragment::Named),
    }
}

pub(super) fn fetch(input: ParseStream<'_>) -> syn::Result<Fetch> {
    let choices = [
        ("storage", Fetch::Storage),
        ("native", Fetch::Native),
        ("texture", Fetch::Texture),
    ];
    one_of(input, "fetch", choices)
}

/// The path of the calling crate's glam.
pub(super) fn glam(input: ParseStream<'_>) -> syn::Result<TokenStream> {
    let span = input.span();
    one_of(input, "library", [("glam", ())]).map(|()| quote_spanned!(span=> ::glam))
}

pub(super) fn stages(input: ParseStream<'_>) -> syn::Result<Stages> {
    let choices = [
        ("vertex", Stages::VERTEX),
        ("fragment", Stages::FRAGMENT),
        ("compute", Stages::COMPUTE),
        ("task", Stages::TASK),
        ("mesh", Stages::MESH),
    ];
    let mut stages = one_of(input, "stage", choices)?;
    while input.parse::<Option<Token![|]>>()?.is_some() {
        stages |= one_of(input, "stage", choices)?;
    }
    Ok(stages)
}

pub(super) fn one_of<T: Copy, const N: usize>(
    input: ParseStream<'_>,
    what: &str,
    choices: [(&str, T); N],
) -> syn::Result<T> {
    let word = Ident::parse_any(input)?;
    let chosen = choices.iter().find(|(name, _)| word == name);
    chosen
        .map(|&(_, value)| value)
        .ok_or_else(|| unknown(what, &word, &choices.map(|(name, _)| name)))
}
