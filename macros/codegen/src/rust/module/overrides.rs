//! The overrides, as one struct.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use vertex_pull_runtime::reflect::{Override, OverrideType};

use super::docs;
use super::items::Item;
use crate::analysis::Analysis;
use crate::rust::names::{Case, Scope};

pub(super) fn write(
    analysis: &Analysis<'_>,
    overrides: &[Override<'_>],
    demangle: bool,
) -> Option<Item> {
    if overrides.is_empty() {
        return None;
    }
    let idents = Scope::new(Case::Field, &[])
        .demangling(demangle)
        .all(overrides.iter().map(Override::name));
    let mut fields = Vec::new();
    let mut pairs = Vec::new();
    for (constant, ident) in overrides.iter().zip(idents) {
        let name = constant.name();
        let key = constant.key();
        let plain = rust_type(constant.ty());
        let widen = (constant.ty() != OverrideType::F64)
            .then(|| quote!(<f64 as ::core::convert::From<#plain>>::from));
        let field = quote!(self.#ident);
        let (ty, value, remark) = if constant.has_default() {
            let value = widen.map_or(field.clone(), |widen| quote!(#field.map(#widen)));
            let remark = " `None` keeps the shader's value.";
            (quote!(::core::option::Option<#plain>), value, remark)
        } else {
            let value = widen.map_or(field.clone(), |widen| quote!(#widen(#field)));
            (plain, quote!(::core::option::Option::Some(#value)), "")
        };
        let ours = format!("`override {name}`.{remark}");
        let docs = docs::of_declaration(analysis, name, &ours);
        fields.push(quote!(#docs pub #ident: #ty));
        pairs.push(quote!((#key, #value)));
    }
    let default = overrides
        .iter()
        .all(Override::has_default)
        .then(|| quote!(#[derive(::core::default::Default)]));
    let tokens = quote! {
        /// The values of the shader's overrides.
        #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug, ::core::cmp::PartialEq)]
        #default
        pub struct Overrides { #(#fields),* }

        impl Overrides {
            /// The values as pairs, for `ProgramBuilder::overrides` or `PipelineCompilationOptions::constants`.
            #[must_use]
            pub fn constants(&self) -> __Vec<(&'static str, f64)> {
                let mut constants = __Vec::new();
                for (key, value) in [#(#pairs),*] {
                    if let ::core::option::Option::Some(value) = value {
                        constants.push((key, value));
                    }
                }
                constants
            }
        }
    };
    Some(Item {
        name: format_ident!("Overrides"),
        tokens,
    })
}

fn rust_type(ty: OverrideType) -> TokenStream {
    match ty {
        OverrideType::Bool => quote!(bool),
        OverrideType::I16 => quote!(i16),
        OverrideType::U16 => quote!(u16),
        OverrideType::I32 => quote!(i32),
        OverrideType::U32 => quote!(u32),
        // The pipeline does the rounding to `f16`.
        OverrideType::F16 | OverrideType::F32 => quote!(f32),
        _ => quote!(f64),
    }
}
