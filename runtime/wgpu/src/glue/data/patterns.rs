//! Index buffers that the library makes: a range of indices, moved, and repeated for each instance.
//!
//! A merged draw has the pattern once for each instance, with that instance's first vertex added. It
//! then needs no base vertex, which WebGL2 lacks.

use alloc::vec::Vec;

use wgpu_sync::Mutex;

use super::super::allocation::create_buffer;
use super::super::programs::draw_plan::PORTABLE_VERTICES;
use super::super::programs::program::Program;
use super::super::wgpu::{self, IndexFormat};
use super::index_list::{IndexList, width};
use super::indices::IndexBuffer;
use crate::error::{Count, Error, refuse};

/// The most buffers that are kept. Recorded draws keep the others alive.
const KEPT: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pattern {
    /// The position of the first index in the list.
    pub(crate) first: u32,
    pub(crate) count: u32,
    /// What is added to each index.
    pub(crate) offset: i64,
    /// One more than the highest sum. Each copy adds this again.
    pub(crate) vertices: u32,
    /// Whether the list's format and its restart values must stay, as in a strip.
    pub(crate) restarts: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Patterns(Mutex<Vec<(Pattern, u32, IndexBuffer)>>);

impl Patterns {
    pub(crate) fn clear(&mut self) {
        self.0.get_mut().clear();
    }

    /// A buffer with at least `copies` of the pattern. Without a list, each index is its position.
    pub(crate) fn get(
        &self,
        program: &Program,
        list: Option<&IndexList>,
        pattern: Pattern,
        copies: u32,
    ) -> Result<IndexBuffer, Error> {
        let mut made = self.0.lock();
        let known = made.iter().position(|it| it.0 == pattern);
        let before = match known.map(|position| &made[position]) {
            Some((_, held, buffer)) if *held >= copies => return Ok(buffer.clone()),
            other => other.map_or(0, |it| it.1),
        };
        let most = most_copies(program, pattern, copies)?;
        let copies = before.saturating_mul(2).min(most).max(copies).max(1);
        let buffer = create(program, list, pattern, copies)?;
        if let Some(gone) = known.or((made.len() == KEPT).then_some(0)) {
            made.remove(gone);
        }
        made.push((pattern, copies, buffer.clone()));
        Ok(buffer)
    }
}

/// The most copies that the device can draw, which must be at least `needed`.
fn most_copies(program: &Program, pattern: Pattern, needed: u32) -> Result<u32, Error> {
    let plan = &program.plan().draw;
    let in_a_buffer = plan.limits.buffer / (4 * u64::from(pattern.count));
    let counted = u32::MAX / pattern.count.max(pattern.vertices);
    let held = counted.min(in_a_buffer.try_into().unwrap_or(u32::MAX));
    let reached = match plan.limits.has_full_indices {
        Some(true) => held,
        _ => PORTABLE_VERTICES / pattern.vertices,
    };
    if needed > held.min(reached) {
        let (cause, remedy) = match plan.limits.has_full_indices {
            _ if needed > held => ("an index buffer on this device holds", ""),
            None => (
                "without `FULL_DRAW_INDEX_UINT32` an index is below 2^24, which is enough for",
                ", or give the adapter's flags to `ProgramBuilder::downlevel`",
            ),
            _ => (
                "without `FULL_DRAW_INDEX_UINT32` the device has indices for",
                "",
            ),
        };
        refuse!(
            Draw(plan.label),
            "the draw needs indices for {}, but {cause} at most {}. Split the instances over \
             several buffers{remedy}.",
            Count(needed, "instance"),
            held.min(reached)
        );
    }
    Ok(held.min(reached))
}

#[expect(
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "each sum is in `0..vertices`"
)]
fn create(
    program: &Program,
    list: Option<&IndexList>,
    pattern: Pattern,
    copies: u32,
) -> Result<IndexBuffer, Error> {
    let strip = list.filter(|_| pattern.restarts);
    // The index 65535 stays out of a narrow buffer, because WebGL2 always takes it as a restart.
    let is_narrow = u16::try_from(copies * pattern.vertices).is_ok();
    let format = match strip.map(|list| list.format) {
        Some(IndexFormat::Uint16) if !is_narrow => refuse!(
            Draw(program.plan().label),
            "the device has no base vertex, and the strip's indices do not fit 16 bits with the base \
             added. Use `u32` indices."
        ),
        Some(format) => format,
        None if is_narrow => IndexFormat::Uint16,
        None => IndexFormat::Uint32,
    };
    let width = width(format);
    let positions = pattern.first..pattern.first + pattern.count;
    let indices = positions.map(|at| list.map_or(at, |list| list.get(at as usize)));
    let indices: Vec<_> = indices.collect();
    let mut bytes = Vec::with_capacity(copies as usize * indices.len() * width);
    for copy in 0..copies {
        let offset = pattern.offset + i64::from(copy * pattern.vertices);
        for &index in &indices {
            let is_restart = strip.is_some_and(|list| list.restart() == index);
            let moved = i64::from(index) + if is_restart { 0 } else { offset };
            bytes.extend_from_slice(&(moved as u32).to_le_bytes()[..width]);
        }
    }
    let label = alloc::format!("{} indices", program.plan().label);
    let size = bytes.len() as u64;
    let usage = wgpu::BufferUsages::INDEX;
    let buffer = create_buffer(program.device(), &label, usage, size, [(0, &*bytes)])?;
    Ok(IndexBuffer::new(buffer, 0..size, format))
}
