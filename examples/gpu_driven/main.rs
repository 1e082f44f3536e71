//! Draws three thousand different meshes of three layouts from a pool: a compute pass culls them,
//! and a depth prepass and a lit pass are one indirect multi-draw each.
//!
//! All three pipelines share one `Bindings`. No draw has a first instance or a base vertex, so the
//! device needs no feature. The reference draws every mesh, with native fetch of floats.

#[path = "../garden/mod.rs"]
mod garden;
#[path = "../studio/mod.rs"]
mod studio;

use std::process::ExitCode;

use garden::{Floats, Garden, Object, Rock, Shell};
use studio::{Canvas, Gpu, Result};
use vertex_pull::wgpu_31::{Bindings, Mesh, Program, Storage};
use vertex_pull::{Packed, pull_shader};
use wgpu::BufferUsages;
use wgpu::util::DrawIndexedIndirectArgs;

pull_shader!(mod scene = ["../studio/studio.wgsl", "../garden/garden.wgsl", "cull.wgsl"],
    buffers = [pool(Packed<Rock>, Shell, Floats), per_mesh(Object)],
    defaults(color = [1, 1, 1]),
    load(load_object = slot(1)),
    pipelines(cull(compute = "cull"), depth(entry = "vs", fragment = none), lit(entry = "vs")),
);

const MESHES: u16 = 3000;

fn main() -> ExitCode {
    studio::run(|gpu| {
        let lit = Program::new(&gpu.device, &scene::lit::SHADER)?;
        let depth = Program::new(&gpu.device, &scene::depth::SHADER)?;
        let garden = Garden::new(gpu, &lit, MESHES, 2.4, 4)?;
        let bindings = garden.bind(gpu, &lit)?;
        let draws = cull(gpu, &garden.meshes, &bindings)?;

        let canvas = Canvas::new(gpu);
        let draw = |pass: &mut wgpu::RenderPass<'_>, pipeline| {
            pass.set_pipeline(&pipeline);
            bindings.set(pass);
            garden.pool.set_indices(pass);
            pass.multi_draw_indexed_indirect(&draws, 0, MESHES.into());
            Ok(())
        };
        let picture = canvas.draw_with_prepass(
            |pass| draw(pass, canvas.depth_pipeline(&depth)),
            |pass| draw(pass, canvas.pipeline(&lit)),
        )?;
        picture.save("gpu_driven.png")?;

        let arguments: Vec<DrawIndexedIndirectArgs> =
            bytemuck::pod_collect_to_vec(&gpu.read(&draws)?);
        let culled = arguments.iter().filter(|it| it.instance_count == 0).count();
        let kibibytes = garden.pool.used_bytes() / 1024;
        println!("{MESHES} meshes in {kibibytes} KiB, of which {culled} were culled");
        if culled == 0 {
            return Err("the compute pass has culled nothing".into());
        }
        picture.compare(&garden.reference(&canvas)?, "native fetch", 1)
    })
}

/// An indirect buffer with a draw for each mesh, which a compute pass has switched on or off.
fn cull(gpu: &Gpu, meshes: &[Mesh], bindings: &Bindings) -> Result<wgpu::Buffer> {
    let bounds = meshes.iter().map(|mesh| {
        let [lowest, highest] = mesh.bounds().map(|[x, y, z]| [x, y, z, 0.0]);
        scene::Bounds { lowest, highest }
    });
    let bounds = Storage::from_slice(&gpu.device, &bounds.collect::<Vec<_>>())?;
    let draws: Vec<_> = meshes.iter().map(Mesh::indirect_args).collect();
    let usage = BufferUsages::STORAGE | BufferUsages::INDIRECT | BufferUsages::COPY_SRC;
    let draws = gpu.buffer(&draws, usage);

    let program = Program::new(&gpu.device, &scene::cull::SHADER)?;
    let pipeline = gpu
        .device
        .create_compute_pipeline(&program.compute_descriptor());
    let group = scene::cull::wgpu_31::Group0 {
        bounds: &bounds,
        draws: &Storage::from_binding(&draws.as_entire_buffer_binding()),
    };
    let group = group.create(&gpu.device)?;
    gpu.submit(|encoder| {
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor::default());
        pass.set_pipeline(&pipeline);
        group.set(&mut pass);
        bindings.set(&mut pass);
        pass.dispatch_workgroups(studio::count(meshes).div_ceil(64), 1, 1);
        Ok(())
    })?;
    Ok(draws)
}
