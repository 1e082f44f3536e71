//! Culling placements on the device: from the user's mask to the clusters and the arguments of one
//! indirect draw.
//!
//! ```text
//! mask ── copy ──► applied ──┐
//!                            ├─► culling.wgsl ──► the shown clusters, and the arguments
//! the clusters of all ───────┘
//! ```

use alloc::sync::{Arc, Weak};
use alloc::vec::Vec;

use wgpu::BufferUsages;

use super::super::allocation::{allocate, create_buffer};
use super::super::data::bound::first_bytes;
use super::super::data::memory::Memory;
use super::super::data::source::{Description, Elements, Held, Published};
use super::super::data::storage::Storage;
use super::super::data::texture::{LINE, create_texture};
use super::super::programs::program::Program;
use super::super::wgpu;
use super::clusters::{CLUSTER_SIZE, Clusters};
use crate::error::{Error, refuse};

const LABEL: &str = "vertex-pull culling";

/// Each invocation reads the totals of all earlier workgroups, so there are few.
const MOST_WORKGROUPS: u32 = 256;

/// The clusters of a workgroup, until there are [`MOST_WORKGROUPS`]: 8 for each invocation.
const CLUSTERS_PER_WORKGROUP: u32 = 512;

pub(super) struct Culling {
    program: Program,
    layout: wgpu::BindGroupLayout,
    pipelines: [wgpu::ComputePipeline; 2],
    /// What the user writes.
    mask: wgpu::Buffer,
    /// The mask as it was last applied, for clusters that follow the pool.
    applied: wgpu::Buffer,
    /// Tells a group that holds the mask when the list has outgrown it.
    published: Arc<Published>,
    shown: Option<Shown>,
    is_applied: bool,
    /// Lives until the work of the last [`Self::apply`] is done or dropped.
    unfinished: Weak<()>,
    /// Whether [`Self::catch_up`] may have run before that work, and so with an older mask.
    may_be_behind: bool,
    /// Lives until the last [`CatchUp`] is submitted.
    unsubmitted: Weak<()>,
}

/// Commands that apply the last mask again. A submit runs the user's callbacks, so they wait until the
/// draw that needs them has let go of its locks.
pub(super) struct CatchUp {
    queue: wgpu::Queue,
    commands: wgpu::CommandBuffer,
    _unsubmitted: Arc<()>,
}

impl CatchUp {
    pub(super) fn submit(self) {
        self.queue.submit([self.commands]);
    }
}

/// Where the results go, for one memory of clusters.
#[derive(Clone)]
pub(super) struct Shown {
    all: Memory,
    /// The clusters to draw.
    pub(super) memory: Memory,
    /// `Totals` in the shader. It starts with the arguments of the draw.
    pub(super) totals: wgpu::Buffer,
    /// The buffers of `all` and of `memory`, or buffers that stand in for their textures.
    buffers: [wgpu::Buffer; 2],
}

impl Culling {
    /// `name` is the type of the placements.
    #[allow(clippy::arc_with_non_send_sync, reason = "only on the web")]
    pub(super) fn new(program: &Program, name: &'static str) -> Result<Self, Error> {
        let device = program.device();
        let plan = &program.plan().draw;
        if !plan.limits.has_indirect || plan.limits.workgroups < MOST_WORKGROUPS {
            refuse!(
                Unsupported(plan.label),
                "a mask needs compute shaders and indirect draws, and the device lacks them. Cull on \
                 the CPU, and give `replace` only the visible placements."
            );
        }
        let (layout, pipelines) = allocate(device, &plan.label, 0, || create_pipelines(device))?;
        let [mask, applied] = create_masks(device, &plan.label, 1)?;
        let elements = Elements::Unknown;
        Ok(Self {
            program: program.clone(),
            layout,
            pipelines,
            published: Published::new(Description { name, elements }, Held::of(&mask)).into(),
            mask,
            applied,
            shown: None,
            is_applied: false,
            unfinished: Weak::new(),
            may_be_behind: false,
            unsubmitted: Weak::new(),
        })
    }

    pub(super) fn covers(&self, placements: u32) -> bool {
        mask_size(placements) <= self.mask.size()
    }

    /// The mask, made anew if it is too short.
    pub(super) fn mask(&mut self, placements: u32) -> Result<Storage<[u32]>, Error> {
        if !self.covers(placements) {
            let label = &self.program.plan().label;
            [self.mask, self.applied] = create_masks(self.program.device(), label, placements)?;
            self.publish(placements);
        }
        let size = mask_size(placements);
        Ok(Storage::borrowed(&self.mask, size, self.published.clone()))
    }

    /// The results of the mask, unless the list has been replaced since.
    pub(super) fn shown(&self) -> Option<&Shown> {
        self.shown.as_ref().filter(|_| self.is_applied)
    }

    /// Forgets the applied mask, for a new list of so many placements.
    pub(super) fn lift(&mut self, placements: u32) {
        self.is_applied = false;
        self.publish(placements);
    }

    pub(super) fn apply(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        clusters: &Clusters,
    ) -> Result<(), Error> {
        let shown = self.shown_of(clusters)?;
        encoder.copy_buffer_to_buffer(&self.mask, 0, &self.applied, 0, self.mask.size());
        self.record(encoder, &shown, clusters.count());
        let work = Arc::new(());
        self.unfinished = Arc::downgrade(&work);
        encoder.on_submitted_work_done(move || drop(work));
        self.is_applied = true;
        self.may_be_behind = false;
        Ok(())
    }

    /// Returns the commands that apply the last mask again, if its results are out of date.
    pub(super) fn catch_up(
        &mut self,
        queue: &wgpu::Queue,
        clusters: &Clusters,
    ) -> Result<Option<CatchUp>, Error> {
        let is_unfinished = self.unfinished.strong_count() > 0;
        let is_behind = |shown: &Shown| {
            shown.all != clusters.data.memory
                || (self.may_be_behind && !is_unfinished)
                || self.unsubmitted.strong_count() > 0
        };
        if !self.shown().is_some_and(is_behind) {
            return Ok(None);
        }
        let shown = self.shown_of(clusters)?;
        let descriptor = wgpu::CommandEncoderDescriptor { label: Some(LABEL) };
        let mut encoder = self.program.device().create_command_encoder(&descriptor);
        self.record(&mut encoder, &shown, clusters.count());
        let unsubmitted = Arc::new(());
        self.unsubmitted = Arc::downgrade(&unsubmitted);
        self.may_be_behind = is_unfinished;
        Ok(Some(CatchUp {
            queue: queue.clone(),
            commands: encoder.finish(),
            _unsubmitted: unsubmitted,
        }))
    }

    fn publish(&self, placements: u32) {
        self.published.update(|held| {
            held.memory = Memory::Buffer(self.mask.clone());
            held.len = mask_size(placements);
        });
    }

    /// The place for the results of `clusters`, which is new if they have moved.
    fn shown_of(&mut self, clusters: &Clusters) -> Result<Shown, Error> {
        let all = &clusters.data.memory;
        if let Some(shown) = self.shown.as_ref().filter(|it| it.all == *all) {
            return Ok(shown.clone());
        }
        let device = self.program.device();
        let plan = &self.program.plan().draw;
        let size = all.as_ref().size();
        let buffer = || storage_buffer(device, &plan.label, size, &[]);
        let (memory, buffers) = match all {
            Memory::Buffer(all) => {
                let shown = buffer()?;
                (Memory::Buffer(shown.clone()), [all.clone(), shown])
            }
            Memory::Texture(_) => (
                create_texture(device, &plan.label, size)?,
                [buffer()?, buffer()?],
            ),
        };
        let head = [0, 1, 0, 0, clusters.corners];
        let size = size_of_val(&head) as u64 + 4 * u64::from(MOST_WORKGROUPS);
        let parts = [(0, bytemuck::bytes_of(&head))];
        let usage = USAGES | BufferUsages::INDIRECT;
        let shown = Shown {
            all: all.clone(),
            memory,
            totals: create_buffer(device, &plan.label, usage, size, parts)?,
            buffers,
        };
        Ok(self.shown.insert(shown).clone())
    }

    fn record(&self, encoder: &mut wgpu::CommandEncoder, shown: &Shown, count: u32) {
        if count == 0 {
            return encoder.clear_buffer(&shown.totals, 0, Some(4));
        }
        let [all, kept] = &shown.buffers;
        if let Memory::Texture(view) = &shown.all {
            let texture = view.texture();
            encoder.copy_texture_to_buffer(texture.as_image_copy(), as_lines(all), texture.size());
        }
        let bindings = [
            first_bytes(all, u64::from(count) * CLUSTER_SIZE),
            self.applied.as_entire_buffer_binding(),
            kept.as_entire_buffer_binding(),
            shown.totals.as_entire_buffer_binding(),
        ];
        let entries = (0..)
            .zip(bindings)
            .map(|(binding, buffer)| wgpu::BindGroupEntry {
                binding,
                resource: wgpu::BindingResource::Buffer(buffer),
            });
        let device = self.program.device();
        let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(LABEL),
            layout: &self.layout,
            entries: &entries.collect::<Vec<_>>(),
        });
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some(LABEL),
            timestamp_writes: None,
        });
        pass.set_bind_group(0, &group, &[]);
        let workgroups = count.div_ceil(CLUSTERS_PER_WORKGROUP).min(MOST_WORKGROUPS);
        for pipeline in &self.pipelines {
            pass.set_pipeline(pipeline);
            pass.dispatch_workgroups(workgroups, 1, 1);
        }
        drop(pass);
        if let Memory::Texture(view) = &shown.memory {
            let texture = view.texture();
            encoder.copy_buffer_to_texture(as_lines(kept), texture.as_image_copy(), texture.size());
        }
    }
}

const USAGES: BufferUsages = BufferUsages::STORAGE
    .union(BufferUsages::COPY_SRC)
    .union(BufferUsages::COPY_DST);

fn storage_buffer(
    device: &wgpu::Device,
    label: &str,
    size: u64,
    contents: &[u8],
) -> Result<wgpu::Buffer, Error> {
    let most = device.limits().max_storage_buffer_binding_size;
    if size > most {
        refuse!(
            Unsupported(label),
            "culling needs a storage buffer of {size} bytes, and the device binds {most}. Split the \
             list, or request higher limits."
        );
    }
    let parts = (!contents.is_empty()).then_some((0, contents));
    create_buffer(device, label, USAGES, size, parts)
}

/// WGSL has no empty arrays.
fn mask_size(placements: u32) -> u64 {
    4 * u64::from(placements.max(1))
}

/// Two masks that show every placement.
fn create_masks(
    device: &wgpu::Device,
    label: &str,
    placements: u32,
) -> Result<[wgpu::Buffer; 2], Error> {
    let ones = alloc::vec![1_u32; placements as usize];
    let size = mask_size(placements);
    let create = || storage_buffer(device, label, size, bytemuck::cast_slice(&ones));
    Ok([create()?, create()?])
}

/// `buffer` as the texels of a texture. A texture of several lines has the full width.
fn as_lines(buffer: &wgpu::Buffer) -> wgpu::TexelCopyBufferInfo<'_> {
    let layout = wgpu::TexelCopyBufferLayout {
        bytes_per_row: LINE.try_into().ok(),
        ..Default::default()
    };
    wgpu::TexelCopyBufferInfo { buffer, layout }
}

fn create_pipelines(device: &wgpu::Device) -> (wgpu::BindGroupLayout, [wgpu::ComputePipeline; 2]) {
    let entries = [0, 1, 2, 3].map(|binding| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::COMPUTE,
        ty: wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Storage {
                read_only: binding < 2,
            },
            has_dynamic_offset: false,
            min_binding_size: None,
        },
        count: None,
    });
    let label = Some(LABEL);
    let group = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label,
        entries: &entries,
    });
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label,
        bind_group_layouts: &[Some(&group)],
        immediate_size: 0,
    });
    let source = wgpu::ShaderSource::Wgsl(include_str!("culling.wgsl").into());
    let module = device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
    let pipelines = ["count", "list"].map(|entry_point| {
        device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label,
            layout: Some(&layout),
            module: &module,
            entry_point: Some(entry_point),
            compilation_options: wgpu::PipelineCompilationOptions::default(),
            cache: None,
        })
    });
    (group, pipelines)
}
