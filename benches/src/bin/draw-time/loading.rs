//! The CPU's time to load a scene: packing vertices, inserting meshes and making bind groups.

use std::hint::black_box;

use anyhow::{Result, ensure};
use bytemuck::cast_slice;
use vertex_pull::wgpu_31::{Pool, Program, Uniform};
use vertex_pull::{Layout, Options, Packed, VertexLayout as _, pull_shader};
use wgpu::BufferUsages;

use crate::duels::{Duels, cost};
use crate::gpu::{Gpu, texture};
use crate::noise::Noise;
use crate::scene::meshes::{Grid, Large, Mesh, Rock};
use crate::shaders;
use crate::shifts::{self, Face};

const MESHES: u16 = 10_000;
const GROUPS: u32 = 1000;

pull_shader!(mod material = "shaders/material.wgsl");

pub fn run(gpu: &Gpu, rounds: usize) -> Result<()> {
    let duels = Duels::new("Loading", rounds);
    pack(&duels)?;
    insert(gpu, &duels)?;
    create_groups(gpu, &duels)
}

fn pack(duels: &Duels) -> Result<()> {
    const FACES: u32 = 100_000;
    let mut noise = Noise::new(1);
    let face = |_| Face {
        cell: [(); 3].map(|()| noise.bits().to_le_bytes()[0] % 70),
        side: noise.bits().to_le_bytes()[0] % 6,
        light: noise.unit(),
        texture: noise.bits(),
    };
    let faces: Vec<_> = (0..FACES).map(face).collect();
    let ours = || -> Vec<_> {
        black_box(&faces)
            .iter()
            .copied()
            .map(Packed::clamped)
            .collect()
    };
    let by_hand = || -> Vec<_> {
        black_box(&faces)
            .iter()
            .copied()
            .map(shifts::face)
            .collect()
    };
    ensure!(
        cast_slice::<_, u8>(&ours()) == cast_slice::<_, u8>(&by_hand()),
        "faces are packed differently"
    );
    duels.run(
        "voxel face that is packed",
        FACES,
        &|| Ok(cost(|| Ok(black_box(ours())))?.1),
        &|| Ok(cost(|| Ok(black_box(by_hand())))?.1),
    )
}

/// By hand, a mesh is two calls of `write_buffer`. Both sides have made room before, and both wait
/// for the device.
fn insert(gpu: &Gpu, duels: &Duels) -> Result<()> {
    let meshes: Vec<_> = (0..MESHES)
        .map(|number| Mesh::new(number, Grid(10, 10), 1))
        .collect();
    let total = |size: fn(&Mesh) -> usize| meshes.iter().map(size).sum::<usize>() as u64;
    let vertex_bytes = total(|mesh| size_of_val(&*mesh.vertices));
    let indices = total(|mesh| mesh.indices.len());
    let layouts = [Large::LAYOUT, Packed::<Rock>::LAYOUT];
    let layout = Layout::pool(&layouts);
    let program = gpu.program(&shaders::plain("scene"), &[layout], &Options::new())?;
    let queue = &gpu.queue;

    let time = |work: &mut dyn FnMut() -> Result<()>| {
        gpu.finish([])?;
        cost(|| work().and_then(|()| gpu.finish([]))).map(|((), cost)| cost)
    };
    let ours = |is_packed: bool| {
        let mut pool = Pool::new(&program, 0)?;
        pool.reserve(queue, MESHES.into(), vertex_bytes, indices)?;
        time(&mut || {
            for mesh in &meshes {
                if is_packed {
                    pool.insert_packed(queue, &mesh.vertices, &mesh.indices)?;
                } else {
                    pool.insert(queue, cast_slice::<_, Large>(&mesh.vertices), &mesh.indices)?;
                }
            }
            let _sent = pool.slice();
            Ok(())
        })
    };
    let by_hand = |is_packed: bool| {
        let usage = BufferUsages::VERTEX | BufferUsages::INDEX;
        let sizes = [vertex_bytes, 4 * indices];
        let mut buffers = sizes.map(|size| (gpu.empty_buffer(size, usage), 0));
        let mut append = |which: usize, bytes: &[u8]| {
            let (buffer, end) = &mut buffers[which];
            queue.write_buffer(buffer, *end, bytes);
            *end += bytes.len() as u64;
        };
        time(&mut || {
            for mesh in &meshes {
                if is_packed {
                    append(0, cast_slice(&shifts::rocks(&mesh.vertices).0));
                } else {
                    append(0, cast_slice(&mesh.vertices));
                }
                append(1, cast_slice(&mesh.indices));
            }
            Ok(())
        })
    };
    let count = MESHES.into();
    duels.run(
        "mesh of 100 vertices that is inserted",
        count,
        &|| ours(false),
        &|| by_hand(false),
    )?;
    duels.run(
        "such mesh that is packed into 12 bytes and inserted",
        count,
        &|| ours(true),
        &|| by_hand(true),
    )
}

/// By hand, the layout is made once. A pipeline's layout is alive meanwhile, as in a renderer.
fn create_groups(gpu: &Gpu, duels: &Duels) -> Result<()> {
    let device = &gpu.device;
    let program = Program::new(device, &material::SHADER)?;
    let layout = program
        .bind_group_layout(0)
        .expect("the shader has that group");
    let tint = gpu.buffer(&[0; 16], BufferUsages::UNIFORM);
    let albedo = texture(
        device,
        wgpu::TextureFormat::Rgba8Unorm,
        wgpu::TextureUsages::TEXTURE_BINDING,
    );
    let linear = device.create_sampler(&wgpu::SamplerDescriptor::default());
    let typed = Uniform::from_binding(&tint.as_entire_buffer_binding());
    let group = || material::wgpu_31::Group0 {
        tint: &typed,
        albedo: &albedo,
        linear: &linear,
    };
    let by_hand = |_| {
        let entry = |binding, resource| wgpu::BindGroupEntry { binding, resource };
        let entries = [
            entry(0, tint.as_entire_binding()),
            entry(1, wgpu::BindingResource::TextureView(&albedo)),
            entry(2, wgpu::BindingResource::Sampler(&linear)),
        ];
        device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("material"),
            layout,
            entries: &entries,
        })
    };
    duels.run(
        "`GroupN::create`, of a buffer, a texture and a sampler",
        GROUPS,
        &|| {
            let groups = (0..GROUPS).map(|_| Ok(group().create(device)?));
            Ok(cost(|| groups.collect::<Result<Vec<_>>>())?.1)
        },
        &|| Ok(cost(|| Ok((0..GROUPS).map(by_hand).collect::<Vec<_>>()))?.1),
    )
}
