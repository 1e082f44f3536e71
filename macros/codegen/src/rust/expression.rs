//! Constant expressions, in a scope where `vp` is `vertex_pull::__private`.
//!
//! In a macro, joining two `TokenStream`s is a round trip to rustc that costs as much as ten tokens.
//! A template has hundreds of small parts, so the parts are joined here as plain lists.

use proc_macro2::{Delimiter, Group, Ident, Punct, Spacing, Span, TokenStream, TokenTree};
use quote::ToTokens;

pub(crate) struct Expression(Vec<TokenTree>);

impl Expression {
    /// A literal, or a keyword such as `true`.
    pub(super) fn token(token: impl Into<TokenTree>) -> Self {
        Self(vec![token.into()])
    }

    /// `vp::Key::Name`, for `["Key", "Name"]`.
    pub(super) fn path(segments: &[&str]) -> Self {
        let mut tokens = vec![word("vp")];
        for segment in segments {
            tokens.push(Punct::new(':', Spacing::Joint).into());
            tokens.push(symbol(':'));
            tokens.push(word(segment));
        }
        Self(tokens)
    }

    /// `self(a, b)`.
    pub(super) fn call(mut self, arguments: Vec<Self>) -> Self {
        self.0.push(list(Delimiter::Parenthesis, arguments));
        self
    }

    /// `self { a: 1, b: 2 }`.
    pub(super) fn with_fields(mut self, fields: Vec<Self>) -> Self {
        self.0.push(list(Delimiter::Brace, fields));
        self
    }

    /// `name: self`.
    pub(super) fn named(mut self, name: &str) -> Self {
        let mut tokens = vec![word(name), symbol(':')];
        tokens.append(&mut self.0);
        Self(tokens)
    }

    /// `(a, b)`.
    pub(super) fn tuple(items: Vec<Self>) -> Self {
        Self::token(list(Delimiter::Parenthesis, items))
    }

    /// `[a, b]`.
    pub(super) fn array(items: Vec<Self>) -> Self {
        Self::token(list(Delimiter::Bracket, items))
    }

    /// `&[a, b]`.
    pub(super) fn slice(items: Vec<Self>) -> Self {
        Self(vec![symbol('&'), list(Delimiter::Bracket, items)])
    }
}

impl From<TokenStream> for Expression {
    fn from(tokens: TokenStream) -> Self {
        Self(tokens.into_iter().collect())
    }
}

impl ToTokens for Expression {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(self.0.iter().cloned());
    }
}

pub(super) fn word(name: &str) -> TokenTree {
    Ident::new(name, Span::call_site()).into()
}

fn symbol(character: char) -> TokenTree {
    Punct::new(character, Spacing::Alone).into()
}

fn list(delimiter: Delimiter, items: Vec<Expression>) -> TokenTree {
    let mut tokens = Vec::new();
    for mut item in items {
        tokens.append(&mut item.0);
        tokens.push(symbol(','));
    }
    tokens.pop();
    Group::new(delimiter, TokenStream::from_iter(tokens)).into()
}
