//! Running naga on a shader, so that neither deep recursion nor a panic takes rustc down.

use std::panic::{self, AssertUnwindSafe};
use std::thread;

use crate::error::Error;
use crate::help::Help as _;

/// Runs `work` with a stack of `stack` bytes, or on the caller's if that is `None`.
///
/// A panic becomes an error about the shader `label`.
pub(crate) fn isolate<T: Send>(
    label: &str,
    stack: Option<usize>,
    work: impl FnOnce() -> Result<T, Error> + Send,
) -> Result<T, Error> {
    let outcome =
        match stack {
            // Where there are no threads, an overflow is no worse than in wgpu's own run of naga.
            Some(size) if cfg!(not(target_family = "wasm")) => thread::scope(|scope| {
                let started = thread::Builder::new()
                    .stack_size(size)
                    .spawn_scoped(scope, work);
                started.map(thread::ScopedJoinHandle::join)
            })
            .map_err(|error| {
                let mebibytes = size >> 20;
                let fault = format!(
                    "{label}: `naga` needs a thread with {mebibytes} MiB of stack for this \
                     shader, and none could be started: {error}"
                );
                Error::in_source(fault.help(
                    "free some memory, or shorten the longest expressions and `else if` chains",
                ))
            })?,
            _ => panic::catch_unwind(AssertUnwindSafe(work)),
        };
    outcome.unwrap_or_else(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let literal = payload.downcast_ref::<&str>().copied();
        let cause = formatted.or(literal).unwrap_or("no message");
        let fault = format!("{label}: the `naga` crate crashed on this shader: {cause}");
        Err(Error::in_source(fault.help(
            "try writing your last change another way, and report the crash to naga",
        )))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error_on_either_stack() {
        for stack in [None, Some(1 << 20)] {
            let error = isolate::<()>("a.wgsl", stack, || panic!("bad {stack:?}"));
            let expected =
                format!("a.wgsl: the `naga` crate crashed on this shader: bad {stack:?}\nhelp: ");
            assert!(error.unwrap_err().to_string().starts_with(&expected));
            assert_eq!(isolate("a.wgsl", stack, || Ok(7)), Ok(7));
        }
    }
}
