//! Uploads that know the type of their elements.

use core::any::type_name;
use core::fmt;
use core::marker::PhantomData;
use core::ops::{Bound, RangeBounds};

use bytemuck::NoUninit;
use vertex_pull_runtime::VertexLayout;

use super::super::programs::program::Program;
use super::super::wgpu;
use super::slice::Slice;
use super::storage::Storage;
use super::upload::Upload;
use crate::error::{Error, refuse};

/// Elements of type `T` on the device: vertices, instances, or the data of an accessor.
///
/// The `Buffers` of a generated module take these, so a buffer in the wrong slot does not compile.
/// All counts and ranges are in elements.
///
/// ```
/// # use {vertex_pull_runtime::VertexLayout, vertex_pull_wgpu::wgpu_31::{Error, Program, Vertices}};
/// # fn run<Vertex: VertexLayout + bytemuck::Pod>(program: &Program, queue: &wgpu::Queue, corners: &[Vertex], moved: Vertex)
/// # -> Result<(), Error> {
/// let mut vertices = Vertices::new(program, queue, corners)?;
/// vertices.write_at(queue, 2, &[moved])?;
///
/// let mesh = program.bind(&[vertices.slice(..)])?;
/// # Ok(())
/// # }
/// ```
pub struct Vertices<T> {
    upload: Upload,
    element: PhantomData<fn() -> T>,
}

impl<T: VertexLayout + NoUninit> Vertices<T> {
    /// Uploads `data` for the first of the program's buffers that has `T`'s layout. The data goes
    /// into a buffer, or into a texture under `fetch = texture`.
    ///
    /// # Errors
    ///
    /// If `program` has no slot with that layout, or the device cannot hold the data.
    pub fn new(program: &Program, queue: &wgpu::Queue, data: &[T]) -> Result<Self, Error> {
        let mut vertices = Self::with_capacity(program, data.len())?;
        vertices.replace(queue, data)?;
        Ok(vertices)
    }

    /// Reserves room for `capacity` elements, without a queue. The result is empty, and can be
    /// bound at once.
    ///
    /// # Errors
    ///
    /// As [`Self::new`].
    pub fn with_capacity(program: &Program, capacity: usize) -> Result<Self, Error> {
        let plan = program.plan();
        let name = type_name::<T>();
        let Some(slot) = plan.slot_with(&T::LAYOUT) else {
            refuse!(
                Buffer(plan.label),
                "no slot has the layout of `{name}`. Use a type of the shader's `buffers` or accessors, \
                 or upload to a slot by its number with `Program::upload`."
            );
        };
        let stride = T::LAYOUT.stride() as usize;
        if stride != 0 && stride != size_of::<T>() {
            refuse!(
                Buffer(plan.label),
                "`{name}` has {} bytes, but its layout has a stride of {stride}. If it is a `remote` \
                 mirror, upload the original type with `Program::upload`.",
                size_of::<T>()
            );
        }
        // The data may serve other pipelines, which fetch it in another way or compute on it.
        let mut usage = wgpu::BufferUsages::VERTEX;
        usage.set(
            wgpu::BufferUsages::STORAGE,
            program
                .device()
                .limits()
                .max_storage_buffers_per_shader_stage
                > 0,
        );
        let upload = Upload::new(program, slot, Self::bytes(capacity), usage)?;
        Ok(Self {
            upload,
            element: PhantomData,
        })
    }

    /// Replaces all elements. If the data does not fit, a larger buffer is created, so follow this
    /// with [`Bindings::rebind`](super::super::Bindings::rebind).
    ///
    /// # Errors
    ///
    /// If the device cannot hold the data, is out of memory, or is lost. The old elements then stay.
    pub fn replace(&mut self, queue: &wgpu::Queue, data: &[T]) -> Result<(), Error> {
        self.upload.replace(queue, data)
    }

    /// Writes `data` from the element `first` on.
    ///
    /// # Errors
    ///
    /// As [`Upload::write`]: if the data reaches past the room, or shares a 4-byte word with an
    /// element that is not written.
    pub fn write_at(&mut self, queue: &wgpu::Queue, first: usize, data: &[T]) -> Result<(), Error> {
        self.upload.write(queue, Self::bytes(first), data)
    }
}

impl<T> Vertices<T> {
    /// The number of elements, as a draw call takes it.
    #[must_use]
    pub fn len(&self) -> u32 {
        let count = self.upload.len().checked_div(Self::bytes(1)).unwrap_or(0);
        count.try_into().unwrap_or(u32::MAX)
    }

    /// Whether there are no elements.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// A range of elements, to bind. As for [`Upload::slice`], `..` covers all the room.
    #[must_use]
    pub fn slice(&self, elements: impl RangeBounds<usize>) -> Slice<'_> {
        let after = |last: usize| Self::bytes(last.saturating_add(1));
        let start = match elements.start_bound() {
            Bound::Included(&first) => Self::bytes(first),
            Bound::Excluded(&before) => after(before),
            Bound::Unbounded => 0,
        };
        let end = match elements.end_bound() {
            Bound::Included(&last) => Bound::Excluded(after(last)),
            Bound::Excluded(&end) => Bound::Excluded(Self::bytes(end)),
            Bound::Unbounded => Bound::Unbounded,
        };
        self.upload.slice((Bound::Included(start), end))
    }

    /// The same elements as a storage buffer, for a shader that declares an `array<T>`.
    ///
    /// Returns `None` if there are no elements, if they are in a texture, or if the device has no
    /// storage buffers.
    #[must_use]
    pub fn storage(&self) -> Option<Storage<[T]>> {
        let buffer = self
            .buffer()
            .filter(|it| it.usage().contains(wgpu::BufferUsages::STORAGE))?;
        let size = wgpu::BufferSize::new(self.upload.len().next_multiple_of(4))?;
        Some(Storage::from_binding(&wgpu::BufferBinding {
            buffer,
            offset: 0,
            size: Some(size),
        }))
    }

    /// The buffer, unless the elements are in a texture.
    #[must_use]
    pub fn buffer(&self) -> Option<&wgpu::Buffer> {
        self.upload.buffer()
    }

    fn bytes(elements: usize) -> u64 {
        (elements as u64).saturating_mul(size_of::<T>() as u64)
    }
}

impl<T> fmt::Debug for Vertices<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Vertices").field(&self.upload).finish()
    }
}
