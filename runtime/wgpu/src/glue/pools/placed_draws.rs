//! The recorder's draws of placements.

use core::any::Any;
use core::ops::Range;

use vertex_pull_runtime::StepMode;

use super::super::draws::span::Span;
use super::super::draws::step::{Shift, Step};
use super::super::encoder::{Arguments, Command, IndirectCalls};
use super::culling::CatchUp;
use super::placement_list::{List, SharedList};
use super::state::State;
use crate::error::{Error, refuse};

impl<'s, 'p: 'a, 'a: 's> Step<'s, 'p, 'a> {
    /// Draws a range of the placements in `slot`, or else all. The caller submits what this leaves in
    /// `catch_up`, after an error too.
    pub(super) fn draw_placed(
        &mut self,
        pool: &State,
        slot: usize,
        range: Option<Span>,
        catch_up: &mut Option<CatchUp>,
    ) -> Result<(), Error> {
        let label = &self.plan.label;
        let source = self.state.slots[slot]
            .as_ref()
            .and_then(|it| it.source().cloned());
        let shared = source
            .as_deref()
            .and_then(|it| (it as &dyn Any).downcast_ref::<SharedList>());
        let Some(shared) = shared else {
            refuse!(
                Buffer(label),
                "buffer {slot} is `placed`, but what is bound there names no parts to draw. Bind \
                 `Placements`, or call `draw_part`."
            );
        };
        let list = &mut *shared.list.lock();
        list.follow(label, &self.core.queue, &pool.ledger)?;
        if let (Some(culling), Some(clusters)) = (&mut list.culling, &list.clusters) {
            *catch_up = culling.catch_up(&self.core.queue, clusters)?;
            list.publish(false);
        }
        // The pool's slot is up to date, and following it would wait for the pool's lock.
        self.state.follow_slot(&self.bindings.program, slot)?;

        let range = self.check_placed(pool, list, range)?;
        if self.reach.limits.instance.is_some_and(|it| it.slot != slot) {
            self.range(StepMode::Instance, Span::of(&range))?;
        }
        self.range(StepMode::Vertex, Span::of(&..list.located.vertex_end))?;
        if let Some(corners) = self.plan.cluster_corners {
            return self.draw_clusters(list, corners, range);
        }
        let parts = &list.located.runs;
        self.check_runs(pool, parts)?;
        let runs = list.order.runs_within(range);
        runs.filter(|it| parts[it.0].index_count > 0)
            .try_for_each(|(part, placements)| self.draw_run(pool, &parts[part], placements))
    }

    /// Checks that this shader can draw a range of `list`, and returns the range.
    fn check_placed(
        &self,
        pool: &State,
        list: &List,
        range: Option<Span>,
    ) -> Result<Range<u32>, Error> {
        let label = &self.plan.label;
        let len = list.order.len;
        let span = range.unwrap_or(Span::of(&..));
        let Some(range) = span.within(len.into(), len.into()) else {
            refuse!(
                Draw(label),
                "the draw asks for the placements {span}. Give a range within the list, 0..{len}."
            );
        };
        if list.shown().is_some() && (self.plan.cluster_corners.is_none() || range != (0..len)) {
            refuse!(
                Draw(label),
                "a mask is applied to the placements, so they are drawn only all at once, and only \
                 under `merge_placements`. Give this draw `Placements` of its own."
            );
        }
        let check = |layout| pool.ledger.check_layout(label, self.pool_layouts(), layout);
        if list.located.layouts.iter().any(|&it| check(it).is_err()) {
            for (part, _) in list.order.runs_within(range.clone()) {
                check(list.located.runs[part].layout)?;
            }
        }
        Ok(range)
    }

    fn draw_clusters(&mut self, list: &List, corners: u32, range: Range<u32>) -> Result<(), Error> {
        let Some(clusters) = list.clusters.as_ref().filter(|it| it.corners == corners) else {
            refuse!(
                Layout(self.plan.label),
                "the shader has `merge_placements = {}`, but the placements were made for another \
                 number. Give both shaders the same, or make `Placements` with this program.",
                corners / 3
            );
        };
        let vertices = clusters.vertices(range);
        if vertices.is_empty() {
            return Ok(());
        }
        self.bind_unchecked(Shift::default())?;
        self.record(match list.shown() {
            None => Command::Draw(vertices, 0..1),
            Some(shown) => {
                let calls = IndirectCalls {
                    buffer: &shown.totals,
                    offset: 0,
                    count: 1,
                    counter: None,
                };
                Command::Indirect(Arguments::Draw, calls)
            }
        });
        Ok(())
    }
}
