//! A visibility buffer. The first pass stores only which triangle of which mesh each pixel shows.
//! The second shades each pixel once, and its fragment stage loads that triangle from the pool,
//! whichever of three layouts the mesh has.
//!
//! The reference shades the meshes in the usual way, with native fetch of floats.

#[path = "../garden/mod.rs"]
mod garden;
#[path = "../studio/mod.rs"]
mod studio;

use std::process::ExitCode;

use garden::{Floats, Garden, Object, Rock, Shell};
use studio::{Canvas, Result};
use vertex_pull::wgpu_31::{Bindings, Program};
use vertex_pull::{Packed, pull_shader};

pull_shader!(mod scene = ["../studio/studio.wgsl", "../garden/garden.wgsl", "visibility.wgsl"],
    buffers = [pool(Packed<Rock>, Shell, Floats), per_mesh(Object)],
    defaults(color = [1, 1, 1]),
    load(load_index = indices(0), load_vertex = slot(0), load_object = slot(1)),
    fallback = texture,
    pipelines(
        ids(entry = "vs_ids", fragment = "fs_ids"),
        resolve(entry = "vs_screen", fragment = "fs_resolve"),
    ),
);

const IDS: wgpu::TextureFormat = wgpu::TextureFormat::Rg32Uint;

fn main() -> ExitCode {
    studio::run(|gpu| {
        let canvas = Canvas {
            samples: 1,
            ..Canvas::new(gpu)
        };
        let resolve = Program::new(&gpu.device, &scene::resolve::SHADER)?;
        let garden = Garden::new(gpu, &resolve, 40, 1.1, 12)?;
        let bindings = garden.bind(gpu, &resolve)?;

        let ids = draw_ids(&canvas, &garden, &bindings)?;
        let pipeline = canvas.pipeline(&resolve);
        let group = scene::resolve::wgpu_31::Group0 { visible_ids: &ids }.create(&gpu.device)?;
        let picture = canvas.draw(|pass| {
            pass.set_pipeline(&pipeline);
            group.set(pass);
            bindings.set(pass);
            pass.draw(0..3, 0..1);
            Ok(())
        })?;
        picture.save("visibility_buffer.png")?;
        picture.compare(&garden.reference(&canvas)?, "native fetch", 1)
    })
}

/// The visibility buffer.
fn draw_ids(canvas: &Canvas, garden: &Garden, bindings: &Bindings) -> Result<wgpu::TextureView> {
    let program = Program::new(&canvas.gpu.device, &scene::ids::SHADER)?;
    let pipeline = canvas.pipeline_for(&program, Some(IDS));
    canvas.draw_to_texture(IDS, |pass| {
        pass.set_pipeline(&pipeline);
        bindings.set(pass);
        for mesh in &garden.meshes {
            pass.draw(mesh.indices(), mesh.id()..mesh.id() + 1);
        }
        Ok(())
    })
}
