//! A shader on a device: its module and its layouts.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use vertex_pull_runtime::__private::SlotAccess::{self, Native, Storage, Texture, WritableStorage};
use vertex_pull_runtime::{Fetch, Shader};

use super::super::wgpu;
use super::{
    group::PlannedGroup, overrides::OverrideValues, plan::Plan, vertex_layout::VertexBuffers,
};

/// A shader on a device: its module, its bind group layouts and its pipeline layout.
///
/// A program borrows nothing, and a clone is another handle to the same program.
#[derive(Clone)]
pub struct Program(Arc<Parts>);

pub(crate) type CreateModule<'a> =
    dyn FnMut(wgpu::ShaderModuleDescriptor<'_>) -> wgpu::ShaderModule + 'a;

struct Parts {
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
    first_index: bool,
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
            device: device.clone(),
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
            first_index: shader.has_first_index(),
        }))
    }

    /// Where the shader that was chosen fetches its inputs.
    #[must_use]
    pub fn fetch(&self) -> Fetch {
        self.0.plan.fetch
    }

    /// Whether the shader that was chosen takes a draw's bases from the rows, and not from the draw.
    #[must_use]
    pub fn has_first_index(&self) -> bool {
        self.0.first_index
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

    /// The vertex stage, with the vertex buffer layouts under `fetch = native`.
    #[must_use]
    pub fn vertex_state(&self) -> wgpu::VertexState<'_> {
        wgpu::VertexState {
            module: &self.0.module,
            entry_point: self.0.vertex_entry.as_deref(),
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
    ///
    /// ```
    /// # use vertex_pull_wgpu::wgpu_31::Program;
    /// # fn make(device: &wgpu::Device, program: &Program) -> wgpu::RenderPipeline {
    /// device.create_mesh_pipeline(&wgpu::MeshPipelineDescriptor {
    ///     label: None,
    ///     layout: Some(program.pipeline_layout()),
    ///     task: program.task_state(),
    ///     mesh: program.mesh_state(),
    ///     fragment: Some(program.fragment_state(&[Some(wgpu::TextureFormat::Rgba8Unorm.into())])),
    ///     primitive: wgpu::PrimitiveState::default(),
    ///     depth_stencil: None,
    ///     multisample: wgpu::MultisampleState::default(),
    ///     multiview: None,
    ///     cache: None,
    /// })
    /// # }
    /// ```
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
        let sizes = (0..plan.slots.len()).map(|slot| self.max_slot_size(slot));
        sizes.min().unwrap_or(plan.limits.buffer)
    }

    /// The size up to which a slice fits one slot, wherever the slice starts.
    pub(crate) fn max_slot_size(&self, slot: usize) -> u64 {
        let limits = &self.0.plan.draw.limits;
        let slot = &self.0.plan.draw.slots[slot];
        let is_storage = matches!(slot.access, Some(Storage | WritableStorage));
        let has_lead = is_storage && slot.starts_anywhere;
        let longest_lead = if has_lead {
            limits.storage_alignment - 4
        } else {
            0
        };
        slot.max_size(limits).saturating_sub(longest_lead)
    }

    pub(crate) fn device(&self) -> &wgpu::Device {
        &self.0.device
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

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
