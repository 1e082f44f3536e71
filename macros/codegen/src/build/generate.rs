//! From a build script's strings and paths to the request that the macro would make.

use std::path::PathBuf;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens as _, quote};
use syn::{Visibility, parse_quote, token};

use super::{Module, Piece, Pipeline, cargo, format};
use crate::error::{Error, gather};
use crate::help::Help as _;
use crate::request::Request;
use crate::request::call::Call;
use crate::request::input::Input;
use crate::rust::module::{head::Head, module};
use crate::rust::names::identifier;
use crate::rust::target::{Output, Target};
use crate::rust::type_options::{OwnStruct, TypeOptions};

impl Module {
    /// The text of the file.
    pub(super) fn generate(&self) -> Result<String, Error> {
        let name = identifier(&self.outer.name).ok_or_else(|| {
            self.fault(
                &"this is not a valid name for a module".help("give an identifier, such as `mesh`"),
            )
        })?;
        let krate = self.krate()?;
        let inputs = self.inputs()?;
        let all = [&self.outer].into_iter().chain(&self.pipelines);
        let request = |it: &Pipeline| it.request(&krate, |problem| self.fault(problem));
        let mut requests = gather(all.map(request))?;
        let outer = Request {
            name: None,
            ..requests.remove(0)
        };
        let call = Call::new(inputs, outer, &requests);

        let target = Target {
            krate: &krate,
            call: &call,
            types: &self.type_options()?,
            span: Span::call_site(),
            // A script does not see the features of the crate that includes its output.
            may_reload: true,
        };
        let head = Head {
            // rustc keeps these lints quiet in the output of a macro, but not in a file.
            attributes: vec![
                parse_quote!(#[allow(dead_code, private_interfaces, unreachable_pub)]),
            ],
            visibility: Visibility::Public(token::Pub::default()),
            name,
        };
        let Output { tokens, files } = module(&target, &head)?;
        let is_named = |file: &&PathBuf| {
            self.pieces
                .iter()
                .any(|it| matches!(it, Piece::File(path) if path == *file))
        };
        files
            .iter()
            .filter(|file| !is_named(file))
            .try_for_each(|imported| cargo::watch(imported))?;
        format::file(&call.inputs, tokens).map_err(|error| {
            self.fault(
                &format!("the generated code is not valid Rust: {error}")
                    .help("check the types and paths that the build script gives"),
            )
        })
    }

    fn inputs(&self) -> Result<Vec<Input>, Error> {
        if self.pieces.is_empty() {
            return Err(self.fault(
                &"there is no shader".help("add one with `Module::file` or `Module::source`"),
            ));
        }
        let inputs = self.pieces.iter().map(|piece| match piece {
            Piece::File(path) => Input::File {
                label: cargo::label(path),
                path: path.clone(),
            },
            Piece::Text(text) => Input::Text {
                label: self.outer.options.source_label().to_owned(),
                text: text.clone(),
            },
        });
        Ok(inputs.collect())
    }

    fn type_options(&self) -> Result<TypeOptions, Error> {
        let types = &self.types;
        let structs = types.structs.iter().map(|(name, text)| {
            let ty = syn::parse_str::<syn::Type>(text).map_err(|_| {
                self.fault(
                    &format!("`{text}` is not a type")
                        .help(format!("give a Rust type, as in `crate::{name}`")),
                )
            })?;
            Ok(OwnStruct {
                name: name.clone(),
                ty: ty.into_token_stream(),
                span: Span::call_site(),
            })
        });
        let derives = types.derives.iter().map(|text| {
            syn::parse_str::<syn::Path>(text)
                .map(syn::Path::into_token_stream)
                .map_err(|_| {
                    self.fault(
                        &format!("`{text}` is not a path")
                            .help("name one derive, as in `serde::Serialize`"),
                    )
                })
        });
        Ok(TypeOptions {
            structs: gather(structs)?,
            glam: types.glam.then(|| quote!(::glam)),
            derives: gather(derives)?,
            demangle: types.demangle,
        })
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
            self.fault(
                &format!("`{}` is not an absolute path", self.krate)
                    .help("start `crate_path` with `::` or `crate::`"),
            )
        })
    }

    fn fault(&self, problem: &str) -> Error {
        Error::in_source(format!("module `{}`: {problem}", self.outer.name))
    }
}
