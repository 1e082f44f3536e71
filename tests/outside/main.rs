//! The README's example as a stranger's program. `run` puts its snippets at the two marks.

#![forbid(unsafe_code)]
#![deny(warnings)]

use wgpu::util::DeviceExt as _;

// README: the types

/// Draws a triangle that its instance's matrix moves over the only pixel, and prints that pixel.
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let adapter = pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let buffer = |contents: &[u8], usage| {
        let label = None;
        device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label, contents, usage })
    };

    let corners = [[9.0, -1.0, 0.0], [13.0, -1.0, 0.0], [9.0, 3.0, 0.0]].map(|position| Vertex {
        position,
        normal: 511 << 20,
        uv: [51 * 257, 102 * 257],
    });
    let model = [
        [1.0, 0.0, 0.0, 0.0],
        [0.0, 1.0, 0.0, 0.0],
        [0.0, 0.0, 1.0, 0.0],
        [-10.0, 0.0, 0.0, 1.0],
    ];
    let copies = [Instance { model }];

    let format = wgpu::TextureFormat::Rgba8Unorm;
    let target = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d::default(),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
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
    let pixel = buffer(&[0; 4], wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ);
    let layout = Default::default();
    let destination = wgpu::TexelCopyBufferInfo { buffer: &pixel, layout };
    encoder.copy_texture_to_buffer(target.as_image_copy(), destination, target.size());
    queue.submit([encoder.finish()]);
    pixel.map_async(wgpu::MapMode::Read, .., Result::unwrap);
    device.poll(wgpu::PollType::wait_indefinitely())?;
    println!("{:?}", &pixel.get_mapped_range(..)?[..]);
    Ok(())
}
