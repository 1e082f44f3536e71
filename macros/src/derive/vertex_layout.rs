//! Writes the `impl` of `VertexLayout`.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Generics, Ident, Member, parse_quote};

use super::check::FieldGroup;
use super::describe::{self, allow_deprecated, krate, span};
use super::parse::{Field, Item, name};

pub(super) fn implementation(item: &Item, groups: &[FieldGroup]) -> TokenStream {
    let krate = krate(item);
    let size = if let Some(remote) = &item.options.remote {
        quote!(#krate::__private::stored_form!(#remote).size(::core::mem::size_of::<#remote>()))
    } else {
        quote!(::core::mem::size_of::<Self>())
    };
    let remote = item.options.remote.is_some();
    let placement = quote!(Measured { size: #size, remote: #remote });
    let fields = groups.iter().map(|group| field(item, group));
    // Nothing else uses a mirror's fields, and `offset_of!` counts as a use.
    let mirrored = item.fields.iter().filter(|_| remote).map(|f| &f.member);
    let prelude = quote!(#(let _ = ::core::mem::offset_of!(Self, #mirrored);)*);
    let body = describe::layout(item, groups, &prelude, &placement, fields);
    let mut tokens = implement(item, &bounded(item, groups), &body);

    // rustc evaluates an associated constant only where it is used.
    if parameters(item.generics).is_empty() {
        let name = item.name;
        let allow = allow_deprecated(item);
        let lifetimes = item.generics.lifetimes().map(|_| quote!('static));
        tokens.extend(quote! {
            #allow
            const _: #krate::Layout<'static> =
                <#name<#(#lifetimes),*> as #krate::VertexLayout>::LAYOUT;
        });
    }
    tokens
}

pub(super) fn stand_in(item: &Item, errors: &TokenStream) -> TokenStream {
    implement(item, item.generics, &quote!({ #errors }))
}

fn implement(item: &Item, generics: &Generics, layout: &TokenStream) -> TokenStream {
    let krate = krate(item);
    let name = item.name;
    let allow = allow_deprecated(item);
    let (impl_generics, type_generics, where_clause) = generics.split_for_impl();
    quote! {
        #[automatically_derived]
        #allow
        impl #impl_generics #krate::VertexLayout for #name #type_generics #where_clause {
            const LAYOUT: #krate::Layout<'static> = #layout;
        }
    }
}

/// The runtime's `Field`.
fn field(item: &Item, group: &FieldGroup) -> TokenStream {
    let krate = krate(item);
    let Field { ty, options, .. } = group.first;
    if options.keys.written.is_empty() && item.options.remote.is_none() {
        let name = name(&group.first.member);
        let member = member(group.first);
        return quote! {
            #krate::__private::Field::inferred(
                #name,
                ::core::mem::offset_of!(Self, #member),
                ::core::mem::size_of::<#ty>(),
                &<#ty as #krate::VertexField>::FORMAT,
            )
        };
    }
    let reading = if let Some(formats) = &options.format {
        let formats = describe::formats(item, formats);
        quote!(Written #formats)
    } else {
        quote! {
            Inferred {
                format: &<#ty as #krate::VertexField>::FORMAT,
                size: ::core::mem::size_of::<#ty>(),
            }
        }
    };
    let reading = quote!(#krate::__private::Reading::#reading);
    describe::field(item, group, &reading, |field| place(item, field))
}

/// The runtime's `Place`.
fn place(item: &Item, field: &Field) -> TokenStream {
    let krate = krate(item);
    let ty = field.ty;
    let name = name(&field.member);
    let member = member(field);
    let (offset, size) = match &item.options.remote {
        Some(remote) => {
            let form = quote!(#krate::__private::stored_form!(#remote));
            let key = member.to_token_stream().to_string();
            let size = quote!(#krate::__private::size_of_field::<#remote, _>(|__it| &raw const (*__it).#member));
            (
                quote!(#form.offset_of(#key, ::core::mem::offset_of!(#remote, #member))),
                quote!(#form.size_of(#key, #size)),
            )
        }
        None => (
            quote!(::core::mem::offset_of!(Self, #member)),
            quote!(::core::mem::size_of::<#ty>()),
        ),
    };
    quote!(#krate::__private::Place { name: #name, offset: #offset, size: #size })
}

/// The field's name, or its index at the span of its type.
fn member(field: &Field) -> Member {
    let mut member = field.member.clone();
    if let Member::Unnamed(index) = &mut member {
        index.span = span(field);
    }
    member
}

/// The struct's generics, with a bound for each field whose format follows from a generic type.
fn bounded(item: &Item, groups: &[FieldGroup]) -> Generics {
    let krate = krate(item);
    let parameters = parameters(item.generics);
    let mut generics = item.generics.clone();
    for FieldGroup { first, .. } in groups {
        let ty = first.ty;
        if first.options.format.is_none() && mentions(ty.to_token_stream(), &parameters) {
            let bound = parse_quote!(#ty: #krate::VertexField);
            generics.make_where_clause().predicates.push(bound);
        }
    }
    generics
}

/// The type and constant parameters.
fn parameters(generics: &Generics) -> Vec<&Ident> {
    let types = generics.type_params().map(|p| &p.ident);
    let constants = generics.const_params().map(|p| &p.ident);
    types.chain(constants).collect()
}

fn mentions(tokens: TokenStream, names: &[&Ident]) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(ident) => names.contains(&&ident),
        TokenTree::Group(group) => mentions(group.stream(), names),
        TokenTree::Punct(_) | TokenTree::Literal(_) => false,
    })
}
