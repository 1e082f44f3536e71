//! The ways in which a shader gets its vertices.

/// Where a shader's vertex inputs come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fetch {
    /// The shader loads them from storage buffers.
    #[default]
    Storage,
    /// Fixed-function fetch reads them from vertex buffers.
    Native,
    /// The shader loads them from textures, for devices such as WebGL2 that have no storage buffers.
    ///
    /// Each is a `texture_2d<u32>` in the format `rgba32uint`, 2048 texels wide, which is the most that
    /// every WebGL2 device has. Less than one line of data may use a narrower texture. The buffer's byte
    /// `n` is in the texel (`n / 16 % 2048`, `n / 32768`).
    Texture,
}
