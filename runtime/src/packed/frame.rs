//! The field type of a tangent frame.

use core::fmt;

use crate::format::frame::{NORMAL, TANGENT};
use crate::layout::attribute::{Attribute, Origin};
use crate::layout::bit_field::BitField;
use crate::layout::{Layout, StepMode, VertexLayout};

/// A normal, a tangent and the tangent's handedness in 32 bits.
///
/// A field of this type takes two locations. The first is the normal, a unit vector within 0.15° of
/// the one given. The second is the tangent, a unit vector within 0.6°, with 1 or −1 as its `w`.
/// An accessor that matches by name finds them as `normal` and `tangent`.
///
/// ```
/// # use vertex_pull_runtime::packed::Frame32;
/// let frame = Frame32::new([0.0, 0.0, 1.0], [0.0, 1.0, 0.0, -1.0]);
/// assert_eq!(frame.normal(), [0.0, 0.0, 1.0]);
/// assert_eq!(frame.tangent(), [0.0, 1.0, 0.0, -1.0]);
/// ```
///
/// # The bits
///
/// | bits | hold |
/// |---|---|
/// | 0 to 10, 11 to 21 | The normal's [octahedral](crate::Format#octahedral-formats) x and y: signed codes divided by 1023, and no less than −1 |
/// | 22 to 30 | The tangent's turn `t` around the normal: a signed code divided by 128 |
/// | 31 | 1 if the tangent's `w` is negative |
///
/// With the decoded normal (x, y, z), the tangent is the direction of `u·A + v·B`:
///
/// ```text
/// s = 1 if the normal's two codes, each no less than −1023, have magnitudes that add up to at most 1023, else −1
/// k = −1 / (s + z)
/// A = (1 + s·x·x·k,  s·x·y·k,  −s·x)
/// B = (x·y·k,  s + y·y·k,  −y)
/// u = 1 − |t|
/// v = 1 − |u|, with the sign of t
/// ```
///
/// Packing finds `u` and `v` as the tangent's dot products with `A` and `B`, scales them so that
/// |u| + |v| = 1, and rounds `t` to the nearest code. A turn of 2 is stored as −2, and a tangent with
/// no part across the normal as 0.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Frame32([u8; 4]);

#[expect(clippy::cast_possible_truncation, reason = "a shader sees `f32` too")]
impl Frame32 {
    /// Stores the directions of two vectors of any length, and whether the tangent's `w` is negative.
    ///
    /// Only the part of the tangent that is at right angles to the normal is kept.
    #[must_use]
    pub const fn new(normal: [f32; 3], tangent: [f32; 4]) -> Self {
        let mut bytes = [0; 4];
        NORMAL.encode(super::widened(&normal), &mut bytes);
        TANGENT.encode(super::widened(&tangent), &mut bytes);
        Self(bytes)
    }

    /// The normal, of length 1.
    #[must_use]
    pub const fn normal(self) -> [f32; 3] {
        let [x, y, z, _] = NORMAL.decode(&self.0);
        [x as f32, y as f32, z as f32]
    }

    /// The tangent, of length 1 and at right angles to the normal, then its handedness.
    #[must_use]
    pub const fn tangent(self) -> [f32; 4] {
        let [x, y, z, w] = TANGENT.decode(&self.0);
        [x as f32, y as f32, z as f32, w as f32]
    }
}

const fn half(location: u32, bits: BitField, field: &'static str) -> Attribute {
    let mut attribute = Attribute::packed(location, bits, 0);
    attribute.origin = Origin {
        owner: "Frame32",
        field,
        column: None,
        pinned: false,
    };
    attribute
}

#[diagnostic::do_not_recommend]
impl VertexLayout for Frame32 {
    const LAYOUT: Layout<'static> = Layout::new(
        4,
        StepMode::Vertex,
        &[
            half(0, BitField::FRAME32_NORMAL, "normal"),
            half(1, BitField::FRAME32_TANGENT, "tangent"),
        ],
    );
}

impl fmt::Debug for Frame32 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Frame32")
            .field("normal", &self.normal())
            .field("tangent", &self.tangent())
            .finish()
    }
}

super::pod!(Frame32);
