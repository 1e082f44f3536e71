//! Writing meshes to a pool's memory. Neighbours wait, and go to the queue as one write.

#![expect(
    clippy::cast_possible_truncation,
    reason = "`PoolLimits` keeps the memory below 4 GiB"
)]

use alloc::vec::Vec;
use core::ops::Range;

use vertex_pull_runtime::__private::INDEX_BLOCK;

use super::super::data::texture::TEXEL;
use super::super::wgpu;
use super::areas::Area::{Added, First};
use super::areas::{Area, Areas};
use super::index_shape::WINDOW;
use super::memory::PoolMemory;
use super::transfers::write;

/// A run of this many bytes does not wait for more. A longer one would leave the processor's cache.
const LONG_RUN: usize = 256 << 10;

/// The indices that are converted at a time: whole blocks of every size.
const CHUNK: usize = 1024 * INDEX_BLOCK as usize;

const WINDOWS_IN_A_TEXEL: usize = 8;

/// Bytes that wait, and their offset in the memory.
#[derive(Debug, Default)]
struct Run {
    offset: u64,
    bytes: Vec<u8>,
}

#[derive(Debug)]
pub(super) struct Outbox {
    pub(super) memory: PoolMemory,
    /// `None` until the pool is first changed.
    pub(super) queue: Option<wgpu::Queue>,
    runs: Areas<Run>,
    /// A copy of the windows of the blocks, because they are written in whole texels.
    windows: Vec<u16>,
}

impl Outbox {
    pub(super) fn new(memory: PoolMemory, queue: Option<wgpu::Queue>) -> Self {
        Self {
            memory,
            queue,
            runs: Areas::default(),
            windows: Vec::new(),
        }
    }

    /// Sends whole units of `area`, from the unit `at` on.
    pub(super) fn send(&mut self, area: Area, at: u64, bytes: &[u8]) {
        let offset = self.memory.offset(area, at);
        if bytes.len() >= LONG_RUN {
            self.flush();
            self.write(area, offset, bytes);
        } else if !bytes.is_empty() {
            self.run(area, offset).extend_from_slice(bytes);
        }
    }

    /// Fills `blocks` with the indices of a mesh. The last is repeated to their end, which adds no area.
    pub(super) fn send_indices<I: Copy + Into<u32>>(
        &mut self,
        (area, blocks): (Area, Range<u64>),
        first_vertex: u32,
        indices: &[I],
    ) {
        let shape = self.memory.shape;
        self.set_windows((area, blocks.clone()), first_vertex);
        let last = indices.last().map_or(0, |&index| index.into());
        let count = ((blocks.end - blocks.start) * shape.block_len()) as usize;
        for done in (0..count).step_by(CHUNK) {
            let at = blocks.start + done as u64 / shape.block_len();
            let run = self.run(area, self.memory.offset(area, at));
            let rest = indices.get(done..).unwrap_or_default();
            let count = CHUNK.min(count - done);
            if shape.is_narrow() {
                let stored = |index| ((first_vertex + index) as u16).to_ne_bytes();
                append(run, rest, last, count, stored);
            } else {
                let stored = |index: u32| (first_vertex + index).to_ne_bytes();
                append(run, rest, last, count, stored);
            }
        }
    }

    /// Notes the window of `blocks`, which is sent with their indices or by [`Self::send_windows`].
    pub(super) fn set_windows(&mut self, (area, blocks): (Area, Range<u64>), first_vertex: u32) {
        if self.memory.shape.has_windows {
            let [start, end] =
                [blocks.start, blocks.end].map(|at| self.block(self.memory.offset(area, at)));
            let len = end.next_multiple_of(WINDOWS_IN_A_TEXEL);
            self.windows.resize(len.max(self.windows.len()), 0);
            self.windows[start..end].fill((first_vertex / WINDOW) as u16);
        }
    }

    /// Sends every window to new memory, and the last word, which tells a shader where they are.
    pub(super) fn send_windows(&self) {
        if let (true, Some(queue)) = (self.memory.shape.has_windows, &self.queue)
            && let Some(memory) = self.memory.readable_indices()
        {
            self.write_windows(0..self.windows.len());
            let last = [0, 0, 0, (self.memory.windows_offset() / 4) as u32];
            let offset = memory.as_ref().size() - TEXEL;
            write(queue, memory, offset, bytemuck::bytes_of(&last));
        }
    }

    /// Writes all that waits. The indices come last, because a draw finds a mesh through them.
    pub(super) fn flush(&mut self) {
        for area in Area::ALL {
            let Run { offset, bytes } = &self.runs[area];
            if bytes.is_empty() {
                continue;
            }
            if self.memory.shape.has_windows && matches!(area, First | Added) {
                self.write_windows(self.block(*offset)..self.block(offset + bytes.len() as u64));
            }
            self.write(area, *offset, bytes);
            self.runs[area].bytes.clear();
        }
    }

    /// The run of `area` that ends at `offset`.
    fn run(&mut self, area: Area, offset: u64) -> &mut Vec<u8> {
        let waiting = self.runs[area].bytes.len();
        let follows = self.runs[area].offset + waiting as u64 == offset;
        if waiting >= LONG_RUN || (waiting > 0 && !follows) {
            self.flush();
        }
        let run = &mut self.runs[area];
        run.offset = offset - run.bytes.len() as u64;
        &mut run.bytes
    }

    /// The block that starts at this byte of the indices.
    fn block(&self, offset: u64) -> usize {
        (offset / self.memory.shape.block_size) as usize
    }

    fn write(&self, area: Area, offset: u64, bytes: &[u8]) {
        if let Some(queue) = &self.queue {
            for memory in self.memory.copies(area) {
                write(queue, memory, offset, bytes);
            }
        }
    }

    fn write_windows(&self, Range { start, end }: Range<usize>) {
        let start = start - start % WINDOWS_IN_A_TEXEL;
        let windows = &self.windows[start..end.next_multiple_of(WINDOWS_IN_A_TEXEL)];
        let offset = self.memory.windows_offset() + 2 * start as u64;
        self.write(First, offset, bytemuck::cast_slice(windows));
    }
}

/// Appends `count` stored indices: those of `indices`, and then `last` again and again.
fn append<I: Copy + Into<u32>, const N: usize>(
    run: &mut Vec<u8>,
    indices: &[I],
    last: u32,
    count: usize,
    stored: impl Fn(u32) -> [u8; N],
) {
    let start = run.len();
    run.resize(start + count * N, 0);
    let places = run[start..].as_chunks_mut::<N>().0;
    let (given, padding) = places.split_at_mut(indices.len().min(count));
    for (place, &index) in given.iter_mut().zip(indices) {
        *place = stored(index.into());
    }
    padding.fill(stored(last));
}
