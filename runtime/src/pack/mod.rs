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
pub(crate) mod measurer;
pub(crate) mod out_of_range;
mod packed;
pub(crate) mod packer;
pub(crate) mod probe;
pub(crate) mod stop;
pub(crate) mod unpacker;

use crate::layout::Layout;
use measurer::Measurer;
pub use packed::Packed;
use packer::Packer;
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

    /// Hands over only the fields that have `range = mesh` or `grid`.
    #[doc(hidden)]
    fn measure_fields(&self, _: &mut Measurer<'_>) {}

    #[doc(hidden)]
    fn unpack_fields(unpacker: &mut Unpacker<'_>) -> Self;
}

/// A [`Pack`] struct that has no `range = mesh` and no `grid`, so that one value can be packed by itself.
///
/// `#[derive(Pack)]` implements this. Generic code that calls [`Packed::try_new`],
/// [`Packed::clamped`] or [`Packed::unpack`] needs it as a bound.
#[diagnostic::on_unimplemented(
    message = "one `{Self}` cannot be packed or unpacked without the rest of its mesh",
    label = "needs `#[derive(Pack)]`, and no field with `range = mesh` or `grid`",
    note = "give the whole mesh to `MeshData::pack`, or give each field a fixed range, as in \
            `range = -8.0..8.0`",
    note = "in generic code, write the bound `FixedRanges` in place of `Pack`"
)]
pub trait FixedRanges: Pack {}

/// An array of bytes. No other type can implement this, because no other crate can name it.
#[allow(unreachable_pub, reason = "Rust 1.88 misses that `Pack` reaches it")]
pub trait Bytes: bytemuck::Pod + AsRef<[u8]> + AsMut<[u8]> + Send + Sync {}

impl<const N: usize> Bytes for [u8; N] {}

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
