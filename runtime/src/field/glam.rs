// The formats and the numbers of glam's types. `mod.rs` includes this once for each version of glam.

use super::numbers::{Numbers, Shape, Sink, Source};
use super::vertex_field::singles;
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

/// Implements [`Numbers`] through the array that each type converts to and from.
macro_rules! numbers {
    ($to:ident, |$it:ident| $from:expr; $($type:ident $array:ty),* $(,)?) => {$(
        impl Numbers for glam::$type {
            const SHAPE: Shape = <$array>::SHAPE;

            #[inline]
            fn each(self, sink: &mut impl Sink) {
                <$array>::each(self.$to(), sink);
            }

            #[inline]
            fn collect(source: &mut impl Source) -> Self {
                let $it = <$array>::collect(source);
                $from
            }
        }
    )*};
}

numbers! {
    to_array, |array| Self::from_array(array);
    Vec2 [f32; 2], Vec3 [f32; 3], Vec3A [f32; 3], Vec4 [f32; 4], Quat [f32; 4],
    DVec2 [f64; 2], DVec3 [f64; 3], DVec4 [f64; 4], DQuat [f64; 4],
    UVec2 [u32; 2], UVec3 [u32; 3], UVec4 [u32; 4],
    IVec2 [i32; 2], IVec3 [i32; 3], IVec4 [i32; 4],
    U16Vec2 [u16; 2], U16Vec3 [u16; 3], U16Vec4 [u16; 4],
    I16Vec2 [i16; 2], I16Vec3 [i16; 3], I16Vec4 [i16; 4],
    U8Vec2 [u8; 2], U8Vec3 [u8; 3], U8Vec4 [u8; 4],
    I8Vec2 [i8; 2], I8Vec3 [i8; 3], I8Vec4 [i8; 4],
}

numbers! {
    into, |array| Self::from_array(array);
    BVec2 [bool; 2], BVec3 [bool; 3], BVec4 [bool; 4],
}

numbers! {
    to_cols_array_2d, |columns| Self::from_cols_array_2d(&columns);
    Mat2 [[f32; 2]; 2], Mat3 [[f32; 3]; 3], Mat3A [[f32; 3]; 3], Mat4 [[f32; 4]; 4],
    Affine2 [[f32; 2]; 3], Affine3 [[f32; 3]; 4], Affine3A [[f32; 3]; 4],
    DMat2 [[f64; 2]; 2], DMat3 [[f64; 3]; 3], DMat4 [[f64; 4]; 4],
    DAffine2 [[f64; 2]; 3], DAffine3 [[f64; 3]; 4],
}
