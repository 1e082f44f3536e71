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
/// `assign` runs on three values that differ in every member. Returns `None` if a byte that it changed
/// is not then the same in all three, because `assign` has read the old value.
pub(crate) fn assigned_bytes<T: Storable>(assign: impl Fn(&mut T)) -> Option<Vec<(usize, Vec<u8>)>>
where
    T::Stored: AnyBitPattern,
{
    // In every type these make 0, a large positive number and a large negative one, and never NaN. The
    // bytes vary, so that copying one member to another shows.
    let varied = |at: u32| 0xc0 | at.wrapping_mul(0x9e37_79b1).to_be_bytes()[0] >> 3;
    let trials = [0x00, 0x7f, 0xff].map(|mask| {
        let bytes = (0..).take(stored_size::<T>()).map(|at| varied(at) & mask);
        let mut value = T::read_stored(&bytes.collect::<Vec<_>>());
        let old = stored_bytes(slice::from_ref(&value)).into_owned();
        assign(&mut value);
        (old, stored_bytes(slice::from_ref(&value)).into_owned())
    });
    let is_changed = |&at: &usize| trials.iter().any(|(old, new)| old[at] != new[at]);
    let mut runs: Vec<(usize, Vec<u8>)> = Vec::new();
    for at in (0..stored_size::<T>()).filter(is_changed) {
        let byte = trials[0].1[at];
        match runs.last_mut() {
            _ if trials.iter().any(|(_, new)| new[at] != byte) => return None,
            Some((start, run)) if *start + run.len() == at => run.push(byte),
            _ => runs.push((at, alloc::vec![byte])),
        }
    }
    Some(runs)
}
