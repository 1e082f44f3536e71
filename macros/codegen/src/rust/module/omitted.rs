//! A compute entry point that a module without `pipelines` would leave out.

use naga::ShaderStage;
use vertex_pull_runtime::__private::Template;
use vertex_pull_runtime::reflect::{Role, Stages};

use crate::error::Error;
use crate::help::Help as _;
use crate::pipeline::Pipeline;
use crate::reflect::declared::Declared;
use crate::request::values::Fragment;

/// Refuses a render pipeline that is only the default, if the module would then have no field for a
/// binding of a compute entry point. rustc would only say that a group's type is missing.
pub(super) fn check(pipeline: &Pipeline<'_>, template: &Template<'_>) -> Result<(), Error> {
    let analysis = pipeline.analysis;
    let request = pipeline.request;
    let named = [
        &request.entry,
        &request.mesh,
        &request.task,
        &request.compute,
    ];
    if pipeline.name.is_some()
        || request.fragment != Fragment::All
        || named.iter().any(|it| it.is_some())
    {
        return Ok(());
    }
    let entry_points = &analysis.module.entry_points;
    let has_a_field = |binding: &Declared<'_>| {
        let mut entries = template.entries.iter();
        pipeline.shared_groups.contains(&binding.at.0)
            || entries
                .any(|it| it.role() == Role::Declared && (it.group(), it.binding()) == binding.at)
    };
    let mut computes =
        (0..entry_points.len()).filter(|&i| entry_points[i].stage == ShaderStage::Compute);
    let omitted = computes.find_map(|index| {
        let uses = analysis.info.get_entry_point(index);
        let missing = Declared::all(&analysis.module)
            .find(|it| !uses[it.handle].is_empty() && !has_a_field(it))?;
        Some((&entry_points[index].name, missing.name))
    });
    let (Some((compute, binding)), Some((first, stage))) =
        (omitted, pipeline.entry_points.iter().next())
    else {
        return Ok(());
    };
    let option = match stage {
        Stages::VERTEX => "entry",
        Stages::TASK => "task",
        Stages::MESH => "mesh",
        _ => "fragment",
    };
    let render = format!("{option} = \"{}\"", entry_points[first].name);
    Err(Error::in_source(
        format!(
            "{}: the module would hold only the file's render pipeline, and so nothing for the \
             compute entry point `{compute}` or its binding `{binding}`",
            analysis.place_of(compute)
        )
        .help(format!(
            "list both, as in `pipelines(render({render}), compute(compute = \"{compute}\"))`, or \
             write `{render}` for the render pipeline alone"
        )),
    ))
}
