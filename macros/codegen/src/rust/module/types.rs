//! The Rust types that have the bytes of WGSL's.

use std::collections::BTreeMap;

use naga::{ArraySize, Handle, Module, Scalar, ScalarKind, Type, TypeInner, VectorSize};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use crate::rust::literal::Quote as _;

pub(super) struct Types<'a> {
    pub(super) krate: &'a TokenStream,
    pub(super) module: &'a Module,
    /// The structs that the module has.
    pub(super) names: BTreeMap<Handle<Type>, Ident>,
}

impl Types<'_> {
    /// The type of a member. It has WGSL's size, and no more than WGSL's alignment.
    pub(super) fn of(&self, ty: Handle<Type>) -> TokenStream {
        let krate = self.krate;
        match self.module.types[ty].inner {
            TypeInner::Scalar(scalar) | TypeInner::Atomic(scalar) => self.scalar(scalar),
            TypeInner::Vector { size, scalar } => array(&self.scalar(scalar), size.into()),
            TypeInner::Matrix {
                columns,
                rows,
                scalar,
            } => {
                let matrix = array(&array(&self.scalar(scalar), rows.into()), columns.into());
                match rows {
                    VectorSize::Tri => quote!(#krate::Padded<#matrix>),
                    VectorSize::Bi | VectorSize::Quad => matrix,
                }
            }
            TypeInner::Array {
                base,
                size: ArraySize::Constant(length),
                ..
            } => array(&self.element(base), length.get()),
            // Nothing else that has a size is valid in a buffer but a struct.
            _ => {
                let name = self.names.get(&ty);
                quote!(#name)
            }
        }
    }

    /// The type of an array's elements. Only a `vec3` is smaller than its stride.
    pub(super) fn element(&self, ty: Handle<Type>) -> TokenStream {
        let krate = self.krate;
        let plain = self.of(ty);
        match self.module.types[ty].inner {
            TypeInner::Vector {
                size: VectorSize::Tri,
                ..
            } => quote!(#krate::Padded<#plain>),
            _ => plain,
        }
    }

    pub(super) fn size(&self, ty: Handle<Type>) -> u32 {
        self.module.types[ty].inner.size(self.module.to_ctx())
    }

    /// The alignment of the Rust type.
    pub(super) fn alignment(&self, ty: Handle<Type>) -> u32 {
        match self.module.types[ty].inner {
            TypeInner::Array { base, .. } => self.alignment(base),
            TypeInner::Struct { ref members, .. } => {
                let alignments = members.iter().map(|member| self.alignment(member.ty));
                alignments.max().unwrap_or(1)
            }
            TypeInner::Atomic(scalar) => scalar.width.into(),
            ref inner => match inner.scalar() {
                Some(Scalar::F16) | None => 1,
                Some(scalar) => scalar.width.into(),
            },
        }
    }

    fn scalar(&self, scalar: Scalar) -> TokenStream {
        let krate = self.krate;
        let letter = match scalar.kind {
            // Not `half::f16`: a type must not change with a feature that another crate turns on.
            _ if scalar == Scalar::F16 => return quote!(#krate::packed::Float16),
            ScalarKind::Float => "f",
            ScalarKind::Sint => "i",
            _ => "u",
        };
        let name = format_ident!("{letter}{}", u32::from(scalar.width) * 8);
        quote!(#name)
    }
}

fn array(element: &TokenStream, length: u32) -> TokenStream {
    let length = length.quote();
    quote!([#element; #length])
}
