//! The one uniform that `first_index`, `base_offsets` and `texture_builtins` share.

use std::fmt::Write as _;

use vertex_pull_runtime::__private::parameter;
use vertex_pull_runtime::reflect::{Meaning, Parameter};

use super::Draft;
use super::queries::Queried;

/// The members of the uniform, and its declaration. Both are empty if no option needs it.
pub(crate) fn declare<'a>(
    draft: &Draft<'a, '_>,
    slots: u32,
    queried: &Queried<'_>,
    (group, binding): (u32, u32),
) -> (Vec<Parameter<'a>>, String) {
    let mut members = Vec::new();
    if draft.settings.first_index {
        members.push(("first_vertex".to_owned(), Meaning::FirstVertex, None));
        members.push(("first_instance".to_owned(), Meaning::FirstInstance, None));
    }
    if draft.settings.base_offsets {
        let offset = |slot| (format!("offset{slot}"), Meaning::BaseOffset(slot), None);
        members.extend((0..slots).map(offset));
    }
    for (&(at, query), texture) in &queried.textures {
        members.push((
            query.member(at),
            query.meaning(at),
            Some(draft.keep(texture)),
        ));
    }
    if members.is_empty() {
        return Default::default();
    }

    let prefix = draft.prefix;
    let mut text = format!("\nstruct {prefix}Parameters {{\n");
    for (name, ..) in &members {
        _ = writeln!(text, "    {name}: u32,");
    }
    // WebGL2 needs a multiple of 16 bytes, and naga's GLSL ignores `@size`.
    for index in members.len()..members.len().next_multiple_of(4) {
        _ = writeln!(text, "    padding{index}: u32,");
    }
    _ = writeln!(
        text,
        "}}\n\n@group({group}) @binding({binding}) var<uniform> {prefix}parameters: {prefix}Parameters;"
    );

    let offsets = (0..).step_by(4);
    let parameters = (members.into_iter().zip(offsets))
        .map(|((_, meaning, texture), offset)| parameter(meaning, texture, offset));
    (parameters.collect(), text)
}
