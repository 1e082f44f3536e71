//! A shader on a device: its module and its layouts.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use super::error::refuse;
use super::group::{Content, Group};
use super::plan::Plan;
use super::slot::{self, Bound, Route};
use super::vertex_layout::VertexBuffers;
use super::{Bindings, BindingsBuilder, Error, ProgramBuilder, Slice, Upload, wgpu};
use crate::{Fetch, Shader};

/// A shader on a device: its module, its bind group layouts and its pipeline layout.
///
/// It borrows nothing, and a clone is another handle to the same program.
#[derive(Clone)]
pub struct Program(Arc<Parts>);

struct Parts {
    device: wgpu::Device,
    limits: wgpu::Limits,
    plan: Plan,
    module: wgpu::ShaderModule,
    fragment_module: wgpu::ShaderModule,
    vertex_entry: Option<String>,
    fragment_entry: Option<String>,
    compute_entry: Option<String>,
    vertex_buffers: VertexBuffers,
    group_layouts: BTreeMap<u32, wgpu::BindGroupLayout>,
    pipeline_layout: wgpu::PipelineLayout,
    first_index: bool,
}

impl Program {
    /// Makes the module and the layouts of a shader: the short form of [`Self::builder`].
    ///
    /// # Errors
    ///
    /// If the shader is beyond the device's limits, as with too few storage buffers or groups.
    pub fn new(device: &wgpu::Device, shader: &Shader<'_>) -> Result<Self, Error> {
        Self::builder(device, shader).build()
    }

    /// Starts a program that has fallbacks, groups of your own or another's fragment stage.
    pub fn builder<'a>(device: &'a wgpu::Device, shader: &Shader<'a>) -> ProgramBuilder<'a> {
        ProgramBuilder::new(device, shader)
    }

    #[allow(
        clippy::arc_with_non_send_sync,
        reason = "on the web, wgpu's handles are neither"
    )]
    pub(super) fn create(
        device: &wgpu::Device,
        shader: &Shader<'_>,
        fragment: Option<&Shader<'_>>,
        plan: Plan,
    ) -> Self {
        let create_module = |shader: &Shader<'_>| {
            device.create_shader_module(wgpu::ShaderModuleDescriptor {
                label: Some(shader.label()),
                source: wgpu::ShaderSource::Wgsl(shader.source().into()),
            })
        };
        let create_layout = |index: u32, group: &Group| {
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
        let fetched = match shader.fetch() {
            Fetch::Native => shader.buffers(),
            Fetch::Storage | Fetch::Texture => &[],
        };
        Self(Arc::new(Parts {
            device: device.clone(),
            limits: device.limits(),
            plan,
            fragment_module: fragment.map_or_else(|| module.clone(), create_module),
            module,
            vertex_entry: shader.vertex_entry().map(String::from),
            fragment_entry: fragment
                .unwrap_or(shader)
                .fragment_entry()
                .map(String::from),
            compute_entry: shader.compute_entry().map(String::from),
            vertex_buffers: VertexBuffers::of(fetched),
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

    /// The layout of a group. One that has no entries has none, and needs no bind group.
    #[must_use]
    pub fn bind_group_layout(&self, group: u32) -> Option<&wgpu::BindGroupLayout> {
        self.0.group_layouts.get(&group)
    }

    /// The vertex stage, with the vertex buffer layouts under `fetch = native`.
    ///
    /// To set overrides, write `wgpu::VertexState { compilation_options, ..program.vertex_state() }`.
    #[must_use]
    pub fn vertex_state(&self) -> wgpu::VertexState<'_> {
        wgpu::VertexState {
            module: &self.0.module,
            entry_point: self.0.vertex_entry.as_deref(),
            compilation_options: wgpu::PipelineCompilationOptions::default(),
            buffers: self.0.vertex_buffers.slots(),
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
            compilation_options: wgpu::PipelineCompilationOptions::default(),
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
            compilation_options: wgpu::PipelineCompilationOptions::default(),
            cache: None,
        }
    }

    /// The usages that make a buffer fit every slot: `STORAGE`, `VERTEX` or both.
    ///
    /// No buffer fits a slot that is pulled from a texture. [`Self::upload`] serves those too.
    #[must_use]
    pub fn buffer_usages(&self) -> wgpu::BufferUsages {
        let slots = self.0.plan.slots.iter();
        slots.fold(wgpu::BufferUsages::empty(), |all, slot| all | slot.usage())
    }

    /// The size up to which a slice fits every slot, in bytes.
    #[must_use]
    pub fn max_slice_size(&self) -> u64 {
        let limits = self.limits();
        let sizes = self.0.plan.slots.iter().map(|slot| {
            let longest_lead = match slot.route {
                Route::Storage if slot.starts_anywhere => {
                    limits.min_storage_buffer_offset_alignment.saturating_sub(4)
                }
                _ => 0,
            };
            slot.max_size(limits).saturating_sub(longest_lead.into())
        });
        sizes.min().unwrap_or(limits.max_buffer_size)
    }

    /// Puts `data` on the device in the form that `slot` reads: a buffer, padded to whole words, or
    /// a texture.
    ///
    /// # Errors
    ///
    /// If there is no such slot, or the data is more than the device can hold in that form.
    pub fn upload<T: bytemuck::NoUninit>(
        &self,
        queue: &wgpu::Queue,
        slot: u32,
        data: &[T],
    ) -> Result<Upload, Error> {
        let mut upload = self.reserve(slot, size_of_val(data) as u64)?;
        upload.replace(queue, data)?;
        Ok(upload)
    }

    /// An [`Upload`] with no data yet and room for `bytes`, for where there is no queue. It can be
    /// bound at once.
    ///
    /// # Errors
    ///
    /// As [`Self::upload`].
    pub fn reserve(&self, slot: u32, bytes: u64) -> Result<Upload, Error> {
        Upload::new(self, slot as usize, bytes)
    }

    /// Binds one slice for each slot: the short form of [`Self::bindings`].
    ///
    /// The slots are the vertex buffers, then the accessors' buffers. What is given for an empty
    /// slot is ignored, so any slice will do.
    ///
    /// # Errors
    ///
    /// As [`BindingsBuilder::build`]. A shader that shares a group with the buffers, or that reads
    /// a parameter other than a base offset, needs the builder.
    pub fn bind<'s>(&self, buffers: &[impl Into<Slice<'s>> + Copy]) -> Result<Bindings, Error> {
        self.bindings().buffers(buffers).build()
    }

    /// [`Self::bind`] for a renderer that learns an object's buffers and program only at the draw.
    ///
    /// What `cache` holds is kept, and [rebound](Bindings::rebind), if it serves this program: if
    /// it was made by one with the same slots, parameters and groups for them. Else it is replaced.
    ///
    /// # Errors
    ///
    /// As [`Self::bind`].
    pub fn bind_cached<'c, 's>(
        &self,
        cache: &'c mut Option<Bindings>,
        buffers: &[impl Into<Slice<'s>> + Copy],
    ) -> Result<&'c Bindings, Error> {
        let Some(kept) = cache.take_if(|bindings| self.is_served_by(bindings)) else {
            return Ok(cache.insert(self.bind(buffers)?));
        };
        let kept = cache.insert(kept);
        kept.rebind(buffers)?;
        Ok(kept)
    }

    fn is_served_by(&self, bindings: &Bindings) -> bool {
        let maker = &bindings.program;
        let (ours, theirs) = (self.plan(), maker.plan());
        let added = ours.groups.iter().filter(|(_, group)| group.has_added());
        let mut groups = added.map(|(index, _)| index).chain(bindings.groups.keys());
        Arc::ptr_eq(&self.0, &maker.0)
            || (self.device() == maker.device()
                && (&ours.slots, &ours.row) == (&theirs.slots, &theirs.row)
                && groups.all(|index| ours.groups.get(index) == theirs.groups.get(index)))
    }

    /// Starts bindings that have resources of your own or rows of parameters.
    pub fn bindings(&self) -> BindingsBuilder<'_> {
        BindingsBuilder::new(self)
    }

    /// The pulled buffers' entries, for a bind group that you make and set yourself.
    ///
    /// It takes one slice for each slot, and checks them as [`Self::bind`] does. It has no entry
    /// for the parameters, nor for a buffer that is fetched natively.
    ///
    /// # Errors
    ///
    /// As [`Self::bind`], and if a slice starts where only a base offset could reach.
    pub fn bind_group_entries<'a>(
        &self,
        buffers: &[wgpu::BufferSlice<'a>],
    ) -> Result<Vec<wgpu::BindGroupEntry<'a>>, Error> {
        let slots = self.check_slices(buffers)?;
        let mut entries = Vec::new();
        for entry in self.0.plan.entries() {
            if let Content::Slot(index) = entry.content
                && let Some(bound) = &slots[index]
            {
                if bound.lead > 0 {
                    refuse!(
                        Buffer,
                        self.0.plan.label,
                        "the slice for buffer {index} starts at byte {}, which takes a base \
                         offset, and an entry cannot carry one. Use `Program::bind`.",
                        bound.start
                    );
                }
                entries.push(wgpu::BindGroupEntry {
                    binding: entry.layout.binding,
                    resource: bound.buffer_resource(buffers[index].buffer()),
                });
            }
        }
        Ok(entries)
    }

    pub(super) fn check_slices<'a>(
        &self,
        slices: &[impl Into<Slice<'a>> + Copy],
    ) -> Result<Vec<Option<Bound>>, Error> {
        slot::check_count(self.plan(), slices.len())?;
        let slices = slices.iter().enumerate();
        slices
            .map(|(index, &slice)| Bound::new(self.plan(), self.limits(), index, slice.into()))
            .collect()
    }

    pub(super) fn device(&self) -> &wgpu::Device {
        &self.0.device
    }

    pub(super) fn limits(&self) -> &wgpu::Limits {
        &self.0.limits
    }

    pub(super) fn plan(&self) -> &Plan {
        &self.0.plan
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
