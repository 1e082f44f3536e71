//! How a field of a generated struct becomes WGSL's bytes.
//!
//! A module names an encoding for each field. An `array<vec3h, 2>` is the field `[[f32; 3]; 2]`, with
//! the encoding `Each<Each<Half, 2>, 8>`:
//!
//! ```text
//! byte 0  2  4  6  8  10 12 14
//!      x  y  z  .  x  y  z  .
//! ```

use core::array;
use core::marker::PhantomData;

use bytemuck::{AnyBitPattern, Pod};

use super::storable::Storable;
use crate::packed::Float16;

/// A way to store a `T` at the start of some bytes.
pub trait Encoding<T> {
    /// Leaves the padding as it is.
    fn write(value: &T, bytes: &mut [u8]);
    /// The inverse of [`Self::write`].
    fn read(bytes: &[u8]) -> T;
}

/// Writes a field at `offset`.
pub fn write<E: Encoding<T>, T>(value: &T, bytes: &mut [u8], offset: usize) {
    E::write(value, &mut bytes[offset..]);
}

/// Reads the field at `offset`.
#[must_use]
pub fn read<E: Encoding<T>, T>(bytes: &[u8], offset: usize) -> T {
    E::read(&bytes[offset..])
}

/// The value's own stored form.
#[derive(Debug)]
pub struct Plain;

impl<T: Storable<Stored: AnyBitPattern>> Encoding<T> for Plain {
    fn write(value: &T, bytes: &mut [u8]) {
        value.write_stored(bytes);
    }

    fn read(bytes: &[u8]) -> T {
        T::read_stored(bytes)
    }
}

/// An `f32` as an `f16`.
#[derive(Debug)]
pub struct Half;

impl Encoding<f32> for Half {
    fn write(value: &f32, bytes: &mut [u8]) {
        Float16::new(*value).write_stored(bytes);
    }

    fn read(bytes: &[u8]) -> f32 {
        Float16::read_stored(bytes).into()
    }
}

/// The elements of an array, `STRIDE` bytes apart and each encoded as `E`.
#[derive(Debug)]
pub struct Each<E, const STRIDE: usize>(PhantomData<E>);

impl<T, E: Encoding<T>, const N: usize, const STRIDE: usize> Encoding<[T; N]> for Each<E, STRIDE> {
    fn write(value: &[T; N], bytes: &mut [u8]) {
        for (element, bytes) in value.iter().zip(bytes.chunks_mut(STRIDE)) {
            E::write(element, bytes);
        }
    }

    fn read(bytes: &[u8]) -> [T; N] {
        array::from_fn(|index| E::read(&bytes[index * STRIDE..]))
    }
}

/// glam's `Mat3`, which is nine floats, as three columns 16 bytes apart.
#[derive(Debug)]
pub struct Mat3;

type Columns = [[f32; 3]; 3];

impl<T: Pod> Encoding<T> for Mat3 {
    fn write(value: &T, bytes: &mut [u8]) {
        Each::<Plain, 16>::write(&bytemuck::cast::<T, Columns>(*value), bytes);
    }

    fn read(bytes: &[u8]) -> T {
        bytemuck::cast::<Columns, T>(Each::<Plain, 16>::read(bytes))
    }
}

/// Where a field of a generated struct is stored.
#[derive(Debug)]
pub struct StoredMember {
    pub(super) field: &'static str,
    pub(super) offset: usize,
    pub(super) size: usize,
    pub(super) is_half: bool,
}

impl StoredMember {
    /// A field that takes `size` bytes, and whose numbers are `f16` if `is_half`.
    #[must_use]
    pub const fn new(field: &'static str, offset: usize, size: usize, is_half: bool) -> Self {
        Self {
            field,
            offset,
            size,
            is_half,
        }
    }
}
