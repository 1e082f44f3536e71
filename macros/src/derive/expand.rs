//! Writes the `impl`.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Error, Generics, Ident, Member, parse_quote};

use super::check::FieldGroup;
use super::parse::{Field, Formats, Item, name};

pub(super) fn layout(item: &Item, groups: &[FieldGroup]) -> TokenStream {
    let krate = krate(item);
    let description = description(item, groups);

    // The panic is here and not in the runtime, so that rustc points at the field and at nothing
    // else. A pattern would match a constant of the same name, hence the underscores.
    let faults = Ident::new("__faults", Span::mixed_site());
    let panic = |span| quote_spanned!(span=> ::core::panic!("{}", #faults.message()));
    let at_fields = groups.iter().map(|group| panic(span(group.first)));
    let at_struct = panic(item.name.span());
    let index = 0..groups.len();

    let body = quote! {
        match &const { #description.flatten() } {
            ::core::result::Result::Ok(__flat) => __flat.layout(),
            ::core::result::Result::Err(#faults) => match #faults.field() {
                #(::core::option::Option::Some(#index) => #at_fields,)*
                _ => #at_struct,
            },
        }
    };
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

/// An `impl` whose constant is the errors. rustc says nothing more about code that uses it, where
/// a missing `impl` or an empty layout would set off further errors.
pub(super) fn stand_in(item: &Item, errors: Vec<Error>) -> TokenStream {
    let errors = errors.into_iter().map(Error::into_compile_error);
    if item.options.keys.get("crate").is_some() && item.options.krate.is_none() {
        // Without the crate's path the trait cannot be named.
        return errors.collect();
    }
    implement(item, item.generics, &quote!({ #(#errors)* }))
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

/// Only for a struct that needs the attribute, which is an error under `#[forbid(deprecated)]`.
fn allow_deprecated(item: &Item) -> Option<TokenStream> {
    item.has_deprecation.then(|| quote!(#[allow(deprecated)]))
}

/// The runtime's `Struct`.
fn description(item: &Item, groups: &[FieldGroup]) -> TokenStream {
    let krate = krate(item);
    let options = &item.options;
    let name = item.name.unraw().to_string();
    let (measured, remote) = match &options.remote {
        Some(remote) => (quote!(#remote), true),
        None => (quote!(Self), false),
    };
    let step = option(
        options
            .step
            .as_ref()
            .map(|step| quote!(#krate::StepMode::#step)),
    );
    let divisor = option(options.divisor.as_ref());
    let location = option(options.location.as_ref());
    let fields = groups.iter().map(|group| field(item, group));
    // Nothing else uses a mirror's fields, and `offset_of!` counts as a use.
    let mirrored = item.fields.iter().filter(|_| remote).map(|f| &f.member);
    quote! {
        #(let _ = ::core::mem::offset_of!(Self, #mirrored);)*
        #krate::__private::Struct {
            name: #name,
            size: ::core::mem::size_of::<#measured>(),
            remote: #remote,
            step: #step,
            divisor: #divisor,
            location: #location,
            fields: &[#(#fields),*],
        }
    }
}

/// The runtime's `Field`.
fn field(item: &Item, group: &FieldGroup) -> TokenStream {
    let krate = krate(item);
    let Field { ty, options, .. } = group.first;
    let first = place(item, group.first);
    let covered = group.covered.iter().map(|f| place(item, f));
    let location = option(options.location.as_ref());
    let reading = if let Some(Formats { list, repeat }) = &options.format {
        let list = list.iter().map(|path| {
            let prefix = path.get_ident().map(|_| quote!(#krate::Format::));
            quote!(#prefix #path)
        });
        let repeat = repeat.as_ref().map_or(quote!(1), ToTokens::to_token_stream);
        quote!(Written { formats: &[#(#list),*], repeat: #repeat })
    } else {
        quote! {
            Inferred {
                format: &<#ty as #krate::VertexField>::FORMAT,
                size: ::core::mem::size_of::<#ty>(),
            }
        }
    };
    quote! {
        #krate::__private::Field {
            first: #first,
            covered: &[#(#covered),*],
            location: #location,
            reading: #krate::__private::Reading::#reading,
        }
    }
}

/// The runtime's `Place`.
fn place(item: &Item, field: &Field) -> TokenStream {
    let krate = krate(item);
    let ty = field.ty;
    let name = name(&field.member);
    let mut member = field.member.clone();
    if let Member::Unnamed(index) = &mut member {
        index.span = span(field);
    }
    let (offset, size) = match &item.options.remote {
        Some(remote) => (
            quote!(::core::mem::offset_of!(#remote, #member)),
            quote!(#krate::__private::size_of_field::<#remote, _>(|__it| &raw const (*__it).#member)),
        ),
        None => (
            quote!(::core::mem::offset_of!(Self, #member)),
            quote!(::core::mem::size_of::<#ty>()),
        ),
    };
    quote!(#krate::__private::Place { name: #name, offset: #offset, size: #size })
}

/// Where errors about a field point.
fn span(field: &Field) -> Span {
    match &field.member {
        Member::Named(ident) => ident.span(),
        Member::Unnamed(_) => field.ty.span(),
    }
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

fn krate(item: &Item) -> TokenStream {
    let path = item.options.krate.as_ref();
    path.map_or_else(|| quote!(::vertex_pull), ToTokens::to_token_stream)
}

fn option(value: Option<impl ToTokens>) -> TokenStream {
    value.map_or_else(
        || quote!(::core::option::Option::None),
        |value| quote!(::core::option::Option::Some(#value)),
    )
}
