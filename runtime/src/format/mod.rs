//! Vertex formats: how the bytes of an attribute stand for up to four numbers.

mod convert;
pub(crate) mod table;

use core::fmt;
use core::str::FromStr;

use table::{Arrangement, Encoding, Row, formats};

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
        static ROWS: [Row; Format::ALL.len()] = [$($(Row {
            variant: stringify!($variant),
            name: $name,
            encoding: Encoding::$encoding,
            widths: &[$($width),+],
            arrangement: Arrangement::$arrangement,
            size: (0 $(+ $width)+) / 8,
            stored: 0 $(+ ($width > 0) as u32)+,
            native: $native,
        },)*)*];
    };
}
formats!(declare);

impl Format {
    pub(crate) const fn row(self) -> &'static Row {
        &ROWS[self as usize]
    }

    /// The size of one value, in bytes.
    #[must_use]
    pub const fn size(self) -> u32 {
        self.row().size
    }

    /// How many components the shader sees. An octahedral format stores two and gives three.
    #[must_use]
    pub const fn components(self) -> u32 {
        let row = self.row();
        match row.arrangement {
            Arrangement::Octahedral => 3,
            Arrangement::Plain | Arrangement::Bgra => row.stored,
        }
    }

    /// The kind of input that this format feeds.
    #[must_use]
    pub const fn kind(self) -> ScalarKind {
        match self.row().encoding {
            Encoding::Uint => ScalarKind::Unsigned,
            Encoding::Sint => ScalarKind::Signed,
            _ => ScalarKind::Float,
        }
    }

    /// Whether WebGPU has this format, so that `fetch = native` can read it.
    #[must_use]
    pub const fn is_native(self) -> bool {
        self.row().native
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.row().name)
    }
}

impl FromStr for Format {
    type Err = ParseFormatError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let mut formats = Self::ALL.iter().copied();
        formats
            .find(|format| format.row().name == name)
            .ok_or(ParseFormatError(()))
    }
}

/// A string that names no [`Format`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseFormatError(());

impl fmt::Display for ParseFormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            "unknown vertex format: use WebGPU's spelling, such as `float32x3` or `unorm10-10-10-2`",
        )
    }
}

impl core::error::Error for ParseFormatError {}

/// What a format and the input that it feeds must agree on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ScalarKind {
    /// `f32` or `f16`.
    Float,
    /// `i32`.
    Signed,
    /// `u32`.
    Unsigned,
}
