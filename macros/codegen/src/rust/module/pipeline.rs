//! `pipeline` and `Pipeline`, and the impls that tell rustc what such a pipeline takes.
//!
//! The impls are on the marker `__Pipeline`, which stands beside `SHADER` and serves every version of wgpu.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use vertex_pull_runtime::reflect::{GroupEntry, Role};

use super::groups::is_made_by_bindings;
use super::per_wgpu::WgpuItem;
use super::structs::Structs;
use super::types::Position;
use crate::rust::literal::Quote as _;
use crate::rust::shader::needed_groups;
use crate::rust::target::RustResolved;

pub(super) fn item(resolved: &RustResolved<'_, '_>, structs: &Structs<'_>) -> WgpuItem<'static> {
    let krate = structs.types.krate;
    let pipeline = resolved.pipeline;
    let entries = resolved.templates.iter().flat_map(|it| it.entries);
    let declared = entries
        .filter(|it| it.role() == Role::Declared)
        .map(GroupEntry::group);
    let own = declared.filter(|index| !pipeline.shared_groups.contains(index));
    let shared = needed_groups(resolved)
        .filter(|it| it.1.owner.is_some())
        .map(|it| it.0);
    let groups: BTreeSet<_> = own
        .chain(shared)
        .filter(|&it| !is_made_by_bindings(resolved, it))
        .collect();

    let number = |index: &u32| {
        let index = index.quote();
        quote!(glue::__private::Number<#index>)
    };
    let mut tokens = TokenStream::new();
    for index in &groups {
        let takes = number(index);
        tokens.extend(if pipeline.shared_groups.contains(index) {
            // As a bound, an owner that lacks the group is reported by the link alone.
            let index = index.quote();
            quote! {
                impl<G> glue::__private::Takes<#takes, G> for super::__Pipeline
                where <Self as #krate::__private::Named<#index>>::Type: glue::__private::Takes<#takes, G> {}
            }
        } else {
            let name = format_ident!("BindGroup{index}");
            quote!(impl glue::__private::Takes<#takes, #name> for super::__Pipeline {})
        });
    }
    let stages = &pipeline.entry_points;
    let kind = match stages.compute {
        Some(_) => quote!(Compute),
        None if stages.vertex.is_some() || !stages.meshes.is_empty() => quote!(Render),
        None => return WgpuItem::own(Vec::new(), tokens),
    };
    let numbers = groups.iter().map(number);
    let immediates = pipeline.immediates().map(|(ty, _)| {
        let types = structs.types.with_prefix(quote!(super::));
        let ty = types.in_a_buffer(ty, Position::Alone);
        quote!(impl glue::__private::TakesImmediates<#ty> for super::__Pipeline {})
    });
    tokens.extend(quote! {
        impl glue::__private::RunsIn<glue::__private::#kind> for super::__Pipeline {}
        impl glue::__private::BeginsWith<(#(#numbers,)*)> for super::__Pipeline {}
        #immediates

        /// A pipeline of this shader. It takes only this shader's groups and immediates.
        pub type Pipeline = glue::Pipeline<super::__Pipeline>;

        /// Returns a builder for a [`Pipeline`]. `program` must be of this shader.
        pub fn pipeline<'a>(program: &'a glue::Program, queue: &wgpu::Queue) -> glue::PipelineBuilder<'a, super::__Pipeline> {
            glue::__private::builder(program, queue, ::core::option::Option::Some(&super::SHADER))
        }
    });
    WgpuItem::own(
        vec![format_ident!("Pipeline"), format_ident!("pipeline")],
        tokens,
    )
}

/// The `impl`s beside the module that name the owners of shared groups. `marker` is the path of this
/// pipeline's.
pub(super) fn owners(
    krate: &TokenStream,
    resolved: &RustResolved<'_, '_>,
    marker: &TokenStream,
) -> Vec<TokenStream> {
    let owners = needed_groups(resolved)
        .filter_map(|(index, group)| Some((index.quote(), group.owner.as_ref()?)));
    let impls = owners.map(|(index, owner)| quote!(impl #krate::__private::Named<#index> for #marker { type Type = #owner; }));
    impls.collect()
}
