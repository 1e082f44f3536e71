//! Whether a program's layout is that of a module's types, and that of an adopted pipeline.

use vertex_pull_runtime::Shader;
use vertex_pull_runtime::reflect::Role;

use super::super::programs::layout_entries::layout_entry;
use super::super::programs::program::{Program, Stage};
use super::super::verdict::catch;
use super::super::wgpu;
use super::pipeline::RawPipeline;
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

/// wgpu would find an automatic layout only at the draw, and then name a group that the user never wrote.
pub(super) fn check_adopted(program: &Program, pipeline: &RawPipeline) -> Result<(), Error> {
    let Some(&last) = program.plan().groups.keys().next_back() else {
        return Ok(());
    };
    // Only the groups of an explicit layout may be used in another layout.
    let reuse = || {
        let layout = match pipeline {
            RawPipeline::Render(pipeline) => pipeline.get_bind_group_layout(last),
            RawPipeline::Compute(pipeline) => pipeline.get_bind_group_layout(last),
        };
        program
            .device()
            .create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: &[Some(&layout)],
                ..Default::default()
            })
    };
    match catch(program.device(), wgpu::ErrorFilter::Validation, reuse) {
        Ok(_) => Ok(()),
        Err(_) => refuse_layout(program),
    }
}

pub(super) fn refuse_layout(program: &Program) -> Result<(), Error> {
    refuse!(
        Pipeline(program.plan().label),
        "the pipeline does not have the program's layout, so no bind group would fit it. Give its \
         descriptor `layout: Some(program.pipeline_layout())`."
    );
}
