//! The twin of a generated struct: `CameraMembers` has the members of `Camera` and no padding.
//!
//! A twin is built by naming every member, so that a member that is added stops the build. serde
//! goes through the twin too, and so never sees padding.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::record::{Record, RecordField};
use super::types::{Direction, Types, Use};

fn is_serde(derive: &TokenStream) -> bool {
    let path = derive.to_string();
    let last = path.rsplit(':').next().map(str::trim);
    matches!(last, Some("Serialize" | "Deserialize"))
}

/// The attributes that the option `derives` puts on the struct itself.
pub(super) fn derive_attributes(twin: &Ident, derives: &[TokenStream]) -> TokenStream {
    let twin = twin.to_string();
    let through_twin = derives
        .iter()
        .any(is_serde)
        .then(|| quote!(#[serde(from = #twin, into = #twin)]));
    quote!(#(#[derive(#derives)])* #through_twin)
}

pub(super) fn write(
    record: &Record,
    twin: &Ident,
    types: &Types<'_>,
    derives: &[TokenStream],
) -> TokenStream {
    let name = &record.ident;
    let fields = record.fields.iter().map(
        |RecordField {
             ident, docs, ty, ..
         }| {
            let ty = types.natural(*ty);
            quote!(#docs pub #ident: #ty)
        },
    );
    let converted = |direction| {
        record
            .fields
            .iter()
            .map(move |RecordField { ident, ty, .. }| {
                let value = quote!(value.#ident);
                types
                    .convert(Use::member(*ty), &value, direction)
                    .unwrap_or(value)
            })
    };
    let value = if record.fields.is_empty() {
        quote!(_)
    } else {
        quote!(value)
    };
    let stored = converted(Direction::ToStored);
    let serde: Vec<_> = derives.iter().filter(|it| is_serde(it)).collect();
    let back = (!serde.is_empty()).then(|| {
        let idents = record.fields.iter().map(|field| &field.ident);
        let natural = converted(Direction::ToNatural);
        quote! {
            impl ::core::convert::From<#name> for #twin {
                fn from(#value: #name) -> Self {
                    Self { #(#idents: #natural),* }
                }
            }
        }
    });
    let docs = format!(" The members of [`struct@{name}`], without padding. Convert with `into`.");
    quote! {
        #[doc = #docs]
        #[derive(::core::fmt::Debug #(, #serde)*)]
        pub struct #twin { #(#fields),* }

        impl ::core::convert::From<#twin> for #name {
            fn from(#value: #twin) -> Self {
                Self::new(#(#stored),*)
            }
        }

        #back
    }
}
