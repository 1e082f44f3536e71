//! What the generated code loads, read from naga's IR of it.

use std::ops::Range;

use naga::{BinaryOperator, Expression, Function, Handle, Literal, Module, TypeInner};
use vertex_pull_codegen::{Options, compile};
use vertex_pull_runtime::{Attribute, Format, Layout, ScalarKind, StepMode};

/// The vertex whose loads are followed.
const VERTEX: u32 = 5;

/// A shader that declares an input for each attribute, and uses those whose bit is set in `read`.
fn shader(attributes: &[Attribute], read: u32) -> String {
    let mut inputs = Vec::new();
    let mut uses = vec!["0.0".to_owned()];
    for attribute in attributes {
        let location = attribute.location();
        let width = attribute.format().components();
        let scalar = match attribute.format().kind() {
            ScalarKind::Float => "f32",
            ScalarKind::Signed => "i32",
            ScalarKind::Unsigned => "u32",
        };
        let (ty, float) = match width {
            1 => (scalar.to_owned(), "f32".to_owned()),
            _ => (format!("vec{width}<{scalar}>"), format!("vec{width}f")),
        };
        inputs.push(format!("@location({location}) a{location}: {ty}"));
        if read & (1 << location) != 0 {
            uses.push(format!("length({float}(v.a{location}))"));
        }
    }
    format!(
        "struct V {{ {} }}
        @vertex fn vs(v: V) -> @builtin(position) vec4f {{ return vec4f({}); }}",
        inputs.join(", "),
        uses.join(" + ")
    )
}

fn pulled(stride: u32, attributes: &[Attribute], read: u32) -> Module {
    let layout = Layout::new(stride, StepMode::Vertex, attributes);
    let compiled = compile(&shader(attributes, read), &[layout], &Options::new()).unwrap();
    naga::front::wgsl::parse_str(compiled.shader().source()).unwrap()
}

fn fetch(module: &Module) -> &Function {
    let mut functions = module.functions.iter().map(|(_, function)| function);
    (functions.find(|function| function.name.as_deref() == Some("vp_fetch"))).unwrap()
}

/// The bytes that each load from a buffer takes, counted from the start of the element.
fn loads(module: &Module, stride: u32) -> Vec<Range<u32>> {
    let function = fetch(module);
    let loads = function.expressions.iter().filter_map(|(_, expression)| {
        let Expression::Load { pointer } = *expression else {
            return None;
        };
        let (base, index) = match function.expressions[pointer] {
            Expression::Access { base, index } => (base, evaluate(function, index)),
            Expression::LocalVariable(_) => return None,
            ref other => panic!("a load through {other:?}"),
        };
        let Expression::GlobalVariable(buffer) = function.expressions[base] else {
            panic!("a load from something that is no buffer");
        };
        let ty = &module.types[module.global_variables[buffer].ty];
        let TypeInner::Array { stride: size, .. } = ty.inner else {
            panic!("a buffer that is no array");
        };
        let start = index * size - VERTEX * stride;
        Some(start..start + size)
    });
    loads.collect()
}

fn evaluate(function: &Function, expression: Handle<Expression>) -> u32 {
    match function.expressions[expression] {
        Expression::FunctionArgument(0) => VERTEX,
        Expression::Literal(Literal::U32(value)) => value,
        Expression::Binary { op, left, right } => {
            let left = evaluate(function, left);
            let right = evaluate(function, right);
            match op {
                BinaryOperator::Add => left + right,
                BinaryOperator::Multiply => left * right,
                _ => panic!("an address with {op:?}"),
            }
        }
        ref other => panic!("an address with {other:?}"),
    }
}

fn bytes(attribute: &Attribute) -> Range<u32> {
    attribute.offset()..attribute.offset() + attribute.format().size()
}

/// Strides and attributes for every format: between neighbours that share its words, under an
/// attribute that overlaps it, and in elements that allow loads of 4, 8 and 16 bytes.
fn layouts() -> impl Iterator<Item = (u32, [Attribute; 4])> {
    Format::ALL.iter().flat_map(|&format| {
        [(1, 4), (4, 8), (16, 16)].map(|(offset, unit)| {
            let stride = (offset + format.size() + 1).next_multiple_of(unit);
            let attributes = [
                Attribute::new(0, Format::Unorm8, 0),
                Attribute::new(1, format, offset),
                Attribute::new(2, Format::Sint8, offset),
                Attribute::new(3, Format::Uint8, stride - 1),
            ];
            (stride, attributes)
        })
    })
}

#[test]
fn each_byte_of_an_input_is_loaded_exactly_once() {
    for (stride, attributes) in layouts() {
        let loads = loads(&pulled(stride, &attributes, !0), stride);
        for byte in 0..stride {
            let times = loads.iter().filter(|load| load.contains(&byte)).count();
            let is_needed = attributes.iter().any(|a| bytes(a).contains(&byte));
            assert!(
                times == 1 || (times == 0 && !is_needed),
                "byte {byte} of {attributes:?} is in {times} of {loads:?}"
            );
        }
    }
}

#[test]
fn no_load_serves_only_inputs_that_are_never_read() {
    for (stride, attributes) in layouts() {
        for read in [0b0000, 0b0001, 0b0010, 0b1001] {
            let is_read = |attribute: &&Attribute| read & (1 << attribute.location()) != 0;
            let needed: Vec<_> = attributes.iter().filter(is_read).flat_map(bytes).collect();
            let loads = loads(&pulled(stride, &attributes, read), stride);
            assert_eq!(loads.is_empty(), needed.is_empty());
            // Hardware loads up to 16 bytes at a time, so a record counts as several loads.
            for load in loads.into_iter().map(Vec::from_iter) {
                assert!(
                    (load.chunks(16)).all(|part| part.iter().any(|byte| needed.contains(byte))),
                    "{load:?} is loaded, and only {needed:?} of {attributes:?} is read"
                );
            }
        }
    }
}

/// The right operand of each shift and mask.
fn shifts_and_masks(module: &Module) -> Vec<&Expression> {
    use BinaryOperator::{And, ShiftLeft, ShiftRight};

    let expressions = &fetch(module).expressions;
    let operands = expressions
        .iter()
        .filter_map(|(_, expression)| match *expression {
            Expression::Binary {
                op: And | ShiftLeft | ShiftRight,
                right,
                ..
            } => Some(&expressions[right]),
            _ => None,
        });
    operands.collect()
}

#[test]
fn every_shift_and_mask_is_a_literal() {
    let mut seen = 0;
    for (stride, attributes) in layouts() {
        for operand in shifts_and_masks(&pulled(stride, &attributes, !0)) {
            assert!(matches!(operand, Expression::Literal(_)));
            seen += 1;
        }
    }
    assert!(seen > 0);
}

#[test]
fn only_bits_that_are_out_of_place_are_shifted_or_masked() {
    for (format, expected) in [
        (Format::Uint32, 0),
        (Format::Sint32, 0),
        (Format::Float32x3, 0),
        (Format::Float16x4, 0),
        // The low half is masked, and the high half shifted.
        (Format::Uint16x2, 2),
        // The low half goes up and down again for its sign.
        (Format::Sint16x2, 3),
    ] {
        let module = pulled(16, &[Attribute::new(0, format, 0)], 1);
        assert_eq!(shifts_and_masks(&module).len(), expected, "{format:?}");
    }
}

#[test]
fn a_load_is_as_wide_as_the_shortest_legal_buffer_allows() {
    let sizes = |stride, formats: &[Format], read| {
        let mut end = 0;
        let attributes = (0..).zip(formats).map(|(location, &format)| {
            end += format.size();
            Attribute::new(location, format, end - format.size())
        });
        let module = pulled(stride, &attributes.collect::<Vec<_>>(), read);
        let loads = loads(&module, stride);
        loads.iter().map(Range::len).collect::<Vec<_>>()
    };
    let [two, three, four] = [Format::Float32x2, Format::Float32x3, Format::Float32x4];
    assert_eq!(sizes(32, &[three, three, two], 0b111), [32]);
    assert_eq!(sizes(20, &[three, two], 0b11), [20]);
    assert_eq!(sizes(32, &[three, three, two], 0b001), [16]);
    assert_eq!(sizes(48, &[four, four], 0b11), [16, 16]);
    assert_eq!(sizes(32, &[four, two], 0b11), [8, 8, 8]);
    assert_eq!(sizes(16, &[three], 0b1), [4, 4, 4]);
}
