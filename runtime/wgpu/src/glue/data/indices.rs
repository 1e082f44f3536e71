//! An index buffer that knows its contents.

use core::fmt;
use core::ops::Range;
use core::sync::atomic::AtomicU32;

use super::super::allocation::create_buffer;
use super::super::encoder::{Command, Encoder};
use super::super::programs::program::Program;
use super::super::version::{self, Keeper};
use super::super::wgpu::{self, BufferUsages, IndexFormat};
use super::index_list::{IndexList, width};
use super::patterns::Patterns;
use super::stored::elements;
use crate::error::{Error, refuse};
use crate::serial::Serial;

/// An index buffer, for [`Recorder::draw_indexed`](super::super::Recorder::draw_indexed).
///
/// `Indices` keep a copy in memory, so a draw can refuse an index that is past the vertices. They
/// work with every program of their device.
///
/// ```
/// # use vertex_pull_wgpu::wgpu_31::{Bindings, Error, Indices, Pipeline, Program};
/// # fn draw(program: &Program, queue: &wgpu::Queue, pipeline: &Pipeline, pass: &mut wgpu::RenderPass, corners: &Bindings)
/// # -> Result<(), Error> {
/// let quad = Indices::new(program, queue, &[0_u16, 1, 2, 1, 3, 2])?;
/// pipeline.begin(pass, ()).draw_indexed(corners, &quad, .., 0, ..)
/// # }
/// ```
pub struct Indices {
    program: Program,
    pub(crate) buffer: IndexBuffer,
    len: u32,
    /// `None` for a buffer of the user's.
    pub(crate) list: Option<IndexList>,
    pub(crate) patterns: Patterns,
    /// The most merged instances that indirect arguments were asked for.
    pub(crate) reserved: AtomicU32,
    pub(crate) keeper: Keeper,
    generation: u64,
}

/// The arguments of `set_index_buffer`.
#[derive(Clone, Debug)]
pub(crate) struct IndexBuffer {
    pub(crate) serial: Serial,
    pub(crate) buffer: wgpu::Buffer,
    bytes: Range<u64>,
    pub(crate) format: IndexFormat,
}

impl IndexBuffer {
    pub(crate) fn new(buffer: wgpu::Buffer, bytes: Range<u64>, format: IndexFormat) -> Self {
        Self {
            serial: Serial::new(),
            buffer,
            bytes,
            format,
        }
    }

    pub(crate) fn command(&self) -> Command<'_> {
        Command::IndexBuffer(&self.buffer, self.bytes.clone(), self.format)
    }
}

/// `u16` or `u32`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a type of index",
    note = "indices are `u16` or `u32`: write `&[0_u16, 1, 2]`"
)]
pub trait Index: bytemuck::NoUninit {
    const FORMAT: IndexFormat;
}

impl Index for u16 {
    const FORMAT: IndexFormat = IndexFormat::Uint16;
}

impl Index for u32 {
    const FORMAT: IndexFormat = IndexFormat::Uint32;
}

impl Indices {
    /// Uploads `indices`, which are `u16` or `u32`.
    ///
    /// # Errors
    ///
    /// If the device cannot hold the indices, is out of memory, or is lost.
    pub fn new<I: Index>(
        program: &Program,
        queue: &wgpu::Queue,
        indices: &[I],
    ) -> Result<Self, Error> {
        let buffer = allocate(program, size_of_val(indices) as u64, 0)?;
        let mut new = Self::from_slice(program, buffer.slice(..), I::FORMAT)?;
        new.list = Some(IndexList::new(I::FORMAT));
        new.replace(queue, indices).map(|()| new)
    }

    /// Wraps a part of your own buffer. A draw cannot check the indices in it, nor merge instances.
    ///
    /// # Errors
    ///
    /// If the buffer lacks the usage `INDEX`, or the slice starts inside an index.
    pub fn from_slice(
        program: &Program,
        slice: wgpu::BufferSlice<'_>,
        format: IndexFormat,
    ) -> Result<Self, Error> {
        let width = width(format) as u64;
        let start = slice.offset();
        if !slice.buffer().usage().contains(BufferUsages::INDEX) || !start.is_multiple_of(width) {
            refuse!(
                Buffer(program.plan().label),
                "the indices start at byte {start} of a buffer with the usages {:?}. Create the \
                 buffer with the usage `INDEX`, and start at a multiple of {width}.",
                slice.buffer().usage()
            );
        }
        let len = version::slice_size(&slice) / width;
        Ok(Self {
            program: program.clone(),
            buffer: IndexBuffer::new(slice.buffer().clone(), start..start + len * width, format),
            len: len.try_into().unwrap_or(u32::MAX),
            list: None,
            patterns: Patterns::default(),
            reserved: AtomicU32::new(0),
            keeper: Keeper::default(),
            generation: 0,
        })
    }

    /// Replaces all indices. If they do not fit, they move to a buffer at least twice as large.
    ///
    /// # Errors
    ///
    /// As [`Self::new`], and for a wrapped buffer. The old indices then stay.
    pub fn replace<I: Index>(&mut self, queue: &wgpu::Queue, indices: &[I]) -> Result<(), Error> {
        self.write(queue, I::FORMAT, None, bytemuck::cast_slice(indices))
    }

    /// Writes `indices` from the position `first` on, and keeps the others. Grows as
    /// [`Self::replace`] does.
    ///
    /// # Errors
    ///
    /// As [`Self::replace`], and if the other indices are of the other type.
    pub fn write_at<I: Index>(
        &mut self,
        queue: &wgpu::Queue,
        first: impl TryInto<usize>,
        indices: &[I],
    ) -> Result<(), Error> {
        if indices.is_empty() {
            return Ok(());
        }
        self.write(
            queue,
            I::FORMAT,
            Some(elements(first)),
            bytemuck::cast_slice(indices),
        )
    }

    /// The number of indices.
    #[must_use]
    pub fn len(&self) -> u32 {
        self.len
    }

    /// Whether there are no indices.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// A number that changes with every write. Record your render bundles again when it has changed.
    #[must_use]
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Sets the index buffer, for a draw without a recorder.
    pub fn set<'a>(&'a self, pass: &mut (impl Encoder<'a> + ?Sized)) {
        pass.record(&self.keeper, self.buffer.command());
    }

    /// Without `first`, the old indices go.
    #[expect(clippy::cast_possible_truncation, reason = "`allocate` bounds them")]
    fn write(
        &mut self,
        queue: &wgpu::Queue,
        format: IndexFormat,
        first: Option<usize>,
        bytes: &[u8],
    ) -> Result<(), Error> {
        let label = &self.program.plan().label;
        let Some(list) = &mut self.list else {
            refuse!(
                Buffer(label),
                "`Indices` that wrap your own buffer were written to. Write to that buffer, or use \
                 `Indices::new`."
            );
        };
        if first.is_some() && format != list.format {
            refuse!(
                Buffer(label),
                "indices of {format:?} were written among indices of {:?}. Give the same type, or \
                 call `replace`.",
                list.format
            );
        }
        let width = width(format) as u64;
        let old_len = first.map_or(0, |_| self.len);
        let start = (first.unwrap_or(0) as u64).saturating_mul(width);
        let size = start
            .saturating_add(bytes.len() as u64)
            .max(u64::from(old_len) * width);
        let room = self.buffer.buffer.size();
        let larger = (size > room).then(|| allocate(&self.program, size, room * 2));
        let larger = larger.transpose()?;

        if first.is_none() {
            *list = IndexList::new(format);
        }
        self.len = (size / width) as u32;
        let lens = [old_len as usize, self.len as usize];
        let changed = list.write(lens, first.unwrap_or(0), bytes);
        let changed = larger.as_ref().map_or(changed, |_| 0..list.bytes.len());
        let buffer = larger.unwrap_or_else(|| self.buffer.buffer.clone());
        if !changed.is_empty() {
            queue.write_buffer(&buffer, changed.start as u64, &list.bytes[changed]);
        }
        // Not every version of wgpu takes an empty slice.
        self.buffer = IndexBuffer::new(buffer, 0..size.max(width), format);
        self.patterns.clear();
        self.keeper = Keeper::default();
        self.generation += 1;
        Ok(())
    }
}

/// A buffer of `size` bytes, or of `wanted` if that is more and the device allows it.
fn allocate(program: &Program, size: u64, wanted: u64) -> Result<wgpu::Buffer, Error> {
    let plan = &program.plan().draw;
    let most = plan.limits.buffer.min(u32::MAX.into()) / 4 * 4;
    if size > most {
        refuse!(
            Buffer(plan.label),
            "the indices have {size} bytes, and a buffer on this device holds {most}. Split them, or \
             request higher limits."
        );
    }
    let label = alloc::format!("{} indices", plan.label);
    let usage = BufferUsages::INDEX | BufferUsages::COPY_DST;
    let size = size.max(wanted.min(most)).max(4);
    create_buffer(program.device(), &label, usage, size, [])
}

impl fmt::Debug for Indices {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Indices")
            .field("len", &self.len)
            .field("format", &self.buffer.format)
            .finish_non_exhaustive()
    }
}
