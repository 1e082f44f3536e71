//! Values as the bytes of a buffer.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::slice;

use bytemuck::AnyBitPattern;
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

/// A position or a count of elements, from any integer. A negative one is past every end.
pub(crate) fn elements(number: impl TryInto<usize>) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}

/// The bytes that `assign` sets in a `T`, as runs: each with its offset.
///
/// `assign` runs on two values that differ in every member. It has set the bytes that are then equal.
/// Returns `None` if it changed other bytes too, and so has read the old value.
pub(crate) fn assigned_bytes<T: Storable>(assign: impl Fn(&mut T)) -> Option<Vec<(usize, Vec<u8>)>>
where
    T::Stored: AnyBitPattern,
{
    // Bytes from 0x20 to 0x3f make ordinary numbers of every type, which `read_stored` keeps. They
    // vary, so that copying one member to another shows.
    let varied = |at: u32| 0x20 | at.wrapping_mul(0x9e37_79b1).to_be_bytes()[0] >> 3;
    let [(old_a, new_a), (old_b, new_b)] = [0x00, 0xff].map(|mask| {
        let bytes = (0..).take(stored_size::<T>()).map(|at| varied(at) & mask);
        let mut value = T::read_stored(&bytes.collect::<Vec<_>>());
        let old = stored_bytes(slice::from_ref(&value)).into_owned();
        assign(&mut value);
        (old, stored_bytes(slice::from_ref(&value)).into_owned())
    });
    let mut runs: Vec<(usize, Vec<u8>)> = Vec::new();
    for at in (0..old_a.len()).filter(|&at| (old_a[at], old_b[at]) != (new_a[at], new_b[at])) {
        match runs.last_mut() {
            _ if new_a[at] != new_b[at] => return None,
            Some((start, run)) if *start + run.len() == at => run.push(new_a[at]),
            _ => runs.push((at, alloc::vec![new_a[at]])),
        }
    }
    Some(runs)
}
