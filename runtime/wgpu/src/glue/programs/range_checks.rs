//! Making wgpu check the ranges of pulled draws.
//!
//! A vertex buffer layout without attributes fetches nothing, but wgpu still holds each draw to the
//! length of the buffer in its slot. So a pulled pipeline declares such a layout for the vertices, in
//! slot 0, and one for the instances, in slot 1. With a stride of 4, a slice of `4n − 1` bytes allows
//! `n` elements. Even the shortest slice allows one.

use alloc::vec::Vec;
use core::ops::Range;

use vertex_pull_runtime::__private::SlotAccess::Native;
use vertex_pull_runtime::StepMode;
use wgpu_sync::Mutex;

use super::super::allocation::create_buffer;
use super::super::version::{self, VertexStateBuffer};
use super::super::wgpu;
use super::draw_plan::{DrawPlan, PlannedSlot};
use super::plan::Plan;
use super::program::Program;
use crate::error::Error;

const STRIDE: u64 = 4;

/// A slot is left out if an element lasts for more vertices or instances than this. The slice would
/// be far longer than the data.
const MOST_REPEATS: u64 = 64;

#[derive(Debug, Default)]
pub(crate) struct RangeChecks {
    /// For each vertex buffer slot that the pipeline declares, whether it limits the draws.
    limits: Vec<bool>,
    /// Under `merge_instances`, the vertices in an instance.
    merged: Option<u64>,
    /// The size of the device's largest buffer.
    longest: u64,
    /// Set in a slot when none of the bindings' own buffers can be.
    stand_in: Mutex<Option<wgpu::Buffer>>,
}

impl RangeChecks {
    pub(crate) fn new(plan: &Plan, limits: &wgpu::Limits) -> Self {
        let draw = &plan.draw;
        let steps = |step| {
            draw.slots
                .iter()
                .any(|it| it.step == Some(step) && covers(draw, it))
        };
        let checked = match (steps(StepMode::Vertex), steps(StepMode::Instance)) {
            (_, instances) if draw.merged().is_some() => Vec::from([instances, true]),
            (vertices, true) => Vec::from([vertices, true]),
            (true, false) => Vec::from([true]),
            (false, false) => Vec::new(),
        };
        let count = checked.len() as u64;
        let in_stage = plan.buffers_in_vertex_stage();
        let has_room = count <= limits.max_vertex_buffers.into()
            && count + plan.group_count() <= version::max_groups_plus_vertex_buffers(limits).into()
            && (plan.is_browser
                || count + in_stage <= version::max_buffers_in_a_stage(limits).into());
        Self {
            limits: if has_room { checked } else { Vec::new() },
            merged: draw.merged().map(u64::from),
            longest: draw.limits.buffer / 4 * 4,
            stand_in: Mutex::default(),
        }
    }

    /// Whether the vertex buffers that are set for these checks are right for `other`'s too.
    pub(crate) fn serve(&self, other: &Self) -> bool {
        let has = |(slot, &limits): (usize, &bool)| {
            self.limits.get(slot).is_some_and(|&it| it || !limits)
        };
        other.limits.is_empty()
            || (self.merged == other.merged && other.limits.iter().enumerate().all(has))
    }

    pub(crate) fn layouts(&self) -> Vec<VertexStateBuffer<'static>> {
        let steps = [wgpu::VertexStepMode::Vertex, wgpu::VertexStepMode::Instance];
        let layouts = self.limits.iter().zip(steps).map(|(&limits, step_mode)| {
            version::declared_buffer(wgpu::VertexBufferLayout {
                array_stride: if limits { STRIDE } else { 0 },
                step_mode,
                attributes: &[],
            })
        });
        layouts.collect()
    }

    /// The slice for each slot, given how many vertices and instances the buffers hold.
    pub(crate) fn slices(
        &self,
        vertices: u64,
        instances: u64,
    ) -> impl Iterator<Item = Range<u64>> + Clone {
        let counts = match self.merged {
            Some(each) => [instances.saturating_mul(each), 1],
            None => [vertices, instances],
        };
        self.limits.iter().zip(counts).map(|(&limits, count)| {
            let count = if limits { count.max(1) } else { 1 };
            0..count.saturating_mul(STRIDE).min(self.longest) - 1
        })
    }

    pub(crate) fn can_use(buffer: &wgpu::Buffer, bytes: &Range<u64>) -> bool {
        buffer.usage().contains(wgpu::BufferUsages::VERTEX) && buffer.size() >= bytes.end
    }

    /// A vertex buffer of at least `size` bytes.
    pub(crate) fn stand_in(&self, program: &Program, size: u64) -> Result<wgpu::Buffer, Error> {
        let mut kept = self.stand_in.lock();
        if let Some(buffer) = kept.as_ref().filter(|it| it.size() >= size) {
            return Ok(buffer.clone());
        }
        let label = alloc::format!("{} range checks", program.plan().label);
        let size = size.next_power_of_two().min(self.longest);
        let usage = wgpu::BufferUsages::VERTEX;
        let buffer = create_buffer(program.device(), &label, usage, size, [])?;
        Ok(kept.insert(buffer).clone())
    }
}

/// Whether the checks take `slot` into account.
#[inline]
pub(crate) fn covers(plan: &DrawPlan, slot: &PlannedSlot) -> bool {
    let repeats = slot.divisor * u64::from(plan.merged().unwrap_or(1));
    // The indices of a draw of clusters step through no slot.
    plan.cluster_corners.is_none()
        && slot.access.is_some_and(|it| it != Native)
        && slot.stride > 0
        && repeats <= MOST_REPEATS
}
