//! What expressions evaluate to.

use naga::{ArraySize, Handle, Literal, Module, Scalar, Type, TypeInner};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Bool(bool),
    U32(u32),
    I32(i32),
    /// An `f32`, or an `f16` widened.
    Float(f32),
    /// A vector, a matrix, an array or a struct.
    List(Vec<Value>),
    /// A variable, and the indices that lead into it.
    Pointer(usize, Vec<usize>),
    /// A texture or a sampler, as the index of its variable.
    Resource(usize),
}

use Value::{Bool, Float, I32, List, U32};

impl Value {
    pub(super) fn of(literal: Literal) -> Self {
        match literal {
            Literal::Bool(value) => Bool(value),
            Literal::U32(value) => U32(value),
            Literal::I32(value) => I32(value),
            Literal::F32(value) => Float(value),
            Literal::F16(value) => Float(value.to_f32()),
            _ => panic!("the machine has no {literal:?}"),
        }
    }

    /// A value of type `ty` from the bits of its scalars. An open array takes `length` words.
    pub(super) fn from_bits(
        module: &Module,
        ty: Handle<Type>,
        length: u32,
        next: &mut dyn FnMut() -> u32,
    ) -> Self {
        let mut vector = |size: naga::VectorSize, scalar| {
            List(
                (0..size as u8)
                    .map(|_| Self::scalar(scalar, next()))
                    .collect(),
            )
        };
        match module.types[ty].inner {
            TypeInner::Scalar(scalar) => Self::scalar(scalar, next()),
            TypeInner::Vector { size, scalar } => vector(size, scalar),
            TypeInner::Matrix {
                columns,
                rows,
                scalar,
            } => List((0..columns as u8).map(|_| vector(rows, scalar)).collect()),
            TypeInner::Array { base, size, stride } => {
                let count = match size {
                    ArraySize::Constant(count) => count.get(),
                    _ => length * 4 / stride,
                };
                List(
                    (0..count)
                        .map(|_| Self::from_bits(module, base, 0, next))
                        .collect(),
                )
            }
            TypeInner::Struct { ref members, .. } => List(
                members
                    .iter()
                    .map(|m| Self::from_bits(module, m.ty, 0, next))
                    .collect(),
            ),
            ref other => panic!("the machine has no {other:?}"),
        }
    }

    pub(super) fn scalar(scalar: Scalar, bits: u32) -> Self {
        match scalar {
            Scalar::BOOL => Bool(bits != 0),
            Scalar::U32 => U32(bits),
            Scalar::I32 => I32(bits as i32),
            _ => Float(f32::from_bits(bits)),
        }
    }

    /// The bits of each scalar in it.
    pub(crate) fn bits(&self) -> Vec<u32> {
        match self {
            List(items) => items.iter().flat_map(Self::bits).collect(),
            scalar => vec![scalar.word()],
        }
    }

    pub(super) fn word(&self) -> u32 {
        match *self {
            Bool(value) => value.into(),
            U32(value) => value,
            I32(value) => value as u32,
            Float(value) => value.to_bits(),
            _ => panic!("{self:?} is not a scalar"),
        }
    }

    /// A scalar's number, exactly.
    pub(super) fn number(&self) -> f64 {
        match *self {
            I32(value) => value.into(),
            Float(value) => value.into(),
            _ => self.word().into(),
        }
    }

    pub(super) fn items(&self) -> &[Self] {
        match self {
            List(items) => items,
            scalar => std::slice::from_ref(scalar),
        }
    }
}

/// Applies `operation` to each component. A scalar among vectors counts for every component.
pub(super) fn each(operands: &[Value], operation: impl Fn(&[Value]) -> Value) -> Value {
    let Some(List(shape)) = operands.iter().find(|operand| matches!(operand, List(_))) else {
        return operation(operands);
    };
    let component = |index: usize| {
        let pick = |operand: &Value| operand.items()[index % operand.items().len()].clone();
        operation(&operands.iter().map(pick).collect::<Vec<_>>())
    };
    List((0..shape.len()).map(component).collect())
}
