//! The arguments that a user uploads for indirect draws.

use core::ops::Range;
use core::sync::atomic::Ordering;

use super::super::data::indices::Indices;
use super::super::wgpu::{self, util::DrawIndexedIndirectArgs, util::DrawIndirectArgs};
use super::merging::{pattern, repeated, whole_pattern};
use super::pipeline::{Core, Pipeline};
use crate::error::{Error, refuse};

impl<M> Pipeline<M> {
    /// The arguments that make [`draw_indirect`](super::super::Recorder::draw_indirect) draw these
    /// vertices of these instances.
    ///
    /// Under `merge_instances = n` the pulled draw has one instance. So for each instance, a compute
    /// pass adds `n` to `vertex_count`, and not 1 to `instance_count`.
    ///
    /// # Errors
    ///
    /// If the device cannot start an indirect draw at that instance, or if `vertices` is not the whole
    /// of a merged instance.
    pub fn indirect_args(
        &self,
        vertices: Range<u32>,
        instances: Range<u32>,
    ) -> Result<DrawIndirectArgs, Error> {
        let core = &*self.core;
        let plan = &core.program.plan().draw;
        if let Some(n) = plan.merged()
            && (vertices != (0..n)
                || pattern(core, None, 0..n, 0)?.is_none_or(|it| it.0.count != n))
        {
            refuse!(
                Draw(plan.label),
                "an indirect draw of merged instances has all {n} vertices of each, which must be whole \
                 primitives, and {vertices:?} were asked for. Use `indexed_indirect_args`."
            );
        }
        let [vertices, instances] = indirect_ranges(core, vertices, instances)?;
        Ok(DrawIndirectArgs {
            vertex_count: vertices.end - vertices.start,
            instance_count: instances.end - instances.start,
            first_vertex: vertices.start,
            first_instance: instances.start,
        })
    }

    /// The arguments that make [`draw_indexed_indirect`](super::super::Recorder::draw_indexed_indirect)
    /// draw all of `indices` for these instances.
    ///
    /// Under `merge_instances`, a compute pass adds `indices.len()` to `index_count` for each instance.
    /// If no buffer steps by instance, call this once with the most instances that you will draw.
    ///
    /// # Errors
    ///
    /// If the device cannot start an indirect draw at that instance, or the indices cannot be merged.
    pub fn indexed_indirect_args(
        &self,
        indices: &Indices,
        instances: Range<u32>,
    ) -> Result<DrawIndexedIndirectArgs, Error> {
        let core = &*self.core;
        let end = instances.end;
        let [counted, instances] = indirect_ranges(core, 0..indices.len(), instances)?;
        if core.program.plan().draw.merged().is_some() {
            let pattern = whole_pattern(core, indices)?;
            indices
                .patterns
                .get(&core.program, indices.list.as_ref(), pattern, end)?;
            indices.reserved.fetch_max(end, Ordering::Relaxed);
        }
        Ok(DrawIndexedIndirectArgs {
            index_count: counted.end - counted.start,
            instance_count: instances.end - instances.start,
            first_index: counted.start,
            base_vertex: 0,
            first_instance: instances.start,
        })
    }
}

/// The ranges that the arguments must hold. `counted` is of vertices or of indices.
fn indirect_ranges(
    core: &Core,
    counted: Range<u32>,
    instances: Range<u32>,
) -> Result<[Range<u32>; 2], Error> {
    let plan = &core.program.plan().draw;
    if counted.start > counted.end || instances.start > instances.end {
        refuse!(
            Draw(plan.label),
            "the draw has the ranges {counted:?} and {instances:?}. Give ranges that do not end \
             before their start."
        );
    }
    if plan.merged().is_some() {
        return Ok([repeated(core, counted.end, &instances)?, 0..1]);
    }
    let needed = wgpu::Features::INDIRECT_FIRST_INSTANCE;
    if instances.start > 0 && !core.program.device().features().contains(needed) {
        refuse!(
            Unsupported(plan.label),
            "an indirect draw from instance {} needs `Features::INDIRECT_FIRST_INSTANCE`. Request that \
             feature, or start at 0 and give the first instance to `Indirect::bases`.",
            instances.start
        );
    }
    Ok([counted, instances])
}
