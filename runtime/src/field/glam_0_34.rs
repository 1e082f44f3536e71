//! The formats of glam's types.

use super::types::singles;
use super::{FieldFormat, VertexField, saturate};
use crate::format::Format;

singles! {
    glam::Vec2 => Float32x2, glam::Vec3 => Float32x3, glam::Vec4 => Float32x4,
    glam::DVec2 => Float64x2, glam::DVec3 => Float64x3, glam::DVec4 => Float64x4,
    glam::UVec2 => Uint32x2, glam::UVec3 => Uint32x3, glam::UVec4 => Uint32x4,
    glam::IVec2 => Sint32x2, glam::IVec3 => Sint32x3, glam::IVec4 => Sint32x4,
    glam::U16Vec2 => Uint16x2, glam::U16Vec3 => Uint16x3, glam::U16Vec4 => Uint16x4,
    glam::I16Vec2 => Sint16x2, glam::I16Vec3 => Sint16x3, glam::I16Vec4 => Sint16x4,
    glam::U8Vec2 => Uint8x2, glam::U8Vec3 => Uint8x3, glam::U8Vec4 => Uint8x4,
    glam::I8Vec2 => Sint8x2, glam::I8Vec3 => Sint8x3, glam::I8Vec4 => Sint8x4,
    glam::Quat => Float32x4, glam::DQuat => Float64x4,
    // The fourth lane is padding.
    glam::Vec3A => Float32x3,
}

/// Columns are as far apart as their type is large, which for `Vec3A` is more than its format.
macro_rules! matrices {
    ($($matrix:ident => [$column:ident as $format:ident; $count:literal],)*) => {$(
        #[diagnostic::do_not_recommend]
        impl VertexField for glam::$matrix {
            const FORMAT: FieldFormat =
                FieldFormat::columns(Format::$format, $count, saturate(size_of::<glam::$column>()));
        }
    )*};
}

matrices! {
    Mat2 => [Vec2 as Float32x2; 2],
    Mat3 => [Vec3 as Float32x3; 3],
    Mat3A => [Vec3A as Float32x3; 3],
    Mat4 => [Vec4 as Float32x4; 4],
    Affine2 => [Vec2 as Float32x2; 3],
    Affine3 => [Vec3 as Float32x3; 4],
    Affine3A => [Vec3A as Float32x3; 4],
    DMat2 => [DVec2 as Float64x2; 2],
    DMat3 => [DVec3 as Float64x3; 3],
    DMat4 => [DVec4 as Float64x4; 4],
    DAffine2 => [DVec2 as Float64x2; 3],
    DAffine3 => [DVec3 as Float64x3; 4],
}
