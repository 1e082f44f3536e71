//! The layout entries of the shader's own bindings.

use std::collections::BTreeMap;

use bumpalo::Bump;
use naga::{ArraySize, TypeInner};
use vertex_pull_runtime::__private::entry;
use vertex_pull_runtime::reflect::{GroupEntry, Resource, Role, SampleKind, SamplerKind, Stages};

use super::binding::{Binding, Length};
use super::declared::Declared;
use super::{adjustments, resource};
use crate::error::{Faults, Subject};
use crate::pipeline::Pipeline;

/// An entry for each binding that the pipeline uses or that the options make visible.
pub(crate) fn reflect<'a>(
    arena: &'a Bump,
    pipeline: &Pipeline<'_>,
    faults: &mut Faults,
) -> Vec<GroupEntry<'a>> {
    let module = &pipeline.analysis.module;
    let info = &pipeline.analysis.info;
    let mut bindings: Vec<_> = Declared::all(module)
        .map(|declared| Binding {
            declared,
            visibility: pipeline
                .entry_points
                .iter()
                .filter(|&(index, _)| !info.get_entry_point(index)[declared.handle].is_empty())
                .fold(Stages::NONE, |stages, (_, stage)| stages | stage),
            resource: resource::of(module, declared),
            length: match module.types[declared.variable.ty].inner {
                TypeInner::BindingArray {
                    size: ArraySize::Constant(length),
                    ..
                } => Length::Of(length.get()),
                TypeInner::BindingArray { .. } => Length::Open,
                _ => Length::NotAnArray,
            },
            filters: None,
        })
        .collect();
    adjustments::apply(pipeline, &mut bindings, faults);
    settle_filtering(pipeline, &mut bindings, faults);
    bindings.retain(|binding| !binding.visibility.is_empty());

    let merged = merge(pipeline, bindings, faults).into_values();
    let entries = merged.map(|Binding { declared, visibility, resource, length, .. }| {
        let Declared { name, at, .. } = declared;
        if length == Length::Open {
            let message = format!(
                "{}: the binding array `{name}` has no fixed length, and a layout needs one. Give \
                 it with `array_length({name} = 16)`.",
                pipeline.analysis.place_of(name)
            );
            faults.add(Subject::Source, message);
        }
        let count = match length {
            Length::Of(length) => Some(length),
            Length::NotAnArray | Length::Open => None,
        };
        entry(arena.alloc_str(name), at, visibility, resource, count, Role::Declared)
    });
    entries.collect()
}

/// A sampler filters unless it samples a texture that cannot be filtered. A float texture is
/// filterable only if a filtering sampler samples it, so that other textures accept any view.
fn settle_filtering(pipeline: &Pipeline<'_>, bindings: &mut [Binding<'_>], faults: &mut Faults) {
    const FILTERING: Resource = Resource::Sampler(SamplerKind::Filtering);
    let position = |handle| {
        bindings
            .binary_search_by_key(&handle, |b| b.declared.handle)
            .ok()
    };
    let pairs: Vec<_> = pipeline
        .entry_points
        .iter()
        .flat_map(|(index, _)| &pipeline.analysis.info.get_entry_point(index).sampling_set)
        .filter_map(|pair| Some((position(pair.image)?, position(pair.sampler)?)))
        .collect();
    for binding in bindings
        .iter_mut()
        .filter(|binding| binding.filters == Some(false))
    {
        if let Resource::Sampler(kind) = &mut binding.resource {
            *kind = SamplerKind::NonFiltering;
        }
    }
    for &(texture, sampler) in &pairs {
        let can_be_filtered = bindings[texture].filters != Some(false)
            && matches!(
                bindings[texture].resource,
                Resource::Texture {
                    sample: SampleKind::UnfilterableFloat,
                    ..
                } | Resource::ExternalTexture
            );
        if !can_be_filtered && bindings[sampler].resource == FILTERING {
            bindings[sampler].resource = Resource::Sampler(SamplerKind::NonFiltering);
            if bindings[sampler].filters == Some(true) {
                let name = bindings[sampler].declared.name;
                let message = format!(
                    "{}: `filterable` names `{name}`, but that sampler is used with `{}`, which \
                     cannot be filtered. Take it out of the option, or use a second sampler.",
                    pipeline.analysis.place_of(name),
                    bindings[texture].declared.name,
                );
                faults.add(Subject::Name(name.to_owned()), message);
            }
        }
    }
    for &(texture, sampler) in &pairs {
        if bindings[sampler].resource == FILTERING {
            bindings[texture].filters = Some(true);
        }
    }
    for binding in bindings
        .iter_mut()
        .filter(|binding| binding.filters == Some(true))
    {
        if let Resource::Texture { sample, .. } = &mut binding.resource {
            *sample = SampleKind::Float;
        }
    }
}

/// Different entry points may each have their own variable at one binding, but there is one entry.
fn merge<'a>(
    pipeline: &Pipeline<'_>,
    bindings: Vec<Binding<'a>>,
    faults: &mut Faults,
) -> BTreeMap<(u32, u32), Binding<'a>> {
    let mut merged = BTreeMap::<_, Binding<'_>>::new();
    for binding in bindings {
        let Declared { name, at, .. } = binding.declared;
        let Some(first) = merged.get_mut(&at) else {
            merged.insert(at, binding);
            continue;
        };
        match serving_both(first.resource, binding.resource) {
            Some(resource) if first.length == binding.length => {
                first.resource = resource;
                first.visibility |= binding.visibility;
            }
            _ => faults.add(
                Subject::Source,
                format!(
                    "{}: `{name}` and `{}` are both at group {}, binding {}, and no one layout \
                     serves both. Move one, or name the stage that is meant with `fragment`.",
                    pipeline.analysis.place_of(name),
                    first.declared.name,
                    at.0,
                    at.1,
                ),
            ),
        }
    }
    merged
}

fn serving_both(mut a: Resource, mut b: Resource) -> Option<Resource> {
    match (&mut a, &mut b) {
        (Resource::Buffer { min_size: x, .. }, Resource::Buffer { min_size: y, .. }) => {
            *x = (*x).max(*y);
            *y = *x;
        }
        (
            Resource::Texture {
                sample: SampleKind::Float,
                ..
            },
            Resource::Texture {
                sample: weaker @ SampleKind::UnfilterableFloat,
                ..
            },
        )
        | (
            Resource::Texture {
                sample: weaker @ SampleKind::UnfilterableFloat,
                ..
            },
            Resource::Texture {
                sample: SampleKind::Float,
                ..
            },
        ) => *weaker = SampleKind::Float,
        _ => {}
    }
    (a == b).then_some(a)
}
