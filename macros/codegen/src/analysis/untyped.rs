//! The values of a shader's constants, also of those without a type, which naga's module drops.

use std::collections::HashMap;
use std::ops::Range;

use super::constants::{Constant, MAX_SCALARS, declarations, evaluate_with};
use super::{Analysis, growth, name};
use crate::text::tokens::Tokens;

/// Each `const` at module scope with its value, in the order of the text.
///
/// Structs, large tables, and untyped numbers that WGSL's default type cannot hold are left out.
pub(crate) fn values_of_constants<'s>(analysis: &Analysis<'s>) -> Vec<(&'s str, Constant)> {
    let module = &analysis.module;
    let tokens = &analysis.tokens;
    let all = declarations(tokens);
    let constants = all.iter().filter(|it| tokens.text(it.start) == "const");
    let names: Vec<_> = constants.map(|it| tokens.text(it.start + 1)).collect();

    let typed = module.constants.iter().map(|(_, it)| {
        (
            name(it.name.as_ref()),
            Constant::new(module, it.ty, &module.global_expressions, it.init),
        )
    });
    let mut values: HashMap<_, _> = typed.collect();
    let mut untyped: Vec<_> = names
        .iter()
        .copied()
        .filter(|name| !values.contains_key(name))
        .collect();
    if !untyped.is_empty() {
        let needed = needed_by(tokens, &all, &untyped);
        // Without brackets there are only scalars, whose parts need no counting.
        if needed
            .iter()
            .cloned()
            .flatten()
            .any(|token| tokens.is(token, b'('))
        {
            let parts = growth::parts_by_name(tokens);
            untyped.retain(|name| parts.get(name).is_some_and(|&parts| parts <= MAX_SCALARS));
        }
        let evaluated = evaluate_each(tokens, &needed, &untyped);
        values.extend(untyped.iter().copied().zip(evaluated));
    }
    names
        .into_iter()
        .filter_map(|name| Some((name, values.remove(name)??)))
        .collect()
}

/// Those of `all` that declare `names`, and all that they mention in turn. Leaving the others out
/// spares naga from parsing every struct a second time.
fn needed_by(tokens: &Tokens<'_>, all: &[Range<usize>], names: &[&str]) -> Vec<Range<usize>> {
    let mut unseen: HashMap<_, _> = all
        .iter()
        .map(|it| (tokens.text(it.start + 1), it))
        .collect();
    let mut pending = names.to_vec();
    let mut needed = Vec::new();
    while let Some(name) = pending.pop() {
        if let Some(declaration) = unseen.remove(name) {
            pending.extend(declaration.clone().map(|token| tokens.text(token)));
            needed.push(declaration.clone());
        }
    }
    needed.sort_by_key(|declaration| declaration.start);
    needed
}

/// One constant that naga refuses spoils a whole evaluation, so the list is halved until it is found.
fn evaluate_each(
    tokens: &Tokens<'_>,
    needed: &[Range<usize>],
    names: &[&str],
) -> Vec<Option<Constant>> {
    match (evaluate_with(tokens, needed, names), names.len()) {
        (Some(evaluated), _) => evaluated.values,
        (None, ..=1) => vec![None],
        (None, count) => {
            let halves = names.chunks(count.div_ceil(2));
            halves
                .flat_map(|half| evaluate_each(tokens, needed, half))
                .collect()
        }
    }
}
