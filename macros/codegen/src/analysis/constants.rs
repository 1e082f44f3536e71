//! The values of constant expressions that naga's module does not keep, such as those in `@align`.
//!
//! naga is given the shader's constants and types alone, and a function that has a variable for
//! each expression. A variable's type is the one that WGSL gives an untyped constant by default.

use std::fmt::Write as _;

use naga::{Arena, Expression, Function, Handle, Literal, Module, Type, TypeInner};

use super::{directives, guard};
use crate::source::Source;
use crate::text::tokens::Tokens;

/// The most numbers in a value that is worked out.
pub(crate) const MAX_SCALARS: usize = 4096;

/// The constants and types of a shader, and the values of some expressions.
pub(crate) struct Evaluated {
    pub(crate) module: Module,
    /// One for each expression, unless it has a struct in it.
    pub(crate) values: Vec<Option<Constant>>,
}

/// A scalar, a vector, a matrix or an array of those.
pub(crate) struct Constant {
    /// Column by column, and element by element.
    pub(crate) scalars: Vec<Literal>,
}

/// Evaluates `expressions` at module scope. Returns `None` if naga refuses any of them.
pub(crate) fn evaluate(tokens: &Tokens<'_>, expressions: &[&str]) -> Option<Evaluated> {
    let prefix = tokens.free_prefix();
    let mut text = tokens.source()[..tokens.start(directives::leading(tokens, 0).end)].to_owned();
    let mut outermost = tokens.outermost(0..tokens.all().len());
    while let Some(first) = outermost.next() {
        let last = match tokens.text(first) {
            "alias" | "const" => outermost.find(|&index| tokens.is(index, b';'))?,
            "struct" => tokens.closing(first + 2),
            _ => continue,
        };
        _ = writeln!(
            text,
            "\n{}",
            &tokens.source()[tokens.start(first)..tokens.start(last + 1)]
        );
    }
    _ = write!(text, "\nfn {prefix}values() {{");
    for (index, expression) in expressions.iter().enumerate() {
        _ = writeln!(text, "var {prefix}{index} = {expression}\n;");
    }
    text.push('}');

    let mut source = Source::default();
    source.push(Source::INLINE, &text).ok()?;
    let evaluated = guard::parse(&source, &Tokens::new(source.text()), |module| {
        let functions = module.functions.iter();
        let values = functions
            .flat_map(|(_, function)| values(&module, function))
            .collect();
        Ok(Evaluated { module, values })
    });
    evaluated.ok()
}

fn values(module: &Module, function: &Function) -> impl Iterator<Item = Option<Constant>> {
    function.local_variables.iter().map(|(_, variable)| {
        let mut scalars = Vec::new();
        flatten(module, &function.expressions, variable.init?, &mut scalars)?;
        Some(Constant { scalars })
    })
}

fn flatten(
    module: &Module,
    arena: &Arena<Expression>,
    value: Handle<Expression>,
    out: &mut Vec<Literal>,
) -> Option<()> {
    match arena[value] {
        Expression::Literal(literal) => out.push(literal),
        Expression::Constant(constant) => {
            flatten(
                module,
                &module.global_expressions,
                module.constants[constant].init,
                out,
            )?;
        }
        Expression::Compose { ty, ref components } => {
            count(module, ty)?;
            components
                .iter()
                .try_for_each(|&part| flatten(module, arena, part, out))?;
        }
        Expression::Splat { size, value } => {
            (0..u8::from(size)).try_for_each(|_| flatten(module, arena, value, out))?;
        }
        Expression::ZeroValue(ty) => {
            let (count, scalar) = count(module, ty)?;
            out.extend(std::iter::repeat_n(Literal::zero(scalar)?, count));
        }
        _ => return None,
    }
    Some(())
}

/// How many scalars a type has, and of which type. `None` for a struct, and past [`MAX_SCALARS`].
fn count(module: &Module, ty: Handle<Type>) -> Option<(usize, naga::Scalar)> {
    match module.types[ty].inner {
        TypeInner::Scalar(scalar) => Some((1, scalar)),
        TypeInner::Vector { size, scalar } => Some((size as usize, scalar)),
        TypeInner::Matrix {
            columns,
            rows,
            scalar,
        } => Some((columns as usize * rows as usize, scalar)),
        TypeInner::Array {
            base,
            size: naga::ArraySize::Constant(length),
            ..
        } => {
            let (each, scalar) = count(module, base)?;
            let all = each.saturating_mul(length.get() as usize);
            (all <= MAX_SCALARS).then_some((all, scalar))
        }
        _ => None,
    }
}
