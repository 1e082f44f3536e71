//! The run-time front end.

pub(crate) mod compiled;
pub(crate) mod reload;

use vertex_pull_runtime::Layout;

use crate::error::Error;
use crate::request::call::Call;
use crate::request::input::Input;
use crate::request::options::Options;
use crate::request::owned::OwnedLayout;
use compiled::Compiled;

/// Does at run time what `pull_shader!` does at compile time, with the same result.
///
/// It is for hot reload, for generated WGSL, and for layouts that only a file knows. `buffers` has
/// the layout of each vertex buffer, by slot.
///
/// ```
/// # use vertex_pull_codegen::{Options, compile};
/// # use vertex_pull_runtime::{Format, Layout};
/// let wgsl = "@vertex fn vs(@location(0) p: vec4f) -> @builtin(position) vec4f { return p; }";
/// let compiled = compile(wgsl, &[Layout::single(Format::Snorm16x3)], &Options::new())?;
/// assert_eq!(compiled.shader().entries().len(), 1);
/// # Ok::<(), vertex_pull_codegen::Error>(())
/// ```
///
/// # Errors
///
/// Whatever would be a compile error of the macro, with the same text.
pub fn compile(wgsl: &str, buffers: &[Layout<'_>], options: &Options) -> Result<Compiled, Error> {
    let input = Input::Text {
        label: options.source_label().to_owned(),
        text: wgsl.to_owned(),
    };
    let mut request = options.request.clone();
    request.buffers = Some(buffers.iter().copied().map(OwnedLayout::new).collect());
    Compiled::new(&Call::new(vec![input], request, &[]), 0, |_, _| Ok(()))
}
