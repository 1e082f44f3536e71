//! Reads the values of options.

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{
    Error, Expr, ExprLit, ExprUnary, Ident, Lit, Path, Result, Token, UnOp, bracketed, token,
};

use crate::suggest::unknown;

/// `A`, `[A, B]` or `[A; 4]`.
pub(super) struct Formats {
    pub(super) list: Vec<Path>,
    pub(super) repeat: Option<Expr>,
}

/// `6` or `[11, 10, 11]`.
pub(super) enum Bits {
    All(Expr),
    Each(Vec<Expr>),
}

/// `a..=b`, `a..b` or `mesh`.
pub(super) enum Range {
    Fixed {
        start: TokenStream,
        end: TokenStream,
        inclusive: bool,
    },
    Mesh,
}

pub(super) fn at_end(input: ParseStream) -> bool {
    input.is_empty() || input.peek(Token![,])
}

/// A constant expression. A literal is checked here, where the message can be plainer than rustc's.
pub(super) fn number(input: ParseStream) -> Result<Expr> {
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
pub(super) fn step_mode(input: ParseStream) -> Result<Ident> {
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

impl Formats {
    /// The word `Frame32`, if it is among the formats. It stands for two attributes, so it is no
    /// variant of `Format`.
    pub(super) fn frame(&self) -> Option<&Path> {
        self.list.iter().find(|path| path.is_ident("Frame32"))
    }
}

impl Parse for Bits {
    fn parse(input: ParseStream) -> Result<Self> {
        if !input.peek(token::Bracket) {
            return number(input).map(Self::All);
        }
        let content;
        bracketed!(content in input);
        let widths = content.parse_terminated(number, Token![,])?;
        Ok(Self::Each(widths.into_iter().collect()))
    }
}

impl Parse for Range {
    fn parse(input: ParseStream) -> Result<Self> {
        let span = input.span();
        let mut tokens = Vec::new();
        while !at_end(input) {
            tokens.push(input.parse::<TokenTree>()?);
        }
        // A `macro_rules!` macro hands on an expression in a group that has no brackets.
        while let [TokenTree::Group(group)] = tokens.as_slice()
            && matches!(group.delimiter(), Delimiter::None | Delimiter::Parenthesis)
        {
            tokens = group.stream().into_iter().collect();
        }
        if matches!(tokens.as_slice(), [TokenTree::Ident(word)] if word == "mesh") {
            return Ok(Self::Mesh);
        }

        let is = |at: usize, sign| matches!(tokens.get(at), Some(TokenTree::Punct(it)) if it.as_char() == sign);
        let fixed = (0..tokens.len())
            .find(|&at| is(at, '.') && is(at + 1, '.'))
            .and_then(|dots| {
                let inclusive = is(dots + 2, '=');
                let number = |tokens: &[TokenTree]| {
                    let number: TokenStream = tokens.iter().cloned().collect();
                    syn::parse2::<Expr>(number.clone())
                        .is_ok()
                        .then_some(number)
                };
                Some(Self::Fixed {
                    start: number(&tokens[..dots])?,
                    end: number(&tokens[dots + 2 + usize::from(inclusive)..])?,
                    inclusive,
                })
            });
        fixed.ok_or_else(|| {
            Error::new(
                span,
                "expected a range with both ends, as in `0.0..=1.0` or `-8.0..8.0`, or `mesh`",
            )
        })
    }
}
