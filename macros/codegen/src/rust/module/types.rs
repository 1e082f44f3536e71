//! The Rust types for WGSL's types.
//!
//! A field has a *natural* type, which people compute with: `Mat3`, or `f32` for an `f16`. Its *encoding*
//! gives it WGSL's bytes. A binding that is not a struct has a *stored* type, which has those bytes itself.

use std::collections::BTreeMap;

use naga::{ArraySize, Handle, Module, Scalar, ScalarKind, Type, TypeInner, VectorSize};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::caller_types::CallerTypes;
use crate::rust::expression::word;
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

/// Where a value stands. An element of an array is as large as the stride.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Position {
    Alone,
    Element,
}

impl Types<'_> {
    /// The same types, for use where `prefix` leads to the module's items.
    pub(super) fn with_prefix(&self, prefix: TokenStream) -> Self {
        Self {
            prefix,
            ..self.clone()
        }
    }

    pub(super) fn natural(&self, ty: Handle<Type>) -> TokenStream {
        let glam = self.glam;
        match (self.as_array(ty), self.glam_name(ty)) {
            (Some((base, length)), _) => array(&self.natural(base), length),
            (None, Some(name)) => quote!(#glam::#name),
            (None, None) => self.plain(ty, &quote!(f32)),
        }
    }

    /// The `T` of a `Uniform<T>`, a `Storage<T>` or a `Storage<[T]>`.
    pub(super) fn in_a_buffer(&self, ty: Handle<Type>, position: Position) -> TokenStream {
        if self.structs.contains_key(&ty) {
            self.natural(ty)
        } else {
            self.stored(ty, position)
        }
    }

    fn stored(&self, ty: Handle<Type>, position: Position) -> TokenStream {
        let Self { krate, glam, .. } = self;
        if let Some((base, length)) = self.as_array(ty) {
            return array(&self.stored(base, Position::Element), length);
        }
        // Not `half::f16`: a type must not change with a feature that another crate turns on.
        let plain = self.plain(ty, &quote!(#krate::packed::Float16));
        let has_gaps = self.has_gaps(ty, position);
        match (self.structs.get(&ty), self.glam_name(ty)) {
            (Some(StructType::Generated(_)), _) => quote!(#krate::Padded<#plain>),
            (Some(StructType::Callers(_)), _) => quote!(<#plain as #krate::Storable>::Stored),
            (_, Some(name)) if !has_gaps => quote!(#glam::#name),
            (_, Some(name)) if name == "Vec3" => quote!(#glam::Vec3A),
            (_, Some(name)) if name == "Mat3" => quote!(#glam::Mat3A),
            _ if has_gaps => quote!(#krate::Padded<#plain>),
            _ => plain,
        }
    }

    /// The runtime's `Encoding` for the natural type.
    pub(super) fn encoding(&self, ty: Handle<Type>) -> TokenStream {
        self.conversion(ty).unwrap_or_else(|| self.named("Plain"))
    }

    fn named(&self, encoding: &str) -> TokenStream {
        let krate = self.krate;
        let encoding = word(encoding);
        quote!(#krate::__private::encoding::#encoding)
    }

    /// The encoding, unless `Plain` serves.
    fn conversion(&self, ty: Handle<Type>) -> Option<TokenStream> {
        let each = |encoding: TokenStream, stride: u32| {
            let each = self.named("Each");
            let stride = stride.quote();
            Some(quote!(#each<#encoding, #stride>))
        };
        let halves = || each(self.named("Half"), 2);
        match self.module.types[ty].inner {
            TypeInner::Scalar(Scalar::F16) => Some(self.named("Half")),
            TypeInner::Vector { scalar, .. } if scalar == Scalar::F16 => halves(),
            TypeInner::Matrix {
                columns, scalar, ..
            } => {
                let stride = self.size(ty) / u32::from(columns);
                match self.glam_name(ty) {
                    _ if scalar == Scalar::F16 => each(halves()?, stride),
                    _ if !self.has_gaps(ty, Position::Alone) => None,
                    Some(_) => Some(self.named("Mat3")),
                    None => each(self.named("Plain"), stride),
                }
            }
            TypeInner::Array { base, stride, .. } => {
                let is_spread =
                    self.structs.contains_key(&base) || self.has_gaps(base, Position::Element);
                let element = self.conversion(base);
                each(
                    element.or_else(|| is_spread.then(|| self.named("Plain")))?,
                    stride,
                )
            }
            _ => None,
        }
    }

    /// Whether the type is made of `f16`s, outside any struct.
    pub(super) fn is_half(&self, ty: Handle<Type>) -> bool {
        match self.as_array(ty) {
            Some((base, _)) => self.is_half(base),
            None => self.module.types[ty].inner.scalar() == Some(Scalar::F16),
        }
    }

    pub(super) fn size(&self, ty: Handle<Type>) -> u32 {
        self.module.types[ty].inner.size(self.module.to_ctx())
    }

    /// The alignment of a scalar or a vector in a struct that is only a vertex input.
    pub(super) fn alignment_in_a_vertex(&self, ty: Handle<Type>) -> u32 {
        match self.glam_name(ty) {
            Some(name) if name == "Vec4" => 16,
            _ => self.module.types[ty]
                .inner
                .scalar_width()
                .map_or(1, u32::from),
        }
    }

    pub(super) fn as_array(&self, ty: Handle<Type>) -> Option<(Handle<Type>, u32)> {
        match self.module.types[ty].inner {
            TypeInner::Array {
                base,
                size: ArraySize::Constant(length),
                ..
            } => Some((base, length.get())),
            _ => None,
        }
    }

    /// Whether a vector, or each column of a matrix, has three components and the room of four.
    fn has_gaps(&self, ty: Handle<Type>, position: Position) -> bool {
        match self.module.types[ty].inner {
            TypeInner::Matrix { rows, .. } => rows == VectorSize::Tri,
            TypeInner::Vector { size, .. } => {
                size == VectorSize::Tri && position == Position::Element
            }
            _ => false,
        }
    }

    /// The name of glam's type for a vector or a matrix, under `types = glam` and if there is one.
    fn glam_name(&self, ty: Handle<Type>) -> Option<Ident> {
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
        Some(format_ident!("{family}{kind}{}", u8::from(size)))
    }

    /// A type that is no array, without padding and without glam. `half` is the Rust type for `f16`.
    fn plain(&self, ty: Handle<Type>, half: &TokenStream) -> TokenStream {
        let prefix = &self.prefix;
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
