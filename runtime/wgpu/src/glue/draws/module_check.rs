//! Whether a program has the groups and the immediates that a module's types promise.

use vertex_pull_runtime::Shader;
use vertex_pull_runtime::reflect::Role;

use super::super::programs::layout_entries::layout_entry;
use super::super::programs::program::{Program, Stage};
use crate::error::{Error, refuse};

/// `shader` is the module's. The program may be of that shader, of a fallback, or of a reloaded text.
pub(super) fn check_module(program: &Program, shader: &Shader<'_>) -> Result<(), Error> {
    let plan = program.plan();
    let differs = |index: &u32| {
        let planned = plan.groups.get(index);
        let entries = planned.iter().flat_map(|it| it.entries.values());
        let own = entries
            .filter(|it| it.belongs_to_user())
            .map(|it| it.layout);
        let declared = shader
            .group(*index)
            .iter()
            .filter(|it| it.role() == Role::Declared);
        // The bindings make a group that has added entries, from the program's own layout.
        !planned.is_some_and(|it| it.has_added() || it.opaque.is_some())
            && !own.eq(declared.map(layout_entry))
    };
    let mut indices = plan.groups.keys().copied().chain(0..shader.group_count());
    let difference = match indices.find(differs) {
        _ if Stage::of(shader) != program.stage() => "another kind of entry point".into(),
        _ if shader.immediate_size() != plan.immediate_size => "other immediates".into(),
        Some(index) => alloc::format!("another layout for group {index}"),
        None => return Ok(()),
    };
    refuse!(
        Pipeline(shader.label()),
        "the program, which is of {}, has {difference} than this module. Make the program from the \
         module's `SHADER`. For layouts of your own, call `program.pipeline(&queue)`.",
        plan.label
    );
}
