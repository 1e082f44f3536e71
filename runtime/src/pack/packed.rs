//! The stored form of a struct that derives `Pack`.

use core::fmt;
use core::hash::{Hash, Hasher};

use super::out_of_range::OutOfRange;
use super::packer::Packer;
use super::unpacker::Unpacker;
use super::{FixedRanges, Pack};
use crate::layout::{Layout, VertexLayout};

/// The stored form of a struct that derives [`Pack`].
///
/// It is `Pod`, aligned to one byte, and a [`VertexLayout`]. So it can be the element of a buffer,
/// or a field of another vertex. Two values are equal if their bytes are.
///
/// [`Packed::try_new`] rounds each number to the nearest one that its bits can hold, and refuses a
/// number that does not fit. [`Packed::clamped`] clamps such a number.
///
/// # The bytes
///
/// These rules never change. Bit `i` is bit `i % 8` of byte `i / 8`. Fields fill the bits from 0 up in
/// the order of their declaration, each after its `pad`, with no alignment. Within a field, x comes
/// first, a matrix goes column by column, and each component starts with its lowest bit. Unused bits
/// are 0.
///
/// | field | its bits |
/// |---|---|
/// | An integer, `bool` | The number, in two's complement if its type is signed. `true` is 1. |
/// | `range = a..=b` | An unsigned code `c` that stands for `a + c·(b − a)/(2ⁿ − 1)` |
/// | `range = a..b` | An unsigned code `c` that stands for `a + c·(b − a)/2ⁿ` |
/// | `range = mesh` | As `a..=b`, with the mesh's `a` and `b` for each component |
/// | `grid = step` | An unsigned code `c` that stands for `(origin + c)·step`, with the mesh's `origin` for each component |
/// | `format` | The bytes of the [`Format`](crate::Format), or of a [`Frame32`](crate::packed::Frame32) |
/// | No options | As many bytes as the type has. The padding in glam's types is 0. |
///
/// `a` and `b` are first rounded to `f32`. A value halfway between two codes gets the even one, or on
/// a grid the even multiple of the step.
#[repr(transparent)]
pub struct Packed<T: Pack>(pub(super) T::Bytes);

impl<T: Pack> Packed<T> {
    /// Packs `value`, unless a number does not fit its field.
    ///
    /// A float fits if it is in its range, or within half a step of the lowest or the highest code.
    /// A field with `#[vertex(clamp)]` is clamped instead. A field without `bits` or `format` is
    /// stored as it is, so it always fits.
    ///
    /// # Errors
    ///
    /// With the first field that is out of its range, is NaN, or is a direction of no length.
    #[inline]
    #[expect(clippy::needless_pass_by_value, reason = "so that `map` can take it")]
    pub fn try_new(value: T) -> Result<Self, OutOfRange>
    where
        T: FixedRanges,
    {
        let mut packed = Self::default();
        match Packer::checked(&value, packed.0.as_mut(), &[], &mut []) {
            None => Ok(packed),
            Some((index, problem)) => {
                Err(OutOfRange::new(&T::PACKED_LAYOUT.attribute(index), problem))
            }
        }
    }

    /// Packs `value`, and clamps each number to its field's range, as a store in a shader does.
    ///
    /// NaN stays NaN in a floating-point format, and gets the code 0 in any other field.
    #[inline]
    #[must_use]
    #[expect(clippy::needless_pass_by_value, reason = "so that `map` can take it")]
    pub fn clamped(value: T) -> Self
    where
        T: FixedRanges,
    {
        let mut packed = Self::default();
        Packer::clamped(&value, packed.0.as_mut());
        packed
    }

    /// The struct, with the numbers that a shader sees. Skipped fields get their default.
    #[must_use]
    pub fn unpack(&self) -> T
    where
        T: FixedRanges,
    {
        Unpacker::run(self.0.as_ref())
    }
}

#[diagnostic::do_not_recommend]
impl<T: Pack> VertexLayout for Packed<T> {
    const LAYOUT: Layout<'static> = T::PACKED_LAYOUT;
}

impl<T: Pack> Copy for Packed<T> {}

impl<T: Pack> Clone for Packed<T> {
    fn clone(&self) -> Self {
        *self
    }
}

/// All bits are 0.
impl<T: Pack> Default for Packed<T> {
    fn default() -> Self {
        bytemuck::Zeroable::zeroed()
    }
}

impl<T: Pack> PartialEq for Packed<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_ref() == other.0.as_ref()
    }
}

impl<T: Pack> Eq for Packed<T> {}

impl<T: Pack> Hash for Packed<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.as_ref().hash(state);
    }
}

impl<T: Pack> fmt::Debug for Packed<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Packed({:02x?})", self.0.as_ref())
    }
}
