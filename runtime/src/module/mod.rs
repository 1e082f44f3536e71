//! What generated modules stand on.

pub mod encoding;
pub(crate) mod own_struct;
pub(crate) mod padded;
mod padded_struct;
pub(crate) mod storable;
pub(crate) mod stored_form;
pub(crate) mod tail;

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

/// Returns `value`. A constant that calls this is not evaluated if `earlier` has an error.
pub const fn after<T>(_earlier: &Shader<'_>, value: T) -> T {
    value
}
