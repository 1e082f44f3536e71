//! The template builder: runs the transforms and the reflection, and puts their results together.

use bumpalo::Bump;
use naga::keywords::wgsl::BUILTIN_IDENTIFIER_SET;
use vertex_pull_runtime::__private::{MAX_BUFFERS, Rewrite, Shadowed, Template, entry};
use vertex_pull_runtime::Fetch;
use vertex_pull_runtime::reflect::{
    BufferKind, GroupEntry, Resource, Role, SampleKind, Stages, ViewDimension,
};

use crate::analysis::screening::MARKER;
use crate::error::Subject;
use crate::reflect::placement::Placement;
use crate::reflect::{entries, outline};
use crate::transform::{Draft, accessors, parameters, pulling, queries};
use crate::{Error, Pipeline};

/// All that can be known of `pipeline` from the number of its vertex buffers, without their layouts.
pub(crate) fn template<'a>(
    arena: &'a Bump,
    pipeline: &Pipeline<'_>,
    vertex_buffers: usize,
) -> Result<Template<'a>, Error> {
    let slots = count_slots(pipeline, vertex_buffers)?;
    let placement = Placement::new(pipeline, slots)?;

    let mut draft = Draft::new(arena, pipeline);
    let pulled = pulling::apply(&mut draft);
    let accessed = accessors::apply(&mut draft, vertex_buffers);
    let queried = queries::apply(&mut draft);
    let (members, uniform) = parameters::declare(&draft, slots, &queried, placement.parameters);

    let mut added = buffer_entries(&draft, &placement, vertex_buffers, &accessed.visibility);
    if !members.is_empty() {
        let name = draft.keep(&format!("{}parameters", draft.prefix));
        let resource = Resource::Buffer {
            kind: BufferKind::Uniform,
            dynamic_offset: true,
            min_size: members.len().div_ceil(4) as u64 * 16,
        };
        let (at, stages) = (placement.parameters, queried.visibility);
        added.push(entry(name, at, stages, resource, None, Role::Parameters));
    }
    let conflicts = placement.conflicts(arena, pipeline, &added);
    let mut entries = entries::reflect(arena, pipeline, &mut draft.faults);
    entries.append(&mut added);
    entries.sort_by_key(|entry| (entry.group(), entry.binding()));
    draft.faults.finish()?;

    let is_changed = !draft.edits.is_empty();
    let (mut text, holes) = draft.edits.apply();
    let user_text = text.len();
    if is_changed {
        let gap = if text.ends_with('\n') { "\n" } else { "\n\n" };
        text.extend([gap, MARKER, "\n", &draft.appendix]);
    }
    let text = &*arena.alloc_str(&text);
    let last_hole = holes.last().copied().unwrap_or(0);

    let analysis = pipeline.analysis;
    let place = match pipeline.vertex {
        Some(index) => &analysis.place_of(&analysis.module.entry_points[index].name),
        None => analysis.source.label(),
    };
    Ok(Template {
        outline: outline::reflect(arena, pipeline, vertex_buffers, pulled.reads_indices),
        prefix: draft.prefix,
        rewrite: pulled.rewritten.map(|rewritten| Rewrite {
            before: &text[..holes[0]],
            between: &text[holes[0]..last_hole],
            has_parameters: rewritten.has_parameters,
            indices: rewritten.indices,
            head: rewritten.head,
        }),
        text: &text[last_hole..],
        appended_at: user_text - last_hole,
        place: arena.alloc_str(place),
        inputs: arena.alloc_slice_copy(&pulled.inputs),
        accessors: arena.alloc_slice_copy(&accessed.accessors),
        entries: arena.alloc_slice_copy(&entries),
        parameters: arena.alloc_slice_copy(&members),
        uniform: arena.alloc_str(&uniform),
        conflicts: arena.alloc_slice_copy(&conflicts),
        shadowed: arena.alloc_slice_copy(&shadowed(arena, pipeline)),
        exact_widths: pipeline.settings.exact_widths,
    })
}

/// The number of buffers, the accessors' included.
fn count_slots(pipeline: &Pipeline<'_>, vertex_buffers: usize) -> Result<u32, Error> {
    let slots = vertex_buffers + pipeline.settings.accessors.len();
    let problem = match u32::try_from(slots) {
        _ if vertex_buffers > 0 && pipeline.vertex.is_none() => {
            "buffers were given, but this pipeline has no vertex entry point to read them. Remove \
             them, or read them through `load(...)` accessors."
        }
        Ok(count) if slots <= MAX_BUFFERS => return Ok(count),
        _ => &format!(
            "there are {slots} buffers, but the limit is {MAX_BUFFERS}. Interleave some of them."
        ),
    };
    let message = format!("{}: {problem}", pipeline.analysis.source.label());
    Err(Error::new(Subject::Option("buffers"), message))
}

/// An entry for each slot that is bound. The link gives them their sizes.
fn buffer_entries<'a>(
    draft: &Draft<'a, '_>,
    placement: &Placement,
    vertex_buffers: usize,
    accessor_stages: &[Stages],
) -> Vec<GroupEntry<'a>> {
    let buffer = |kind| Resource::Buffer {
        kind,
        dynamic_offset: false,
        min_size: 0,
    };
    let fetch = draft.settings.fetch;
    let read_only = match fetch {
        Fetch::Texture => Resource::Texture {
            sample: SampleKind::Uint,
            dimension: ViewDimension::D2,
            multisampled: false,
        },
        _ => buffer(BufferKind::ReadOnlyStorage),
    };
    let vertex = (fetch != Fetch::Native).then_some((Stages::VERTEX, read_only));
    let accessed =
        (draft.settings.accessors.iter().zip(accessor_stages)).map(|(shared, &stages)| {
            Some((
                stages,
                if shared.store.is_some() {
                    buffer(BufferKind::Storage)
                } else {
                    read_only
                },
            ))
        });
    let slots = (0..).zip(std::iter::repeat_n(vertex, vertex_buffers).chain(accessed));
    let entries = slots.filter_map(|(slot, bound)| {
        let (stages, resource) = bound?;
        let name = draft.keep(&format!("{}buffer{slot}", draft.prefix));
        Some(entry(
            name,
            placement.buffer(slot),
            stages,
            resource,
            None,
            Role::Buffer(slot),
        ))
    });
    entries.collect()
}

fn shadowed<'a>(arena: &'a Bump, pipeline: &Pipeline<'_>) -> Vec<Shadowed<'a>> {
    let analysis = pipeline.analysis;
    let declared = analysis.declarations.iter();
    let mut hiding: Vec<_> = declared
        .filter(|(name, _)| BUILTIN_IDENTIFIER_SET.contains(name))
        .collect();
    hiding.sort_by_key(|&(_, token)| token);
    let shadowed = hiding.into_iter().map(|(name, token)| Shadowed {
        name: arena.alloc_str(name),
        place: arena.alloc_str(&analysis.place(token)),
    });
    shadowed.collect()
}
