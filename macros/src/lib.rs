//! The procedural macros of [vertex-pull](https://docs.rs/vertex-pull). Depend on that crate.

mod derive;
#[cfg(feature = "pull")]
mod pull;
mod suggest;

use derive::Derive;
use proc_macro::TokenStream;

/// Implements `VertexLayout` for a struct, from its size and the offsets of its fields.
///
/// Fields take consecutive locations, in the order they are declared. A field's format follows from
/// its type: `[f32; 3]` is `Float32x3`, and `[u8; 4]` is `Uint8x4`. To choose another format, write
/// `#[vertex(format = Unorm8x4)]` on the field. For per-instance data, write
/// `#[vertex(step = instance, location = 3)]` on the struct.
///
/// The manual's page "Vertex structs" lists every option of `#[vertex(...)]`.
#[proc_macro_derive(VertexLayout, attributes(vertex))]
pub fn derive_vertex_layout(input: TokenStream) -> TokenStream {
    derive::expand(Derive::VertexLayout, &syn::parse_macro_input!(input)).into()
}

/// Implements `Pack` for a struct, so that `Packed<T>` stores it in as few bits as its fields say.
///
/// The struct keeps its natural types. `#[vertex(bits = 6)]` stores an integer field in 6 bits for
/// each component, and `#[vertex(bits = 8, range = 0.0..=1.0)]` stores a float in 8. The fields fill
/// `Packed<T>` from its lowest bit up, in the order they are declared. The struct cannot be generic.
///
/// The manual's page "Packing vertices" lists every option of `#[vertex(...)]`.
#[proc_macro_derive(Pack, attributes(vertex))]
pub fn derive_pack(input: TokenStream) -> TokenStream {
    derive::expand(Derive::Pack, &syn::parse_macro_input!(input)).into()
}

/// What `vertex_pull::pull_shader!` expands to. Its first token is the path of that crate.
#[cfg(feature = "pull")]
#[doc(hidden)]
#[proc_macro]
pub fn pull_shader(input: TokenStream) -> TokenStream {
    pull::shader(input.into()).into()
}
