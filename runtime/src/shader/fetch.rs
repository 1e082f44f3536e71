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
    /// The shader loads them from `rgba32uint` textures, for devices such as WebGL2 that have no
    /// storage buffers. The bytes fill the texels in order, 2048 texels to a row.
    Texture,
}
