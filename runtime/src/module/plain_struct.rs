//! The structs of generated modules, as plain bytes.
//!
//! bytemuck's derives would do, but they declare several items for each field to check it, and took
//! a fifth of a module's build time. Here one constant checks a whole struct.

use bytemuck::Pod;

/// Declares a `repr(C)` struct that is `Copy`, `Pod`, `Zeroable`, and all zeroes by `Default`.
///
/// It does not compile unless the struct has that size, and each field is `Pod` and has that offset.
///
/// ```
/// vertex_pull_runtime::__private::plain_struct! {
///     #[size(8)]
///     pub struct Pair { #[offset(0)] pub low: [u16; 2], #[offset(4)] pub high: u32 }
/// }
/// assert_eq!(vertex_pull_runtime::bytemuck::bytes_of(&Pair::default()), [0; 8]);
/// ```
///
/// So it refuses a gap between fields, a gap at the end, a wrong offset and a field that is not `Pod`:
///
/// ```compile_fail,E0080
/// # vertex_pull_runtime::__private::plain_struct! {
/// #[size(8)] pub struct Pair { #[offset(0)] pub low: u16, #[offset(4)] pub high: u32 }
/// # }
/// ```
/// ```compile_fail,E0080
/// # vertex_pull_runtime::__private::plain_struct! {
/// #[size(8)] pub struct Pair { #[offset(0)] pub low: u32, #[offset(4)] pub high: u16 }
/// # }
/// ```
/// ```compile_fail,E0080
/// # vertex_pull_runtime::__private::plain_struct! {
/// #[size(6)] pub struct Pair { #[offset(0)] pub low: u16, #[offset(2)] pub high: u32 }
/// # }
/// ```
/// ```compile_fail,E0277
/// # vertex_pull_runtime::__private::plain_struct! {
/// #[size(1)] pub struct Flag { #[offset(0)] pub is_set: bool }
/// # }
/// ```
#[macro_export]
#[doc(hidden)]
macro_rules! __plain_struct {
    (
        #[size($size:literal)]
        $(#$attribute:tt)*
        pub struct $name:ident {
            $(#[offset($offset:literal)] $(#[doc $($doc:tt)+])* pub $field:ident: $ty:ty),* $(,)?
        }
    ) => {
        $(#$attribute)*
        #[repr(C)]
        pub struct $name { $($(#[doc $($doc)+])* pub $field: $ty),* }

        const _: () = $crate::__private::assert_no_gaps::<$name>(
            &[$(($offset, $crate::__private::size_of_pod::<$ty>())),*],
            $size,
        );

        // SAFETY: the constant above proves that every field is `Pod`, and so `Zeroable`, and that
        // the fields leave no byte between or after them.
        unsafe impl $crate::bytemuck::Pod for $name {}
        // SAFETY: as above.
        unsafe impl $crate::bytemuck::Zeroable for $name {}

        impl ::core::marker::Copy for $name {}

        #[automatically_derived]
        impl ::core::clone::Clone for $name {
            #[inline]
            fn clone(&self) -> Self {
                *self
            }
        }

        impl ::core::default::Default for $name {
            fn default() -> Self {
                $crate::bytemuck::Zeroable::zeroed()
            }
        }
    };
}

/// The size of a field, which must be `Pod`.
#[must_use]
pub const fn size_of_pod<T: Pod>() -> usize {
    size_of::<T>()
}

/// Checks a `repr(C)` struct against the `size` that it should have. `fields` has the offset that
/// each field should have, and the size that the field does have.
///
/// If the fields' sizes add up to the struct's, then each field starts where the one before ends.
///
/// # Panics
///
/// If the struct has a gap, another size, or a field at another offset.
pub const fn assert_no_gaps<T>(mut fields: &[(usize, usize)], size: usize) {
    let mut end = 0;
    while let [(offset, field_size), rest @ ..] = fields {
        assert!(end == *offset, "a field is not at the shader's offset");
        end += *field_size;
        fields = rest;
    }
    assert!(
        end == size && size_of::<T>() == size,
        "a struct does not have the shader's size"
    );
}
