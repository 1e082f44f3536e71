//! Values as the bytes of a buffer.

use alloc::borrow::Cow;

use vertex_pull_runtime::{__private::write_all, Storable};

/// The bytes that one `T` takes in a buffer.
pub(crate) const fn stored_size<T: Storable>() -> usize {
    size_of::<T::Stored>()
}

/// The bytes of `values`, end to end. Only generated structs are copied.
pub(crate) fn stored_bytes<T: Storable>(values: &[T]) -> Cow<'_, [u8]> {
    if let Some(stored) = T::as_stored(values) {
        return Cow::Borrowed(bytemuck::cast_slice(stored));
    }
    let mut bytes = alloc::vec![0; values.len() * stored_size::<T>()];
    write_all(values, &mut bytes);
    Cow::Owned(bytes)
}
