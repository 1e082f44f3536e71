//! Uniform buffers that know the type of their contents.

use core::any::type_name;
use core::marker::PhantomData;
use core::{fmt, slice};

use bytemuck::AnyBitPattern;
use vertex_pull_runtime::Storable;

use super::super::wgpu;
use super::bound::BoundBuffer;
use super::read_back::read_value;
use super::stored::{elements, stored_bytes, stored_size};
use crate::error::{Count, Error, refuse};

/// A uniform buffer that holds a `T`, or several for a binding with a dynamic offset.
///
/// The `GroupN` of a generated module takes these. A clone is another handle to the same buffer.
///
/// ```
/// # use vertex_pull_wgpu::wgpu_31::{Error, Uniform};
/// # fn run(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<(), Error> {
/// let tint = Uniform::new(device, &[1.0_f32, 0.5, 0.0, 1.0])?;
/// tint.write(queue, &[0.0, 0.5, 1.0, 1.0]);
///
/// let tints = Uniform::with_capacity(device, 100)?;
/// tints.write_at(queue, 0, &[[1.0_f32; 4], [0.5; 4]])?;
/// # Ok(())
/// # }
/// ```
pub struct Uniform<T> {
    bound: BoundBuffer,
    /// The distance between the values, in bytes.
    stride: u64,
    pub(crate) len: usize,
    contents: PhantomData<fn() -> T>,
}

impl<T: Storable> Uniform<T> {
    /// A buffer that holds `value`.
    ///
    /// # Errors
    ///
    /// If `T` is larger than the device binds as a uniform.
    pub fn new(device: &wgpu::Device, value: &T) -> Result<Self, Error> {
        Self::from_slice(device, slice::from_ref(value))
    }

    /// A buffer that holds each of `values` at its [`offset`](Self::offset), for `dynamic_offset`.
    ///
    /// # Errors
    ///
    /// If `T` is larger than the device binds as a uniform, or the values do not fit one buffer.
    pub fn from_slice(device: &wgpu::Device, values: &[T]) -> Result<Self, Error> {
        Self::create(device, values.len(), values)
    }

    /// A buffer of `len` values that are all zeroes, to fill with [`Self::write_at`].
    ///
    /// # Errors
    ///
    /// As [`Self::from_slice`].
    pub fn with_capacity(device: &wgpu::Device, len: impl TryInto<usize>) -> Result<Self, Error> {
        Self::create(device, elements(len), &[])
    }

    /// Wraps a part of your own buffer as one `T`. If the part is too short, it holds no value, and
    /// creating a group with it is an error.
    #[must_use]
    pub fn from_binding(binding: &wgpu::BufferBinding<'_>) -> Self {
        let mut bound = BoundBuffer::of(binding);
        if binding.size.is_none() {
            bound.size = bound
                .size
                .min(stored_size::<T>().next_multiple_of(16) as u64);
        }
        Self {
            len: (bound.size >= stored_size::<T>() as u64).into(),
            bound,
            stride: 0,
            contents: PhantomData,
        }
    }

    /// Replaces the first value.
    pub fn write(&self, queue: &wgpu::Queue, value: &T) {
        // The bytes after a wrapped part that is too short are not ours.
        if self.bound.size >= stored_size::<T>() as u64 {
            self.bound
                .write(queue, 0, &stored_bytes(slice::from_ref(value)));
        }
    }

    /// Writes only the members of the first value that `assign` sets, and keeps the others.
    ///
    /// Only the device has the old value, so `assign` is called with made-up values, and must not read
    /// them. Most closures that do are refused, but some go unnoticed and write a wrong value.
    ///
    /// ```
    /// # use vertex_pull_wgpu::wgpu_31::{Error, Uniform};
    /// # fn run(queue: &wgpu::Queue, tint: &Uniform<[f32; 4]>) -> Result<(), Error> {
    /// tint.write_members(queue, |tint| tint[3] = 0.5)
    /// # }
    /// ```
    ///
    /// # Errors
    ///
    /// If `assign` is found to read the old value, as `+=` does. If a member shares a 4-byte word with
    /// one that is not set, or a wrapped buffer is too short.
    pub fn write_members(&self, queue: &wgpu::Queue, assign: impl Fn(&mut T)) -> Result<(), Error>
    where
        T::Stored: AnyBitPattern,
    {
        let len = self.bound.size.min(stored_size::<T>() as u64);
        self.bound.write_members(queue, len, assign)
    }

    /// Replaces the values from the index `first` on, with one write to the queue.
    ///
    /// # Errors
    ///
    /// If the values reach past the end of the buffer.
    pub fn write_at(
        &self,
        queue: &wgpu::Queue,
        first: impl TryInto<usize>,
        values: &[T],
    ) -> Result<(), Error> {
        let first = elements(first);
        let end = first.saturating_add(values.len());
        if end > self.len {
            refuse!(
                Buffer(type_name::<T>()),
                "the values {first}..{end} were written to a uniform buffer of {}. Create a \
                 larger one with `Uniform::with_capacity`.",
                Count(self.len, "value")
            );
        }
        let stride = elements(self.stride);
        if let Some(last) = values.len().checked_sub(1) {
            let mut bytes = alloc::vec![0; last * stride + stored_size::<T>()];
            for (index, value) in values.iter().enumerate() {
                value.write_stored(&mut bytes[index * stride..][..stored_size::<T>()]);
            }
            self.bound.write(queue, first as u64 * self.stride, &bytes);
        }
        Ok(())
    }

    /// Reads the first value back without blocking, as `Storage::<[E]>::read` does.
    ///
    /// # Errors
    ///
    /// As `Storage::<[E]>::read`, and if a wrapped buffer is too short.
    pub fn read(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        done: impl FnOnce(Result<T, Error>) + wgpu::WasmNotSend + 'static,
    ) -> Result<(), Error>
    where
        T::Stored: AnyBitPattern,
    {
        read_value(device, queue, &self.binding(), done)
    }

    /// Room for `len` values, of which the first are `values`.
    fn create(device: &wgpu::Device, len: usize, values: &[T]) -> Result<Self, Error> {
        // WebGL2 binds multiples of 16 bytes.
        let size = stored_size::<T>().max(1).next_multiple_of(16) as u64;
        let alignment = device.limits().min_uniform_buffer_offset_alignment;
        let stride = size.next_multiple_of(alignment.into());
        let last = stride.saturating_mul(len.saturating_sub(1) as u64);
        let bytes = stored_bytes(values);
        let offsets = (0..values.len() as u64).map(|index| index * stride);
        let bound = BoundBuffer::new(
            device,
            type_name::<T>(),
            wgpu::BufferUsages::UNIFORM,
            (size, last.saturating_add(size)),
            offsets.zip(bytes.chunks(stored_size::<T>().max(1))),
        )?;
        Ok(Self {
            bound,
            stride,
            len,
            contents: PhantomData,
        })
    }
}

impl<T> Uniform<T> {
    /// The number of values that the buffer holds.
    #[must_use]
    #[doc(alias = "len")]
    pub fn capacity(&self) -> u32 {
        self.len.try_into().unwrap_or(u32::MAX)
    }

    /// The dynamic offset, in bytes, at which a draw without a recorder sees the value `index`.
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
    #[doc(alias = "buffer")]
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
