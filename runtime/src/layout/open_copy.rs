//! Copies of types whose fields are private, for the code that writes such a value as Rust.

/// Declares a struct that has the fields of `$closed` as public fields, and converts both ways.
///
/// Neither conversion compiles while a field of `$closed` is missing from the list.
macro_rules! open_copy {
    ($(#[$doc:meta])* $open:ident for $closed:ident $(<$life:lifetime>)? { $($field:ident: $type:ty),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[expect(missing_docs)]
        pub struct $open $(<$life>)? {
            $(pub $field: $type,)*
        }

        impl $(<$life>)? $open $(<$life>)? {
            /// The fields of `value`.
            #[must_use]
            pub const fn of(value: $closed $(<$life>)?) -> Self {
                let $closed { $($field),* } = value;
                Self { $($field),* }
            }

            /// The value that has these fields.
            #[must_use]
            pub const fn build(self) -> $closed $(<$life>)? {
                $closed { $($field: self.$field),* }
            }
        }
    };
}
pub(crate) use open_copy;
