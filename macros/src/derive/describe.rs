//! Describes a struct to the runtime, in the same way for both derives.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Ident, Member};

use super::check::FieldGroup;
use super::parse::{Field, Item};
use super::values::Formats;

/// A constant expression for the struct's layout, which panics at the first field that has a fault.
///
/// `prelude` is statements. `placement` is a variant of the runtime's `Placement`, and `fields` has
/// a runtime's `Field` for each of `groups`.
pub(super) fn layout(
    item: &Item,
    groups: &[FieldGroup],
    prelude: &TokenStream,
    placement: &TokenStream,
    fields: impl Iterator<Item = TokenStream>,
) -> TokenStream {
    let krate = krate(item);
    let options = &item.options;
    let name = item.name.unraw().to_string();
    let step = options.step.as_ref();
    let step = option(step.map(|step| quote!(#krate::StepMode::#step)));
    let divisor = option(options.divisor.as_ref());
    let location = option(options.location.as_ref());
    let description = quote! {
        #krate::__private::Struct {
            name: #name,
            placement: #krate::__private::Placement::#placement,
            step: #step,
            divisor: #divisor,
            location: #location,
            fields: &[#(#fields),*],
        }
    };

    // The panic is here and not in the runtime, so that rustc points at the field and at nothing
    // else. A pattern would match a constant of the same name, hence the underscores.
    let faults = Ident::new("__faults", Span::mixed_site());
    let panic = |span| quote_spanned!(span=> ::core::panic!("{}", #faults.message()));
    let at_fields = groups.iter().map(|group| panic(span(group.first)));
    let at_struct = panic(item.name.span());
    let index = 0..groups.len();
    quote! {
        match &const { #prelude #description.flatten() } {
            ::core::result::Result::Ok(__flat) => __flat.layout(),
            ::core::result::Result::Err(#faults) => match #faults.field() {
                #(::core::option::Option::Some(#index) => #at_fields,)*
                _ => #at_struct,
            },
        }
    }
}

/// The runtime's `Field`. `place` gives the runtime's `Place`.
pub(super) fn field(
    item: &Item,
    group: &FieldGroup,
    reading: &TokenStream,
    place: impl Fn(&Field) -> TokenStream,
) -> TokenStream {
    let krate = krate(item);
    let options = &group.first.options;
    let first = place(group.first);
    let covered = group.covered.iter().map(&place);
    let location = option(options.location.as_ref());
    let pad = options
        .pad
        .as_ref()
        .map_or(quote!(0), ToTokens::to_token_stream);
    quote! {
        #krate::__private::Field {
            first: #first,
            covered: &[#(#covered),*],
            location: #location,
            pad: #pad,
            reading: #reading,
        }
    }
}

/// The fields of a variant that holds a list of formats, in their braces.
pub(super) fn formats(item: &Item, Formats { list, repeat }: &Formats) -> TokenStream {
    let krate = krate(item);
    let list = list.iter().map(|path| {
        let prefix = path.get_ident().map(|_| quote!(#krate::Format::));
        quote!(#prefix #path)
    });
    let repeat = repeat.as_ref().map_or(quote!(1), ToTokens::to_token_stream);
    quote!({ formats: &[#(#list),*], repeat: #repeat })
}

/// Only for a struct that needs the attribute, which is an error under `#[forbid(deprecated)]`.
pub(super) fn allow_deprecated(item: &Item) -> Option<TokenStream> {
    item.has_deprecation.then(|| quote!(#[allow(deprecated)]))
}

/// Where errors about a field point.
pub(super) fn span(field: &Field) -> Span {
    match &field.member {
        Member::Named(ident) => ident.span(),
        Member::Unnamed(_) => field.ty.span(),
    }
}

pub(super) fn krate(item: &Item) -> TokenStream {
    let path = item.options.krate.as_ref();
    path.map_or_else(|| quote!(::vertex_pull), ToTokens::to_token_stream)
}

pub(super) fn option(value: Option<impl ToTokens>) -> TokenStream {
    value.map_or_else(
        || quote!(::core::option::Option::None),
        |value| quote!(::core::option::Option::Some(#value)),
    )
}
