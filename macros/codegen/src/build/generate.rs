//! From a build script's strings and paths to the request that the macro would make.

use proc_macro2::{Span, TokenStream};
use quote::ToTokens as _;
use syn::{Visibility, parse_quote, token};

use super::{Module, Piece, cargo, format};
use crate::error::{Error, Faults};
use crate::rust::layout_spec::LayoutSpec;
use crate::rust::module::{Head, module};
use crate::rust::names::identifier;
use crate::rust::target::{Output, Target};
use crate::source::Source;

impl Module {
    /// The text of the file.
    pub(super) fn generate(&self) -> Result<String, Error> {
        let name = identifier(&self.name).ok_or_else(|| {
            self.fault("that cannot be the name of a module. Give an identifier, such as `mesh`.")
        })?;
        let krate = self.krate()?;
        let source = self.read()?;

        let mut faults = Faults::default();
        let mut parse = |text: &String| faults.take(self.buffer(text));
        let mut request = self
            .options
            .request
            .map(|layout| LayoutSpec::known(&krate, layout.get()));
        let buffers = self.buffers.as_ref();
        request.buffers = buffers.map(|all| all.iter().filter_map(&mut parse).collect());
        let named = self.accessors.iter();
        request
            .accessed
            .extend(named.filter_map(|(names, text)| Some((names.clone(), parse(text)?))));
        faults.finish()?;

        let target = Target {
            krate: &krate,
            source: &source,
            request: &request,
            span: Span::call_site(),
        };
        let head = Head {
            // rustc keeps these lints quiet in the output of a macro, but not in a file.
            attributes: vec![parse_quote!(#[allow(dead_code, unreachable_pub)])],
            visibility: Visibility::Public(token::Pub::default()),
            name,
        };
        let Output { tokens, warnings } = module(&target, &head)?;
        cargo::warn(&warnings);
        format::file(&source, tokens)
            .map_err(|error| self.fault(&format!("the output is not Rust: {error}.")))
    }

    fn read(&self) -> Result<Source, Error> {
        if self.pieces.is_empty() {
            return Err(self.fault("there is no shader. Give it one with `file` or `source`."));
        }
        let mut source = Source::default();
        for piece in &self.pieces {
            match piece {
                Piece::File(path) => source.push_file(&cargo::label(path), path)?,
                Piece::Text(text) => source.push(self.options.source_label(), text)?,
            }
        }
        Ok(source)
    }

    fn krate(&self) -> Result<TokenStream, Error> {
        // The path is used both beside the module and inside it.
        let is_absolute = |path: &syn::Path| {
            let is_relative =
                |first: &syn::PathSegment| first.ident == "self" || first.ident == "super";
            !path.segments.first().is_some_and(is_relative)
        };
        let path = syn::parse_str(&self.krate).ok().filter(is_absolute);
        path.map(syn::Path::into_token_stream).ok_or_else(|| {
            self.fault(&format!(
                "`{}` is not an absolute path. Start `crate_path` with `::` or `crate::`.",
                self.krate
            ))
        })
    }

    fn buffer(&self, text: &str) -> Result<LayoutSpec, Error> {
        // Only the macro leaves what is between the braces for rustc to parse.
        let checked = |buffer: LayoutSpec| match buffer {
            LayoutSpec::Constant(_) => syn::parse_str::<syn::Block>(text).map(|_| buffer),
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
