//! Which parts of an entry point's parameters the shader looks at.

use std::collections::HashSet;

use naga::{Expression, TypeInner};

use super::Analysis;
use super::calls::Caller;

/// For each member of a struct parameter, or for a loose parameter alone, whether it may be read.
///
/// A struct is followed into the functions that it is passed to. Any other use of it as a whole
/// counts as a read of every member.
pub(crate) fn of_parameter(analysis: &Analysis<'_>, entry_point: usize, index: usize) -> Vec<bool> {
    let module = &analysis.module;
    let start = Caller::EntryPoint(entry_point);
    let members = match &module.types[start.function(module).arguments[index].ty].inner {
        TypeInner::Struct { members, .. } => Some(members.len()),
        _ => None,
    };
    let mut used = vec![false; members.unwrap_or(1)];
    let mut pending = vec![(start, index)];
    let mut seen = HashSet::new();
    while let Some((caller, index)) = pending.pop() {
        let expressions = &caller.function(module).expressions;
        let is_it =
            |e: &Expression| matches!(*e, Expression::FunctionArgument(i) if i as usize == index);
        let Some(parameter) = expressions.fetch_if(is_it) else {
            continue;
        };
        let mut unexplained = match caller {
            Caller::Function(handle) => analysis.info[handle][parameter].ref_count,
            Caller::EntryPoint(index) => analysis.info.get_entry_point(index)[parameter].ref_count,
        };
        if members.is_some() {
            for (_, expression) in expressions.iter() {
                if let Expression::AccessIndex { base, index } = *expression
                    && base == parameter
                {
                    used[index as usize] = true;
                    unexplained -= 1;
                }
            }
        }
        if unexplained > 0 && members.is_some() {
            for call in analysis.calls().of(caller) {
                let positions =
                    (0..call.arguments.len()).filter(|&i| call.arguments[i] == parameter);
                for callee in positions.map(|i| (Caller::Function(call.callee), i)) {
                    unexplained -= 1;
                    if seen.insert(callee) {
                        pending.push(callee);
                    }
                }
            }
        }
        if unexplained > 0 {
            used.fill(true);
            break;
        }
    }
    used
}
