//! From a build script's strings and paths to the request that the macro would make.

use proc_macro2::{Span, TokenStream};
use quote::ToTokens as _;
use syn::{Visibility, token};

use super::{Input, Module, cargo, format};
use crate::error::Faults;
use crate::rust::{Buffer, Head, Request, identifier};
use crate::{Error, Source};

impl Module {
    /// The text of the file.
    pub(super) fn generate(&self) -> Result<String, Error> {
        let name = identifier(&self.name).ok_or_else(|| {
            self.fault("that cannot be the name of a module. Give an identifier, such as `mesh`.")
        })?;
        let (library, source) = (self.library()?, self.read()?);

        let mut faults = Faults::default();
        let mut parse = |text: &String| faults.take(self.buffer(text));
        let buffers: Option<Vec<_>> =
            (self.buffers.as_ref()).map(|all| all.iter().filter_map(&mut parse).collect());
        let known = (self.options.accessor_layouts()).map(|layout| Buffer::known(&library, layout));
        let named = (self.accessors.iter()).filter_map(|(_, text)| parse(text));
        let accessed: Vec<_> = known.chain(named).collect();
        faults.finish()?;
        let mut settings = self.options.settings.clone();
        (settings.accessors).extend(
            self.accessors
                .iter()
                .map(|(functions, _)| functions.clone()),
        );

        let request = Request {
            library: &library,
            source: &source,
            settings: &settings,
            buffers: buffers.as_deref(),
            accessed: &accessed,
            span: Span::call_site(),
        };
        let tokens = request.module(&Head {
            attributes: Vec::new(),
            visibility: Visibility::Public(token::Pub::default()),
            name,
        })?;
        format::file(&source, tokens)
            .map_err(|error| self.fault(&format!("the output is not Rust: {error}.")))
    }

    fn read(&self) -> Result<Source, Error> {
        if self.inputs.is_empty() {
            return Err(self.fault("there is no shader. Give it one with `file` or `source`."));
        }
        let mut source = Source::default();
        for input in &self.inputs {
            match input {
                Input::File(path) => source.push_file(&cargo::label(path), path)?,
                Input::Text(text) => source.push(self.options.source_label(), text)?,
            }
        }
        Ok(source)
    }

    fn library(&self) -> Result<TokenStream, Error> {
        // The path is used both beside the module and inside it.
        let is_absolute = |path: &syn::Path| {
            let is_relative =
                |first: &syn::PathSegment| first.ident == "self" || first.ident == "super";
            !path.segments.first().is_some_and(is_relative)
        };
        let path = syn::parse_str(&self.library).ok().filter(is_absolute);
        path.map(syn::Path::into_token_stream).ok_or_else(|| {
            self.fault(&format!(
                "`{}` is not an absolute path. Start `crate_path` with `::` or `crate::`.",
                self.library
            ))
        })
    }

    fn buffer(&self, text: &str) -> Result<Buffer, Error> {
        // Only the macro leaves what is between the braces for rustc to parse.
        let checked = |buffer: Buffer| match buffer {
            Buffer::Constant(_) => syn::parse_str::<syn::Block>(text).map(|_| buffer),
            _ => Ok(buffer),
        };
        syn::parse_str(text).and_then(checked).map_err(|error| {
            self.fault(&format!(
                "`{text}` is not a buffer: {error}. Give one type, as in `crate::Vertex`, a \
                 constant in braces, or `struct Vertex`."
            ))
        })
    }

    fn fault(&self, problem: &str) -> Error {
        Error::in_source(format!("module `{}`: {problem}", self.name))
    }
}
