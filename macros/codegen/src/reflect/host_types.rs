//! The shader's types whose bytes the host writes or reads.

use std::collections::{BTreeMap, BTreeSet};

use naga::{AddressSpace, Binding, GlobalVariable, Handle, Module, Type, TypeInner};
use vertex_pull_runtime::__private::{Key, Template};

use super::declared::Declared;
use crate::analysis::{name, signature};
use crate::pipeline::Pipeline;

/// The structs in any buffer that the file declares, whether this pipeline uses it or not.
#[cfg(feature = "rust")]
pub(crate) fn host_shared(module: &Module) -> BTreeSet<Handle<Type>> {
    structs_in(module, module.global_variables.iter().map(|it| it.1))
}

fn structs_in<'a>(
    module: &Module,
    variables: impl Iterator<Item = &'a GlobalVariable>,
) -> BTreeSet<Handle<Type>> {
    let mut pending: Vec<_> = variables
        .filter(|variable| {
            use AddressSpace::{Immediate, Storage, Uniform};
            matches!(variable.space, Uniform | Storage { .. } | Immediate)
        })
        .map(|variable| variable.ty)
        .collect();
    let mut structs = BTreeSet::new();
    while let Some(ty) = pending.pop() {
        match &module.types[ty].inner {
            TypeInner::Array { base, .. } | TypeInner::BindingArray { base, .. } => {
                pending.push(*base);
            }
            TypeInner::Struct { members, .. } if structs.insert(ty) => {
                pending.extend(members.iter().map(|member| member.ty));
            }
            _ => {}
        }
    }
    structs
}

/// The layout of all that the host fills, and the place of all that it knows by number, as text to
/// compare a reloaded shader with. `input_types` adds the type of each input.
///
/// A line has a name, and then its parts, separated by tabs.
pub(crate) fn describe(
    pipeline: &Pipeline<'_>,
    template: &Template<'_>,
    input_types: bool,
) -> String {
    describe_variables(pipeline, template, input_types, |_| true)
}

/// [`describe`], without the buffers.
#[cfg(feature = "compile")]
pub(crate) fn describe_unbound(pipeline: &Pipeline<'_>, template: &Template<'_>) -> String {
    describe_variables(pipeline, template, true, |it| it.binding.is_none())
}

fn describe_variables(
    pipeline: &Pipeline<'_>,
    template: &Template<'_>,
    input_types: bool,
    is_described: fn(&&GlobalVariable) -> bool,
) -> String {
    let analysis = pipeline.analysis;
    let module = &analysis.module;
    let variables = || {
        module
            .global_variables
            .iter()
            .map(|it| it.1)
            .filter(is_described)
    };
    let mut lines = places(pipeline, template, input_types);
    for variable in variables() {
        let what = match (variable.space, &variable.binding) {
            (AddressSpace::Immediate, _) => "the type of the immediates".to_owned(),
            (AddressSpace::Uniform | AddressSpace::Storage { .. }, Some(at)) => {
                format!("the buffer at group {}, binding {}", at.group, at.binding)
            }
            _ => continue,
        };
        lines
            .entry(what)
            .or_default()
            .push(format!("`{}`", analysis.spelling(variable.ty)));
    }
    for ty in structs_in(module, variables()) {
        if let TypeInner::Struct { members, span } = &module.types[ty].inner {
            let members = members.iter().map(|member| {
                let spelling = analysis.spelling(member.ty);
                format!(
                    "`{}: {spelling}` at byte {}",
                    name(member.name.as_ref()),
                    member.offset
                )
            });
            let parts = members.chain([format!("its end at byte {span}")]);
            lines.insert(format!("`{}`", analysis.spelling(ty)), parts.collect());
        }
    }
    let lines = lines
        .into_iter()
        .map(|(name, parts)| [name, parts.join("\t")].join("\t"));
    lines.collect::<Vec<_>>().join("\n")
}

/// By name, the place of each binding, input and colour output.
fn places(
    pipeline: &Pipeline<'_>,
    template: &Template<'_>,
    input_types: bool,
) -> BTreeMap<String, Vec<String>> {
    let analysis = pipeline.analysis;
    let mut lines = BTreeMap::<_, Vec<_>>::new();
    let mut add = |what: String, part: String| {
        let parts = lines.entry(what).or_default();
        if !parts.contains(&part) {
            parts.push(part);
        }
    };
    for Declared {
        name,
        at: (group, binding),
        ..
    } in Declared::all(&analysis.module)
    {
        add(
            format!("the binding `{name}`"),
            format!("`@group({group}) @binding({binding})`"),
        );
    }
    let members = template.accessors.iter().flat_map(|it| it.members);
    for input in template.inputs.iter().chain(members) {
        let Key::Location(location) = input.key else {
            continue;
        };
        add(
            format!("the input `{}`", input.name),
            format!("`@location({location})`"),
        );
        if input_types {
            let scalar = input.ty.scalar.name();
            let ty = match input.ty.width {
                1 => format!("`{scalar}`"),
                width => format!("`vec{width}<{scalar}>`"),
            };
            add(format!("the input at location {location}"), ty);
        }
    }
    for &index in &pipeline.entry_points.fragments {
        let fragment = &analysis.module.entry_points[index];
        for (name, binding, _) in signature::outputs(&analysis.module, fragment) {
            if let Some(Binding::Location { location, .. }) = binding
                && !name.is_empty()
            {
                let what = format!("the output `{name}` of `{}`", fragment.name);
                add(what, format!("`@location({location})`"));
            }
        }
    }
    lines
}
