//! Field types that carry their format.
//!
//! There is one for each format that no plain Rust type stands for: the normalised, scaled,
//! half-precision, octahedral and shared-word ones. Each converts from and to `f32`s as
//! [`Format::encode`] and [`Format::decode`] do, and needs no `#[vertex(format = ...)]`. [`Frame32`]
//! holds a normal and a tangent together.
//!
//! They are `Pod`, and aligned to one byte, so they never cause padding. Two values are equal if
//! their bytes are.
//!
//! ```
//! # use vertex_pull_runtime::packed::{Oct16, Unorm8x4};
//! const RED: Unorm8x4 = Unorm8x4::new([1.0, 0.0, 0.0, 1.0]);
//! assert_eq!(bytemuck::bytes_of(&RED), [255, 0, 0, 255]);
//!
//! let normal = Oct16::from([0.0, -2.0, 0.0]);
//! assert_eq!(<[f32; 3]>::from(normal), [0.0, -1.0, 0.0]);
//! ```
//!
//! Each component is rounded by itself, so the weights (0.5, 0.5) become 128/255 each, and add up to
//! 1.0039. Round all weights but one, and give that one what is left.

mod frame;

use core::{array, fmt, slice};

use crate::field::vertex_field::singles;
use crate::format::Format;
use crate::format::table::formats;
pub use frame::Frame32;

macro_rules! table {
    ($($group:ident { $($variant:ident $name:tt $encoding:ident $widths:tt $arrangement:ident;)* })*) => {
        $($(declare_if_needed!($variant $name $encoding $widths $arrangement);)*)*
    };
}

/// Picks the formats that get a type, and the Rust type of their value.
macro_rules! declare_if_needed {
    ($variant:ident $name:tt Uint $($rest:tt)*) => {};
    ($variant:ident $name:tt Sint $($rest:tt)*) => {};
    ($variant:ident $name:tt Float [32 $($more:tt)*] Plain) => {};
    ($variant:ident $name:tt Float [64 $($more:tt)*] Plain) => {};
    ($variant:ident $name:tt $encoding:ident $widths:tt Octahedral) => {
        packed!($variant $name [f32; 3]);
    };
    ($variant:ident $name:tt $encoding:ident [$x:tt] $arrangement:ident) => {
        packed!($variant $name f32);
    };
    ($variant:ident $name:tt $encoding:ident [$x:tt, $y:tt] $arrangement:ident) => {
        packed!($variant $name [f32; 2]);
    };
    ($variant:ident $name:tt $encoding:ident [$x:tt, $y:tt, $z:tt] $arrangement:ident) => {
        packed!($variant $name [f32; 3]);
    };
    ($variant:ident $name:tt $encoding:ident $widths:tt $arrangement:ident) => {
        packed!($variant $name [f32; 4]);
    };
}

/// For a transparent array of bytes.
macro_rules! pod {
    ($type:ident) => {
        #[expect(
            unsafe_code,
            reason = "deriving would make every user build another macro"
        )]
        const _: () = {
            // SAFETY: the type is a transparent array of bytes, and any bytes are a value.
            unsafe impl bytemuck::Zeroable for $type {}
            // SAFETY: as above; it is `Copy` and has no padding.
            unsafe impl bytemuck::Pod for $type {}
        };
    };
}
use pod;

macro_rules! packed {
    (@slice $value:ident f32) => { slice::from_ref(&$value) };
    (@slice $value:ident $array:tt) => { &$value };
    (@value $components:ident f32) => { $components[0] };
    (@value $components:ident $array:tt) => { array::from_fn(|index| $components[index]) };
    ($variant:ident $name:tt $value:tt) => {
        #[doc = concat!("An `", stringify!($value), "` stored as [`", $name, "`](Format::", stringify!($variant), ").")]
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        #[repr(transparent)]
        pub struct $variant([u8; Format::$variant.size() as usize]);

        impl $variant {
            /// The same as `from`, for constants.
            #[must_use]
            pub const fn new(value: $value) -> Self {
                Self(encode(Format::$variant, packed!(@slice value $value)))
            }
        }

        impl From<$value> for $variant {
            fn from(value: $value) -> Self {
                Self::new(value)
            }
        }

        impl From<$variant> for $value {
            fn from(packed: $variant) -> Self {
                let components = decode(Format::$variant, &packed.0);
                packed!(@value components $value)
            }
        }

        impl fmt::Debug for $variant {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let value = <$value>::from(*self);
                f.debug_tuple(stringify!($variant)).field(&value).finish()
            }
        }

        singles!($variant => $variant);

        pod!($variant);
    };
}

formats!(table);

#[inline]
const fn encode<const SIZE: usize>(format: Format, value: &[f32]) -> [u8; SIZE] {
    let mut bytes = [0; SIZE];
    format.encode(widened(value), &mut bytes);
    bytes
}

#[inline]
const fn widened(value: &[f32]) -> [f64; 4] {
    let mut components = [0.0; 4];
    let mut index = 0;
    while index < value.len() {
        components[index] = value[index] as f64;
        index += 1;
    }
    components
}

#[inline]
#[expect(clippy::cast_possible_truncation, reason = "a shader sees `f32` too")]
fn decode(format: Format, bytes: &[u8]) -> [f32; 4] {
    format.decode(bytes).map(|component| component as f32)
}
