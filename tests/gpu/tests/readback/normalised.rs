//! The largest normalised code is exactly 1, the lowest signed code is exactly −1, and zero is 0,
//! whatever arithmetic follows.
//!
//! A compiler may fuse or reassociate. If a shader decodes `a` as `code * (1.0 / 255.0)`, then
//! `a * 3.0 - 3.0` can become `fma(code, 3.0 / 255.0, -3.0)`, which is not 0 for the code 255.

use std::fmt::Write as _;

use gpu_tests::oracle::{Channel, Class, Scalar, Spec};
use gpu_tests::{Driver, Gpu};
use vertex_pull::{Fetch, Format};

use crate::scene::{Draw, Mode, Row, Scene, Slot, wgsl};

/// `(scale, shift)` for `a * scale + shift`. No step rounds if `a` is −1, 0 or 1.
const ARITHMETIC: [(i16, i16); 12] = [
    (1, 0),
    (1, -1),
    (1, 1),
    (-1, 1),
    (2, -1),
    (3, 0),
    (3, -3),
    (3, 3),
    (7, -7),
    (100, 100),
    (255, -255),
    (1000, -1000),
];

/// The code that each of four vertices holds in `channel`, and that code's value.
fn ends(channel: Channel) -> [(u64, f32); 4] {
    let top_bit = 1 << (channel.bits - 1);
    let all_ones = 2 * top_bit - 1;
    match channel.class {
        Class::Snorm => [
            (top_bit - 1, 1.0),
            (0, 0.0),
            (top_bit, -1.0),
            (top_bit + 1, -1.0),
        ],
        _ => [(all_ones, 1.0), (0, 0.0), (0, 0.0), (all_ones, 1.0)],
    }
}

/// A scene with a row for each of [`ARITHMETIC`].
///
/// Each row has an attribute of its own, because a compiler may reassociate only a product that is
/// used once.
fn scene(format: Format, spec: &Spec) -> Scene {
    const SPACING: u32 = 8;
    let ty = Scalar::F32.x(spec.components());
    let mut parameters = String::new();
    let mut body = String::new();
    let mut attributes = Vec::new();
    for (row, (scale, shift)) in (0..).zip(ARITHMETIC) {
        let see = wgsl::see(ty);
        write!(parameters, "@location({row}) a{row}: {ty}, ").unwrap();
        writeln!(body, "{see}({row}, a{row} * {scale}.0 + {shift}.0);").unwrap();
        attributes.push((row, format, row * SPACING));
    }

    let mut memory = Vec::new();
    for vertex in 0..4 {
        let mut value = [0; SPACING as usize];
        for &channel in &spec.channels {
            channel.set(&mut value, ends(channel)[vertex].0);
        }
        memory.extend(value.repeat(attributes.len()));
    }

    let text = format!("@vertex fn vs({parameters}) -> Seen {{\n{body}return report(); }}");
    let rows = attributes.iter().map(|&(row, ..)| Row::Input(row, ty));
    let stride = u32::try_from(memory.len() / 4).unwrap();
    let slot = Slot::new(stride, attributes.iter().copied());
    Scene {
        memories: vec![memory],
        ..Scene::written(&text, rows.collect(), vec![slot], vec![Draw::new(4, 1)])
    }
}

fn the_ends_are_exact(gpu: &Gpu, mode: Mode) {
    let mut faults = Vec::new();
    for &format in Format::ALL {
        let spec = Spec::of(format);
        if spec.octahedral || !matches!(spec.channels[0].class, Class::Unorm | Class::Snorm) {
            continue;
        }
        let seen: Vec<[f32; 4]> = bytemuck::cast_vec(scene(format, &spec).read(gpu, mode));
        assert_eq!(seen.len(), 4 * ARITHMETIC.len());
        for (row, (scale, shift)) in seen.chunks(4).zip(ARITHMETIC) {
            for (texel, (_, a)) in row.iter().zip(ends(spec.channels[0])) {
                let seen = &texel[..spec.components()];
                if seen != vec![a * f32::from(scale) + f32::from(shift); seen.len()] {
                    faults.push(format!("{format}: {a} * {scale} + {shift} is {seen:?}"));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_ends_are_exact_on_vulkan() {
    Driver::Vulkan.run(|gpu| the_ends_are_exact(gpu, Mode::new(Fetch::Storage)));
}

#[test]
fn the_ends_are_exact_on_gl() {
    Driver::Gl.run(|gpu| the_ends_are_exact(gpu, Mode::new(Fetch::Storage)));
}

#[test]
fn the_ends_are_exact_on_gles() {
    Driver::Gles30.run(|gpu| the_ends_are_exact(gpu, Mode::new(Fetch::Texture)));
}
