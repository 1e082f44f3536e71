//! Three shaders draw the same picture pulled as their own text does with vertex buffers.

use std::collections::HashSet;
use std::ops::Range;

use bytemuck::cast_slice;
use gpu_tests::Gpu;
use vertex_pull::wgpu_31::{Program, Vertices};
use vertex_pull::{Fetch, compile};
use wgpu::{BufferUsages, VertexStepMode, vertex_attr_array};

use crate::resources::{FORMAT, set_own_groups};

const IDENTITY: [f32; 16] = [
    1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1.,
];

/// One draw, in wgpu's terms.
struct Scene<'a> {
    shader: &'a str,
    fragment: &'a str,
    /// The start of the first uniform. All else in any uniform is zero.
    uniform: &'a [f32],
    buffers: &'a [(VertexStepMode, &'a [wgpu::VertexAttribute], &'a [f32])],
    vertices: Range<u32>,
    instances: Range<u32>,
}

fn stride(attributes: &[wgpu::VertexAttribute]) -> u64 {
    attributes.iter().map(|a| a.format.size()).sum()
}

impl Scene<'_> {
    fn assert_same_pulled(&self) {
        let gpu = Gpu::vulkan();
        let shader = corpus::shader(self.shader);
        let entry = &shader.vertex_entries[0];
        let steps = self.buffers.iter().map(|buffer| match buffer.0 {
            VertexStepMode::Vertex => vertex_pull::StepMode::Vertex,
            VertexStepMode::Instance => vertex_pull::StepMode::Instance,
        });
        let layouts = entry.layouts().into_iter().zip(steps);
        let layouts: Vec<_> = layouts
            .map(|(layout, step)| layout.with_step(step))
            .collect();

        for fetch in [Fetch::Storage, Fetch::Texture] {
            let options = shader.options(entry, Some(self.fragment)).fetch(fetch);
            let compiled = compile(&shader.wgsl, &layouts, &options).unwrap();
            let program = Program::new(&gpu.device, &compiled.shader()).unwrap();
            let uploads = self.buffers.iter().zip(0..).map(|(buffer, slot)| {
                Vertices::for_slot(&program, &gpu.queue, slot, cast_slice::<_, u8>(buffer.2))
                    .unwrap()
            });
            let uploads: Vec<_> = uploads.collect();
            let slices: Vec<_> = uploads.iter().map(|upload| upload.slice(..)).collect();
            let mesh = program.bind(&slices).unwrap();
            let pipeline = self.pipeline(Some(program.pipeline_layout()), program.vertex_state());
            let pulled = self.draw(&pipeline, &compiled.shader(), |pass| {
                mesh.set(pass).unwrap();
            });

            let native = self.native(&compiled.shader());
            let colours: HashSet<_> = native.chunks(4).collect();
            assert!(
                colours.len() > 100,
                "only {} colours were drawn",
                colours.len()
            );
            assert!(pulled == native, "{fetch:?} draws another picture");
        }
    }

    /// The picture without vertex-pull, but for the list of the shader's own bindings.
    fn native(&self, reflected: &vertex_pull::Shader<'_>) -> Vec<u8> {
        let gpu = Gpu::vulkan();
        let layouts = self.buffers.iter().map(|&(step_mode, attributes, _)| {
            Some(wgpu::VertexBufferLayout {
                array_stride: stride(attributes),
                step_mode,
                attributes,
            })
        });
        let vertex = wgpu::VertexState {
            module: &gpu.module(&corpus::shader(self.shader).wgsl),
            entry_point: None,
            compilation_options: wgpu::PipelineCompilationOptions::default(),
            buffers: &layouts.collect::<Vec<_>>(),
        };
        self.draw(&self.pipeline(None, vertex), reflected, |pass| {
            for (slot, buffer) in (0..).zip(self.buffers) {
                let buffer = gpu.buffer(cast_slice(buffer.2), BufferUsages::VERTEX);
                pass.set_vertex_buffer(slot, buffer.slice(..));
            }
        })
    }

    fn pipeline(
        &self,
        layout: Option<&wgpu::PipelineLayout>,
        vertex: wgpu::VertexState<'_>,
    ) -> wgpu::RenderPipeline {
        (Gpu::vulkan().device).create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout,
            fragment: Some(wgpu::FragmentState {
                module: vertex.module,
                entry_point: Some(self.fragment),
                compilation_options: wgpu::PipelineCompilationOptions::default(),
                targets: &[Some(FORMAT.into())],
            }),
            vertex,
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: None,
            multisample: wgpu::MultisampleState::default(),
            multiview_mask: None,
            cache: None,
        })
    }

    fn draw(
        &self,
        pipeline: &wgpu::RenderPipeline,
        reflected: &vertex_pull::Shader<'_>,
        set_buffers: impl FnOnce(&mut wgpu::RenderPass<'_>),
    ) -> Vec<u8> {
        let gpu = Gpu::vulkan();
        gpu.render(FORMAT, [64, 64], wgpu::Color::BLACK, |pass| {
            pass.set_pipeline(pipeline);
            set_own_groups(gpu, pass, pipeline, reflected, self.uniform);
            set_buffers(pass);
            pass.draw(self.vertices.clone(), self.instances.clone());
        })
    }
}

#[test]
fn egui_with_loose_parameters_and_a_colour_in_one_word() {
    let colour = f32::from_bits;
    let vertices = [
        [9.0; 5],
        [4.0, 6.0, 0.0, 0.0, colour(0xF020_40FF)],
        [60.0, 2.0, 1.0, 0.1, colour(0xF0FF_8010)],
        [8.0, 58.0, 0.2, 1.0, colour(0x8010_FF80)],
        [55.0, 61.0, 0.9, 0.8, colour(0x40C0_C0C0)],
    ];
    let attributes = vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Uint32];
    let scene = Scene {
        shader: "egui-wgpu/src/egui.wgsl",
        fragment: "fs_main_gamma_framebuffer",
        uniform: &[64.0, 64.0],
        buffers: &[(VertexStepMode::Vertex, &attributes, vertices.as_flattened())],
        vertices: 1..5,
        instances: 0..1,
    };
    scene.assert_same_pulled();
}

#[test]
fn wgpu_text_with_crlf_and_the_vertex_index_in_a_struct_of_instance_data() {
    let glyphs = [
        [
            -0.9, 0.8, 0.5, -0.1, -0.2, 0.0, 0.0, 1.0, 1.0, 1.0, 0.5, 0.2, 1.0,
        ],
        [
            0.1, 0.3, 0.2, 0.9, -0.9, 0.2, 0.1, 0.9, 0.7, 0.3, 0.6, 1.0, 0.8,
        ],
    ];
    let attributes = vertex_attr_array![0 => Float32x3, 1 => Float32x2, 2 => Float32x2, 3 => Float32x2, 4 => Float32x4];
    let scene = Scene {
        shader: "wgpu_text/src/shader/shader.wgsl",
        fragment: "fs_main",
        uniform: &IDENTITY,
        buffers: &[(VertexStepMode::Instance, &attributes, glyphs.as_flattened())],
        vertices: 0..4,
        instances: 0..2,
    };
    scene.assert_same_pulled();
}

#[test]
fn wimrend_with_a_matrix_for_each_instance() {
    let vertices = [
        [1.0, 0.2, 0.2, 1.0, -1.0, -1.0, 0.5, 0.0, 0.0, 1.0, 0.0, 0.0],
        [0.2, 1.0, 0.2, 1.0, 1.0, -0.8, 0.5, 0.0, 0.0, 1.0, 1.0, 0.0],
        [0.2, 0.2, 1.0, 1.0, 0.1, 1.0, 0.5, 0.0, 0.0, 1.0, 0.5, 1.0],
    ];
    let instance = |x: f32| {
        [
            0.4,
            0.1,
            0.,
            0.,
            x / 4.,
            0.7,
            0.,
            0.,
            0.,
            0.,
            1.,
            0.,
            x,
            0.1,
            0.,
            1.,
            1.,
            0.5 + x,
            0.9,
            1.,
        ]
    };
    let instances = [0.0, -0.4, 0.5].map(instance);
    let of_vertex =
        vertex_attr_array![0 => Float32x4, 1 => Float32x3, 2 => Float32x3, 3 => Float32x2];
    let of_instance = vertex_attr_array![4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Float32x4];
    let scene = Scene {
        shader: "wimrend/src/shaders/unlit.wgsl",
        fragment: "fs_main",
        uniform: &IDENTITY,
        buffers: &[
            (VertexStepMode::Vertex, &of_vertex, vertices.as_flattened()),
            (
                VertexStepMode::Instance,
                &of_instance,
                instances.as_flattened(),
            ),
        ],
        vertices: 0..3,
        instances: 1..3,
    };
    scene.assert_same_pulled();
}
