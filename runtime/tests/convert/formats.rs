//! `Format::encode` and `Format::decode`.

use half::f16;
use vertex_pull_runtime::Format;

const NAN: f64 = f64::NAN;
const INFINITY: f64 = f64::INFINITY;

fn encode(format: Format, components: &[f64]) -> Vec<u8> {
    let mut value = [0.0; 4];
    value[..components.len()].copy_from_slice(components);
    let mut bytes = vec![0xaa; format.size() as usize];
    format.encode(value, &mut bytes);
    bytes
}

#[track_caller]
fn assert_both_ways(format: Format, value: [f64; 4], bytes: &[u8]) {
    assert_eq!(encode(format, &value), bytes, "{format}");
    assert_eq!(format.decode(bytes), value, "{format}");
}

#[test]
fn integers_are_exact_and_little_endian() {
    assert_both_ways(Format::Uint8x3, [1.0, 2.0, 255.0, 1.0], &[1, 2, 255]);
    assert_both_ways(Format::Sint8x2, [-128.0, 127.0, 0.0, 1.0], &[0x80, 0x7f]);
    assert_both_ways(Format::Uscaled16, [258.0, 0.0, 0.0, 1.0], &[2, 1]);
    assert_both_ways(
        Format::Sscaled16x2,
        [-2.0, -32768.0, 0.0, 1.0],
        &[0xfe, 0xff, 0, 0x80],
    );
    for n in [
        0,
        (1 << 24) + 1,
        0x7fff_ffff,
        0x8000_0000,
        0x8000_0001,
        u32::MAX,
    ] {
        assert_both_ways(Format::Uint32, [n.into(), 0.0, 0.0, 1.0], &n.to_le_bytes());
        assert_both_ways(
            Format::Sint32,
            [n.cast_signed().into(), 0.0, 0.0, 1.0],
            &n.to_le_bytes(),
        );
    }
}

#[test]
fn normalised_codes_are_fractions_of_the_largest() {
    assert_both_ways(Format::Unorm8x4, [0.0, 0.2, 0.8, 1.0], &[0, 51, 204, 255]);
    assert_both_ways(
        Format::Unorm8x4Bgra,
        [0.0, 0.2, 0.8, 1.0],
        &[204, 51, 0, 255],
    );
    assert_both_ways(
        Format::Unorm16,
        [0.2, 0.0, 0.0, 1.0],
        &13107_u16.to_le_bytes(),
    );
    assert_both_ways(
        Format::Snorm8x3,
        [-1.0, 1.0, -1.0 / 127.0, 1.0],
        &[0x81, 0x7f, 0xff],
    );
    assert_both_ways(
        Format::Snorm16,
        [1.0 / 7.0, 0.0, 0.0, 1.0],
        &4681_u16.to_le_bytes(),
    );

    let word: u32 = 0x3ff | 0x155 << 10 | 1 << 20 | 2 << 30;
    assert_both_ways(
        Format::Unorm10_10_10_2,
        [1.0, 1.0 / 3.0, 1.0 / 1023.0, 2.0 / 3.0],
        &word.to_le_bytes(),
    );
    let word: u32 = 0x201 | 0x1ff << 10 | 0x3ff << 20 | 3 << 30;
    assert_both_ways(
        Format::Snorm10_10_10_2,
        [-1.0, 1.0, -1.0 / 511.0, -1.0],
        &word.to_le_bytes(),
    );
}

#[test]
fn the_lowest_snorm_code_is_minus_one() {
    assert_eq!(Format::Snorm8.decode(&[0x80])[0], -1.0);
    assert_eq!(Format::Snorm16.decode(&[0, 0x80])[0], -1.0);
    let word: u32 = 0x200 | 0x200 << 10 | 0x200 << 20 | 2 << 30;
    assert_eq!(
        Format::Snorm10_10_10_2.decode(&word.to_le_bytes()),
        [-1.0; 4]
    );
}

#[test]
fn ties_go_to_even() {
    assert_eq!(
        encode(Format::Uint8x4, &[0.5, 1.5, 2.5, 2.500_001]),
        [0, 2, 2, 3]
    );
    assert_eq!(
        encode(Format::Sscaled8x4, &[-0.5, -1.5, -2.5, -2.6]),
        [0, 0xfe, 0xfe, 0xfd]
    );
    assert_eq!(
        encode(Format::Snorm10_10_10_2, &[0.0, 0.0, 0.0, 0.5]),
        [0; 4]
    );
    assert_eq!(encode(Format::Unorm8, &[0.5]), [128]);
}

#[test]
fn values_out_of_range_are_clamped_and_nan_is_zero() {
    let wild = [-1e300, INFINITY, NAN, -INFINITY];
    assert_eq!(encode(Format::Unorm8x4, &wild), [0, 255, 0, 0]);
    assert_eq!(encode(Format::Uint8x4, &wild), [0, 255, 0, 0]);
    assert_eq!(encode(Format::Snorm8x4, &wild), [0x81, 0x7f, 0, 0x81]);
    assert_eq!(encode(Format::Sint8x4, &wild), [0x80, 0x7f, 0, 0x80]);
    assert_eq!(encode(Format::Uint32, &[5e9]), [0xff; 4]);
    assert_eq!(encode(Format::Sint32, &[-5e9]), i32::MIN.to_le_bytes());
}

#[test]
fn floats_clamp_to_their_finite_range_and_keep_nan() {
    let wild = [-INFINITY, INFINITY, NAN];
    for (format, lowest, highest) in [
        (Format::Float16x3, -65504.0, 65504.0),
        (Format::Float32x3, f32::MIN.into(), f32::MAX.into()),
        (Format::Float64x3, f64::MIN, f64::MAX),
        (Format::Ufloat11_11_10, 0.0, 65024.0),
    ] {
        let [x, y, z, _] = format.decode(&encode(format, &wild));
        assert_eq!((x, y, z.is_nan()), (lowest, highest, true), "{format}");
    }
}

#[test]
fn wide_floats_are_their_own_bits() {
    assert_eq!(encode(Format::Float32, &[0.1]), 0.1_f32.to_le_bytes());
    assert_both_ways(Format::Float32, [-1.5, 0.0, 0.0, 1.0], &[0, 0, 0xc0, 0xbf]);
    let value = [0.1, -1e300, 5e-324, 3.0];
    assert_both_ways(
        Format::Float64x4,
        value,
        value.map(f64::to_le_bytes).as_flattened(),
    );
}

#[test]
fn every_binary16_value_and_every_tie_between_two() {
    for code in 0..=u16::MAX {
        let expected = f16::from_bits(code).to_f64();
        let bytes = code.to_le_bytes();
        let found = Format::Float16.decode(&bytes)[0];
        assert!(found.to_bits() == expected.to_bits() || found.is_nan() && expected.is_nan());
        if !expected.is_finite() {
            continue;
        }
        assert_eq!(encode(Format::Float16, &[expected]), bytes);

        let next = f16::from_bits(code + 1).to_f64();
        if next.is_finite() {
            let tie = expected.midpoint(next);
            for (scale, code) in [
                (1.0 - 1e-15, code),
                (1.0, code + code % 2),
                (1.0 + 1e-15, code + 1),
            ] {
                assert_eq!(encode(Format::Float16, &[tie * scale]), code.to_le_bytes());
            }
        }
    }
}

/// An unsigned float is the top of a binary16 that has no sign.
#[test]
fn every_unsigned_float() {
    for code in 0..0x7c0_u16 {
        let long = u32::from(code);
        let short = u32::from(code >> 1);
        let [x, z] = [code << 4, code >> 1 << 5].map(|bits| f16::from_bits(bits).to_f64());
        assert_both_ways(
            Format::Ufloat11_11_10,
            [x, 0.0, z, 1.0],
            &(long | short << 22).to_le_bytes(),
        );
        assert_both_ways(
            Format::Ufloat11_11_10,
            [0.0, x, 0.0, 1.0],
            &(long << 11).to_le_bytes(),
        );
    }
    assert_eq!(encode(Format::Ufloat11_11_10, &[-0.0, -1.0, 1e-9]), [0; 4]);
}

#[test]
fn octahedral_axes_and_diagonals() {
    assert_both_ways(Format::Oct8, [0.0, 0.0, 1.0, 1.0], &[0, 0]);
    assert_both_ways(Format::Oct8, [-1.0, 0.0, 0.0, 1.0], &[0x81, 0]);
    assert_both_ways(Format::Oct8, [0.0, 1.0, 0.0, 1.0], &[0, 0x7f]);
    assert_both_ways(
        Format::Oct16,
        [0.0, 0.0, -1.0, 1.0],
        &[0xff, 0x7f, 0xff, 0x7f],
    );
    // (1, -2, ±5) lands on (1/8, -2/8), which the lower half folds to (6/8, -7/8).
    assert_eq!(
        encode(Format::Oct8, &[1.0, -2.0, 5.0]),
        [16, (-32_i8).cast_unsigned()]
    );
    assert_eq!(
        encode(Format::Oct8, &[1.0, -2.0, -5.0]),
        [95, (-111_i8).cast_unsigned()]
    );
    assert_eq!(encode(Format::Oct8, &[-0.0, -0.0, -1.0]), [0x7f, 0x7f]);
    assert_eq!(encode(Format::Oct16, &[0.0, 0.0, 0.0]), [0; 4]);
}

#[test]
fn every_oct8_code_is_a_unit_vector() {
    for code in 0..=u16::MAX {
        let [x, y, z, _] = Format::Oct8.decode(&code.to_le_bytes());
        assert!((x * x + y * y + z * z - 1.0).abs() < 1e-15, "{code:#x}");
    }
}

/// The bounds that the manual gives, over a spiral that covers the sphere.
#[test]
fn octahedral_directions_come_back_within_their_bounds() {
    for (format, bound) in [(Format::Oct8, 1.0), (Format::Oct16, 0.004)] {
        for i in 0..100_000 {
            let z = 1.0 - (f64::from(i) + 0.5) / 50_000.0;
            let (sin, cos) = (f64::from(i) * 2.399_963_229_728_653).sin_cos();
            let radius = (1.0 - z * z).sqrt();
            let [x, y] = [radius * cos, radius * sin];
            let back = format.decode(&encode(format, &[x, y, z]));
            let dot = back[0] * x + back[1] * y + back[2] * z;
            assert!(dot.min(1.0).acos().to_degrees() < bound, "{format} {i}");
        }
    }
}

#[test]
fn every_format_writes_its_own_bytes_and_no_others() {
    for &format in Format::ALL {
        let mut bytes = [0xaa; 33];
        format.encode([0.0; 4], &mut bytes);
        let (own, rest) = bytes.split_at(format.size() as usize);
        assert!(own.iter().all(|&byte| byte == 0), "{format}");
        assert!(rest.iter().all(|&byte| byte == 0xaa), "{format}");

        format.encode([1.0, 0.0, 0.0, 1.0], &mut bytes);
        assert_eq!(format.decode(&bytes), [1.0, 0.0, 0.0, 1.0], "{format}");
    }
}

#[test]
#[should_panic = "the slice is shorter than the format"]
fn encoding_into_a_short_slice_panics() {
    Format::Unorm8x4.encode([0.0; 4], &mut [0; 3]);
}

#[test]
#[should_panic = "the slice is shorter than the format"]
fn decoding_a_short_slice_panics() {
    let _ = Format::Float32.decode(&[0; 3]);
}
