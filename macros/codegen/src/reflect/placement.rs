//! Where the added bindings go.
//!
//! Every binding that the file declares counts as taken, used by this pipeline or not, so that all
//! the pipelines of one file pull from the same place.

use bumpalo::Bump;
use naga::TypeInner;
use vertex_pull_runtime::__private::{Conflict, Loaded};
use vertex_pull_runtime::reflect::{GroupEntry, Role};

use super::declared::Declared;
use crate::error::{Error, Subject};
use crate::help::Help as _;
use crate::pipeline::Pipeline;

/// The bind groups that every device has.
const GROUPS: u32 = 4;

/// The groups and bindings of the buffers and the parameters.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Placement {
    group: u32,
    /// Whether no group is free and none was named. `group` is then past the shader's groups, where
    /// it collides with nothing. The link reports the fault if the shader needs an added binding.
    lacks_a_group: bool,
    first: u32,
    slots: u32,
    pub(crate) parameters: (u32, u32),
}

impl Placement {
    pub(crate) fn new(pipeline: &Pipeline<'_>, slots: u32) -> Result<Self, Error> {
        let request = pipeline.request;
        let declared = || {
            pipeline
                .analyses
                .iter()
                .flat_map(|it| Declared::all(&it.module))
        };
        let taken = || declared().map(|declared| declared.at);
        let groups = || {
            taken()
                .map(|(group, _)| group)
                .chain(pipeline.shared_groups.iter().copied())
        };
        let next = groups().max().map_or(0, |last| last.saturating_add(1));
        let chosen = request.group.or_else(|| {
            let mut candidates = (next..GROUPS).chain(0..GROUPS);
            candidates.find(|&free| groups().all(|group| group != free))
        });
        let group = chosen.unwrap_or(next.min(i32::MAX.cast_unsigned()));
        let first = request.binding.unwrap_or_else(|| {
            let there = taken().filter(|&(taken, _)| Some(taken) == chosen);
            there
                .map(|(_, binding)| binding.saturating_add(1))
                .max()
                .unwrap_or(0)
        });

        // WGSL takes both numbers as `i32`s.
        let after = first.saturating_add(slots);
        let parameters = request.params.unwrap_or((group, after));
        let reads_indices = request
            .slot_loads
            .iter()
            .any(|it| it.1.loaded == Loaded::Indices);
        let has_companions = reads_indices || request.merge_placements.is_some();
        let last = after.saturating_add(if has_companions { slots } else { 0 });
        let numbers = [
            ("group", group),
            ("binding", last),
            ("params", parameters.0.max(parameters.1)),
        ];
        if let Some(&(option, _)) = numbers.iter().find(|(_, n)| i32::try_from(*n).is_err()) {
            let message = format!(
                "{}: `{option}` puts a binding past {}, the largest group or binding number in \
                 WGSL",
                pipeline.analysis.source.label(),
                i32::MAX
            )
            .help("use a lower number");
            return Err(Error::new(Subject::Option(option), message));
        }
        Ok(Self {
            group,
            lacks_a_group: chosen.is_none(),
            first,
            slots,
            parameters,
        })
    }

    pub(crate) fn buffer(&self, slot: u32) -> (u32, u32) {
        (self.group, self.first + slot)
    }

    /// A slot's second binding: a pool's indices, or the clusters of placements. These follow the
    /// default place of the parameters.
    pub(crate) fn companion(&self, slot: u32) -> (u32, u32) {
        self.buffer(self.slots + 1 + slot)
    }

    /// What is wrong with the place of each of the `added` entries, should the link keep it.
    pub(crate) fn conflicts<'a>(
        &self,
        arena: &'a Bump,
        pipeline: &Pipeline<'_>,
        added: &[GroupEntry<'_>],
    ) -> Vec<Conflict<'a>> {
        let conflict = |entry: &GroupEntry<'_>| {
            let message = arena.alloc_str(&self.conflict(pipeline, entry, added)?);
            Some(Conflict {
                role: entry.role(),
                message,
            })
        };
        added.iter().filter_map(conflict).collect()
    }

    fn conflict(
        &self,
        pipeline: &Pipeline<'_>,
        entry: &GroupEntry<'_>,
        added: &[GroupEntry<'_>],
    ) -> Option<String> {
        let analysis = pipeline.analysis;
        let label = pipeline.analysis.source.label();
        let module = &analysis.module;
        let is_parameters = entry.role() == Role::Parameters;
        if self.lacks_a_group && !(is_parameters && pipeline.request.params.is_some()) {
            return Some(
                format!(
                    "{label}: the shader uses all {GROUPS} bind groups, so none is free for the \
                     bindings that vertex-pull adds"
                )
                .help("put them in one of the shader's groups, as in `group = 0`"),
            );
        }

        let group = entry.group();
        let binding = entry.binding();
        if let Some(taken) = Declared::all(module).find(|taken| taken.at == (group, binding)) {
            let (what, remedy) = match buffer_name(entry) {
                Some(name) => (
                    name,
                    "the pulled buffers with the option `group` or `binding`",
                ),
                None => (
                    "the parameters".to_owned(),
                    "the parameters with the option `params`",
                ),
            };
            return Some(
                format!(
                    "{}: `{}` is at group {group}, binding {binding}, where {what} would go",
                    analysis.place_of(taken.name),
                    taken.name
                )
                .help(format!("move {remedy}")),
            );
        }
        if !is_parameters {
            return None;
        }

        let shares_it =
            |other: &&GroupEntry<'_>| (other.group(), other.binding()) == (group, binding);
        if let Some(name) = added.iter().find(shares_it).and_then(buffer_name)
            && !self.lacks_a_group
        {
            return Some(
                format!(
                    "{label}: `params` puts the parameters at group {group}, binding {binding}, \
                     where {name} goes"
                )
                .help(
                    "change `params`, or move the pulled buffers with the option `group` or \
                     `binding`",
                ),
            );
        }
        let array = Declared::all(module).find(|declared| {
            let ty = &module.types[declared.variable.ty].inner;
            declared.at.0 == group && matches!(ty, TypeInner::BindingArray { .. })
        })?;
        Some(
            format!(
                "{}: `{}` is a binding array, so the uniform buffer of the parameters cannot \
                 share group {group} with it",
                analysis.place_of(array.name),
                array.name
            )
            .help("move the parameters with the option `params`"),
        )
    }
}

/// What a message calls an added entry, unless the entry is that of the parameters.
fn buffer_name(entry: &GroupEntry<'_>) -> Option<String> {
    match entry.role() {
        Role::Buffer(slot) => Some(format!("buffer {slot}")),
        Role::PoolIndices(slot) => Some(format!("the index buffer of pool {slot}")),
        Role::Clusters(slot) => Some(format!("the clusters of buffer {slot}")),
        _ => None,
    }
}
