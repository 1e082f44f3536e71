//! The typed pipelines of generated modules, on a device.

use gpu_tests::Gpu;
use modules_tests::Vertex;
use vertex_pull::pull_shader;
use vertex_pull::wgpu_31::{CountedView, Error, ErrorKind, Program, Storage, Uniform, Vertices};
use wgpu::TextureFormat::{Depth32Float, Rgba8Unorm};
use wgpu::util::DeviceExt as _;

const IDENTITY: [[f32; 4]; 4] = [
    [1.0, 0.0, 0.0, 0.0],
    [0.0, 1.0, 0.0, 0.0],
    [0.0, 0.0, 1.0, 0.0],
    [0.0, 0.0, 0.0, 1.0],
];

fn descriptor(format: wgpu::TextureFormat, levels: u32) -> wgpu::TextureDescriptor<'static> {
    let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::RENDER_ATTACHMENT;
    wgpu::TextureDescriptor {
        mip_level_count: levels,
        ..crate::scene::texture(format, [1 << (levels - 1); 2], usage)
    }
}

fn depth_pass(gpu: &Gpu, view: &wgpu::TextureView, draw: impl FnOnce(&mut wgpu::RenderPass<'_>)) {
    let mut encoder = gpu
        .device
        .create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
    draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(wgpu::Operations {
                load: wgpu::LoadOp::Clear(1.0),
                store: wgpu::StoreOp::Store,
            }),
            stencil_ops: None,
        }),
        ..Default::default()
    }));
    gpu.queue.submit([encoder.finish()]);
}

/// Draws a depth of 0.6 into the last level of the shadow map, which the lit pass multiplies by.
macro_rules! lit_pixel {
    ($from:ident) => {{
        use modules_tests::$from::{frame, stage};

        let gpu = Gpu::vulkan();
        let Gpu { device, queue, .. } = gpu;
        let white = device.create_texture_with_data(
            queue,
            &descriptor(Rgba8Unorm, 1),
            wgpu::util::TextureDataOrder::default(),
            &[255; 4],
        );
        let frame = frame::wgpu_31::Group0 {
            frame: &Uniform::new(
                device,
                &frame::Frame {
                    view_proj: IDENTITY,
                    time: 0.0,
                },
            )?,
            noise: &white.create_view(&wgpu::TextureViewDescriptor::default()),
            linear: &device.create_sampler(&wgpu::SamplerDescriptor::default()),
            counter: &Storage::new(device, &0)?,
        };
        let frame = frame.create(device)?;

        let mut model = IDENTITY;
        model[3][2] = 0.6;
        let objects = [[0.0; 4], [1.0, 0.0, 1.0, 1.0]].map(|tint| stage::Object { model, tint });
        let objects = stage::wgpu_31::Group1 {
            object: &Uniform::from_slice(device, &objects)?,
        };
        let objects = objects.create(device)?;

        let shadow = Program::new(device, &stage::shadow::SHADER)?;
        let corners = [[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]].map(|position| Vertex {
            position,
            uv: [0.0_f32; 2].into(),
        });
        let vertex = &Vertices::new(&shadow, queue, &corners)?;
        let mesh = stage::wgpu_31::Buffers { vertex }.bind(&shadow)?;

        let map = device.create_texture(&descriptor(Depth32Float, 3));
        let last = wgpu::TextureViewDescriptor {
            base_mip_level: 2,
            ..Default::default()
        };
        let shadow = stage::shadow::wgpu_31::pipeline(&shadow, queue)
            .depth(Depth32Float)
            .build()?;
        depth_pass(gpu, &map.create_view(&last), |pass| {
            shadow
                .begin(pass, (&frame, objects.at(0)))
                .draw(&mesh, .., ..)
                .unwrap();
        });

        let lit = Program::new(device, &stage::lit::SHADER)?;
        let lit = stage::lit::wgpu_31::pipeline(&lit, queue)
            .targets([Rgba8Unorm])
            .build()?;
        let shadow_map = &CountedView::new(&map, &wgpu::TextureViewDescriptor::default());
        let shadows = stage::lit::wgpu_31::Group2 { shadow_map }.create(device)?;
        gpu.render(Rgba8Unorm, [1, 1], wgpu::Color::BLACK, |pass| {
            let mut recorder = lit.begin(pass, (&frame, objects.at(1), &shadows));
            recorder.set(&frame).unwrap();
            recorder.draw(&mesh, .., ..).unwrap();
        })
    }};
}

#[test]
fn begin_takes_a_group_that_is_shared_from_the_macro_or_a_build_script() -> Result<(), Error> {
    assert_eq!(lit_pixel!(expanded), [153, 0, 153, 153]);
    assert_eq!(lit_pixel!(built), [153, 0, 153, 153]);
    Ok(())
}

pull_shader!(mod sums = source = "
    struct Place { slot: u32, factor: u32 }
    var<immediate> place: Place;
    @group(0) @binding(0) var<uniform> term: u32;
    @group(1) @binding(0) var<storage, read_write> totals: array<u32>;
    @compute @workgroup_size(1) fn add() { totals[place.slot] += place.factor * term; }
", dynamic_offset(term));

#[test]
fn a_recorder_replaces_groups_and_immediates_and_a_bad_offset_records_nothing() -> Result<(), Error>
{
    let gpu = Gpu::vulkan();
    let device = &gpu.device;
    let program = Program::new(device, &sums::SHADER)?;
    let pipeline = sums::wgpu_31::pipeline(&program, &gpu.queue).build()?;
    let term = &Uniform::from_slice(device, &[3, 50])?;
    let terms = sums::wgpu_31::Group0 { term }.create(device)?;
    let totals = &Storage::from_slice(device, &[0; 3])?;
    let output = sums::wgpu_31::Group1 { totals }.create(device)?;
    let refused = |result: Result<(), Error>| {
        let error = result.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Resource);
        assert!(error.to_string().contains("value 2 of `term`"), "{error}");
    };
    gpu.compute(|pass| {
        let mut recorder = pipeline.begin(pass, (terms.at(2), &output));
        refused(recorder.dispatch((), 1));
        for (slot, element) in [(0, 1), (1, 0), (2, 2)] {
            match recorder.set(terms.at(element)) {
                result if element == 2 => refused(result),
                result => result.unwrap(),
            }
            recorder
                .set_immediates(&sums::Place {
                    slot,
                    factor: slot + 1,
                })
                .unwrap();
            recorder.dispatch((), 1).unwrap();
        }
    });
    let found = gpu.read_buffer(totals.binding().buffer);
    assert_eq!(found, [50_u32, 6, 9].map(u32::to_le_bytes).concat());
    Ok(())
}
