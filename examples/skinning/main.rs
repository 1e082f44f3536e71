//! Skins a mesh in a compute pass, straight into packed vertices of 12 bytes, and draws those.
//!
//! The reference is the same skinning on the CPU, against which every stored vertex is checked.

mod arm;
#[path = "../studio/mod.rs"]
mod studio;

use std::process::ExitCode;

use arm::Pose;
use glam::{Mat4, Vec3};
use studio::{Canvas, Gpu, Result};
use vertex_pull::packed::{Oct8, Oct16, Snorm16x3, Unorm8x2, Unorm8x4};
use vertex_pull::wgpu_31::Program;
use vertex_pull::{Shader, VertexLayout, pull_shader};
use wgpu::BufferUsages;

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

const SKIN: Shader = pull_shader!(
    "skin.wgsl",
    load(load_rest = Rest),
    store(store_skinned = Skinned)
);
const DRAW: Shader = pull_shader!(["../studio/studio.wgsl", "anemone.wgsl"]);

fn main() -> ExitCode {
    studio::run(|gpu| {
        let surface = arm::surface();
        let rest: Vec<_> = surface.points.iter().map(arm::rest).collect();
        let painted: Vec<_> = surface.points.iter().map(arm::painted).collect();
        let pose = arm::pose(studio::count(&rest));

        let skinned = gpu.buffer(&painted, BufferUsages::STORAGE | BufferUsages::COPY_SRC);
        skin(
            gpu,
            &gpu.buffer(&rest, BufferUsages::STORAGE),
            &pose,
            &skinned,
        )?;

        let canvas = Canvas::new(gpu);
        let program = Program::new(&gpu.device, &DRAW)?;
        let mesh = program.bind(&[skinned.slice(..)])?;
        let picture = canvas.draw(|pass| {
            pass.set_pipeline(&canvas.pipeline(&program));
            mesh.set(pass);
            surface.draw(gpu, pass, 7);
            Ok(())
        })?;
        picture.save("skinning.png")?;

        check(
            bytemuck::cast_slice(&gpu.read(&skinned)?),
            &rest,
            &painted,
            &pose,
        )
    })
}

fn skin(gpu: &Gpu, rest: &wgpu::Buffer, pose: &Pose, skinned: &wgpu::Buffer) -> Result {
    let program = Program::new(&gpu.device, &SKIN)?;
    let pipeline = gpu
        .device
        .create_compute_pipeline(&program.compute_descriptor());
    let uniform = gpu.buffer(&[*pose], BufferUsages::UNIFORM);
    let uniform = wgpu::BindGroupEntry {
        binding: 0,
        resource: uniform.as_entire_binding(),
    };
    // The buffers go in the order of the accessors in `pull_shader!`.
    let bindings = program
        .bindings()
        .buffers(&[rest.slice(..), skinned.slice(..)])
        .group(0, &[uniform])
        .build()?;
    gpu.submit(|encoder| {
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor::default());
        pass.set_pipeline(&pipeline);
        bindings.set(&mut pass);
        pass.dispatch_workgroups(pose.vertices.div_ceil(64), 1, 1);
        Ok(())
    })
}

/// Holds what was stored to the precision of its formats: one step of `Snorm16`, 1° for `Oct8`.
fn check(stored: &[Skinned], rest: &[Rest], painted: &[Skinned], pose: &Pose) -> Result {
    let mut steps = 0f32;
    let mut degrees = 0f32;
    let mut repainted = 0;
    for ((stored, rest), painted) in stored.iter().zip(rest).zip(painted) {
        let [a, b] = rest
            .joints
            .map(|it| Mat4::from_cols_array(&pose.bones[usize::from(it)]));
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
