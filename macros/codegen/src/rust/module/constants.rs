//! The names of the entry points, the workgroup size, and the shader's own constants.

use naga::Scalar;
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens as _, quote};
use vertex_pull_runtime::__private::Template;

use super::docs;
use super::items::Item;
use super::types::{array, primitive};
use crate::analysis::Analysis;
use crate::analysis::constants::Constant;
use crate::analysis::untyped::values_of_constants;
use crate::pipeline::Pipeline;
use crate::rust::literal::Quote as _;
use crate::rust::names::{Case, Scope};

pub(super) fn entry_points(pipeline: &Pipeline<'_>, template: &Template<'_>) -> TokenStream {
    let analysis = pipeline.analysis;
    let mut scope = Scope::new(Case::Constant, &[]);
    let names = pipeline.entry_points.iter().map(|(index, stage)| {
        let name = &analysis.module.entry_points[index].name;
        let ident = scope.one(&format!("entry_{name}"));
        let stage = format!("{stage:?}").to_lowercase();
        let ours = format!("The name of a {stage} entry point.");
        let docs = docs::of_declaration(analysis, name, &ours);
        quote!(#docs pub const #ident: &str = #name;)
    });
    let size = template.outline.workgroup_size.map(|size| {
        let size = size.quote();
        quote! {
            /// The compute entry point's `@workgroup_size`.
            pub const WORKGROUP_SIZE: [u32; 3] = #size;
        }
    });
    quote!(#(#names)* #size)
}

/// The `const`s that are numbers, or vectors, matrices or arrays of numbers.
pub(super) fn declared(analysis: &Analysis<'_>, demangle: bool) -> Vec<Item> {
    let values = values_of_constants(analysis);
    let typed: Vec<_> = values
        .into_iter()
        .filter_map(|(name, value)| Some((name, rust_value(&value)?)))
        .collect();
    let mut scope = Scope::new(Case::Constant, &[]).demangling(demangle);
    let idents = scope.all(typed.iter().map(|&(name, _)| name));
    let items = typed
        .into_iter()
        .zip(idents)
        .map(|((name, (ty, value)), ident)| {
            let docs = docs::of_declaration(analysis, name, &format!("`const {name}`."));
            let tokens = quote!(#docs pub const #ident: #ty = #value;);
            Item {
                name: ident,
                tokens,
            }
        });
    items.collect()
}

/// The submodule `constants`, unless it would be empty.
pub(super) fn module(items: &TokenStream) -> Option<TokenStream> {
    (!items.is_empty()).then(|| {
        quote! {
            /// The shader's constants.
            pub mod constants { #items }
        }
    })
}

/// The type and the value. Vectors and matrices are arrays.
fn rust_value(constant: &Constant) -> Option<(TokenStream, TokenStream)> {
    let scalar = constant.scalars.first()?.scalar();
    let mut ty = primitive(if scalar == Scalar::F16 {
        Scalar::F32
    } else {
        scalar
    });
    let mut values: Vec<_> = constant
        .scalars
        .iter()
        .map(|&it| rust_literal(it))
        .collect::<Option<_>>()?;
    for &length in constant.lengths.iter().rev() {
        ty = array(&ty, length);
        values = values
            .chunks(length as usize)
            .map(|chunk| quote!([#(#chunk),*]))
            .collect();
    }
    Some((ty, values.pop()?))
}

fn rust_literal(literal: naga::Literal) -> Option<TokenStream> {
    let float = |value: f32| value.is_finite().then(|| Literal::f32_unsuffixed(value));
    let literal = match literal {
        naga::Literal::Bool(value) => return Some(quote!(#value)),
        naga::Literal::I16(value) => Literal::i16_unsuffixed(value),
        naga::Literal::U16(value) => Literal::u16_unsuffixed(value),
        naga::Literal::I32(value) => Literal::i32_unsuffixed(value),
        naga::Literal::U32(value) => Literal::u32_unsuffixed(value),
        naga::Literal::I64(value) => Literal::i64_unsuffixed(value),
        naga::Literal::U64(value) => Literal::u64_unsuffixed(value),
        naga::Literal::F16(value) => float(value.into())?,
        naga::Literal::F32(value) => float(value)?,
        naga::Literal::F64(value) if value.is_finite() => Literal::f64_unsuffixed(value),
        _ => return None,
    };
    Some(literal.into_token_stream())
}
