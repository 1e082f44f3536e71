//! The options that say what WGSL cannot say about a binding.

use vertex_pull_runtime::reflect::{Resource, SampleKind, SamplerKind};

use super::binding::{Binding, Length};
use super::declared::Declared;
use crate::error::{Faults, Subject, suggestion};
use crate::help::Help as _;
use crate::pipeline::Pipeline;
use crate::request::values::Adjustment;

pub(super) fn apply(pipeline: &Pipeline<'_>, bindings: &mut [Binding<'_>], faults: &mut Faults) {
    let analysis = pipeline.analysis;
    let adjustments = &pipeline.request.adjustments;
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
            format!("{place}: {problem}, but `{name}` is a `{ty}`")
                .help(format!("remove `{name}` from that option"))
        } else {
            let names: Vec<_> = bindings.iter().map(|b| b.declared.name).collect();
            let label = analysis.source.label();
            let remedy = suggestion(name, &names);
            format!("{label}: the shader has no binding called `{name}`").help(remedy)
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
        (Adjustment::DynamicOffset, ..) => {
            return Err("`dynamic_offset` applies only to a buffer that is not in a binding array");
        }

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
                (false, _) if filters => Err("`filterable` applies only to a float texture that \
                                              is not multisampled, or to a `sampler`"),
                (false, _) => Err("`unfilterable` applies only to a float texture or a `sampler`"),
                (true, Some(earlier)) if earlier != filters => {
                    Err("`filterable` and `unfilterable` cannot name the same binding")
                }
                (true, _) => Ok(()),
            };
        }

        (Adjustment::ArrayLength(length @ 1..), _, Length::Open) => {
            binding.length = Length::Of(length);
        }
        (Adjustment::ArrayLength(_), ..) => {
            return Err(
                "`array_length` takes one length of 1 or more, for a binding array that is \
                 declared without one",
            );
        }
    }
    Ok(())
}
