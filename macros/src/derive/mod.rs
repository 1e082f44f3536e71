//! `#[derive(VertexLayout)]` and `#[derive(Pack)]`: parse, check, expand.
//!
//! Only rustc knows sizes and offsets, so the expansion describes the struct to a `const fn` of the
//! runtime, which works out the attributes and makes the checks that need numbers.

mod check;
mod describe;
mod keys;
mod pack;
mod parse;
mod values;
mod vertex_layout;

use proc_macro2::TokenStream;
use syn::DeriveInput;

pub(crate) use keys::Derive;

pub(crate) fn expand(derive: Derive, input: &DeriveInput) -> TokenStream {
    let mut errors = Vec::new();
    let item = parse::item(derive, input, &mut errors);
    let groups = check::item(&item, &mut errors);
    let is_sound = errors.is_empty();
    let errors = errors
        .into_iter()
        .map(syn::Error::into_compile_error)
        .collect();
    match derive {
        Derive::VertexLayout if is_sound => vertex_layout::implementation(&item, &groups),
        Derive::Pack if is_sound => pack::implementation(&item, &groups),
        // Without the crate's path the trait cannot be named.
        _ if item.options.keys.get("crate").is_some() && item.options.krate.is_none() => errors,
        // An `impl` whose constant is the errors. rustc says nothing more about code that uses it,
        // where a missing `impl` or an empty layout would set off further errors.
        Derive::VertexLayout => vertex_layout::stand_in(&item, &errors),
        Derive::Pack => pack::stand_in(&item, &errors),
    }
}
