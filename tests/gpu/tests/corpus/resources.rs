//! Something to bind at each of a shader's own bindings.

use bytemuck::cast_slice;
use gpu_tests::Gpu;
use vertex_pull::Shader;
use vertex_pull::reflect::{Resource, Role, ViewDimension};
use wgpu::BufferUsages;
use wgpu::util::DeviceExt as _;

/// The format of the textures, and of the pictures.
pub(crate) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// Sets the groups in which `reflected` has only bindings of the shader's own.
///
/// The first uniform starts with `uniform`. All else in any uniform is zero.
pub(crate) fn set_own_groups(
    gpu: &Gpu,
    pass: &mut wgpu::RenderPass<'_>,
    pipeline: &wgpu::RenderPipeline,
    reflected: &Shader<'_>,
    uniform: &[f32],
) {
    let mut uniform = uniform.to_vec();
    uniform.resize(64, 0.0);
    let [first, zeros] =
        [uniform, vec![0.0; 64]].map(|all| gpu.buffer(cast_slice(&all), BufferUsages::UNIFORM));
    let mut first = Some(&first);
    let [flat, layered] = [1, 2].map(|layers| texture(gpu, layers));
    let sampler = gpu
        .device
        .create_sampler(&wgpu::SamplerDescriptor::default());
    for group in 0..reflected.group_count() {
        let entries = reflected.group(group);
        if entries.iter().any(|entry| entry.role() != Role::Declared) {
            continue;
        }
        let entries = entries.iter().map(|entry| wgpu::BindGroupEntry {
            binding: entry.binding(),
            resource: match entry.resource() {
                Resource::Sampler(_) => wgpu::BindingResource::Sampler(&sampler),
                Resource::Texture {
                    dimension: ViewDimension::D2Array,
                    ..
                } => wgpu::BindingResource::TextureView(&layered),
                Resource::Texture { .. } => wgpu::BindingResource::TextureView(&flat),
                _ => first.take().unwrap_or(&zeros).as_entire_binding(),
            },
        });
        let bind_group = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(group),
            entries: &entries.collect::<Vec<_>>(),
        });
        pass.set_bind_group(group, &bind_group, &[]);
    }
}

/// Layers of 16 by 16 bright texels, of which neighbours differ.
fn texture(gpu: &Gpu, layers: u8) -> wgpu::TextureView {
    let layer = |layer: u8| {
        (0..=255).flat_map(move |i: u8| [i, 255 - i / 2, 128 + i % 16 * 8 - 100 * layer, 255])
    };
    let texels: Vec<_> = (0..layers).flat_map(layer).collect();
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width: 16,
            height: 16,
            depth_or_array_layers: layers.into(),
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
        texture_binding_view_dimension: None,
    };
    let order = wgpu::util::TextureDataOrder::default();
    let texture = gpu
        .device
        .create_texture_with_data(&gpu.queue, &descriptor, order, &texels);
    texture.create_view(&wgpu::TextureViewDescriptor::default())
}
