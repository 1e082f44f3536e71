//! One struct whose members are stored at given offsets.

use naga::{Handle, Type};
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use vertex_pull_runtime::{Attribute, Layout, StepMode};

use super::types::Types;
use crate::rust::literal::Quote as _;

pub(super) struct Record {
    pub(super) ident: Ident,
    pub(super) docs: TokenStream,
    pub(super) fields: Vec<RecordField>,
    pub(super) tail: Option<Tail>,
    /// Of the stored form, which ends where a tail starts.
    pub(super) size: u32,
    /// If it feeds vertex inputs.
    pub(super) input: Option<(StepMode, Vec<Attribute>)>,
}

pub(super) struct RecordField {
    pub(super) ident: Ident,
    pub(super) docs: TokenStream,
    pub(super) ty: Handle<Type>,
    pub(super) offset: u32,
}

/// A runtime-sized array. It is no field, so that the struct has a size.
pub(super) struct Tail {
    pub(super) ident: Ident,
    pub(super) docs: TokenStream,
    pub(super) element: TokenStream,
    /// The fewest bytes of the whole struct that may be bound.
    pub(super) least: u32,
}

impl Record {
    /// Writes the struct, with `derives` of the caller's.
    pub(super) fn write(&self, types: &Types<'_>, derives: &[TokenStream]) -> TokenStream {
        let krate = types.krate;
        let fields = self.fields.iter().map(|field| {
            let RecordField { ident, docs, .. } = field;
            let offset = field.offset.quote();
            let size = types.size(field.ty).quote();
            let is_half = types.is_half(field.ty);
            let encoding = types.encoding(field.ty);
            let ty = types.natural(field.ty);
            quote!(#[at(#offset, #size, #is_half, #encoding)] #docs pub #ident: #ty)
        });
        let Self { ident, docs, .. } = self;
        let size = self.size.quote();
        let bytes = self.bytes(krate);
        let layout = self.vertex_layout(krate);
        quote! {
            #krate::__private::padded_struct! {
                #[size(#size)]
                #docs
                #[derive(::core::fmt::Debug, ::core::cmp::PartialEq #(, #derives)*)]
                pub struct #ident { #(#fields),* }
            }

            #bytes
            #layout
        }
    }

    /// `to_bytes`, and all that a tail needs.
    fn bytes(&self, krate: &TokenStream) -> TokenStream {
        let record = &self.ident;
        let size = self.size.quote();
        let Some(Tail {
            ident,
            docs,
            element,
            least,
        }) = &self.tail
        else {
            return quote! {
                impl #record {
                    /// The bytes that the shader reads, for `set_immediates` or a buffer of your own.
                    #[must_use]
                    #[inline]
                    pub fn to_bytes(&self) -> [u8; #size] {
                        #krate::__private::Pad::pad(self)
                    }
                }
            };
        };
        let least = least.quote();
        quote! {
            impl #record {
                /// The byte at which the runtime-sized array starts.
                pub const TAIL_OFFSET: usize = #size;

                /// The bytes of the whole struct: these members, then the runtime-sized array.
                ///
                /// The bytes are padded with zeroes to the minimum binding size, and to a multiple of 4.
                /// `arrayLength` also counts any elements that fit in that padding.
                ///
                #docs
                #[must_use]
                #[inline]
                pub fn to_bytes(&self, #ident: &[#element]) -> __Vec<u8> {
                    #krate::__private::bytes_with_tail(self, #ident)
                }
            }

            impl #krate::__private::HasTail for #record {
                type Element = #element;
                const LEAST: usize = #least;
            }
        }
    }

    fn vertex_layout(&self, krate: &TokenStream) -> Option<TokenStream> {
        let (ident, (step, attributes)) = (&self.ident, self.input.as_ref()?);
        let layout = Layout::new(self.size, *step, attributes).quote();
        Some(quote! {
            impl #krate::VertexLayout for #ident {
                const LAYOUT: #krate::Layout<'static> = {
                    use #krate::__private as vp;
                    const LAYOUT: vp::Layout<'static> = #layout;
                    LAYOUT
                };
            }
        })
    }
}
