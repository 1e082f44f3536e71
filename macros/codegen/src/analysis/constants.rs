//! The values of constant expressions that naga's module does not keep, such as those in `@align`.
//!
//! naga is given the shader's constants and types alone, and a function that has a variable for
//! each expression. A variable's type is the one that WGSL gives an untyped constant by default.

use std::fmt::Write as _;
use std::ops::Range;

use naga::{Arena, Expression, Function, Handle, Literal, Module, Type, TypeInner};

use super::{directives, guard};
use crate::text::source::Source;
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
    /// The length of each dimension, the outermost first. A scalar has none.
    #[cfg_attr(not(feature = "rust"), expect(dead_code))]
    pub(crate) lengths: Vec<u32>,
    /// Column by column, and element by element.
    pub(crate) scalars: Vec<Literal>,
}

/// The `alias`, `const` and `struct` declarations at module scope, each as its range of tokens.
pub(super) fn declarations(tokens: &Tokens<'_>) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let mut outermost = tokens.outermost(0..tokens.all().len());
    while let Some(first) = outermost.next() {
        let last = match tokens.text(first) {
            "alias" | "const" => outermost.find(|&index| tokens.is(index, b';')),
            "struct" => Some(tokens.closing(first + 2)),
            _ => continue,
        };
        found.push(first..last.unwrap_or(tokens.all().len()) + 1);
    }
    found
}

/// Evaluates `expressions` at module scope. Returns `None` if naga refuses any of them.
pub(crate) fn evaluate(tokens: &Tokens<'_>, expressions: &[&str]) -> Option<Evaluated> {
    evaluate_with(tokens, &declarations(tokens), expressions)
}

/// [`evaluate`], for expressions that need no other [`declarations`] than these.
pub(super) fn evaluate_with(
    tokens: &Tokens<'_>,
    declarations: &[Range<usize>],
    expressions: &[&str],
) -> Option<Evaluated> {
    let prefix = tokens.free_prefix();
    let mut text = tokens.source()[..tokens.start(directives::leading(tokens, 0).end)].to_owned();
    for declaration in declarations {
        let bytes = tokens.start(declaration.start)..tokens.start(declaration.end);
        _ = writeln!(text, "\n{}", &tokens.source()[bytes]);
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
        Constant::new(module, variable.ty, &function.expressions, variable.init?)
    })
}

impl Constant {
    /// The value of an expression in `arena`, unless it has a struct in it or is too large.
    pub(super) fn new(
        module: &Module,
        ty: Handle<Type>,
        arena: &Arena<Expression>,
        value: Handle<Expression>,
    ) -> Option<Self> {
        let (lengths, _) = dimensions(module, ty)?;
        let count = lengths.iter().fold(1_usize, |count, &length| {
            count.saturating_mul(length as usize)
        });
        let mut scalars = Vec::new();
        if count <= MAX_SCALARS {
            flatten(module, arena, value, &mut scalars)?;
        }
        (scalars.len() == count).then_some(Self { lengths, scalars })
    }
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
        Expression::Compose { ref components, .. } => {
            components
                .iter()
                .try_for_each(|&part| flatten(module, arena, part, out))?;
        }
        Expression::Splat { size, value } => {
            (0..u8::from(size)).try_for_each(|_| flatten(module, arena, value, out))?;
        }
        Expression::ZeroValue(ty) => {
            let (lengths, scalar) = dimensions(module, ty)?;
            let count = lengths.iter().product::<u32>() as usize;
            out.extend(std::iter::repeat_n(Literal::zero(scalar)?, count));
        }
        _ => return None,
    }
    Some(())
}

/// The lengths of a type's dimensions, and its scalar. `None` if there is a struct in it.
fn dimensions(module: &Module, ty: Handle<Type>) -> Option<(Vec<u32>, naga::Scalar)> {
    match module.types[ty].inner {
        TypeInner::Scalar(scalar) => Some((Vec::new(), scalar)),
        TypeInner::Vector { size, scalar } => Some((vec![size.into()], scalar)),
        TypeInner::Matrix {
            columns,
            rows,
            scalar,
        } => Some((vec![columns.into(), rows.into()], scalar)),
        TypeInner::Array {
            base,
            size: naga::ArraySize::Constant(length),
            ..
        } => {
            let (mut lengths, scalar) = dimensions(module, base)?;
            lengths.insert(0, length.get());
            Some((lengths, scalar))
        }
        _ => None,
    }
}
