//! Storage buffers that know the type of their contents.

use core::any::type_name;
use core::fmt;
use core::marker::PhantomData;

use bytemuck::NoUninit;
use vertex_pull_runtime::__private::HasTail;

use super::super::{error::Error, wgpu};
use super::bound::BoundBuffer;
use crate::refusal::refuse;

/// A storage buffer that holds a `T`. For a WGSL `array<E>`, `T` is `[E]`.
///
/// The `TypedGroupN` of a generated module takes these. A clone is another handle to the same buffer.
///
/// ```
/// # use vertex_pull_wgpu::wgpu_31::{Error, Storage};
/// # fn run(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<(), Error> {
/// let counter: Storage<u32> = Storage::new(device, &0)?;
/// let weights: Storage<[f32]> = Storage::from_slice(device, &[0.25; 64])?;
/// weights.write_at(queue, 8, &[1.0, 2.0])?;
/// # Ok(())
/// # }
/// ```
pub struct Storage<T: ?Sized> {
    bound: BoundBuffer,
    contents: PhantomData<fn(&T)>,
}

impl<T: NoUninit> Storage<T> {
    /// A buffer that holds `value`.
    ///
    /// # Errors
    ///
    /// If `T` is larger than the device binds as a storage buffer.
    pub fn new(device: &wgpu::Device, value: &T) -> Result<Self, Error> {
        Self::create(device, size_of::<T>(), [(0, bytemuck::bytes_of(value))])
    }

    /// A buffer that holds a generated struct and then the elements of its runtime-sized array.
    ///
    /// # Errors
    ///
    /// If that is more than the device binds as a storage buffer.
    pub fn with_tail(device: &wgpu::Device, head: &T, tail: &[T::Element]) -> Result<Self, Error>
    where
        T: HasTail<Element: NoUninit>,
    {
        let head = &bytemuck::bytes_of(head)[..T::OFFSET];
        let size = (T::OFFSET + size_of_val(tail)).max(T::LEAST);
        Self::create(
            device,
            size,
            [(0, head), (T::OFFSET as u64, bytemuck::cast_slice(tail))],
        )
    }

    /// Replaces the value. For a struct with a runtime-sized array, use [`Self::write_with_tail`].
    pub fn write(&self, queue: &wgpu::Queue, value: &T) {
        self.bound.write(queue, 0, bytemuck::bytes_of(value));
    }

    /// Replaces a generated struct and the first elements of its runtime-sized array.
    ///
    /// # Errors
    ///
    /// If the buffer has no room for that many elements.
    pub fn write_with_tail(
        &self,
        queue: &wgpu::Queue,
        head: &T,
        tail: &[T::Element],
    ) -> Result<(), Error>
    where
        T: HasTail<Element: NoUninit>,
    {
        let head = &bytemuck::bytes_of(head)[..T::OFFSET];
        self.write_bytes(queue, 0, &[head, bytemuck::cast_slice(tail)].concat())
    }
}

impl<E: NoUninit> Storage<[E]> {
    /// A buffer that holds `elements`. WGSL has no empty arrays, so an empty slice gives one
    /// element of zeroes.
    ///
    /// # Errors
    ///
    /// If that is more than the device binds as a storage buffer.
    pub fn from_slice(device: &wgpu::Device, elements: &[E]) -> Result<Self, Error> {
        let size = size_of_val(elements).max(size_of::<E>());
        Self::create(device, size, [(0, bytemuck::cast_slice(elements))])
    }

    /// A buffer of `len` elements that are all zeroes, for a shader or [`Self::write_at`] to fill.
    ///
    /// # Errors
    ///
    /// As [`Self::from_slice`].
    pub fn with_capacity(device: &wgpu::Device, len: usize) -> Result<Self, Error> {
        Self::create(device, size_of::<E>().saturating_mul(len.max(1)), [])
    }

    /// Writes `elements` from the element `first` on.
    ///
    /// # Errors
    ///
    /// If the elements reach past the end of the buffer, or share a 4-byte word with an element
    /// that is not written.
    pub fn write_at(&self, queue: &wgpu::Queue, first: usize, elements: &[E]) -> Result<(), Error> {
        let offset = (first as u64).saturating_mul(size_of::<E>() as u64);
        self.write_bytes(queue, offset, bytemuck::cast_slice(elements))
    }
}

impl<T: ?Sized> Storage<T> {
    /// Wraps a part of your own buffer, which must hold a `T`. Use this for a buffer with other
    /// usages, such as `INDIRECT`.
    #[must_use]
    pub fn from_binding(binding: &wgpu::BufferBinding<'_>) -> Self {
        Self {
            bound: BoundBuffer::of(binding),
            contents: PhantomData,
        }
    }

    /// The buffer and its range, for a bind group entry or a copy. A buffer that `Storage` created
    /// has the usages `STORAGE`, `COPY_SRC` and `COPY_DST`.
    #[must_use]
    pub fn binding(&self) -> wgpu::BufferBinding<'_> {
        self.bound.binding()
    }

    fn create<const N: usize>(
        device: &wgpu::Device,
        size: usize,
        parts: [(u64, &[u8]); N],
    ) -> Result<Self, Error> {
        let size = (size.max(1) as u64)
            .checked_next_multiple_of(4)
            .unwrap_or(u64::MAX);
        let bound = BoundBuffer::new(
            device,
            type_name::<T>(),
            wgpu::BufferUsages::STORAGE,
            (size, size),
            parts,
        )?;
        Ok(Self {
            bound,
            contents: PhantomData,
        })
    }

    fn write_bytes(&self, queue: &wgpu::Queue, offset: u64, bytes: &[u8]) -> Result<(), Error> {
        let size = self.bound.size;
        let end = offset.saturating_add(bytes.len() as u64);
        let is_whole_words =
            offset.is_multiple_of(4) && (end.is_multiple_of(4) || size.saturating_sub(end) < 4);
        if end > size || !is_whole_words {
            refuse!(
                Buffer(type_name::<T>()),
                "bytes {offset}..{end} were written to a storage buffer of {size} bytes. Write \
                 whole 4-byte words within the buffer, or create a larger buffer."
            );
        }
        self.bound.write(queue, offset, bytes);
        Ok(())
    }
}

impl<T: ?Sized> Clone for Storage<T> {
    fn clone(&self) -> Self {
        Self {
            bound: self.bound.clone(),
            contents: PhantomData,
        }
    }
}

impl<T: ?Sized> fmt::Debug for Storage<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Storage").field(&self.bound).finish()
    }
}
