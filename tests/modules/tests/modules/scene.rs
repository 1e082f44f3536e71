//! A textured, shadowed scene: two pipelines, one camera group, and an offset for each object.

use gpu_tests::Gpu;
use modules_tests::Vertex;
use modules_tests::expanded::{camera, lit, shadow};
use vertex_pull::bytemuck;
use vertex_pull::wgpu_31::{Program, Uniform};
use wgpu::util::DeviceExt as _;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

const COLOR: TextureFormat = TextureFormat::Rgba8Unorm;
const DEPTH: TextureFormat = TextureFormat::Depth32Float;

/// A floor that is white on the left and yellow on the right. A red square hangs over its middle,
/// and its shadow falls two pixels to the left.
const PICTURE: [&str; 8] = [
    "WWWWYYYY", "WWWWYYYY", "WWWWYYYY", "W..RRYYY", "W..RRYYY", "WWWWYYYY", "WWWWYYYY", "WWWWYYYY",
];

#[test]
fn draws_without_a_layout_entry_written_by_hand() {
    let gpu = Gpu::vulkan();
    let device = &gpu.device;
    let [shadow_program, lit_program] = [shadow::SHADER, lit::SHADER].map(|shader| {
        let camera = camera::wgpu_31::Group0::layout_entries();
        Program::builder(device, &shader)
            .group(0, &camera)
            .build()
            .unwrap()
    });
    let camera = camera_group(gpu);
    let object = &objects(gpu);
    let objects = lit::wgpu_31::Group1 { object }.create(device).unwrap();
    let mesh = lit_program.bind([quad(gpu).slice(..)]).unwrap();
    let draw = |pass: &mut wgpu::RenderPass<'_>, pipeline: &wgpu::RenderPipeline| {
        pass.set_pipeline(pipeline);
        camera.set(pass).unwrap();
        mesh.set(pass).unwrap();
        for index in 0..2 {
            objects.set(pass, object.offset(index)).unwrap();
            pass.draw(0..6, 0..1);
        }
    };

    let attached = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
    let shadow_map = view(&device.create_texture(&texture(DEPTH, [64, 64], attached)));
    let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
    let shadow_pass = wgpu::RenderPassDescriptor {
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &shadow_map,
            depth_ops: Some(wgpu::Operations {
                load: wgpu::LoadOp::Clear(1.0),
                store: wgpu::StoreOp::Store,
            }),
            stencil_ops: None,
        }),
        ..Default::default()
    };
    draw(
        &mut encoder.begin_render_pass(&shadow_pass),
        &pipeline(gpu, &shadow_program, None),
    );
    gpu.queue.submit([encoder.finish()]);

    let material = lit::wgpu_31::Group2 {
        albedo: &albedo(gpu),
        nearest: &device.create_sampler(&wgpu::SamplerDescriptor::default()),
        shadow_map: &shadow_map,
        nearer: &device.create_sampler(&wgpu::SamplerDescriptor {
            compare: Some(wgpu::CompareFunction::Less),
            ..Default::default()
        }),
    };
    let pixels = gpu.render(COLOR, [8, 8], wgpu::Color::BLUE, |pass| {
        material.create(device).unwrap().set(pass).unwrap();
        draw(pass, &pipeline(gpu, &lit_program, Some(COLOR)));
    });

    let letter = |pixel: &[u8]| match pixel {
        [255, 255, 255, 255] => 'W',
        [255, 255, 0, 255] => 'Y',
        [255, 0, 0, 255] => 'R',
        [51, 51, 51, 255] => '.',
        _ => '?',
    };
    let rows = pixels
        .chunks(32)
        .map(|row| row.chunks(4).map(letter).collect());
    assert_eq!(rows.collect::<Vec<String>>(), PICTURE);
}

#[test]
fn an_unfilterable_texture_is_so_in_the_group_and_its_sampler_follows() {
    use wgpu::{BindingType, SamplerBindingType, TextureSampleType};

    let entries = lit::wgpu_31::Group2::layout_entries();
    let BindingType::Texture { sample_type, .. } = entries[0].ty else {
        panic!("`albedo` is a texture");
    };
    assert_eq!(sample_type, TextureSampleType::Float { filterable: false });
    assert_eq!(
        entries[1].ty,
        BindingType::Sampler(SamplerBindingType::NonFiltering)
    );
}

fn camera_group(gpu: &Gpu) -> camera::wgpu_31::BindGroup0 {
    let view_proj = [0, 1, 2, 3].map(|i| [0, 1, 2, 3].map(|j| f32::from(i == j)));
    // The light sees a point further left the higher it is over the floor, which is at z = 0.75.
    let mut light = view_proj;
    (light[2][0], light[3][0]) = (1.0, -0.75);
    let camera = camera::Camera {
        ambient: 0.2,
        view_proj,
        light,
    };
    let camera = &Uniform::new(&gpu.device, &camera).unwrap();
    camera::wgpu_31::Group0 { camera }
        .create(&gpu.device)
        .unwrap()
}

fn objects(gpu: &Gpu) -> Uniform<lit::Object> {
    let object = |offset, scale, tint| lit::Object {
        offset,
        scale,
        tint,
    };
    let floor = object([0.0, 0.0, 0.75], 1.0, [1.0; 3]);
    let square = object([0.0, 0.0, 0.25], 0.25, [1.0, 0.0, 0.0]);
    Uniform::from_slice(&gpu.device, &[floor, square]).unwrap()
}

fn quad(gpu: &Gpu) -> wgpu::Buffer {
    let corners = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]];
    let vertices = [0, 1, 2, 2, 1, 3].map(|corner| Vertex {
        position: corners[corner].map(|x| x * 2.0 - 1.0),
        uv: corners[corner].into(),
    });
    gpu.buffer(bytemuck::cast_slice(&vertices), BufferUsages::STORAGE)
}

fn albedo(gpu: &Gpu) -> wgpu::TextureView {
    let texels = [[1.0_f32; 4], [1.0, 1.0, 0.0, 1.0]];
    view(&gpu.device.create_texture_with_data(
        &gpu.queue,
        &texture(
            TextureFormat::Rgba32Float,
            [2, 1],
            TextureUsages::TEXTURE_BINDING,
        ),
        wgpu::util::TextureDataOrder::default(),
        bytemuck::bytes_of(&texels),
    ))
}

pub(crate) fn texture(
    format: TextureFormat,
    [width, height]: [u32; 2],
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        format,
        usage,
        size: wgpu::Extent3d {
            width,
            height,
            ..Default::default()
        },
        dimension: wgpu::TextureDimension::D2,
        sample_count: 1,
        mip_level_count: 1,
        texture_binding_view_dimension: None,
        view_formats: &[],
    }
}

fn view(texture: &wgpu::Texture) -> wgpu::TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor::default())
}

/// Draws to a target of this format or, without one, to a depth buffer alone.
pub(crate) fn pipeline(
    gpu: &Gpu,
    program: &Program,
    color: Option<TextureFormat>,
) -> wgpu::RenderPipeline {
    let targets = [color.map(Into::into)];
    gpu.device
        .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(program.pipeline_layout()),
            vertex: program.vertex_state(),
            fragment: color.map(|_| program.fragment_state(&targets)),
            depth_stencil: color.is_none().then(|| wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Less),
                stencil: wgpu::StencilState::default(),
                bias: wgpu::DepthBiasState::default(),
            }),
            primitive: wgpu::PrimitiveState::default(),
            multisample: wgpu::MultisampleState::default(),
            multiview_mask: None,
            cache: None,
        })
}
