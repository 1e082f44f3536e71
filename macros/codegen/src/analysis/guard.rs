//! Running naga so that no shader can crash or hang the caller.

use naga::Module;

use super::{depth, diagnostic, growth};
use crate::analysis::isolate::isolate;
use crate::error::Error;
use crate::text::source::Source;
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
    isolate(source.label(), stack, || {
        let parsed = naga::front::wgsl::parse_str(source.text());
        then(parsed.map_err(|error| diagnostic::of_parsing(source, &error))?)
    })
}
