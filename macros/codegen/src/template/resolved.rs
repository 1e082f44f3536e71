//! From a call to its resolved pipelines, each with its templates.
//!
//! Every front end comes through here. The shader is analysed once, or once for each set of WESL
//! features, however many pipelines and fallbacks there are.

use std::collections::BTreeSet;

use bumpalo::Bump;
use vertex_pull_runtime::__private::Template;

use super::templates;
use crate::analysis::Analysis;
use crate::analysis::calls::Caller;
use crate::error::{Error, Subject, gather};
use crate::help::Help as _;
use crate::pipeline::entry_points::EntryPoints;
use crate::pipeline::{Pipeline, placeholders};
use crate::reflect::interfaces;
use crate::request::Request;
use crate::request::call::Call;
use crate::request::input::load;
use crate::request::values::SlotLoad;

/// A pipeline, with all that its link needs.
pub(crate) struct Resolved<'a, 'p, L, G> {
    pub(crate) pipeline: &'p Pipeline<'p>,
    /// One for each fetch, in the order that a program tries them.
    pub(crate) templates: Vec<Template<'a>>,
    /// One for each slot.
    pub(crate) layouts: Vec<L>,
    pub(crate) groups: &'p [(u32, G)],
}

/// Resolves each pipeline of `call`, and hands them all to `finish`.
///
/// `default_buffers` gives the vertex buffers of a pipeline that names none.
pub(crate) fn resolve<'a, L: Clone, G, T>(
    arena: &'a Bump,
    call: &Call<L, G>,
    default_buffers: impl Fn(&Analysis<'_>, &EntryPoints) -> Result<Vec<L>, Error>,
    finish: impl FnOnce(&[Resolved<'a, '_, L, G>]) -> Result<T, Error>,
) -> Result<T, Error> {
    let erased = call.requests.iter().map(|it| it.map(|_| (), |_| ()));
    let requests: Vec<_> = erased.collect();
    // What decides a pipeline's text.
    let reading = |it: &Request| (it.features.clone().unwrap_or_default(), it.root.clone());
    let readings = Vec::from_iter(requests.iter().map(reading).collect::<BTreeSet<_>>());
    let sources = readings
        .iter()
        .map(|(features, root)| load(&call.inputs, root.as_deref(), features));
    let sources: Vec<_> = sources.collect::<Result<_, _>>()?;
    let all_analyses: Vec<_> = sources
        .iter()
        .map(Analysis::new)
        .collect::<Result<_, _>>()?;

    let planned = gather(requests.iter().zip(&call.requests).map(|(request, asked)| {
        let analysis = &all_analyses[readings.partition_point(|it| *it < reading(request))];
        let buffers = |entry_points: &EntryPoints| match &asked.buffers {
            Some(buffers) => Ok(buffers.clone()),
            None => default_buffers(analysis, entry_points),
        };
        plan(request, analysis, &all_analyses, buffers).map_err(|error| match &request.name {
            Some(name) => error.about(&Subject::Pipeline(name.clone())),
            None => error,
        })
    }))?;
    let (pipelines, buffers): (Vec<_>, Vec<_>) = planned.into_iter().unzip();
    let mut templates = templates(arena, &pipelines)?.into_iter();
    // Only now, because an option that misspells an accessor leaves its placeholder unnamed too.
    gather(pipelines.iter().map(placeholders::check))?;

    let mut resolved = Vec::new();
    for ((pipeline, mut layouts), asked) in pipelines.iter().zip(buffers).zip(&call.requests) {
        layouts.extend(asked.accessed.iter().map(|(_, layout)| layout.clone()));
        resolved.push(Resolved {
            pipeline,
            templates: templates.by_ref().take(asked.fetches().count()).collect(),
            layouts,
            groups: &asked.groups,
        });
    }
    finish(&resolved)
}

/// The pipeline, and those of `buffers` that it takes as its vertex buffers.
fn plan<'p, L>(
    request: &'p Request,
    analysis: &'p Analysis<'p>,
    all_analyses: &'p [Analysis<'p>],
    buffers: impl FnOnce(&EntryPoints) -> Result<Vec<L>, Error>,
) -> Result<(Pipeline<'p>, Vec<L>), Error> {
    let name = request.name.as_deref();
    let mut entry_points = EntryPoints::new(analysis, request)?;
    check_merge(request, &entry_points)?;
    let is_merged = request.fetches().any(|it| request.merges_with(it));
    interfaces::check(analysis, &mut entry_points, name, is_merged)?;
    let slot_loads = slot_loads(request, analysis, &entry_points);
    let reads_buffers = entry_points.vertex.is_some() || !slot_loads.is_empty();
    let mut buffers = buffers(&entry_points)?;
    if request.inherits_buffers && !reads_buffers {
        buffers.clear();
    }

    let shared_groups: BTreeSet<_> = request.groups.iter().map(|it| it.0).collect();
    if shared_groups.len() < request.groups.len() {
        let message = "a group is given twice in `groups`".help("remove one");
        return Err(Error::new(Subject::Option("groups"), message));
    }
    check_fallback(request)?;
    let pipeline = Pipeline {
        name,
        analysis,
        analyses: all_analyses,
        request,
        entry_points,
        vertex_buffers: buffers.len(),
        accessors: request.accessed.iter().map(|it| &it.0).collect(),
        slot_loads,
        shared_groups,
    };
    Ok((pipeline, buffers))
}

/// The `slot(n)` accessors of one pipeline. Among several pipelines, one that does not call such an
/// accessor goes without it, because the slot may be another pipeline's.
fn slot_loads<'p>(
    request: &'p Request,
    analysis: &Analysis<'_>,
    entry_points: &EntryPoints,
) -> Vec<(&'p str, SlotLoad)> {
    let is_unused = |name: &str| {
        let functions = &analysis.module.functions;
        let function = functions.fetch_if(|it| it.name.as_deref() == Some(name));
        let is_made_visible =
            entry_points.vertex.is_some() && !request.added_stages(name).is_empty();
        !is_made_visible
            && function
                .is_some_and(|it| entry_points.reach(analysis)(Caller::Function(it)).is_empty())
    };
    let all = request.slot_loads.iter();
    all.filter(|(name, _)| request.name.is_none() || !is_unused(name))
        .map(|(name, load)| (name.as_str(), *load))
        .collect()
}

fn check_merge(request: &Request, entry_points: &EntryPoints) -> Result<(), Error> {
    let (option, problem) = match (request.merge_instances, request.merge_placements) {
        (Some(0), _) => (
            "merge_instances",
            "is 0, but it is the number of vertices in one instance"
                .help("for `draw(0..6, instances)`, write `merge_instances = 6`"),
        ),
        (_, Some(count @ (0 | 65536..))) => (
            "merge_placements",
            format!("is {count}, but it is the number of triangles in a cluster, from 1 to 65535")
                .help("write `merge_placements = 32`, or less if most meshes are smaller"),
        ),
        (None, None) => return Ok(()),
        _ if entry_points.vertex.is_some() => return Ok(()),
        (instances, _) => (
            instances.map_or("merge_placements", |_| "merge_instances"),
            "is for a vertex entry point, and this pipeline has none".help("remove the option"),
        ),
    };
    let message = format!("`{option}` {problem}");
    Err(Error::new(Subject::Option(option), message))
}

fn check_fallback(request: &Request) -> Result<(), Error> {
    if request.fallback == Some(request.fetch.unwrap_or_default()) {
        let message = "`fallback` is the same as `fetch`, which is `storage` by default, so the \
                       fallback would never be used"
            .help("name another fetch, or remove the option");
        return Err(Error::new(Subject::Option("fallback"), message));
    }
    Ok(())
}
