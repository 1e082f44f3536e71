//! A visibility buffer. One draw stores only which of a pool's triangles each pixel shows. A second
//! pass shades each pixel once, and its fragment stage loads that triangle from the pool, whichever
//! of three layouts the mesh has.
//!
//! The reference shades the meshes in the usual way, with native fetch of floats.

mod garden;
#[path = "../studio/mod.rs"]
mod studio;

use std::process::ExitCode;

use garden::{Floats, Garden, Object, Rock, Shell};
use studio::{Canvas, Gpu};
use vertex_pull::wgpu_31::{Program, Vertices};
use vertex_pull::{Packed, pull_shader};

pull_shader!(mod scene = ["../studio/studio.wgsl", "garden.wgsl", "visibility.wgsl"],
    buffers = [pool(Packed<Rock>, Shell, Floats), per_mesh(Object)],
    defaults(color = [1, 1, 1]),
    load(load_index = indices(0), mesh_of = mesh_id(0), load_vertex = slot(0), load_object = slot(1)),
    fallback = texture,
    pipelines(
        mark(entry = "vs_mark", fragment = "fs_mark"),
        resolve(entry = "vs_screen", fragment = "fs_resolve"),
    ),
);

const TRIANGLES: wgpu::TextureFormat = wgpu::TextureFormat::R32Uint;

fn main() -> ExitCode {
    studio::run(|gpu| {
        let Gpu { device, queue, .. } = gpu;
        let canvas = Canvas {
            samples: 1,
            ..Canvas::new(gpu)
        };
        let program = Program::new(device, &scene::mark::SHADER)?;
        let mark = scene::mark::wgpu_31::pipeline(&program, queue);
        let mark = mark.targets([TRIANGLES]).depth(studio::DEPTH).build()?;
        let program = Program::new(device, &scene::resolve::SHADER)?;
        let resolve = canvas.pipeline(scene::resolve::wgpu_31::pipeline(&program, queue))?;

        let garden = Garden::new(gpu, &program)?;
        let pool = &garden.pool;
        let object = &Vertices::new(&program, queue, &garden.objects)?;
        let meshes = scene::wgpu_31::Buffers { pool, object }.bind(&program)?;

        let triangles = &canvas.draw_to_texture(TRIANGLES, |pass| {
            Ok(mark.begin(pass, ()).draw(&meshes, pool.all(), ..)?)
        })?;
        let group = scene::resolve::wgpu_31::Group0 { triangles }.create(device)?;
        let picture =
            canvas.draw(|pass| Ok(resolve.begin(pass, &group).draw(&meshes, 0..3, ..)?))?;
        picture.save("visibility_buffer.png")?;
        picture.compare(&garden.reference(&canvas)?, "native fetch", 1)
    })
}
