//! Storage buffers that know the type of their contents.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::any::type_name;
use core::marker::PhantomData;
use core::{fmt, slice};

use bytemuck::AnyBitPattern;
use vertex_pull_runtime::{__private::HasTail, Storable};

use super::super::wgpu;
use super::bound::{BoundBuffer, first_bytes};
use super::read_back::{read_back, read_value};
use super::source::Source;
use super::stored::{self, stored_bytes, stored_size};
use crate::error::{Error, refuse};

/// A storage buffer that holds a `T`. For a WGSL `array<E>`, `T` is `[E]`.
///
/// The `GroupN` of a generated module takes these. A clone is another handle to the same buffer.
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
    /// The bytes that may be written. If that is not whole words, the rest of the last is padding.
    len: u64,
    /// The `Vertices` or the placements that the buffer was borrowed from.
    pub(crate) source: Option<Arc<dyn Source>>,
    contents: PhantomData<fn(&T)>,
}

impl<T: Storable> Storage<T> {
    /// A buffer that holds `value`.
    ///
    /// # Errors
    ///
    /// If `T` is larger than the device binds as a storage buffer.
    pub fn new(device: &wgpu::Device, value: &T) -> Result<Self, Error> {
        let bytes = stored_bytes(slice::from_ref(value));
        Self::create(device, bytes.len(), [(0, &*bytes)])
    }

    /// A buffer that holds a generated struct and then the elements of its runtime-sized array.
    ///
    /// # Errors
    ///
    /// If that is more than the device binds as a storage buffer.
    pub fn with_tail(device: &wgpu::Device, head: &T, tail: &[T::Element]) -> Result<Self, Error>
    where
        T: HasTail,
    {
        let head = stored_bytes(slice::from_ref(head));
        let tail = stored_bytes(tail);
        // The size is exact where it can be, so that the same tail can be written again.
        let size = match head.len() + tail.len() {
            size if size.next_multiple_of(4) < T::LEAST || tail.is_empty() => T::LEAST,
            size => size,
        };
        Self::create(device, size, [(0, &*head), (head.len() as u64, &*tail)])
    }

    /// Replaces the value. The elements of a runtime-sized array after it stay.
    ///
    /// # Errors
    ///
    /// If the value shares a 4-byte word with such an element, or a wrapped buffer is too short.
    pub fn write(&self, queue: &wgpu::Queue, value: &T) -> Result<(), Error> {
        self.write_bytes(queue, 0, &stored_bytes(slice::from_ref(value)))
    }

    /// Writes only the members that `assign` sets, and keeps the others.
    ///
    /// # Errors
    ///
    /// As [`Uniform::write_members`](super::uniform::Uniform::write_members).
    pub fn write_members(&self, queue: &wgpu::Queue, assign: impl Fn(&mut T)) -> Result<(), Error>
    where
        T::Stored: AnyBitPattern,
    {
        self.bound.write_members(queue, self.len, assign)
    }

    /// Replaces a generated struct and the first elements of its runtime-sized array.
    ///
    /// # Errors
    ///
    /// If the buffer has no room for that many elements, or the last shares a 4-byte word with an
    /// element that is not written.
    pub fn write_with_tail(
        &self,
        queue: &wgpu::Queue,
        head: &T,
        tail: &[T::Element],
    ) -> Result<(), Error>
    where
        T: HasTail,
    {
        let parts = [stored_bytes(slice::from_ref(head)), stored_bytes(tail)];
        self.write_bytes(queue, 0, &parts.concat())
    }

    /// Reads the value back without blocking, as `Storage::<[E]>::read` does. A runtime-sized array
    /// after the value is not read.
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
}

impl<E: Storable> Storage<[E]> {
    /// A buffer that holds `elements`. WGSL has no empty arrays, so an empty slice gives one
    /// element of zeroes.
    ///
    /// # Errors
    ///
    /// If that is more than the device binds as a storage buffer.
    pub fn from_slice(device: &wgpu::Device, elements: &[E]) -> Result<Self, Error> {
        let bytes = stored_bytes(elements);
        Self::create(device, bytes.len().max(stored_size::<E>()), [(0, &*bytes)])
    }

    /// A buffer of `len` elements that are all zeroes, for a shader or [`Self::write_at`] to fill.
    ///
    /// # Errors
    ///
    /// As [`Self::from_slice`].
    pub fn with_capacity(device: &wgpu::Device, len: impl TryInto<usize>) -> Result<Self, Error> {
        let len = stored::elements(len);
        Self::create(device, stored_size::<E>().saturating_mul(len.max(1)), [])
    }

    /// The number of elements that the buffer holds.
    #[must_use]
    #[doc(alias = "len")]
    pub fn capacity(&self) -> u32 {
        let count = self.len / stored_size::<E>().max(1) as u64;
        count.try_into().unwrap_or(u32::MAX)
    }

    /// Writes `elements` from the element `first` on.
    ///
    /// # Errors
    ///
    /// If the elements reach past the end of the buffer, or share a 4-byte word with an element
    /// that is not written.
    pub fn write_at(
        &self,
        queue: &wgpu::Queue,
        first: impl TryInto<usize>,
        elements: &[E],
    ) -> Result<(), Error> {
        let first = stored::elements(first);
        let offset = (first as u64).saturating_mul(stored_size::<E>() as u64);
        self.write_bytes(queue, offset, &stored_bytes(elements))
    }

    /// Reads the elements back without blocking. They are those after all work submitted so far.
    ///
    /// This submits a copy, and `done` gets the result later: natively during a `Queue::submit` or
    /// a `Device::poll`, and in a browser from its event loop.
    ///
    /// ```
    /// # use vertex_pull_wgpu::wgpu_31::{Error, Storage};
    /// # fn run(device: &wgpu::Device, queue: &wgpu::Queue, counts: &Storage<[u32]>) -> Result<(), Error> {
    /// let (sender, results) = std::sync::mpsc::channel();
    /// counts.read(device, queue, move |counts| _ = sender.send(counts))?;
    ///
    /// // In a later frame:
    /// if let Ok(counts) = results.try_recv() {
    ///     println!("{:?}", counts?);
    /// }
    /// # Ok(())
    /// # }
    /// ```
    ///
    /// # Errors
    ///
    /// If a wrapped buffer lacks the usage `COPY_SRC`, or the device is out of memory or lost.
    /// `done` is then not called. If the device is lost later, `done` gets that error.
    pub fn read(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        done: impl FnOnce(Result<Vec<E>, Error>) + wgpu::WasmNotSend + 'static,
    ) -> Result<(), Error>
    where
        E::Stored: AnyBitPattern,
    {
        let size = stored_size::<E>().max(1);
        let count = stored::elements(self.len) / size;
        let name = type_name::<[E]>();
        read_back(device, queue, name, &self.binding(), self.len, move |it| {
            done(it.map(|bytes| bytes.chunks(size).take(count).map(E::read_stored).collect()));
        })
    }
}

impl<T: ?Sized> Storage<T> {
    /// Wraps a part of your own buffer as a `T`. Use this for a buffer with other usages, such as
    /// `INDIRECT`. If the part is too short, writing it or creating a group with it is an error.
    #[must_use]
    pub fn from_binding(binding: &wgpu::BufferBinding<'_>) -> Self {
        let bound = BoundBuffer::of(binding);
        Self {
            len: bound.size / 4 * 4,
            bound,
            source: None,
            contents: PhantomData,
        }
    }

    /// The buffer and its range, for a bind group entry or a copy. A buffer that `Storage` created
    /// has the usages `STORAGE`, `COPY_SRC` and `COPY_DST`.
    #[must_use]
    #[doc(alias = "buffer")]
    pub fn binding(&self) -> wgpu::BufferBinding<'_> {
        self.bound.binding()
    }

    /// The first `size` bytes of a buffer that `source` owns.
    pub(crate) fn borrowed(buffer: &wgpu::Buffer, size: u64, source: Arc<dyn Source>) -> Self {
        Self {
            source: Some(source),
            ..Self::from_binding(&first_bytes(buffer, size))
        }
    }

    fn create<const N: usize>(
        device: &wgpu::Device,
        size: usize,
        parts: [(u64, &[u8]); N],
    ) -> Result<Self, Error> {
        let len = size as u64;
        let size = len.max(1).checked_next_multiple_of(4).unwrap_or(u64::MAX);
        let usage = wgpu::BufferUsages::STORAGE;
        let bound = BoundBuffer::new(device, type_name::<T>(), usage, (size, size), parts)?;
        Ok(Self {
            bound,
            len,
            source: None,
            contents: PhantomData,
        })
    }

    fn write_bytes(&self, queue: &wgpu::Queue, offset: u64, bytes: &[u8]) -> Result<(), Error> {
        let len = self.len;
        let end = offset.saturating_add(bytes.len() as u64);
        if end > len {
            refuse!(
                Buffer(type_name::<T>()),
                "bytes {offset}..{end} were written to a storage buffer of {len} bytes. Create a \
                 larger buffer."
            );
        }
        if !offset.is_multiple_of(4) || !(end.is_multiple_of(4) || end == len) {
            refuse!(
                Buffer(type_name::<T>()),
                "bytes {offset}..{end} were written to a storage buffer of {len} bytes, and wgpu \
                 writes only whole 4-byte words. Write the other elements of those words too."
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
            source: self.source.clone(),
            ..*self
        }
    }
}

impl<T: ?Sized> fmt::Debug for Storage<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Storage").field(&self.bound).finish()
    }
}
