//! What the stages of a pipeline pass to each other, and whether they agree.

use bumpalo::Bump;
use naga::common::wgsl::ToWgsl;
use naga::{AddressSpace, Binding, BuiltIn, Sampling, ShaderStage};
use vertex_pull_runtime::__private::{Contents, Interface, Varying};
use vertex_pull_runtime::reflect::Stages;

use super::contents;
use crate::analysis::signature::{inputs, locations, outputs};
use crate::analysis::{Analysis, usage};
use crate::error::{Error, Faults, Subject, listed};
use crate::help::Help as _;
use crate::pipeline::entry_points::EntryPoints;

/// Checks each fragment stage of `entry_points` against the stage before it.
///
/// A file may hold the stages of several pipelines. Of several fragment entry points, those that
/// only fit another stage of the file are therefore left out, as long as one remains.
pub(crate) fn check(
    analysis: &Analysis<'_>,
    entry_points: &mut EntryPoints,
    pipeline: Option<&str>,
    is_merged: bool,
) -> Result<(), Error> {
    let all = &analysis.module.entry_points;
    if let (Some(pipeline), several @ [_, _, ..]) = (pipeline, &entry_points.fragments[..]) {
        let names: Vec<_> = several.iter().map(|&i| all[i].name.as_str()).collect();
        return Err(Error::in_source(
            format!(
                "{}: the pipeline `{pipeline}` could use the fragment entry points {}",
                analysis.source.label(),
                listed(&names)
            )
            .help(format!(
                "name one, as in `fragment = \"{}\"`, or write `fragment = none`",
                names[0]
            )),
        ));
    }
    let arena = &Bump::new();
    let interface = |&index: &usize| of(arena, analysis, index);
    let earlier = entry_points.vertex.iter().chain(&entry_points.meshes);
    let earlier: Vec<_> = earlier.filter_map(interface).collect();
    let fits = |fragment: &usize, stages: &[Interface<'_>]| {
        interface(fragment).is_some_and(|fragment| {
            stages
                .iter()
                .any(|it| fragment.mismatches(it, is_merged).next().is_none())
        })
    };
    let (fitting, mut misfits): (Vec<_>, Vec<_>) = entry_points
        .fragments
        .iter()
        .partition(|it| earlier.is_empty() || fits(it, &earlier));
    if !fitting.is_empty() && !misfits.is_empty() {
        let in_file = (0..all.len()).filter(|&i| all[i].stage != ShaderStage::Fragment);
        let in_file: Vec<_> = in_file.filter_map(|it| interface(&it)).collect();
        misfits.retain(|it| !fits(it, &in_file));
    }

    let context = pipeline.map_or(String::new(), |name| format!("in the pipeline `{name}`, "));
    let alternative = match fitting.first() {
        Some(&other) => format!(
            "name a fragment entry point that fits, as in `fragment = \"{}\"`",
            all[other].name
        ),
        None => "choose another fragment entry point with `fragment`, or write `fragment = none` for a depth pass"
            .to_owned(),
    };
    let mut faults = Faults::default();
    for fragment in misfits.iter().filter_map(interface) {
        let place = analysis.place_of(fragment.name);
        let mut add = |problem: String| {
            faults.add(Subject::Source, format!("{place}: {context}{problem}"));
        };
        for stage in &earlier {
            let mismatches = || fragment.mismatches(stage, is_merged);
            let unwritten: Vec<_> = mismatches().filter_map(|it| it.unwritten()).collect();
            // The two stages were never meant for each other, so one fault says it all.
            if unwritten.len() > 1 {
                let (inputs, reader, writer) = (listed(&unwritten), fragment.name, stage.name);
                let problem = format!("`{reader}` reads {inputs}, which `{writer}` does not write");
                add(problem.help(format!("add those outputs, or {alternative}")));
                continue;
            }
            for mismatch in mismatches() {
                let mut remedy = mismatch.remedy().to_owned();
                if mismatch.unwritten().is_some() || !fitting.is_empty() {
                    remedy = format!("{remedy}, or {alternative}");
                }
                add(mismatch.help(remedy));
            }
        }
    }
    entry_points.fragments = fitting;
    faults.finish()
}

/// The interface of an entry point, if it is a vertex, mesh or fragment one.
pub(super) fn of<'a>(
    arena: &'a Bump,
    analysis: &Analysis<'_>,
    index: usize,
) -> Option<Interface<'a>> {
    let module = &analysis.module;
    let entry_point = &module.entry_points[index];
    let (stage, values) = match entry_point.stage {
        ShaderStage::Vertex => (Stages::VERTEX, outputs(module, entry_point)),
        ShaderStage::Mesh => (Stages::MESH, outputs(module, entry_point)),
        ShaderStage::Fragment => (Stages::FRAGMENT, inputs(module, entry_point)),
        _ => return None,
    };
    let varyings = values.iter().filter_map(|&(name, binding, ty)| {
        let &Binding::Location {
            location,
            interpolation,
            sampling,
            per_primitive,
            ..
        } = binding?
        else {
            return None;
        };
        // Each kind of interpolation has a default sampling, which may also be written out.
        let sampling = sampling.filter(|it| !matches!(it, Sampling::Center | Sampling::First));
        let words = interpolation
            .map(ToWgsl::to_wgsl)
            .into_iter()
            .chain(sampling.map(ToWgsl::to_wgsl))
            .chain(per_primitive.then_some("per_primitive"));
        Some(Varying {
            name: arena.alloc_str(name),
            location,
            ty: arena.alloc_str(&contents::spelling(module, ty)),
            interpolation: arena.alloc_str(&words.collect::<Vec<_>>().join(" ")),
        })
    });
    let is_read = |position: usize| {
        let parameters = 0..entry_point.function.arguments.len();
        let mut used = parameters.flat_map(|it| usage::of_parameter(analysis, index, it));
        used.nth(position) == Some(true)
    };
    let primitive_index = Some(&Binding::BuiltIn(BuiltIn::PrimitiveIndex));
    let uses = analysis.info.get_entry_point(index);
    let mut variables = module.global_variables.iter();
    let immediates = variables
        .find(|&(handle, it)| it.space == AddressSpace::Immediate && !uses[handle].is_empty());
    Some(Interface {
        name: arena.alloc_str(&entry_point.name),
        stage,
        varyings: arena.alloc_slice_copy(&varyings.collect::<Vec<_>>()),
        targets: match stage {
            Stages::FRAGMENT => locations(&outputs(module, entry_point))
                .try_into()
                .unwrap_or(u32::MAX),
            _ => 0,
        },
        immediates: immediates.map_or(Contents::NONE, |(_, it)| {
            Contents(arena.alloc_str(&contents::of(module, it)))
        }),
        reads_primitive_index: stage == Stages::FRAGMENT
            && values
                .iter()
                .position(|it| it.1 == primitive_index)
                .is_some_and(is_read),
    })
}
