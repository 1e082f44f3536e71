//! The procedural macros of [vertex-pull](https://docs.rs/vertex-pull). Depend on that crate.

mod derive;
#[cfg(feature = "pull")]
mod pull;
mod suggest;

use derive::Derive;
use proc_macro::TokenStream;

/// Implements `VertexLayout` for a struct, from its size and the offsets of its fields.
///
/// Fields take consecutive locations in the order they are declared. Without options, a field's
/// format follows from its type through `VertexField`: `[f32; 3]` is `Float32x3`, `[u8; 4]` is
/// `Uint8x4` (integers are never normalised by guess), `[[f32; 4]; 4]` takes four locations, and a
/// nested `VertexLayout` struct is flattened.
///
/// | `#[vertex(...)]` on a field | meaning |
/// |---|---|
/// | `format = Unorm8x4` | Reads the field, of any type, as this format. The sizes must be equal. |
/// | `format = [Float32x4; 4]`, `format = [Uint32x4, Float32x2]` | Several attributes, at consecutive locations. |
/// | `through = bottom` | With `format`: covers the adjacent fields from this one to `bottom`. |
/// | `location = 7` | This field's location. The next fields count on from it. |
/// | `skip` | Padding, or data for the host alone. A leading underscore does not skip. |
///
/// | `#[vertex(...)]` on the struct | meaning |
/// |---|---|
/// | `step = instance` | One element for each instance. The default is `vertex`. |
/// | `divisor = 4` | This many vertices in a row share an element, or with `step = instance` this many instances. |
/// | `location = 3` | The first location. The default is 0. |
/// | `remote = other::Vertex` | The struct mirrors that type's public fields, and has its size and offsets. |
/// | `crate = path` | Where `vertex_pull` is, if it was renamed or re-exported. |
///
/// Numbers may be constant expressions. Mistakes are compile errors; in a struct with type or
/// constant parameters, those that depend on sizes show where its `LAYOUT` is used.
#[proc_macro_derive(VertexLayout, attributes(vertex))]
pub fn derive_vertex_layout(input: TokenStream) -> TokenStream {
    derive::expand(Derive::VertexLayout, &syn::parse_macro_input!(input)).into()
}

/// Implements `Pack` for a struct, so that `Packed<T>` stores it in as few bits as its fields say.
///
/// The struct keeps its natural types. Its fields fill `Packed<T>` from the lowest bit of the first
/// byte up, in the order they are declared, and take consecutive locations.
///
/// | `#[vertex(...)]` on a field | stored as |
/// |---|---|
/// | `bits = 6`, `bits = [11, 10, 11]` | Integers or `bool`, with 1 to 32 bits for each component. |
/// | `bits = 8, range = 0.0..=1.0` | Floats. The lowest code is the start, and the highest is the end. |
/// | `bits = 8, range = 0.0..16.0` | Floats on a grid of 2⁸ steps. The highest code is one step below the end. |
/// | `bits = 8, range = mesh` | Floats within the bounds of their mesh. Only a pool can hold these. |
/// | `format = Oct8` | Any format. The field is the decoded value. |
/// | `format = Frame32, through = tangent` | This normal and the next field's tangent in 32 bits. |
/// | `pad = 3` | That many unused bits before the field. |
/// | `skip` | Not at all. Unpacking gives the field its default. |
/// | nothing | As `VertexLayout` stores it. |
///
/// The stride is rounded up to 4 bytes, unless the struct has `#[vertex(stride = 6)]`. `location`,
/// `step`, `divisor` and `crate` mean what they mean for `VertexLayout`. Numbers may be constant
/// expressions. The struct cannot be generic.
#[proc_macro_derive(Pack, attributes(vertex))]
pub fn derive_pack(input: TokenStream) -> TokenStream {
    derive::expand(Derive::Pack, &syn::parse_macro_input!(input)).into()
}

/// What `vertex_pull::pull_shader!` expands to. Its first token is the path of that crate.
#[cfg(feature = "pull")]
#[doc(hidden)]
#[proc_macro]
pub fn pull_shader(input: TokenStream) -> TokenStream {
    pull::shader(&input.into()).into()
}
