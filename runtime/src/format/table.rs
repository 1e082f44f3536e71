//! The one description of every format.
//!
//! The checks, the load and store code, the CPU conversion and the wgpu mapping all derive from
//! this table, so a new format is a new line at its end.

use super::components::{Components, LastStep};

/// Hands the table to the macro `$consumer`.
///
/// A line has the variant, its WebGPU spelling, the encoding of its components, their widths in
/// bits from the lowest bit of the first byte up, and their [`Arrangement`].
#[macro_export]
#[doc(hidden)]
macro_rules! __formats {
    ($consumer:ident) => {
        $consumer! {
            native {
                Uint8           "uint8"           Uint    [8]              Plain;
                Uint8x2         "uint8x2"         Uint    [8, 8]           Plain;
                Uint8x4         "uint8x4"         Uint    [8, 8, 8, 8]     Plain;
                Sint8           "sint8"           Sint    [8]              Plain;
                Sint8x2         "sint8x2"         Sint    [8, 8]           Plain;
                Sint8x4         "sint8x4"         Sint    [8, 8, 8, 8]     Plain;
                Unorm8          "unorm8"          Unorm   [8]              Plain;
                Unorm8x2        "unorm8x2"        Unorm   [8, 8]           Plain;
                Unorm8x4        "unorm8x4"        Unorm   [8, 8, 8, 8]     Plain;
                Snorm8          "snorm8"          Snorm   [8]              Plain;
                Snorm8x2        "snorm8x2"        Snorm   [8, 8]           Plain;
                Snorm8x4        "snorm8x4"        Snorm   [8, 8, 8, 8]     Plain;
                Uint16          "uint16"          Uint    [16]             Plain;
                Uint16x2        "uint16x2"        Uint    [16, 16]         Plain;
                Uint16x4        "uint16x4"        Uint    [16, 16, 16, 16] Plain;
                Sint16          "sint16"          Sint    [16]             Plain;
                Sint16x2        "sint16x2"        Sint    [16, 16]         Plain;
                Sint16x4        "sint16x4"        Sint    [16, 16, 16, 16] Plain;
                Unorm16         "unorm16"         Unorm   [16]             Plain;
                Unorm16x2       "unorm16x2"       Unorm   [16, 16]         Plain;
                Unorm16x4       "unorm16x4"       Unorm   [16, 16, 16, 16] Plain;
                Snorm16         "snorm16"         Snorm   [16]             Plain;
                Snorm16x2       "snorm16x2"       Snorm   [16, 16]         Plain;
                Snorm16x4       "snorm16x4"       Snorm   [16, 16, 16, 16] Plain;
                Float16         "float16"         Float   [16]             Plain;
                Float16x2       "float16x2"       Float   [16, 16]         Plain;
                Float16x4       "float16x4"       Float   [16, 16, 16, 16] Plain;
                Float32         "float32"         Float   [32]             Plain;
                Float32x2       "float32x2"       Float   [32, 32]         Plain;
                Float32x3       "float32x3"       Float   [32, 32, 32]     Plain;
                Float32x4       "float32x4"       Float   [32, 32, 32, 32] Plain;
                Uint32          "uint32"          Uint    [32]             Plain;
                Uint32x2        "uint32x2"        Uint    [32, 32]         Plain;
                Uint32x3        "uint32x3"        Uint    [32, 32, 32]     Plain;
                Uint32x4        "uint32x4"        Uint    [32, 32, 32, 32] Plain;
                Sint32          "sint32"          Sint    [32]             Plain;
                Sint32x2        "sint32x2"        Sint    [32, 32]         Plain;
                Sint32x3        "sint32x3"        Sint    [32, 32, 32]     Plain;
                Sint32x4        "sint32x4"        Sint    [32, 32, 32, 32] Plain;
                Unorm10_10_10_2 "unorm10-10-10-2" Unorm   [10, 10, 10, 2]  Plain;
                Snorm10_10_10_2 "snorm10-10-10-2" Snorm   [10, 10, 10, 2]  Plain;
                Unorm8x4Bgra    "unorm8x4-bgra"   Unorm   [8, 8, 8, 8]     Bgra;
            }
            pulled {
                Uint8x3         "uint8x3"         Uint    [8, 8, 8]        Plain;
                Sint8x3         "sint8x3"         Sint    [8, 8, 8]        Plain;
                Unorm8x3        "unorm8x3"        Unorm   [8, 8, 8]        Plain;
                Snorm8x3        "snorm8x3"        Snorm   [8, 8, 8]        Plain;
                Uint16x3        "uint16x3"        Uint    [16, 16, 16]     Plain;
                Sint16x3        "sint16x3"        Sint    [16, 16, 16]     Plain;
                Unorm16x3       "unorm16x3"       Unorm   [16, 16, 16]     Plain;
                Snorm16x3       "snorm16x3"       Snorm   [16, 16, 16]     Plain;
                Float16x3       "float16x3"       Float   [16, 16, 16]     Plain;
                Uscaled8        "uscaled8"        Uscaled [8]              Plain;
                Uscaled8x2      "uscaled8x2"      Uscaled [8, 8]           Plain;
                Uscaled8x3      "uscaled8x3"      Uscaled [8, 8, 8]        Plain;
                Uscaled8x4      "uscaled8x4"      Uscaled [8, 8, 8, 8]     Plain;
                Sscaled8        "sscaled8"        Sscaled [8]              Plain;
                Sscaled8x2      "sscaled8x2"      Sscaled [8, 8]           Plain;
                Sscaled8x3      "sscaled8x3"      Sscaled [8, 8, 8]        Plain;
                Sscaled8x4      "sscaled8x4"      Sscaled [8, 8, 8, 8]     Plain;
                Uscaled16       "uscaled16"       Uscaled [16]             Plain;
                Uscaled16x2     "uscaled16x2"     Uscaled [16, 16]         Plain;
                Uscaled16x3     "uscaled16x3"     Uscaled [16, 16, 16]     Plain;
                Uscaled16x4     "uscaled16x4"     Uscaled [16, 16, 16, 16] Plain;
                Sscaled16       "sscaled16"       Sscaled [16]             Plain;
                Sscaled16x2     "sscaled16x2"     Sscaled [16, 16]         Plain;
                Sscaled16x3     "sscaled16x3"     Sscaled [16, 16, 16]     Plain;
                Sscaled16x4     "sscaled16x4"     Sscaled [16, 16, 16, 16] Plain;
                Float64         "float64"         Float   [64]             Plain;
                Float64x2       "float64x2"       Float   [64, 64]         Plain;
                Float64x3       "float64x3"       Float   [64, 64, 64]     Plain;
                Float64x4       "float64x4"       Float   [64, 64, 64, 64] Plain;
                Oct8            "oct8"            Snorm   [8, 8]           Octahedral;
                Oct16           "oct16"           Snorm   [16, 16]         Octahedral;
                Ufloat11_11_10  "ufloat11-11-10"  Ufloat  [11, 11, 10]     Plain;
            }
        }
    };
}
pub(crate) use __formats as formats;

/// The last column of the table.
#[derive(Clone, Copy)]
pub(super) enum Arrangement {
    Plain,
    /// The first and the third component change places.
    Bgra,
    Octahedral,
}

impl Arrangement {
    pub(super) const fn apply(self, mut components: Components) -> Components {
        match self {
            Self::Plain => {}
            Self::Bgra => components.each.swap(0, 2),
            Self::Octahedral => components.last_step = Some(LastStep::Octahedral),
        }
        components
    }
}
