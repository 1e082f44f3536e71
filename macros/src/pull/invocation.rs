//! The input of `pull_shader!`.

use proc_macro2::{Span, TokenStream, TokenTree};
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Attribute, LitStr, Token, Visibility, bracketed, token};
use vertex_pull_codegen::__private::Help as _;
use vertex_pull_codegen::__private::{Head, Subject, faults};
use vertex_pull_codegen::Error;

use super::options::OptionParser;

syn::custom_keyword!(source);

/// What comes before the shader. It is parsed apart, because it decides the shape of an error.
pub(super) struct Start {
    /// The `$crate` that the facade's `macro_rules!` puts first.
    pub(super) krate: TokenStream,
    /// The `pub mod mesh =` of the item form.
    pub(super) head: Option<Head>,
    /// The [`Invocation`].
    pub(super) rest: TokenStream,
}

pub(super) struct Invocation {
    pub(super) text: ShaderText,
    pub(super) options: OptionParser,
}

/// Where the WGSL is.
pub(super) enum ShaderText {
    /// One path or more.
    Files(Vec<LitStr>),
    Inline(LitStr),
}

impl Parse for Start {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let krate = TokenStream::from(input.parse::<TokenTree>()?);
        let attributes = input.call(Attribute::parse_outer)?;
        let visibility = input.parse()?;
        let is_plain = attributes.is_empty() && matches!(visibility, Visibility::Inherited);
        let head = if is_plain && !input.peek(Token![mod]) {
            None
        } else {
            let name = input
                .parse::<Token![mod]>()
                .and_then(|_| input.parse())
                .and_then(|name| input.parse::<Token![=]>().map(|_| name))
                .map_err(|error| {
                    let usage = "a module is written `pub mod mesh = \"mesh.wgsl\"`";
                    syn::Error::new(error.span(), error.help(usage))
                })?;
            Some(Head {
                attributes,
                visibility,
                name,
            })
        };
        Ok(Self {
            krate,
            head,
            rest: input.parse()?,
        })
    }
}

impl Invocation {
    pub(super) fn parse(
        input: ParseStream<'_>,
        krate: &TokenStream,
        is_a_module: bool,
    ) -> syn::Result<Self> {
        Ok(Self {
            text: input.parse()?,
            options: OptionParser::parse(input, krate, is_a_module)?,
        })
    }

    /// `error`, with each of its faults at the option or name that it is about.
    pub(super) fn place(&self, error: &Error) -> syn::Error {
        let errors = faults(error).iter().map(|fault| {
            let span = match (&fault.subject, &self.text) {
                (&Subject::Input(index), ShaderText::Files(paths)) => Some(paths[index].span()),
                (subject, _) => self.options.span_of(subject),
            };
            syn::Error::new(span.unwrap_or_else(|| self.text.span()), &fault.message)
        });
        let combined = errors.reduce(|mut all, next| {
            all.combine(next);
            all
        });
        combined.unwrap_or_else(|| syn::Error::new(self.text.span(), error))
    }
}

impl Parse for ShaderText {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        if input.peek(source) && input.peek2(Token![=]) {
            input.parse::<source>()?;
            input.parse::<Token![=]>()?;
            if !input.peek(LitStr) {
                return Err(input.error(
                    "`source` takes a string literal, because a macro cannot see the value of a \
                     constant or of another macro"
                        .help("name the file, or a list of files to join"),
                ));
            }
            input.parse().map(Self::Inline)
        } else if input.peek(token::Bracket) {
            let list;
            let brackets = bracketed!(list in input);
            let paths =
                Punctuated::<LitStr, Token![,]>::parse_terminated(&list).map_err(|error| {
                    let usage = "write the paths in quotes: a macro cannot see the value of a \
                                 constant";
                    syn::Error::new(error.span(), error.help(usage))
                })?;
            if paths.is_empty() {
                let message = "the list is empty".help("name the WGSL files to join");
                return Err(syn::Error::new(brackets.span.join(), message));
            }
            Ok(Self::Files(paths.into_iter().collect()))
        } else if input.peek(LitStr) {
            Ok(Self::Files(vec![input.parse()?]))
        } else {
            Err(input.error("expected the shader first".help(
                "give a path such as `\"mesh.wgsl\"`, a list of paths, or `source = \"...\"`",
            )))
        }
    }
}

impl ShaderText {
    /// Where faults of the shader are shown, and where names resolve. `Span::call_site` would be in
    /// the facade's macro.
    pub(super) fn span(&self) -> Span {
        match self {
            Self::Files(paths) => paths[paths.len() - 1].span(),
            Self::Inline(text) => text.span(),
        }
    }
}
