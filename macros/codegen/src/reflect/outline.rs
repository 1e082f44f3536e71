//! What a `Shader` reports beside its bindings.

use bumpalo::Bump;
use naga::Scalar;
use vertex_pull_runtime::__private::{Need, Outline, PerIndex, SlotUse, overridable};
use vertex_pull_runtime::Fetch;
use vertex_pull_runtime::reflect::{Override, OverrideType};

use super::interfaces;
use crate::analysis::{capabilities, name};
use crate::pipeline::Pipeline;

pub(crate) fn reflect<'a>(
    arena: &'a Bump,
    pipeline: &Pipeline<'_>,
    fetch: Fetch,
    slots: &[SlotUse],
    reads_index: PerIndex<bool>,
) -> Outline<'a> {
    let request = pipeline.request;
    let entry_points = &pipeline.analysis.module.entry_points;
    let name_of = |index: usize| &*arena.alloc_str(&entry_points[index].name);
    let all_names = |all: &[usize]| &*arena.alloc_slice_fill_iter(all.iter().copied().map(name_of));
    let interfaces = pipeline
        .entry_points
        .iter()
        .filter_map(|(index, _)| interfaces::of(arena, pipeline.analysis, index));
    let compute = pipeline.entry_points.compute.map(|it| &entry_points[it]);
    Outline {
        label: arena.alloc_str(&pipeline.label()),
        vertex_entry: pipeline.entry_points.vertex.map(name_of),
        fragment_entries: all_names(&pipeline.entry_points.fragments),
        task_entries: all_names(&pipeline.entry_points.tasks),
        interfaces: arena.alloc_slice_copy(&interfaces.collect::<Vec<_>>()),
        compute_entry: pipeline.entry_points.compute.map(name_of),
        workgroup_size: compute
            .filter(|it| it.workgroup_size_overrides.is_none())
            .map(|it| it.workgroup_size),
        overrides: arena.alloc_slice_copy(&overrides(arena, pipeline)),
        immediate_size: pipeline
            .immediates()
            .map_or(0, |(_, size)| size.next_multiple_of(4)),
        needs: arena.alloc_slice_copy(&needs(pipeline)),
        fetch,
        slots: arena.alloc_slice_copy(slots),
        vertex_buffers: pipeline.vertex_buffers,
        first_index: pipeline.has_first_index(fetch),
        base_offsets: request.base_offsets,
        merge_instances: request.merge_instances.unwrap_or(0),
        merge_placements: (request.merge_placements)
            .and_then(|triangles| triangles.try_into().ok())
            .unwrap_or(0),
        reads_index,
    }
}

fn overrides<'a>(arena: &'a Bump, pipeline: &Pipeline<'_>) -> Vec<Override<'a>> {
    let analysis = pipeline.analysis;
    // naga makes up nameless ones for the lengths of arrays.
    let mut declared: Vec<_> = analysis
        .module
        .overrides
        .iter()
        .filter_map(|(_, constant)| {
            let token = analysis.declarations.get(name(constant.name.as_ref()))?;
            Some((token, constant))
        })
        .collect();
    declared.sort_by_key(|&(token, _)| token);
    let overrides = declared.into_iter().map(|(token, constant)| {
        let name = &*arena.alloc_str(analysis.tokens.text(token));
        let key = constant
            .id
            .map_or(name, |id| arena.alloc_str(&id.to_string()));
        let ty = match analysis.module.types[constant.ty].inner.scalar() {
            Some(Scalar::BOOL) => OverrideType::Bool,
            Some(Scalar::I16) => OverrideType::I16,
            Some(Scalar::U16) => OverrideType::U16,
            Some(Scalar::I32) => OverrideType::I32,
            Some(Scalar::U32) => OverrideType::U32,
            Some(Scalar::F16) => OverrideType::F16,
            Some(Scalar::F32) => OverrideType::F32,
            _ => OverrideType::F64,
        };
        overridable(name, key, ty, constant.init.is_some())
    });
    overrides.collect()
}

fn needs(pipeline: &Pipeline<'_>) -> Vec<Need<'static>> {
    let analysis = pipeline.analysis;
    let entry_points = pipeline.entry_points.iter().map(|(index, _)| index);
    capabilities::needs(
        &analysis.module,
        &analysis.info,
        analysis.capabilities,
        entry_points,
    )
}
