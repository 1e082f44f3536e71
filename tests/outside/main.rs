//! The README's example as a stranger's program. `run` puts its snippets at the two marks.

#![forbid(unsafe_code)]
#![deny(warnings)]

use wgpu::util::DeviceExt as _;

// README: the types

/// Draws a triangle that the camera moves over the only pixel, and prints that pixel.
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let adapter = pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;

    let corners = [[9.0, -1.0, 0.0], [13.0, -1.0, 0.0], [9.0, 3.0, 0.0]].map(|position| Vertex {
        position,
        uv: [49152, 16384],
    });
    let view_proj = [
        [1.0, 0.0, 0.0, 0.0],
        [0.0, 1.0, 0.0, 0.0],
        [0.0, 0.0, 1.0, 0.0],
        [-10.0, 0.0, 0.0, 1.0],
    ];

    let format = wgpu::TextureFormat::Rgba8Unorm;
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d::default(),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
        texture_binding_view_dimension: None,
    };
    let target = device.create_texture(&descriptor);

    // The vertices' `uv` picks the second of these four texels.
    let texels = [[0; 4], [51, 102, 255, 255], [102, 51, 255, 255], [0; 4]];
    let albedo = wgpu::TextureDescriptor {
        size: wgpu::Extent3d { width: 2, height: 2, depth_or_array_layers: 1 },
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        ..descriptor
    };
    let albedo = device.create_texture_with_data(&queue, &albedo, Default::default(), texels.as_flattened());
    let view = albedo.create_view(&Default::default());
    let sampler = device.create_sampler(&Default::default());

    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &target.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        })],
        ..Default::default()
    });

    // README: the draw

    drop(pass);
    let pixel = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: 4,
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let layout = Default::default();
    let destination = wgpu::TexelCopyBufferInfo { buffer: &pixel, layout };
    encoder.copy_texture_to_buffer(target.as_image_copy(), destination, target.size());
    queue.submit([encoder.finish()]);
    pixel.map_async(wgpu::MapMode::Read, .., Result::unwrap);
    device.poll(wgpu::PollType::wait_indefinitely())?;
    println!("{:?}", &pixel.get_mapped_range(..)?[..]);
    Ok(())
}
