//! Faults that other implementations of vertex fetch have shipped, each with the right values
//! written out. The last two of the kind are in `texture_queries` and `reflection`.

use gpu_tests::Driver;
use gpu_tests::oracle::Scalar::{F32, U32};
use vertex_pull::{Fetch, Format};

use crate::scene::{Draw, Mode, Row, Scene, Slot};

/// Checks each of the scene's texels against `expected`, on all three drivers.
#[track_caller]
fn reads<T: bytemuck::Pod + std::fmt::Debug>(
    scene: &Scene,
    expected: &[[T; 4]],
    same: fn(T, T) -> bool,
) {
    let [storage, texture] = [Fetch::Storage, Fetch::Texture].map(Mode::new);
    let runs = [
        (Driver::Vulkan, storage),
        (Driver::Gl, storage),
        (Driver::Gles30, texture.with_first_index()),
    ];
    for (driver, mode) in runs {
        driver.run(|gpu| {
            let seen: Vec<T> = bytemuck::pod_collect_to_vec(&scene.read(gpu, mode));
            let expected = expected.as_flattened();
            assert!(
                seen.len() == expected.len()
                    && seen.iter().zip(expected).all(|(&a, &b)| same(a, b)),
                "{driver:?} read {seen:?}, not {expected:?}"
            );
        });
    }
}

fn within_3_ulp(seen: f32, expected: f32) -> bool {
    seen.to_bits().abs_diff(expected.to_bits()) <= 3
}

/// One vertex of `bytes`, read as vectors of `f32` of each of `widths`.
fn vertex(format: Format, bytes: &[u8], widths: &[usize]) -> Scene {
    let rows = (0..)
        .zip(widths)
        .map(|(n, &width)| Row::Input(n, F32.x(width)));
    let slot = Slot::new(
        format.size(),
        (0..).zip(widths).map(|(n, _)| (n, format, 0)),
    );
    Scene {
        memories: vec![bytes.to_vec()],
        ..Scene::reading(rows.collect(), vec![slot], vec![Draw::new(1, 1)])
    }
}

/// gfx-rs/wgpu#7410
#[test]
fn components_are_dropped_or_filled() {
    let scene = vertex(
        Format::Float32x2,
        bytemuck::cast_slice(&[1.0_f32, 2.0]),
        &[1, 4],
    );
    reads(
        &scene,
        &[[1.0, 0.0, 0.0, 0.0], [1.0, 2.0, 0.0, 1.0]],
        within_3_ulp,
    );
}

/// gfx-rs/wgpu#8249
#[test]
fn snorm16x4_keeps_all_four_components_and_their_signs() {
    let bytes = [0x34, 0x12, 0xCC, 0xED, 0xFF, 0x7F, 0x00, 0x80];
    let expected = [4660.0 / 32767.0, -4660.0 / 32767.0, 1.0, -1.0];
    reads(
        &vertex(Format::Snorm16x4, &bytes, &[4]),
        &[expected],
        within_3_ulp,
    );
}

/// gfx-rs/wgpu#7306
#[test]
fn unorm10_10_10_2_starts_at_the_low_bits() {
    let scene = vertex(
        Format::Unorm10_10_10_2,
        &0x9550_03FF_u32.to_le_bytes(),
        &[4],
    );
    reads(&scene, &[[1.0, 0.0, 1.0 / 3.0, 2.0 / 3.0]], within_3_ulp);
}

/// gfx-rs/wgpu#10216
#[test]
fn snorm10_10_10_2_extends_signs_and_clamps() {
    let scene = vertex(
        Format::Snorm10_10_10_2,
        &0xBFF7_FE00_u32.to_le_bytes(),
        &[4],
    );
    reads(&scene, &[[-1.0, 1.0, -1.0 / 511.0, -1.0]], within_3_ulp);
}

/// gfx-rs/naga#1490
#[test]
fn members_and_a_local_of_one_name_keep_their_values() {
    let text = "struct First { @location(0) value: u32 }
        struct Second { @location(1) value: u32 }
        @vertex fn vs(first: First, second: Second) -> Seen {
            let value = 33u;
            see(0, vec4(first.value, second.value, value, 0));
            return report();
        }";
    let slot = Slot::new(8, [(0, Format::Uint32, 0), (1, Format::Uint32, 4)]);
    let scene = Scene {
        memories: vec![vec![11, 0, 0, 0, 22, 0, 0, 0]],
        ..Scene::written(
            text,
            vec![Row::Input(0, U32.x(4))],
            vec![slot],
            vec![Draw::new(1, 1)],
        )
    };
    reads(&scene, &[[11_u32, 22, 33, 0]], |a, b| a == b);
}

/// gfx-rs/wgpu#6799
#[test]
fn an_attribute_past_the_stride_is_refused_with_its_numbers() {
    let slot = Slot::new(16, [(0, Format::Float32x3, 8)]);
    let scene = Scene::of(vec![slot], vec![Draw::new(1, 1)]);
    for fetch in [Fetch::Storage, Fetch::Native, Fetch::Texture] {
        let error = scene.compile(Mode::new(fetch)).unwrap_err().to_string();
        let numbers: Vec<_> = error.split(|c: char| !c.is_ascii_alphanumeric()).collect();
        for number in ["8", "12", "16"] {
            assert!(numbers.contains(&number), "no {number} in: {error}");
        }
    }
}

/// gpuweb/gpuweb#2359
#[test]
fn a_short_last_element_is_a_vertex() {
    let words: Vec<f32> = (0..18_u8).map(f32::from).collect();
    let slot = Slot::new(32, [(0, Format::Float32x2, 0)]);
    let scene = Scene {
        memories: vec![bytemuck::pod_collect_to_vec(&words)],
        ..Scene::of(vec![slot], vec![Draw::new(3, 1)])
    };
    let expected = [0.0, 8.0, 16.0].map(|first| [first, first + 1.0, 0.0, 0.0]);
    reads(&scene, &expected, within_3_ulp);
}

/// gfx-rs/wgpu#5482
#[test]
fn bases_count_once_in_the_builtins_and_in_the_fetch() {
    let buffers = vec![
        Slot::new(1, [(0, Format::Uint8, 0)]),
        Slot::new(1, [(1, Format::Uint8, 0)]).per_instance(),
    ];
    let [first, second] = [0, 1].map(|location| Row::Input(location, U32.x(1)));
    let rows = vec![Row::VertexIndex, Row::InstanceIndex, first, second];
    let scene = Scene {
        memories: vec![(100..112).collect()],
        ..Scene::reading(rows, buffers, vec![Draw::indexed(&[4], 1).bases(-3, 5)])
    };
    reads(
        &scene,
        &[1_u32, 5, 101, 105].map(|value| [value, 0, 0, 0]),
        |a, b| a == b,
    );
}
