//! The trait of vertex structs.

use super::Layout;

/// A type whose values are the elements of a vertex buffer. Derive it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no vertex layout",
    label = "has no `#[derive(VertexLayout)]`",
    note = "if it derives `Pack`, list `Packed<{Self}>` in the option `buffers`, and upload it with `Packed::try_new` or `Pool::insert_packed`",
    note = "`Vertices::new` takes your structs. For their bytes, use `Vertices::for_slot`",
    note = "for a type that you cannot change, such as a generated one, derive it on a copy of the struct with `#[vertex(remote = Type)]`, or put a `Layout` constant in braces in its place"
)]
pub trait VertexLayout {
    /// The stride, the step mode and the attributes.
    const LAYOUT: Layout<'static>;
}
