//! The Rust types for WGSL's types.
//!
//! A field has a *stored* type, with WGSL's bytes. Where that needs padding or a conversion, there is
//! also a *natural* type that people compute with: `Mat3` for a stored `Mat3A`, or `f32` for `Float16`.

use std::collections::BTreeMap;

use naga::{ArraySize, Handle, Module, Scalar, ScalarKind, Type, TypeInner, VectorSize};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::caller_types::CallerTypes;
use crate::rust::literal::Quote as _;

/// The Rust type of a struct of the shader.
#[derive(Clone)]
pub(super) enum StructType {
    Generated(Ident),
    Callers(TokenStream),
}

#[derive(Clone)]
pub(super) struct Types<'a> {
    pub(super) krate: &'a TokenStream,
    pub(super) module: &'a Module,
    pub(super) glam: Option<&'a TokenStream>,
    pub(super) callers: &'a CallerTypes<'a>,
    pub(super) structs: BTreeMap<Handle<Type>, StructType>,
    /// Leads to the module's items from where the types are written, as `super::` might.
    pub(super) prefix: TokenStream,
}

/// A type as a member of a struct, or as an element of an array. An element is as large as the stride.
#[derive(Clone, Copy)]
pub(super) struct Use {
    pub(super) ty: Handle<Type>,
    pub(super) is_element: bool,
}

impl Use {
    pub(super) fn member(ty: Handle<Type>) -> Self {
        Self {
            ty,
            is_element: false,
        }
    }

    pub(super) fn element(ty: Handle<Type>) -> Self {
        Self {
            ty,
            is_element: true,
        }
    }
}

/// How a vector or a matrix gets WGSL's size, and no more than WGSL's alignment.
enum Wrapper {
    /// `Padded`, around arrays.
    Padded,
    /// `Spaced`, around a type of glam's, with this many bytes after it.
    Spaced(u32),
    /// Another type of glam's has the padding built in.
    Glam(&'static str),
}

/// Which way a value is converted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    ToStored,
    ToNatural,
}

impl Types<'_> {
    /// The same types, for use where `prefix` leads to the module's items.
    pub(super) fn with_prefix(&self, prefix: TokenStream) -> Self {
        Self {
            prefix,
            ..self.clone()
        }
    }

    pub(super) fn stored(&self, used: Use) -> TokenStream {
        let Self { krate, glam, .. } = self;
        if let Some((base, length)) = self.as_array(used.ty) {
            return array(&self.stored(Use::element(base)), length);
        }
        // Not `half::f16`: a type must not change with a feature that another crate turns on.
        let plain = self.plain(used.ty, &quote!(#krate::packed::Float16));
        match self.wrapper(used) {
            None => plain,
            Some(Wrapper::Padded) => quote!(#krate::Padded<#plain>),
            Some(Wrapper::Spaced(gap)) => {
                let gap = gap.quote();
                quote!(#krate::Spaced<#plain, #gap>)
            }
            Some(Wrapper::Glam(name)) => {
                let name = format_ident!("{name}");
                quote!(#glam::#name)
            }
        }
    }

    pub(super) fn natural(&self, ty: Handle<Type>) -> TokenStream {
        match self.as_array(ty) {
            Some((base, length)) => array(&self.natural(base), length),
            None => self.plain(ty, &quote!(f32)),
        }
    }

    /// Converts the expression `value`. Returns `None` if the two types are the same.
    pub(super) fn convert(
        &self,
        used: Use,
        value: &TokenStream,
        direction: Direction,
    ) -> Option<TokenStream> {
        let krate = self.krate;
        if let Some((base, _)) = self.as_array(used.ty) {
            let each = self.convert(Use::element(base), &quote!(it), direction)?;
            return Some(quote!(#value.map(|it| #each)));
        }
        let from = quote!(::core::convert::From::from);
        let inner = &self.module.types[used.ty].inner;
        let is_half = inner.scalar() == Some(Scalar::F16);
        let halves = |value: TokenStream, convert: TokenStream| match inner {
            _ if !is_half => value,
            TypeInner::Vector { .. } => quote!(#value.map(#convert)),
            TypeInner::Matrix { .. } => quote!(#value.map(|column| column.map(#convert))),
            _ => quote!(#convert(#value)),
        };
        Some(match (self.wrapper(used), direction) {
            (None, _) if !is_half => return None,
            (wrapper, Direction::ToStored) => {
                let value = halves(value.clone(), quote!(#krate::packed::Float16::new));
                wrapper.map_or(value.clone(), |_| quote!(#from(#value)))
            }
            (Some(Wrapper::Glam(_)), Direction::ToNatural) => quote!(#from(#value)),
            (Some(_), Direction::ToNatural) => halves(quote!(#value.get()), from),
            (None, Direction::ToNatural) => halves(value.clone(), from),
        })
    }

    pub(super) fn size(&self, ty: Handle<Type>) -> u32 {
        self.module.types[ty].inner.size(self.module.to_ctx())
    }

    /// The most alignment that the stored type has on any target.
    pub(super) fn alignment(&self, used: Use) -> u32 {
        match (&self.module.types[used.ty].inner, self.wrapper(used)) {
            (&TypeInner::Array { base, .. }, _) => self.alignment(Use::element(base)),
            (TypeInner::Struct { members, .. }, _) => {
                let alignments = members
                    .iter()
                    .map(|member| self.alignment(Use::member(member.ty)));
                alignments.max().unwrap_or(1)
            }
            (_, Some(Wrapper::Spaced(_))) => 1,
            (_, Some(Wrapper::Glam(_))) => 16,
            _ if matches!(self.glam_name(used.ty).as_deref(), Some("Vec4" | "Mat4")) => 16,
            (&TypeInner::Atomic(scalar), _) => scalar.width.into(),
            (inner, _) => match inner.scalar() {
                Some(Scalar::F16) | None => 1,
                Some(scalar) => scalar.width.into(),
            },
        }
    }

    fn as_array(&self, ty: Handle<Type>) -> Option<(Handle<Type>, u32)> {
        match self.module.types[ty].inner {
            TypeInner::Array {
                base,
                size: ArraySize::Constant(length),
                ..
            } => Some((base, length.get())),
            _ => None,
        }
    }

    fn wrapper(&self, used: Use) -> Option<Wrapper> {
        let glam_name = self.glam_name(used.ty);
        match (&self.module.types[used.ty].inner, glam_name.as_deref()) {
            // glam aligns this to 16 bytes, and WGSL to 8.
            (_, Some("Mat2")) => Some(Wrapper::Spaced(0)),
            (_, Some("Mat3")) => Some(Wrapper::Glam("Mat3A")),
            (
                TypeInner::Matrix {
                    rows: VectorSize::Tri,
                    ..
                },
                _,
            ) => Some(Wrapper::Padded),
            (
                TypeInner::Vector {
                    size: VectorSize::Tri,
                    scalar,
                },
                name,
            ) if used.is_element => Some(match name {
                Some("Vec3") => Wrapper::Glam("Vec3A"),
                Some(_) => Wrapper::Spaced(scalar.width.into()),
                None => Wrapper::Padded,
            }),
            _ => None,
        }
    }

    /// The name of glam's type for a vector or a matrix, under `types = glam` and if there is one.
    fn glam_name(&self, ty: Handle<Type>) -> Option<String> {
        self.glam?;
        let (kind, size, scalar) = match self.module.types[ty].inner {
            TypeInner::Vector { size, scalar } => ("Vec", size, scalar),
            // There is no padded `DMat3`.
            TypeInner::Matrix {
                rows: VectorSize::Tri,
                scalar: Scalar::F64,
                ..
            } => return None,
            TypeInner::Matrix {
                columns,
                rows,
                scalar,
            } if columns == rows => ("Mat", rows, scalar),
            _ => return None,
        };
        let family = match scalar {
            Scalar::F32 => "",
            Scalar::F64 => "D",
            Scalar::I32 => "I",
            Scalar::U32 => "U",
            Scalar::I16 => "I16",
            Scalar::U16 => "U16",
            Scalar::I64 => "I64",
            Scalar::U64 => "U64",
            _ => return None,
        };
        Some(format!("{family}{kind}{}", u8::from(size)))
    }

    /// A type that is no array, without padding. `half` is the Rust type for `f16`.
    fn plain(&self, ty: Handle<Type>, half: &TokenStream) -> TokenStream {
        let Self { glam, prefix, .. } = self;
        if let Some(name) = self.glam_name(ty) {
            let name = format_ident!("{name}");
            return quote!(#glam::#name);
        }
        let scalar = |scalar| {
            if scalar == Scalar::F16 {
                half.clone()
            } else {
                primitive(scalar)
            }
        };
        match (&self.module.types[ty].inner, self.structs.get(&ty)) {
            (&(TypeInner::Scalar(it) | TypeInner::Atomic(it)), _) => scalar(it),
            (&TypeInner::Vector { size, scalar: it }, _) => array(&scalar(it), size.into()),
            (
                &TypeInner::Matrix {
                    columns,
                    rows,
                    scalar: it,
                },
                _,
            ) => array(&array(&scalar(it), rows.into()), columns.into()),
            (_, Some(StructType::Generated(name))) => quote!(#prefix #name),
            (_, Some(StructType::Callers(ty))) => self.callers.name(prefix, ty),
            // Nothing else that has a size is valid in a buffer.
            (_, None) => quote!(()),
        }
    }
}

pub(super) fn primitive(scalar: Scalar) -> TokenStream {
    let letter = match scalar.kind {
        ScalarKind::Bool => return quote!(bool),
        ScalarKind::Float => "f",
        ScalarKind::Sint => "i",
        _ => "u",
    };
    let name = format_ident!("{letter}{}", u32::from(scalar.width) * 8);
    quote!(#name)
}

pub(super) fn array(element: &TokenStream, length: u32) -> TokenStream {
    let length = length.quote();
    quote!([#element; #length])
}
