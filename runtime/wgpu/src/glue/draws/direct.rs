//! Draws and dispatches whose ranges the CPU knows.

use core::ops::Range;

use vertex_pull_runtime::StepMode;

use super::super::data::index_list::{Extremes, IndexList};
use super::super::data::indices::Indices;
use super::super::data::patterns::Pattern;
use super::super::encoder::Command;
use super::super::wgpu;
use super::span::Span;
use super::step::{Shift, Step};
use crate::error::{Count, Error, refuse};

impl<'s, 'p: 'a, 'a: 's> Step<'s, 'p, 'a> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn draw(&mut self, vertices: Span, instances: Span) -> Result<(), Error> {
        let vertices = self.range(StepMode::Vertex, vertices)?;
        let instances = self.range(StepMode::Instance, instances)?;
        match self.plan.merged() {
            _ if vertices.is_empty() || instances.is_empty() => Ok(()),
            Some(_) => self.draw_merged(None, vertices, 0, instances),
            None => self.run(Command::Draw(vertices, instances)),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn draw_indexed(
        &mut self,
        indices: &'a Indices,
        span: Span,
        base_vertex: i32,
        instances: Span,
    ) -> Result<(), Error> {
        let len = indices.len();
        let Some(range) = span.within(len.into(), len.into()) else {
            refuse!(
                Draw(self.plan.label),
                "the draw asks for the indices {span}, but the `Indices` hold {len}. Draw a range \
                 within 0..{len}."
            );
        };
        let instances = self.range(StepMode::Instance, instances)?;
        self.check_strip(indices.buffer.format)?;
        if range.is_empty() || instances.is_empty() {
            return Ok(());
        }
        if let Some(list) = &indices.list {
            self.check_indices(list, &range, base_vertex)?;
        }
        let base = base_vertex.wrapping_add_unsigned(self.reach.bases.vertex);
        if self.plan.merged().is_some() {
            return self.draw_merged(Some(indices), range, base, instances);
        }
        if !self.plan.limits.has_base_vertex
            && self.plan.is_native
            && !self.shift(&mut Shift::default(), StepMode::Vertex, base)
            && let Some(list) = &indices.list
            && let Some(pattern) = self.rebased(list, &range, base)
        {
            let moved = indices
                .patterns
                .get(&self.core.program, Some(list), pattern, 1)?;
            return self.draw_from((&indices.keeper, &moved), 0..pattern.count, 0, instances);
        }
        self.draw_from((&indices.keeper, &indices.buffer), range, base, instances)
    }

    pub(super) fn dispatch(&mut self, invocations: [u32; 3]) -> Result<(), Error> {
        let label = &self.plan.label;
        let Some(size) = self.core.workgroup_size.filter(|size| !size.contains(&0)) else {
            refuse!(
                Draw(label),
                "an override decides the workgroup size, so the invocations cannot be counted. Give \
                 the size to `PipelineBuilder::workgroup_size`."
            );
        };
        let workgroups: [u32; 3] = core::array::from_fn(|it| invocations[it].div_ceil(size[it]));
        let most = self.plan.limits.workgroups;
        if workgroups.iter().any(|&count| count > most) {
            refuse!(
                Draw(label),
                "{invocations:?} invocations take {workgroups:?} workgroups of {size:?}, and the \
                 device allows {most} on each axis. Use larger workgroups, or a second axis."
            );
        }
        self.run(Command::Workgroups(workgroups))
    }

    /// Checks a range against the buffers, and adds the base that reaches the draw's slices.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn range(&self, step: StepMode, span: Span) -> Result<Range<u32>, Error> {
        let limit = self.reach.limits.get(step);
        let base = self.reach.bases.get(step);
        let most = limit
            .map_or(u64::MAX, |it| it.count)
            .min((u32::MAX - base).into());
        let all = match (limit, step) {
            (Some(_), _) => Some(most),
            (None, StepMode::Instance) => Some(1),
            (None, StepMode::Vertex) => self.plan.vertices_per_instance.map(u64::from),
        };
        match span.within(all.unwrap_or(u64::MAX), most) {
            Some(range) => Ok(range.start + base..range.end + base),
            None => self.refuse_range(step, span),
        }
    }

    #[cold]
    fn refuse_range(&self, step: StepMode, span: Span) -> Result<Range<u32>, Error> {
        let label = &self.plan.label;
        let noun = match step {
            StepMode::Vertex => "vertices",
            StepMode::Instance => "instances",
        };
        match self.reach.limits.get(step) {
            Some(limit) => refuse!(
                Draw(label),
                "the draw asks for the {noun} {span}, but {}. Draw a range within 0..{}, or write \
                 more elements first.",
                self.holding(step),
                limit.count
            ),
            None if span.is_open() => refuse!(
                Draw(label),
                "the draw asks for the {noun} {span}, and no buffer says where they end. Give the \
                 end, as in `0..3`."
            ),
            None => refuse!(
                Draw(label),
                "the draw asks for the {noun} {span}. Give a range that does not end before its \
                 start, nor past `u32::MAX`."
            ),
        }
    }

    /// Says what the shortest buffer of a step holds.
    fn holding(&self, step: StepMode) -> alloc::string::String {
        let limit = self.reach.limits.get(step);
        let slot = limit.and_then(|limit| Some((limit, self.state.slots[limit.slot].as_ref()?)));
        slot.map_or_else(Default::default, |(limit, slot)| {
            let name = slot.name(self.plan, limit.slot);
            alloc::format!("{name} holds {}", Count(limit.elements, "element"))
        })
    }

    /// wgpu finds this fault only when the pass has ended.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn check_strip(&self, format: wgpu::IndexFormat) -> Result<(), Error> {
        let core = self.core;
        if !core.is_adopted && core.restarts() && core.strip_index_format != Some(format) {
            refuse!(
                Draw(self.plan.label),
                "a strip is drawn with indices of {format:?}, and the pipeline's \
                 `strip_index_format` is {:?}. Set that field with `PipelineBuilder::descriptor`.",
                core.strip_index_format
            );
        }
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn check_indices(&self, list: &IndexList, range: &Range<u32>, base: i32) -> Result<(), Error> {
        let restarts = self.core.restarts();
        let has_restart = |ends: Extremes| ends.vertices(true) != ends.vertices(false);
        if self.plan.limits.restarts == Some(!restarts)
            && has_restart(list.all)
            && has_restart(list.extremes(positions(range)))
        {
            let fault = if restarts {
                "restarts a strip, and on native OpenGL wgpu would draw it as a vertex. Draw each \
                 strip alone, or use a list"
            } else {
                "WebGL2 takes as a restart even in a list. Use `u32` indices"
            };
            refuse!(
                Unsupported(self.plan.label),
                "the indices {range:?} include {}, which {fault}.",
                list.restart()
            );
        }
        let Some(limit) = self.reach.limits.vertex else {
            return Ok(());
        };
        let is_outside = |&index: &u32| {
            let vertex = u64::from(index).checked_add_signed(base.into());
            vertex.is_none_or(|vertex| vertex >= limit.count)
        };
        let outside = |ends: Option<[u32; 2]>| ends?.into_iter().find(is_outside);
        // Most draws pass with the extremes of all the indices, which cost nothing to find.
        if outside(list.all.vertices(restarts)).is_some()
            && let Some(index) = outside(list.extremes(positions(range)).vertices(restarts))
        {
            refuse!(
                Draw(self.plan.label),
                "the indices {range:?} include {index}, which with the base vertex {base} is vertex \
                 {}, but {}. Check the indices and the base, or write more elements first.",
                i64::from(index) + i64::from(base),
                self.holding(StepMode::Vertex)
            );
        }
        Ok(())
    }

    /// The indices with the base added, for vertex buffers that cannot skip to it.
    fn rebased(&self, list: &IndexList, range: &Range<u32>, base: i32) -> Option<Pattern> {
        let restarts = self.core.restarts();
        let ends = list.extremes(positions(range)).vertices(restarts);
        let [lowest, highest] = ends.unwrap_or([base.min(0).unsigned_abs(); 2]);
        lowest.checked_add_signed(base)?;
        Some(Pattern {
            first: range.start,
            count: range.end - range.start,
            offset: base.into(),
            vertices: highest.checked_add_signed(base)?.checked_add(1)?,
            restarts,
        })
    }
}

pub(super) fn positions(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}
