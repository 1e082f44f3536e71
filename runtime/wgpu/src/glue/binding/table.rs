//! The rows of parameters on the device.
//!
//! A row is never overwritten, so recorded draws and bundles keep their values. Equal rows are stored
//! once, so a frame like the last one uploads nothing. A full table is replaced, and wgpu frees it
//! when the last draw that needs it is gone.

use alloc::vec::Vec;
use core::hash::{BuildHasher as _, Hasher as _};
use core::ops::Range;

use hashbrown::{DefaultHashBuilder, HashTable};
use wgpu_sync::Mutex;

use super::super::allocation::create_buffer;
use super::super::programs::program::Program;
use super::super::programs::row_layout::RowLayout;
use super::super::wgpu;
use crate::error::Error;
use crate::serial::Serial;

/// The most rows in one table.
const MOST: usize = 1 << 16;

#[derive(Debug)]
pub(crate) struct Table {
    program: Program,
    pub(crate) buffer: wgpu::Buffer,
    pub(crate) capacity: usize,
    rows: Mutex<Rows>,
}

#[derive(Debug, Default)]
struct Rows {
    /// A word for each member of each row.
    words: Vec<u32>,
    /// The number of each row, by its words.
    numbers: HashTable<usize>,
    /// The row that `find` tries first. Most frames ask for rows in the same order as the last frame.
    next: usize,
    hasher: DefaultHashBuilder,
    /// How many rows are on the device.
    sent: usize,
    /// The last recorder that was told to send the others.
    sender: Serial,
}

/// Where a row is.
pub(crate) struct Found {
    pub(crate) offset: u32,
    pub(crate) is_new: bool,
    /// Whether the recorder has just become bound to call [`Table::send`].
    pub(crate) must_send: bool,
}

impl Table {
    /// A table of about `rows` rows, whose first row is on the device already. Give a `queue` if
    /// there is one: without it the buffer is mapped, and wgpu uploads the empty rows too.
    #[expect(clippy::cast_possible_truncation, reason = "`MOST` bounds it")]
    pub(crate) fn new(
        program: &Program,
        rows: usize,
        first: &[u32],
        queue: Option<&wgpu::Queue>,
    ) -> Result<Self, Error> {
        let plan = &program.plan().draw;
        let fitting = plan.limits.buffer.min(u32::MAX.into()) / plan.row.size;
        // A table of one row is always full, and would be replaced for ever. So on a device that fits
        // only one, ask for two, and let wgpu's error end the draw.
        let capacity = rows.min(MOST).min(fitting.max(2) as usize);
        let label = alloc::format!("{} parameters", plan.label);
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        let size = capacity as u64 * plan.row.size;
        let mut bytes = alloc::vec![0; plan.row.size as usize];
        encode(&plan.row, first, |at, word| {
            bytes[at].copy_from_slice(&word);
        });
        let mapped = queue.is_none().then_some((0, &*bytes));
        let table = Self {
            program: program.clone(),
            buffer: create_buffer(program.device(), &label, usage, size, mapped)?,
            capacity,
            rows: Mutex::new(Rows {
                words: Vec::with_capacity(capacity * first.len()),
                numbers: HashTable::with_capacity(capacity),
                sent: 1,
                ..Rows::default()
            }),
        };
        if let Some(queue) = queue {
            queue.write_buffer(&table.buffer, 0, &bytes);
        }
        table.find(first, Serial::default());
        Ok(table)
    }

    /// Finds the row, or adds it. Returns `None` if the table is full.
    #[expect(clippy::cast_possible_truncation, reason = "`new` bounds it")]
    #[inline]
    pub(crate) fn find(&self, row: &[u32], recorder: Serial) -> Option<Found> {
        let rows = &mut *self.rows.lock();
        let len = rows.numbers.len();
        let number = if rows.next < len && is_row(&rows.words, rows.next, row) {
            rows.next
        } else {
            rows.look_up(row, self.capacity)?
        };
        rows.next = number + 1;
        let must_send = number >= rows.sent && rows.sender != recorder;
        if must_send {
            rows.sender = recorder;
        }
        Some(Found {
            offset: (number as u64 * self.program.plan().draw.row.size) as u32,
            is_new: number == len,
            must_send,
        })
    }

    /// Uploads the new rows, in one write.
    pub(crate) fn send(&self, queue: &wgpu::Queue) {
        let layout = &self.program.plan().draw.row;
        let rows = &mut *self.rows.lock();
        let size = wgpu::BufferSize::new((rows.numbers.len() - rows.sent) as u64 * layout.size);
        let offset = rows.sent as u64 * layout.size;
        // If there is no staging memory, wgpu has reported the error.
        if let Some(mut bytes) =
            size.and_then(|it| queue.write_buffer_with(&self.buffer, offset, it))
        {
            bytes.slice(..).fill(0);
            let new = &rows.words[rows.sent * layout.members.len()..];
            encode(layout, new, |at, word| {
                bytes.slice(at).copy_from_slice(&word);
            });
            rows.sent = rows.numbers.len();
        }
    }
}

impl Rows {
    /// The number of `row`, which is added if it is new and there is room.
    fn look_up(&mut self, row: &[u32], capacity: usize) -> Option<usize> {
        let hash_of = |row: &[u32]| {
            let mut hasher = self.hasher.build_hasher();
            for &word in row {
                hasher.write_u32(word);
            }
            hasher.finish()
        };
        let hash = hash_of(row);
        let known = self.numbers.find(hash, |&it| is_row(&self.words, it, row));
        let number = known.copied().unwrap_or(self.numbers.len());
        if number == capacity {
            return None;
        }
        if known.is_none() {
            let rehash = |&it: &usize| hash_of(&self.words[it * row.len()..][..row.len()]);
            self.numbers.insert_unique(hash, number, rehash);
            self.words.extend(row.iter().copied());
        }
        Some(number)
    }
}

/// Whether the row `number` of `words` is `row`. Rows are too short to call `memcmp` for.
#[inline]
pub(crate) fn is_row(words: &[u32], number: usize, row: &[u32]) -> bool {
    words[number * row.len()..]
        .iter()
        .zip(row)
        .all(|(a, b)| a == b)
}

/// Gives `write` the place and the bytes of each member of some rows.
#[expect(clippy::cast_possible_truncation, reason = "a row is small")]
fn encode(layout: &RowLayout, words: &[u32], mut write: impl FnMut(Range<usize>, [u8; 4])) {
    for (number, words) in words.chunks(layout.members.len().max(1)).enumerate() {
        for (member, word) in layout.members.iter().zip(words) {
            let start = number * layout.size as usize + member.offset as usize;
            write(start..start + 4, word.to_le_bytes());
        }
    }
}
