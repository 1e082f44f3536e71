//! Rust output, for the macro and for build scripts.

mod buffer;
mod literal;
mod module;
mod names;
mod shader;

use bumpalo::Bump;
use proc_macro2::{Span, TokenStream};
use quote::quote;
use vertex_pull_runtime::__private::Template;

use crate::template::template;
use crate::{Analysis, Error, Pipeline, Settings, Source, fallback};

pub use buffer::Buffer;
pub use module::Head;
#[cfg(feature = "build")]
pub(crate) use names::identifier;

/// One shader to write Rust for.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// The path of the `vertex_pull` crate. It must hold inside a module too.
    pub library: &'a TokenStream,
    /// The WGSL.
    pub source: &'a Source,
    /// The options.
    pub settings: &'a Settings,
    /// The vertex buffers, unless they are the types that are named like the input structs.
    pub buffers: Option<&'a [Buffer]>,
    /// The buffer of each of `settings.accessors`.
    pub accessed: &'a [Buffer],
    /// Where those names resolve, and where the faults of the link are reported.
    pub span: Span,
}

/// What a request comes to.
struct Templates<'a> {
    first: Template<'a>,
    fallback: Option<Template<'a>>,
}

impl Request<'_> {
    /// A constant expression of type `Shader<'static>`.
    pub fn expression(&self) -> Result<TokenStream, Error> {
        self.with_templates(|_, templates, slots| {
            let layouts = self.layouts(slots, |name| Err(buffer::needs_a_module(name)))?;
            Ok(shader::link(self.library, templates, &layouts, self.span))
        })
    }

    /// A module with the shader and its typed bindings, and an `impl` beside it.
    pub fn module(&self, head: &Head) -> Result<TokenStream, Error> {
        self.with_templates(|pipeline, templates, slots| {
            module::write(self, head, pipeline, templates, slots)
        })
    }

    /// Builds the templates, and calls `write` with the buffer of each slot.
    fn with_templates(
        &self,
        write: impl FnOnce(&Pipeline<'_>, &Templates<'_>, &[Buffer]) -> Result<TokenStream, Error>,
    ) -> Result<TokenStream, Error> {
        let analysis = Analysis::new(self.source)?;
        let pipeline = Pipeline::new(&analysis, self.settings)?;
        let mut slots = match self.buffers {
            Some(buffers) => buffers.to_vec(),
            None => (pipeline.input_structs()?.into_iter())
                .map(|name| Buffer::named_like(name, self.span))
                .collect::<Result<_, _>>()?,
        };
        let arena = Bump::new();
        let templates = Templates {
            first: template(&arena, &pipeline, slots.len())?,
            fallback: fallback::template(&arena, &analysis, self.settings, slots.len())?,
        };
        slots.extend_from_slice(self.accessed);
        write(&pipeline, &templates, &slots)
    }

    /// A constant slice of layouts. `written` gives the path of a struct that the module writes.
    fn layouts(
        &self,
        slots: &[Buffer],
        written: impl Fn(&str) -> Result<TokenStream, Error>,
    ) -> Result<TokenStream, Error> {
        let layouts = (slots.iter())
            .map(|buffer| buffer.layout(self.library, &written))
            .collect::<Result<Vec<_>, _>>()?;
        Ok(quote!(&[#(#layouts),*]))
    }
}
