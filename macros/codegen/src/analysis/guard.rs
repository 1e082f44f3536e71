//! Running naga so that no shader can crash or hang the caller.

use std::panic::{self, AssertUnwindSafe};
use std::thread;

use naga::Module;

use super::{depth, diagnostic, growth};
use crate::error::Error;
use crate::source::Source;
use crate::text::tokens::Tokens;

/// Parses `source` and hands the module to `then`, on a stack that is large enough for both. A
/// panic in naga becomes an error.
pub(super) fn parse<T: Send>(
    source: &Source,
    tokens: &Tokens<'_>,
    then: impl FnOnce(Module) -> Result<T, Error> + Send,
) -> Result<T, Error> {
    let stack = depth::stack_for(source, tokens)?;
    growth::check(source, tokens)?;
    let run = || {
        let parsed = naga::front::wgsl::parse_str(source.text());
        then(parsed.map_err(|error| diagnostic::of_parsing(source, &error))?)
    };
    let fault = |problem: String| Error::in_source(format!("{}: {problem}", source.label()));
    let outcome = match stack {
        // Where there are no threads, an overflow is no worse than in wgpu's own run of naga.
        Some(size) if cfg!(not(target_family = "wasm")) => thread::scope(|scope| {
            let thread = thread::Builder::new().stack_size(size);
            thread
                .spawn_scoped(scope, run)
                .map(thread::ScopedJoinHandle::join)
        })
        .map_err(|error| {
            fault(format!(
                "parsing it needs a thread with {} MiB of stack, and none could be started: \
                 {error}. Shorten its longest expressions and `else if` chains.",
                size >> 20
            ))
        })?,
        _ => panic::catch_unwind(AssertUnwindSafe(run)),
    };
    outcome.unwrap_or_else(|payload| {
        let cause = (payload.downcast_ref::<String>().map(String::as_str))
            .or(payload.downcast_ref::<&str>().copied())
            .unwrap_or("no message");
        Err(fault(format!(
            "naga, the WGSL compiler, crashed on this shader ({cause}). wgpu would crash on it \
             too. Try writing your last change another way, and report the crash to naga."
        )))
    })
}
