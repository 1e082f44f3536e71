//! `TypedGroupN`: the twin of `GroupN` whose buffers have the Rust types of their contents.
//!
//! It is a struct of its own because code may rely on the fields of `GroupN` being `BufferBinding`s.

use naga::{ArraySize, TypeInner};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use vertex_pull_runtime::reflect::{BufferKind, GroupEntry, Resource, Role};

use super::docs;
use super::groups::Group;
use super::per_wgpu::WgpuItem;
use super::structs::Structs;
use super::types::Use;
use crate::pipeline::Pipeline;
use crate::reflect::declared::Declared;
use crate::reflect::std140;
use crate::rust::literal::Quote as _;

/// The types of each group that has bindings of the shader's, unless another module owns the group.
pub(super) fn items<'a>(
    pipeline: &Pipeline<'_>,
    structs: &Structs<'_>,
    entries: &[GroupEntry<'a>],
) -> Vec<WgpuItem<'a>> {
    let groups = entries.chunk_by(|a, b| a.group() == b.group());
    let own = groups.filter(|entries| !pipeline.shared_groups.contains(&entries[0].group()));
    let items = own.filter_map(|entries| {
        let group = Group::new(structs, entries)?;
        let typed = typed(&group, structs);
        let declared = entries
            .iter()
            .filter(|entry| entry.role() == Role::Declared);
        Some(WgpuItem {
            names: group
                .names()
                .into_iter()
                .chain(typed.as_ref().map(|(name, _)| name.clone()))
                .collect(),
            entries: declared.copied().collect(),
            tokens: [group.write()]
                .into_iter()
                .chain(typed.map(|(_, tokens)| tokens))
                .collect(),
        })
    });
    items.collect()
}

/// The name and the items of the group's twin that takes typed buffers, if it has any buffer.
fn typed(group: &Group<'_>, structs: &Structs<'_>) -> Option<(Ident, TokenStream)> {
    let types = structs.types.with_prefix(quote!(super::));
    let module = &structs.analysis.module;
    let mut fields = Vec::new();
    let mut values = Vec::new();
    let mut misread_on_gl = Vec::new();
    let mut has_a_buffer = false;
    for (entry, ident) in &group.fields {
        let variable = Declared::all(module)
            .find(|it| it.name == entry.name())?
            .variable;
        let (Resource::Buffer { kind, .. }, None) = (entry.resource(), entry.count()) else {
            fields.push(group.field(entry, ident).0);
            values.push(quote!(#ident: self.#ident));
            continue;
        };
        let contents = match module.types[variable.ty].inner {
            TypeInner::Array {
                base,
                size: ArraySize::Dynamic,
                ..
            } => {
                let element = types.stored(Use::element(base));
                quote!([#element])
            }
            _ => types.stored(Use::member(variable.ty)),
        };
        let ty = if kind == BufferKind::Uniform {
            quote!(&'a glue::Uniform<#contents>)
        } else {
            quote!(&'a glue::Storage<#contents>)
        };
        if kind == BufferKind::Uniform && !std140::agrees(module, variable.ty) {
            misread_on_gl.push(entry.name());
        }
        has_a_buffer = true;
        let docs = docs::of_declaration(
            structs.analysis,
            entry.name(),
            &format!("`@binding({}) {}`.", entry.binding(), entry.name()),
        );
        fields.push(quote!(#docs pub #ident: #ty));
        values.push(quote!(#ident: self.#ident.binding()));
    }
    let Group {
        index, is_shared, ..
    } = *group;
    let name = format_ident!("TypedGroup{}", index);
    let group = format_ident!("Group{}", index);
    let made = format_ident!("BindGroup{}", index);
    let number = index.quote();
    let arguments =
        quote!(&super::SHADER, #number, &self.untyped().entries(), &[#(#misread_on_gl),*]);
    let errors = quote! {
        ///
        /// # Errors
        ///
        /// If a resource does not fit its binding, or if OpenGL would read a uniform from the wrong offsets.
    };
    let create = (!is_shared).then(|| {
        quote! {
            /// Creates the bind group.
            #errors
            pub fn create(&self, device: &wgpu::Device) -> ::core::result::Result<#made, glue::Error> {
                glue::__private::create_typed_group(device, #arguments).map(#made)
            }
        }
    });
    let docs = format!(
        " [`{group}`] with typed buffers, so that a buffer of the wrong type does not compile."
    );
    let tokens = quote! {
        #[doc = #docs]
        #[derive(::core::fmt::Debug)]
        pub struct #name<'a> { #(#fields),* }

        impl<'a> #name<'a> {
            /// The same resources, without their types.
            #[must_use]
            pub fn untyped(&self) -> #group<'a> {
                #group { #(#values),* }
            }

            /// Returns a `BindingsBuilder` that has these resources. The finished `Bindings` create and set this group.
            #errors
            pub fn bindings<'p>(&self, program: &'p glue::Program) -> ::core::result::Result<glue::BindingsBuilder<'p>, glue::Error> {
                glue::__private::typed_bindings(program, #arguments)
            }

            #create
        }
    };
    has_a_buffer.then_some((name, tokens))
}
