//! What the Rust output is written from.

use bumpalo::Bump;
use proc_macro2::{Span, TokenStream};

use super::layout_spec::LayoutSpec;
use crate::analysis::{Analysis, prepare};
use crate::error::Error;
use crate::request::Request;
use crate::source::Source;
use crate::variants::Variants;

/// One shader to write Rust for.
#[derive(Clone, Copy, Debug)]
pub struct Target<'a> {
    /// The path of the `vertex_pull` crate. It must also resolve inside a generated module.
    pub krate: &'a TokenStream,
    /// The WGSL.
    pub source: &'a Source,
    /// The options.
    pub request: &'a Request<LayoutSpec>,
    /// Where the names of default buffers resolve, and where the faults of the link are reported.
    pub span: Span,
}

/// The Rust for one call.
#[derive(Debug)]
pub struct Output {
    /// An expression, or items.
    pub tokens: TokenStream,
    /// For the front end to report in its own way.
    pub warnings: Vec<String>,
}

impl Target<'_> {
    /// Analyses the shader, and calls `write` with its variants.
    pub(super) fn with_variants(
        &self,
        write: impl FnOnce(&Variants<'_, '_, LayoutSpec>) -> Result<TokenStream, Error>,
    ) -> Result<Output, Error> {
        let source = prepare(self.source.clone())?;
        let analysis = Analysis::new(&source)?;
        let arena = Bump::new();
        let variants = Variants::new(&arena, &analysis, self.request, |entry_points| {
            let names = entry_points.input_structs(&analysis)?.into_iter();
            names
                .map(|name| LayoutSpec::named_like(name, self.span))
                .collect()
        })?;
        let tokens = write(&variants)?;
        Ok(Output {
            tokens,
            warnings: variants.warnings,
        })
    }
}
