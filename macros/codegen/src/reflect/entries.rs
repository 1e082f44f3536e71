//! The layout entries of the shader's own bindings.

use std::collections::{BTreeMap, BTreeSet};

use bumpalo::Bump;
use naga::{ArraySize, GlobalVariable, Handle, ShaderStage, TypeInner};
use vertex_pull_runtime::__private::{Contents, Sampling, entry, holding, serving_both};
use vertex_pull_runtime::reflect::{
    Access, BufferKind, GroupEntry, Resource, Role, SampleKind, SamplerKind, Stages,
};

use super::binding::{Binding, Length};
use super::declared::Declared;
use super::{adjustments, contents, resource};
use crate::error::{Faults, Subject};
use crate::help::Help as _;
use crate::pipeline::Pipeline;

/// An entry for each binding that the pipeline uses or that the options make visible.
pub(crate) fn reflect<'a>(
    arena: &'a Bump,
    pipeline: &Pipeline<'_>,
    faults: &mut Faults,
) -> Vec<GroupEntry<'a>> {
    let module = &pipeline.analysis.module;
    let mut bindings: Vec<_> = Declared::all(module)
        .map(|declared| Binding {
            declared,
            visibility: pipeline.users_of(declared.handle),
            resource: resource::of(module, declared),
            length: match module.types[declared.variable.ty].inner {
                TypeInner::BindingArray {
                    size: ArraySize::Constant(length),
                    ..
                } => Length::Of(length.get()),
                TypeInner::BindingArray { .. } => Length::Open,
                _ => Length::NotAnArray,
            },
            contents: contents::of(module, declared.variable),
            filters: None,
        })
        .collect();
    adjustments::apply(pipeline, &mut bindings, faults);
    if pipeline.request.all_bindings {
        widen_all(pipeline, &mut bindings);
    }
    settle_filtering(pipeline, &mut bindings, faults);
    bindings.retain(|binding| !binding.visibility.is_empty());

    let merged = merge(pipeline, bindings, faults).into_values();
    let entries = merged.map(|binding| {
        let Declared { name, at, .. } = binding.declared;
        if binding.length == Length::Open {
            let message = format!(
                "{}: the binding array `{name}` has no fixed length, and a bind group layout \
                     needs one",
                pipeline.analysis.place_of(name)
            )
            .help(format!(
                "give the length, as in `array_length({name} = 16)`"
            ));
            faults.add(Subject::Source, message);
        }
        let count = match binding.length {
            Length::Of(length) => Some(length),
            Length::NotAnArray | Length::Open => None,
        };
        let entry = entry(
            arena.alloc_str(name),
            at,
            binding.visibility,
            binding.resource,
            count,
            Role::Declared,
        );
        holding(entry, Contents(arena.alloc_str(&binding.contents)))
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
    let pairs: Vec<_> = sampled_pairs(pipeline)
        .filter_map(|(texture, sampler)| position(texture).zip(position(sampler)))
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
                     cannot be filtered",
                    pipeline.analysis.place_of(name),
                    bindings[texture].declared.name
                )
                .help(format!(
                    "remove `{name}` from `filterable`, or use a second sampler for that texture"
                ));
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
        let conflict = Contents(&binding.contents).conflict(Contents(&first.contents));
        let problem = match (serving_both(first.resource, binding.resource), conflict) {
            (Some(resource), None) if first.length == binding.length => {
                first.resource = resource;
                first.visibility |= binding.visibility;
                if binding.contents.len() > first.contents.len() {
                    first.contents = binding.contents;
                }
                continue;
            }
            (Some(_), Some((own, other))) => format!("one has {own} where the other has {other}"),
            _ => "need different layout entries".to_owned(),
        };
        let message = format!(
            "{}: `{name}` and `{}` are both at group {}, binding {}, and {problem}",
            pipeline.analysis.place_of(name),
            first.declared.name,
            at.0,
            at.1
        )
        .help(if pipeline.request.all_bindings {
            "move one of them, or remove `all_bindings`, which gives every binding an entry"
        } else if pipeline.entry_points.fragments.len() > 1 {
            "move one of them, or choose one fragment entry point with `fragment`"
        } else {
            "move one of them to another binding"
        });
        faults.add(Subject::Source, message);
    }
    merged
}

/// Each texture with each sampler that it is sampled with. Only the check of shared groups needs these.
pub(crate) fn samplings(pipeline: &Pipeline<'_>) -> Vec<Sampling> {
    let at = |handle| Some(Declared::new(&pipeline.analysis.module, handle)?.at);
    let pairs = sampled_pairs(pipeline).filter(|_| !pipeline.shared_groups.is_empty());
    let pairs: BTreeSet<_> = pairs
        .filter_map(|(texture, sampler)| at(texture).zip(at(sampler)))
        .collect();
    pairs
        .into_iter()
        .map(|(texture, sampler)| Sampling { texture, sampler })
        .collect()
}

fn sampled_pairs(
    pipeline: &Pipeline<'_>,
) -> impl Iterator<Item = (Handle<GlobalVariable>, Handle<GlobalVariable>)> {
    let entry_points = pipeline.entry_points.iter();
    let pairs = entry_points
        .flat_map(|(index, _)| &pipeline.analysis.info.get_entry_point(index).sampling_set);
    pairs.map(|pair| (pair.image, pair.sampler))
}

/// Under `all_bindings`, gives every binding the widest entry that it can have.
fn widen_all(pipeline: &Pipeline<'_>, bindings: &mut [Binding<'_>]) {
    let mut entry_points = pipeline.analysis.module.entry_points.iter();
    let mut readers = Stages::VERTEX;
    // A device refuses these two stages unless it has mesh shaders.
    if entry_points.any(|it| it.stage == ShaderStage::Mesh) {
        readers |= Stages::TASK | Stages::MESH;
    }
    let own = bindings
        .iter_mut()
        .filter(|it| !pipeline.shared_groups.contains(&it.declared.at.0));
    for binding in own {
        binding.visibility |= Stages::FRAGMENT | Stages::COMPUTE;
        match binding.resource {
            Resource::Buffer {
                kind: BufferKind::Storage,
                ..
            } => continue,
            Resource::StorageTexture { access, .. } if access != Access::ReadOnly => continue,
            Resource::Texture {
                sample: SampleKind::UnfilterableFloat,
                multisampled: false,
                ..
            } => {
                binding.filters.get_or_insert(true);
            }
            _ => {}
        }
        binding.visibility |= readers;
    }
}
