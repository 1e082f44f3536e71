//! Which parameters `first_index`, `base_offsets` and `texture_builtins` need.

use vertex_pull_runtime::__private::parameter;
use vertex_pull_runtime::reflect::{Meaning, Parameter};

use super::draft::Draft;
use super::queries::Queried;

/// The members of the uniform, in order. There are none if no option needs it.
pub(crate) fn members<'a>(
    draft: &Draft<'a, '_>,
    slots: u32,
    queried: &Queried<'_>,
) -> Vec<Parameter<'a>> {
    let mut members = Vec::new();
    if draft.pipeline.has_first_index(draft.fetch) {
        members.extend([(Meaning::FirstVertex, None), (Meaning::FirstInstance, None)]);
    }
    if draft.request.base_offsets {
        members.extend((0..slots).map(|slot| (Meaning::BaseOffset(slot), None)));
    }
    for (&(at, query), texture) in &queried.textures {
        members.push((query.meaning(at), Some(draft.keep(texture))));
    }
    let numbered = (0..).zip(members);
    numbered
        .map(|(index, (meaning, texture))| parameter(index, meaning, texture))
        .collect()
}
