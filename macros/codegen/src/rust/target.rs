//! What the Rust output is written from.

use std::collections::BTreeSet;
use std::path::PathBuf;

use bumpalo::Bump;
use proc_macro2::{Literal, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned as _;

use super::layout_spec::LayoutSpec;
use super::type_options::TypeOptions;
use crate::error::Error;
use crate::request::Request;
use crate::request::call::Call;
use crate::template::resolved::{Resolved, resolve};

/// A group that has the layout of another shader.
#[derive(Clone, Debug)]
pub struct GroupSpec {
    /// An expression of type `SharedGroup<'static>`, in the caller's scope.
    pub(crate) entries: TokenStream,
    /// The marker type of the module that owns the group, if one does.
    pub(crate) owner: Option<TokenStream>,
}

/// A request whose layouts and shared groups are Rust.
pub type RustRequest = Request<LayoutSpec, GroupSpec>;

pub(super) type RustResolved<'a, 'p> = Resolved<'a, 'p, LayoutSpec, GroupSpec>;

/// One call to write Rust for.
#[derive(Clone, Copy, Debug)]
pub struct Target<'a> {
    /// The path of the `vertex_pull` crate. It must also resolve inside a generated module.
    pub krate: &'a TokenStream,
    /// The shader, and the options of each pipeline.
    pub call: &'a Call<LayoutSpec, GroupSpec>,
    /// The options of a module's types. An expression has the defaults.
    pub types: &'a TypeOptions,
    /// Where the names of default buffers resolve, and where the faults of the link are reported.
    pub span: Span,
    /// Whether the feature `compile` may be on. If not, a module gets neither `reload` nor `compile`.
    pub may_reload: bool,
}

/// The Rust for one call.
#[derive(Debug)]
pub struct Output {
    /// An expression, or items.
    pub tokens: TokenStream,
    /// Every file that was read, for cargo to watch.
    pub files: BTreeSet<PathBuf>,
}

impl Target<'_> {
    /// Analyses the shader, and calls `write` with its pipelines.
    pub(super) fn resolve(
        &self,
        write: impl FnOnce(&[RustResolved<'_, '_>]) -> Result<TokenStream, Error>,
    ) -> Result<Output, Error> {
        resolve(
            &Bump::new(),
            self.call,
            |analysis, entry_points| {
                let names = entry_points.input_structs(analysis)?.into_iter();
                names
                    .map(|name| LayoutSpec::named_like(name, self.span))
                    .collect()
            },
            |resolved| {
                let pipelines = resolved.iter().map(|it| it.pipeline);
                Ok(Output {
                    tokens: write(resolved)?,
                    files: pipelines
                        .flat_map(|it| it.analysis.source.files())
                        .cloned()
                        .collect(),
                })
            },
        )
    }
}

/// The group `index` of the generated module at the path `owner`.
#[must_use]
pub fn group_of_module(krate: &TokenStream, index: u32, owner: &syn::Path) -> GroupSpec {
    let shader = quote_spanned!(owner.span()=> #owner::SHADER);
    let index = Literal::u32_unsuffixed(index);
    GroupSpec {
        entries: quote!(#krate::__private::SharedGroup::of(&#shader, #index)),
        owner: Some(quote_spanned!(owner.span()=> #owner::__Pipeline)),
    }
}
