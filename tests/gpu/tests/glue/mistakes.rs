//! Mistakes at the draw. Each gives an error or the right picture, and never a silent wrong one.

use gpu_tests::Gpu;
use gpu_tests::probe::{self, UNSEEN};
use vertex_pull::{Fetch, Format, Layout, StepMode, VertexLayout, pull_shader};
use wgpu::PrimitiveTopology::{PointList, TriangleList, TriangleStrip};

use crate::glue::ErrorKind::{Buffer, Draw, Resource};
use crate::glue::{self, Bindings, Error, Indices, Pipeline, Pool, Program, Uniform, Vertices};
use crate::rig::{self, BOTH, VERTICES, everywhere, points, refused};

#[repr(C)]
#[derive(Clone, Copy, bytemuck::NoUninit, VertexLayout)]
struct Corner {
    v: u32,
}

#[repr(C)]
#[derive(Clone, Copy, bytemuck::NoUninit, VertexLayout)]
#[vertex(step = instance, location = 1)]
struct Sprite {
    i: u32,
}

/// Three corners from 10 on, and three sprites from 20 on.
struct Scene {
    program: Program,
    pipeline: Pipeline,
    corners: Vertices<Corner>,
    sprites: Vertices<Sprite>,
    bindings: Bindings,
}

impl Scene {
    fn new(gpu: &Gpu, options: &vertex_pull::Options) -> Self {
        let program = rig::program(
            gpu,
            &rig::plain(),
            &[Corner::LAYOUT, Sprite::LAYOUT],
            options,
        );
        let corners = Vertices::new(&program, &gpu.queue, &corners(10..13)).unwrap();
        let sprites =
            Vertices::new(&program, &gpu.queue, &[20, 21, 22].map(|i| Sprite { i })).unwrap();
        Self {
            pipeline: points(gpu, &program),
            bindings: program
                .bind([corners.slice(..), sprites.slice(..)])
                .unwrap(),
            program,
            corners,
            sprites,
        }
    }

    fn draw(
        &self,
        gpu: &Gpu,
        vertices: impl std::ops::RangeBounds<u32>,
        instances: impl std::ops::RangeBounds<u32>,
    ) -> Result<[u32; 4], Error> {
        last(gpu, |pass| {
            self.pipeline
                .begin(pass, ())
                .draw(&self.bindings, vertices, instances)
        })
    }

    /// What wgpu has against a draw without the recorder.
    fn rejection(&self, gpu: &Gpu, vertices: u32, instances: u32) -> Option<String> {
        let layout = Some(self.program.pipeline_layout());
        let pipeline = probe::pipeline(gpu, layout, self.program.vertex_state(), None);
        rejection(gpu, |pass| {
            pass.set_pipeline(&pipeline);
            self.bindings.set(pass).unwrap();
            pass.draw(0..vertices, 0..instances);
        })
    }
}

fn corners(values: std::ops::Range<u32>) -> Vec<Corner> {
    values.map(|v| Corner { v }).collect()
}

/// What the last vertex reports. After an error, nothing may have been drawn.
fn last(
    gpu: &Gpu,
    draw: impl FnOnce(&mut wgpu::RenderPass<'_>) -> Result<(), Error>,
) -> Result<[u32; 4], Error> {
    let mut result = Ok(());
    let seen = probe::capture(gpu, [1, 1], |pass| result = draw(pass))[0];
    assert!(result.is_ok() || seen == [UNSEEN; 4]);
    result.map(|()| seen)
}

fn rejection(gpu: &Gpu, draw: impl FnOnce(&mut wgpu::RenderBundleEncoder<'_>)) -> Option<String> {
    gpu.rejection(|| {
        let mut encoder = rig::bundle_encoder(gpu);
        draw(&mut encoder);
        encoder.finish(&wgpu::RenderBundleDescriptor::default());
    })
}

#[test]
fn more_than_a_buffer_holds() {
    everywhere(|gpu, fetch| {
        let mut scene = Scene::new(gpu, &rig::options(fetch));
        assert_eq!(scene.draw(gpu, .., ..), Ok([12, 22, 0, 0]));
        refused(
            scene.draw(gpu, 0..4, ..),
            Draw,
            &["vertices 0..4", "Corner`) holds 3 elements"],
        );
        refused(
            scene.draw(gpu, .., 2..=3),
            Draw,
            &["instances 2..4", "Sprite`) holds 3"],
        );
        assert_eq!(scene.rejection(gpu, 3, 3), None);
        assert!(
            scene
                .rejection(gpu, 4, 3)
                .unwrap()
                .contains("Vertex 4 extends beyond limit 3")
        );
        assert!(
            scene
                .rejection(gpu, 3, 4)
                .unwrap()
                .contains("Instance 4 extends beyond limit 3")
        );

        let indices = Indices::new(&scene.program, &gpu.queue, &[0_u16, 1, 3]).unwrap();
        let indexed = |count: u32, base| {
            last(gpu, |pass| {
                let mut recorder = scene.pipeline.begin(pass, ());
                recorder.draw_indexed(&scene.bindings, &indices, 0..count, base, ..)
            })
        };
        assert_eq!(indexed(2, 1), Ok([12, 22, 0, 0]));
        refused(indexed(3, 0), Draw, &["include 3", "Corner`) holds 3"]);
        refused(indexed(2, -1), Draw, &["is vertex -1"]);
        refused(indexed(4, 0), Draw, &["indices 0..4", "hold 3"]);

        scene.corners.replace(&gpu.queue, &[]).unwrap();
        assert_eq!(scene.draw(gpu, .., ..), Ok([UNSEEN; 4]));
        refused(scene.draw(gpu, 0..1, ..), Draw, &["holds 0 elements"]);
        assert!(scene.rejection(gpu, 3, 1).is_some());
    });
}

#[test]
fn more_merged_instances_than_a_buffer_holds() {
    everywhere(|gpu, fetch| {
        let scene = Scene::new(gpu, &rig::options(fetch).merge_instances(3));
        refused(
            scene.draw(gpu, .., 0..6),
            Draw,
            &["instances 0..6", "Sprite`) holds 3"],
        );
        if fetch != Fetch::Native {
            assert_eq!(scene.rejection(gpu, 9, 1), None);
            assert!(
                scene
                    .rejection(gpu, 18, 1)
                    .unwrap()
                    .contains("beyond limit 9")
            );
        }
    });
}

#[test]
fn growth_without_rebind() {
    everywhere(|gpu, fetch| {
        let mut scene = Scene::new(gpu, &rig::options(fetch));
        let generation = scene.bindings.generation();
        scene
            .corners
            .replace(&gpu.queue, &corners(100..5100))
            .unwrap();
        assert_ne!(scene.bindings.generation(), generation);
        assert_eq!(scene.draw(gpu, .., ..), Ok([5099, 22, 0, 0]));
        assert_eq!(scene.rejection(gpu, 5000, 3), None);
    });
}

/// A pool of `Corner`s, and a buffer of `other` beside it.
fn pool_beside(
    gpu: &Gpu,
    fetch: Fetch,
    other: Layout<'_>,
) -> (Pipeline, Pool, Vertices<u32>, Bindings) {
    let layouts = [Layout::pool(&[Corner::LAYOUT]), other];
    let program = rig::program(gpu, &rig::plain(), &layouts, &rig::options(fetch));
    let pool = Pool::new(&program, 0).unwrap();
    let others = Vertices::for_slot(&program, &gpu.queue, 1, &rig::words(20, 256)).unwrap();
    let bindings = program.bind([pool.slice(), others.slice(..)]).unwrap();
    (points(gpu, &program), pool, others, bindings)
}

const SECOND: Layout = Layout::single(Format::Uint32).at_location(1);

#[test]
fn a_pool_that_grows_and_a_per_mesh_buffer_that_shrinks() {
    everywhere(|gpu, fetch| {
        if fetch == Fetch::Native {
            return;
        }
        let (pipeline, mut pool, mut objects, bindings) =
            pool_beside(gpu, fetch, SECOND.per_mesh());
        let draw = || last(gpu, |pass| pipeline.begin(pass, ()).draw_pool(&bindings));
        pool.insert(&gpu.queue, &corners(10..13), &[0, 1, 2])
            .unwrap();
        assert_eq!(draw(), Ok([12, 20, 0, 0]));
        pool.insert(&gpu.queue, &corners(0..50_000), &[0, 1, 49_999])
            .unwrap();
        assert_eq!(draw(), Ok([49_999, 21, 0, 0]));

        objects.replace(&gpu.queue, &[30]).unwrap();
        refused(
            draw(),
            Buffer,
            &["`per_mesh`", "holds 1 element", "the id 1"],
        );
    });
}

#[test]
fn a_slice_of_a_per_vertex_buffer_beside_a_pool() {
    let gpu = Gpu::vulkan();
    let (pipeline, mut pool, others, bindings) = pool_beside(gpu, Fetch::Storage, SECOND);
    pool.insert(&gpu.queue, &corners(10..13), &[0, 1, 2])
        .unwrap();
    let sliced = bindings.sliced([pool.slice(), others.slice(64..)]);
    let drawn = last(gpu, |pass| pipeline.begin(pass, ()).draw(sliced, 0..3, ..));
    refused(drawn, Buffer, &["another mesh", "`base_offsets`"]);
}

/// Each instance is a square of 2 by 2 texels, at the column that its element names.
const QUADS: &str = "
    @vertex fn vs(@builtin(vertex_index) corner: u32, @location(0) column: u32) -> @builtin(position) vec4f {
        return vec4f(f32(column + corner % 2 * 2) / 8 - 1, f32(corner / 2) * 2 - 1, 0, 1);
    }
    @fragment fn fs() -> @location(0) vec4u { return vec4u(1); }";

#[test]
fn merged_instances_as_a_strip_or_a_list_of_four() {
    let picture = |gpu: &Gpu, options: vertex_pull::Options| {
        let layout = Layout::single(Format::Uint32).with_step(StepMode::Instance);
        let program = rig::program(gpu, QUADS, &[layout], &options);
        let columns = Vertices::for_slot(&program, &gpu.queue, 0, &[0_u32, 6, 12]).unwrap();
        let bindings = program.bind([columns.slice(..)]).unwrap();
        let builder = program.pipeline(&gpu.queue).targets([probe::FORMAT]);
        let list = builder.clone().topology(TriangleList).build().unwrap();
        let texels = probe::capture(gpu, [16, 3], |pass| {
            list.begin(pass, ()).draw(&bindings, 0..4, ..).unwrap();
        });
        (texels, builder.topology(TriangleStrip).build())
    };
    everywhere(|gpu, fetch| {
        let (expected, _) = picture(gpu, rig::options(Fetch::Native));
        let (merged, strip) = picture(gpu, rig::options(fetch).merge_instances(4));
        assert!(expected.contains(&[1; 4]));
        assert_eq!(merged, expected);
        refused(
            strip,
            glue::ErrorKind::Pipeline,
            &["strip", "[0, 1, 2, 1, 3, 2]"],
        );
    });
}

#[test]
fn the_instanced_draw_under_merging_and_a_leftover_vertex_buffer() {
    everywhere(|gpu, fetch| {
        let scene = Scene::new(gpu, &rig::options(fetch).merge_instances(3));
        let leftover = rig::buffer(gpu, 900, 8);
        let seen = last(gpu, |pass| {
            let mut recorder = scene.pipeline.begin(pass, ());
            recorder.draw(&scene.bindings, 0..3, 0..1)?;
            recorder.pass().set_vertex_buffer(0, leftover.slice(..));
            recorder.draw(&scene.bindings, 0..3, 0..3)
        });
        assert_eq!(seen, Ok([12, 22, 0, 0]));
        if fetch != Fetch::Native {
            assert!(
                scene
                    .rejection(gpu, 3, 3)
                    .unwrap()
                    .contains("Instance 3 extends beyond limit 1")
            );
        }
    });
}

#[test]
fn shorter_contents_and_the_old_count() {
    everywhere(|gpu, fetch| {
        let mut scene = Scene::new(gpu, &rig::options(fetch));
        scene
            .sprites
            .replace(&gpu.queue, &[Sprite { i: 30 }; 2])
            .unwrap();
        assert_eq!(scene.draw(gpu, .., ..), Ok([12, 30, 0, 0]));
        refused(scene.draw(gpu, .., 0..3), Draw, &["Sprite`) holds 2"]);
        assert!(
            scene
                .rejection(gpu, 3, 3)
                .unwrap()
                .contains("beyond limit 2")
        );
    });
}

#[test]
fn a_write_past_shorter_contents_brings_no_old_elements_back() {
    everywhere(|gpu, fetch| {
        let mut scene = Scene::new(gpu, &rig::options(fetch));
        let sprites = &mut scene.sprites;
        sprites.replace(&gpu.queue, &[Sprite { i: 30 }; 4]).unwrap();
        sprites.replace(&gpu.queue, &[Sprite { i: 40 }]).unwrap();
        sprites
            .write_at(&gpu.queue, 3, &[Sprite { i: 50 }])
            .unwrap();
        for (instance, word) in (0..).zip([40, 0, 0, 50]) {
            let drawn = scene.draw(gpu, .., instance..=instance);
            assert_eq!(drawn, Ok([12, word, 0, 0]));
        }
    });
}

pull_shader!(mod boids = source = "
    struct Boid { @location(0) age: u32 }
    @group(0) @binding(0) var<storage, read_write> boids: array<Boid>;
    @compute @workgroup_size(64) fn cs(@builtin(global_invocation_id) id: vec3u) {
        if id.x < arrayLength(&boids) { boids[id.x].age++; }
    }
    @vertex fn vs(boid: Boid) -> @builtin(position) vec4f { return vec4f(f32(boid.age)); }
", buffers = [struct Boid], pipelines(advance(compute = "cs"), draw(entry = "vs")));

#[test]
fn a_group_of_vertices_that_have_grown_and_a_count_that_is_no_multiple() -> Result<(), Error> {
    let gpu = Gpu::vulkan();
    let draw = Program::new(&gpu.device, &boids::draw::SHADER)?;
    let advance = Program::new(&gpu.device, &boids::advance::SHADER)?;
    let pipeline = boids::advance::wgpu_31::pipeline(&advance, &gpu.queue).build()?;
    let mut flock = Vertices::new(&draw, &gpu.queue, &[boids::Boid { age: 0 }; 100])?;
    let boids = &flock.storage().unwrap();
    let group = boids::wgpu_31::Group0 { boids }.create(&gpu.device)?;
    let step = |count: u32| {
        let mut result = Ok(());
        gpu.compute(|pass| result = pipeline.begin(pass, &group).dispatch((), count));
        result
    };
    step(flock.len())?;
    let ages = gpu.read_buffer(flock.buffer().unwrap());
    assert_eq!(bytemuck::pod_collect_to_vec::<_, u32>(&ages), [1; 100]);

    let job = boids::wgpu_31::Group0 { boids }
        .bindings(&advance)?
        .build()?;
    let generation = job.generation();

    flock.write_at(&gpu.queue, 100, &[boids::Boid { age: 0 }])?;
    assert_ne!(job.generation(), generation);
    let error = step(flock.len()).unwrap_err();
    assert_eq!(error.kind(), Resource);
    assert!(
        error.to_string().contains("Boid`, which have grown"),
        "{error}"
    );
    assert_eq!(group.set(&mut rig::bundle_encoder(gpu)), Err(error));
    Ok(())
}

#[test]
fn bindings_of_other_formats() {
    everywhere(|gpu, fetch| {
        let mut scene = Scene::new(gpu, &rig::options(fetch));
        let wgsl = rig::reporter(
            "",
            "@location(0) x: f32, @location(1) i: u32",
            "u32(x), i, 0, 0",
        );
        let layouts = [Layout::single(Format::Float32), Sprite::LAYOUT];
        let floats = rig::program(gpu, &wgsl, &layouts, &rig::options(fetch));
        let phrases = ["uint32", "float32"];
        let drawn = last(gpu, |pass| {
            points(gpu, &floats)
                .begin(pass, ())
                .draw(&scene.bindings, .., ..)
        });
        refused(drawn, glue::ErrorKind::Layout, &phrases);
        refused(
            floats.check_bindings(&scene.bindings),
            glue::ErrorKind::Layout,
            &phrases,
        );

        let slices = [scene.corners.slice(..), scene.sprites.slice(..)];
        refused(floats.bind(slices), Buffer, &phrases);
        let swapped = scene.bindings.rebind([slices[1], slices[0]]);
        refused(
            swapped,
            Buffer,
            &["Sprite>` were given for buffer 0", "layout of buffer 1"],
        );
        assert_eq!(scene.draw(gpu, .., ..), Ok([12, 22, 0, 0]));
    });
}

#[test]
fn a_base_counts_once_under_first_index() {
    everywhere(|gpu, fetch| {
        let options = rig::options(fetch).first_index(fetch != Fetch::Native);
        let program = rig::program(gpu, &rig::wgsl("", "vertex, instance"), &BOTH, &options);
        let [v, i] = rig::uploads(gpu, &program);
        let bindings = program.bind([v.slice(..), i.slice(..)]).unwrap();
        let indices = Indices::new(&program, &gpu.queue, &[1_u32]).unwrap();
        let pipeline = points(gpu, &program);
        let seen = last(gpu, |pass| {
            pipeline
                .begin(pass, ())
                .draw_indexed(&bindings, &indices, .., 24, 5..6)
        });
        assert_eq!(seen, Ok([1050, 2005, 25, 5]));
    });
}

macro_rules! tinted {
    ($name:ident $($options:tt)*) => {
        pull_shader!(mod $name = source = "
            @group(0) @binding(0) var<uniform> tint: vec4u;
            @vertex fn vs() -> @builtin(position) vec4f { return vec4f(0, 0, 0, 1); }
            @fragment fn fs() -> @location(0) vec4u { return tint; }
        " $($options)*);
    };
}
tinted!(fixed);
tinted!(moving, dynamic_offset(tint));

#[test]
fn several_values_of_a_uniform() -> Result<(), Error> {
    let gpu = Gpu::vulkan();
    let tint = &Uniform::from_slice(&gpu.device, &[[1_u32; 4], [2; 4]])?;
    let error = fixed::wgpu_31::Group0 { tint }
        .create(&gpu.device)
        .unwrap_err();
    assert!(
        error.to_string().contains("`dynamic_offset(tint)`"),
        "{error}"
    );

    let program = Program::new(&gpu.device, &moving::SHADER)?;
    let builder = moving::wgpu_31::pipeline(&program, &gpu.queue).targets([probe::FORMAT]);
    let pipeline = builder.topology(PointList).build()?;
    let group = moving::wgpu_31::Group0 { tint }.create(&gpu.device)?;
    let draw = |index| {
        last(gpu, |pass| {
            pipeline.begin(pass, group.at(index)).draw((), 0..1, ..)
        })
    };
    assert_eq!(draw(1_usize), Ok([2; 4]));
    let error = draw(2).unwrap_err();
    assert!(
        error
            .to_string()
            .contains("value 2 of `tint` in group 0, which has 2"),
        "{error}"
    );
    Ok(())
}

/// For a module's pipeline, this does not compile: see `tests/ui`.
#[test]
fn immediates_of_another_size() {
    let gpu = Gpu::vulkan();
    let wgsl = rig::reporter("var<immediate> tint: vec4u;", "", "tint");
    let pipeline = points(
        gpu,
        &rig::program(gpu, &wgsl, &[], &rig::options(Fetch::Storage)),
    );
    let seen = last(gpu, |pass| {
        let mut recorder = pipeline.begin(pass, ());
        refused(
            recorder.set_immediates(&[1.0_f32; 2]),
            Resource,
            &["16 bytes", "`[f32; 2]` has 8"],
        );
        recorder.set_immediates(&[1_u32, 2, 3, 4])?;
        recorder.draw((), 0..1, ..)
    });
    assert_eq!(seen, Ok([1, 2, 3, 4]));
}

#[test]
fn fewer_targets_than_outputs() {
    let gpu = Gpu::vulkan();
    let wgsl = "
        struct Out { @location(0) color: vec4u, @location(1) normal: vec4u }
        @vertex fn vs() -> @builtin(position) vec4f { return vec4f(0, 0, 0, 1); }
        @fragment fn fs() -> Out { return Out(); }";
    let program = rig::program(gpu, wgsl, &[], &rig::options(Fetch::Storage));
    let builder = || program.pipeline(&gpu.queue);
    let phrases = ["`fs` has an output at location 1", "`None`"];
    refused(
        builder().targets([probe::FORMAT]).build(),
        glue::ErrorKind::Pipeline,
        &phrases,
    );
    builder()
        .targets([Some(probe::FORMAT.into()), None])
        .build()
        .unwrap();
}

pull_shader!(mod copy = source = "
    fn read(i: u32) -> u32 { return 0; }
    fn write(i: u32, v: u32) {}
    @compute @workgroup_size(4) fn cs(@builtin(global_invocation_id) id: vec3u) { write(id.x, read(id.x) + 1); }
", load(read = Corner), store(write = Corner), fetch = texture);

#[test]
fn one_type_that_is_loaded_from_a_texture_and_stored() -> Result<(), Error> {
    let gpu = Gpu::vulkan();
    let program = Program::new(&gpu.device, &copy::SHADER)?;
    let read = &Vertices::new(&program, &gpu.queue, &corners(10..14))?;
    let write = &Vertices::new(&program, &gpu.queue, &corners(0..4))?;
    let error = copy::wgpu_31::Buffers { read, write }
        .bind(&program)
        .unwrap_err();
    assert!(
        error
            .to_string()
            .contains("`Vertices::for_slot`, with this program and slot 1"),
        "{error}"
    );

    let write = &Vertices::for_slot(&program, &gpu.queue, 1, &corners(0..4))?;
    let bindings = copy::wgpu_31::Buffers { read, write }.bind(&program)?;
    let pipeline = copy::wgpu_31::pipeline(&program, &gpu.queue).build()?;
    gpu.compute(|pass| pipeline.begin(pass, ()).dispatch(&bindings, 4).unwrap());
    let stored = gpu.read_buffer(write.buffer().unwrap());
    assert_eq!(
        bytemuck::pod_collect_to_vec::<_, u32>(&stored),
        [11, 12, 13, 14]
    );
    Ok(())
}

#[test]
fn no_layout_or_no_bindings() {
    let gpu = Gpu::vulkan();
    let wgsl = rig::reporter("", "@location(0) v: u32", "v");
    let program = rig::program(gpu, &wgsl, &[VERTICES], &rig::options(Fetch::Storage));
    let drawn = last(gpu, |pass| {
        points(gpu, &program).begin(pass, ()).draw((), 0..1, ..)
    });
    refused(drawn, Buffer, &["takes 1 buffer and was given 0"]);

    let builder = || program.pipeline(&gpu.queue).targets([probe::FORMAT]);
    let phrases = ["`layout: Some(program.pipeline_layout())`"];
    refused(
        builder().descriptor(|it| it.layout = None).build(),
        glue::ErrorKind::Pipeline,
        &phrases,
    );
    let own = probe::pipeline(gpu, None, program.vertex_state(), None);
    refused(builder().adopt(own), glue::ErrorKind::Pipeline, &phrases);
}
