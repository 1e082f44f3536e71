//! What the manual calls exact: integers, the ends of a range, zero, and storing a loaded value.

#![expect(clippy::float_cmp, reason = "these numbers are exact")]

use gpu_tests::oracle::{Class, Spec};
use gpu_tests::{Driver, Gpu};
use vertex_pull::reflect::Role;
use vertex_pull::{Attribute, BitField, Compiled, Format, Layout, Options, StepMode, compile};
use wgpu::BufferUsages;

use super::{cases, oracle, setting};
use crate::noise::Noise;
use crate::rig::{Bound, Rig};

pub(super) fn noise() -> Noise {
    Noise(setting("VERTEX_PULL_SEED", 0_u64))
}

/// The two ends of a range: of any size, and near zero or far from it.
pub(super) fn any_ends(noise: &mut Noise) -> [f32; 2] {
    let length = (noise.fraction() * 40.0 - 20.0).exp2();
    let start = length * (noise.fraction() - 0.5) * noise.pick(&[0.0, 1.0, 2.0, 30.0, 1000.0]);
    [start as f32, (start + length) as f32]
}

fn largest_code(width: u32) -> u32 {
    u32::MAX >> (32 - width)
}

#[test]
fn integers_and_float64_survive_encoding() {
    let noise = &mut noise();
    for &format in Format::ALL {
        let channel = Spec::of(format).channels[0];
        if !matches!(channel.class, Class::Uint | Class::Sint) && channel.bits != 64 {
            continue;
        }
        let random = (0..cases(200)).map(|_| noise.code(channel));
        let numbers = random.chain(channel.extremes()).map(|it| channel.value(it));
        for number in numbers.filter(|it| it.is_finite()) {
            let mut bytes = [0; 32];
            format.encode([number; 4], &mut bytes);
            let count = format.components() as usize;
            assert_eq!(format.decode(&bytes)[..count], vec![number; count]);
        }
    }
}

#[test]
fn the_ends_of_a_range_survive_encoding() {
    let noise = &mut noise();
    for width in (1..=32).cycle().take(32 * cases(100) as usize) {
        let [start, end] = any_ends(noise);
        let attribute = Attribute::packed(0, BitField::range_inclusive(&[width], start..=end), 0);
        for (number, code) in [(start, 0), (end, largest_code(width))] {
            let mut bytes = [0; 4];
            attribute.encode([number.into(); 4], &mut bytes);
            assert_eq!(bytes, code.to_le_bytes(), "{attribute:?}");
            assert_eq!(
                attribute.decode(&bytes)[0],
                f64::from(number),
                "{attribute:?}"
            );
        }
    }
}

/// The constant that the generated load multiplies the code of `field`'s first component by.
fn factor(field: BitField) -> f32 {
    let attributes = [Attribute::packed(0, field, 0)];
    let layout = Layout::new(8, StepMode::Vertex, &attributes);
    let options = Options::new().load("load", layout);
    let compiled = compile("fn load(i: u32) -> f32 { return 0; }", &[], &options).unwrap();
    let (_, after) = compiled.shader().source().split_once(") * ").unwrap();
    let number = |text: &str| {
        let digits = text.split([' ', ',', ')']).next().unwrap();
        digits.parse::<f64>().unwrap()
    };
    let Some(quotient) = after.strip_prefix('(') else {
        return number(after) as f32;
    };
    let (dividend, divisor) = quotient.split_once(" / ").unwrap();
    (number(dividend) / number(divisor)) as f32
}

/// WGSL lets a device round either way. No driver at hand rounds down, so this does its arithmetic.
#[test]
fn the_largest_code_reaches_the_end_on_a_device_that_rounds_down() {
    let down = |exact: f64| match exact as f32 {
        nearest if f64::from(nearest) > exact => f64::from(nearest.next_down()),
        nearest => f64::from(nearest),
    };
    let product = |code: u32, field| down(down(code.into()) * f64::from(factor(field)));

    let mut short = Vec::new();
    for &format in Format::ALL {
        let channel = Spec::of(format).channels[0];
        let code = match channel.class {
            Class::Unorm => largest_code(channel.bits),
            Class::Snorm => largest_code(channel.bits - 1),
            _ => continue,
        };
        if product(code, BitField::format(format)) < 1.0 {
            short.push(format);
        }
    }
    assert_eq!(short, []);

    let noise = &mut noise();
    for width in (1..=32).cycle().take(32 * cases(8) as usize) {
        let [start, end] = any_ends(noise);
        let field = BitField::range_inclusive(&[width], start..=end);
        let sum = down(product(largest_code(width), field) + f64::from(start));
        assert!(sum >= end.into(), "{field:?} ends at {sum}");
    }
}

/// How many codes of each range are tried.
const CODES: u32 = 2048;

/// A shader that loads each element, reports it, and stores it again.
fn load_and_store(field: BitField) -> Result<Compiled, String> {
    let source = format!(
        "@group(0) @binding(0) var<storage, read_write> seen: array<f32>;
        fn load(i: u32) -> f32 {{ return 0; }}
        fn store(i: u32, value: f32) {{}}
        @compute @workgroup_size(64) fn cs(@builtin(local_invocation_index) first: u32) {{
            for (var i = first; i < {CODES}; i += 64) {{
                seen[i] = load(i);
                store(i, load(i));
            }}
        }}"
    );
    let attributes = [Attribute::packed(0, field, 0)];
    let layout = Layout::new(4, StepMode::Vertex, &attributes);
    let options = Options::new().load_store("load", "store", layout);
    compile(&source, &[], &options).map_err(|error| error.to_string())
}

/// The bits that the error for a store of 32 bits advises.
fn advised_bits(field: impl Fn(u32) -> BitField) -> u32 {
    let error = load_and_store(field(32)).unwrap_err();
    let (_, advice) = error.split_once("`bits = ").expect(&error);
    advice.split('`').next().unwrap().parse().unwrap()
}

/// Checks that the codes stay. Gives the values of the first, the middle and the last code.
fn round_trip(gpu: &Gpu, field: BitField, noise: &mut Noise) -> [f32; 3] {
    let compiled = load_and_store(field).unwrap();
    let shader = compiled.shader();
    let last = largest_code(field.width());
    let mut codes = vec![0, last / 2 + 1, last];
    codes.resize_with(CODES as usize, || noise.bits() as u32 & last);

    let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC;
    let [memory, seen] = [(); 2].map(|()| gpu.buffer(bytemuck::cast_slice(&codes), usage));
    let rig = Rig::new(gpu, shader, shader.source(), |entry| {
        Some(Bound::Buffer(match entry.role() {
            Role::Declared => seen.clone(),
            _ => memory.clone(),
        }))
    });
    rig.dispatch(1);
    let after: Vec<u32> = bytemuck::pod_collect_to_vec(&gpu.read_buffer(&memory));
    let moved = codes.iter().zip(&after).find(|(old, new)| old != new);
    assert_eq!(moved, None, "{field:?} on {:?}", gpu.driver);
    bytemuck::pod_read_unaligned(&gpu.read_buffer(&seen)[..12])
}

fn storing_a_loaded_value_keeps_its_bits(gpu: &Gpu, default: u32) {
    let noise = &mut noise();
    let random: Vec<_> = (0..cases(default)).map(|_| any_ends(noise)).collect();
    for [start, end] in [[0.0, 1.0], [-8.0, 8.0]].into_iter().chain(random) {
        let field = |width| BitField::range_inclusive(&[width], start..=end);
        let width = advised_bits(field);
        assert!(!oracle::is_storable(width + 1, [start, end]));
        let [first, _, last] = round_trip(gpu, field(width), noise);
        assert_eq!([first, last], [start, end]);

        let reach = start.abs().max(end.abs());
        let field = |width| BitField::range(&[width], -reach..reach);
        let [first, middle, _] = round_trip(gpu, field(advised_bits(field)), noise);
        assert_eq!([first, middle], [-reach, 0.0]);
    }
}

#[test]
fn storing_a_loaded_value_keeps_its_bits_on_vulkan() {
    Driver::Vulkan.run(|gpu| storing_a_loaded_value_keeps_its_bits(gpu, 12));
}

#[test]
fn storing_a_loaded_value_keeps_its_bits_on_gl() {
    Driver::Gl.run(|gpu| storing_a_loaded_value_keeps_its_bits(gpu, 4));
}

#[test]
fn a_store_takes_as_many_bits_as_the_manual_says() {
    let closed = |start, end| move |width| BitField::range_inclusive(&[width], start..=end);
    assert_eq!(advised_bits(closed(0.0, 1.0)), 19);
    assert_eq!(advised_bits(closed(-1.0, 1.0)), 19);
    assert_eq!(advised_bits(|it| BitField::range(&[it], -8.0..8.0)), 24);
    assert!(load_and_store(closed(0.0, 1.0)(20)).is_err());

    let error = load_and_store(closed(4e6, 4e6 + 1.0)(1)).unwrap_err();
    assert!(error.contains("\nhelp: remove the field's"), "{error}");
}
