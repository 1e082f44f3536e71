//! What a pool makes of the numbers that it packs.

use std::array;

use gpu_tests::{Driver, Gpu, probe};
use vertex_pull::wgpu_31::{ErrorKind, Pool, Program};
use vertex_pull::{Fetch, Layout, Options, Pack, Packed, VertexLayout, compile};

use super::cases;
use super::exact::{any_ends, noise};

const WGSL: &str = "
    struct Seen { @builtin(position) at: vec4f, @location(0) @interpolate(flat) bits: vec4u }
    @vertex fn vs(@location(0) position: vec4f) -> Seen {
        return Seen(vec4f(0, 0, 0, 1), bitcast<vec4u>(position));
    }
    @fragment fn fs(seen: Seen) -> @location(0) vec4u { return seen.bits; }";

fn program<T: Pack>(gpu: &Gpu, fetch: Fetch) -> Program {
    let layouts = [Packed::<T>::LAYOUT];
    let options = Options::new().fetch(fetch);
    let compiled = compile(WGSL, &[Layout::pool(&layouts)], &options).unwrap();
    Program::new(&gpu.device, &compiled.shader()).unwrap()
}

/// Draws the lowest, the highest and one other vertex of random meshes.
fn check_ends<T: Pack + 'static>(
    gpu: &Gpu,
    fetch: Fetch,
    widths: [u32; 4],
    vertex: fn([f32; 4]) -> T,
) {
    let noise = &mut noise();
    let mut ends = vec![[[-1.1, 1.0]; 4], [[-0.3, 0.1]; 4], [[0.7, 0.7]; 4]];
    ends.extend((0..cases(60)).map(|_| [(); 4].map(|()| any_ends(noise))));

    let program = program::<T>(gpu, fetch);
    let mut pool = Pool::new(&program, 0).unwrap();
    let mut meshes = Vec::new();
    for ends in ends {
        let [low, high] = [0, 1].map(|end| ends.map(|it| it[end]));
        let between = array::from_fn(|at| low[at] + (high[at] - low[at]) * noise.fraction() as f32);
        let positions = [low, high, between];
        let mesh = pool.insert_packed(&gpu.queue, &positions.map(vertex), &[0, 1, 2]);
        meshes.push((mesh.unwrap(), positions));
    }
    let bindings = program.bind([pool.slice()]).unwrap();
    let layout = Some(program.pipeline_layout());
    let pipeline = probe::pipeline(gpu, layout, program.vertex_state(), None);
    let seen = probe::capture(gpu, [3, meshes.len() as u32], |pass| {
        pass.set_pipeline(&pipeline);
        bindings.set(pass).unwrap();
        pool.set_indices(pass);
        for (row, (mesh, _)) in (0..).zip(&meshes) {
            for (column, index) in (0..).zip(pool.indices(*mesh).unwrap()) {
                probe::aim(pass, [column, row], 1);
                pass.draw_indexed(index..index + 1, 0, 0..1);
            }
        }
    });

    let seen: Vec<[f32; 4]> = bytemuck::cast_vec(seen);
    for ((mesh, [low, high, between]), seen) in meshes.iter().zip(seen.chunks(3)) {
        assert_eq!(seen[..2], [*low, *high]);
        assert_eq!(
            pool.bounds(*mesh).unwrap(),
            [low, high].map(|it| [it[0], it[1], it[2]])
        );
        for (at, width) in widths.into_iter().enumerate() {
            let [low, high] = [low[at], high[at]].map(f64::from);
            let half_step = 0.5 * (high - low) / (f64::from(width).exp2() - 1.0);
            let rounding = 4.0 * f64::from(f32::EPSILON) * (low.abs() + high.abs());
            let miss = f64::from(seen[2][at] - between[at]).abs();
            assert!(miss <= half_step + rounding, "{seen:?} for {between:?}");
        }
    }
}

#[test]
fn both_ends_of_a_mesh_range_are_exact() {
    #[derive(Pack)]
    struct Narrow(#[vertex(bits = [10, 14, 1, 8], range = mesh)] [f32; 4]);

    #[derive(Pack)]
    struct Wide(#[vertex(bits = [16, 24, 32, 25], range = mesh)] [f32; 4]);

    let runs = [
        (Driver::Vulkan, Fetch::Storage),
        (Driver::Gl, Fetch::Storage),
        (Driver::Gles30, Fetch::Texture),
    ];
    for (driver, fetch) in runs {
        driver.run(|gpu| {
            check_ends(gpu, fetch, [10, 14, 1, 8], Narrow);
            check_ends(gpu, fetch, [16, 24, 32, 25], Wide);
        });
    }
}

#[test]
fn a_pool_refuses_a_number_that_does_not_fit() {
    #[derive(Clone, Copy, Pack)]
    struct Vertex {
        #[vertex(bits = 8, range = mesh)]
        position: [f32; 4],
        #[vertex(bits = 10, range = -1.0..=1.0)]
        sway: f32,
        #[vertex(bits = 8)]
        material: u16,
        #[vertex(format = Oct16)]
        normal: [f32; 3],
        #[vertex(format = Unorm8, clamp)]
        light: f32,
    }
    type Spoil = fn(&mut Vertex);
    let faults: [(Spoil, &str); 5] = [
        (
            |it| it.sway = 50.0,
            "`sway` of vertex 1 has the number 50, but its bits hold only -1..=1. Change",
        ),
        (
            |it| it.material = 300,
            "`material` of vertex 1 has the number 300, but its bits hold only 0..=255. Change",
        ),
        (
            |it| it.normal[1] = f32::NAN,
            "`normal` of vertex 1 is stored as a direction",
        ),
        (
            |it| it.position[2] = f32::INFINITY,
            "`position` of vertex 1 has the number inf",
        ),
        (
            |it| it.position[0] = f32::MAX,
            "`position` of the mesh are further apart than an `f32` holds",
        ),
    ];
    let good = Vertex {
        position: [-1e38, 0.0, 0.0, 0.0],
        sway: 1.0001,
        material: 255,
        normal: [0.0, 1.0, 0.0],
        light: 7.0,
    };

    let gpu = Gpu::vulkan();
    let mut pool = Pool::new(&program::<Vertex>(gpu, Fetch::Storage), 0).unwrap();
    let mesh = pool.insert_packed(&gpu.queue, &[good; 2], &[]).unwrap();
    let before = (pool.used_bytes(), pool.bounds(mesh));
    for (spoil, message) in faults {
        let mut vertices = [good; 2];
        spoil(&mut vertices[1]);
        let inserted = pool.insert_packed(&gpu.queue, &vertices, &[]);
        let written = pool.write_packed(&gpu.queue, mesh, &vertices);
        for error in [inserted.unwrap_err(), written.unwrap_err()] {
            assert_eq!(error.kind(), ErrorKind::Value);
            assert!(error.to_string().contains(message), "{error}");
        }
    }
    assert_eq!((pool.used_bytes(), pool.bounds(mesh)), before);
}
