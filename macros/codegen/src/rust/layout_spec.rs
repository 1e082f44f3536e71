//! Where the layout of a slot comes from, as the macro and build scripts both spell it.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens as _, quote, quote_spanned};
use syn::ext::IdentExt as _;
use syn::parse::{Parse, ParseStream};
use syn::spanned::Spanned as _;
use syn::{Token, Type, braced, parenthesized, token};
use vertex_pull_runtime::StepMode;

use super::names::identifier;
use crate::error::{Error, Subject};
use crate::help::Help as _;

/// One entry of `buffers`, or what follows an accessor's `=`.
#[derive(Clone, Debug)]
pub enum LayoutSpec {
    /// `Vertex`: a type that implements `VertexLayout`.
    Type(TokenStream),
    /// `{ LAYOUT }`: a constant expression.
    Constant(TokenStream),
    /// `struct Instance(step = instance)`: the module generates this input struct of the shader.
    Written(Written),
    /// `pool(Rock, Hero)`: meshes that each have one of these layouts.
    Pool(Vec<Self>),
    /// `per_mesh(Object)` or `placed(Tree)`: a buffer beside a pool.
    Per(Per, Box<Self>),
}

/// What a buffer beside a pool has an element for.
#[derive(Clone, Copy, Debug)]
pub enum Per {
    Mesh,
    Placement,
}

impl Per {
    const ALL: [Self; 2] = [Self::Mesh, Self::Placement];

    /// The word in `buffers`, which is also the name of a method of `Layout`.
    fn keyword(self) -> &'static str {
        match self {
            Self::Mesh => "per_mesh",
            Self::Placement => "placed",
        }
    }
}

/// `struct Vertex`, or `struct Extra { weight, color }` for loose parameters.
#[derive(Clone, Debug)]
pub struct Written {
    pub(crate) name: String,
    pub(crate) loose: Option<Vec<String>>,
    pub(crate) step: Option<StepMode>,
}

syn::custom_keyword!(pool);

impl Parse for LayoutSpec {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let word = input.cursor().ident().map(|(word, _)| word);
        let per = word.and_then(|word| Per::ALL.into_iter().find(|it| word == it.keyword()));
        if input.peek(token::Brace) {
            let inner;
            braced!(inner in input);
            inner.parse().map(Self::Constant)
        } else if input.parse::<Option<Token![struct]>>()?.is_some() {
            let name = Ident::parse_any(input)?.unraw().to_string();
            let loose = input.peek(token::Brace).then(|| names(input)).transpose()?;
            let step = step(input)?;
            Ok(Self::Written(Written { name, loose, step }))
        } else if (input.peek(pool) || per.is_some()) && input.peek2(token::Paren) {
            parse_pooled(input, per)
        } else if input.peek(Token![Self]) {
            Err(input.error(
                "`Self` cannot be used here, because the macro expands to a nested item"
                    .help("write the name of the type"),
            ))
        } else {
            Ok(Self::Type(input.parse::<Type>()?.into_token_stream()))
        }
    }
}

/// Parses `pool(Rock, Hero)`, or the keyword of `per` and its layout.
fn parse_pooled(input: ParseStream<'_>, per: Option<Per>) -> syn::Result<LayoutSpec> {
    let keyword = input.parse::<Ident>()?;
    let inner;
    parenthesized!(inner in input);
    let mut layouts = Vec::from_iter(inner.parse_terminated(LayoutSpec::parse, Token![,])?);
    let nested = layouts.iter().find_map(|it| match it {
        LayoutSpec::Pool(_) => Some("pool"),
        LayoutSpec::Per(per, _) => Some(per.keyword()),
        _ => None,
    });
    let problem = match (nested, per, layouts.len()) {
        (Some(nested), ..) => format!("`{keyword}` and `{nested}` do not nest")
            .help("give each a slot, as in `[pool(Vertex), per_mesh(Object)]`"),
        (_, None, 0) => "a pool needs a layout, as in `pool(Vertex)`".to_owned(),
        (_, None, _) => return Ok(LayoutSpec::Pool(layouts)),
        (_, Some(per), 1) => return Ok(LayoutSpec::Per(per, Box::new(layouts.remove(0)))),
        _ => format!("`{keyword}` takes one layout, as in `{keyword}(Object)`"),
    };
    Err(syn::Error::new(keyword.span(), problem))
}

/// Parses `{ weight, color }`.
fn names(input: ParseStream<'_>) -> syn::Result<Vec<String>> {
    let inner;
    braced!(inner in input);
    let names = inner.parse_terminated(Ident::parse_any, Token![,])?;
    Ok(names.iter().map(|name| name.unraw().to_string()).collect())
}

/// Parses `(step = instance)`, if it is there.
fn step(input: ParseStream<'_>) -> syn::Result<Option<StepMode>> {
    if !input.peek(token::Paren) {
        return Ok(None);
    }
    let inner;
    let parentheses = parenthesized!(inner in input);
    let words = inner.parse::<TokenStream>()?.into_iter();
    match words
        .map(|word| word.to_string())
        .collect::<String>()
        .as_str()
    {
        "step=vertex" => Ok(Some(StepMode::Vertex)),
        "step=instance" => Ok(Some(StepMode::Instance)),
        _ => Err(syn::Error::new(
            parentheses.span.join(),
            "expected `(step = instance)` or `(step = vertex)`",
        )),
    }
}

impl LayoutSpec {
    /// The Rust type in the scope of `span` that is named like a WGSL struct.
    pub(super) fn named_like(name: &str, span: Span) -> Result<Self, Error> {
        let mut ident = identifier(name).ok_or_else(|| {
            Error::in_source(
                format!("no Rust type can be named like the struct `{name}`")
                    .help("say which type feeds it, with `buffers = [Vertex]`"),
            )
        })?;
        ident.set_span(span);
        Ok(Self::Type(ident.into_token_stream()))
    }

    /// A layout that is known already.
    #[cfg(feature = "build")]
    pub(crate) fn known(krate: &TokenStream, layout: vertex_pull_runtime::Layout<'_>) -> Self {
        let layout = super::literal::Quote::quote(&layout);
        Self::Constant(quote!(
            use #krate::__private as vp;
            const LAYOUT: vp::Layout<'static> = #layout;
            LAYOUT
        ))
    }

    /// The layouts inside `pool(..)`, `per_mesh(..)` or `placed(..)`, or else this one.
    pub(crate) fn parts(&self) -> &[Self] {
        match self {
            Self::Pool(layouts) => layouts,
            Self::Per(_, layout) => std::slice::from_ref(layout),
            _ => std::slice::from_ref(self),
        }
    }

    /// A constant expression of type `Layout<'static>`.
    fn layout(
        &self,
        krate: &TokenStream,
        written: &dyn Fn(&str) -> Result<TokenStream, Error>,
    ) -> Result<TokenStream, Error> {
        let ty = match self {
            Self::Pool(layouts) => {
                let layouts = slice(krate, layouts, written)?;
                return Ok(quote!({
                    const __VERTEX_PULL_POOL: &[#krate::Layout<'static>] = #layouts;
                    #krate::Layout::pool(__VERTEX_PULL_POOL)
                }));
            }
            Self::Per(per, layout) => {
                let method = Ident::new(per.keyword(), Span::call_site());
                let layout = layout.layout(krate, written)?;
                return Ok(quote!(#krate::Layout::#method(#layout)));
            }
            // Unlike an inline `const`, an item keeps the temporaries of `&[Attribute::new(..)]`.
            Self::Constant(expression) => {
                return Ok(quote!({
                    const __VERTEX_PULL_LAYOUT: #krate::Layout<'static> = { #expression };
                    __VERTEX_PULL_LAYOUT
                }));
            }
            Self::Type(ty) => ty,
            Self::Written(it) => &written(&it.name)?,
        };
        Ok(quote_spanned!(ty.span()=> <#ty as #krate::VertexLayout>::LAYOUT))
    }
}

/// A constant slice of layouts. `written` gives the path of a struct that the module writes.
pub(super) fn slice(
    krate: &TokenStream,
    slots: &[LayoutSpec],
    written: impl Fn(&str) -> Result<TokenStream, Error>,
) -> Result<TokenStream, Error> {
    let layouts = slots.iter().map(|slot| slot.layout(krate, &written));
    let layouts = layouts.collect::<Result<Vec<_>, _>>()?;
    Ok(quote!(&[#(#layouts),*]))
}

pub(super) fn needs_a_module(name: &str) -> Error {
    let message = format!(
        "`struct {name}` asks for a generated struct, but this call is an expression and cannot \
         declare one"
    )
    .help("generate a module, as in `pull_shader!(mod mesh = ...)`, or name a type of your own");
    Error::new(Subject::Option("buffers"), message)
}
