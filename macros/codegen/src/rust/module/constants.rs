//! The names of the entry points, the workgroup size, and the shader's own constants.

use naga::Expression;
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens as _, quote};
use vertex_pull_runtime::__private::Template;

use super::docs;
use super::items::Item;
use crate::analysis::{Analysis, name};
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

/// The `const`s that have a scalar type. They get a module, where no name of ours is in their way.
pub(super) fn declared(analysis: &Analysis<'_>) -> Vec<Item> {
    let module = &analysis.module;
    let mut scalars: Vec<_> = module
        .constants
        .iter()
        .filter_map(|(_, constant)| {
            let name = name(constant.name.as_ref());
            let mut value = &module.global_expressions[constant.init];
            while let Expression::Constant(other) = *value {
                value = &module.global_expressions[module.constants[other].init];
            }
            let literal = match *value {
                Expression::Literal(literal) => literal,
                Expression::ZeroValue(ty) => match module.types[ty].inner {
                    naga::TypeInner::Scalar(scalar) => naga::Literal::zero(scalar)?,
                    _ => return None,
                },
                _ => return None,
            };
            Some((analysis.declarations.get(name)?, name, typed(literal)?))
        })
        .collect();
    scalars.sort_by_key(|&(token, ..)| token);
    let idents = Scope::new(Case::Constant, &[]).all(scalars.iter().map(|&(_, name, _)| name));
    let items = scalars.iter().zip(idents).map(|((_, name, typed), ident)| {
        let docs = docs::of_declaration(analysis, name, &format!("`const {name}`."));
        let tokens = quote!(#docs pub const #ident: #typed;);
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

/// `u32 = 8`.
fn typed(literal: naga::Literal) -> Option<TokenStream> {
    let integer = |value: i128| Literal::i128_unsuffixed(value).into_token_stream();
    let float = |value: f32| value.is_finite().then(|| Literal::f32_unsuffixed(value));
    let (ty, value) = match literal {
        naga::Literal::Bool(value) => (quote!(bool), quote!(#value)),
        naga::Literal::I16(value) => (quote!(i16), integer(value.into())),
        naga::Literal::U16(value) => (quote!(u16), integer(value.into())),
        naga::Literal::I32(value) => (quote!(i32), integer(value.into())),
        naga::Literal::U32(value) => (quote!(u32), integer(value.into())),
        naga::Literal::I64(value) => (quote!(i64), integer(value.into())),
        naga::Literal::U64(value) => (quote!(u64), integer(value.into())),
        naga::Literal::F16(value) => (quote!(f32), float(value.into())?.into_token_stream()),
        naga::Literal::F32(value) => (quote!(f32), float(value)?.into_token_stream()),
        naga::Literal::F64(value) if value.is_finite() => (
            quote!(f64),
            Literal::f64_unsuffixed(value).into_token_stream(),
        ),
        _ => return None,
    };
    Some(quote!(#ty = #value))
}
