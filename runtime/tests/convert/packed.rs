//! The field types that carry their format.

use bytemuck::cast;
use vertex_pull_runtime::packed::{Float16x3, Oct16, Snorm10_10_10_2, Ufloat11_11_10, Unorm8};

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
