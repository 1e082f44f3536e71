//! A shader that reports its inputs, and buffers whose words say where they are.

use std::fmt::Debug;

use gpu_tests::{Driver, Gpu, probe};
use vertex_pull::{Attribute, Compiled, Fetch, Format, Layout, Options, StepMode, compile};
use wgpu::BufferUsages;

use crate::glue::{
    Bindings, BindingsBuilder, CountedView, Error, ErrorKind, Pipeline, PipelineBuilder, Program,
    Recorder, Vertices,
};

pub(crate) const FETCHES: [Fetch; 3] = [Fetch::Storage, Fetch::Texture, Fetch::Native];

/// Feeds `v` from every second word.
pub(crate) const VERTICES: Layout =
    Layout::new(8, StepMode::Vertex, &[Attribute::new(0, Format::Uint32, 0)]);

/// Feeds `i` from every word.
pub(crate) const INSTANCES: Layout = Layout::single(Format::Uint32)
    .at_location(1)
    .with_step(StepMode::Instance);

pub(crate) const BOTH: [Layout; 2] = [VERTICES, INSTANCES];

pub(crate) const SEEN: &str = "struct Seen {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(flat) bits: vec4<u32>,
}";

/// A shader whose vertex stage has `inputs` and reports the components `bits`.
pub(crate) fn reporter(declarations: &str, inputs: &str, bits: &str) -> String {
    format!(
        "{SEEN}
        {declarations}
        @vertex fn vs({inputs}) -> Seen {{ return Seen(vec4(0.0, 0.0, 0.0, 1.0), vec4({bits})); }}
        @fragment fn fs(seen: Seen) -> @location(0) vec4<u32> {{ return seen.bits; }}"
    )
}

/// Reports `v`, `i`, and the two expressions `more`, which may use `vertex` and `instance`.
pub(crate) fn wgsl(declarations: &str, more: &str) -> String {
    let mut inputs = "@location(0) v: u32, @location(1) i: u32".to_owned();
    if more.contains("vertex") {
        inputs += ", @builtin(vertex_index) vertex: u32";
    }
    if more.contains("instance") {
        inputs += ", @builtin(instance_index) instance: u32";
    }
    reporter(declarations, &inputs, &format!("v, i, {more}"))
}

/// Reports `v`, `i`, 0 and 0.
pub(crate) fn plain() -> String {
    wgsl("", "0u, 0u")
}

/// A uniform whose first word is `NAME.x`.
pub(crate) fn uniform(name: &str, group: u32, binding: u32) -> String {
    format!("@group({group}) @binding({binding}) var<uniform> {name}: vec4<u32>;")
}

pub(crate) fn options(fetch: Fetch) -> Options {
    Options::new().label("test.wgsl").fetch(fetch)
}

#[track_caller]
pub(crate) fn compiled(wgsl: &str, layouts: &[Layout], options: &Options) -> Compiled {
    compile(wgsl, layouts, options).unwrap_or_else(|error| panic!("{error}"))
}

/// The `Compiled` is gone by the time this returns, so every test shows that nothing borrows it.
#[track_caller]
pub(crate) fn program(gpu: &Gpu, wgsl: &str, layouts: &[Layout], options: &Options) -> Program {
    Program::new(&gpu.device, &compiled(wgsl, layouts, options).shader()).unwrap()
}

/// A program with [`BOTH`] buffers, which is told that the device lacks `flags`.
pub(crate) fn lacking(
    gpu: &Gpu,
    flags: wgpu::DownlevelFlags,
    wgsl: &str,
    options: &Options,
) -> Program {
    let shader = compiled(wgsl, &BOTH, options);
    let builder = Program::builder(&gpu.device, &shader.shader());
    builder.downlevel(!flags).build().unwrap()
}

/// Runs `test` for every fetch on Vulkan, and for those that GLES 3.0 has on that.
///
/// The older versions of wgpu are built without their GL back end.
pub(crate) fn everywhere(test: impl Fn(&Gpu, Fetch)) {
    for &driver in crate::DRIVERS {
        let fetches = &FETCHES[usize::from(driver == Driver::Gles30)..];
        driver.run(|gpu| {
            for &fetch in fetches {
                println!("{driver:?}, {fetch:?}");
                test(gpu, fetch);
            }
        });
    }
}

/// A Vulkan device with no features, and WebGPU's default limits as `change` leaves them.
pub(crate) fn limited(change: impl FnOnce(&mut wgpu::Limits)) -> Gpu {
    let mut limits = wgpu::Limits::defaults();
    change(&mut limits);
    Gpu::vulkan().restricted(wgpu::Features::empty(), limits)
}

/// `count` words that count up from `first`.
pub(crate) fn words(first: u32, count: u32) -> Vec<u32> {
    (first..first + count).collect()
}

/// [`words`] in a buffer that may be bound in any way.
pub(crate) fn buffer(gpu: &Gpu, first: u32, count: u32) -> wgpu::Buffer {
    let mut usage = BufferUsages::VERTEX | BufferUsages::UNIFORM | BufferUsages::COPY_SRC;
    if gpu.device.limits().max_storage_buffers_per_shader_stage > 0 {
        usage |= BufferUsages::STORAGE;
    }
    gpu.buffer(bytemuck::cast_slice(&words(first, count)), usage)
}

/// 512 words from 1000 on for `v`, and as many from 2000 on for `i`. Their slices count bytes.
pub(crate) fn uploads(gpu: &Gpu, program: &Program) -> [Vertices<u8>; 2] {
    [(0, 1000), (1, 2000)].map(|(slot, first)| {
        Vertices::for_slot(
            program,
            &gpu.queue,
            slot,
            bytemuck::cast_slice(&words(first, 512)),
        )
        .unwrap()
    })
}

/// Bindings that have the whole of the [`uploads`].
pub(crate) fn bindings<'a>(gpu: &Gpu, program: &'a Program) -> BindingsBuilder<'a> {
    let [v, i] = uploads(gpu, program);
    program.bindings().buffers([v.slice(..), i.slice(..)])
}

pub(crate) fn entry(binding: u32, buffer: &wgpu::Buffer) -> wgpu::BindGroupEntry<'_> {
    let resource = buffer.as_entire_binding();
    wgpu::BindGroupEntry { binding, resource }
}

/// The first 16 bytes of a buffer, for a dynamic offset to move.
pub(crate) fn window(binding: u32, buffer: &wgpu::Buffer) -> wgpu::BindGroupEntry<'_> {
    let size = wgpu::BufferSize::new(16);
    let resource = wgpu::BindingResource::Buffer(wgpu::BufferBinding {
        buffer,
        offset: 0,
        size,
    });
    wgpu::BindGroupEntry { binding, resource }
}

pub(crate) fn layout_entry(
    binding: u32,
    ty: wgpu::BufferBindingType,
) -> wgpu::BindGroupLayoutEntry {
    wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
        ty: wgpu::BindingType::Buffer {
            ty,
            has_dynamic_offset: false,
            min_binding_size: None,
        },
        count: None,
    }
}

/// A view of `levels` mip levels.
pub(crate) fn view(gpu: &Gpu, levels: u32, samples: u32) -> wgpu::TextureView {
    (*counted(gpu, levels, samples)).clone()
}

pub(crate) fn counted(gpu: &Gpu, levels: u32, samples: u32) -> CountedView {
    let texture = gpu.device.create_texture(&gpu_tests::texture_descriptor! {
        label: None,
        size: wgpu::Extent3d {
            width: 1 << (levels - 1),
            ..Default::default()
        },
        mip_level_count: levels,
        sample_count: samples,
        format: wgpu::TextureFormat::Rgba8Unorm,
        dimension: wgpu::TextureDimension::D2,
        view_formats: &[],
        usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::RENDER_ATTACHMENT,
    });
    CountedView::new(&texture, &wgpu::TextureViewDescriptor::default())
}

pub(crate) fn view_entry(binding: u32, view: &wgpu::TextureView) -> wgpu::BindGroupEntry<'_> {
    let resource = wgpu::BindingResource::TextureView(view);
    wgpu::BindGroupEntry { binding, resource }
}

/// A pipeline for draws without a recorder.
pub(crate) fn pipeline(gpu: &Gpu, program: &Program) -> wgpu::RenderPipeline {
    let topology = wgpu::PrimitiveTopology::PointList;
    let primitive = wgpu::PrimitiveState {
        topology,
        ..Default::default()
    };
    let targets = [Some(probe::FORMAT.into())];
    let descriptor = wgpu::RenderPipelineDescriptor {
        vertex: program.vertex_state(),
        fragment: Some(program.fragment_state(&targets)),
        layout: Some(program.pipeline_layout()),
        primitive,
        multisample: wgpu::MultisampleState::default(),
        depth_stencil: None,
        multiview_mask: None,
        label: None,
        cache: None,
    };
    gpu.device.create_render_pipeline(&descriptor)
}

/// What the last vertex of each of `count` draws in one pass reports.
pub(crate) fn draws(
    gpu: &Gpu,
    program: &Program,
    count: u32,
    mut draw: impl FnMut(&mut wgpu::RenderPass<'_>, usize),
) -> Vec<[u32; 4]> {
    let pipeline = pipeline(gpu, program);
    probe::capture(gpu, [count, 1], |pass| {
        pass.set_pipeline(&pipeline);
        for index in 0..count {
            probe::aim(pass, [index, 0], 1);
            draw(pass, index as usize);
        }
    })
}

/// What vertex 3 of instance 2 reports after `set`.
pub(crate) fn seen_after(
    gpu: &Gpu,
    program: &Program,
    set: impl Fn(&mut wgpu::RenderPass<'_>),
) -> [u32; 4] {
    draws(gpu, program, 1, |pass, _| {
        set(pass);
        pass.draw(0..4, 0..3);
    })[0]
}

/// What vertex 3 of instance 2 reports: 1006 and 2002, from the whole of the [`uploads`].
pub(crate) fn seen(gpu: &Gpu, program: &Program, bindings: &Bindings) -> [u32; 4] {
    seen_after(gpu, program, |pass| bindings.set(pass).unwrap())
}

/// The builder of [`points`].
pub(crate) fn probing<'a>(gpu: &Gpu, program: &'a Program) -> PipelineBuilder<'a> {
    let builder = program.pipeline(&gpu.queue).targets([probe::FORMAT]);
    builder.topology(wgpu::PrimitiveTopology::PointList)
}

/// A pipeline that draws points for [`probe::capture`].
pub(crate) fn points(gpu: &Gpu, program: &Program) -> Pipeline {
    probing(gpu, program).build().unwrap()
}

pub(crate) type OnPass<'p, 'r, 'e> = Recorder<'p, 'r, wgpu::RenderPass<'e>>;

/// What the last vertex of each of `count` draws of one recorder reports.
pub(crate) fn recorded(
    gpu: &Gpu,
    program: &Program,
    count: u32,
    mut draw: impl FnMut(&mut OnPass<'_, '_, '_>, u32) -> Result<(), Error>,
) -> Vec<[u32; 4]> {
    let pipeline = points(gpu, program);
    probe::capture(gpu, [count, 1], |pass| {
        let mut recorder = pipeline.begin(pass, ());
        for index in 0..count {
            probe::aim(recorder.pass(), [index, 0], 1);
            draw(&mut recorder, index).unwrap();
        }
    })
}

/// What the last vertex that `draw` records reports. After an error, nothing may have been drawn.
pub(crate) fn drawn(
    gpu: &Gpu,
    program: &Program,
    draw: impl FnOnce(&mut OnPass<'_, '_, '_>) -> Result<(), Error>,
) -> Result<[u32; 4], Error> {
    drawn_by(gpu, &points(gpu, program), draw)
}

/// [`drawn`] with this pipeline.
pub(crate) fn drawn_by(
    gpu: &Gpu,
    pipeline: &Pipeline,
    draw: impl FnOnce(&mut OnPass<'_, '_, '_>) -> Result<(), Error>,
) -> Result<[u32; 4], Error> {
    let mut result = Ok(());
    let seen = probe::capture(gpu, [1, 1], |pass| {
        result = draw(&mut pipeline.begin(pass, ()));
    });
    assert!(result.is_ok() || seen == [[probe::UNSEEN; 4]], "{result:?}");
    result.map(|()| seen[0])
}

/// What the last vertex of a bundle reports.
pub(crate) fn replayed(gpu: &Gpu, bundle: &wgpu::RenderBundle) -> [u32; 4] {
    probe::capture(gpu, [1, 1], |pass| pass.execute_bundles([bundle]))[0]
}

pub(crate) fn bundle_encoder(gpu: &Gpu) -> wgpu::RenderBundleEncoder<'_> {
    gpu.device
        .create_render_bundle_encoder(&wgpu::RenderBundleEncoderDescriptor {
            color_formats: &[Some(probe::FORMAT)],
            sample_count: 1,
            ..Default::default()
        })
}

/// Asserts an error of this kind that starts with the label and has every phrase.
#[track_caller]
pub(crate) fn refused(result: Result<impl Debug, Error>, kind: ErrorKind, phrases: &[&str]) {
    let error = result.expect_err("the call is refused");
    let message = error.to_string();
    println!("{message}");
    assert_eq!(error.kind(), kind, "{message}");
    assert!(format!("{error:?}").starts_with(&message), "{error:?}");
    let (label, _) = message.split_once(": ").expect("a label");
    assert!(label.contains(".wgsl"), "{message}");
    for phrase in phrases {
        assert!(message.contains(phrase), "no `{phrase}` in: {message}");
    }
}
