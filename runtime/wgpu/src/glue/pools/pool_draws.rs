//! The recorder's draws of a pool.

use core::any::Any;
use core::ops::{Range, RangeBounds};

use vertex_pull_runtime::StepMode;

use super::super::binding::reach::Reach;
use super::super::binding::selection::Bound;
use super::super::draws::indirect::Indirect;
use super::super::draws::recorder::Recorder;
use super::super::draws::span::Span;
use super::super::draws::step::{Shift, Step};
use super::super::encoder::Encoder;
use super::super::programs::pool_layout::PoolLayout;
use super::super::programs::program::Stage;
use super::super::wgpu::{self, PrimitiveTopology};
use super::ledger::IndexRun;
use super::part::Part;
use super::shared::SharedPool;
use super::state::State;
use crate::error::{Error, refuse};

impl<'p, E: ?Sized, M> Recorder<'p, '_, E, M> {
    /// Draws the first part of every mesh in the [`Pool`](super::super::Pool) of `bindings`. If the
    /// shader has a `placed` buffer, draws the [`Placements`](super::super::Placements) instead.
    ///
    /// As a list, meshes that lie together are one call of wgpu's, and each hole between them costs one
    /// more. As a strip, each mesh is a call.
    ///
    /// # Errors
    ///
    /// As [`Self::draw_part`], for any of the meshes. If a buffer steps by instance, and none is
    /// `placed`.
    pub fn draw_pool<'a>(&mut self, bindings: impl Bound<'a>) -> Result<(), Error>
    where
        'p: 'a,
        E: Encoder<'a>,
    {
        self.draw_listed(&bindings, None)
    }

    /// Draws a range of the [`Placements`](super::super::Placements), such as those of one material.
    /// `instance_index` is still the position in the whole list.
    ///
    /// # Errors
    ///
    /// As [`Self::draw_pool`]. If no buffer is `placed`, or the range goes past the list. If a mask is
    /// applied, and the range is not the whole list.
    pub fn draw_placements<'a>(
        &mut self,
        bindings: impl Bound<'a>,
        placements: impl RangeBounds<u32>,
    ) -> Result<(), Error>
    where
        'p: 'a,
        E: Encoder<'a>,
    {
        self.draw_listed(&bindings, Some(Span::of(&placements)))
    }

    /// Draws these instances of one [`Part`], or of a mesh's first part. `..` is all the instances
    /// that the buffers hold, or one if no buffer steps by instance.
    ///
    /// # Errors
    ///
    /// As [`Self::draw`]. If the shader draws no pool, the part is not in the pool, or the shader does
    /// not list the mesh's layout. If a `per_mesh` buffer lacks an element for some mesh of the pool.
    pub fn draw_part<'a>(
        &mut self,
        bindings: impl Bound<'a>,
        part: impl Into<Part>,
        instances: impl RangeBounds<u32>,
    ) -> Result<(), Error>
    where
        'p: 'a,
        E: Encoder<'a>,
    {
        let part = part.into();
        let instances = Span::of(&instances);
        self.step(Stage::Vertex, &bindings, |it| {
            it.with_pool(|it, pool| it.draw_part(pool, part, instances))
        })
    }

    /// Draws parts of the pool, whose [`Pool::indirect_args`](super::super::Pool::indirect_args) are in
    /// a buffer. Nothing can check those. Make them again when
    /// [`Bindings::generation`](super::super::Bindings::generation) changes.
    ///
    /// # Errors
    ///
    /// As [`Self::draw_indirect`], and if the shader draws no pool.
    pub fn draw_pool_indirect<'a>(
        &mut self,
        bindings: impl Bound<'a>,
        indirect: Indirect<'a>,
    ) -> Result<(), Error>
    where
        'p: 'a,
        E: Encoder<'a>,
    {
        self.step(Stage::Vertex, &bindings, |it| {
            it.with_pool(|it, pool| it.draw_parts_indirect(pool, indirect))
        })
    }

    /// Draws a range of the placements. With no range, draws all placements, or else all meshes.
    fn draw_listed<'a>(
        &mut self,
        bindings: &impl Bound<'a>,
        range: Option<Span>,
    ) -> Result<(), Error>
    where
        'p: 'a,
        E: Encoder<'a>,
    {
        let mut catch_up = None;
        let drawn = self.step(Stage::Vertex, bindings, |it| {
            it.with_pool(|it, pool| match (it.plan.placed, range) {
                (Some(slot), _) => it.draw_placed(pool, slot, range, &mut catch_up),
                (None, None) => it.draw_meshes(pool),
                (None, Some(_)) => refuse!(
                    Draw(it.plan.label),
                    "the shader has no `placed` buffer. Declare one, or call `draw_pool`."
                ),
            })
        });
        if let Some(catch_up) = catch_up {
            catch_up.submit();
        }
        drawn
    }
}

impl<'s, 'p: 'a, 'a: 's> Step<'s, 'p, 'a> {
    /// Calls `draw` with the pool of the draw: locked, sent to the queue, and in the memory that the
    /// bindings have.
    fn with_pool(
        &mut self,
        draw: impl FnOnce(&mut Self, &mut State) -> Result<(), Error>,
    ) -> Result<(), Error> {
        loop {
            let index = self.plan.drawn_pool;
            let slot = index.and_then(|it| self.state.slots[it].as_ref());
            let source = slot.and_then(|it| it.source().cloned());
            let pool = source
                .as_deref()
                .and_then(|it| (it as &dyn Any).downcast_ref::<SharedPool>());
            let Some((slot, pool)) = slot.zip(pool) else {
                refuse!(
                    Draw(self.plan.label),
                    "the shader draws no pool. Call `draw`, or declare `buffers = [pool(Vertex)]`."
                );
            };
            let mut pool = pool.flushed();
            if slot.held.memory == pool.outbox.memory.vertices
                && slot.held.id_count >= pool.ledger.id_count()
            {
                return draw(self, &mut pool);
            }
            // Another thread has changed the pool since this call began.
            drop(pool);
            self.state.follow(&self.bindings.program)?;
            Reach::of(self.plan, &self.state.slots)?;
        }
    }

    /// Checks that these runs of `pool` can be drawn, apart from their layouts and their instances.
    /// After that, [`Self::draw_run`] finds no fault in any of them.
    pub(super) fn check_runs(&mut self, pool: &State, runs: &[IndexRun]) -> Result<(), Error> {
        self.check_strip(pool.ledger.shape.format)?;
        if !self.plan.limits.has_base_vertex
            && let Some(run) = runs.iter().find(|it| it.base_vertex > 0)
            && let base = run.base_vertex.cast_signed()
            && !self.shift(&mut Shift::default(), StepMode::Vertex, base)
        {
            // This records nothing, and gives the error.
            return self.draw_run(pool, run, 0..0);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn draw_run(
        &mut self,
        pool: &State,
        run: &IndexRun,
        instances: Range<u32>,
    ) -> Result<(), Error> {
        let indices = (&self.bindings.keeper, &pool.outbox.memory.index_buffer);
        let base_vertex = run.base_vertex.cast_signed();
        self.draw_from(indices, run.indices(), base_vertex, instances)
    }

    /// The layouts that the pipeline's shader lists.
    pub(super) fn pool_layouts(&self) -> &'p [PoolLayout] {
        let slot = self.plan.drawn_pool.map(|it| &self.plan.slots[it]);
        slot.and_then(|it| it.pool.as_deref()).unwrap_or_default()
    }

    fn draw_meshes(&mut self, pool: &mut State) -> Result<(), Error> {
        pool.ledger
            .check_layouts(&self.plan.label, self.pool_layouts())?;
        if let Some(limit) = self.reach.limits.instance {
            refuse!(
                Draw(self.plan.label),
                "buffer {} steps by instance, so `draw_pool` would give every mesh its first element. \
                 Declare it as `per_mesh(T)` or `placed(T)`, or call `draw_part`.",
                limit.slot
            );
        }
        if self.reach.limits.vertex.is_some() {
            let end = pool.ledger.records().map(|it| it.vertices().end).max();
            self.range(StepMode::Vertex, Span::of(&..end.unwrap_or(0)))?;
        }
        let corners = match self.core.topology {
            Some(PrimitiveTopology::PointList) => 1,
            Some(PrimitiveTopology::LineList) => 2,
            Some(PrimitiveTopology::TriangleList) => 3,
            _ => 0,
        };
        let ledger = &pool.ledger;
        pool.runs[corners as usize].get_or_insert_with(|| ledger.runs(corners));
        let runs = pool.runs[corners as usize].as_deref().unwrap_or_default();
        self.check_runs(pool, runs)?;
        runs.iter()
            .try_for_each(|run| self.draw_run(pool, run, 0..1))
    }

    #[inline]
    fn draw_part(&mut self, pool: &State, part: Part, instances: Span) -> Result<(), Error> {
        let run = pool.ledger.run(part)?;
        pool.ledger
            .check_layout(&self.plan.label, self.pool_layouts(), run.layout)?;
        let instances = self.range(StepMode::Instance, instances)?;
        if self.reach.limits.vertex.is_some() {
            let vertices = pool.ledger.record(part.mesh)?.vertices();
            self.range(StepMode::Vertex, Span::of(&vertices))?;
        }
        self.check_strip(pool.ledger.shape.format)?;
        self.draw_run(pool, &run, instances)
    }

    fn draw_parts_indirect(&mut self, pool: &State, indirect: Indirect<'_>) -> Result<(), Error> {
        let backend = || self.core.program.device().adapter_info().backend;
        if indirect.calls.counter.is_some()
            && pool.ledger.shape.is_narrow()
            && backend() == wgpu::Backend::Dx12
        {
            refuse!(
                Unsupported(self.plan.label),
                "16-bit indices need a base vertex, which a shader does not see under DX12's \
                 `Indirect::count_from`. Build the pool with `IndexFormat::Uint32`, or draw all the \
                 arguments."
            );
        }
        let indices = (&self.bindings.keeper, &pool.outbox.memory.index_buffer);
        self.indirect(Some(indices), indirect)
    }
}
