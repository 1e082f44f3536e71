//! One struct whose members lie at given offsets.

use naga::{Handle, Type};
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use vertex_pull_runtime::{Attribute, Layout, StepMode};

use super::types::{Types, Use};
use crate::rust::literal::Quote as _;
use crate::rust::names::Scope;

pub(super) struct Record {
    pub(super) ident: Ident,
    pub(super) docs: TokenStream,
    /// Has handed out the names of the fields.
    pub(super) scope: Scope,
    pub(super) fields: Vec<RecordField>,
    pub(super) tail: Option<Tail>,
    pub(super) size: u32,
    /// If it feeds vertex inputs.
    pub(super) input: Option<(StepMode, Vec<Attribute>)>,
}

pub(super) struct RecordField {
    pub(super) ident: Ident,
    pub(super) docs: TokenStream,
    pub(super) ty: Handle<Type>,
    pub(super) offset: u32,
    pub(super) size: u32,
}

/// A runtime-sized array. It is no field, so that the rest can be `Pod`.
pub(super) struct Tail {
    pub(super) ident: Ident,
    pub(super) docs: TokenStream,
    pub(super) element: TokenStream,
    pub(super) offset: u32,
    pub(super) stride: u32,
    /// The fewest bytes of the whole struct that may be bound.
    pub(super) least: u32,
}

impl Record {
    /// Writes the struct, with `attributes` of the caller's.
    pub(super) fn write(mut self, types: &Types<'_>, attributes: &TokenStream) -> TokenStream {
        let krate = types.krate;
        // The padding is in public fields, or `..Default::default()` could not fill it in.
        let mut declared = Vec::new();
        let mut values = Vec::new();
        let mut parameters = Vec::new();
        let mut end = 0;
        let mut gaps = 0;
        for field in self.fields.iter().map(Some).chain([None]) {
            let gap = field.map_or(self.size, |field| field.offset) - end;
            if gap > 0 {
                let ident = self.scope.one(&format!("_padding{gaps}"));
                let gap = gap.quote();
                let offset = end.quote();
                declared.push(quote!(#[offset(#offset)] #[doc(hidden)] pub #ident: #krate::__private::Padding<#gap>));
                values.push(quote!(#ident: #krate::__private::Padding::ZERO));
                gaps += 1;
            }
            if let Some(
                field @ RecordField {
                    ident, docs, ty, ..
                },
            ) = field
            {
                let ty = types.stored(Use::member(*ty));
                let offset = field.offset.quote();
                declared.push(quote!(#[offset(#offset)] #docs pub #ident: #ty));
                parameters.push(quote!(#ident: #ty));
                values.push(quote!(#ident));
                end = field.offset + field.size;
            }
        }
        let Self { ident, docs, .. } = &self;
        let bytes = self.tail.as_ref().map_or_else(whole_bytes, Tail::bytes);
        let size = self.size.quote();
        let layout = self.vertex_layout(krate);
        let tail = self.tail.as_ref().map(|tail| tail.implement(krate, ident));
        quote! {
            #krate::__private::plain_struct! {
                #[size(#size)]
                #docs
                #[derive(::core::fmt::Debug, ::core::cmp::PartialEq)]
                #attributes
                pub struct #ident { #(#declared),* }
            }

            impl #ident {
                /// Creates the struct from its members, in the shader's order.
                #[must_use]
                pub const fn new(#(#parameters),*) -> Self {
                    Self { #(#values),* }
                }

                #bytes
            }

            #layout
            #tail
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

fn whole_bytes() -> TokenStream {
    quote! {
        /// The bytes of the struct, ready to write to a buffer.
        #[must_use]
        pub fn as_bytes(&self) -> &[u8] {
            bytemuck::bytes_of(self)
        }
    }
}

impl Tail {
    fn implement(&self, krate: &TokenStream, record: &Ident) -> TokenStream {
        let element = &self.element;
        let least = self.least.quote();
        let stride = self.stride.quote();
        quote! {
            impl #krate::__private::HasTail for #record {
                type Element = #element;
                const OFFSET: usize = Self::TAIL_OFFSET;
                const LEAST: usize = #least;
            }

            const _: () = {
                let stride = ::core::mem::size_of::<#element>();
                ::core::assert!(stride == #stride);
            };
        }
    }

    fn bytes(&self) -> TokenStream {
        let Self {
            ident,
            docs,
            element,
            ..
        } = self;
        let [offset, least] = [self.offset, self.least].map(|number| number.quote());
        // The member's name is only that of a parameter, and must not hide the local.
        let bytes = if ident == "bytes" {
            quote!(all)
        } else {
            quote!(bytes)
        };
        quote! {
            /// The byte at which the runtime-sized array starts.
            pub const TAIL_OFFSET: usize = #offset;

            /// The bytes of the whole struct: these members, then the runtime-sized array.
            ///
            /// The bytes are padded with zeroes to the minimum binding size, and to a multiple of 4.
            /// `arrayLength` also counts any elements that fit in that padding.
            ///
            #docs
            #[must_use]
            pub fn to_bytes(&self, #ident: &[#element]) -> __Vec<u8> {
                let mut #bytes = [
                    &bytemuck::bytes_of(self)[..Self::TAIL_OFFSET],
                    bytemuck::cast_slice(#ident),
                ]
                .concat();
                #bytes.resize(::core::cmp::max(#bytes.len().next_multiple_of(4), #least), 0);
                #bytes
            }
        }
    }
}
