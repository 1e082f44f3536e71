//! The rows of parameters on the device.
//!
//! A row is never overwritten, so recorded draws and bundles keep their values. Equal rows are stored
//! once, so a frame like the last one uploads nothing. A full table is replaced, and wgpu frees it
//! when the last draw that needs it is gone.

use alloc::vec::Vec;
use core::hash::BuildHasher as _;

use hashbrown::{DefaultHashBuilder, HashTable};
use wgpu_sync::Mutex;

use super::super::data::allocation::create_buffer;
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
    /// A table of about `rows` rows, whose first row is on the device already.
    #[expect(clippy::cast_possible_truncation, reason = "`MOST` bounds it")]
    pub(crate) fn new(program: &Program, rows: usize, first: &[u32]) -> Result<Self, Error> {
        let plan = &program.plan().draw;
        let fitting = plan.limits.buffer.min(u32::MAX.into()) / plan.row.size;
        let capacity = rows.min(MOST).min(fitting as usize);
        let label = alloc::format!("{} parameters", plan.label);
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        let size = capacity as u64 * plan.row.size;
        let bytes = encode(&plan.row, first);
        let table = Self {
            program: program.clone(),
            buffer: create_buffer(program.device(), &label, usage, size, [(0, &*bytes)])?,
            capacity,
            rows: Mutex::new(Rows {
                words: Vec::with_capacity(capacity * first.len()),
                numbers: HashTable::with_capacity(capacity),
                sent: 1,
                ..Rows::default()
            }),
        };
        table.find(first, Serial::default());
        Ok(table)
    }

    /// Finds the row, or adds it. Returns `None` if the table is full.
    #[expect(clippy::cast_possible_truncation, reason = "`new` bounds it")]
    pub(crate) fn find(&self, row: &[u32], recorder: Serial) -> Option<Found> {
        let rows = &mut *self.rows.lock();
        let hash = rows.hasher.hash_one(row);
        let words = |number: usize| &rows.words[number * row.len()..][..row.len()];
        let known = rows.numbers.find(hash, |&it| words(it) == row).copied();
        let number = known.unwrap_or(rows.numbers.len());
        if known.is_none() {
            if number == self.capacity {
                return None;
            }
            let rehash = |&number: &usize| rows.hasher.hash_one(words(number));
            rows.numbers.insert_unique(hash, number, rehash);
            rows.words.extend_from_slice(row);
        }
        let must_send = number >= rows.sent && rows.sender != recorder;
        if must_send {
            rows.sender = recorder;
        }
        Some(Found {
            offset: (number as u64 * self.program.plan().draw.row.size) as u32,
            is_new: known.is_none(),
            must_send,
        })
    }

    /// Uploads the new rows, in one write.
    pub(crate) fn send(&self, queue: &wgpu::Queue) {
        let layout = &self.program.plan().draw.row;
        let rows = &mut *self.rows.lock();
        let new = &rows.words[rows.sent * layout.members.len()..];
        if !new.is_empty() {
            let offset = rows.sent as u64 * layout.size;
            queue.write_buffer(&self.buffer, offset, &encode(layout, new));
            rows.sent = rows.numbers.len();
        }
    }
}

#[expect(clippy::cast_possible_truncation, reason = "a row is small")]
fn encode(layout: &RowLayout, words: &[u32]) -> Vec<u8> {
    let rows = words.chunks(layout.members.len().max(1));
    let mut bytes = alloc::vec![0; rows.len() * layout.size as usize];
    for (words, bytes) in rows.zip(bytes.chunks_mut(layout.size as usize)) {
        for (member, word) in layout.members.iter().zip(words) {
            bytes[member.offset as usize..][..4].copy_from_slice(&word.to_le_bytes());
        }
    }
    bytes
}
