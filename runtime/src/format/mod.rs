//! Vertex formats: how the bytes of an attribute stand for up to four numbers.

mod arithmetic;
pub(crate) mod components;
mod convert;
pub(crate) mod frame;
mod octahedron;
mod parse_format_error;
pub(crate) mod range;
mod scalar_kind;
pub(crate) mod scale;
pub(crate) mod table;

use core::fmt;

use components::{Components, Encoding};
pub use parse_format_error::ParseFormatError;
pub use scalar_kind::ScalarKind;
use table::{Arrangement, formats};

/// What the table says about one format.
pub(crate) struct FormatInfo {
    /// The variant's name, for remedies that quote Rust.
    pub(crate) variant: &'static str,
    pub(crate) name: &'static str,
    pub(crate) components: Components,
    /// The encoding of every component.
    pub(crate) encoding: Encoding,
    /// In bytes.
    pub(crate) size: u32,
    pub(crate) native: bool,
}

macro_rules! declare {
    (native { $($native:tt)* } pulled { $($pulled:tt)* }) => {
        declare!(true "WebGPU's" { $($native)* } false "Pulled only:" { $($pulled)* });
    };
    ($($native:literal $origin:literal {
        $($variant:ident $name:literal $encoding:ident [$($width:literal),+] $arrangement:ident;)*
    })*) => {
        /// How the bytes of an attribute stand for up to four numbers.
        ///
        /// Variants are spelt as wgpu's `VertexFormat`. `Display` and `FromStr` use WebGPU's
        /// spelling.
        ///
        /// ```
        /// # use vertex_pull_runtime::Format;
        /// assert_eq!("unorm10-10-10-2".parse(), Ok(Format::Unorm10_10_10_2));
        /// assert_eq!(Format::Snorm16x3.size(), 6);
        /// ```
        ///
        /// `Ufloat11_11_10` has x in the low bits. Each component has no sign, 5 bits of exponent, and
        /// 6 bits of fraction, or 5 for z. The largest value is 65,024, or 64,512 for z.
        ///
        /// # Octahedral formats
        ///
        /// `Oct8` and `Oct16` store two snorm components, x and y. Decoding sets z = 1 − |x| − |y|. If z
        /// is negative, (x, y) becomes (1 − |y|, 1 − |x|) with the signs of x and y, where 0 counts as
        /// positive. The vector is then normalised. The zero vector is stored as (0, 0, 1).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Format {
            $($(#[doc = concat!($origin, " `", $name, "`.")] $variant,)*)*
        }

        impl Format {
            /// Every format, WebGPU's first.
            pub const ALL: &'static [Self] = &[$($(Self::$variant,)*)*];
        }

        // A static, so that rustc evaluates it once and not again in each crate that links.
        static INFO: [FormatInfo; Format::ALL.len()] = [$($(FormatInfo {
            variant: stringify!($variant),
            name: $name,
            encoding: Encoding::$encoding,
            components: Arrangement::$arrangement
                .apply(Components::consecutive(Encoding::$encoding, &[$($width),+])),
            size: (0 $(+ $width)+) / 8,
            native: $native,
        },)*)*];
    };
}
formats!(declare);

impl Format {
    pub(crate) const fn info(self) -> &'static FormatInfo {
        &INFO[self as usize]
    }

    /// The size of one value, in bytes.
    #[must_use]
    pub const fn size(self) -> u32 {
        self.info().size
    }

    /// How many components the shader sees. An octahedral format stores two and gives three.
    #[must_use]
    pub const fn components(self) -> u32 {
        self.info().components.decoded_count()
    }

    /// The kind of input that this format feeds.
    #[must_use]
    pub const fn kind(self) -> ScalarKind {
        match self.info().encoding {
            Encoding::Uint => ScalarKind::Unsigned,
            Encoding::Sint => ScalarKind::Signed,
            _ => ScalarKind::Float,
        }
    }

    /// Whether WebGPU has this format, so that `fetch = native` can read it.
    #[must_use]
    pub const fn is_native(self) -> bool {
        self.info().native
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.info().name)
    }
}
