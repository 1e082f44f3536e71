//! Values with the gaps that WGSL leaves in them.

use core::fmt;

use bytemuck::{Pod, Zeroable};

use super::encoding::{Each, Encoding, Plain, StoredMember};
use crate::field::{FieldFormat, FieldShape, VertexField};
use crate::layout::{Layout, VertexLayout};
use crate::packed::Float16;

/// A value as WGSL stores it, with its padding. It is `Pod`.
///
/// | `T` | is stored with |
/// |---|---|
/// | A struct of a generated module | Each member at the shader's offset |
/// | `[f32; 3]` and the like, for a `vec3` in an array | Room for a fourth component |
/// | `[[f32; 3]; C]` and the like, for a matrix with three rows | That room after each column |
///
/// A binding that is not a struct has its stored form. That differs from a field's type for these:
///
/// | WGSL | stored form | with `types = glam` |
/// |---|---|---|
/// | `f16` | `packed::Float16` | The same |
/// | `mat3x3f`, and any other `matCx3<T>` | `Padded<[[T; 3]; C]>` | `Mat3A` for `mat3x3f` |
/// | `array<vec3<T>, N>` | `[Padded<[T; 3]>; N]` | `[Vec3A; N]` for `f32` |
/// | `array<Light, N>` | `[Padded<Light>; N]` | The same |
///
/// ```
/// # use vertex_pull_runtime::Padded;
/// let columns = [[1.0_f32, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
/// let matrix = Padded::from(columns);
///
/// assert_eq!(bytemuck::bytes_of(&matrix).len(), 48);
/// assert_eq!(matrix.get(), columns);
/// ```
///
/// `from` writes zeroes to the padding, and comparisons ignore it.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Padded<T: Pad>(T::Stored);

#[expect(
    unsafe_code,
    reason = "deriving would make every user build another macro"
)]
const _: () = {
    // SAFETY: the type is transparent, and its field is `Pod`.
    unsafe impl<T: Pad> Zeroable for Padded<T> {}
    // SAFETY: as above; it is `Copy` and `'static`.
    unsafe impl<T: Pad> Pod for Padded<T> {}
};

/// A type that has a [`Padded`] form.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no padded form",
    note = "`Padded` takes a generated struct, an array of three numbers, or an array of such arrays"
)]
pub trait Pad: Copy + 'static {
    /// The bytes.
    type Stored: Pod;
    /// How a value becomes them.
    type Encoding: Encoding<Self>;
    /// The fields of a struct.
    const MEMBERS: &'static [StoredMember] = &[];

    /// Adds the padding.
    fn pad(&self) -> Self::Stored {
        let mut stored = Zeroable::zeroed();
        Self::Encoding::write(self, bytemuck::bytes_of_mut(&mut stored));
        stored
    }

    /// Drops the padding.
    fn unpad(stored: &Self::Stored) -> Self {
        Self::Encoding::read(bytemuck::bytes_of(stored))
    }

    /// The value whose bytes are all zeroes.
    #[must_use]
    fn zero() -> Self {
        Self::unpad(&Zeroable::zeroed())
    }
}

macro_rules! scalars {
    ($($scalar:ty)*) => {$(
        impl Pad for [$scalar; 3] {
            type Stored = [$scalar; 4];
            type Encoding = Plain;
        }

        impl<const COLUMNS: usize> Pad for [[$scalar; 3]; COLUMNS] {
            type Stored = [[$scalar; 4]; COLUMNS];
            type Encoding = Each<Plain, { size_of::<[$scalar; 4]>() }>;
        }
    )*};
}

scalars!(Float16 f32 f64 i16 i32 i64 u16 u32 u64);

impl<T: Pad> Padded<T> {
    /// The value, without its padding.
    #[must_use]
    pub fn get(self) -> T {
        T::unpad(&self.0)
    }
}

impl<T: Pad> From<T> for Padded<T> {
    fn from(value: T) -> Self {
        Self(value.pad())
    }
}

impl<T: Pad> Default for Padded<T> {
    fn default() -> Self {
        Self::zeroed()
    }
}

impl<T: Pad + PartialEq> PartialEq for Padded<T> {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

impl<T: Pad + fmt::Debug> fmt::Debug for Padded<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

/// The layout of a generated vertex struct is that of its stored form.
#[diagnostic::do_not_recommend]
impl<T: Pad + VertexLayout> VertexLayout for Padded<T> {
    const LAYOUT: Layout<'static> = T::LAYOUT;
}

#[diagnostic::do_not_recommend]
impl<E: VertexField, const N: usize> VertexField for Padded<[E; N]>
where
    [E; N]: Pad,
{
    const FORMAT: FieldFormat = match E::FORMAT.0 {
        FieldShape::Single(_) => <[E; N]>::FORMAT,
        // The columns of a matrix, each with its padding.
        _ => FieldFormat::array(&E::FORMAT, size_of::<E>() / 3 * 4, N),
    };
}
