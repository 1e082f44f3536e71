//! The elements of one slot, on the device.

use core::any::type_name;
use core::fmt;
use core::marker::PhantomData;
use core::ops::Bound;

use vertex_pull_runtime::{Storable, VertexLayout};

use super::super::programs::program::Program;
use super::super::wgpu;
use super::slice::{ElementRange, Slice};
use super::source::{Description, Elements};
use super::storage::Storage;
use super::stored::{self, stored_bytes, stored_size};
use super::{memory::Memory, slot_data::SlotData};
use crate::error::{Count, Error, refuse};

/// Elements of type `T` on the device: vertices, instances, or the data of an accessor.
///
/// The `Buffers` of a generated module take these, so a buffer in the wrong slot does not compile.
/// All counts and ranges are in elements. [`Bindings`](super::super::Bindings) follow every change.
///
/// The elements are in a buffer, or under `fetch = texture` in a texture, with a copy in memory.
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
    data: SlotData,
    /// The stored size of a `T`.
    element_size: u64,
    element: PhantomData<fn() -> T>,
}

impl<T: VertexLayout + Storable> Vertices<T> {
    /// Uploads `data` for the first of the program's buffers that has `T`'s layout.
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
    /// bound at once. Once it is bound where a shader stores, it holds all `capacity` elements.
    ///
    /// # Errors
    ///
    /// As [`Self::new`].
    pub fn with_capacity(program: &Program, capacity: impl TryInto<usize>) -> Result<Self, Error> {
        let capacity = stored::elements(capacity);
        let plan = program.plan();
        let name = type_name::<T>();
        let Some(slot) = plan.slot_with(&T::LAYOUT) else {
            refuse!(
                Buffer(plan.label),
                "no slot has the layout of `{name}`. Use a type of the shader's `buffers` or accessors, \
                 or name the slot by its number with `Vertices::for_slot`."
            );
        };
        let stride = T::LAYOUT.stride() as usize;
        if stride != 0 && stride != stored_size::<T>() {
            refuse!(
                Buffer(plan.label),
                "`{name}` has {} bytes, but its layout has a stride of {stride}. If it is a `remote` \
                 mirror, upload the original type with `Vertices::for_slot`.",
                stored_size::<T>()
            );
        }
        Self::reserve(program, slot, capacity)
    }
}

impl<T: Storable> Vertices<T> {
    /// Uploads `data` for a slot that you name by its number. `T` may be any plain type, such as
    /// `u8` for a layout that only a file knows, so nothing checks `T` against the slot's layout.
    ///
    /// ```
    /// # use vertex_pull_wgpu::wgpu_31::{Error, Program, Vertices};
    /// # fn run(program: &Program, queue: &wgpu::Queue) -> Result<(), Error> {
    /// let points = Vertices::for_slot(program, queue, 0, &[[0.0_f32, 0.5], [0.5, 0.0]])?;
    /// let mesh = program.bind(&[points.slice(..)])?;
    /// # Ok(())
    /// # }
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such slot, or the device cannot hold the data.
    pub fn for_slot(
        program: &Program,
        queue: &wgpu::Queue,
        slot: u32,
        data: &[T],
    ) -> Result<Self, Error> {
        let plan = &program.plan().draw;
        if slot as usize >= plan.slots.len() {
            refuse!(
                Buffer(plan.label),
                "data was uploaded for slot {slot}, and the shader has {}. Slots count from 0.",
                Count(plan.slots.len(), "slot")
            );
        }
        let mut vertices = Self::reserve(program, slot as usize, data.len())?;
        vertices.replace(queue, data)?;
        Ok(vertices)
    }

    /// Replaces all elements. If they do not fit, they move to a place at least twice as large.
    ///
    /// # Errors
    ///
    /// If the device cannot hold the data, is out of memory, or is lost. The old elements then stay.
    pub fn replace(&mut self, queue: &wgpu::Queue, data: &[T]) -> Result<(), Error> {
        self.replace_parts(queue, [data])
    }

    /// [`Self::replace`] with the parts end to end, such as a frame's meshes. They are joined in
    /// wgpu's staging memory, and go to the device in one write.
    ///
    /// # Errors
    ///
    /// As [`Self::replace`].
    pub fn replace_parts<'d>(
        &mut self,
        queue: &wgpu::Queue,
        parts: impl IntoIterator<Item = &'d [T], IntoIter: Clone>,
    ) -> Result<(), Error> {
        let parts = parts.into_iter();
        let len = parts.clone().map(|part| self.bytes(part.len())).sum();
        self.data.replace(queue, len, &mut parts.map(stored_bytes))
    }

    /// Writes `data` from the element `first` on, and keeps the other elements. Grows as
    /// [`Self::replace`] does, and then submits a copy of the old elements. Elements between the old
    /// end and `first` hold zeroes.
    ///
    /// # Errors
    ///
    /// As [`Self::replace`], and if the data shares a 4-byte word with an element that is not written.
    pub fn write_at(
        &mut self,
        queue: &wgpu::Queue,
        first: impl TryInto<usize>,
        data: &[T],
    ) -> Result<(), Error> {
        let first = stored::elements(first);
        self.data
            .write(queue, self.bytes(first), &stored_bytes(data))
    }

    fn reserve(program: &Program, slot: usize, capacity: usize) -> Result<Self, Error> {
        let element_size = stored_size::<T>() as u64;
        let bytes = (capacity as u64).saturating_mul(element_size);
        let layout = &program.plan().draw.slots[slot].layout;
        // Smaller or larger items, such as the bytes of a file, may be bound in any slot.
        let is_an_element = element_size == layout.stride.into() && element_size > 1;
        let description = Description {
            name: type_name::<T>(),
            elements: if is_an_element {
                Elements::Of(layout.clone())
            } else {
                Elements::Unknown
            },
        };
        Ok(Self {
            data: SlotData::new(program, slot, bytes, description)?,
            element_size,
            element: PhantomData,
        })
    }
}

impl<T> Vertices<T> {
    /// The number of elements, as a draw call takes it.
    #[must_use]
    pub fn len(&self) -> u32 {
        let count = self.data.len().checked_div(self.element_size).unwrap_or(0);
        count.try_into().unwrap_or(u32::MAX)
    }

    /// Whether there are no elements.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// A range of elements, in any type of integer, to bind. A range without an end follows the elements
    /// as they grow and shrink.
    #[must_use]
    #[expect(clippy::needless_pass_by_value, reason = "callers write `..`")]
    pub fn slice(&self, elements: impl ElementRange) -> Slice<'_> {
        let after = |last: usize| self.bytes(last.saturating_add(1));
        let [start, end] = elements.bounds();
        let start = match start {
            Bound::Included(first) => self.bytes(first),
            Bound::Excluded(before) => after(before),
            Bound::Unbounded => 0,
        };
        let end = match end {
            Bound::Included(last) => Some(after(last)),
            Bound::Excluded(end) => Some(self.bytes(end)),
            Bound::Unbounded => None,
        };
        Slice {
            start,
            end,
            ..Slice::of(&self.data.source)
        }
    }

    /// The same elements as a storage buffer, for a shader that declares an `array<T>`.
    ///
    /// The result cannot follow the elements. After they have grown, setting a group that was made from
    /// it is an error.
    ///
    /// Returns `None` if there are no elements, if they are in a texture, or if the device has no
    /// storage buffers.
    #[must_use]
    pub fn storage(&self) -> Option<Storage<[T]>> {
        self.data.storage()
    }

    /// The buffer, unless the elements are in a texture. The buffer may be copied to and from.
    #[must_use]
    pub fn buffer(&self) -> Option<&wgpu::Buffer> {
        match &self.data.memory {
            Memory::Buffer(buffer) => Some(buffer),
            Memory::Texture(_) => None,
        }
    }

    fn bytes(&self, elements: usize) -> u64 {
        (elements as u64).saturating_mul(self.element_size)
    }
}

impl<T> fmt::Debug for Vertices<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Vertices")
            .field("slot", &self.data.slot)
            .field("len", &self.len())
            .field("memory", &self.data.memory)
            .finish_non_exhaustive()
    }
}
