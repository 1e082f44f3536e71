//! The ground that the WebGPU CTS covers under `vertex_state/correctness`, then the draws that it
//! leaves out, then the layouts that only pulling allows. Format conversion is in `formats`.

use gpu_tests::oracle::{Scalar, Spec};
use gpu_tests::{Driver, Gpu};
use vertex_pull::Format::{
    Float16x2, Float16x4, Float32, Float32x2, Float32x3, Float32x4, Sint8, Sint16x2, Sint32x3,
    Snorm8x2, Snorm16, Snorm16x3, Snorm16x4, Uint8, Uint8x2, Uint8x4, Uint16, Uint16x4, Uint32,
    Uint32x2, Uint32x4, Unorm8, Unorm8x3, Unorm8x4, Unorm10_10_10_2, Unorm16x2,
};
use vertex_pull::{Fetch, Format, StepMode};

use crate::scene::{Draw, Mode, Row, Scene, Slot};

/// A format of each size that WebGPU has.
const SIZES: [Format; 6] = [Sint8, Snorm8x2, Unorm16x2, Uint16x4, Float32x3, Uint32x4];

const STEPS: [StepMode; 2] = [StepMode::Vertex, StepMode::Instance];

/// Checks the scenes on Vulkan and on GL, from storage buffers and from textures.
fn on_both_drivers(check: fn(&Scene, &Gpu, &[Mode]), scenes: &[Scene]) {
    for driver in [Driver::Vulkan, Driver::Gl] {
        driver.run(|gpu| {
            for scene in scenes {
                let base_offsets = scene.buffers.iter().any(|slot| slot.offset != 0);
                let modes = [Fetch::Storage, Fetch::Texture].map(|fetch| Mode {
                    base_offsets,
                    ..Mode::new(fetch)
                });
                check(scene, gpu, &modes);
            }
        });
    }
}

fn conforms(scenes: impl IntoIterator<Item = Scene>) {
    on_both_drivers(Scene::check, &Vec::from_iter(scenes));
}

fn pulls(scenes: impl IntoIterator<Item = Scene>) {
    on_both_drivers(Scene::check_pulled, &Vec::from_iter(scenes));
}

/// Three vertices of two instances.
fn plain(buffers: impl IntoIterator<Item = Slot>) -> Scene {
    Scene::of(buffers.into_iter().collect(), vec![Draw::new(3, 2)])
}

/// `format` at the start, the middle and the end of `stride`, from `location` on.
fn spread(location: u32, format: Format, stride: u32) -> Slot {
    let size = Spec::of(format).size();
    let middle = (stride - size) / 2;
    let offsets = [0, middle - middle % size.min(4), stride - size];
    Slot::new(
        stride,
        (location..)
            .zip(offsets)
            .map(|(n, offset)| (n, format, offset)),
    )
}

#[test]
fn buffer_offsets_add_to_attribute_offsets() {
    conforms(SIZES.map(|format| {
        let slot = |(n, offset): (u32, u32)| spread(3 * n, format, 128).at(n as usize, offset);
        plain((0..).zip([0, 4, 400, 1004]).map(slot))
    }));
}

#[test]
fn strides_run_from_the_tightest_to_2048() {
    conforms(SIZES.map(|format| {
        let tightest = Spec::of(format).size().next_multiple_of(4);
        let slot = |(n, stride): (u32, u32)| spread(3 * n, format, stride).at(n as usize, 0);
        plain((0..).zip([tightest, 20, 256, 2044, 2048]).map(slot))
    }));
}

#[test]
fn each_buffer_has_its_own_step_mode() {
    let [vertex, instance] = STEPS;
    let mixes = [
        [vertex, vertex, vertex],
        [instance, instance, instance],
        [vertex, instance, vertex],
        [instance, vertex, instance],
    ];
    conforms(mixes.map(|steps| {
        let slot = |(n, step)| {
            Slot::new(12, [(n, Sint32x3, 0)])
                .step(step)
                .at(n as usize, 0)
        };
        plain((0..).zip(steps).map(slot))
    }));
}

#[test]
fn one_buffer_serves_several_slots_overlapped() {
    conforms([2, 3, 8].map(|slots| {
        let slot = |n| Slot::new(16, [(n, Uint32x2, 0)]).at(0, 16 * n);
        plain((0..slots).map(slot))
    }));
}

#[test]
fn one_buffer_serves_several_slots_interleaved() {
    conforms([2, 3, 8].map(|slots| {
        let slot = |n: u32| Slot::new(4 * slots, [(n, Sint16x2, 0)]).step(STEPS[n as usize % 2]);
        plain((0..slots).map(|n| slot(n).at(0, 4 * n)))
    }));
}

#[test]
fn the_most_buffers_and_attributes() {
    let attribute = |n: u32, offset| (n, SIZES[n as usize % SIZES.len()], offset);
    let pair = |n: u32| Slot::new(32, [attribute(2 * n, 0), attribute(2 * n + 1, 16)]);
    conforms([
        plain((0..8).map(|n| pair(n).at(n as usize, 0))),
        plain([Slot::new(256, (0..16).map(|n| attribute(n, 16 * n)))]),
    ]);
}

#[test]
fn stride_zero_repeats_one_element() {
    conforms(STEPS.map(|step| {
        let attributes = [(0, Float32x4, 0), (1, Uint8x2, 18), (2, Uint32, 2044)];
        let constant = Slot::new(0, attributes).step(step);
        let stepping = Slot::new(4, [(3, Uint32, 0)]).step(step).at(1, 0);
        Scene::of(vec![constant, stepping], vec![Draw::new(3, 2).bases(2, 5)])
    }));
}

#[test]
fn locations_may_be_scattered() {
    conforms([plain([
        Slot::new(12, [(15, Uint32, 0), (2, Unorm8x4, 8), (9, Float32, 4)]),
        Slot::new(8, [(7, Snorm16x4, 0)]).per_instance().at(1, 0),
    ])]);
}

#[test]
fn attributes_may_overlap() {
    let formats = [
        Uint32x4,
        Float16x4,
        Unorm10_10_10_2,
        Uint8x4,
        Snorm16,
        Uint8,
    ];
    let same_start = (0..).zip(formats).map(|(n, format)| (n, format, 0));
    let staggered = [
        (0, Uint32x4, 0),
        (1, Uint32x2, 4),
        (2, Uint16, 6),
        (3, Sint8, 7),
    ];
    conforms([
        plain([Slot::new(16, same_start)]),
        plain([Slot::new(16, staggered)]),
        plain([Slot::new(4, (0..16).map(|n| (n, Uint32, 0)))]),
    ]);
}

#[test]
fn slots_may_be_empty() {
    let used = |n: u32| Slot::new(8, [(n, Float32x2, 0)]).at(n as usize, 0);
    let empty = Slot::empty;
    conforms([
        plain([empty(), used(0), empty(), empty(), used(1).per_instance()]),
        plain([used(0), empty()]),
    ]);
}

#[test]
fn the_last_element_may_be_short() {
    conforms([32, 48, 2048].map(|stride| {
        let slot = |(n, format)| Slot::new(stride, [(n, format, 0)]).at(n as usize, 0);
        let scene = plain((0..).zip(SIZES).map(slot));
        assert_eq!(scene.memories[4].len(), 2 * stride as usize + 12);
        scene
    }));
}

#[test]
fn an_element_may_cross_from_one_row_of_a_texture_to_the_next() {
    let slot = || Slot::new(28, [(0, Uint32x4, 0), (1, Float32x3, 16)]);
    let around = |row: u32| Draw::new(3, 1).bases((row * 2048 * 16 / 28 - 1).cast_signed(), 0);
    conforms([
        Scene::of(vec![slot()], vec![around(1), around(2), around(3)]),
        plain([slot().at(0, 2048 * 16 - 36)]),
    ]);
}

/// A buffer of each step mode, read with and without the builtins that index them.
fn drawn(draws: &[Draw]) -> [Scene; 2] {
    let buffers = vec![
        Slot::new(12, [(0, Float32x2, 0), (1, Uint8x4, 8)]),
        Slot::new(8, [(2, Sint16x2, 4)]).per_instance().at(1, 0),
    ];
    let without = Scene::of(buffers.clone(), draws.to_vec());
    let rows = [&without.rows[..], &[Row::VertexIndex, Row::InstanceIndex]].concat();
    [without, Scene::reading(rows, buffers, draws.to_vec())]
}

/// Indexed draws of both index formats and a plain one, with every pair of bases.
fn draws() -> Vec<Draw> {
    let short = Draw::indexed(&[5, 3, 3, 9], 2);
    let long = Draw {
        index_format: Some(wgpu::IndexFormat::Uint32),
        ..short.clone()
    };
    let bases = [(0, 0), (2, 0), (-3, 0), (0, 5), (2, 5), (-3, 5)];
    let with_bases =
        |draw: Draw| bases.map(|(vertex, instance)| draw.clone().bases(vertex, instance));
    [Draw::new(3, 3), short, long].map(with_bases).concat()
}

#[test]
fn direct_draws_fetch_from_their_bases() {
    conforms(drawn(&draws()));
}

#[test]
fn indirect_draws_fetch_from_their_bases() {
    conforms(drawn(
        &draws().into_iter().map(Draw::indirect).collect::<Vec<_>>(),
    ));
}

#[test]
fn indices_may_pass_16_bits() {
    let draw = Draw {
        index_format: Some(wgpu::IndexFormat::Uint32),
        ..Draw::indexed(&[0, 70_000, 65_535, 65_536], 1)
    };
    conforms([Scene::of(vec![Slot::new(4, [(0, Uint32, 0)])], vec![draw])]);
}

#[test]
fn f16_inputs_mix_with_others() {
    let rows = [
        Scalar::F16.x(4),
        Scalar::F32.x(2),
        Scalar::F16.x(1),
        Scalar::F16.x(3),
    ];
    let rows = (0..).zip(rows).map(|(n, ty)| Row::Input(n, ty));
    let buffers = vec![
        Slot::new(12, [(0, Float16x2, 0), (1, Float16x2, 4), (2, Unorm8, 11)]),
        Slot::new(12, [(3, Float32x3, 0)]).per_instance().at(1, 0),
    ];
    let scene = Scene::reading(rows.collect(), buffers, draws());
    let modes = [Fetch::Storage, Fetch::Texture, Fetch::Native].map(Mode::new);
    scene.check(Gpu::vulkan(), &modes);
}

#[test]
fn a_vertex_may_have_any_number_of_bytes() {
    let packed = |stride| Slot::new(stride, [(0, Snorm16x3, 0), (1, Uint8, stride - 1)]);
    let draws = || vec![Draw::new(9, 1).bases(2, 0)];
    pulls([
        Scene::of(vec![packed(7)], draws()),
        Scene::of(vec![packed(10).at(0, 4)], draws()),
        Scene::of(vec![packed(4099)], draws()),
        Scene::of(vec![Slot::new(1, [(0, Sint8, 0)])], draws()),
        Scene::of(vec![Slot::new(3, [(0, Unorm8x3, 0)])], draws()),
        Scene::of(vec![Slot::new(0, [(0, Float32x3, 3)])], draws()),
    ]);
}

#[test]
fn more_buffers_and_attributes_than_native_fetch_has() {
    let many = (0..64).map(|n| (255 - 3 * n, [Uint16, Unorm8][n as usize % 2], 2 * n));
    let slot = |n: u32| Slot::new(4, [(n, Uint32, 0)]).at(n as usize, 0);
    pulls([plain([Slot::new(128, many)]), plain((0..16).map(slot))]);
}

#[test]
fn a_divisor_holds_an_element_for_several_instances() {
    let slot = |(n, divisor): (u32, u32)| Slot {
        divisor,
        ..Slot::new(4, [(n, Uint32, 0)])
            .per_instance()
            .at(n as usize, 0)
    };
    let buffers = (0..).zip([1, 2, 3, 4, u32::MAX]).map(slot).collect();
    let scene = Scene::of(buffers, vec![Draw::new(1, 9), Draw::new(1, 9).bases(0, 5)]);
    let storage = Mode::new(Fetch::Storage);
    for driver in [Driver::Vulkan, Driver::Gl] {
        driver.run(|gpu| scene.check_pulled(gpu, &[storage, storage.with_first_index()]));
    }
}
