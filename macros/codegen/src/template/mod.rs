//! The template builder: runs the transforms and the reflection, and puts their results together.

pub(crate) mod resolved;
mod sharing;

use std::collections::BTreeSet;

use bumpalo::Bump;
use vertex_pull_runtime::__private::{
    IndexSource, MAX_BUFFERS, Rewrite, SlotAccess, Template, UNIFORM_NAME, entry, uniform_size,
};
use vertex_pull_runtime::Fetch;
use vertex_pull_runtime::reflect::{
    BufferKind, GroupEntry, Resource, Role, SampleKind, Stages, ViewDimension,
};

use crate::analysis::screening::MARKER;
use crate::error::{Error, Subject, gather};
use crate::help::Help as _;
use crate::pipeline::Pipeline;
use crate::reflect::placement::Placement;
use crate::reflect::{entries, outline};
use crate::template::sharing::{Transformed, share};
use crate::transform::accessors::SlotNeeds;
use crate::transform::draft::Draft;
use crate::transform::{accessors, defaults, parameters, pulling, queries};

/// The template of each fetch of each pipeline: everything that does not depend on the layouts.
fn templates<'a>(arena: &'a Bump, pipelines: &[Pipeline<'_>]) -> Result<Vec<Template<'a>>, Error> {
    let mut transformed = gather(pipelines.iter().flat_map(|pipeline| {
        let fetches = pipeline.request.fetches();
        fetches.map(move |fetch| transform(arena, pipeline, fetch))
    }))?;
    // Among several pipelines, a default may be meant for only one of them.
    let names = input_names(&transformed);
    for pipeline in &mut transformed {
        defaults::check_names(&mut pipeline.draft, &names);
    }
    if pipelines.iter().any(|pipeline| pipeline.name.is_some()) {
        share(&mut transformed);
    }
    gather(transformed.into_iter().map(finish))
}

/// The name of every vertex input and of every accessor's member, once each.
fn input_names<'a>(pipelines: &[Transformed<'a, '_>]) -> Vec<&'a str> {
    let inputs = pipelines.iter().flat_map(|it| {
        let members = it.accessed.accessors.iter().flat_map(|it| it.members);
        it.pulled.inputs.iter().chain(members)
    });
    let names = inputs
        .map(|input| input.name)
        .filter(|name| !name.is_empty());
    Vec::from_iter(names.collect::<BTreeSet<_>>())
}

fn transform<'a, 'p>(
    arena: &'a Bump,
    pipeline: &'p Pipeline<'p>,
    fetch: Fetch,
) -> Result<Transformed<'a, 'p>, Error> {
    let slots = count_slots(pipeline)?;
    let placement = Placement::new(pipeline, slots)?;
    let mut draft = Draft::new(arena, pipeline, fetch);
    Ok(Transformed {
        slots,
        placement,
        pulled: pulling::apply(&mut draft),
        accessed: accessors::apply(&mut draft),
        queried: queries::apply(&mut draft),
        entries: entries::reflect(arena, pipeline, &mut draft.faults),
        draft,
    })
}

fn finish<'a>(transformed: Transformed<'a, '_>) -> Result<Template<'a>, Error> {
    let Transformed {
        mut draft,
        slots,
        placement,
        pulled,
        accessed,
        queried,
        mut entries,
    } = transformed;
    let Draft {
        arena, pipeline, ..
    } = draft;
    let members = parameters::members(&draft, slots, &queried);

    let mut added = buffer_entries(&draft, &placement, &accessed.slots);
    let uses: Vec<_> = accessed.slots.iter().map(|slot| slot.used).collect();
    if !members.is_empty() {
        let name = draft.keep(&format!("{}{UNIFORM_NAME}", draft.prefix));
        let resource = Resource::Buffer {
            kind: BufferKind::Uniform,
            dynamic_offset: true,
            min_size: uniform_size(members.len()),
        };
        let at = placement.parameters;
        let stages = queried.visibility;
        added.push(entry(name, at, stages, resource, None, Role::Parameters));
    }
    let conflicts = placement.conflicts(arena, pipeline, &added);
    entries.append(&mut added);
    entries.sort_by_key(|entry| (entry.group(), entry.binding()));
    draft.faults.finish()?;

    let is_shared = pipeline.name.is_some();
    // A pipeline declares the parameters that it shares, even if its own text is as it was.
    let is_changed = !draft.edits.is_empty() || (is_shared && !members.is_empty());
    if is_changed {
        draft.renaming.apply(pipeline.analysis, &mut draft.edits);
    }
    let (text, holes) = draft.edits.apply();
    let mut appendix = String::new();
    if is_changed {
        let gap = if text.ends_with('\n') { "\n" } else { "\n\n" };
        appendix.extend([gap, MARKER, "\n", &draft.appendix]);
    }
    let text = &*arena.alloc_str(&text);
    let end_of_line = |at: usize| text[at..].find('\n').map_or(text.len(), |end| at + end);
    let rest = holes.last().copied().map_or(0, end_of_line);

    let analysis = pipeline.analysis;
    let place = match pipeline.entry_points.vertex {
        Some(index) => &analysis.place_of(&analysis.module.entry_points[index].name),
        None => analysis.source.label(),
    };
    Ok(Template {
        outline: outline::reflect(arena, pipeline, draft.fetch, &uses, pulled.reads_index),
        prefix: draft.prefix,
        rewrite: pulled.rewritten.map(|rewritten| Rewrite {
            before: &text[..holes[0]],
            between: &text[holes[0]..holes[1]],
            after: &text[holes[1]..rest],
            has_parameters: rewritten.has_parameters,
            indices: rewritten.indices,
            head: rewritten.head,
        }),
        text: &text[rest..],
        appendix: arena.alloc_str(&appendix),
        place: arena.alloc_str(place),
        inputs: arena.alloc_slice_copy(&pulled.inputs),
        accessors: arena.alloc_slice_copy(&accessed.accessors),
        entries: arena.alloc_slice_copy(&entries),
        parameters: arena.alloc_slice_copy(&members),
        conflicts: arena.alloc_slice_copy(&conflicts),
        shadowed: draft.renaming.shadowed(arena, analysis),
        samplings: arena.alloc_slice_copy(&entries::samplings(pipeline)),
        is_shared,
        exact_widths: pipeline.request.exact_widths,
    })
}

/// The number of buffers, the accessors' included.
fn count_slots(pipeline: &Pipeline<'_>) -> Result<u32, Error> {
    let slots = pipeline.vertex_buffers + pipeline.accessors.len();
    let has_a_reader =
        pipeline.entry_points.vertex.is_some() || !pipeline.request.slot_loads.is_empty();
    let problem = match u32::try_from(slots) {
        _ if pipeline.vertex_buffers > 0 && !has_a_reader => {
            "buffers were given, but this pipeline has no vertex entry point to read them"
                .help("remove `buffers`, or read the buffers through `load(...)` accessors")
        }
        Ok(count) if slots <= MAX_BUFFERS => return Ok(count),
        _ => format!("there are {slots} buffers, but the limit is {MAX_BUFFERS}")
            .help("interleave some of the buffers"),
    };
    let message = format!("{}: {problem}", pipeline.analysis.source.label());
    Err(Error::new(Subject::Option("buffers"), message))
}

/// An entry for each slot that is bound, and for each second binding that a slot may need. The link
/// gives the slots' entries their sizes.
fn buffer_entries<'a>(
    draft: &Draft<'a, '_>,
    placement: &Placement,
    slots: &[SlotNeeds],
) -> Vec<GroupEntry<'a>> {
    let mut entries = Vec::new();
    for (slot, needs) in (0..).zip(slots) {
        let buffer = |kind, min_size| Resource::Buffer {
            kind,
            dynamic_offset: false,
            min_size,
        };
        let resource = |min_size| match needs.used.access {
            SlotAccess::Native => None,
            SlotAccess::Storage => Some(buffer(BufferKind::ReadOnlyStorage, min_size)),
            SlotAccess::WritableStorage => Some(buffer(BufferKind::Storage, min_size)),
            SlotAccess::Texture => Some(Resource::Texture {
                sample: SampleKind::Uint,
                dimension: ViewDimension::D2,
                multisampled: false,
            }),
        };
        let mut add = |name, at, stages, min_size, role| {
            let name = draft.keep(&format!("{}{name}{slot}", draft.prefix));
            entries.extend(resource(min_size).map(|it| entry(name, at, stages, it, None, role)));
        };
        add(
            "buffer",
            placement.buffer(slot),
            needs.visibility,
            0,
            Role::Buffer(slot),
        );
        let at = placement.companion(slot);
        let mut index_readers = needs.index_readers;
        // Only the link knows which of the vertex buffers is the pool, and which is placed.
        if draft.request.merge_placements.is_some() && needs.used.index == IndexSource::Draw {
            *index_readers.get_or_insert(Stages::VERTEX) |= Stages::VERTEX;
            add("clusters", at, Stages::VERTEX, 16, Role::Clusters(slot));
        }
        if let Some(stages) = index_readers {
            add("indices", at, stages, 4, Role::PoolIndices(slot));
        }
    }
    entries
}
