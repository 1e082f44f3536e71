//! The instanced shaders of glyphon and iced draw the same bytes under `merge_instances` as their
//! own text does in an instanced draw.

use std::collections::HashSet;
use std::ops::Range;

use bytemuck::cast_slice;
use gpu_tests::{Driver, Gpu};
use vertex_pull::wgpu_31::{Indices, Program, Vertices};
use vertex_pull::{Fetch, Shader, StepMode, compile};
use wgpu::PrimitiveTopology::{self, TriangleList, TriangleStrip};

use crate::resources::{FORMAT, set_own_groups};

/// The instances that are drawn, of 16. Each is in its own cell of a grid of 4 by 4.
const DRAWN: Range<u32> = 2..15;

/// iced's uniform for a target of 64 by 64: a transform from pixels, and a scale of 1.
const PIXELS: [f32; 17] = [
    0.031_25, 0., 0., 0., 0., -0.031_25, 0., 0., 0., 0., 1., 0., -1., 1., 0., 1., 1.,
];

/// A shader, and how its crate draws it.
struct Quads<'a> {
    shader: &'a str,
    uniform: &'a [f32],
    vertices: u32,
    topology: PrimitiveTopology,
    /// The words of an instance, from its number and the corner of its cell in pixels.
    instance: fn(u8, [u8; 2]) -> Vec<u32>,
}

impl Quads<'_> {
    fn assert_same_merged(&self) {
        let webgl2 = |gpu: &Gpu| {
            let limits = wgpu::Limits::downlevel_webgl2_defaults();
            self.compare(
                &gpu.restricted(wgpu::Features::empty(), limits),
                Fetch::Texture,
            );
        };
        Driver::Vulkan.run(|gpu| self.compare(gpu, Fetch::Storage));
        Driver::Vulkan.run(webgl2);
        Driver::Gles30.run(webgl2);
    }

    /// `fetch` is the one that `gpu` should choose.
    fn compare(&self, gpu: &Gpu, fetch: Fetch) {
        let shader = corpus::shader(self.shader);
        let entry = &shader.vertex_entries[0];
        let layouts = [entry.layouts()[0].with_step(StepMode::Instance)];
        let instances = (0..16).flat_map(|it| (self.instance)(it, [it % 4 * 16, it / 4 * 16]));
        let words: Vec<_> = instances.collect();
        assert_eq!(size_of_val(&words[..]), 16 * layouts[0].stride() as usize);
        let options = shader.options(entry, Some(&shader.fragment_entries[0]));

        // wgpu cannot derive glyphon's layout, so the reference takes its layouts from a program.
        let native = compile(
            &shader.wgsl,
            &layouts,
            &options.clone().fetch(Fetch::Native),
        )
        .unwrap();
        assert!(
            native.shader().source() == shader.wgsl,
            "the text has changed"
        );
        let program = Program::new(&gpu.device, &native.shader()).unwrap();
        let reference = self.draw(gpu, &program, &native.shader(), self.topology, |pass, _| {
            let buffer = gpu.buffer(cast_slice(&words), wgpu::BufferUsages::VERTEX);
            pass.set_vertex_buffer(0, buffer.slice(..));
            pass.draw(0..self.vertices, DRAWN);
        });
        let colours = reference.chunks(4).collect::<HashSet<_>>().len();
        assert!(colours > 100, "only {colours} colours were drawn");

        let options = options
            .merge_instances(self.vertices)
            .fallback(Fetch::Texture);
        let merged = compile(&shader.wgsl, &layouts, &options).unwrap();
        let program = Program::new(&gpu.device, &merged.shader()).unwrap();
        assert_eq!(program.fetch(), fetch);
        let upload = Vertices::for_slot(&program, &gpu.queue, 0, &words).unwrap();
        let bindings = program.bind([upload.slice(..)]).unwrap();
        let quad = Indices::new(&program, &gpu.queue, &[0_u16, 1, 2, 1, 3, 2]).unwrap();
        let picture = self.draw(
            gpu,
            &program,
            &merged.shader(),
            TriangleList,
            |pass, raw| {
                let builder = program.pipeline(&gpu.queue).topology(TriangleList);
                let pipeline = builder.adopt(raw).unwrap();
                let mut recorder = pipeline.begin(pass, ());
                let drawn = match self.topology {
                    TriangleStrip => recorder.draw_indexed(&bindings, &quad, .., 0, DRAWN),
                    _ => recorder.draw(&bindings, .., DRAWN),
                };
                drawn.unwrap();
            },
        );
        assert!(picture == reference, "{fetch:?} draws another picture");
    }

    fn draw(
        &self,
        gpu: &Gpu,
        program: &Program,
        shader: &Shader<'_>,
        topology: PrimitiveTopology,
        record: impl FnOnce(&mut wgpu::RenderPass<'_>, wgpu::RenderPipeline),
    ) -> Vec<u8> {
        let layout = Some(program.pipeline_layout());
        let pipeline = gpu.pipeline(layout, program.vertex_state(), None, FORMAT, topology);
        gpu.render(FORMAT, [64, 64], wgpu::Color::BLACK, |pass| {
            pass.set_pipeline(&pipeline);
            set_own_groups(gpu, pass, &pipeline, shader, self.uniform);
            record(pass, pipeline);
        })
    }
}

/// The bits of these floats, and then `integers`.
fn words(floats: &[&[f32]], integers: &[u32]) -> Vec<u32> {
    [cast_slice(&floats.concat()), integers].concat()
}

#[test]
fn glyphon_whose_strips_become_a_pattern() {
    let glyphs = Quads {
        shader: "glyphon/src/shader.wgsl",
        uniform: &[f32::from_bits(64); 2],
        vertices: 4,
        topology: TriangleStrip,
        instance: |number, [x, y]| {
            let number = u32::from(number);
            let size = ((12 + number % 3) << 16) + 13;
            let uv = (number % 2) << 16 | (number % 3);
            let color = 0xFF20_4080 + number * 0x000D_0905;
            let kind = (number / 2 % 2) << 16 | (number % 2);
            vec![x.into(), y.into(), size, uv, color, kind, 0.5_f32.to_bits()]
        },
    };
    glyphs.assert_same_merged();
}

fn iced(shader: &str, instance: fn(u8, [u8; 2]) -> Vec<u32>) {
    let quads = Quads {
        shader: &format!("iced_wgpu/src/shader/{shader}.wgsl"),
        uniform: &PIXELS,
        vertices: 6,
        topology: TriangleList,
        instance,
    };
    quads.assert_same_merged();
}

#[test]
fn iced_solid_quads_with_borders_and_shadows() {
    iced("quad/solid", |number, corner| {
        let [x, y] = corner.map(|it| f32::from(it) + 1.3);
        let part = f32::from(number) / 16.0;
        let fill: &[f32] = &[part, 1.0 - part, 0.4, 1.0];
        let border: &[f32] = &[0.9, part, 0.2, 1.0, 1.0, 2.0, 4.0, 5.0, 1.0 + part];
        let shadow: &[f32] = &[0.2, 0.3, part, 0.8, 1.0, 1.5, 2.0];
        words(
            &[fill, &[x, y, 11.0, 10.0 + part], border, shadow],
            &[(number % 2).into()],
        )
    });
}

#[test]
fn iced_gradient_quads() {
    iced("quad/gradient", |number, corner| {
        // Pairs of `f16`s, of which 0x3C00 is 1 and 0x4000 is 2. An offset of 2 is no stop.
        let colors = [
            0x3C00_3000 + 0x80 * u32::from(number),
            0x2C00_3C00,
            0x3000_3A00,
            0x3C00_3C00,
        ];
        let offsets = [0x0000_3C00, 0x4000_4000, 0x4000_4000, 0x4000_4000];
        let [x, y] = corner.map(|it| f32::from(it) + 0.7);
        let place: &[f32] = &[x, y, x + 14.0, y + 9.0, x, y, 14.0, 13.0];
        let border: &[f32] = &[0.9, 0.8, 0.2, 1.0, 1.0, 2.0, 4.0, 5.0, 1.0];
        let rest = words(&[place, border], &[(number % 2).into()]);
        [&colors[..], &[0; 12], &offsets, &rest].concat()
    });
}

#[test]
fn iced_images_that_are_turned_and_clipped() {
    iced("image", |number, corner| {
        let [x, y] = corner.map(f32::from);
        let part = f32::from(number) / 16.0;
        let clip: &[f32] = &[x, y, 15.0, 15.0, 1.0, 2.0, 3.0, 4.0];
        let tile: &[f32] = &[x + 2.0, y + 2.0, 12.0, 12.0, part, 1.0 - part / 2.0];
        let atlas: &[f32] = &[0.1, 0.05, 0.8, 0.9];
        let layer_and_snap = [number % 2, number / 2 % 2].map(u32::from);
        words(&[&[x + 8.0, y + 8.0], clip, tile, atlas], &layer_and_snap)
    });
}
