//! The constant expression that links a template.

use proc_macro2::{Literal, Span, TokenStream};
use quote::{quote, quote_spanned};
use vertex_pull_runtime::__private::Template;

use super::Templates;
use super::literal::Quote as _;

/// An expression of type `Shader<'static>`.
///
/// `library` is the path of the `vertex_pull` crate, and `layouts` is a constant slice with a
/// `Layout<'static>` for each slot. The faults of the link are reported at `span`.
pub(super) fn link(
    library: &TokenStream,
    templates: &Templates<'_>,
    layouts: &TokenStream,
    span: Span,
) -> TokenStream {
    let first = link_one(library, &templates.first, layouts, span);
    let Some(fallback) = &templates.fallback else {
        return first;
    };
    // The fallback gets its layouts from the first shader, so a fault of both is reported once.
    let slots = quote!(#library::__private::slots(&__VERTEX_PULL_FIRST));
    let fallback = link_one(library, fallback, &slots, span);
    quote! {{
        const __VERTEX_PULL_FIRST: #library::Shader<'static> = #first;
        static __VERTEX_PULL_FALLBACK: #library::Shader<'static> = #fallback;
        #library::__private::with_fallback(__VERTEX_PULL_FIRST, &__VERTEX_PULL_FALLBACK)
    }}
}

fn link_one(
    library: &TokenStream,
    template: &Template<'_>,
    layouts: &TokenStream,
    span: Span,
) -> TokenStream {
    let [capacity, entries, parameters] = [
        template.capacity(),
        template.entries.len(),
        template.parameters.len(),
    ]
    .map(Literal::usize_unsuffixed);
    let template = template.quote();
    let report = quote!(__vertex_pull_report);
    let fail = quote_spanned!(span=> ::core::panic!("{}", #report.as_str()));
    // Items have no hygiene, so the user's expressions stay outside the block that declares them.
    // The results are statics, or each crate that used the constant would link and store it again.
    quote! {{
        const __VERTEX_PULL_LAYOUTS: &[#library::Layout<'static>] = #layouts;
        {
            use #library::__private as vp;
            const TEMPLATE: &vp::Template<'static> = &#template;
            #[allow(long_running_const_eval)]
            const LINKED: &vp::Linked<#capacity, #entries, #parameters> = &{
                let mut #report = vp::Report::new();
                let __vertex_pull_linked = vp::Linked::new(TEMPLATE, __VERTEX_PULL_LAYOUTS, &mut #report);
                if #report.is_empty() { __vertex_pull_linked } else { #fail }
            };
            static SOURCE: vp::Text<{ LINKED.source().len() }> = vp::Text::new(LINKED.source());
            static TABLES: vp::Tables<#entries, #parameters> = LINKED.tables();
            static SHADER: #library::Shader<'static> =
                TABLES.shader(TEMPLATE, SOURCE.as_str(), __VERTEX_PULL_LAYOUTS);
            SHADER
        }
    }}
}
