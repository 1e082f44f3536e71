//! Uniform buffers that know the type of their contents.

use core::any::type_name;
use core::fmt;
use core::marker::PhantomData;

use bytemuck::NoUninit;

use super::super::{error::Error, wgpu};
use super::bound::BoundBuffer;

/// A uniform buffer that holds a `T`, or several for a binding with a dynamic offset.
///
/// The `TypedGroupN` of a generated module takes these. A clone is another handle to the same buffer.
///
/// ```
/// # use vertex_pull_wgpu::wgpu_31::{Error, Uniform};
/// # fn run(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<(), Error> {
/// let tint = Uniform::new(device, &[1.0_f32, 0.5, 0.0, 1.0])?;
/// tint.write(queue, &[0.0, 0.5, 1.0, 1.0]);
///
/// let tints = Uniform::from_slice(device, &[[1.0_f32; 4], [0.5; 4]])?;
/// let second = tints.offset(1); // for the `set` of a bind group
/// # Ok(())
/// # }
/// ```
pub struct Uniform<T> {
    bound: BoundBuffer,
    /// The distance between the values, in bytes.
    stride: u64,
    len: usize,
    contents: PhantomData<fn() -> T>,
}

impl<T: NoUninit> Uniform<T> {
    /// A buffer that holds `value`.
    ///
    /// # Errors
    ///
    /// If `T` is larger than the device binds as a uniform.
    pub fn new(device: &wgpu::Device, value: &T) -> Result<Self, Error> {
        Self::from_slice(device, core::slice::from_ref(value))
    }

    /// A buffer that holds each of `values` at its [`offset`](Self::offset), for `dynamic_offset`.
    ///
    /// # Errors
    ///
    /// If `T` is larger than the device binds as a uniform, or the values do not fit one buffer.
    pub fn from_slice(device: &wgpu::Device, values: &[T]) -> Result<Self, Error> {
        // WebGL2 binds multiples of 16 bytes.
        let size = size_of::<T>().max(1).next_multiple_of(16) as u64;
        let stride =
            size.next_multiple_of(device.limits().min_uniform_buffer_offset_alignment.into());
        let total = stride * values.len().saturating_sub(1) as u64 + size;
        let parts = (0..)
            .zip(values)
            .map(|(index, value)| (index * stride, bytemuck::bytes_of(value)));
        let bound = BoundBuffer::new(
            device,
            type_name::<T>(),
            wgpu::BufferUsages::UNIFORM,
            (size, total),
            parts,
        )?;
        Ok(Self {
            bound,
            stride,
            len: values.len(),
            contents: PhantomData,
        })
    }

    /// Replaces the first value.
    pub fn write(&self, queue: &wgpu::Queue, value: &T) {
        self.bound.write(queue, 0, bytemuck::bytes_of(value));
    }

    /// Replaces the value `index`.
    ///
    /// # Panics
    ///
    /// As [`Self::offset`].
    #[track_caller]
    pub fn write_at(&self, queue: &wgpu::Queue, index: usize, value: &T) {
        self.bound
            .write(queue, self.offset(index).into(), bytemuck::bytes_of(value));
    }
}

impl<T> Uniform<T> {
    /// Wraps a part of your own buffer, which must hold one `T`.
    #[must_use]
    pub fn from_binding(binding: &wgpu::BufferBinding<'_>) -> Self {
        let mut bound = BoundBuffer::of(binding);
        if binding.size.is_none() {
            bound.size = bound.size.min(size_of::<T>().next_multiple_of(16) as u64);
        }
        Self {
            bound,
            stride: 0,
            len: 1,
            contents: PhantomData,
        }
    }

    /// The dynamic offset at which a draw sees the value `index`.
    ///
    /// # Panics
    ///
    /// If there is no such value, or it starts past the 4 GiB that a dynamic offset reaches.
    #[must_use]
    #[track_caller]
    pub fn offset(&self, index: usize) -> u32 {
        assert!(
            index < self.len,
            "there is no value {index} in a uniform buffer of {}",
            self.len
        );
        u32::try_from(index as u64 * self.stride).expect("a dynamic offset has 32 bits")
    }

    /// The buffer and the range of its first value, for a bind group entry or a copy. A buffer that
    /// `Uniform` created has the usages `UNIFORM`, `COPY_SRC` and `COPY_DST`.
    #[must_use]
    pub fn binding(&self) -> wgpu::BufferBinding<'_> {
        self.bound.binding()
    }
}

impl<T> Clone for Uniform<T> {
    fn clone(&self) -> Self {
        Self {
            bound: self.bound.clone(),
            ..*self
        }
    }
}

impl<T> fmt::Debug for Uniform<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Uniform").field(&self.bound).finish()
    }
}
