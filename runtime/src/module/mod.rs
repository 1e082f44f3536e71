//! What generated modules stand on.

pub(crate) mod padded;

use core::fmt;

use bytemuck::{Pod, Zeroable};

use crate::layout::Layout;

/// Carries the layouts into a module. It is implemented beside the module, where the caller's types
/// are in scope: `super::` would miss those that a function's body declares.
pub trait Buffers {
    /// One for each slot.
    const LAYOUTS: &'static [Layout<'static>];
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

impl<const SIZE: usize> fmt::Debug for Padding<SIZE> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}
