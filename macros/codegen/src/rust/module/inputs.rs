//! The vertex inputs that `buffers = [struct Vertex]` asks for a struct of.

use std::collections::{BTreeMap, BTreeSet};

use naga::{Binding, Handle, StructMember, Type, TypeInner};
use vertex_pull_runtime::__private::why_step_is_needed;
use vertex_pull_runtime::StepMode;

use crate::analysis::name;
use crate::error::{Error, Faults, Subject, suggestion};
use crate::help::Help as _;
use crate::pipeline::Pipeline;
use crate::rust::layout_spec::{LayoutSpec, Written};

/// A struct to generate for a vertex buffer.
#[derive(Clone, PartialEq)]
pub(super) struct InputStruct {
    pub(super) step: StepMode,
    /// The shader's struct, or `None` if the members are loose parameters.
    pub(super) ty: Option<Handle<Type>>,
    pub(super) members: Vec<StructMember>,
}

/// Adds the structs that `slots` ask for to `inputs`, by name.
pub(super) fn add(
    pipeline: &Pipeline<'_>,
    slots: &[LayoutSpec],
    inputs: &mut BTreeMap<String, InputStruct>,
) -> Result<(), Error> {
    let mut given = BTreeSet::new();
    let mut faults = Faults::default();
    let parts = slots
        .iter()
        .enumerate()
        .flat_map(|(number, slot)| slot.parts().iter().map(move |it| (number, it)));
    for (number, slot) in parts {
        let LayoutSpec::Written(written) = slot else {
            continue;
        };
        let name = &written.name;
        // An accessor takes no notice of the step mode, so it can share a vertex buffer's struct.
        if number >= pipeline.vertex_buffers && inputs.contains_key(name) {
            continue;
        }
        let is_stepless = number < pipeline.vertex_buffers
            && matches!(
                slots[number],
                LayoutSpec::Written(Written { step: None, .. })
            );
        let found = match why_step_is_needed(number, name) {
            Some(reason) if is_stepless => Err(format!(
                "`struct {name}` has no `step`, so it has an element for each vertex, but {reason}"
            )
            .help("end the entry with `(step = instance)` or `(step = vertex)`")),
            _ => find(pipeline, written),
        };
        let problem = match found {
            Err(problem) => problem,
            Ok(_) if !given.insert(name) => {
                format!("`struct {name}` is given twice").help("remove one")
            }
            Ok(found) if *inputs.entry(name.clone()).or_insert_with(|| found.clone()) == found => {
                continue;
            }
            Ok(_) => {
                format!("`struct {name}` has other inputs or another step mode in another pipeline")
                    .help("give the struct the same inputs and step mode in every pipeline")
            }
        };
        let message = format!("{}: {problem}", pipeline.analysis.source.label());
        faults.add(Subject::Option("buffers"), message);
    }
    faults.finish()
}

fn find(pipeline: &Pipeline<'_>, written: &Written) -> Result<InputStruct, String> {
    let module = &pipeline.analysis.module;
    let vertex = pipeline.entry_points.vertex.iter();
    let parameters = vertex.flat_map(|&index| &module.entry_points[index].function.arguments);
    let is_location = |binding: &Option<Binding>| matches!(binding, Some(Binding::Location { .. }));
    let Written {
        name: wanted,
        loose,
        step,
    } = written;

    if let Some(loose) = loose {
        if module
            .types
            .iter()
            .any(|(_, ty)| ty.name.as_ref() == Some(wanted))
        {
            return Err(format!("the shader has a type `{wanted}` already").help(
                "to use that struct as the vertex, give its members `@location`s and take it as \
                 a parameter. Otherwise choose another name",
            ));
        }
        let candidates = parameters.filter(|it| is_location(&it.binding));
        let candidates: BTreeMap<_, _> =
            candidates.map(|it| (name(it.name.as_ref()), it)).collect();
        let members = loose.iter().map(|input| {
            let found = candidates.get(input.as_str()).ok_or_else(|| {
                let remedy = suggestion(input, &candidates.keys().copied().collect::<Vec<_>>());
                format!("the vertex entry point has no parameter with a location called `{input}`")
                    .help(remedy)
            })?;
            Ok(StructMember {
                name: found.name.clone(),
                ty: found.ty,
                binding: found.binding.clone(),
                offset: 0,
            })
        });
        return Ok(InputStruct {
            step: step.unwrap_or_default(),
            ty: None,
            members: members.collect::<Result<_, String>>()?,
        });
    }

    let candidates = parameters.filter_map(|it| match &module.types[it.ty].inner {
        TypeInner::Struct { members, .. }
            if members.iter().any(|member| is_location(&member.binding)) =>
        {
            Some((name(module.types[it.ty].name.as_ref()), (it.ty, members)))
        }
        _ => None,
    });
    let candidates: BTreeMap<_, _> = candidates.collect();
    match candidates.get(wanted.as_str()) {
        Some(&(ty, members)) => Ok(InputStruct {
            step: step.unwrap_or_default(),
            ty: Some(ty),
            members: members.clone(),
        }),
        None => Err(format!(
            "the vertex entry point takes no struct with locations called `{wanted}`"
        )
        .help(match candidates.into_keys().collect::<Vec<_>>()[..] {
            [] => format!(
                "take a struct `{wanted}` with `@location`s as a parameter, or list the names of \
                 the loose parameters, as in `struct {wanted} {{ a, b }}`"
            ),
            ref names => suggestion(wanted, names),
        })),
    }
}
