//! Tiles on one `grid` meet without cracks.

use std::array;

use gpu_tests::{Driver, Gpu, probe};
use vertex_pull::wgpu_31::{Pool, Program};
use vertex_pull::{
    Attribute, BitField, Fetch, Layout, MeshData, Options, Pack, Packed, StepMode, VertexLayout,
    compile,
};

use super::cases;
use super::exact::noise;
use crate::noise::Noise;

const STEP: f32 = 1.0 / 1024.0;

#[derive(Pack)]
struct Near {
    #[vertex(bits = 16, grid = STEP)]
    position: [f32; 3],
}

/// Other widths at other bits, with ranges before and after the origin.
#[derive(Pack)]
struct Far {
    #[vertex(bits = 5, range = mesh, location = 1)]
    before: f32,
    #[vertex(bits = [17, 32, 21], grid = STEP, location = 0)]
    position: [f32; 3],
    #[vertex(bits = 3, grid = 2, location = 2)]
    after: f32,
}

/// `w` is arithmetic that a compiler may fuse with the decoding, as a camera's is.
const WGSL: &str = "
    struct Seen { @builtin(position) at: vec4f, @location(0) @interpolate(flat) bits: vec4u }
    @vertex fn vs(@location(0) p: vec3f) -> Seen {
        let w = dot(p - vec3(1000.3, -7.1, 0.01), vec3(0.3, 0.7, -1.1)) + p.x * 1.7;
        return Seen(vec4f(0, 0, 0, 1), bitcast<vec4u>(vec4(p, w)));
    }
    @fragment fn fs(seen: Seen) -> @location(0) vec4u { return seen.bits; }";

const TILES: usize = 4;

const RUNS: [(Driver, Fetch); 3] = [
    (Driver::Vulkan, Fetch::Storage),
    (Driver::Gl, Fetch::Storage),
    (Driver::Gles30, Fetch::Texture),
];

/// Up to a million units from zero, where an `f32` is coarser than the grid. Often a tie, or zero.
fn any_number(noise: &mut Noise) -> f32 {
    let reach = noise.pick(&[0.0, 1.0, 300.0, 16_384.0, 1e6]);
    let number = ((2.0 * noise.fraction() - 1.0) * reach) as f32;
    let tie = ((number / STEP).floor() + 0.5) * STEP;
    noise.pick(&[number, tie])
}

fn check(gpu: &Gpu, fetch: Fetch, layouts: &[Layout<'_>]) {
    let options = Options::new().fetch(fetch);
    let compiled = compile(WGSL, &[Layout::pool(layouts)], &options).unwrap();
    let program = Program::new(&gpu.device, &compiled.shader()).unwrap();
    let mut pool = Pool::new(&program, 0).unwrap();

    let noise = &mut noise();
    let mut shared = vec![[0.0, -0.0, -0.1 * STEP]];
    shared.extend((0..cases(100)).map(|_| [(); 3].map(|()| any_number(noise))));
    let mut meshes = Vec::new();
    for point in &shared {
        for tile in 0..TILES {
            let other =
                array::from_fn(|axis| point[axis] + (noise.fraction() * 120.0 - 60.0) as f32);
            let data = if tile % layouts.len() == 0 {
                MeshData::pack(&[other, *point].map(|position| Near { position }), &[1])
            } else {
                let far = |position| Far {
                    before: 7.0,
                    position,
                    after: 90.0,
                };
                MeshData::pack(&[other, *point].map(far), &[1])
            };
            let data = MeshData::from_bytes(&data.unwrap().to_bytes()).unwrap();
            meshes.push(pool.insert_data(&gpu.queue, &data).unwrap());
        }
    }

    let bindings = program.bind([pool.slice()]).unwrap();
    let layout = Some(program.pipeline_layout());
    let pipeline = probe::pipeline(gpu, layout, program.vertex_state(), None);
    let seen = probe::capture(gpu, [TILES as u32, shared.len() as u32], |pass| {
        pass.set_pipeline(&pipeline);
        bindings.set(pass).unwrap();
        pool.set_indices(pass);
        for (row, tiles) in (0..).zip(meshes.chunks(TILES)) {
            for (column, &mesh) in (0..).zip(tiles) {
                probe::aim(pass, [column, row], 1);
                pass.draw_indexed(pool.indices(mesh).unwrap(), 0, 0..1);
            }
        }
    });

    let seen: Vec<[u32; 4]> = bytemuck::cast_vec(seen);
    for (point, tiles) in shared.iter().zip(seen.chunks(TILES)) {
        // Adding 0 turns −0 into 0.
        let nearest = point.map(|it| ((it / STEP).round_ties_even() * STEP + 0.0).to_bits());
        assert_eq!(tiles[0][..3], nearest, "{point:?}");
        assert_eq!(tiles, [tiles[0]; TILES], "{point:?}");
    }
}

#[test]
fn a_position_that_tiles_share_has_the_same_bits_in_each() {
    let layouts = [Packed::<Near>::LAYOUT, Packed::<Far>::LAYOUT];
    for (driver, fetch) in RUNS {
        driver.run(|gpu| {
            check(gpu, fetch, &layouts[..1]);
            check(gpu, fetch, &layouts);
        });
    }
}

/// Draws 4 × 4 tiles of 8 × 8 crooked squares around `center`, from above. Returns the pixels that no
/// tile covers.
fn sky(gpu: &Gpu, fetch: Fetch, position: BitField, center: f64) -> usize {
    const TARGET: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
    let wgsl = format!(
        "@vertex fn vs(@location(0) p: vec2f) -> @builtin(position) vec4f {{
            return vec4((p - {center:?}) / 15, 0, 1);
        }}
        @fragment fn fs() -> @location(0) vec4f {{ return vec4(1); }}"
    );
    let attributes = [Attribute::packed(0, position, 0)];
    let layouts = [Layout::new(2, StepMode::Vertex, &attributes)];
    let compiled = compile(
        &wgsl,
        &[Layout::pool(&layouts)],
        &Options::new().fetch(fetch),
    )
    .unwrap();
    let program = Program::new(&gpu.device, &compiled.shader()).unwrap();
    let mut pool = Pool::new(&program, 0).unwrap();

    let noise = &mut noise();
    let mut node =
        |at: usize| center - 16.0 + f64::from(at as u32) + 0.4 * (noise.fraction() - 0.5);
    let nodes: [[_; 33]; 33] = array::from_fn(|y| array::from_fn(|x| [node(x), node(y), 0.0, 1.0]));
    let squares = (0..64).map(|it| it / 8 * 9 + it % 8);
    let indices: Vec<_> = squares
        .flat_map(|it| [0, 1, 9, 9, 1, 10].map(|step| it + step))
        .collect();
    for tile in 0..16 {
        let value = |vertex: usize, _| nodes[tile / 4 * 8 + vertex / 9][tile % 4 * 8 + vertex % 9];
        let data = MeshData::from_values(&layouts[0], 81, value, &indices).unwrap();
        pool.insert_data(&gpu.queue, &data).unwrap();
    }

    let bindings = program.bind([pool.slice()]).unwrap();
    let pipeline = program.pipeline(&gpu.queue).targets([TARGET]);
    let pipeline = pipeline.build().unwrap();
    let pixels = gpu.render(TARGET, [512; 2], wgpu::Color::TRANSPARENT, |pass| {
        pipeline.begin(pass, ()).draw_pool(&bindings).unwrap();
    });
    pixels.chunks(4).filter(|pixel| pixel[3] == 0).count()
}

#[test]
fn a_terrain_on_a_grid_shows_no_sky_where_mesh_ranges_crack() {
    let fields = [
        BitField::grid(&[8, 8], 1.0 / 16.0),
        BitField::mesh_range(&[8, 8]),
    ];
    for (driver, fetch) in RUNS {
        driver.run(|gpu| {
            for center in [0.0, 100_000.0] {
                let [on_grid, in_ranges] = fields.map(|it| sky(gpu, fetch, it, center));
                assert!(on_grid == 0 && in_ranges > 0, "{on_grid}, {in_ranges}");
            }
        });
    }
}
