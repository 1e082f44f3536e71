//! The arithmetic of `merge_instances = n`.
//!
//! The shader splits the vertex index `i` into the vertex `i % n` of the instance `i / n`. So the
//! instances `a..b` are the vertices `n·a..n·b` of one instance. With `m` indices, or with only `m` of
//! the vertices, they are the indices `m·a..m·b` of a buffer that repeats that pattern.

use core::ops::Range;
use core::sync::atomic::Ordering;

use vertex_pull_runtime::StepMode;

use super::super::data::indices::{IndexBuffer, Indices};
use super::super::data::patterns::Pattern;
use super::super::encoder::Command;
use super::super::wgpu::PrimitiveTopology;
use super::direct::positions;
use super::pipeline::Core;
use super::step::{Shift, Step};
use crate::error::{Error, refuse};

impl<'s, 'p: 'a, 'a: 's> Step<'s, 'p, 'a> {
    /// `range` is of `indices`, or else of vertices.
    pub(super) fn draw_merged(
        &mut self,
        indices: Option<&'a Indices>,
        range: Range<u32>,
        base: i32,
        instances: Range<u32>,
    ) -> Result<(), Error> {
        let core = self.core;
        let Some((pattern, first_vertex)) = pattern(core, indices, range, base)? else {
            return Ok(());
        };
        let mut shift = Shift::default();
        shift.parameters.vertex = first_vertex;
        let counted = repeated(core, pattern.count, &instances)?;
        if indices.is_none() && pattern.count == pattern.vertices {
            self.bind(shift)?;
            self.record(Command::Draw(counted, 0..1));
            return Ok(());
        }
        let (patterns, keeper, list) = match indices {
            Some(indices) => (&indices.patterns, &indices.keeper, indices.list.as_ref()),
            None => (&core.patterns, &core.keeper, None),
        };
        let buffer = patterns.get(&core.program, list, pattern, instances.end)?;
        self.bind(shift)?;
        self.set_index_buffer(keeper, &buffer);
        self.record(Command::DrawIndexed(counted, 0, 0..1));
        Ok(())
    }

    /// The buffer that an indirect draw of `indices` reads: a copy for each instance that it may draw.
    pub(super) fn merged_indices(&self, indices: &Indices) -> Result<IndexBuffer, Error> {
        let held = self.reach.limits.get(StepMode::Instance).map(|it| it.count);
        let reserved = indices.reserved.load(Ordering::Relaxed);
        let copies = held.map_or(reserved, |it| it.try_into().unwrap_or(u32::MAX));
        let pattern = whole_pattern(self.core, indices)?;
        let program = &self.core.program;
        indices
            .patterns
            .get(program, indices.list.as_ref(), pattern, copies)
    }
}

/// What each instance draws, and the first vertex that the parameters must add. `None` if that is not
/// one whole primitive.
pub(super) fn pattern(
    core: &Core,
    indices: Option<&Indices>,
    range: Range<u32>,
    base: i32,
) -> Result<Option<(Pattern, u32)>, Error> {
    let plan = &core.program.plan().draw;
    let vertices = plan.vertices_per_instance.unwrap_or(1);
    // An instanced draw drops the corners that are left over. Here they would join the next instance's.
    let corners = match core.topology {
        Some(PrimitiveTopology::PointList) => 1,
        Some(PrimitiveTopology::LineList) => 2,
        _ => 3,
    };
    let count = (range.end - range.start) / corners * corners;
    let range = range.start..range.start + count;
    let ends = match indices.map(|it| it.list.as_ref()) {
        None => (count > 0).then(|| [range.start, range.end - 1]),
        Some(Some(list)) => list.extremes(positions(&range)).vertices(false),
        Some(None) => refuse!(
            Draw(plan.label),
            "merged instances need a copy of the indices for each instance, and these `Indices` wrap \
             your own buffer. Make them with `Indices::new`."
        ),
    };
    let Some(ends) = ends else { return Ok(None) };
    let [lowest, highest] = ends.map(|it| i64::from(it) + i64::from(base));
    let first_vertex = match i64::from(vertices) {
        n if lowest >= 0 && highest < n => 0,
        n if plan.first_index && highest - lowest < n => lowest,
        n => refuse!(
            Draw(plan.label),
            "the draw has the vertices {lowest} to {highest}, but `merge_instances = {n}` gives an \
             instance the vertices 0 to {}. {}.",
            n - 1,
            if highest - lowest < n {
                "Add the option `first_index`"
            } else {
                "Draw the vertices of one instance, or raise the option"
            }
        ),
    };
    let pattern = Pattern {
        first: range.start,
        count,
        offset: i64::from(base) - first_vertex,
        vertices,
        restarts: false,
    };
    #[expect(
        clippy::cast_possible_truncation,
        clippy::cast_sign_loss,
        reason = "the shader's sum wraps too"
    )]
    Ok(Some((pattern, first_vertex as u32)))
}

pub(super) fn whole_pattern(core: &Core, indices: &Indices) -> Result<Pattern, Error> {
    match pattern(core, Some(indices), 0..indices.len(), 0)? {
        Some((pattern, 0)) if pattern.count == indices.len() => Ok(pattern),
        _ => refuse!(
            Draw(core.program.plan().label),
            "an indirect draw of merged instances repeats all {} indices, which are not whole \
             primitives of one instance's vertices. Give `Indices` that hold just those.",
            indices.len()
        ),
    }
}

/// The range that has `count` items for each of `instances`.
pub(super) fn repeated(
    core: &Core,
    count: u32,
    instances: &Range<u32>,
) -> Result<Range<u32>, Error> {
    let Some(end) = instances.end.checked_mul(count) else {
        refuse!(
            Draw(core.program.plan().label),
            "the draw asks for the instances {instances:?}, but merged instances of {count} vertices \
             end at {}. Split the instances over several buffers.",
            u32::MAX / count
        );
    };
    Ok(instances.start * count..end)
}
