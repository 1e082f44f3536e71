//! What generated modules stand on.

pub(crate) mod own_struct;
pub(crate) mod padded;
pub(crate) mod plain_struct;

use core::fmt;
use core::hash::{Hash, Hasher};

use bytemuck::{Pod, Zeroable};

use crate::layout::Layout;
use crate::link::groups::SharedGroup;
use crate::shader::Shader;

/// Carries what the caller named for pipeline `N` into a module. It is implemented beside the module,
/// where the caller's names are in scope: `super::` would miss those that a function's body declares.
pub trait Outer<const N: usize> {
    /// One for each slot.
    const LAYOUTS: &'static [Layout<'static>];
    /// The groups that have the layout of another shader.
    const GROUPS: &'static [SharedGroup<'static>] = &[];
}

/// Carries the caller's type number `N` into a module, as [`Outer`] does the layouts.
pub trait Named<const N: usize> {
    /// The type.
    type Type;
}

/// Gives back `T`. In this place, unlike in an associated type, the name of `T` may leave out its
/// lifetimes, which are then `'static`.
impl<T> Named<0> for fn(&'static ()) -> T {
    type Type = T;
}

/// Returns `value`. A constant that calls this is not evaluated if `earlier` has an error.
pub const fn after<T>(_earlier: &Shader<'_>, value: T) -> T {
    value
}

/// Bytes between the members of a struct. A shader may write anything there, so all are equal.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Padding<const SIZE: usize>([u8; SIZE]);

impl<const SIZE: usize> Padding<SIZE> {
    /// Zeroes.
    pub const ZERO: Self = Self([0; SIZE]);
}

impl<const SIZE: usize> PartialEq for Padding<SIZE> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<const SIZE: usize> Eq for Padding<SIZE> {}

impl<const SIZE: usize> Hash for Padding<SIZE> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl<const SIZE: usize> fmt::Debug for Padding<SIZE> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}
