//! The trait of what buffers hold.

use bytemuck::{AnyBitPattern, NoUninit};

/// A value that a `Uniform`, a `Storage`, `Vertices` or a pool can hold: a struct of a generated
/// module, or any type that is bytemuck's `NoUninit`.
///
/// A generated struct is stored as [`Padded`](crate::Padded). Any other type is stored as its own
/// bytes. Do not implement this trait: derive `NoUninit` or `Pod`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be stored in a buffer",
    note = "give a struct of your own `#[repr(C)]` and `#[derive(Clone, Copy, bytemuck::NoUninit)]`",
    note = "a struct `T` that derives `Pack` is stored as `Packed<T>`",
    note = "an array of generated structs is stored as `[Padded<Light>; N]`: write `lights.map(Padded::from)`"
)]
pub trait Storable: Copy + 'static {
    /// The type that has the bytes of the buffer.
    type Stored: NoUninit;

    /// Writes the value at the start of `bytes`, which are zeroes. Returning the stored form instead
    /// would put a large struct on the stack.
    #[doc(hidden)]
    fn write_stored(&self, bytes: &mut [u8]);

    /// The value at the start of `bytes`.
    #[doc(hidden)]
    fn read_stored(bytes: &[u8]) -> Self
    where
        Self::Stored: AnyBitPattern;

    /// `values` themselves, if they need no converting.
    #[doc(hidden)]
    fn as_stored(_values: &[Self]) -> Option<&[Self::Stored]> {
        None
    }
}

#[diagnostic::do_not_recommend]
impl<T: NoUninit> Storable for T {
    type Stored = Self;

    fn write_stored(&self, bytes: &mut [u8]) {
        bytes[..size_of::<Self>()].copy_from_slice(bytemuck::bytes_of(self));
    }

    fn read_stored(bytes: &[u8]) -> Self
    where
        Self::Stored: AnyBitPattern,
    {
        bytemuck::pod_read_unaligned::<Self::Stored>(&bytes[..size_of::<Self>()])
    }

    fn as_stored(values: &[Self]) -> Option<&[Self]> {
        Some(values)
    }
}

/// Writes `values` end to end at the start of `bytes`, which are zeroes.
pub fn write_all<T: Storable>(values: &[T], bytes: &mut [u8]) {
    for (index, value) in values.iter().enumerate() {
        value.write_stored(&mut bytes[index * size_of::<T::Stored>()..]);
    }
}
