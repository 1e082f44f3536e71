//! `texture_builtins`. On Vulkan the untouched shader answers the same queries.

use gpu_tests::{Driver, Gpu, probe};
use vertex_pull::Fetch;

use crate::scene::{Draw, Mode, Row, Scene, View};

const FLAT: &str = "texture_2d<f32>";

fn mode() -> Mode {
    Mode::new(Fetch::Storage).with_texture_builtins()
}

/// A whole chain of 7 levels, and two parts of one.
fn flat_views() -> Vec<View> {
    [0..7, 0..5, 2..5]
        .map(|levels| View::new(FLAT, levels))
        .into()
}

fn scene(views: Vec<View>, rows: &[Row], text: &str) -> Scene {
    Scene::written(text, rows.to_vec(), Vec::new(), vec![Draw::new(1, 1)]).with_views(views)
}

#[track_caller]
fn answers(scene: &Scene) {
    Driver::Vulkan.run(|gpu| scene.check(gpu, &[mode()]));
    Driver::Gles30.run(|gpu| scene.check_pulled(gpu, &[mode()]));
}

/// Fails unless GLES 3.0 refuses the untouched shader for its queries.
fn needs_the_transform(scene: &Scene) {
    Driver::Gles30.run(|gpu| {
        let rejection = gpu.rejection(|| {
            let vertex = wgpu::VertexState {
                module: &gpu.module(&scene.wgsl),
                entry_point: Some("vs"),
                compilation_options: wgpu::PipelineCompilationOptions::default(),
                buffers: &[],
            };
            let _ = probe::pipeline(gpu, None, vertex, Some("fs"));
        });
        let rejection = rejection.expect("GLSL ES has no level count");
        assert!(rejection.contains("TEXTURE_LEVELS"), "{rejection}");
    });
}

#[test]
fn levels_through_two_helpers() {
    let scene = scene(
        flat_views(),
        &[0, 1, 2].map(Row::Levels),
        "fn inner(image: texture_2d<f32>) -> u32 { return textureNumLevels(image); }
        fn outer(image: texture_2d<f32>) -> u32 { return inner(image); }
        @vertex fn vs() -> Seen {
            see_u32(0, outer(image_0));
            see_u32(1, outer(image_1));
            see_u32(2, outer(image_2));
            return report();
        }",
    );
    needs_the_transform(&scene);
    answers(&scene);
}

#[test]
fn levels_of_a_global_and_through_lets() {
    answers(&scene(
        flat_views(),
        &[2, 0, 1].map(Row::Levels),
        "fn aliased(image: texture_2d<f32>) -> u32 {
            let first = image;
            let second = (first);
            return textureNumLevels(second);
        }
        @vertex fn vs() -> Seen {
            see_u32(0, textureNumLevels(image_2));
            let image_2 = image_0;
            see_u32(1, textureNumLevels(image_2));
            let other = image_1;
            see_u32(2, aliased(other));
            return report();
        }",
    ));
}

#[test]
fn textures_keep_their_counts_when_helpers_swap_them() {
    answers(&scene(
        flat_views(),
        &[1, 0, 2, 1, 2].map(Row::Levels),
        "fn both(row: u32, a: texture_2d<f32>, b: texture_2d<f32>,) {
            see_u32(row, textureNumLevels(a) * 2 - textureNumLevels(a));
            see_u32(row + 1, textureNumLevels(b));
        }
        fn swapped(a: texture_2d<f32>, row: u32, b: texture_2d<f32>) { both(row, b, a); }
        fn plus(n: u32, image: texture_2d<f32>) -> u32 { return n + textureNumLevels(image); }
        @vertex fn vs() -> Seen {
            swapped(image_0, 0, image_1);
            swapped(image_1, 2, image_2,);
            see_u32(4, plus(plus(0, image_0) - textureNumLevels(image_0), image_2));
            return report();
        }",
    ));
}

#[test]
fn queries_in_control_flow() {
    answers(&scene(
        flat_views(),
        &[0, 1, 2].map(Row::Levels),
        "fn levels(image: texture_2d<f32>) -> u32 { return textureNumLevels(image); }
        @vertex fn vs() -> Seen {
            var counts = vec2u();
            for (var n = levels(image_0); n > 0; n -= levels(image_0) / levels(image_0)) {
                counts.x++;
            }
            loop { continuing { counts.y++; break if counts.y >= textureNumLevels(image_1); } }
            see_u32(0, counts.x);
            see_u32(1, counts.y);
            if probe.y == 0 && levels(image_2) > 0 { see_u32(2, levels(image_2)); }
            return report();
        }",
    ));
}

#[test]
fn unused_results_functions_and_entry_points_leave_no_query() {
    let scene = scene(
        flat_views(),
        &[Row::Levels(1)],
        "fn never_called(image: texture_2d<f32>) -> u32 { return textureNumLevels(image); }
        fn levels(image: texture_2d<f32>) -> u32 { return textureNumLevels(image); }
        @compute @workgroup_size(1) fn other() { _ = levels(image_2) + textureNumLevels(image_2); }
        @vertex fn vs() -> Seen {
            _ = textureNumLevels(image_0);
            let unused = textureNumLevels(image_0);
            levels(image_0);
            see_u32(0, levels(image_1));
            return report();
        }",
    );
    needs_the_transform(&scene);
    answers(&scene);
}

/// bevyengine/bevy#7722
#[test]
fn levels_of_a_cube_map_in_a_fragment_helper() {
    let scene = scene(
        vec![View::new("texture_cube<f32>", 1..5)],
        &[Row::Levels(0)],
        "fn roughest(sky: texture_cube<f32>) -> u32 { return textureNumLevels(sky); }
        @vertex fn vs() -> Seen { return report(); }
        @fragment fn fs() -> @location(0) vec4u {
            see_u32(0, roughest(image_0));
            return kept;
        }",
    );
    needs_the_transform(&scene);
    answers(&scene);
}

#[test]
fn levels_in_a_compute_stage() {
    let text = "@group(0) @binding(1) var<storage, read_write> results: array<vec4u>;
        fn levels(image: texture_2d<f32>) -> u32 { return textureNumLevels(image); }
        @compute @workgroup_size(1) fn cs() {
            see_u32(0, levels(image_2));
            see_u32(1, textureNumLevels(image_1));
            results[probe.x] = kept;
        }";
    let scene = Scene::written(text, [2, 1].map(Row::Levels).into(), Vec::new(), Vec::new());
    scene
        .with_views(flat_views())
        .check_pulled(Gpu::vulkan(), &[mode()]);
}

/// Asks each view for its levels, or for its samples if it has several, through a helper.
fn each(views: &[(&'static str, u32)]) -> Scene {
    let mut helpers = Vec::new();
    let mut body = Vec::new();
    let mut rows = Vec::new();
    for (n, (ty, _)) in views.iter().enumerate() {
        let (query, row) = if ty.contains("multisampled") {
            ("textureNumSamples", Row::Samples(n))
        } else {
            ("textureNumLevels", Row::Levels(n))
        };
        helpers.push(format!(
            "fn ask_{n}(image: {ty}) -> u32 {{ return {query}(image); }}\n"
        ));
        body.push(format!("see_u32({n}, ask_{n}(image_{n}));\n"));
        rows.push(row);
    }
    let helpers = helpers.concat();
    let body = body.concat();
    let text = format!("{helpers}@vertex fn vs() -> Seen {{\n{body}return report();\n}}\n");
    let views = views.iter().map(|&(ty, levels)| View::new(ty, 0..levels));
    scene(views.collect(), &rows, &text)
}

#[test]
fn levels_of_every_type_that_gles_has() {
    answers(&each(&[
        ("texture_2d<u32>", 2),
        ("texture_2d<i32>", 3),
        ("texture_2d_array<f32>", 4),
        ("texture_3d<f32>", 5),
        ("texture_cube<f32>", 6),
        ("texture_depth_2d", 7),
        ("texture_depth_2d_array", 2),
        ("texture_depth_cube", 3),
    ]));
}

#[test]
fn sample_counts_and_the_other_types_on_vulkan() {
    let scene = each(&[
        ("texture_multisampled_2d<f32>", 1),
        ("texture_1d<f32>", 1),
        ("texture_cube_array<f32>", 3),
        ("texture_depth_multisampled_2d", 1),
        ("texture_depth_cube_array", 5),
        ("texture_multisampled_2d<u32>", 1),
    ]);
    scene.check(Gpu::vulkan(), &[mode()]);
}
