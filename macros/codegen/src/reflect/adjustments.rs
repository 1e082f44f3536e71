//! The options that say what WGSL cannot say about a binding.

use vertex_pull_runtime::reflect::{Resource, SampleKind, SamplerKind};

use super::binding::{Binding, Length};
use super::declared::Declared;
use crate::error::{Faults, Subject, suggestion};
use crate::pipeline::Pipeline;
use crate::settings::Adjustment;

pub(super) fn apply(pipeline: &Pipeline<'_>, bindings: &mut [Binding<'_>], faults: &mut Faults) {
    let analysis = pipeline.analysis;
    let adjustments = &pipeline.settings.adjustments;
    for (index, (name, adjustment)) in adjustments.iter().enumerate() {
        // Among several pipelines, an option may be said twice, or be meant for another of them.
        let is_repeated = adjustments[..index].contains(&adjustments[index]);
        let is_elsewhere = !bindings.iter().any(|it| it.declared.name == name)
            && pipeline.analyses.iter().any(|other| {
                let is_a_function = other
                    .module
                    .functions
                    .iter()
                    .any(|(_, it)| it.name.as_ref() == Some(name));
                Declared::all(&other.module).any(|it| it.name == name)
                    || (is_a_function && matches!(adjustment, Adjustment::Visibility(_)))
            });
        if pipeline.name.is_some() && (is_repeated || is_elsewhere) {
            continue;
        }
        if matches!(adjustment, Adjustment::Visibility(_)) && pipeline.has_accessor(name) {
            continue;
        }
        let found = bindings.iter_mut().find(|b| b.declared.name == name);
        let message = if let Some(binding) = found {
            let Err(problem) = adjust(binding, *adjustment) else {
                continue;
            };
            let ty = analysis.spelling(binding.declared.variable.ty);
            let place = analysis.place_of(name);
            format!("{place}: {problem}, but `{name}` is a `{ty}`. Take it out of that option.")
        } else {
            let names: Vec<_> = bindings.iter().map(|b| b.declared.name).collect();
            let label = analysis.source.label();
            let remedy = suggestion(name, &names);
            format!("{label}: the shader has no binding called `{name}`. {remedy}")
        };
        faults.add(Subject::Name(name.clone()), message);
    }
}

/// Applies `adjustment`. The error says which bindings the option is meant for.
fn adjust(binding: &mut Binding<'_>, adjustment: Adjustment) -> Result<(), &'static str> {
    match (adjustment, &mut binding.resource, binding.length) {
        (Adjustment::Visibility(stages), ..) => binding.visibility |= stages,

        (
            Adjustment::DynamicOffset,
            Resource::Buffer { dynamic_offset, .. },
            Length::NotAnArray,
        ) => {
            *dynamic_offset = true;
        }
        (Adjustment::DynamicOffset, ..) => return Err("`dynamic_offset` is for a single buffer"),

        (Adjustment::Filterable | Adjustment::Unfilterable, resource, _) => {
            let filters = adjustment == Adjustment::Filterable;
            let applies = match *resource {
                Resource::Texture {
                    sample,
                    multisampled,
                    ..
                } => sample == SampleKind::UnfilterableFloat && !(filters && multisampled),
                Resource::Sampler(kind) => kind != SamplerKind::Comparison,
                _ => false,
            };
            return match (applies, binding.filters.replace(filters)) {
                (false, _) if filters => {
                    Err("`filterable` is for a float texture of one sample, or a plain sampler")
                }
                (false, _) => Err("`unfilterable` is for a float texture or a plain sampler"),
                (true, Some(earlier)) if earlier != filters => {
                    Err("`filterable` and `unfilterable` are for different bindings")
                }
                (true, _) => Ok(()),
            };
        }

        (Adjustment::ArrayLength(length @ 1..), _, Length::Open) => {
            binding.length = Length::Of(length);
        }
        (Adjustment::ArrayLength(_), ..) => {
            return Err(
                "`array_length` gives one length, of 1 or more, to a binding array that has none",
            );
        }
    }
    Ok(())
}
