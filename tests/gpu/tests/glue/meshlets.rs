//! Mesh and task stages, which read their vertices through accessors.

use gpu_tests::Gpu;
use vertex_pull::{Attribute, Compiled, Fetch, Format, Layout, Options, StepMode};
use wgpu::{Features, Limits};

use crate::glue::{ErrorKind::Unsupported, Indirect, Program, Vertices};
use crate::rig::*;

/// A position and a colour in 8 bytes.
const CORNER: Layout = Layout::new(
    8,
    StepMode::Vertex,
    &[
        Attribute::new(0, Format::Snorm16x2, 0),
        Attribute::new(1, Format::Unorm8x4, 4),
    ],
);

const SHARED: &str = "
    struct Corner { @location(0) position: vec2f, @location(1) color: vec4f }
    struct Shaded { @builtin(position) position: vec4f, @location(0) color: vec4f }
    @group(0) @binding(0) var<uniform> scale: vec4f;
    fn shade(corner: Corner) -> Shaded {
        return Shaded(vec4(corner.position * scale.xy, 0.0, 1.0), corner.color);
    }
    @fragment fn fs(shaded: Shaded) -> @location(0) vec4f { return shaded.color; }";

const VERTEX: &str = "@vertex fn vs(corner: Corner) -> Shaded { return shade(corner); }";

/// The task stage looks up where its meshlet starts. A meshlet has four corners and two triangles.
const MESH: &str = "
    struct Triangle { @builtin(triangle_indices) corners: vec3u }
    struct Meshlet {
        @builtin(vertices) corners: array<Shaded, 4>,
        @builtin(primitives) triangles: array<Triangle, 2>,
        @builtin(vertex_count) corner_count: u32,
        @builtin(primitive_count) triangle_count: u32,
    }
    struct Job { first: u32, unused: u32 }
    var<task_payload> job: Job;
    var<workgroup> meshlet: Meshlet;

    fn load_first(meshlet: u32) -> u32 { return 0u; }
    fn load_corner(index: u32) -> Corner { return Corner(); }
    fn load_triangle(index: u32) -> vec3u { return vec3u(); }

    @task @payload(job) @workgroup_size(2)
    fn ts(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) i: u32)
        -> @builtin(mesh_task_size) vec3u {
        if i == 0u { job.first = load_first(id.x); }
        return vec3(1u);
    }

    @mesh(meshlet) @payload(job) @workgroup_size(4)
    fn ms(@builtin(local_invocation_index) i: u32) {
        meshlet.corners[i] = shade(load_corner(job.first + i));
        if i < 2u { meshlet.triangles[i].corners = load_triangle(job.first / 2u + i); }
        if i == 0u {
            meshlet.corner_count = 4u;
            meshlet.triangle_count = 2u;
        }
    }";

const TARGET: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

fn mesh_shader(fetch: Fetch) -> Compiled {
    let options = options(fetch)
        .load("load_first", Layout::single(Format::Uint16))
        .load("load_corner", CORNER)
        .load(
            "load_triangle",
            Layout::single(Format::Uint8x3).with_stride(3),
        );
    compiled(
        &format!("enable wgpu_mesh_shader;{SHARED}{MESH}"),
        &[],
        &options.mesh("ms").task("ts"),
    )
}

fn mesh_device(change: impl FnOnce(&mut Limits)) -> Gpu {
    let gpu = Gpu::vulkan();
    let mut limits = gpu.adapter.limits();
    change(&mut limits);
    gpu.restricted(Features::EXPERIMENTAL_MESH_SHADER, limits)
}

/// Three quads side by side, each of another height and with other colours.
fn corners() -> Vec<[u32; 2]> {
    let corner = |index: u16| {
        let [quad, right, top] = [index / 4, index & 1, index >> 1 & 1];
        let x = (20_000 * quad + 17_000 * right).wrapping_sub(30_000);
        let y = (top * (30_000 + 9_000 * quad)).wrapping_sub(25_000);
        let color = 0x0035_6B97_u32.wrapping_mul(u32::from(index) + 1) | 0xFF00_0000;
        [u32::from(x) | u32::from(y) << 16, color]
    };
    (0..12).map(corner).collect()
}

/// The second quad is split along its other diagonal.
const TRIANGLES: [[u8; 3]; 6] = [
    [0, 1, 2],
    [2, 1, 3],
    [0, 1, 3],
    [0, 3, 2],
    [0, 1, 2],
    [2, 1, 3],
];

fn scale(gpu: &Gpu) -> wgpu::Buffer {
    gpu.buffer(
        bytemuck::bytes_of(&[0.75_f32; 4]),
        wgpu::BufferUsages::UNIFORM,
    )
}

fn picture(gpu: &Gpu, draw: impl FnOnce(&mut wgpu::RenderPass<'_>)) -> Vec<u8> {
    gpu.render(TARGET, [64, 64], wgpu::Color::TRANSPARENT, draw)
}

fn fetched_natively(gpu: &Gpu) -> Vec<u8> {
    let program = program(
        gpu,
        &format!("{SHARED}{VERTEX}"),
        &[CORNER],
        &options(Fetch::Native),
    );
    let layout = Some(program.pipeline_layout());
    let triangles = wgpu::PrimitiveTopology::TriangleList;
    let pipeline = gpu.pipeline(
        layout,
        program.vertex_state(),
        Some("fs"),
        TARGET,
        triangles,
    );
    let upload = Vertices::for_slot(&program, &gpu.queue, 0, &corners()).unwrap();
    let mesh = program.bindings().buffers([upload.slice(..)]);
    let mesh = mesh.group(0, &[entry(0, &scale(gpu))]).build().unwrap();
    let local = TRIANGLES.as_flattened().iter().zip(0..);
    let indices: Vec<u32> = local
        .map(|(&corner, at)| at / 6 * 4 + u32::from(corner))
        .collect();
    let indices = gpu.buffer(bytemuck::cast_slice(&indices), wgpu::BufferUsages::INDEX);
    picture(gpu, |pass| {
        pass.set_pipeline(&pipeline);
        mesh.set(pass).unwrap();
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..18, 0, 0..1);
    })
}

fn drawn_as_meshlets(gpu: &Gpu, program: &Program) -> Vec<u8> {
    let pipeline = gpu
        .device
        .create_mesh_pipeline(&wgpu::MeshPipelineDescriptor {
            label: None,
            layout: Some(program.pipeline_layout()),
            task: program.task_state(),
            mesh: program.mesh_state(),
            fragment: Some(program.fragment_state(&[Some(TARGET.into())])),
            primitive: wgpu::PrimitiveState::default(),
            depth_stencil: None,
            multisample: wgpu::MultisampleState::default(),
            multiview: None,
            cache: None,
        });
    let queue = &gpu.queue;
    let indices = Vertices::for_slot(program, queue, 0, &[8_u16, 0, 4]).unwrap();
    let corners = Vertices::for_slot(program, queue, 1, &corners()).unwrap();
    let triangles = Vertices::for_slot(program, queue, 2, &TRIANGLES).unwrap();
    let slices = [indices.slice(..), corners.slice(..), triangles.slice(..)];
    let meshlets = program.bindings().buffers(slices);
    let meshlets = meshlets.group(0, &[entry(0, &scale(gpu))]).build().unwrap();
    let unrecorded = picture(gpu, |pass| {
        pass.set_pipeline(&pipeline);
        meshlets.set(pass).unwrap();
        pass.draw_mesh_tasks(3, 1, 1);
    });

    let builder = program.pipeline(queue).targets([TARGET]);
    let workgroups = crate::indirect::arguments(gpu, &[3, 1, 1]);
    for pipeline in [builder.clone().build(), builder.adopt(pipeline)] {
        let pipeline = pipeline.unwrap();
        let direct = picture(gpu, |pass| {
            pipeline
                .begin(pass, ())
                .draw_mesh_tasks(&meshlets, 3)
                .unwrap();
        });
        let indirect = picture(gpu, |pass| {
            let mut recorder = pipeline.begin(pass, ());
            recorder
                .draw_mesh_tasks_indirect(&meshlets, Indirect::new(&workgroups, 0))
                .unwrap();
        });
        assert!(direct == unrecorded && indirect == unrecorded);
    }
    unrecorded
}

#[test]
fn meshlets_through_accessors_match_the_vertex_pipeline() {
    let gpu = mesh_device(|_| {});
    let expected = fetched_natively(&gpu);
    let covered = expected.chunks(4).filter(|pixel| pixel[3] > 0).count();
    assert!(covered > 500, "the quads cover only {covered} pixels");

    let same_fragment = compiled(SHARED, &[], &Options::new());
    for fetch in [Fetch::Storage, Fetch::Texture] {
        let shader = mesh_shader(fetch);
        let builder = Program::builder(&gpu.device, &shader.shader());
        for builder in [builder.clone(), builder.fragment(&same_fragment.shader())] {
            let drawn = drawn_as_meshlets(&gpu, &builder.build().unwrap());
            // Normalised values may differ in their last bits, and so round to the next code.
            let difference = drawn.iter().zip(&expected).map(|(a, b)| a.abs_diff(*b));
            assert!(difference.max() <= Some(1), "{fetch:?}");
        }
    }
}

#[test]
fn the_feature_and_the_limits_of_mesh_shaders_are_named() {
    let shader = mesh_shader(Fetch::Storage);
    let on = |gpu: Gpu| Program::new(&gpu.device, &shader.shader());
    refused(
        on(limited(|_| {})),
        Unsupported,
        &["EXPERIMENTAL_MESH_SHADER"],
    );

    // Each limit is lowered to what the shader needs, and then to one less.
    macro_rules! needs {
        ($($limit:ident = $amount:literal),*) => {$(
            on(mesh_device(|it| it.$limit = $amount)).unwrap();
            let phrases = [concat!("needs ", $amount), stringify!($limit)];
            refused(on(mesh_device(|it| it.$limit = $amount - 1)), Unsupported, &phrases);
        )*};
    }
    needs!(
        max_mesh_output_vertices = 4,
        max_mesh_output_primitives = 2,
        max_mesh_invocations_per_workgroup = 4,
        max_mesh_invocations_per_dimension = 4,
        max_task_invocations_per_workgroup = 2,
        max_task_invocations_per_dimension = 2,
        max_task_payload_size = 8
    );
}
