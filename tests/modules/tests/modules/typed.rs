//! Typed vertices, uniforms and storage buffers, on a device.

use gpu_tests::{Driver, Gpu};
use vertex_pull::wgpu_31::{ErrorKind, Program, Storage, Uniform, Vertices};
use vertex_pull::{Fetch, pull_shader};

pull_shader!(mod swarm = source = "
    struct Particle { @location(0) position: vec2f, @location(1) shade: f32 }
    struct Step { shift: vec2f }
    struct Log { count: u32, shades: array<f32> }
    override gain: f32;
    @group(0) @binding(0) var<uniform> motion: Step;
    @group(0) @binding(1) var<storage, read_write> particles: array<Particle>;
    @group(0) @binding(2) var<storage, read_write> log: Log;

    @compute @workgroup_size(1) fn advance(@builtin(global_invocation_id) id: vec3u) {
        particles[id.x].position += motion.shift;
        log.shades[id.x] += particles[id.x].shade * gain;
        log.count = arrayLength(&particles);
    }

    struct Shaded { @builtin(position) clip: vec4f, @location(0) shade: f32 }
    @vertex fn vs(p: Particle) -> Shaded { return Shaded(vec4f(p.position, 0, 1), p.shade * gain); }
    @fragment fn fs(s: Shaded) -> @location(0) vec4f { return vec4f(s.shade, gain, 0, 1); }
", buffers = [struct Particle], dynamic_offset(motion),
    pipelines(advance(compute = "advance"), pulled, native(fetch = native)));

fn program(shader: &vertex_pull::Shader<'_>) -> Program {
    let builder = Program::builder(&Gpu::vulkan().device, shader);
    builder
        .overrides(swarm::Overrides { gain: 0.4 }.constants())
        .build()
        .unwrap()
}

/// More than a uniform buffer binds.
static LARGE: [[u32; 4096]; 5] = [[0; 4096]; 5];

#[test]
fn one_upload_is_moved_by_a_compute_pass_and_drawn_under_either_fetch() {
    let gpu = Gpu::vulkan();
    let native = program(&swarm::native::SHADER);
    let particle = |position| swarm::Particle {
        position,
        shade: 0.5,
    };
    let corners = [[9.0, -1.0], [13.0, -1.0], [0.0, 0.0]].map(particle);
    let mut vertices = Vertices::with_capacity(&native, 8).unwrap();
    vertices.replace(&gpu.queue, &corners).unwrap();
    vertices
        .write_at(&gpu.queue, 2, &[particle([9.0, 3.0])])
        .unwrap();
    assert_eq!(vertices.len(), 3);

    let motion = Uniform::from_slice(&gpu.device, &[swarm::Step::default(); 2]).unwrap();
    motion
        .write_at(
            &gpu.queue,
            1,
            &[swarm::Step {
                shift: [-10.0, 0.0],
            }],
        )
        .unwrap();
    let log = Storage::with_tail(&gpu.device, &swarm::Log { count: 0 }, &[0.0; 3]).unwrap();
    log.write_with_tail(&gpu.queue, &swarm::Log { count: 9 }, &[1.0, 2.0])
        .unwrap();
    let particles = &vertices.storage().unwrap();
    let group = swarm::wgpu_31::Group0 {
        motion: &motion,
        particles,
        log: &log,
    };
    let group = group.create(&gpu.device).unwrap();
    let advance = program(&swarm::advance::SHADER);
    gpu.compute(|pass| {
        pass.set_pipeline(
            &gpu.device
                .create_compute_pipeline(&advance.compute_descriptor()),
        );
        group.set(pass, motion.offset(1)).unwrap();
        pass.dispatch_workgroups(vertices.len(), 1, 1);
    });
    let logged = gpu.read_buffer(log.binding().buffer);
    let logged: Vec<_> = logged
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(u32::from_le_bytes)
        .collect();
    assert_eq!(
        logged,
        [
            3,
            (1.0_f32 + 0.2).to_bits(),
            (2.0_f32 + 0.2).to_bits(),
            0.2_f32.to_bits()
        ]
    );

    let format = wgpu::TextureFormat::Rgba8Unorm;
    for (program, fetch) in [
        (native, Fetch::Native),
        (program(&swarm::pulled::SHADER), Fetch::Storage),
    ] {
        assert_eq!(program.fetch(), fetch);
        let mesh = swarm::wgpu_31::Buffers {
            particle: &vertices,
        }
        .bind(&program)
        .unwrap();
        let pixel = gpu.render(format, [1, 1], wgpu::Color::BLACK, |pass| {
            pass.set_pipeline(&crate::scene::pipeline(gpu, &program, Some(format)));
            mesh.set(pass).unwrap();
            pass.draw(0..vertices.len(), 0..1);
        });
        assert_eq!(pixel, [51, 102, 0, 255], "{fetch:?}");
    }
}

#[test]
fn what_types_cannot_rule_out_is_an_error() {
    let gpu = Gpu::vulkan();
    let device = &gpu.device;
    let pulled = program(&swarm::pulled::SHADER);
    let motion = &Uniform::new(device, &swarm::Step::default()).unwrap();
    let particles = &Storage::from_slice(device, &[swarm::Particle::default(); 2]).unwrap();
    let log = &Storage::new(device, &swarm::Log { count: 0 }).unwrap();
    let small = gpu.restricted(wgpu::Features::empty(), wgpu::Limits::default());
    let errors = [
        (
            Vertices::<modules_tests::Vertex>::new(&pulled, &gpu.queue, &[]).map(drop),
            "no slot has the layout of `modules_tests::Vertex`",
        ),
        (
            swarm::wgpu_31::Group0 {
                motion,
                particles,
                log,
            }
            .create(device)
            .map(drop),
            "`log` has 4 bytes, and the shader needs 8",
        ),
        (
            particles.write_at(&gpu.queue, 2, &[swarm::Particle::default()]),
            "bytes 32..48",
        ),
        (
            Uniform::new(&small.device, &LARGE).map(drop),
            "and binds 65536",
        ),
        (
            Program::builder(device, &swarm::pulled::SHADER)
                .overrides([("gian", 1.0)])
                .build()
                .map(drop),
            "no override `gian`",
        ),
    ];
    for (result, words) in errors {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_texture_that_cannot_be_filtered_is_an_error_that_names_the_option() {
    pull_shader!(mod blurred = source = "
        @group(0) @binding(0) var<uniform> place: vec2f;
        @group(0) @binding(1) var heights: texture_2d<f32>;
        @group(0) @binding(2) var linear: sampler;
        @fragment fn fs() -> @location(0) vec4f { return textureSample(heights, linear, place); }
    ");
    let gpu = Gpu::vulkan().restricted(wgpu::Features::empty(), wgpu::Limits::default());
    let device = &gpu.device;
    let create = |format| {
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d::default(),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let group = blurred::wgpu_31::Group0 {
            place: &Uniform::new(device, &[0.0; 2])?,
            heights: &texture.create_view(&wgpu::TextureViewDescriptor::default()),
            linear: &device.create_sampler(&wgpu::SamplerDescriptor::default()),
        };
        group.create(device)
    };
    create(wgpu::TextureFormat::R8Unorm).unwrap();
    let error = create(wgpu::TextureFormat::Depth32Float).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Resource);
    assert!(error.to_string().contains("`unfilterable`"), "{error}");
}

#[test]
fn opengl_refuses_a_uniform_that_it_would_misread() {
    pull_shader!(mod turning = source = "
        struct Turn { by: mat2x2f }
        @group(0) @binding(0) var<uniform> turn: Turn;
    ", all_bindings);
    let create = |gpu: &Gpu| {
        let turn = &Uniform::new(&gpu.device, &turning::Turn::default()).unwrap();
        turning::wgpu_31::Group0 { turn }.create(&gpu.device)
    };
    create(Gpu::vulkan()).unwrap();
    Driver::Gl.run(|gpu| {
        let error = create(gpu).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported);
        assert!(error.to_string().contains("the uniform `turn`"), "{error}");
    });
}
