//! The formats of Rust's own types.
//!
//! No `impl` is recommended: rustc would list them all under each error, and blame a missing
//! `VertexLayout` for a type that has no format.

use core::marker::PhantomData;

use super::{FieldFormat, VertexField};
use crate::layout::{Layout, VertexLayout};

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
