//! A shader on a device: its module and its layouts.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use vertex_pull_runtime::__private::SlotAccess::{self, Native, Storage, Texture, WritableStorage};
use vertex_pull_runtime::__private::{fragment_outputs, has_mesh_stage};
use vertex_pull_runtime::{Fetch, Shader};
use wgpu_sync::Mutex;

use super::super::{version::VertexStateBuffer, wgpu};
use super::trial::Trial;
use super::{
    group::PlannedGroup, overrides::OverrideValues, plan::Plan, vertex_layout::VertexBuffers,
};
use crate::serial::Serial;

/// A shader on a device: its module, its bind group layouts and its pipeline layout.
///
/// A program borrows nothing, and a clone is another handle to the same program.
#[derive(Clone)]
pub struct Program(Arc<Parts>);

pub(crate) type CreateModule<'a> =
    dyn FnMut(wgpu::ShaderModuleDescriptor<'_>) -> wgpu::ShaderModule + 'a;

/// The stage that a pipeline starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    Vertex,
    Mesh,
    Compute,
}

impl Stage {
    pub(crate) fn of(shader: &Shader<'_>) -> Option<Self> {
        if shader.vertex_entry().is_some() {
            Some(Self::Vertex)
        } else if shader.compute_entry().is_some() {
            Some(Self::Compute)
        } else {
            has_mesh_stage(shader).then_some(Self::Mesh)
        }
    }
}

struct Parts {
    serial: Serial,
    stage: Option<Stage>,
    device: wgpu::Device,
    plan: Plan,
    module: wgpu::ShaderModule,
    fragment_module: wgpu::ShaderModule,
    vertex_entry: Option<String>,
    fragment_entry: Option<String>,
    compute_entry: Option<String>,
    task_entry: Option<String>,
    mesh_entry: Option<String>,
    vertex_buffers: VertexBuffers,
    overrides: OverrideValues,
    fragment_overrides: OverrideValues,
    group_layouts: BTreeMap<u32, wgpu::BindGroupLayout>,
    pipeline_layout: wgpu::PipelineLayout,
    range_checks: Vec<VertexStateBuffer<'static>>,
    /// Each fragment entry point, and how many colour targets it needs.
    fragment_outputs: Vec<(String, u32)>,
    workgroup_size: Option<[u32; 3]>,
    trial: Mutex<Trial>,
}

impl Program {
    #[allow(clippy::arc_with_non_send_sync, reason = "only on the web")]
    pub(crate) fn create(
        device: &wgpu::Device,
        shader: &Shader<'_>,
        fragment: Option<&Shader<'_>>,
        plan: Plan,
        overrides: &[(String, f64)],
        module_from: &mut CreateModule<'_>,
    ) -> Self {
        let mut create_module = |shader: &Shader<'_>| {
            module_from(wgpu::ShaderModuleDescriptor {
                label: Some(shader.label()),
                source: wgpu::ShaderSource::Wgsl(shader.source().into()),
            })
        };
        let create_layout = |index: u32, group: &PlannedGroup| {
            let entries: Vec<_> = group.entries.values().map(|it| it.layout).collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: Some(&alloc::format!("{} group {index}", plan.label)),
                entries: &entries,
            })
        };
        let mut group_layouts = BTreeMap::new();
        for (&index, group) in &plan.groups {
            let given = group.opaque.clone();
            group_layouts.insert(index, given.unwrap_or_else(|| create_layout(index, group)));
        }
        // A group without a layout needs no bind group.
        let mut by_index = Vec::new();
        for (&index, layout) in &group_layouts {
            by_index.resize(index as usize, None);
            by_index.push(Some(layout));
        }
        let pipeline_layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some(&plan.label),
            bind_group_layouts: &by_index,
            immediate_size: plan.immediate_size,
        });
        let module = create_module(shader);
        let is_native = shader.fetch() == Fetch::Native;
        let fetched = if is_native { shader.buffers() } else { &[] };
        let fragment_entry = fragment.unwrap_or(shader).fragment_entry();
        Self(Arc::new(Parts {
            serial: Serial::new(),
            stage: Stage::of(shader),
            device: device.clone(),
            range_checks: plan.draw.range_checks.layouts(),
            plan,
            fragment_module: fragment.map_or_else(|| module.clone(), create_module),
            module,
            vertex_entry: shader.vertex_entry().map(String::from),
            fragment_entry: fragment_entry.map(String::from),
            compute_entry: shader.compute_entry().map(String::from),
            task_entry: shader.task_entry().map(String::from),
            mesh_entry: shader.mesh_entry().map(String::from),
            vertex_buffers: VertexBuffers::of(fetched),
            overrides: OverrideValues::of(shader, overrides),
            fragment_overrides: OverrideValues::of(fragment.unwrap_or(shader), overrides),
            group_layouts,
            pipeline_layout,
            fragment_outputs: fragment_outputs(fragment.unwrap_or(shader))
                .map(|(name, count)| (name.into(), count))
                .collect(),
            workgroup_size: shader.workgroup_size(),
            trial: Mutex::new(None),
        }))
    }

    /// Where the shader that was chosen fetches its inputs.
    #[must_use]
    pub fn fetch(&self) -> Fetch {
        self.0.plan.fetch
    }

    /// Whether the shader that was chosen has the option `first_index`.
    #[must_use]
    pub fn has_first_index(&self) -> bool {
        self.0.plan.draw.first_index
    }

    /// The module of the shader that was chosen.
    #[must_use]
    pub fn module(&self) -> &wgpu::ShaderModule {
        &self.0.module
    }

    /// The layout for a pipeline's descriptor.
    #[must_use]
    pub fn pipeline_layout(&self) -> &wgpu::PipelineLayout {
        &self.0.pipeline_layout
    }

    /// The layout of a group. A group without entries has no layout, and needs no bind group.
    #[must_use]
    pub fn bind_group_layout(&self, group: u32) -> Option<&wgpu::BindGroupLayout> {
        self.0.group_layouts.get(&group)
    }

    /// The vertex stage, for a pipeline of your own.
    ///
    /// Its `buffers` are the vertex buffer layouts under `fetch = native`. For a pulled shader they are
    /// up to two layouts without attributes, which make wgpu check each draw's vertices in slot 0, and
    /// its instances in slot 1. [`Bindings::set`](super::super::Bindings::set) sets the buffers for both.
    #[must_use]
    pub fn vertex_state(&self) -> wgpu::VertexState<'_> {
        let mut state = self.first_stage();
        if !self.0.plan.draw.is_native {
            state.buffers = &self.0.range_checks;
        }
        state
    }

    /// The vertex, mesh or compute stage, without the range checks that a recorder makes needless.
    pub(crate) fn first_stage(&self) -> wgpu::VertexState<'_> {
        let entries = [
            &self.0.vertex_entry,
            &self.0.compute_entry,
            &self.0.mesh_entry,
        ];
        wgpu::VertexState {
            module: &self.0.module,
            entry_point: entries.into_iter().find_map(Option::as_deref),
            compilation_options: self.0.overrides.options(),
            buffers: self.0.vertex_buffers.state(),
        }
    }

    /// The task stage of a mesh pipeline, if the shader has exactly one task entry point.
    #[must_use]
    pub fn task_state(&self) -> Option<wgpu::TaskState<'_>> {
        self.0.task_entry.as_deref().map(|name| wgpu::TaskState {
            module: &self.0.module,
            entry_point: Some(name),
            compilation_options: self.0.overrides.options(),
        })
    }

    /// The mesh stage. If the shader has several mesh entry points, set `entry_point`.
    #[must_use]
    pub fn mesh_state(&self) -> wgpu::MeshState<'_> {
        wgpu::MeshState {
            module: &self.0.module,
            entry_point: self.0.mesh_entry.as_deref(),
            compilation_options: self.0.overrides.options(),
        }
    }

    /// The fragment stage. If the shader has several fragment entry points, set `entry_point`.
    #[must_use]
    pub fn fragment_state<'a>(
        &'a self,
        targets: &'a [Option<wgpu::ColorTargetState>],
    ) -> wgpu::FragmentState<'a> {
        wgpu::FragmentState {
            module: &self.0.fragment_module,
            entry_point: self.0.fragment_entry.as_deref(),
            compilation_options: self.0.fragment_overrides.options(),
            targets,
        }
    }

    /// The whole descriptor of a compute pipeline.
    #[must_use]
    pub fn compute_descriptor(&self) -> wgpu::ComputePipelineDescriptor<'_> {
        wgpu::ComputePipelineDescriptor {
            label: Some(&self.0.plan.label),
            layout: Some(&self.0.pipeline_layout),
            module: &self.0.module,
            entry_point: self.0.compute_entry.as_deref(),
            compilation_options: self.0.overrides.options(),
            cache: None,
        }
    }

    /// The usages that make a buffer fit every slot: `STORAGE`, `VERTEX` or both.
    ///
    /// No buffer fits a slot that is pulled from a texture. [`Vertices`](super::super::Vertices) serve those too.
    #[must_use]
    pub fn buffer_usages(&self) -> wgpu::BufferUsages {
        let slots = self.0.plan.draw.slots.iter();
        let usages = slots.map(|slot| buffer_usage(slot.access));
        usages.fold(wgpu::BufferUsages::empty(), wgpu::BufferUsages::union)
    }

    /// The size up to which a slice fits every slot, in bytes.
    #[must_use]
    pub fn max_slice_size(&self) -> u64 {
        let plan = &self.0.plan.draw;
        let sizes = (0..plan.slots.len()).map(|slot| plan.max_slot_size(slot));
        sizes.min().unwrap_or(plan.limits.buffer)
    }

    pub(super) fn keep(&self, trial: Trial) {
        *self.0.trial.lock() = trial;
    }

    pub(crate) fn device(&self) -> &wgpu::Device {
        &self.0.device
    }

    #[inline]
    pub(crate) fn serial(&self) -> Serial {
        self.0.serial
    }

    #[inline]
    pub(crate) fn stage(&self) -> Option<Stage> {
        self.0.stage
    }

    pub(crate) fn fragment_outputs(&self) -> &[(String, u32)] {
        &self.0.fragment_outputs
    }

    pub(crate) fn workgroup_size(&self) -> Option<[u32; 3]> {
        self.0.workgroup_size
    }

    #[inline]
    pub(crate) fn plan(&self) -> &Plan {
        &self.0.plan
    }
}

/// The usage that a buffer needs for this access.
pub(crate) fn buffer_usage(access: Option<SlotAccess>) -> wgpu::BufferUsages {
    match access {
        Some(Native) => wgpu::BufferUsages::VERTEX,
        Some(Storage | WritableStorage) => wgpu::BufferUsages::STORAGE,
        None | Some(Texture) => wgpu::BufferUsages::empty(),
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Program")
            .field("label", &self.0.plan.label)
            .field("fetch", &self.0.plan.fetch)
            .field("groups", &self.0.group_layouts.keys())
            .finish_non_exhaustive()
    }
}
