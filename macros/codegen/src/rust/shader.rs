//! The constant expression that links a template.

use std::cmp::Reverse;

use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};
use vertex_pull_runtime::__private::Template;

use super::layout_spec::{self, needs_a_module};
use super::literal::Quote as _;
use super::target::{GroupSpec, Output, RustResolved, Target};
use crate::error::Error;

/// A constant expression of type `Shader<'static>`: the expression form of the macro.
pub fn expression(target: &Target<'_>) -> Result<Output, Error> {
    target.resolve(|pipelines| {
        let resolved = &pipelines[0];
        let written = |name: &str| Err(needs_a_module(name));
        let layouts = layout_spec::slice(target.krate, &resolved.layouts, written)?;
        Ok(link(
            target,
            &resolved.templates,
            &layouts,
            groups(resolved).as_ref(),
        ))
    })
}

/// The shared groups. One of several `pipelines` goes without a group in which it has no binding, so
/// that its passes need not set that group.
pub(super) fn needed_groups<'r>(
    resolved: &'r RustResolved<'_, '_>,
) -> impl Iterator<Item = &'r (u32, GroupSpec)> {
    resolved.groups.iter().filter(|(index, _)| {
        let mut entries = resolved.templates.iter().flat_map(|it| it.entries);
        resolved.pipeline.name.is_none() || entries.any(|it| it.group() == *index)
    })
}

/// A constant slice of the shared groups, if there are any.
pub(super) fn groups(resolved: &RustResolved<'_, '_>) -> Option<TokenStream> {
    let groups: Vec<_> = needed_groups(resolved).map(|it| &it.1.entries).collect();
    (!groups.is_empty()).then(|| quote!(&[#(#groups),*]))
}

/// A `Shader` from the template of the first fetch, and from that of the fallback if there is one.
///
/// `layouts` is a constant slice with the `Layout<'static>` of each slot.
pub(super) fn link(
    target: &Target<'_>,
    templates: &[Template<'_>],
    layouts: &TokenStream,
    groups: Option<&TokenStream>,
) -> TokenStream {
    let krate = target.krate;
    let [first, fallback] = templates else {
        return link_one(target, &templates[0], None, layouts, groups);
    };
    let text = shared_text(templates);
    let first = link_one(target, first, Some(&text), layouts, groups);
    // The fallback gets its layouts from the first shader, so a fault of both is reported once.
    let layouts = quote!(#krate::__private::layouts(&__VERTEX_PULL_FIRST));
    let fallback = link_one(target, fallback, Some(&text), &layouts, groups);
    quote! {{
        const __VERTEX_PULL_TEXT: &::core::primitive::str = #text;
        const __VERTEX_PULL_FIRST: #krate::Shader<'static> = #first;
        static __VERTEX_PULL_FALLBACK: #krate::Shader<'static> = #fallback;
        #krate::__private::with_fallback(__VERTEX_PULL_FIRST, &__VERTEX_PULL_FALLBACK)
    }}
}

/// A text that holds every piece of `templates`. The shorter pieces are mostly inside the longer.
fn shared_text(templates: &[Template<'_>]) -> String {
    let mut pieces: Vec<_> = templates.iter().flat_map(Template::pieces).collect();
    pieces.sort_by_key(|piece| Reverse(piece.len()));
    let mut text = String::new();
    for piece in pieces {
        if !text.contains(piece) {
            text += piece;
        }
    }
    text
}

/// `shared` is the value of `__VERTEX_PULL_TEXT`, if that constant holds the template's pieces.
fn link_one(
    target: &Target<'_>,
    template: &Template<'_>,
    shared: Option<&str>,
    layouts: &TokenStream,
    groups: Option<&TokenStream>,
) -> TokenStream {
    let Target { krate, span, .. } = *target;
    let [capacity, entries, parameters] = [
        template.likely_length(),
        template.entries.len(),
        template.parameters.len(),
    ]
    .map(Literal::usize_unsuffixed);
    let name = quote!(__VERTEX_PULL_GROUPS);
    let declare_groups = groups
        .map(|groups| quote!(const #name: &[#krate::__private::SharedGroup<'static>] = #groups;));
    let (groups, entries) = match groups {
        Some(_) => (
            name.clone(),
            quote!({ #entries + vp::shared_entries(#name) }),
        ),
        None => (quote!(&[]), quote!(#entries)),
    };
    let template = match shared {
        None => template.quote(),
        Some(shared) => {
            let start = |piece| shared.find(piece).expect("`shared_text` holds every piece");
            let pieces = template.pieces().map(|it| (start(it), it.len())).quote();
            let rest = template.cut_from("", [(0, 0); 4]).quote();
            quote!(#rest.cut_from(__VERTEX_PULL_TEXT, #pieces)).into()
        }
    };
    let report = quote!(__vertex_pull_report);
    let fail = quote_spanned!(span=> ::core::panic!("{}", #report.as_str()));
    // Items have no hygiene, so the user's expressions stay outside the block that declares them.
    // The results are statics, or each crate that used the constant would link and store it again.
    quote! {{
        const __VERTEX_PULL_LAYOUTS: &[#krate::Layout<'static>] = #layouts;
        #declare_groups
        {
            use #krate::__private as vp;
            const TEMPLATE: &vp::Template<'static> = &#template;
            #[allow(long_running_const_eval)]
            const LINKED: &vp::Linked<#capacity, #entries, #parameters> = &{
                let mut #report = vp::Report::new();
                let __vertex_pull_linked = vp::Linked::new(TEMPLATE, __VERTEX_PULL_LAYOUTS, #groups, &mut #report);
                if #report.is_empty() { __vertex_pull_linked } else { #fail }
            };
            static SOURCE: vp::Text<{ LINKED.length }> = LINKED.source(TEMPLATE, __VERTEX_PULL_LAYOUTS, #groups);
            static TABLES: vp::Tables<#entries, #parameters> = LINKED.tables();
            static SHADER: #krate::Shader<'static> =
                TABLES.shader(TEMPLATE, SOURCE.as_str(), __VERTEX_PULL_LAYOUTS);
            SHADER
        }
    }}
}
