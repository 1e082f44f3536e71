//! The values of a shader's constants, also of those without a type, which naga's module drops.

use std::collections::HashMap;

use super::constants::{Constant, MAX_SCALARS, evaluate};
use super::{Analysis, growth, name};
use crate::text::tokens::Tokens;

/// Each `const` at module scope with its value, in the order of the text.
///
/// Structs, large tables, and untyped numbers that WGSL's default type cannot hold are left out.
pub(crate) fn values_of_constants<'s>(analysis: &Analysis<'s>) -> Vec<(&'s str, Constant)> {
    let module = &analysis.module;
    let tokens = &analysis.tokens;
    let keywords = tokens
        .outermost(0..tokens.all().len())
        .filter(|&index| tokens.text(index) == "const");
    let names: Vec<_> = keywords.map(|index| tokens.text(index + 1)).collect();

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
        let parts = growth::parts_by_name(tokens);
        untyped.retain(|name| parts.get(name).is_some_and(|&parts| parts <= MAX_SCALARS));
        values.extend(untyped.iter().copied().zip(evaluate_each(tokens, &untyped)));
    }
    names
        .into_iter()
        .filter_map(|name| Some((name, values.remove(name)??)))
        .collect()
}

/// One constant that naga refuses spoils a whole evaluation, so the list is halved until it is found.
fn evaluate_each(tokens: &Tokens<'_>, names: &[&str]) -> Vec<Option<Constant>> {
    match (evaluate(tokens, names), names.len()) {
        (Some(evaluated), _) => evaluated.values,
        (None, ..=1) => vec![None],
        (None, count) => {
            let halves = names.chunks(count.div_ceil(2));
            halves
                .flat_map(|half| evaluate_each(tokens, half))
                .collect()
        }
    }
}
