//! `draw_pool` for a shader that has a `placed` buffer.

use core::any::Any;

use vertex_pull_runtime::StepMode;

use super::super::draws::span::Span;
use super::super::draws::step::{Shift, Step};
use super::super::encoder::{Arguments, Command, IndirectCalls};
use super::placement_list::{List, SharedList};
use super::state::State;
use crate::error::{Error, refuse};

impl<'s, 'p: 'a, 'a: 's> Step<'s, 'p, 'a> {
    /// Draws the placements in `slot`.
    pub(super) fn draw_placed(&mut self, pool: &State, slot: usize) -> Result<(), Error> {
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
        let mut list = shared.list.lock();
        list.follow(label, &self.core.queue, &pool.ledger)?;
        // The pool's slot is up to date, and following it would wait for the pool's lock.
        self.state.follow_slot(&self.bindings.program, slot)?;

        for &layout in &list.located.layouts {
            pool.ledger
                .check_layout(label, self.pool_layouts(), layout)?;
        }
        if self.reach.limits.instance.is_some_and(|it| it.slot != slot) {
            self.range(StepMode::Instance, Span::of(&..list.order.len))?;
        }
        self.range(StepMode::Vertex, Span::of(&..list.located.vertex_end))?;
        match self.plan.cluster_corners {
            Some(corners) => self.draw_clusters(&list, corners),
            None => self.draw_runs(pool, &list),
        }
    }

    fn draw_runs(&mut self, pool: &State, list: &List) -> Result<(), Error> {
        let parts = &list.located.runs;
        self.check_runs(pool, parts)?;
        let mut runs = list.order.runs().filter(|it| parts[it.0].index_count > 0);
        runs.try_for_each(|(part, placements)| self.draw_run(pool, &parts[part], placements))
    }

    fn draw_clusters(&mut self, list: &List, corners: u32) -> Result<(), Error> {
        let Some(clusters) = list.clusters.as_ref().filter(|it| it.corners == corners) else {
            refuse!(
                Layout(self.plan.label),
                "the shader has `merge_placements = {}`, but the placements were made for another \
                 number. Give both shaders the same, or make `Placements` with this program.",
                corners / 3
            );
        };
        if clusters.count == 0 {
            return Ok(());
        }
        self.bind_unchecked(Shift::default())?;
        self.record(match clusters.arguments() {
            None => Command::Draw(0..clusters.count * corners, 0..1),
            Some(buffer) => {
                let calls = IndirectCalls {
                    buffer,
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
