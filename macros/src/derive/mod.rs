//! `#[derive(VertexLayout)]`: parse, check, expand.
//!
//! Only rustc knows sizes and offsets, so the expansion describes the struct to a `const fn` of the
//! runtime, which works out the attributes and makes the checks that need numbers.

mod check;
mod expand;
mod parse;

use proc_macro2::TokenStream;
use syn::DeriveInput;

pub(crate) fn vertex_layout(input: &DeriveInput) -> TokenStream {
    let mut errors = Vec::new();
    let item = parse::item(input, &mut errors);
    let groups = check::item(&item, &mut errors);
    if errors.is_empty() {
        expand::layout(&item, &groups)
    } else {
        expand::stand_in(&item, errors)
    }
}
