//! How much one shader may ask for. The link keeps its tables in arrays of these sizes.

/// Buffers of one shader, its accessors' included.
pub const MAX_BUFFERS: usize = 32;

/// Attributes of one layout.
pub const MAX_ATTRIBUTES: usize = 64;

/// Locations are below this, and no accessor has more members.
pub const MAX_LOCATIONS: usize = 256;

/// The texels in a row of the `rgba32uint` textures that `fetch = texture` reads: the widest
/// texture that every WebGL2 device has. Data of less than one row may take a narrower texture.
pub const TEXTURE_WIDTH: u32 = 2048;

/// `number`, or else the largest `u32`, which is past whichever limit the caller checks.
#[expect(clippy::cast_possible_truncation, reason = "`TryFrom` is not const")]
pub(crate) const fn saturate(number: u64) -> u32 {
    if number > u32::MAX as u64 {
        u32::MAX
    } else {
        number as u32
    }
}
