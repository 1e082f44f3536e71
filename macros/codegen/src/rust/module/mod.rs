//! The typed module: the item form of the macro, and what build scripts write.
//!
//! Generated code uses absolute paths, and the shader's types are always in upper camel case. So no
//! name from the shader or from the caller can hide anything that generated code uses.

mod constants;
mod docs;
mod groups;
mod overrides;
mod record;
mod structs;
mod types;

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Attribute, Visibility};
use vertex_pull_runtime::Fetch;

use super::layout_spec::{self, LayoutSpec};
use super::shader;
use super::target::{Output, Target};
use crate::error::Error;
use crate::variants::Variants;
use structs::Structs;

/// The `pub mod mesh` of a module.
pub struct Head {
    /// The caller's own.
    pub attributes: Vec<Attribute>,
    /// Its visibility.
    pub visibility: Visibility,
    /// Its name.
    pub name: Ident,
}

impl Head {
    /// The module with these items.
    #[must_use]
    pub fn around(&self, items: &TokenStream) -> TokenStream {
        let Self {
            attributes,
            visibility,
            name,
        } = self;
        quote!(#(#attributes)* #visibility mod #name { #items })
    }
}

impl std::fmt::Debug for Head {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "mod {}", self.name)
    }
}

/// A module with the shader and its typed bindings, and an `impl` beside it.
pub fn module(target: &Target<'_>, head: &Head) -> Result<Output, Error> {
    target.with_variants(|variants| write(target, head, variants))
}

fn write(
    target: &Target<'_>,
    head: &Head,
    variants: &Variants<'_, '_, LayoutSpec>,
) -> Result<TokenStream, Error> {
    let krate = target.krate;
    let name = &head.name;
    let pipeline = &variants.all[0].pipeline;
    let structs = Structs::new(krate, pipeline, &variants.layouts)?;
    let layouts = layout_spec::slice(krate, &variants.layouts, |input| {
        let ident = structs.written(input);
        Ok(quote!(#name::#ident))
    })?;
    let carried = quote!(<__Buffers as #krate::__private::Buffers>::LAYOUTS);
    let shader = shader::link(target, &variants.all, &carried);
    // If any variant puts pulled buffers in a group, only bindings can make that group.
    let pulled = variants
        .all
        .iter()
        .find(|variant| variant.pipeline.fetch != Fetch::Native);
    let template = &pulled.unwrap_or(&variants.all[0]).template;

    let items = [
        constants::entry_points(pipeline, template),
        constants::declared(pipeline.analysis),
        overrides::write(pipeline.analysis, template.outline.overrides),
        structs.write(),
        groups::write(krate, pipeline.analysis, template.entries),
    ];
    // Linking `alloc` asks for an allocator, which a module without a `Vec` has no use for.
    let has_vectors = structs.has_a_tail() || !template.outline.overrides.is_empty();
    let alloc = has_vectors.then(|| {
        quote!(
            extern crate alloc;
            use alloc::vec::Vec as __Vec;
        )
    });
    let docs = docs::of_module(pipeline.analysis);
    let lints = lints();
    let module = head.around(&quote! {
        #alloc

        #(#items)*

        /// The WGSL, and all that a pipeline needs to know about it.
        pub const SHADER: #krate::Shader<'static> = #shader;

        pub(super) struct __Buffers;
    });
    let conditions = head
        .attributes
        .iter()
        .filter(|attribute| attribute.path().is_ident("cfg"));
    // The caller's own documentation stands in for the generated one.
    let is_documented = head
        .attributes
        .iter()
        .any(|attribute| attribute.path().is_ident("doc"));
    let docs = (!is_documented).then_some(docs);
    let is_deprecated = head
        .attributes
        .iter()
        .any(|attribute| attribute.path().is_ident("deprecated"));
    let allow_deprecated = is_deprecated.then(|| quote!(#[allow(deprecated)]));
    Ok(quote! {
        #docs
        #lints
        #module

        #(#conditions)*
        #allow_deprecated
        impl #krate::__private::Buffers for #name::__Buffers {
            const LAYOUTS: &'static [#krate::Layout<'static>] = #layouts;
        }
    })
}

/// The lints that would judge the shader's names, numbers, sizes and comments. Every other lint
/// holds. None of rustc's own is here, because a caller may have forbidden it.
fn lints() -> TokenStream {
    quote! {
        #[allow(rustdoc::bare_urls)]
        #[allow(
            clippy::approx_constant,
            clippy::disallowed_names,
            clippy::doc_lazy_continuation,
            clippy::doc_link_with_quotes,
            clippy::doc_markdown,
            clippy::just_underscores_and_digits,
            clippy::large_stack_arrays,
            clippy::large_types_passed_by_value,
            clippy::many_single_char_names,
            clippy::module_inception,
            clippy::pub_underscore_fields,
            clippy::similar_names,
            clippy::struct_excessive_bools,
            clippy::struct_field_names,
            clippy::too_many_arguments,
            clippy::too_many_lines,
            clippy::trivially_copy_pass_by_ref,
            clippy::unicode_not_nfc,
            clippy::unreadable_literal,
            clippy::upper_case_acronyms,
            clippy::used_underscore_binding
        )]
    }
}
