//! A pool's buffers and textures.

use alloc::vec::Vec;
use alloc::{format, vec};

use vertex_pull_runtime::__private::SlotAccess::Texture;
use wgpu::BufferUsages;

use super::super::allocation::create_buffer;
use super::super::data::indices::IndexBuffer;
use super::super::data::memory::Memory;
use super::super::data::texture::{TEXEL, create_texture};
use super::super::programs::program::Program;
use super::super::wgpu;
use super::areas::Area::{Added, First, Heap, Table};
use super::areas::{Area, Areas};
use super::index_shape::IndexShape;
use super::ledger::start;
use crate::error::Error;

/// The memory of one capacity.
#[derive(Clone, Debug)]
pub(super) struct PoolMemory {
    capacity: Areas,
    pub(super) shape: IndexShape,
    /// The table, then the heap.
    pub(super) vertices: Memory,
    pub(super) index_buffer: IndexBuffer,
    /// The index buffer. A copy in a texture follows, if a shader needs one.
    indices: Vec<Memory>,
}

impl PoolMemory {
    /// A capacity of 0 gives memory that can be bound, and is never written.
    pub(super) fn new(
        program: &Program,
        slot: usize,
        shape: IndexShape,
        capacity: Areas,
    ) -> Result<Self, Error> {
        let plan = &program.plan().draw;
        let device = program.device();
        let label = |what| format!("{} pool {slot} {what}", plan.label);
        let texture = |what, size| create_texture(device, &label(what), size);
        let buffer = |what, size, usage| {
            let usage = usage | BufferUsages::COPY_SRC | BufferUsages::COPY_DST;
            create_buffer(device, &label(what), usage, size, [])
        };
        let vertex_size = (capacity[Table] + capacity[Heap]).max(2) * TEXEL;
        let blocks = capacity[First] + capacity[Added];
        let index_size = (blocks * shape.block_cost()).next_multiple_of(TEXEL) + TEXEL;
        let (vertices, usage) = match plan.slots[slot].access {
            Some(Texture) => (texture("vertices", vertex_size)?, BufferUsages::INDEX),
            _ => (
                Memory::Buffer(buffer("vertices", vertex_size, BufferUsages::STORAGE)?),
                BufferUsages::INDEX | BufferUsages::STORAGE,
            ),
        };
        let index_buffer = buffer("indices", index_size, usage)?;
        let mut indices = vec![Memory::Buffer(index_buffer.clone())];
        if shape.has_texture {
            indices.push(texture("indices", index_size)?);
        }
        Ok(Self {
            capacity,
            shape,
            vertices,
            index_buffer: IndexBuffer::new(index_buffer, 0..index_size, shape.format),
            indices,
        })
    }

    /// Each buffer or texture that holds `area`.
    pub(super) fn copies(&self, area: Area) -> &[Memory] {
        match area {
            Table | Heap => core::slice::from_ref(&self.vertices),
            First | Added => &self.indices,
        }
    }

    /// The bytes in a unit of `area`.
    pub(super) fn unit(&self, area: Area) -> u64 {
        match area {
            Table | Heap => TEXEL,
            First | Added => self.shape.block_size,
        }
    }

    /// The byte at which the unit `at` of `area` starts.
    pub(super) fn offset(&self, area: Area, at: u64) -> u64 {
        (start(self.capacity, area) + at) * self.unit(area)
    }

    /// The byte at which the windows of the blocks start.
    pub(super) fn windows_offset(&self) -> u64 {
        self.offset(Added, self.capacity[Added])
    }

    /// The indices in the form that a shader reads, if the pool keeps them so.
    pub(super) fn readable_indices(&self) -> Option<&Memory> {
        match self.vertices {
            _ if self.shape.is_narrow() && !self.shape.has_windows => None,
            Memory::Buffer(_) => self.indices.first(),
            Memory::Texture(_) => self.indices.get(1),
        }
    }
}
