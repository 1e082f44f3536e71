//! The trait of field types, and the formats of Rust's own types.
//!
//! No `impl` is recommended: rustc would list them all under each error, and blame a missing
//! `VertexLayout` for a type that has no format.

use core::marker::PhantomData;

use super::FieldFormat;
use crate::layout::{Layout, VertexLayout};

/// A type that says which attributes a field of it is, so that the field needs no
/// `#[vertex(format = ...)]`.
///
/// It is implemented for the numbers that have a format, for arrays, for the types in
/// [`packed`](crate::packed), for every [`VertexLayout`](crate::VertexLayout) struct, for
/// `PhantomData`, and by feature for the types of glam and half.
///
/// ```
/// # use vertex_pull_runtime::{FieldFormat, Format, VertexField};
/// #[repr(transparent)]
/// struct Color([u8; 4]);
///
/// impl VertexField for Color {
///     const FORMAT: FieldFormat = FieldFormat::single(Format::Unorm8x4);
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "no vertex format follows from the type `{Self}`",
    label = "this field needs a format",
    note = "for a type of glam or half, turn on vertex-pull's feature for that version, such as `glam-0-34` or `half-2`",
    note = "give the field `#[vertex(format = ...)]` with a format of its size, or leave it out with `#[vertex(skip)]`",
    note = "a type of your own can derive `VertexLayout` or implement `VertexField`"
)]
pub trait VertexField {
    /// The attributes of a field of this type. The derive checks that they lie inside it.
    const FORMAT: FieldFormat;
}

/// Implements [`VertexField`] for types that are one attribute.
macro_rules! singles {
    ($($type:ty => $format:ident),* $(,)?) => {$(
        #[diagnostic::do_not_recommend]
        impl $crate::VertexField for $type {
            const FORMAT: $crate::FieldFormat =
                $crate::FieldFormat::single($crate::Format::$format);
        }
    )*};
}
pub(crate) use singles;

singles! {
    u8 => Uint8, u16 => Uint16, u32 => Uint32,
    i8 => Sint8, i16 => Sint16, i32 => Sint32,
    f32 => Float32, f64 => Float64,
}

#[cfg(feature = "half-2")]
singles!(half::f16 => Float16);

/// Up to four numbers are a vector. Anything else takes its locations once for each element.
#[diagnostic::do_not_recommend]
impl<T: VertexField, const N: usize> VertexField for [T; N] {
    const FORMAT: FieldFormat = FieldFormat::array(&T::FORMAT, size_of::<T>(), N);
}

/// A nested struct is flattened.
#[diagnostic::do_not_recommend]
impl<T: VertexLayout> VertexField for T {
    const FORMAT: FieldFormat = FieldFormat::nested(T::LAYOUT);
}

/// No bytes, so no attributes.
#[diagnostic::do_not_recommend]
impl<T: ?Sized> VertexField for PhantomData<T> {
    const FORMAT: FieldFormat = FieldFormat::nested(Layout::EMPTY);
}
