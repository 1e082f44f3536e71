//! Pins the oracle to values worked out by hand, above all where native fetch cannot vouch for it.

use gpu_tests::oracle::Scalar::{F16, F32, I32};
use gpu_tests::oracle::{Expected, Spec};

#[track_caller]
fn reads(format: &str, bytes: &[u8], values: [f32; 4]) {
    for (expected, value) in Spec::of(format)
        .read(bytes, F32.x(4))
        .into_iter()
        .zip(values)
    {
        assert!(expected.admits(value.to_bits()), "{value} for {expected:?}");
        let other = value + 1e-5 * value.abs().max(1.0);
        assert!(
            !expected.admits(other.to_bits()),
            "{other} for {expected:?}"
        );
    }
}

#[test]
fn formats_that_webgpu_lacks() {
    reads("snorm8x3", &[0x80, 0x81, 0x7F], [-1.0, -1.0, 1.0, 1.0]);
    reads(
        "sscaled16x2",
        &[0, 0x80, 0xFF, 0xFF],
        [-32768.0, -1.0, 0.0, 1.0],
    );
    reads("uscaled8", &[200], [200.0, 0.0, 0.0, 1.0]);
    reads("float64", &0.1_f64.to_le_bytes(), [0.1, 0.0, 0.0, 1.0]);
    let word: u32 = (15 << 6 | 32) | (30 << 6 | 63) << 11 | (14 << 5 | 1) << 22;
    reads(
        "ufloat11-11-10",
        &word.to_le_bytes(),
        [1.5, 65024.0, 0.515_625, 1.0],
    );
    reads("oct8", &[0, 0], [0.0, 0.0, 1.0, 1.0]);
    reads("oct8", &[0x81, 0x7F], [0.0, 0.0, -1.0, 1.0]);
    // (−1, 48/127) unfolds to (−79, 0, −48)/127.
    let length = 79_f32.hypot(48.0);
    reads(
        "oct8",
        &[0x81, 48],
        [-79.0 / length, 0.0, -48.0 / length, 1.0],
    );
}

#[test]
fn tolerances_are_no_wider_than_the_specifications() {
    let third = |scalar| Spec::of("unorm8").read(&[85], scalar)[0];
    let nearest = (1.0_f32 / 3.0).to_bits();
    assert!(third(F32.x(1)).admits(nearest - 3) && !third(F32.x(1)).admits(nearest + 3));
    let half = |bits| half::f16::from_bits(bits).to_f32().to_bits();
    let admitted = (0x3550..0x355A).filter(|&bits| third(F16.x(1)).admits(half(bits)));
    assert_eq!(admitted.collect::<Vec<_>>(), [0x3555, 0x3556]);
    assert_eq!(
        Spec::of("sint8").read(&[0xFE], I32.x(1)),
        [Expected::Bits(0xFFFF_FFFE)]
    );
}

#[test]
fn half_floats_match_an_independent_implementation() {
    let channel = Spec::of("float16").channels[0];
    for code in 0..=u16::MAX {
        let ours = channel.value(code.into());
        let theirs = half::f16::from_bits(code).to_f64();
        if theirs.is_finite() {
            assert!((ours - theirs).abs() == 0.0, "{code:#x}");
            let rank = i32::try_from(channel.rank(code.into())).unwrap();
            assert!(
                (channel.ideal_rank(ours) - f64::from(rank)).abs() == 0.0,
                "{code:#x}"
            );
        } else {
            assert!(ours.is_nan(), "{code:#x}");
        }
    }
}
