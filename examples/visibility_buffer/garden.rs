//! A field of rocks, shells and buds. No two have the same shape, and each
//! kind has its own layout.
//!
//! The reference draws them one by one, with native fetch of floats. Every stored position decodes
//! without rounding, so the reference has the very same triangles, and no edge covers other pixels.

use std::f32::consts::{PI, TAU};

use bytemuck::NoUninit;
use glam::{Vec2, Vec3, vec3};
use vertex_pull::packed::{Float16x4, Oct16, Snorm8x4, Unorm8x4};
use vertex_pull::wgpu_31::{Pool, Program};
use vertex_pull::{Pack, Shader, VertexLayout, pull_shader};
use wgpu::BufferUsages;

use crate::studio::{self, Canvas, Gpu, Picture, Point, Result, Surface};

/// 8 bytes, within the bounds of each rock. It has no colour.
#[derive(Pack)]
pub(crate) struct Rock {
    #[vertex(bits = 10, range = mesh)]
    position: Vec3,
    #[vertex(format = Oct16)]
    normal: Vec3,
}

/// 16 bytes.
#[repr(C)]
#[derive(Clone, Copy, NoUninit, VertexLayout)]
pub(crate) struct Shell {
    position: Float16x4,
    normal: Snorm8x4,
    color: Unorm8x4,
}

/// 36 bytes. The reference has every mesh in this form.
#[repr(C)]
#[derive(Clone, Copy, NoUninit, VertexLayout)]
pub(crate) struct Floats {
    position: [f32; 3],
    normal: [f32; 3],
    color: [f32; 3],
}

/// Where a mesh stands. Only the reference steps through these by instance.
#[repr(C)]
#[derive(Clone, Copy, NoUninit, VertexLayout)]
#[vertex(step = instance, location = 3)]
pub(crate) struct Object {
    center: [f32; 3],
    size: f32,
    tint: [f32; 3],
}

const NATIVE: Shader = pull_shader!(
    ["../studio/studio.wgsl", "garden.wgsl"],
    buffers = [Floats, Object],
    fetch = native
);

const MESHES: u16 = 40;
/// The rows of triangles in each mesh.
const ROWS: u16 = 12;

pub(crate) struct Garden {
    pub(crate) pool: Pool,
    /// By mesh id, as `decoded` is: no mesh is removed, so the ids count up from 0.
    pub(crate) objects: Vec<Object>,
    decoded: Vec<Vec<Floats>>,
    /// Every mesh is a grid with these indices.
    indices: Vec<u32>,
}

impl Garden {
    pub(crate) fn new(gpu: &Gpu, program: &Program) -> Result<Self> {
        let mut pool = Pool::builder(program).build()?;
        let grid = Surface::new(2 * ROWS, ROWS, |uv| uv.extend(0.0));
        let indices: Vec<_> = grid.indices.into_iter().map(u32::from).collect();
        let mut decoded = Vec::new();
        let mut objects = Vec::new();
        for number in 0..MESHES {
            let seed = f32::from(number);
            let points = Surface::new(2 * ROWS, ROWS, |uv| lump(seed, uv)).points;
            let insert = [insert_rock, insert_shell, insert_bud][usize::from(number % 3)];
            decoded.push(insert(gpu, &mut pool, &points, &indices)?);

            let spacing = 1.1 / f32::from(MESHES).sqrt();
            let at = Vec2::from_angle(seed * 2.399_963) * spacing * seed.sqrt();
            objects.push(Object {
                center: [at.x, 0.0, at.y],
                size: spacing * 1.1,
                tint: studio::hue(0.4 * at.length()).lerp(Vec3::ONE, 0.25).into(),
            });
        }
        Ok(Self {
            pool,
            objects,
            decoded,
            indices,
        })
    }

    pub(crate) fn reference(&self, canvas: &Canvas) -> Result<Picture> {
        let gpu = canvas.gpu;
        let program = Program::new(&gpu.device, &NATIVE)?;
        let vertices = gpu.buffer(&self.decoded.concat(), BufferUsages::VERTEX);
        let objects = gpu.buffer(&self.objects, BufferUsages::VERTEX);
        let indices = gpu.buffer(&self.indices, BufferUsages::INDEX);
        canvas.draw(|pass| {
            pass.set_pipeline(&canvas.plain_pipeline(&program));
            pass.set_vertex_buffer(0, vertices.slice(..));
            pass.set_vertex_buffer(1, objects.slice(..));
            pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
            let mut base_vertex = 0;
            for (id, vertices) in (0..).zip(&self.decoded) {
                pass.draw_indexed(0..studio::count(&self.indices), base_vertex, id..id + 1);
                base_vertex += i32::try_from(vertices.len())?;
            }
            Ok(())
        })
    }
}

/// A ball with ridges that depend on `seed`. It stays within the unit cube.
fn lump(seed: f32, uv: Vec2) -> Vec3 {
    let up = Vec2::from_angle(PI * uv.y);
    let around = Vec2::from_angle(TAU * uv.x);
    let ball = vec3(around.y * up.y, -up.x, around.x * up.y);
    let ridges = (3.0 * ball + vec3(1.7, 2.3, 3.1) * seed).map(f32::sin);
    ball * (0.75 + 0.08 * ridges.element_sum())
}

/// The numbers that a mesh's stored vertices stand for.
type Inserted = Result<Vec<Floats>>;

fn insert_rock(gpu: &Gpu, pool: &mut Pool, points: &[Point], indices: &[u32]) -> Inserted {
    // The rock is stretched to 1023 of these along each axis, so its 10 bits have that step.
    const STEP: f32 = 3.0 / 2048.0;
    let positions = || points.iter().map(|point| point.position);
    let lowest = positions().fold(Vec3::MAX, Vec3::min);
    let size = positions().fold(Vec3::MIN, Vec3::max) - lowest;
    let on_grid = |point: &Point| {
        let code = ((point.position - lowest) / size * 1023.0).round();
        (code + (lowest / STEP).round()) * STEP
    };

    let rocks = points.iter().map(|point| Rock {
        position: on_grid(point),
        normal: point.normal,
    });
    pool.insert_packed(&gpu.queue, &rocks.collect::<Vec<_>>(), indices)?;
    let floats = points.iter().map(|point| Floats {
        position: on_grid(point).into(),
        normal: Oct16::from(point.normal.to_array()).into(),
        color: [1.0; 3],
    });
    Ok(floats.collect())
}

fn insert_shell(gpu: &Gpu, pool: &mut Pool, points: &[Point], indices: &[u32]) -> Inserted {
    let shells = points.iter().map(|point| Shell {
        position: point.position.extend(0.0).to_array().into(),
        normal: point.normal.extend(0.0).to_array().into(),
        color: studio::hue(point.uv.y).extend(1.0).to_array().into(),
    });
    let shells: Vec<_> = shells.collect();
    let three = |[x, y, z, _]: [f32; 4]| [x, y, z];
    let floats = shells.iter().map(|shell| Floats {
        position: three(shell.position.into()),
        normal: three(shell.normal.into()),
        color: three(shell.color.into()),
    });
    pool.insert(&gpu.queue, &shells, indices)?;
    Ok(floats.collect())
}

fn insert_bud(gpu: &Gpu, pool: &mut Pool, points: &[Point], indices: &[u32]) -> Inserted {
    let floats = points.iter().map(|point| Floats {
        position: point.position.into(),
        normal: point.normal.into(),
        color: [0.1 + point.uv.y, 0.3 + 0.7 * point.uv.y, point.uv.y],
    });
    let floats: Vec<_> = floats.collect();
    pool.insert(&gpu.queue, &floats, indices)?;
    Ok(floats)
}
