//! What the type of a field can do, as constants.
//!
//! A trait bound that fails is an error at each place in the expansion that needs it. So the derive
//! asks instead: `Probe::<T>::NUMBERS` is an inherent constant if `T` has numbers, and otherwise
//! the `None` of [`Lacks`]. The layout's constant then reports the mistake, once.

use core::marker::PhantomData;

use bytemuck::Pod;

use super::measurer::Measurer;
use super::packer::Packer;
use super::unpacker::Unpacker;
use crate::field::description::Reading;
use crate::field::numbers::{Numbers, Shape};
use crate::field::{FieldFormat, VertexField};
use crate::text::help::with_help;

/// Has the constants of [`Lacks`], which are `Some` where `T` has what they ask for.
#[derive(Debug)]
pub struct Probe<T>(PhantomData<T>);

/// The answers for a type that lacks everything.
pub trait Lacks<T> {
    /// Its numbers.
    const SHAPE: Option<Shape> = None;
    /// Its attributes, if it is stored as it is.
    const FORMAT: Option<&'static FieldFormat> = None;
    /// Converts its numbers.
    const CONVERT: Option<Codec<T>> = None;
    /// Adds its numbers to the bounds of a mesh.
    const MEASURE: fn(&T, &mut Measurer<'_>) = |_, _| unreachable!();
    /// Stores its numbers as they are.
    const COPY_NUMBERS: Option<Codec<T>> = None;
    /// Stores its bytes as they are.
    const COPY_BYTES: Option<Codec<T>> = None;
}

impl<T> Lacks<T> for Probe<T> {}

#[expect(missing_docs, reason = "`Lacks` has them")]
impl<T: Numbers> Probe<T> {
    pub const SHAPE: Option<Shape> = Some(T::SHAPE);
    pub const CONVERT: Option<Codec<T>> = Some(Codec {
        pack: Packer::convert,
        unpack: |unpacker| unpacker.convert(),
    });
    pub const MEASURE: fn(&T, &mut Measurer<'_>) = Measurer::measure;
    pub const COPY_NUMBERS: Option<Codec<T>> = Some(Codec {
        pack: Packer::copy_numbers,
        unpack: |unpacker| unpacker.copy_numbers(),
    });
}

#[expect(missing_docs, reason = "`Lacks` has them")]
impl<T: VertexField> Probe<T> {
    pub const FORMAT: Option<&'static FieldFormat> = Some(&T::FORMAT);
}

#[expect(missing_docs, reason = "`Lacks` has them")]
impl<T: VertexField + Pod> Probe<T> {
    pub const COPY_BYTES: Option<Codec<T>> = Some(Codec {
        pack: Packer::copy_bytes,
        unpack: |unpacker| {
            let mut field = T::zeroed();
            unpacker.copy_bytes(bytemuck::bytes_of_mut(&mut field), &T::FORMAT);
            field
        },
    });
}

/// How a field of type `T` is packed and unpacked.
#[derive(Debug)]
#[expect(missing_docs)]
pub struct Codec<T> {
    pub pack: fn(&T, &mut Packer<'_>),
    pub unpack: fn(&mut Unpacker<'_>) -> T,
}

impl<T> Codec<T> {
    /// The first of `codecs` that exists. If none does, the struct's layout is a compile error.
    #[must_use]
    pub const fn first(mut codecs: &[Option<Self>]) -> Self {
        while let [codec, rest @ ..] = codecs {
            if let Some(Self { pack, unpack }) = *codec {
                return Self { pack, unpack };
            }
            codecs = rest;
        }
        Self {
            pack: |_, _| unreachable!(),
            unpack: |_| unreachable!(),
        }
    }
}

/// The formats of a field that has no options. The arguments are the answers of its [`Probe`].
#[must_use]
pub const fn stored_as_it_is<T>(
    format: Option<&'static FieldFormat>,
    shape: Option<Shape>,
    bytes: &Option<Codec<T>>,
) -> Reading<'static> {
    let problem = match (format, shape.is_some(), bytes.is_some()) {
        (Some(format), true, _) | (Some(format), _, true) => {
            let size = size_of::<T>();
            return Reading::Inferred { format, size };
        }
        (Some(_), false, false) => {
            with_help!(
                " is stored as its bytes, but its type is not `bytemuck::Pod`",
                "derive `Pod` for the type"
            )
        }
        (None, true, _) => {
            with_help!(
                " has a type with no default format",
                "say how many bits the field takes, as in `#[vertex(bits = 1)]`"
            )
        }
        (None, false, _) => {
            with_help!(
                " has a type with no default format",
                "use numbers, a `Packed<_>` or a type that implements `VertexField`, or leave \
                 the field out with `#[vertex(skip)]`. A type of glam needs vertex-pull's feature \
                 for its version, such as `glam-0-34`"
            )
        }
    };
    Reading::Unstorable { problem }
}
