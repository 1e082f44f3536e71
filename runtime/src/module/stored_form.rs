//! Measuring a struct that may be a generated one, for the options `structs` and `remote`.
//!
//! rustc's offsets are the stored ones for a struct of the user's, but not for a generated struct.

use core::marker::PhantomData;

use super::encoding::StoredMember;
use super::padded::Pad;
use crate::text::same;

/// The [`StoredForm`] of any type.
#[macro_export]
#[doc(hidden)]
macro_rules! __stored_form {
    ($type:ty) => {{
        use $crate::__private::Unpadded as _;
        $crate::__private::FormOf::<$type>::FORM
    }};
}

/// Corrects what rustc measured of a struct to what is stored.
#[derive(Clone, Copy, Debug)]
pub struct StoredForm {
    /// `None` unless the struct is generated.
    size: Option<usize>,
    members: &'static [StoredMember],
}

impl StoredForm {
    /// The stored size of the struct, whose `size_of` is `measured`.
    #[must_use]
    pub const fn size(self, measured: usize) -> usize {
        match self.size {
            Some(size) => size,
            None => measured,
        }
    }

    /// The stored offset of `field`, whose `offset_of!` is `measured`.
    #[must_use]
    pub const fn offset_of(self, field: &str, measured: usize) -> usize {
        match self.member(field) {
            Some(member) => member.offset,
            None => measured,
        }
    }

    /// The stored size of `field`, whose type has `measured` bytes.
    #[must_use]
    pub const fn size_of(self, field: &str, measured: usize) -> usize {
        match self.member(field) {
            Some(member) => member.size,
            None => measured,
        }
    }

    pub(crate) const fn is_generated(self) -> bool {
        self.size.is_some()
    }

    /// Whether the `f32`s of `field` are stored as `f16`.
    pub(crate) const fn is_half(self, field: &str) -> bool {
        matches!(self.member(field), Some(StoredMember { is_half: true, .. }))
    }

    const fn member(self, field: &str) -> Option<&'static StoredMember> {
        let mut members = self.members;
        while let [member, rest @ ..] = members {
            if same(member.field.as_bytes(), field.as_bytes()) {
                return Some(member);
            }
            members = rest;
        }
        None
    }
}

/// Has the constant `FORM` of its own if `T` is generated. Otherwise rustc takes [`Unpadded`]'s.
#[derive(Debug)]
pub struct FormOf<T>(PhantomData<T>);

impl<T: Pad> FormOf<T> {
    /// The form of a generated struct.
    pub const FORM: StoredForm = StoredForm {
        size: Some(size_of::<T::Stored>()),
        members: T::MEMBERS,
    };
}

/// See [`FormOf`].
pub trait Unpadded {
    /// The form that corrects nothing.
    const FORM: StoredForm = StoredForm {
        size: None,
        members: &[],
    };
}

impl<T> Unpadded for FormOf<T> {}
