//! `Buffers`: a typed field for each slot of a pipeline.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{format_ident, quote};

use super::per_wgpu::WgpuItem;
use super::structs::Structs;
use crate::rust::layout_spec::{LayoutSpec, Per};
use crate::rust::literal::Quote as _;
use crate::rust::names::{Case, Scope};
use crate::rust::target::RustResolved;

/// The struct, unless the pipeline has no slot.
pub(super) fn item(
    resolved: &RustResolved<'_, '_>,
    structs: &Structs<'_>,
) -> Option<WgpuItem<'static>> {
    let pipeline = resolved.pipeline;
    let slots = &resolved.layouts;
    let names: Vec<_> = slots
        .iter()
        .enumerate()
        .map(|(slot, spec)| {
            let accessors = slot
                .checked_sub(pipeline.vertex_buffers)
                .map(|it| pipeline.accessors[it]);
            let function = accessors
                .and_then(|it| it.functions().next())
                .map(str::to_owned);
            function
                .or_else(|| name_of(spec))
                .unwrap_or_else(|| format!("buffer{slot}"))
        })
        .collect();
    let mut scope = Scope::new(Case::Field, &[]);
    let idents: Vec<_> = names.iter().map(|name| scope.one(name)).collect();

    let (fields, slices): (Vec<_>, Vec<_>) = slots
        .iter()
        .zip(&idents)
        .enumerate()
        .map(|(slot, (spec, ident))| {
            let (ty, slice) = match (spec, element(spec, structs)) {
                (LayoutSpec::Pool(_), _) => (
                    quote!(&'a glue::__private::Pool),
                    quote!(self.#ident.slice()),
                ),
                (LayoutSpec::Per(Per::Placement, _), Some(element)) => (
                    quote!(&'a glue::__private::Placements<#element>),
                    quote!(self.#ident.slice()),
                ),
                (_, Some(element)) => (
                    quote!(&'a glue::Vertices<#element>),
                    quote!(self.#ident.slice(..)),
                ),
                (_, None) => (quote!(glue::Slice<'a>), quote!(self.#ident)),
            };
            let docs = format!(" The buffer in slot {slot}.");
            (quote!(#[doc = #docs] pub #ident: #ty), slice)
        })
        .unzip();
    let count = slots.len().quote();
    let tokens = quote! {
        /// The buffers that the shader reads: its vertex buffers, then the buffers of its accessors.
        #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug)]
        pub struct Buffers<'a> { #(#fields),* }

        impl<'a> Buffers<'a> {
            /// The slices in the order of the slots.
            #[must_use]
            pub fn slices(&self) -> [glue::Slice<'a>; #count] {
                [#(#slices),*]
            }

            /// Creates `Bindings` for `program`. They also work with any other pipeline that has the same buffers.
            ///
            /// # Errors
            ///
            /// The same as for `Program::bind`.
            pub fn bind(&self, program: &glue::Program) -> ::core::result::Result<glue::Bindings, glue::Error> {
                program.bind(self.slices())
            }
        }

        impl glue::Slices for Buffers<'_> {
            fn slot(&self, slot: ::core::primitive::usize) -> ::core::option::Option<glue::Slice<'_>> {
                self.slices().get(slot).copied()
            }
        }
    };
    (!slots.is_empty()).then(|| WgpuItem {
        names: vec![format_ident!("Buffers")],
        entries: Vec::new(),
        tokens,
        is_own: false,
    })
}

/// The type of a slot's elements, if they have one.
fn element(spec: &LayoutSpec, structs: &Structs<'_>) -> Option<TokenStream> {
    let prefix = quote!(super::);
    match spec {
        LayoutSpec::Type(ty) => Some(structs.types.callers.name(&prefix, ty)),
        LayoutSpec::Written(it) => structs.written(&it.name).map(|name| quote!(#prefix #name)),
        LayoutSpec::Per(_, layout) => element(layout, structs),
        LayoutSpec::Constant(_) | LayoutSpec::Pool(_) => None,
    }
}

/// What a vertex buffer's field is called: `vertex` for `Vertex`, and `face` for `Packed<Face>`.
fn name_of(spec: &LayoutSpec) -> Option<String> {
    let (tokens, is_a_type) = match spec {
        LayoutSpec::Written(it) => return Some(it.name.clone()),
        LayoutSpec::Pool(_) => return Some("pool".to_owned()),
        LayoutSpec::Per(_, layout) => return name_of(layout),
        LayoutSpec::Type(ty) => (ty, true),
        LayoutSpec::Constant(expression) => (expression, false),
    };
    let mut last: Option<Ident> = None;
    for token in ungrouped(tokens) {
        match token {
            TokenTree::Ident(ident) => last = Some(ident),
            TokenTree::Punct(punct) if punct.as_char() == ':' => {}
            TokenTree::Punct(_) if last.as_ref().is_some_and(|it| it == "Packed") => {}
            _ if is_a_type => break,
            // Only a constant that is a plain path has a name.
            _ => return None,
        }
    }
    last.map(|it| syn::ext::IdentExt::unraw(&it).to_string())
}

/// `tokens`, without the invisible brackets that a `macro_rules!` puts around a type.
fn ungrouped(tokens: &TokenStream) -> Vec<TokenTree> {
    let parts = tokens.clone().into_iter().flat_map(|token| match token {
        TokenTree::Group(group) if group.delimiter() == proc_macro2::Delimiter::None => {
            ungrouped(&group.stream())
        }
        token => vec![token],
    });
    parts.collect()
}
