//! Skins a mesh in a compute pass, straight into packed vertices of 12 bytes, and draws those.
//!
//! The reference is the same skinning on the CPU, against which every stored vertex is checked.

mod arm;
#[path = "../studio/mod.rs"]
mod studio;

use std::process::ExitCode;

use glam::Vec3;
use skin::Pose;
use studio::{Canvas, Gpu, Result};
use vertex_pull::packed::{Oct8, Oct16, Snorm16x3, Unorm8x2, Unorm8x4};
use vertex_pull::wgpu_31::{Indices, Program, Uniform, Vertices};
use vertex_pull::{VertexLayout, pull_shader};

#[repr(C)]
#[derive(Clone, Copy, bytemuck::NoUninit, VertexLayout)]
struct Rest {
    position: [f32; 3],
    normal: Oct16,
    joints: [u8; 2],
    weights: Unorm8x2,
}

#[repr(C)]
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable, VertexLayout)]
struct Skinned {
    position: Snorm16x3,
    normal: Oct8,
    color: Unorm8x4,
}

pull_shader!(mod skin = "skin.wgsl", types = glam, load(load_rest = Rest), store(store_skinned = Skinned));
pull_shader!(mod anemone = ["../studio/studio.wgsl", "anemone.wgsl"]);

fn main() -> ExitCode {
    studio::run(|gpu| {
        let Gpu { device, queue, .. } = gpu;
        let surface = arm::surface();
        let rest: Vec<_> = surface.points.iter().map(arm::rest).collect();
        let painted: Vec<_> = surface.points.iter().map(arm::painted).collect();
        let pose = arm::pose(studio::count(&rest));

        let program = Program::new(device, &skin::SHADER)?;
        let pipeline = skin::wgpu_31::pipeline(&program, queue).build()?;
        let skinned = &Vertices::new(&program, queue, &painted)?;
        let buffers = skin::wgpu_31::Buffers {
            load_rest: &Vertices::new(&program, queue, &rest)?,
            store_skinned: skinned,
        };
        let buffers = buffers.bind(&program)?;
        let bones = &Uniform::new(device, &pose)?;
        let group = skin::wgpu_31::Group0 { pose: bones }.create(device)?;
        gpu.submit(|encoder| {
            let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor::default());
            Ok(pipeline
                .begin(&mut pass, &group)
                .dispatch(&buffers, pose.vertices)?)
        })?;

        let canvas = Canvas::new(gpu);
        let program = Program::new(device, &anemone::SHADER)?;
        let pipeline = canvas.pipeline(anemone::wgpu_31::pipeline(&program, queue))?;
        let arm = anemone::wgpu_31::Buffers { skinned }.bind(&program)?;
        let indices = Indices::new(&program, queue, &surface.indices)?;
        let picture = canvas.draw(|pass| {
            Ok(pipeline
                .begin(pass, ())
                .draw_indexed(&arm, &indices, .., 0, 0..7)?)
        })?;
        picture.save("skinning.png")?;

        let stored = gpu.read(skinned.buffer().ok_or("the vertices are in a texture")?)?;
        let stored = bytemuck::cast_slice(&stored[..size_of_val(&painted[..])]);
        check(stored, &rest, &painted, &pose)
    })
}

/// Holds what was stored to the precision of its formats: one step of `Snorm16`, 1° for `Oct8`.
fn check(stored: &[Skinned], rest: &[Rest], painted: &[Skinned], pose: &Pose) -> Result {
    let mut steps = 0f32;
    let mut degrees = 0f32;
    let mut repainted = 0;
    for ((stored, rest), painted) in stored.iter().zip(rest).zip(painted) {
        let [a, b] = rest.joints.map(|it| pose.bones[usize::from(it)]);
        let [of_a, of_b] = rest.weights.into();
        if (of_a + of_b - 1.0).abs() > f32::EPSILON {
            return Err(format!("the weights {of_a} and {of_b} do not add up to 1").into());
        }
        let bone = a * of_a + b * of_b;
        let position = (bone * Vec3::from_array(rest.position).extend(1.0)).truncate();
        let normal = (bone * Vec3::from_array(rest.normal.into()).extend(0.0)).truncate();

        let miss = position - Vec3::from_array(stored.position.into());
        steps = steps.max(miss.abs().max_element() * f32::from(i16::MAX));
        let angle = normal.angle_between(Vec3::from_array(stored.normal.into()));
        degrees = degrees.max(angle.to_degrees());
        repainted += usize::from(stored.color != painted.color);
    }
    let verdict = format!(
        "{} vertices: positions within {steps:.2} steps of the CPU's, normals within \
         {degrees:.2}°, {repainted} colours changed",
        stored.len()
    );
    if steps > 1.0 || degrees > 1.0 || repainted > 0 {
        return Err(verdict.into());
    }
    println!("{verdict}");
    Ok(())
}
