//! The program that `docs/guide.md` builds: a camera, a material, a shadow pass, packed vertices
//! and a pool. Only `main` differs from the guide's, as it also checks the picture.

#![allow(
    clippy::default_trait_access,
    unreachable_pub,
    reason = "the guide is written for a new package, which has no extra lints"
)]

#[expect(dead_code, reason = "`studio` opens the device")]
mod gpu;
mod reference;
mod shapes;
#[path = "../studio/mod.rs"]
mod studio;

use glam::camera::rh::{proj::directx, view};
use glam::{Vec2, Vec3, vec3};
use gpu::{COLOR, DEPTH, Gpu, Result};
use vertex_pull::wgpu_31::{Bindings, Pool, Program, Uniform, Vertices};
use vertex_pull::{Pack, Packed, VertexLayout, pull_shader};

#[derive(Clone, Copy, Pack)]
struct Vertex {
    #[vertex(bits = 14, range = -4.0..4.0)] // steps of 1/2048
    position: Vec3,
    #[vertex(bits = 11, range = 0.0..=1.0)]
    uv: Vec2,
    #[vertex(format = Oct16)] // a direction, as two numbers of 16 bits
    normal: Vec3,
}

const _: () = assert!(size_of::<Vertex>() == 32 && size_of::<Packed<Vertex>>() == 12);

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable, VertexLayout)]
struct Flat {
    position: Vec3,
    uv: Vec2,
}

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable, VertexLayout)]
#[vertex(step = instance, location = 3)] // `Vertex` has the locations 0 to 2
struct Object {
    offset: Vec3,
    color: Vec3,
}

pull_shader!(mod scene = "scene.wgsl",
    buffers = [pool(Packed<Vertex>, Flat), per_mesh(Object)],
    defaults(normal = [0, 1, 0]),
    types = glam,
    pipelines(shadow(entry = "vs_shadow", fragment = none), lit(entry = "vs")),
);

fn main() -> std::process::ExitCode {
    studio::run(|studio| {
        let gpu = Gpu {
            device: studio.device.clone(),
            queue: studio.queue.clone(),
        };
        let picture = gpu.texture(COLOR);
        draw(&gpu, &picture)?;
        gpu.save(&picture, "guide.png")?;
        reference::check(studio, &gpu, &picture)
    })
}

fn draw(gpu: &Gpu, picture: &wgpu::TextureView) -> Result {
    let shadow = Program::new(&gpu.device, &scene::shadow::SHADER)?;
    let lit = Program::new(&gpu.device, &scene::lit::SHADER)?;
    let meshes = Meshes::new(gpu, &lit)?;
    let camera = camera(gpu)?;
    let material = material(gpu)?;
    let shadow_map = gpu.texture(DEPTH);
    let shadows = shadows(gpu, &shadow_map)?;

    gpu.pass(None, &shadow_map, |pass| {
        pass.set_pipeline(&pipeline(gpu, &shadow, None));
        camera.set(pass);
        meshes.draw(pass);
    });
    gpu.pass(Some(picture), &gpu.texture(DEPTH), |pass| {
        pass.set_pipeline(&pipeline(gpu, &lit, Some(COLOR)));
        camera.set(pass);
        material.set(pass);
        shadows.set(pass);
        meshes.draw(pass);
    });
    Ok(())
}

struct Meshes {
    pool: Pool,
    bindings: Bindings,
}

impl Meshes {
    fn new(gpu: &Gpu, program: &Program) -> Result<Self> {
        let [floor, ring, ball] = shapes::vertices();
        let floor: Vec<_> = floor
            .iter()
            .map(|v| Flat {
                position: v.position,
                uv: v.uv,
            })
            .collect();
        let indices = shapes::indices();

        let mut pool = Pool::new(program, 0)?; // for entry 0 of `buffers`
        let meshes = [
            pool.insert(&gpu.queue, &floor, &indices)?,
            pool.insert_packed(&gpu.queue, &ring, &indices)?,
            pool.insert_packed(&gpu.queue, &ball, &indices)?,
        ];
        // A new mesh takes the lowest free id, so the ids are the indices of `OBJECTS`.
        assert_eq!(meshes.map(|mesh| mesh.id()), [0, 1, 2]);
        let objects = Vertices::new(program, &gpu.queue, &shapes::OBJECTS)?;
        let bindings = scene::wgpu_31::Buffers {
            pool: &pool,
            object: &objects,
        }
        .bind(program)?;
        Ok(Self { pool, bindings })
    }

    fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.bindings.set(pass);
        self.pool.set_indices(pass);
        pass.draw_indexed(self.pool.all(), 0, 0..1);
    }
}

fn camera(gpu: &Gpu) -> Result<scene::wgpu_31::BindGroup0> {
    let eye = view::look_at_mat4(vec3(2.0, 4.5, 6.5), Vec3::ZERO, Vec3::Y);
    let sun = vec3(-3.0, 4.0, 1.0);
    let sun_view = view::look_at_mat4(sun, Vec3::ZERO, Vec3::Y);
    let value = scene::Camera {
        view_proj: directx::perspective(0.75, 1.0, 1.0, 20.0) * eye,
        sun: sun.normalize(),
        sun_view_proj: directx::orthographic(-3.5, 3.5, -3.5, 3.5, 1.0, 10.0) * sun_view,
    };
    let camera = Uniform::new(&gpu.device, &value)?;
    Ok(scene::wgpu_31::Group0 { camera: &camera }.create(&gpu.device)?)
}

fn material(gpu: &Gpu) -> Result<scene::wgpu_31::BindGroup1> {
    // A white tile, with a grey line on two sides.
    let size = gpu::SIZE;
    let grey = |at: u32| {
        if (at % size).min(at / size) < size / 8 {
            150
        } else {
            255
        }
    };
    let texels: Vec<u8> = (0..size * size).flat_map(|at| [grey(at); 4]).collect();
    let pattern = gpu.texture(COLOR);
    let layout = wgpu::TexelCopyBufferLayout {
        bytes_per_row: Some(4 * size),
        ..Default::default()
    };
    gpu.queue.write_texture(
        pattern.texture().as_image_copy(),
        &texels,
        layout,
        pattern.texture().size(),
    );

    let tiles = Vec2::splat(10.0);
    let group = scene::wgpu_31::Group1 {
        material: &Uniform::new(&gpu.device, &scene::Material { tiles })?,
        pattern: &pattern,
        pattern_sampler: &gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        }),
    };
    Ok(group.create(&gpu.device)?)
}

fn shadows(gpu: &Gpu, shadow_map: &wgpu::TextureView) -> Result<scene::wgpu_31::BindGroup2> {
    let shadow_sampler = &gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        compare: Some(wgpu::CompareFunction::LessEqual),
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        ..Default::default()
    });
    let group = scene::wgpu_31::Group2 {
        shadow_map,
        shadow_sampler,
    };
    Ok(group.create(&gpu.device)?)
}

/// Without a format, the pipeline writes only depth.
fn pipeline(
    gpu: &Gpu,
    program: &Program,
    format: Option<wgpu::TextureFormat>,
) -> wgpu::RenderPipeline {
    let targets = [format.map(Into::into)];
    gpu.device
        .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(program.pipeline_layout()),
            vertex: program.vertex_state(),
            fragment: format.map(|_| program.fragment_state(&targets)),
            primitive: Default::default(),
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Less),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
}
