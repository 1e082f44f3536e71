//! The structs of generated modules.

/// Declares a struct that is stored as [`Padded`](crate::Padded), in `size` bytes. Each field has
/// its offset there, and its [encoding](super::encoding). The struct is `Copy`, and all zeroes by
/// `Default`.
///
/// ```
/// # use vertex_pull_runtime::Padded;
/// vertex_pull_runtime::__private::padded_struct! {
///     #[size(6)]
///     pub struct Pair { #[at(0, vp::Plain)] pub count: u8, #[at(2, vp::Half)] pub weight: f32 }
/// }
/// let pair = Padded::from(Pair { count: 7, weight: 1.0 });
/// assert_eq!(bytemuck::bytes_of(&pair), [7, 0, 0x00, 0x3c, 0, 0]);
/// ```
#[macro_export]
#[doc(hidden)]
macro_rules! __padded_struct {
    (
        #[size($size:literal)]
        $(#$attribute:tt)*
        pub struct $name:ident {
            $(#[at($offset:literal, $encoding:ty)] $(#[doc $($doc:tt)+])* pub $field:ident: $ty:ty),* $(,)?
        }
    ) => {
        $(#$attribute)*
        pub struct $name { $($(#[doc $($doc)+])* pub $field: $ty),* }

        const _: () = {
            use $crate::__private::{self, encoding as vp};

            impl __private::Pad for $name {
                type Stored = [u8; $size];

                const MEMBERS: &'static [__private::StoredMember] = &[$(
                    __private::StoredMember::new::<$ty, $encoding>(::core::stringify!($field), $offset)
                ),*];

                #[inline]
                fn pad(&self) -> [u8; $size] {
                    let mut bytes = [0; $size];
                    $crate::Storable::write_stored(self, &mut bytes);
                    bytes
                }

                #[inline]
                fn unpad(bytes: &[u8; $size]) -> Self {
                    $crate::Storable::read_stored(bytes)
                }
            }

            impl $crate::Storable for $name {
                type Stored = $crate::Padded<Self>;

                #[inline]
                fn write_stored(&self, bytes: &mut [u8]) {
                    $(<$encoding as vp::Encoding<$ty>>::write(&self.$field, &mut bytes[$offset..]);)*
                }

                #[inline]
                fn read_stored(bytes: &[u8]) -> Self {
                    Self { $($field: <$encoding as vp::Encoding<$ty>>::read(&bytes[$offset..])),* }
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
                    __private::Pad::unpad(&[0; $size])
                }
            }
        };
    };
}
