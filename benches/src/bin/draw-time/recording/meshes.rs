//! Draws that each have other buffers, or another slice of one buffer.

use anyhow::Result;
use bytemuck::cast_slice;
use vertex_pull::wgpu_31::{Bindings, Indices, Program};
use vertex_pull::{Fetch, Options};
use wgpu::{BufferUsages, IndexFormat, RenderPass};

use super::{DRAWS, LAYOUT, Race, buffer, triangles};
use crate::shaders;

const CORNERS: [u16; 3] = [0, 1, 2];

/// A mesh as a user of this crate keeps it.
struct Ours {
    pulled: Bindings,
    native: Bindings,
    indices: Indices,
}

/// A mesh as a user of wgpu alone keeps it.
struct Raw {
    group: wgpu::BindGroup,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
}

/// The draws take `count` meshes in turn.
pub fn each_its_own(race: &Race<'_>, count: u32) -> Result<()> {
    let gpu = race.gpu;
    let pulled = program(race, Fetch::Storage)?;
    let native = program(race, Fetch::Native)?;
    let mut ours = Vec::new();
    let mut raw = Vec::new();
    for number in 0..count {
        let vertices = triangles(gpu, &pulled, number..number + 1)?;
        let indices = gpu.buffer(cast_slice(&CORNERS), BufferUsages::INDEX);
        let mesh = Ours {
            pulled: pulled.bind([vertices.slice(..)])?,
            native: native.bind([vertices.slice(..)])?,
            indices: Indices::new(&pulled, &gpu.queue, &CORNERS)?,
        };
        raw.push(Raw {
            group: mesh.pulled.bind_group(0).expect("the shader pulls"),
            vertices: buffer(&vertices).clone(),
            indices,
        });
        ours.push(mesh);
    }
    let ours = || ours.iter().cycle().take(DRAWS as usize);
    let raw = || raw.iter().cycle().take(DRAWS as usize);
    let run = |way: &str, ours: super::Draws<'_>, raw: super::Draws<'_>| {
        race.run(&format!("draw of {count} meshes, {way}"), count, ours, raw)
    };

    let checked = gpu.checked_pipeline(&pulled)?;
    let unchecked = gpu.unchecked_pipeline(&pulled);
    let set_groups = |pass: &mut RenderPass<'_>| {
        pass.set_pipeline(&unchecked);
        for mesh in raw() {
            pass.set_bind_group(0, &mesh.group, &[]);
            pass.draw(0..3, 0..1);
        }
        Ok(())
    };
    run(
        "pulled",
        &|pass| {
            let mut recorder = checked.begin(pass, ());
            Ok(ours().try_for_each(|mesh| recorder.draw(&mesh.pulled, .., ..))?)
        },
        &set_groups,
    )?;
    run(
        "pulled and indexed",
        &|pass| {
            let mut recorder = checked.begin(pass, ());
            for mesh in ours() {
                recorder.draw_indexed(&mesh.pulled, &mesh.indices, .., 0, ..)?;
            }
            Ok(())
        },
        &|pass| {
            pass.set_pipeline(&unchecked);
            for mesh in raw() {
                pass.set_bind_group(0, &mesh.group, &[]);
                pass.set_index_buffer(mesh.indices.slice(..), IndexFormat::Uint16);
                pass.draw_indexed(0..3, 0, 0..1);
            }
            Ok(())
        },
    )?;

    let checked = gpu.checked_pipeline(&native)?;
    let own = gpu.own_pipeline(&native);
    run(
        "native",
        &|pass| {
            let mut recorder = checked.begin(pass, ());
            Ok(ours().try_for_each(|mesh| recorder.draw(&mesh.native, .., ..))?)
        },
        &|pass| {
            pass.set_pipeline(&own);
            for mesh in raw() {
                pass.set_vertex_buffer(0, mesh.vertices.slice(..));
                pass.draw(0..3, 0..1);
            }
            Ok(())
        },
    )?;

    let own = gpu.own_pipeline(&pulled);
    let set = |pass: &mut RenderPass<'_>| {
        pass.set_pipeline(&own);
        for mesh in ours() {
            mesh.pulled.set(pass)?;
            pass.draw(0..3, 0..1);
        }
        Ok(())
    };
    run("`set`", &set, &|pass| {
        pass.set_pipeline(&own);
        for mesh in raw() {
            // The range check: 11 bytes allow 3 vertices.
            pass.set_vertex_buffer(0, mesh.vertices.slice(..11));
            pass.set_bind_group(0, &mesh.group, &[]);
            pass.draw(0..3, 0..1);
        }
        Ok(())
    })?;
    run("`set`, over no range check", &set, &set_groups)
}

/// Each draw has another triangle of one buffer. By hand, nothing is set between the draws.
pub fn slices(race: &Race<'_>) -> Result<()> {
    let gpu = race.gpu;
    let program = program(race, Fetch::Storage)?;
    let vertices = triangles(gpu, &program, 0..DRAWS)?;
    let bindings = program.bind([vertices.slice(..)])?;
    let group = bindings.bind_group(0).expect("the shader pulls");
    let checked = gpu.checked_pipeline(&program)?;
    let unchecked = gpu.unchecked_pipeline(&program);
    let firsts = (0..DRAWS).map(|number| 3 * number);

    let raw = |pass: &mut RenderPass<'_>| {
        pass.set_pipeline(&unchecked);
        pass.set_bind_group(0, &group, &[]);
        for first in firsts.clone() {
            pass.draw(first..first + 3, 0..1);
        }
        Ok(())
    };
    let ranges = |pass: &mut RenderPass<'_>| {
        let mut recorder = checked.begin(pass, ());
        for first in firsts.clone() {
            recorder.draw(&bindings, first..first + 3, ..)?;
        }
        Ok(())
    };
    let slices = |pass: &mut RenderPass<'_>| {
        let mut recorder = checked.begin(pass, ());
        for first in firsts.clone().map(|first| first as usize) {
            recorder.draw(bindings.sliced([vertices.slice(first..first + 3)]), .., ..)?;
        }
        Ok(())
    };
    race.run("draw of a range of one buffer", DRAWS, &ranges, &raw)?;
    race.run("draw of a slice of one buffer", DRAWS, &slices, &raw)
}

fn program(race: &Race<'_>, fetch: Fetch) -> Result<Program> {
    let options = Options::new().fetch(fetch);
    race.gpu
        .program(&shaders::plain("position"), &[LAYOUT], &options)
}
