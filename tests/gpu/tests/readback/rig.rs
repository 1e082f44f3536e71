//! Binds a shader from its reflection alone, so that a fault in `Program` can hide none in a shader.

use gpu_tests::{Gpu, probe};
use vertex_pull::Shader;
use vertex_pull::reflect::{GroupEntry, Meaning, Resource, Role};
use vertex_pull::wgpu_31::layout_entries;
use wgpu::BufferUsages;
use wgpu::util::DeviceExt;

/// The distance between the rows of a uniform that has a dynamic offset.
const PITCH: u32 = 256;

/// What a parameter holds if the shader is said not to read it.
const POISON: u32 = 0x0BAD_0004;

/// What one entry is bound to.
#[derive(Clone)]
pub(crate) enum Bound {
    Buffer(wgpu::Buffer),
    View(wgpu::TextureView),
}

impl Bound {
    /// A uniform buffer of `rows`, which dynamic offsets choose from.
    pub(crate) fn rows(gpu: &Gpu, rows: impl Iterator<Item = Vec<u32>>) -> Self {
        let mut bytes = Vec::new();
        for row in rows {
            bytes.extend_from_slice(bytemuck::cast_slice(&row));
            bytes.resize(bytes.len().next_multiple_of(PITCH as usize), 0xEE);
        }
        Self::Buffer(gpu.buffer(&bytes, BufferUsages::UNIFORM))
    }

    /// The parameters of `shader`, one row for each of `draws`.
    pub(crate) fn parameters<D>(
        gpu: &Gpu,
        shader: Shader<'_>,
        draws: &[D],
        value: impl Fn(&D, Meaning) -> u32,
    ) -> Self {
        let parameters = shader.parameters().expect("the shader has parameters");
        let row = |draw| {
            let mut row = vec![POISON; parameters.members().len()];
            for member in parameters.members().iter().filter(|m| m.is_read()) {
                row[member.offset() as usize / 4] = value(draw, member.meaning());
            }
            row
        };
        Self::rows(gpu, draws.iter().map(row))
    }

    /// `bytes` as `fetch = texture` wants them: 16 to a texel, and 2048 texels to a row.
    pub(crate) fn texels(gpu: &Gpu, bytes: &[u8]) -> Self {
        let texels = u32::try_from(bytes.len().div_ceil(16)).unwrap();
        let width = texels.min(2048);
        let height = texels.div_ceil(2048);
        let mut padded = bytes.to_vec();
        padded.resize((width * height * 16) as usize, 0xEE);
        let descriptor = texture(wgpu::TextureFormat::Rgba32Uint, [width, height, 1]);
        let order = wgpu::util::TextureDataOrder::default();
        let texture = gpu
            .device
            .create_texture_with_data(&gpu.queue, &descriptor, order, &padded);
        Self::View(texture.create_view(&wgpu::TextureViewDescriptor::default()))
    }

    fn resource(&self, entry: &GroupEntry<'_>) -> wgpu::BindingResource<'_> {
        match (self, entry.resource()) {
            (
                Self::Buffer(buffer),
                Resource::Buffer {
                    dynamic_offset: true,
                    min_size,
                    ..
                },
            ) => wgpu::BindingResource::Buffer(wgpu::BufferBinding {
                buffer,
                offset: 0,
                size: wgpu::BufferSize::new(min_size),
            }),
            (Self::Buffer(buffer), _) => buffer.as_entire_binding(),
            (Self::View(view), _) => wgpu::BindingResource::TextureView(view),
        }
    }
}

/// A two-dimensional texture with one level, for shaders to read.
pub(crate) fn texture(
    format: wgpu::TextureFormat,
    [width, height, depth_or_array_layers]: [u32; 3],
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width,
            height,
            depth_or_array_layers,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}

/// A module, its pipeline layout and all its bind groups.
pub(crate) struct Rig<'a> {
    gpu: &'a Gpu,
    shader: Shader<'a>,
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    /// Each group, and the roles of its entries that have a dynamic offset.
    groups: Vec<(wgpu::BindGroup, Vec<Role>)>,
}

impl<'a> Rig<'a> {
    /// Compiles `source` under the layouts of `shader`, without the entries that `bind` declines.
    pub(crate) fn new(
        gpu: &'a Gpu,
        shader: Shader<'a>,
        source: &str,
        mut bind: impl FnMut(&GroupEntry<'_>) -> Option<Bound>,
    ) -> Self {
        let (layouts, groups): (Vec<_>, Vec<_>) = (0..shader.group_count())
            .map(|group| {
                let entries = shader
                    .group(group)
                    .iter()
                    .zip(layout_entries(&shader, group));
                let bound =
                    entries.filter_map(|(entry, layout)| Some((entry, layout, bind(entry)?)));
                bind_group(gpu, &bound.collect::<Vec<_>>())
            })
            .unzip();
        let layout = gpu
            .device
            .create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label: None,
                bind_group_layouts: &layouts.iter().map(Some).collect::<Vec<_>>(),
                immediate_size: shader.immediate_size(),
            });
        Self {
            gpu,
            shader,
            module: gpu.module(source),
            layout,
            groups,
        }
    }

    /// A pipeline that draws points for [`probe::capture`].
    pub(crate) fn points(
        &self,
        buffers: &[Option<wgpu::VertexBufferLayout<'_>>],
    ) -> wgpu::RenderPipeline {
        let vertex = wgpu::VertexState {
            module: &self.module,
            entry_point: self.shader.vertex_entry(),
            compilation_options: wgpu::PipelineCompilationOptions::default(),
            buffers,
        };
        let fragment = self.shader.fragment_entry();
        probe::pipeline(self.gpu, Some(&self.layout), vertex, fragment)
    }

    /// Sets the groups, with this row of the parameters and of the shader's own uniform.
    pub(crate) fn set(&self, pass: &mut wgpu::RenderPass<'_>, parameters: u32, declared: u32) {
        for (index, group, offsets) in self.groups(parameters, declared) {
            pass.set_bind_group(index, group, &offsets);
        }
    }

    /// Dispatches one workgroup for each of the first `rows` rows of the shader's own uniform.
    pub(crate) fn dispatch(&self, rows: u32) {
        let descriptor = wgpu::ComputePipelineDescriptor {
            label: None,
            layout: Some(&self.layout),
            module: &self.module,
            entry_point: self.shader.compute_entry(),
            compilation_options: wgpu::PipelineCompilationOptions::default(),
            cache: None,
        };
        let pipeline = self.gpu.device.create_compute_pipeline(&descriptor);
        self.gpu.compute(|pass| {
            pass.set_pipeline(&pipeline);
            for row in 0..rows {
                for (index, group, offsets) in self.groups(0, row) {
                    pass.set_bind_group(index, group, &offsets);
                }
                pass.dispatch_workgroups(1, 1, 1);
            }
        });
    }

    fn groups(
        &self,
        parameters: u32,
        declared: u32,
    ) -> impl Iterator<Item = (u32, &wgpu::BindGroup, Vec<u32>)> {
        let offset = move |role: &Role| match role {
            Role::Parameters => parameters * PITCH,
            _ => declared * PITCH,
        };
        (0..)
            .zip(&self.groups)
            .map(move |(index, (group, roles))| (index, group, roles.iter().map(offset).collect()))
    }
}

fn bind_group(
    gpu: &Gpu,
    bound: &[(&GroupEntry<'_>, wgpu::BindGroupLayoutEntry, Bound)],
) -> (wgpu::BindGroupLayout, (wgpu::BindGroup, Vec<Role>)) {
    let mut types = Vec::new();
    let mut entries = Vec::new();
    let mut dynamic = Vec::new();
    for (entry, layout_entry, bound) in bound {
        if layout_entry.ty.has_dynamic_offset() {
            dynamic.push(entry.role());
        }
        types.push(*layout_entry);
        entries.push(wgpu::BindGroupEntry {
            binding: entry.binding(),
            resource: bound.resource(entry),
        });
    }
    let layout = gpu
        .device
        .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &types,
        });
    let group = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &layout,
        entries: &entries,
    });
    (layout, (group, dynamic))
}
