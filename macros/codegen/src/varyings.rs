//! Whether a pipeline's fragment stage gets every input from the stage before it.
//!
//! Only the entries of `pipelines` are checked. Without that option, a shader may serve several
//! fragment entry points, or lend its stages to other shaders.

use naga::{Binding, Handle, Module, Type, TypeInner};

use crate::analysis::{Analysis, name};
use crate::entry_points::EntryPoints;
use crate::error::{Error, Faults, Subject, listed};
use crate::help::Help as _;

/// A value that one stage passes to the next.
struct Varying<'m> {
    name: &'m str,
    location: u32,
    binding: &'m Binding,
    ty: Handle<Type>,
}

pub(crate) fn check(
    analysis: &Analysis<'_>,
    entry_points: &EntryPoints,
    pipeline: &str,
) -> Result<(), Error> {
    let module = &analysis.module;
    let fragment = match entry_points.fragments[..] {
        [] => return Ok(()),
        [only] => &module.entry_points[only],
        ref several => {
            let names: Vec<_> = several
                .iter()
                .map(|&i| module.entry_points[i].name.as_str())
                .collect();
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
    };
    let mut faults = Faults::default();
    for &index in entry_points.vertex.iter().chain(&entry_points.meshes) {
        let before = &module.entry_points[index];
        let result = before
            .function
            .result
            .iter()
            .map(|it| ("", it.binding.as_ref(), it.ty));
        let mesh = before
            .mesh_info
            .iter()
            .flat_map(|it| [it.vertex_output_type, it.primitive_output_type]);
        let outputs = varyings(module, result.chain(mesh.map(|ty| ("", None, ty))));
        let arguments = fragment.function.arguments.iter();
        for input in varyings(
            module,
            arguments.map(|it| (name(it.name.as_ref()), it.binding.as_ref(), it.ty)),
        ) {
            let output = outputs
                .iter()
                .find(|output| output.location == input.location);
            let Some(problem) = mismatch(analysis, &input, output) else {
                continue;
            };
            let message = format!(
                "{}: in the pipeline `{pipeline}`, `{}` reads `{}: {}` at location {}, but `{}` {problem}",
                analysis.place_of(&fragment.name),
                fragment.name,
                input.name,
                analysis.spelling(input.ty),
                input.location,
                before.name,
            );
            faults.add(Subject::Source, message);
        }
    }
    faults.finish()
}

/// Why `output` cannot feed `input`, as the end of a sentence about the earlier stage.
fn mismatch(
    analysis: &Analysis<'_>,
    input: &Varying<'_>,
    output: Option<&Varying<'_>>,
) -> Option<String> {
    let types = &analysis.module.types;
    match output {
        None => Some("writes nothing there".help(
            "add that output, or choose another fragment entry point with `fragment`, or write \
             `fragment = none`",
        )),
        Some(output) if types[output.ty].inner != types[input.ty].inner => Some(
            format!("writes a `{}` there", analysis.spelling(output.ty))
                .help("give both the same type"),
        ),
        Some(output) if interpolation(output.binding) != interpolation(input.binding) => {
            Some("interpolates it differently".help("give both the same `@interpolate`"))
        }
        Some(_) => None,
    }
}

fn interpolation(binding: &Binding) -> impl PartialEq {
    match *binding {
        // Each kind of interpolation has a default sampling, which may also be written out.
        Binding::Location {
            interpolation,
            sampling,
            ..
        } => {
            let is_default =
                |it: &naga::Sampling| matches!(it, naga::Sampling::Center | naga::Sampling::First);
            (interpolation, sampling.filter(|it| !is_default(it)))
        }
        Binding::BuiltIn(_) => (None, None),
    }
}

/// Those of `values`, and of their members, that have a location.
fn varyings<'m>(
    module: &'m Module,
    values: impl Iterator<Item = (&'m str, Option<&'m Binding>, Handle<Type>)>,
) -> Vec<Varying<'m>> {
    let flat = values.flat_map(|value| match &module.types[value.2].inner {
        TypeInner::Struct { members, .. } => members
            .iter()
            .map(|it| (name(it.name.as_ref()), it.binding.as_ref(), it.ty))
            .collect(),
        _ => vec![value],
    });
    let located = flat.filter_map(|(name, binding, ty)| match binding? {
        binding @ &Binding::Location { location, .. } => Some(Varying {
            name,
            location,
            binding,
            ty,
        }),
        Binding::BuiltIn(_) => None,
    });
    located.collect()
}
