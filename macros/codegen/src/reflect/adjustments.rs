//! The options that say what WGSL cannot say about a binding.

use vertex_pull_runtime::reflect::{Resource, SampleKind, SamplerKind};

use super::binding::{Binding, Length};
use crate::error::{Faults, Subject, suggestion};
use crate::pipeline::Pipeline;
use crate::request::Adjustment;

pub(super) fn apply(pipeline: &Pipeline<'_>, bindings: &mut [Binding<'_>], faults: &mut Faults) {
    let analysis = pipeline.analysis;
    for (name, adjustment) in &pipeline.settings.adjustments {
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

        (
            Adjustment::Unfilterable,
            Resource::Texture {
                sample: SampleKind::UnfilterableFloat,
                ..
            },
            _,
        ) => {
            binding.unfilterable = true;
        }
        (Adjustment::Unfilterable, Resource::Sampler(kind), _)
            if *kind != SamplerKind::Comparison =>
        {
            *kind = SamplerKind::NonFiltering;
        }
        (Adjustment::Unfilterable, ..) => {
            return Err("`unfilterable` is for a float texture or a plain sampler");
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
