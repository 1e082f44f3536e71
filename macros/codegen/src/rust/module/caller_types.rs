//! Naming the caller's types from inside a module.
//!
//! A path that the caller wrote only resolves beside the module. So each type is given a number
//! there, by `impl Named<3> for mesh::__Outer { type Type = Vertex; }`.

use std::cell::RefCell;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use crate::rust::literal::Quote as _;

pub(super) struct CallerTypes<'a> {
    krate: &'a TokenStream,
    /// By number, each with its text.
    types: RefCell<Vec<(String, TokenStream)>>,
}

impl<'a> CallerTypes<'a> {
    pub(super) fn new(krate: &'a TokenStream) -> Self {
        Self {
            krate,
            types: RefCell::default(),
        }
    }

    /// The caller's `ty`, for a place where `prefix` leads to the module's items.
    pub(super) fn name(&self, prefix: &TokenStream, ty: &TokenStream) -> TokenStream {
        let mut types = self.types.borrow_mut();
        let text = ty.to_string();
        let number = types
            .iter()
            .position(|(known, _)| *known == text)
            .unwrap_or_else(|| {
                types.push((text, ty.clone()));
                types.len() - 1
            });
        let krate = self.krate;
        let number = number.quote();
        quote!(<#prefix __Outer as #krate::__private::Named<#number>>::Type)
    }

    /// The `impl`s for every type that was named.
    pub(super) fn impls(&self, module: &Ident) -> Vec<TokenStream> {
        let krate = self.krate;
        let types = self.types.borrow();
        let impls = types.iter().enumerate().map(|(number, (_, ty))| {
            let number = number.quote();
            quote! {
                impl #krate::__private::Named<#number> for #module::__Outer {
                    type Type = #ty;
                }
            }
        });
        impls.collect()
    }
}
