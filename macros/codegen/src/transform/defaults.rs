//! The option `defaults`: checking each value against the inputs of its name, and writing it in WGSL.

use vertex_pull_runtime::__private::{Input, InputType, Key, Scalar};

use super::draft::Draft;
use crate::error::{Subject, suggestion};
use crate::help::Help as _;
use crate::request::default_value::Number;

const LARGEST_F16: f64 = 65504.0;

/// Gives their defaults to `inputs`, which are those of one entry point or accessor.
pub(super) fn apply<'a>(draft: &mut Draft<'a, '_>, inputs: &mut [Input<'a>]) {
    let request = draft.request;
    let is_a_later_column = |next: &Input<'_>| matches!(next.key, Key::Column(1..));
    for columns in inputs.chunk_by_mut(|_, next| is_a_later_column(next)) {
        let Input {
            place, name, ty, ..
        } = columns[0];
        let Some((_, value)) = request.defaults.iter().find(|(named, _)| named == name) else {
            continue;
        };
        match expressions(&value.numbers, ty, columns.len()) {
            Ok(expressions) => {
                for (column, expression) in columns.iter_mut().zip(expressions) {
                    column.default = Some(draft.keep(&expression));
                }
            }
            Err(problem) => {
                let message = format!("{place}: the default of `{name}` {problem}");
                draft.faults.add(Subject::Name(name.to_owned()), message);
            }
        }
    }
}

/// Refuses a default that is given twice, or whose name is none of `known`.
pub(crate) fn check_names(draft: &mut Draft<'_, '_>, known: &[&str]) {
    let label = draft.analysis.source.label();
    let defaults = &draft.request.defaults;
    for (index, (name, _)) in defaults.iter().enumerate() {
        let message = if defaults[..index].iter().any(|(earlier, _)| earlier == name) {
            format!("{label}: `{name}` is given twice in `defaults`").help("remove one")
        } else if known.contains(&name.as_str()) {
            continue;
        } else {
            format!(
                "{label}: `defaults` names `{name}`, but the shader has no such vertex input or \
                 member of an accessor"
            )
            .help(suggestion(name, known))
        };
        draft.faults.add(Subject::Name(name.clone()), message);
    }
}

/// The WGSL for each of `columns` values of the type `ty`.
fn expressions(numbers: &[Number], ty: InputType, columns: usize) -> Result<Vec<String>, String> {
    let width = ty.width as usize;
    let needed = columns * width;
    if numbers.len() != needed {
        let given = numbers.len();
        let plural = if given == 1 { "" } else { "s" };
        return Err(
            format!("has {given} number{plural}, but the shader's type has {needed}")
                .help("give one number for each component"),
        );
    }
    let literals = numbers.iter().map(|&number| literal(number, ty.scalar));
    let literals = literals.collect::<Result<Vec<_>, _>>()?;
    let expressions = literals.chunks(width).map(|column| match column {
        [only] => only.clone(),
        _ => format!("vec{width}({})", column.join(", ")),
    });
    Ok(expressions.collect())
}

#[expect(
    clippy::cast_possible_truncation,
    clippy::cast_precision_loss,
    reason = "a default is rounded to the input's type"
)]
fn literal(number: Number, scalar: Scalar) -> Result<String, String> {
    let (value, spelling) = match number {
        Number::Integer(integer) => (integer as f64, integer.to_string()),
        Number::Float(bits) => (f64::from_bits(bits), format!("{:?}", f64::from_bits(bits))),
    };
    let ty = scalar.name();
    let rounded = value as f32;
    match (scalar, number) {
        (Scalar::F32, _) if rounded.is_finite() => Ok(format!("{rounded:?}f")),
        (Scalar::F16, _) if value.abs() <= LARGEST_F16 => Ok(format!("{rounded:?}h")),
        (Scalar::U32, Number::Integer(it)) if u32::try_from(it).is_ok() => Ok(format!("{it}u")),
        // With a suffix, WGSL could not write the lowest `i32`.
        (Scalar::I32, Number::Integer(it)) if i32::try_from(it).is_ok() => Ok(spelling),
        (Scalar::I32 | Scalar::U32, Number::Float(_)) => Err(format!(
            "has the float {spelling}, but the shader reads `{ty}`"
        )
        .help("write an integer")),
        _ => Err(
            format!("has the number {spelling}, which `{ty}` cannot hold")
                .help("change the number, or the type in the shader"),
        ),
    }
}
