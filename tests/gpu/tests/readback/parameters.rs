//! `first_index` and `base_offsets`, alone and with `texture_builtins`.

use gpu_tests::oracle::Scalar::{F32, U32};
use gpu_tests::{Driver, Gpu};
use vertex_pull::Fetch;
use vertex_pull::Format::{Float32x2, Uint16x2, Uint32, Unorm8x4};
use vertex_pull::reflect::{Meaning, Role};

use crate::scene::{Draw, Mode, Row, Scene, Slot, View};

const INDICES: [Row; 2] = [Row::VertexIndex, Row::InstanceIndex];

/// Each `base_vertex` with each `first_instance`, indexed and not.
fn draws() -> Vec<Draw> {
    let mut draws = Vec::new();
    for base_vertex in [0, 2, -3] {
        for first_instance in [0, 5] {
            let kinds = [Draw::new(3, 2), Draw::indexed(&[4, 7, 3], 2)];
            draws.extend(kinds.map(|draw| draw.bases(base_vertex, first_instance)));
        }
    }
    draws
}

fn buffers() -> Vec<Slot> {
    vec![
        Slot::new(12, [(0, Float32x2, 0), (1, Unorm8x4, 8)]).at(0, 20),
        Slot::new(4, [(2, Uint16x2, 0)]).per_instance().at(0, 404),
    ]
}

/// The meanings of the parameters that the scene's shader is said to read.
fn read_parameters(scene: &Scene, mode: Mode) -> Option<Vec<Meaning>> {
    let compiled = scene.compile(mode).unwrap();
    let members = compiled.shader().parameters()?.members().iter();
    Some(
        members
            .filter(|m| m.is_read())
            .map(|&m| m.meaning())
            .collect(),
    )
}

#[test]
fn first_index_stands_in_for_the_bases_of_a_native_draw() {
    let attributes = Scene::of(buffers(), draws());
    let with_builtins = Scene::reading(
        [&attributes.rows[..], &INDICES].concat(),
        buffers(),
        draws(),
    );
    let [storage, texture] =
        [Fetch::Storage, Fetch::Texture].map(|f| Mode::new(f).with_first_index());
    for scene in [attributes, with_builtins] {
        Driver::Vulkan.run(|gpu| scene.check(gpu, &[storage, texture]));
        Driver::Gl.run(|gpu| scene.check(gpu, &[storage]));
        Driver::Gles30.run(|gpu| scene.check_pulled(gpu, &[texture]));
    }
}

#[test]
fn first_index_shifts_the_builtins_of_a_shader_without_inputs() {
    let in_a_struct =
        "struct Indices { @builtin(instance_index) i: u32, @builtin(vertex_index) v: u32 }
        fn show(indices: Indices) { see_u32(0, indices.v); see_u32(1, indices.i); }
        @vertex fn vs(indices: Indices) -> Seen { show(indices); return report(); }";
    let modes = [Fetch::Storage, Fetch::Native].map(|fetch| Mode::new(fetch).with_first_index());
    for scene in [
        Scene::reading(INDICES.into(), Vec::new(), draws()),
        Scene::written(in_a_struct, INDICES.into(), Vec::new(), draws()),
    ] {
        Driver::Vulkan.run(|gpu| scene.check(gpu, &modes));
        Driver::Gles30.run(|gpu| scene.check_pulled(gpu, &modes));
    }
}

#[test]
fn only_the_parameters_that_matter_are_read() {
    let mode = Mode::new(Fetch::Storage)
        .with_first_index()
        .with_base_offsets();
    let per_vertex = Row::Input(0, F32.x(2));
    let per_instance = Row::Input(2, U32.x(2));
    for (row, read) in [
        (Row::VertexIndex, &[Meaning::FirstVertex][..]),
        (Row::InstanceIndex, &[Meaning::FirstInstance]),
        (per_vertex, &[Meaning::FirstVertex, Meaning::BaseOffset(0)]),
        (
            per_instance,
            &[Meaning::FirstInstance, Meaning::BaseOffset(1)],
        ),
    ] {
        let scene = Scene::reading(vec![row], buffers(), draws());
        assert_eq!(read_parameters(&scene, mode).unwrap(), read);
        scene.check(Gpu::vulkan(), &[mode]);
    }

    let constant = Scene::of(vec![Slot::new(0, [(0, Uint32, 0)])], draws());
    let mode = Mode::new(Fetch::Storage).with_first_index();
    assert_eq!(read_parameters(&constant, mode), None);
    constant.check(Gpu::vulkan(), &[mode]);
}

#[test]
fn native_base_offsets_are_the_vertex_buffers_own() {
    let scene = Scene::of(buffers(), draws());
    let mode = Mode::new(Fetch::Native).with_base_offsets();
    assert_eq!(read_parameters(&scene, mode), None);
    scene.check(Gpu::vulkan(), &[mode]);
}

#[test]
fn all_three_options_share_one_uniform() {
    let text = "struct In { @location(0) at: vec2f, @builtin(vertex_index) v: u32 }
        fn levels(image: texture_2d<f32>) -> u32 { return textureNumLevels(image); }
        @vertex fn vs(in: In, @location(2) cell: vec2u, @builtin(instance_index) i: u32) -> Seen {
            see_vec2_f32(0, in.at);
            see_vec2_u32(1, cell);
            see_u32(2, in.v);
            see_u32(3, i);
            see_u32(4, levels(image_1));
            return report();
        }
        @fragment fn fs(seen: Seen) -> @location(0) vec4u {
            see_u32(5, levels(image_0));
            return seen.bits + kept;
        }";
    let inputs = [Row::Input(0, F32.x(2)), Row::Input(2, U32.x(2))];
    let rows = [inputs, INDICES, [Row::Levels(1), Row::Levels(0)]].concat();
    let views = [0..7, 3..6].map(|levels| View::new("texture_2d<f32>", levels));
    let scene = Scene::written(text, rows, buffers(), draws()).with_views(views.into());
    let all = |fetch| {
        Mode::new(fetch)
            .with_first_index()
            .with_base_offsets()
            .with_texture_builtins()
    };

    let compiled = scene.compile(all(Fetch::Storage)).unwrap();
    let shader = compiled.shader();
    let uniforms = shader
        .entries()
        .iter()
        .filter(|entry| entry.role() == Role::Parameters);
    assert_eq!(uniforms.count(), 1);
    let members = shader.parameters().unwrap().members().iter();
    assert_eq!(
        members
            .map(|member| (member.offset(), member.meaning()))
            .collect::<Vec<_>>(),
        [
            (0, Meaning::FirstVertex),
            (4, Meaning::FirstInstance),
            (8, Meaning::BaseOffset(0)),
            (12, Meaning::BaseOffset(1)),
            (
                16,
                Meaning::Levels {
                    group: 1,
                    binding: 0
                }
            ),
            (
                20,
                Meaning::Levels {
                    group: 1,
                    binding: 1
                }
            ),
        ]
    );

    let elsewhere = Mode {
        place: Some((1, 4)),
        params: Some((0, 9)),
        ..all(Fetch::Storage)
    };
    Driver::Vulkan.run(|gpu| scene.check(gpu, &[all(Fetch::Storage), elsewhere]));
    Driver::Gles30.run(|gpu| scene.check_pulled(gpu, &[all(Fetch::Texture)]));
}
