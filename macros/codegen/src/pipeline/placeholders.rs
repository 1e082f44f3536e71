//! Functions that look like an accessor's placeholder, but that no option names.

use naga::{Expression, Function, Handle};

use crate::analysis::calls::Caller;
use crate::analysis::{Analysis, name};
use crate::error::{Error, Faults, Subject};
use crate::help::Help as _;
use crate::pipeline::Pipeline;

/// Refuses each such function that the pipeline calls. It would load zeros, or store nothing.
pub(crate) fn check(pipeline: &Pipeline<'_>) -> Result<(), Error> {
    let analysis = pipeline.analysis;
    let functions = analysis.module.functions.iter();
    let mut forgotten = functions
        .filter(|&(handle, function)| {
            let is_named = pipeline.has_accessor(name(function.name.as_ref()));
            is_a_placeholder(analysis, handle) && !is_named
        })
        .peekable();
    if forgotten.peek().is_none() {
        return Ok(());
    }
    let reach = pipeline.entry_points.reach(analysis);
    let called = forgotten.filter(|&(handle, _)| !reach(Caller::Function(handle)).is_empty());
    let mut faults = Faults::default();
    for (_, function) in called {
        let index = name(function.arguments[0].name.as_ref());
        let option = if function.result.is_some() {
            "load"
        } else {
            "store"
        };
        let name = name(function.name.as_ref());
        let message = format!(
            "{}: `{name}` looks like an accessor, but no option names it, so it would {option} nothing",
            analysis.place_of(name)
        )
        .help(format!(
            "add `{option}({name} = T)`, where `T` is the Rust type of the buffer's elements. If the \
             function is not an accessor, rename its parameter to `_{index}`"
        ));
        faults.add(Subject::Source, message);
    }
    faults.finish()
}

/// Whether a function has the signature of an accessor, and uses nothing from outside itself.
fn is_a_placeholder(analysis: &Analysis<'_>, handle: Handle<Function>) -> bool {
    let module = &analysis.module;
    let function = &module.functions[handle];
    let (([index], Some(_)) | ([index, _], None)) = (&function.arguments[..], &function.result)
    else {
        return false;
    };
    let is_from_outside = |(expression, kind): (Handle<Expression>, &Expression)| {
        use Expression::{FunctionArgument, GlobalVariable, Override};
        matches!(kind, FunctionArgument(_) | GlobalVariable(_) | Override(_))
            && analysis.info[handle][expression].ref_count > 0
    };
    module.types[index.ty].inner == naga::TypeInner::Scalar(naga::Scalar::U32)
        && function
            .arguments
            .iter()
            .all(|it| !name(it.name.as_ref()).starts_with('_'))
        && !function.expressions.iter().any(is_from_outside)
        && analysis.calls().of(Caller::Function(handle)).is_empty()
}
