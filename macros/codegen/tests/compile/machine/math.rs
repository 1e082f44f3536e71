//! WGSL's operators and builtin functions, as far as generated code uses them.

use half::f16;
use naga::{BinaryOperator as Op, MathFunction as Fun, Scalar, UnaryOperator};

use super::value::Value::{self, Bool, Float, I32, List, U32};
use super::value::each;

pub(super) fn unary(op: UnaryOperator, value: &Value) -> Value {
    match (op, value) {
        (UnaryOperator::LogicalNot, Bool(a)) => Bool(!a),
        (UnaryOperator::Negate, Float(a)) => Float(-a),
        (UnaryOperator::Negate, I32(a)) => I32(a.wrapping_neg()),
        _ => panic!("the machine has no {op:?} of {value:?}"),
    }
}

#[expect(clippy::float_cmp, reason = "it is what the shader asks for")]
pub(super) fn binary(op: Op, left: &Value, right: &Value) -> Value {
    let a = left.number();
    let b = right.number();
    let exact = match (op, left) {
        (Op::Equal, _) => return Bool(a == b),
        (Op::NotEqual, _) => return Bool(a != b),
        (Op::Less, _) => return Bool(a < b),
        (Op::LessEqual, _) => return Bool(a <= b),
        (Op::Greater, _) => return Bool(a > b),
        (Op::GreaterEqual, _) => return Bool(a >= b),
        // `f64` is wide enough that rounding twice is rounding once.
        (Op::Add, Float(_)) => return Float((a + b) as f32),
        (Op::Subtract, Float(_)) => return Float((a - b) as f32),
        (Op::Multiply, Float(_)) => return Float((a * b) as f32),
        (Op::Divide, Float(_)) => return Float((a / b) as f32),
        (Op::Add, _) => a as i128 + b as i128,
        (Op::Subtract, _) => a as i128 - b as i128,
        (Op::Multiply, _) => a as i128 * b as i128,
        (Op::Divide, _) => a as i128 / b as i128,
        (Op::Modulo, U32(_)) => a as i128 % b as i128,
        (Op::And | Op::LogicalAnd, _) => a as i128 & b as i128,
        (Op::InclusiveOr | Op::LogicalOr, _) => a as i128 | b as i128,
        // WGSL would take the count modulo 32, but GLSL leaves it undefined.
        (Op::ShiftLeft, _) if b < 32.0 => (a as i128) << b as u32,
        (Op::ShiftRight, _) if b < 32.0 => a as i128 >> b as u32,
        _ => panic!("the machine has no {left:?} {op:?} {right:?}"),
    };
    match left {
        Bool(_) => Bool(exact != 0),
        I32(_) => I32(exact as i32),
        _ => U32(exact as u32),
    }
}

pub(super) fn convert(value: &Value, target: Scalar) -> Value {
    match (target, value) {
        (Scalar::F32, _) => Float(value.number() as f32),
        (Scalar::F16, _) => Float(f16::from_f64(value.number()).to_f32()),
        // WGSL clamps a float that does not fit, but its translation to GLSL does not.
        (Scalar::U32, Float(value)) => U32((*value as i64).try_into().expect("it fits a `u32`")),
        (Scalar::I32, Float(value)) => I32((*value as i64).try_into().expect("it fits an `i32`")),
        _ => Value::scalar(target, value.word()),
    }
}

pub(super) fn call(function: Fun, arguments: &[Value]) -> Value {
    match (function, arguments) {
        (Fun::Unpack2x16float, &[U32(word)]) => List(
            [word, word >> 16]
                .map(|half| Float(f16::from_bits(half as u16).to_f32()))
                .into(),
        ),
        (Fun::Normalize, [List(items)]) => {
            let length = items.iter().map(|c| c.number().powi(2)).sum::<f64>().sqrt();
            List(
                items
                    .iter()
                    .map(|c| Float((c.number() / length) as f32))
                    .collect(),
            )
        }
        _ => each(arguments, |components| on_scalars(function, components)),
    }
}

fn on_scalars(function: Fun, arguments: &[Value]) -> Value {
    let min = |a: &Value, b: &Value| if b.number() < a.number() { b } else { a }.clone();
    let max = |a: &Value, b: &Value| if b.number() > a.number() { b } else { a }.clone();
    match (function, arguments) {
        (Fun::Min, [a, b]) => min(a, b),
        (Fun::Max, [a, b]) => max(a, b),
        (Fun::Clamp, [value, low, high]) => min(&max(value, low), high),
        (Fun::Abs, [Float(value)]) => Float(value.abs()),
        (Fun::Round, [Float(value)]) => Float(value.round_ties_even()),
        (Fun::FirstLeadingBit, [U32(value)]) => U32(value.checked_ilog2().unwrap_or(u32::MAX)),
        // WGSL refuses constant arguments that reach past the word.
        (Fun::InsertBits, &[U32(old), U32(new), U32(offset), U32(count)])
            if (1..=32 - offset).contains(&count) =>
        {
            let mask = u32::MAX >> (32 - count) << offset;
            U32(old & !mask | new << offset & mask)
        }
        _ => panic!("the machine has no {function:?} of {arguments:?}"),
    }
}
