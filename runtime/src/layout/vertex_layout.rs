//! The trait of vertex structs.

use super::Layout;

/// A type whose values are the elements of a vertex buffer. Derive it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no vertex layout",
    label = "needs `#[derive(VertexLayout)]`",
    note = "for a struct that derives `Pack`, write `Packed<{Self}>`",
    note = "for a type that you cannot change, such as a generated one, derive it on a copy of the struct with `#[vertex(remote = Type)]`, or put a `Layout` constant in braces in its place"
)]
pub trait VertexLayout {
    /// The stride, the step mode and the attributes.
    const LAYOUT: Layout<'static>;
}
