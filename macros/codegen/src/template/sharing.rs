//! Making the `pipelines` of one call agree, so that one bind group serves several of them.
//!
//! No pipeline gains a binding of the shader's that it does not use. But wherever two pipelines use
//! one binding, they get the same entry.

use vertex_pull_runtime::__private::{PerIndex, contents, entry, holding, serving_both};
use vertex_pull_runtime::reflect::GroupEntry;

use crate::reflect::placement::Placement;
use crate::transform::accessors::Accessed;
use crate::transform::draft::Draft;
use crate::transform::pulling::Pulled;
use crate::transform::queries::Queried;

/// A pipeline after the transforms, before its template is put together.
pub(crate) struct Transformed<'a, 'p> {
    pub(crate) draft: Draft<'a, 'p>,
    pub(crate) slots: u32,
    pub(crate) placement: Placement,
    pub(crate) pulled: Pulled<'a>,
    pub(crate) accessed: Accessed<'a>,
    pub(crate) queried: Queried<'p>,
    /// The entries of the shader's own bindings.
    pub(crate) entries: Vec<GroupEntry<'a>>,
}

pub(crate) fn share(pipelines: &mut [Transformed<'_, '_>]) {
    let all: Vec<_> = pipelines
        .iter()
        .flat_map(|it| it.entries.iter().copied())
        .collect();
    for own in pipelines.iter_mut().flat_map(|it| &mut it.entries) {
        *own = all
            .iter()
            .fold(*own, |own, other| widened(own, other).unwrap_or(own));
    }
    for first in 0..pipelines.len() {
        for second in 0..pipelines.len() {
            if let Ok([own, other]) = pipelines.get_disjoint_mut([first, second])
                && own.binds_like(other)
            {
                own.take_needs_of(other);
            }
        }
    }
}

/// `own`, changed to serve `other` too, if both are the same variable.
fn widened<'a>(own: GroupEntry<'a>, other: &GroupEntry<'_>) -> Option<GroupEntry<'a>> {
    let at = (own.group(), own.binding());
    if (own.name(), at, own.count())
        != (
            other.name(),
            (other.group(), other.binding()),
            other.count(),
        )
    {
        return None;
    }
    let resource = serving_both(own.resource(), other.resource())?;
    let visibility = own.visibility() | other.visibility();
    let widened = entry(
        own.name(),
        at,
        visibility,
        resource,
        own.count(),
        own.role(),
    );
    Some(holding(widened, contents(&own)))
}

impl Transformed<'_, '_> {
    /// Whether the same buffers could be bound for both pipelines.
    fn binds_like(&self, other: &Self) -> bool {
        let key = |it: &Self| {
            let request = it.draft.request;
            (
                it.draft.pipeline.slots(it.draft.fetch),
                it.placement,
                it.draft.pipeline.has_first_index(it.draft.fetch),
                request.base_offsets,
                request.merge_placements,
            )
        };
        // A pipeline without buffers, such as a compute one, has no use for a draw's rows.
        let draws = |it: &Self| it.draft.pipeline.entry_points.compute.is_none();
        key(self) == key(other) && (self.slots > 0 || draws(self) == draws(other))
    }

    /// Widens the added entries and the row of parameters, so that they serve `other` too.
    fn take_needs_of(&mut self, other: &Self) {
        for (own, other) in self.accessed.slots.iter_mut().zip(&other.accessed.slots) {
            own.visibility |= other.visibility;
            if let Some(stages) = other.index_readers {
                *own.index_readers.get_or_insert(stages) |= stages;
            }
            own.used.has_accessor |= other.used.has_accessor;
        }
        self.queried.textures.extend(&other.queried.textures);
        self.queried.visibility |= other.queried.visibility;
        let own = self.pulled.reads_index;
        self.pulled.reads_index = PerIndex {
            vertex: own.vertex || other.pulled.reads_index.vertex,
            instance: own.instance || other.pulled.reads_index.instance,
        };
    }
}
