//! The formats of storage textures.

/// Hands the list of texel formats to the macro `$consumer`. naga and wgpu spell them the same.
#[macro_export]
#[doc(hidden)]
macro_rules! __texel_formats {
    ($consumer:ident) => {
        $consumer! {
            R8Unorm R8Snorm R8Uint R8Sint R16Uint R16Sint R16Float R16Unorm R16Snorm Rg8Unorm
            Rg8Snorm Rg8Uint Rg8Sint R32Uint R32Sint R32Float Rg16Uint Rg16Sint Rg16Float
            Rg16Unorm Rg16Snorm Rgba8Unorm Rgba8Snorm Rgba8Uint Rgba8Sint Bgra8Unorm Rgb10a2Uint
            Rgb10a2Unorm Rg11b10Ufloat R64Uint Rg32Uint Rg32Sint Rg32Float Rgba16Uint Rgba16Sint
            Rgba16Float Rgba16Unorm Rgba16Snorm Rgba32Uint Rgba32Sint Rgba32Float
        }
    };
}

macro_rules! declare {
    ($($variant:ident)*) => {
        /// The format of a storage texture, spelt as wgpu's `TextureFormat`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum TexelFormat {
            $(#[doc = concat!("`", stringify!($variant), "` texels.")] $variant,)*
        }
    };
}
__texel_formats!(declare);
