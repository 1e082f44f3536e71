//! Ten thousand meshes of three layouts in one draw, against fixed-function fetch of floats.
//!
//! Every number is one that its format holds exactly, so the reference needs no decoder.

use bytemuck::{Pod, Zeroable};
use fastrand::Rng;
use gpu_tests::{Driver, Gpu};
use vertex_pull::{Fetch, Pack, Packed, VertexLayout, pull_shader};
use wgpu::{BufferUsages, PrimitiveTopology::TriangleList};

use crate::forest::{Hero, Tile};
use crate::glue::{Mesh, Pool, Program, Vertices};
use crate::rig;

#[derive(Clone, Copy, Pack)]
struct Rock {
    #[vertex(bits = 5, range = mesh)]
    position: [f32; 2],
    #[vertex(bits = 3, range = 0.0..1.0)]
    color: [f32; 4],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable, VertexLayout)]
#[vertex(location = 2)]
struct Object {
    transform: [f32; 4],
}

pull_shader!(mod scene = "pool_scene.wgsl",
    buffers = [pool(Packed<Rock>, Hero, Tile), per_mesh(Object)],
    defaults(color = [1, 0.5, 0, 1]),
    fallback = texture,
    pipelines(depth(entry = "vs_depth", fragment = none), lit(entry = "vs")),
);

const MESHES: u16 = 10_000;
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// Inserts a random mesh. Returns it with its vertices as floats, and its indices.
fn insert(gpu: &Gpu, pool: &mut Pool, rng: &mut Rng) -> (Mesh, Vec<Hero>, Vec<u32>) {
    let count = if rng.u8(..50) == 0 {
        150
    } else {
        rng.u32(3..9)
    };
    let low = rng.u8(..16);
    // The first triangle spans the mesh's bounds, whose steps are then whole numbers.
    let mut cells = vec![[0, 0], [31, 0], [0, 31]];
    cells.resize_with(count as usize, || [(); 2].map(|()| rng.u8(..32)));
    let tiles = cells.iter().map(|cell| Tile {
        position: cell.map(|it| it + low),
    });
    let tiles: Vec<_> = tiles.collect();
    let floats = tiles.iter().map(|tile| Hero {
        position: tile.position.map(f32::from),
        color: [(); 4].map(|()| f32::from(rng.u8(1..8)) / 8.0),
    });
    let mut floats: Vec<_> = floats.collect();
    let indices: Vec<_> = (0..3).chain((0..6).map(|_| rng.u32(..count))).collect();
    let mesh = match rng.u8(..3) {
        0 => {
            let rocks = floats
                .iter()
                .map(|&Hero { position, color }| Rock { position, color });
            pool.insert_packed(&gpu.queue, &rocks.collect::<Vec<_>>(), &indices)
        }
        1 => pool.insert(&gpu.queue, &floats, &indices),
        _ => {
            for vertex in &mut floats {
                vertex.color = [1.0, 0.5, 0.0, 1.0];
            }
            pool.insert(&gpu.queue, &tiles, &indices)
        }
    };
    (mesh.unwrap(), floats, indices)
}

fn render(gpu: &Gpu, draw: impl FnOnce(&mut wgpu::RenderPass<'_>)) -> Vec<u8> {
    gpu.render(FORMAT, [1024; 2], wgpu::Color::TRANSPARENT, draw)
}

/// Draws a triangle list whose every corner has its own transform, with the shader as it is written.
fn native(gpu: &Gpu, corners: &[[f32; 10]]) -> Vec<u8> {
    let buffer = gpu.buffer(bytemuck::cast_slice(corners), BufferUsages::VERTEX);
    let vertex = wgpu::VertexState {
        module: &gpu.module(include_str!("pool_scene.wgsl")),
        entry_point: Some("vs"),
        compilation_options: wgpu::PipelineCompilationOptions::default(),
        buffers: &[Some(wgpu::VertexBufferLayout {
            array_stride: 40,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x4, 2 => Float32x4],
        })],
    };
    let pipeline = gpu.pipeline(None, vertex, None, FORMAT, TriangleList);
    render(gpu, |pass| {
        pass.set_pipeline(&pipeline);
        pass.set_vertex_buffer(0, buffer.slice(..));
        pass.draw(0..corners.len().try_into().unwrap(), 0..1);
    })
}

fn draws_as_native_fetch_does(gpu: &Gpu, fetch: Fetch) {
    let program = Program::new(&gpu.device, &scene::lit::SHADER).unwrap();
    assert_eq!(program.fetch(), fetch);
    let rng = &mut Rng::with_seed(3);
    let mut pool = Pool::new(&program, 0).unwrap();
    // The meshes that are removed again leave holes in `all()`.
    let mut meshes: Vec<_> = (0..MESHES + 500)
        .map(|_| insert(gpu, &mut pool, rng))
        .collect();
    let mut objects = vec![Object::zeroed(); meshes.len()];
    _ = pool.slice();
    rng.shuffle(&mut meshes);
    for (mesh, ..) in meshes.split_off(MESHES.into()) {
        pool.remove(&gpu.queue, mesh).unwrap();
    }

    let mut corners = Vec::new();
    for (cell, (mesh, vertices, indices)) in (0..MESHES).zip(&meshes) {
        // Each mesh has ten pixels square to itself.
        let [x, y] = [cell % 100, cell / 100].map(|it| f32::from(it * 10) / 512.0 - 1.0);
        let [width, height] = [(); 2].map(|()| f32::from(rng.u8(4..7)) / 16384.0);
        let transform = [x, y, width, height];
        objects[mesh.id() as usize] = Object { transform };
        corners.extend(indices.iter().map(|&index| {
            let Hero { position, color } = vertices[index as usize];
            <[f32; 10]>::try_from([&position[..], &color, &transform].concat()).unwrap()
        }));
    }
    // A removed mesh that was still drawn would cover the others.
    for object in objects.iter_mut().filter(|it| it.transform[2] == 0.0) {
        object.transform = [-1.0, -1.0, 0.1, 0.1];
    }

    let objects = Vertices::new(&program, &gpu.queue, &objects).unwrap();
    let depth = Program::new(&gpu.device, &scene::depth::SHADER).unwrap();
    let buffers = scene::depth::wgpu_31::Buffers {
        pool: &pool,
        object: &objects,
    };
    let bindings = buffers.bind(&depth).unwrap();
    program.check_bindings(&bindings).unwrap();
    assert_eq!(scene::lit::SHADER.group_count(), 1);
    let layout = Some(program.pipeline_layout());
    let pipeline = gpu.pipeline(layout, program.vertex_state(), None, FORMAT, TriangleList);
    let pooled = render(gpu, |pass| {
        pass.set_pipeline(&pipeline);
        bindings.set(pass).unwrap();
        pool.set_indices(pass);
        pass.draw_indexed(pool.all(), 0, 0..1);
    });

    let expected = native(gpu, &corners);
    let covered = expected.chunks(4).filter(|pixel| pixel[3] > 0).count();
    assert!(covered > 5 * usize::from(MESHES), "{covered}");
    let pairs = pooled.chunks(4).zip(expected.chunks(4));
    assert_eq!(pairs.filter(|(a, b)| a != b).count(), 0);

    pool.compact(&gpu.queue).unwrap();
    let pipeline = program
        .pipeline(&gpu.queue)
        .targets([FORMAT])
        .build()
        .unwrap();
    let compacted = render(gpu, |pass| {
        pipeline.begin(pass, ()).draw_pool(&bindings).unwrap();
    });
    assert!(compacted == expected);
}

#[test]
fn ten_thousand_meshes_are_one_draw_on_a_default_device() {
    Driver::Vulkan.run(|_| draws_as_native_fetch_does(&rig::limited(|_| {}), Fetch::Storage));
}

#[test]
fn ten_thousand_meshes_are_one_draw_on_gles_3_0() {
    Driver::Gles30.run(|gpu| draws_as_native_fetch_does(gpu, Fetch::Texture));
}

#[test]
fn a_reload_gives_the_same_pool() {
    assert_eq!(scene::lit::reload().unwrap().shader(), scene::lit::SHADER);
    assert_eq!(
        scene::depth::reload().unwrap().shader(),
        scene::depth::SHADER
    );
}
