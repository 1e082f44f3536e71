//! Structs that say how each field is stored, and their stored form.
//!
//! The derive describes the struct, and `field` turns that into a layout. Packing then walks the
//! fields and the layout's attributes side by side, so the bytes follow from the same attributes as
//! the shader's loads do.
//!
//! In a build without debug assertions, that whole walk is inlined. The attributes are constants, so
//! the compiler folds the walk into the shifts that one would write by hand. Without the forced
//! inlining, packing takes many times as long.

mod cursor;
pub(crate) mod mesh;
pub(crate) mod out_of_range;
pub(crate) mod packer;
pub(crate) mod probe;
pub(crate) mod unpacker;

use core::fmt;
use core::hash::{Hash, Hasher};

use crate::layout::{Layout, VertexLayout};
use out_of_range::OutOfRange;
use packer::{Job, Packer};
use unpacker::Unpacker;

/// A struct that says how each of its fields is stored in a [`Packed`]. Derive it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not say how to pack it",
    label = "needs `#[derive(Pack)]`"
)]
pub trait Pack: Sized {
    #[doc(hidden)]
    type Bytes: Bytes;

    #[doc(hidden)]
    const PACKED_LAYOUT: Layout<'static>;

    #[doc(hidden)]
    fn pack_fields(&self, packer: &mut Packer<'_>);

    #[doc(hidden)]
    fn unpack_fields(unpacker: &mut Unpacker<'_>) -> Self;
}

/// A [`Pack`] struct that has no `range = mesh`, so that one value can be packed by itself.
///
/// `#[derive(Pack)]` implements this. Generic code that calls [`Packed::try_new`],
/// [`Packed::clamped`] or [`Packed::unpack`] needs it as a bound.
#[diagnostic::on_unimplemented(
    message = "one `{Self}` cannot be packed or unpacked without the rest of its mesh",
    label = "needs `#[derive(Pack)]`, and no field with `range = mesh`",
    note = "give the whole mesh to `Pool::insert_packed`, or give each field a fixed range, as in \
            `range = -8.0..8.0`",
    note = "in generic code, write the bound `FixedRanges` in place of `Pack`"
)]
pub trait FixedRanges: Pack {}

/// An array of bytes. No other type can implement this, because no other crate can name it.
#[allow(unreachable_pub, reason = "Rust 1.88 misses that `Pack` reaches it")]
pub trait Bytes: bytemuck::Pod + AsRef<[u8]> + AsMut<[u8]> + Send + Sync {}

impl<const N: usize> Bytes for [u8; N] {}

/// The stored form of a struct that derives [`Pack`].
///
/// It is `Pod`, aligned to one byte, and a [`VertexLayout`]. So it can be the element of a buffer,
/// or a field of another vertex. Two values are equal if their bytes are.
///
/// [`Packed::try_new`] rounds each number to the nearest one that its bits can hold, and refuses a
/// number that does not fit. [`Packed::clamped`] clamps such a number.
///
/// The fields fill the bytes from the lowest bit of the first byte up, in their order, x first.
/// Unused bits are 0. The bytes of a given struct never change from one release to the next.
#[repr(transparent)]
pub struct Packed<T: Pack>(T::Bytes);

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
        Packer::check(&value).map(|()| Self::write(&value, &[]))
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
        Self::write(&value, &[])
    }

    /// The struct, with the numbers that a shader sees. Skipped fields get their default.
    #[must_use]
    pub fn unpack(&self) -> T
    where
        T: FixedRanges,
    {
        Unpacker::run(self.0.as_ref(), &[])
    }

    #[inline]
    fn write(value: &T, ranges: &[mesh::MeshRange]) -> Self {
        let mut packed = Self::default();
        Packer::run(value, Job::Write(packed.0.as_mut(), ranges));
        packed
    }
}

#[diagnostic::do_not_recommend]
impl<T: Pack> VertexLayout for Packed<T> {
    const LAYOUT: Layout<'static> = T::PACKED_LAYOUT;
}

#[expect(
    unsafe_code,
    reason = "bytemuck cannot derive these for a generic type"
)]
const _: () = {
    // SAFETY: the type is transparent, and its one field is `Pod`.
    unsafe impl<T: Pack> bytemuck::Zeroable for Packed<T> {}
    // SAFETY: as above.
    unsafe impl<T: Pack + 'static> bytemuck::Pod for Packed<T> {}
};

// Deriving these would ask the same of `T`.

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
