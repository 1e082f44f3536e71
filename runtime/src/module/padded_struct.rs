//! The structs of generated modules.

/// Declares a struct that is stored as [`Padded`](crate::Padded), in `size` bytes. Each field has
/// its offset and its size there, whether its numbers are stored as `f16`, and its
/// [encoding](super::encoding). The struct is `Copy`, and all zeroes by `Default`.
///
/// ```
/// # use vertex_pull_runtime::{Padded, __private::encoding::{Half, Plain}};
/// vertex_pull_runtime::__private::padded_struct! {
///     #[size(6)]
///     pub struct Pair {
///         #[at(0, 1, false, Plain)] pub count: u8,
///         #[at(2, 2, true, Half)] pub weight: f32,
///     }
/// }
/// let pair = Padded::from(Pair { count: 7, weight: 1.0 });
/// assert_eq!(bytemuck::bytes_of(&pair), [7, 0, 0x00, 0x3c, 0, 0]);
/// ```
///
/// Each type is written once, because rustc checks and evaluates every array's length as a
/// constant of its own.
#[macro_export]
#[doc(hidden)]
macro_rules! __padded_struct {
    (
        #[size($size:literal)]
        $(#$attribute:tt)*
        pub struct $name:ident {$(
            #[at($offset:literal, $bytes:literal, $is_half:literal, $encoding:ty)]
            $(#[doc $($doc:tt)+])*
            pub $field:ident: $ty:ty
        ),* $(,)?}
    ) => {
        $(#$attribute)*
        pub struct $name { $($(#[doc $($doc)+])* pub $field: $ty),* }

        impl $crate::__private::Pad for $name {
            type Stored = [u8; $size];
            type Encoding = $crate::__private::encoding::Plain;

            const MEMBERS: &'static [$crate::__private::StoredMember] = &[$(
                $crate::__private::StoredMember::new(::core::stringify!($field), $offset, $bytes, $is_half)
            ),*];
        }

        impl $crate::Storable for $name {
            type Stored = $crate::Padded<Self>;

            #[inline]
            fn write_stored(&self, bytes: &mut [u8]) {
                $($crate::__private::encoding::write::<$encoding, _>(&self.$field, bytes, $offset);)*
            }

            #[inline]
            fn read_stored(bytes: &[u8]) -> Self {
                Self { $($field: $crate::__private::encoding::read::<$encoding, _>(bytes, $offset)),* }
            }
        }

        impl ::core::marker::Copy for $name {}

        #[automatically_derived]
        impl ::core::clone::Clone for $name {
            #[inline]
            fn clone(&self) -> Self {
                *self
            }
        }

        impl ::core::default::Default for $name {
            #[inline]
            fn default() -> Self {
                $crate::__private::Pad::zero()
            }
        }
    };
}
