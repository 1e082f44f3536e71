//! What stands before the braces of a module.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Attribute, Visibility};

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
    pub(super) fn attributes_named(&self, name: &'static str) -> impl Iterator<Item = &Attribute> {
        self.attributes
            .iter()
            .filter(move |attribute| attribute.path().is_ident(name))
    }

    /// The attributes that each item beside the module needs.
    pub(super) fn attributes_beside(&self) -> TokenStream {
        let conditions = self.attributes_named("cfg");
        let deprecated = self
            .attributes_named("deprecated")
            .map(|_| quote!(#[allow(deprecated)]));
        quote!(#(#conditions)* #(#deprecated)*)
    }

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

/// The lints that would judge the shader's names, numbers, sizes and comments. Every other lint
/// holds. None of rustc's own is here, because a caller may have forbidden it.
/// `cfg_attr` spares rustc from looking up names that only clippy needs.
pub(super) fn lints() -> TokenStream {
    quote! {
        #[allow(rustdoc::bare_urls)]
        #[cfg_attr(clippy, allow(
            clippy::approx_constant,
            clippy::disallowed_names,
            clippy::doc_lazy_continuation,
            clippy::doc_link_with_quotes,
            clippy::doc_markdown,
            clippy::excessive_precision,
            clippy::just_underscores_and_digits,
            clippy::large_const_arrays,
            clippy::large_stack_arrays,
            clippy::large_types_passed_by_value,
            clippy::many_single_char_names,
            clippy::module_inception,
            clippy::pub_underscore_fields,
            clippy::redundant_closure,
            clippy::redundant_closure_for_method_calls,
            clippy::similar_names,
            clippy::struct_excessive_bools,
            clippy::struct_field_names,
            clippy::too_many_arguments,
            clippy::too_many_lines,
            clippy::trivially_copy_pass_by_ref,
            clippy::unicode_not_nfc,
            clippy::unreadable_literal,
            clippy::upper_case_acronyms,
            clippy::used_underscore_binding,
            clippy::wrong_self_convention
        ))]
    }
}
