//! What generated structs tell the glue about a runtime-sized array.

/// A generated struct whose WGSL twin ends in a runtime-sized array.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a generated struct that ends in a runtime-sized array",
    note = "use `Storage::new` for a struct of fixed size, or `Storage::from_slice` for a bare array"
)]
pub trait HasTail {
    /// An element of the array.
    type Element;
    /// The byte at which the array starts.
    const OFFSET: usize;
    /// The fewest bytes that may be bound.
    const LEAST: usize;
}
