//! Every fetch on every encoder, and whatever takes another path in an older wgpu.

use vertex_pull::{Attribute, Fetch, Format, Layout, Shader, StepMode, VertexLayout, pull_shader};

use super::device::{Gpu, points};
use super::glue::{
    Bindings, ErrorKind, Indices, Indirect, Pipeline, Program, Storage, Uniform, Vertices,
    buffer_layout,
};
use super::groups::{self, Group0};
use super::wgpu::{
    self,
    util::{DeviceExt as _, RenderEncoder},
};
use crate::scene::{
    CLEAR, DOTS, Dot, LINES, Line, NATIVE, Picture, REST, STORAGE, TEXTURE, WHOLE, tinted,
};

struct Mesh {
    pipeline: wgpu::RenderPipeline,
    checked: Pipeline,
    dots: Vertices<Dot>,
    lines: Vertices<Line>,
    bindings: Bindings,
}

impl Mesh {
    fn new(gpu: &Gpu, program: &Program) -> Self {
        let dots = Vertices::for_slot(program, &gpu.queue, 0, &DOTS).unwrap();
        let lines = Vertices::for_slot(program, &gpu.queue, 1, &LINES).unwrap();
        let slices = [dots.slice(..), lines.slice(..)];
        Self {
            pipeline: gpu.pipeline(program),
            checked: points(program.pipeline(&gpu.queue)),
            bindings: program.bindings().buffers(slices).build().unwrap(),
            dots,
            lines,
        }
    }

    fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_pipeline(&self.pipeline);
        self.bindings.set(pass).unwrap();
        pass.draw(0..3, 0..2);
    }

    fn render(&self, gpu: &Gpu) -> Picture {
        let picture = gpu.render(|pass| self.draw(pass));
        let recorded = gpu.render(|pass| {
            self.checked
                .begin(pass, ())
                .draw(&self.bindings, .., ..)
                .unwrap();
        });
        assert_eq!(recorded, picture);
        picture
    }
}

fn under_each_fetch(expected: Picture, draw: impl Fn(&Gpu, &mut Mesh) -> Picture) {
    let gpu = Gpu::new();
    for shader in [STORAGE, TEXTURE, NATIVE] {
        let mut mesh = Mesh::new(&gpu, &Program::new(&gpu.device, &shader).unwrap());
        assert_eq!(draw(&gpu, &mut mesh), expected, "{:?}", shader.fetch());
    }
}

#[test]
fn a_pass() {
    under_each_fetch(WHOLE, |gpu, mesh| mesh.render(gpu));
}

#[test]
fn a_bundle() {
    under_each_fetch(WHOLE, |gpu, mesh| {
        let mut encoder = gpu.bundle_encoder();
        encoder.set_pipeline(&mesh.pipeline);
        mesh.bindings.set(&mut encoder).unwrap();
        encoder.draw(0..3, 0..2);
        let bundle = encoder.finish(&wgpu::RenderBundleDescriptor::default());
        gpu.render(|pass| pass.execute_bundles([&bundle]))
    });
}

#[test]
fn code_that_is_generic_over_encoders() {
    fn record<'a>(mesh: &'a Mesh, encoder: &mut impl RenderEncoder<'a>) {
        encoder.set_pipeline(&mesh.pipeline);
        mesh.bindings
            .set(encoder as &mut dyn RenderEncoder)
            .unwrap();
        encoder.draw(0..3, 0..1);
        let mut recorder = mesh.checked.begin(encoder as &mut dyn RenderEncoder, ());
        recorder.draw(&mesh.bindings, .., 1..).unwrap();
    }
    under_each_fetch(WHOLE, |gpu, mesh| {
        let mut encoder = gpu.bundle_encoder();
        record(mesh, &mut encoder);
        let bundle = encoder.finish(&wgpu::RenderBundleDescriptor::default());
        gpu.render(|pass| pass.execute_bundles([&bundle]))
    });
}

#[test]
fn a_slice_for_one_draw() {
    under_each_fetch(REST, |gpu, mesh| {
        gpu.render(|pass| {
            let rest = mesh
                .bindings
                .sliced([mesh.dots.slice(1..), mesh.lines.slice(1..)]);
            mesh.checked.begin(pass, ()).draw(rest, .., ..).unwrap();
        })
    });
}

#[test]
fn an_upload_that_grows() {
    const GREY: [u8; 4] = [77; 4];
    under_each_fetch([[CLEAR, GREY, CLEAR, CLEAR]; 2], |gpu, mesh| {
        let column = 1;
        let color = GREY;
        let dots = vec![Dot { column, color }; 9000];
        mesh.dots.replace(&gpu.queue, &dots).unwrap();
        let slices = [mesh.dots.slice(..), mesh.lines.slice(..)];
        assert_eq!(mesh.bindings.rebind(slices), Ok(true));
        gpu.render(|pass| {
            pass.set_pipeline(&mesh.pipeline);
            mesh.bindings.set(pass).unwrap();
            pass.draw(8999..9000, 0..2);
        })
    });
}

#[test]
fn buffer_slices_and_a_row_of_parameters() {
    const SHADER: Shader = pull_shader!("dots.wgsl", first_index, base_offsets);
    let gpu = Gpu::new();
    let program = Program::new(&gpu.device, &SHADER).unwrap();
    let dots = Vertices::for_slot(&program, &gpu.queue, 0, &DOTS).unwrap();
    let lines = Vertices::for_slot(&program, &gpu.queue, 1, &LINES).unwrap();
    let [dots, lines] = [dots.buffer(), lines.buffer()].map(Option::unwrap);
    let bindings = program.bind([dots.slice(8..24), lines.slice(..)]).unwrap();
    let indices = Indices::new(&program, &gpu.queue, &[1_u16, 0]).unwrap();
    let pipeline = points(program.pipeline(&gpu.queue));
    let arguments = pipeline.indexed_indirect_args(&indices, 0..1).unwrap();
    let arguments = gpu
        .device
        .create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents: arguments.as_bytes(),
            usage: wgpu::BufferUsages::INDIRECT,
        });
    let second_line = Indirect::new(&arguments, 0).bases(0, 1);

    let picture = gpu.render(|pass| {
        let mut recorder = pipeline.begin(pass, ());
        recorder
            .draw_indexed_indirect(&bindings, &indices, second_line)
            .unwrap();
    });
    assert_eq!(picture, REST);

    let mut encoder = gpu.bundle_encoder();
    let mut recorder = pipeline.begin(&mut encoder, ());
    recorder
        .draw_indexed_indirect(&bindings, &indices, second_line)
        .unwrap();
    drop(recorder);
    let bundle = encoder.finish(&wgpu::RenderBundleDescriptor::default());
    assert_eq!(gpu.render(|pass| pass.execute_bundles([&bundle])), REST);
}

#[test]
fn a_device_without_storage_buffers_takes_the_fallback() {
    let gpu = Gpu::with(wgpu::Limits::downlevel_webgl2_defaults());
    for fallback in [TEXTURE, NATIVE] {
        let builder = Program::builder(&gpu.device, &STORAGE);
        let program = builder.fallback(&fallback).build().unwrap();
        assert_eq!(program.fetch(), fallback.fetch());
        assert_eq!(Mesh::new(&gpu, &program).render(&gpu), WHOLE);
    }
}

#[test]
fn a_typed_module_on_either_device() {
    let webgl2 = Gpu::with(wgpu::Limits::downlevel_webgl2_defaults());
    for (gpu, fetch) in [(Gpu::new(), Fetch::Storage), (webgl2, Fetch::Native)] {
        let program = Program::new(&gpu.device, &tinted::SHADER).unwrap();
        assert_eq!(program.fetch(), fetch);
        let mesh = Mesh::new(&gpu, &program);
        let color = [1.0, 0.0, 0.0, 1.0];
        let tint = &Uniform::new(&gpu.device, &tinted::Tint { color }).unwrap();
        let group = Group0 { tint }.create(&gpu.device).unwrap();
        let expected = WHOLE.map(|row| row.map(|[red, _, _, alpha]| [red, 0, 0, alpha]));

        let in_a_pass = gpu.render(|pass| {
            group.set(pass).unwrap();
            mesh.draw(pass);
        });
        assert_eq!(in_a_pass, expected);

        let pipeline = points(groups::pipeline(&program, &gpu.queue));
        let mut encoder = gpu.bundle_encoder();
        encoder.set_pipeline(&mesh.pipeline);
        group.set(&mut encoder).unwrap();
        mesh.bindings.set(&mut encoder).unwrap();
        encoder.draw(0..3, 0..1);
        pipeline
            .begin(&mut encoder, &group)
            .draw(&mesh.bindings, .., 1..)
            .unwrap();
        let bundle = encoder.finish(&wgpu::RenderBundleDescriptor::default());
        assert_eq!(gpu.render(|pass| pass.execute_bundles([&bundle])), expected);
    }
}

#[test]
fn storage_is_read_back() {
    let Gpu { device, queue, .. } = &Gpu::new();
    let (sender, receiver) = std::sync::mpsc::channel();
    let storage = Storage::from_slice(device, &[3_u32, 1, 4]).unwrap();
    let done = move |words| sender.send(words).unwrap();
    storage.read(device, queue, done).unwrap();
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    assert_eq!(receiver.try_recv().unwrap().unwrap(), [3, 1, 4]);
}

#[test]
fn empty_slots_do_not_shift_the_others() {
    const NONE: Layout = Layout::EMPTY;
    const SHADER: Shader = pull_shader!(
        "dots.wgsl",
        buffers = [{ NONE }, Dot, { NONE }, { NONE }, Line, { NONE }],
        fetch = native,
    );
    let gpu = Gpu::new();
    let program = Program::new(&gpu.device, &SHADER).unwrap();
    let dots = Vertices::for_slot(&program, &gpu.queue, 1, &DOTS).unwrap();
    let lines = Vertices::for_slot(&program, &gpu.queue, 4, &LINES).unwrap();
    let [dot, line] = [dots.slice(..), lines.slice(..)];
    let slices = [line, dot, dot, dot, line, dot];
    let bindings = program.bindings().buffers(slices).build().unwrap();
    let mesh = Mesh {
        pipeline: gpu.pipeline(&program),
        checked: points(program.pipeline(&gpu.queue)),
        dots,
        lines,
        bindings,
    };
    assert_eq!(mesh.render(&gpu), WHOLE);
}

#[test]
fn a_format_that_this_wgpu_lacks_is_pulled() {
    const PACKED: Layout = Layout::new(
        8,
        StepMode::Vertex,
        &[
            Attribute::new(0, Format::Uint32, 0),
            Attribute::new(1, Format::Snorm10_10_10_2, 4),
        ],
    );
    const FETCHED: Shader = pull_shader!("dots.wgsl", buffers = [{ PACKED }, Line], fetch = native);
    const PULLED: Shader = pull_shader!("dots.wgsl", buffers = [{ PACKED }, Line]);
    let gpu = Gpu::new();

    let error = Program::new(&gpu.device, &FETCHED).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported);
    assert!(error.to_string().contains("snorm10-10-10-2"), "{error}");

    let builder = Program::builder(&gpu.device, &FETCHED);
    let program = builder.fallback(&PULLED).build().unwrap();
    assert_eq!(program.fetch(), Fetch::Storage);
    let mut mesh = Mesh::new(&gpu, &program);
    // (1, 0, 1, 1), in column 0.
    let magenta = [0_u32, 1 << 30 | 511 << 20 | 511];
    mesh.dots
        .replace(&gpu.queue, &[bytemuck::cast(magenta); 3])
        .unwrap();
    let row = [[255, 0, 255, 255], CLEAR, CLEAR, CLEAR];
    assert_eq!(mesh.render(&gpu), [row; 2]);
}

#[test]
fn a_constant_buffer_layout() {
    const LAYOUT: wgpu::VertexBufferLayout = buffer_layout!(Dot::LAYOUT);
    let expected = wgpu::VertexBufferLayout {
        array_stride: 8,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Uint32, 1 => Unorm8x4],
    };
    assert_eq!(LAYOUT, expected);
}
