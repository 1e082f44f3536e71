//! Generated structs that end in a runtime-sized array.

use core::iter;

use super::storable::{Storable, write_all};

/// A generated struct whose WGSL twin ends in a runtime-sized array. Its stored form ends where the
/// array starts.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a generated struct that ends in a runtime-sized array",
    note = "use `Storage::new` for a struct of fixed size, or `Storage::from_slice` for a bare array"
)]
pub trait HasTail: Storable {
    /// An element of the array.
    type Element: Storable;
    /// The fewest bytes that may be bound.
    const LEAST: usize;
}

/// The bytes of `head` and `tail`, then zeroes up to a size that may be bound.
///
/// `Bytes` is a `Vec<u8>`, which this crate cannot name without asking every user for an allocator.
pub fn bytes_with_tail<T: HasTail, Bytes>(head: &T, tail: &[T::Element]) -> Bytes
where
    Bytes: FromIterator<u8> + AsMut<[u8]>,
{
    let offset = size_of::<T::Stored>();
    let end = offset + tail.len() * size_of::<<T::Element as Storable>::Stored>();
    let mut bytes: Bytes = iter::repeat_n(0, end.next_multiple_of(4).max(T::LEAST)).collect();
    head.write_stored(bytes.as_mut());
    write_all(tail, &mut bytes.as_mut()[offset..]);
    bytes
}
