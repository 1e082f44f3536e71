//! From what a call asks for to its list of variants, each with a template.
//!
//! Every front end comes through here. The shader is analysed once, or once for each set of WESL
//! features, however many pipelines and fallbacks there are.

use std::collections::BTreeSet;

use bumpalo::Bump;
use vertex_pull_runtime::__private::Template;
use vertex_pull_runtime::Fetch;

use crate::analysis::calls::Caller;
use crate::analysis::{Analysis, prepare};
use crate::error::{Error, Subject, gather};
use crate::help::Help as _;
use crate::pipeline::Pipeline;
use crate::pipeline::entry_points::EntryPoints;
use crate::pipeline::placeholders;
use crate::reflect::interfaces;
use crate::request::PipelineRequest;
use crate::request::input::{Input, load};
use crate::request::settings::{Settings, SlotLoad};
use crate::template::templates;

/// A pipeline with one fetch, and its template.
pub(crate) struct Variant<'a, 'p> {
    pub(crate) pipeline: &'p Pipeline<'p>,
    pub(crate) template: Template<'a>,
}

/// The variants of one pipeline, and what they are all linked with.
pub(crate) struct Variants<'a, 'p, L, G> {
    /// In the order that a program tries them: each is the fallback of the one before.
    pub(crate) all: Vec<Variant<'a, 'p>>,
    /// One for each slot.
    pub(crate) layouts: Vec<L>,
    pub(crate) groups: &'p [(u32, G)],
}

/// Builds the variants of each of `requests`, and hands them to `finish`.
///
/// `default_buffers` gives the vertex buffers of a pipeline that names none.
pub(crate) fn build<'a, L: Clone, G, T>(
    arena: &'a Bump,
    inputs: &[Input],
    requests: &[PipelineRequest<L, G>],
    default_buffers: impl Fn(&Analysis<'_>, &EntryPoints) -> Result<Vec<L>, Error>,
    finish: impl FnOnce(&[Variants<'a, '_, L, G>]) -> Result<T, Error>,
) -> Result<T, Error> {
    // What decides a pipeline's text.
    let reading = |it: &PipelineRequest<L, G>| {
        let Settings { features, root, .. } = &it.request.settings;
        (features.clone().unwrap_or_default(), root.clone())
    };
    let readings = Vec::from_iter(requests.iter().map(reading).collect::<BTreeSet<_>>());
    let sources = readings
        .iter()
        .map(|(features, root)| prepare(load(inputs, root.as_deref(), features)?));
    let sources: Vec<_> = sources.collect::<Result<_, _>>()?;
    let all_analyses: Vec<_> = sources
        .iter()
        .map(Analysis::new)
        .collect::<Result<_, _>>()?;

    let planned = gather(requests.iter().map(|asked| {
        let analysis = &all_analyses[readings.partition_point(|it| *it < reading(asked))];
        let planned = plan(asked, analysis, &all_analyses, &default_buffers);
        planned.map_err(|error| match &asked.name {
            Some(name) => error.about(&Subject::Pipeline(name.clone())),
            None => error,
        })
    }))?;
    let pipelines: Vec<_> = planned
        .iter()
        .flat_map(|(pipelines, _)| pipelines)
        .collect();
    let mut templates = templates(arena, &pipelines)?.into_iter();
    // Only now, because an option that misspells an accessor leaves its placeholder unnamed too.
    gather(
        pipelines
            .iter()
            .map(|pipeline| placeholders::check(pipeline)),
    )?;
    let variants = planned
        .iter()
        .zip(requests)
        .map(|((pipelines, layouts), asked)| {
            let pairs = pipelines.iter().zip(&mut templates);
            Variants {
                all: pairs
                    .map(|(pipeline, template)| Variant { pipeline, template })
                    .collect(),
                layouts: layouts.clone(),
                groups: &asked.request.groups,
            }
        });
    finish(&variants.collect::<Vec<_>>())
}

/// The pipeline with each of its fetches, and the layout of each slot.
fn plan<'p, L: Clone, G>(
    asked: &'p PipelineRequest<L, G>,
    analysis: &'p Analysis<'p>,
    all_analyses: &'p [Analysis<'p>],
    default_buffers: impl Fn(&Analysis<'_>, &EntryPoints) -> Result<Vec<L>, Error>,
) -> Result<(Vec<Pipeline<'p>>, Vec<L>), Error> {
    let request = &asked.request;
    let settings = &request.settings;
    let mut entry_points = EntryPoints::new(analysis, settings, asked.name.is_some())?;
    check_merge(settings, &entry_points)?;
    let is_merged =
        settings.merge_instances.is_some() && fetches(settings)?.any(|it| it != Fetch::Native);
    interfaces::check(
        analysis,
        &mut entry_points,
        asked.name.as_deref(),
        is_merged,
    )?;
    let slot_loads = slot_loads(asked, analysis, &entry_points);
    let reads_buffers = entry_points.vertex.is_some() || !slot_loads.is_empty();
    let mut layouts = match &request.buffers {
        Some(_) if asked.inherits_buffers && !reads_buffers => Vec::new(),
        Some(buffers) => buffers.clone(),
        None => default_buffers(analysis, &entry_points)?,
    };
    let vertex_buffers = layouts.len();
    layouts.extend(request.accessed.iter().map(|(_, layout)| layout.clone()));

    let shared_groups: BTreeSet<_> = request.groups.iter().map(|&(index, _)| index).collect();
    if shared_groups.len() < request.groups.len() {
        let message = "a group is given twice in `groups`".help("remove one");
        return Err(Error::new(Subject::Option("groups"), message));
    }
    let pipelines = fetches(settings)?.map(|fetch| Pipeline {
        name: asked.name.as_deref(),
        analysis,
        analyses: all_analyses,
        settings,
        entry_points: entry_points.clone(),
        fetch,
        vertex_buffers,
        accessors: request.accessed.iter().map(|(names, _)| names).collect(),
        slot_loads: slot_loads.clone(),
        shared_groups: shared_groups.clone(),
    });
    Ok((pipelines.collect(), layouts))
}

/// The `slot(n)` accessors of one pipeline. Among several pipelines, one that does not call such an
/// accessor goes without it, because the slot may be another pipeline's.
fn slot_loads<'p, L, G>(
    asked: &'p PipelineRequest<L, G>,
    analysis: &Analysis<'_>,
    entry_points: &EntryPoints,
) -> Vec<(&'p str, SlotLoad)> {
    let settings = &asked.request.settings;
    let is_unused = |name: &str| {
        let functions = &analysis.module.functions;
        let function = functions.fetch_if(|it| it.name.as_deref() == Some(name));
        let is_made_visible =
            entry_points.vertex.is_some() && !settings.added_stages(name).is_empty();
        !is_made_visible
            && function
                .is_some_and(|it| entry_points.reach(analysis)(Caller::Function(it)).is_empty())
    };
    let all = settings.slot_loads.iter();
    all.filter(|(name, _)| asked.name.is_none() || !is_unused(name))
        .map(|(name, load)| (name.as_str(), *load))
        .collect()
}

fn check_merge(settings: &Settings, entry_points: &EntryPoints) -> Result<(), Error> {
    let message = match settings.merge_instances {
        Some(0) => "`merge_instances` is 0, but it is the number of vertices in one instance"
            .help("for `draw(0..6, instances)`, write `merge_instances = 6`"),
        Some(_) if entry_points.vertex.is_none() => {
            "`merge_instances` is for a vertex entry point, and this pipeline has none"
                .help("remove the option")
        }
        _ => return Ok(()),
    };
    Err(Error::new(Subject::Option("merge_instances"), message))
}

fn fetches(settings: &Settings) -> Result<impl Iterator<Item = Fetch>, Error> {
    let first = settings.fetch.unwrap_or_default();
    if settings.fallback == Some(first) {
        let message = "`fallback` is the same as `fetch`, which is `storage` by default, so the \
                       fallback would never be used"
            .help("name another fetch, or remove the option");
        return Err(Error::new(Subject::Option("fallback"), message));
    }
    Ok([first].into_iter().chain(settings.fallback))
}
