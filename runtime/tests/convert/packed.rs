//! The field types that carry their format.

use bytemuck::{bytes_of, cast};
use vertex_pull_runtime::packed::{
    Float16x3, Oct16, Snorm10_10_10_2, Sscaled16x2, Ufloat11_11_10, Unorm8, Unorm8x4Bgra,
};

#[test]
fn they_hold_the_bytes_of_their_format() {
    assert_eq!(bytes_of(&Unorm8::from(0.2)), [51]);
    assert_eq!(
        bytes_of(&Sscaled16x2::from([-2.0, 258.0])),
        [0xfe, 0xff, 2, 1]
    );
    assert_eq!(
        bytes_of(&Float16x3::from([1.0, -2.0, 0.0])),
        [0, 0x3c, 0, 0xc0, 0, 0]
    );
    assert_eq!(
        bytes_of(&Unorm8x4Bgra::from([1.0, 0.2, 0.0, 0.8])),
        [0, 51, 255, 204]
    );
    assert_eq!(bytes_of(&Oct16::from([0.0, 3.0, 0.0])), [0, 0, 0xff, 0x7f]);
}

#[test]
fn they_convert_back() {
    assert_eq!(f32::from(cast::<u8, Unorm8>(51)), 0.2);
    let tangent: Snorm10_10_10_2 = cast([0xff_u8, 0x01, 0x00, 0xc0]);
    assert_eq!(<[f32; 4]>::from(tangent), [1.0, 0.0, 0.0, -1.0]);
    assert_eq!(<[f32; 3]>::from(Oct16::default()), [0.0, 0.0, 1.0]);
}

#[test]
fn they_make_constants_and_print_as_numbers() {
    const LIGHT: Ufloat11_11_10 = Ufloat11_11_10::new([1.0, 0.5, 40.0]);
    assert_eq!(format!("{LIGHT:?}"), "Ufloat11_11_10([1.0, 0.5, 40.0])");
}

#[test]
fn they_cause_no_padding() {
    assert_eq!(size_of::<(Unorm8, Float16x3, Oct16)>(), 11);
}
