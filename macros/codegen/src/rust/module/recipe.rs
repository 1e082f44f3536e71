//! `FILES`, `reload` and `compile`: what a module needs to repeat its call at run time.

use std::collections::BTreeSet;
use std::env;
use std::path::{Component, Path, PathBuf};

use proc_macro2::TokenStream;
use quote::quote;

use crate::error::{Error, gather};
use crate::pipeline::Pipeline;
use crate::reflect::host_types;
use crate::request::default_value::{DefaultValue, Number};
use crate::request::input::{Input, load};
use crate::request::values::{Accessors, Adjustment, Fragment, SlotLoad};
use crate::request::{Request, with_options};
use crate::rust::expression::Expression;
use crate::rust::layout_spec::LayoutSpec;
use crate::rust::literal::{Quote, call, fields, item, quote_as, quote_structs};
use crate::rust::target::{RustResolved, Target};
use crate::text::source::Source;

pub(super) struct Recipe<'a> {
    target: &'a Target<'a>,
    pipelines: &'a [RustResolved<'a, 'a>],
    /// What `reload` joins. It is empty if the module has no `reload`.
    inputs: Vec<Input>,
}

impl<'a> Recipe<'a> {
    /// There is no `reload` if none of the shader's files is in the package, or if its imports depend
    /// on the place of a file or folder outside the package.
    pub(super) fn new(
        target: &'a Target<'a>,
        pipelines: &'a [RustResolved<'a, 'a>],
    ) -> Result<Self, Error> {
        let all = || pipelines.iter().map(|it| it.pipeline);
        let mut files = all().flat_map(|it| it.analysis.source.files());
        let mut roots = all().filter_map(|it| it.request.root.as_deref());
        let mut inputs = Vec::new();
        if files.any(|it| from_root(it).is_some()) && roots.all(|it| from_root(it).is_some()) {
            inputs = gather(target.call.inputs.iter().map(kept))?;
            if !all().all(|it| gives_its_text(target, &inputs, it)) {
                inputs.clear();
            }
        }
        Ok(Self {
            target,
            pipelines,
            inputs,
        })
    }

    /// The items for the whole module.
    pub(super) fn of_module(&self) -> TokenStream {
        let krate = self.target.krate;
        let files = (!self.inputs.is_empty()).then(|| {
            let files = self.files();
            quote! {
                /// The paths of the shader's files, relative to the package root. Watch them to know when to reload.
                pub const FILES: &[&str] = &[#(#files),*];
            }
        });
        // Cargo may have turned the macro's feature on for a build script alone, so the output asks again.
        let call = self.target.may_reload.then(|| {
            let inputs = self.inputs.iter().map(quote_input);
            let requests = self.pipelines.iter().map(|it| quote_request(it.pipeline));
            quote! {
                #krate::__private::if_compile! {
                    #[inline]
                    fn __call() -> #krate::__private::Call {
                        use #krate::__private as vp;
                        vp::Call { inputs: vp::owned([#(#inputs),*]), requests: vp::owned([#(#requests),*]) }
                    }
                }
            }
        });
        quote!(#files #call)
    }

    /// The files that `reload` reads. A `wesl.toml` may lead it out of the package.
    fn files(&self) -> BTreeSet<String> {
        let is_listed = |file: &PathBuf| {
            let mut listed = self.target.call.inputs.iter();
            listed.any(|it| matches!(it, Input::File { path, .. } if path == file))
        };
        let sources = self.pipelines.iter().map(|it| it.pipeline.analysis.source);
        let files = sources.flat_map(Source::files).filter_map(|file| {
            from_root(file).or_else(|| up_from_root(file).filter(|_| !is_listed(file)))
        });
        files.collect()
    }

    /// The functions of the pipeline `index`, whose `SHADER` is beside them.
    pub(super) fn of_pipeline(&self, index: usize) -> Option<TokenStream> {
        if !self.target.may_reload {
            return None;
        }
        let krate = self.target.krate;
        let resolved = &self.pipelines[index];
        let index = index.quote();
        let mut parts = resolved.layouts.iter().flat_map(LayoutSpec::parts);
        let generates_inputs = parts.any(|it| matches!(it, LayoutSpec::Written(_)));
        let host_types =
            host_types::describe(resolved.pipeline, &resolved.templates[0], generates_inputs);
        let result = quote!(#krate::__private::Reloaded);
        let root = quote!(::core::option_env!("CARGO_MANIFEST_DIR").unwrap_or("."));
        let reload = (!self.inputs.is_empty()).then(|| {
            quote! {
                /// Reads and compiles the shader's files again, from the folder in which this crate was built.
                ///
                /// # Errors
                ///
                /// If the shader has an error, or has changed so that the generated types no longer match it.
                #[inline]
                pub fn reload() -> #result {
                    reload_from(#root)
                }

                /// Like [`reload`], but reads the files under another package root.
                ///
                /// # Errors
                ///
                /// The same as for [`reload`].
                #[inline]
                pub fn reload_from(root: impl #krate::__private::AsPath) -> #result {
                    __call().reload(root, #index, &SHADER, __HOST_TYPES)
                }
            }
        });
        Some(quote! {
            #krate::__private::if_compile! {
                const __HOST_TYPES: &str = #host_types;

                /// Compiles `wgsl` in place of the shader's whole text, with the same options, buffers and groups.
                ///
                /// # Errors
                ///
                /// If `wgsl` has an error, or the generated types do not match it.
                #[inline]
                pub fn compile(wgsl: &str) -> #result {
                    __call().compile(wgsl, #root, #index, &SHADER, __HOST_TYPES)
                }

                #reload
            }
        })
    }
}

/// The request of `pipeline`, with the slots that it turned out to have.
fn quote_request(pipeline: &Pipeline<'_>) -> Expression {
    let mut request = pipeline.request.clone();
    request.root = request
        .root
        .as_deref()
        .and_then(from_root)
        .map(PathBuf::from);
    let slots = vec![(); pipeline.vertex_buffers];
    let given = request.buffers.replace(slots);
    if given.is_some_and(|given| given.len() > pipeline.vertex_buffers) {
        // The pipeline goes without the outer buffers, which these slots count.
        request.slot_loads.clear();
    }
    request.inherits_buffers = false;
    request.quote()
}

/// A file that is not in the package, as in `OUT_DIR`, is kept as the text that it has now.
fn kept(input: &Input) -> Result<Input, Error> {
    match input {
        Input::File { label, path } if from_root(path).is_none() => {
            let mut source = Source::default();
            source.push_file(label, path)?;
            let label = label.clone();
            let text = source.text().to_owned();
            Ok(Input::Text { label, text })
        }
        _ => Ok(input.clone()),
    }
}

/// Whether the [`kept`] inputs give the shader of `pipeline`. Text has no folder, so its WESL imports
/// may lead to other files than those of the file that it came from.
fn gives_its_text(target: &Target<'_>, kept: &[Input], pipeline: &Pipeline<'_>) -> bool {
    let Request { root, features, .. } = pipeline.request;
    kept == target.call.inputs
        || load(kept, root.as_deref(), &features.clone().unwrap_or_default())
            .is_ok_and(|source| source.text() == pipeline.analysis.source.text())
}

fn quote_input(input: &Input) -> Expression {
    match input {
        Input::File { label, path } => {
            let path = from_root(path).unwrap_or_default();
            fields!(ShaderInput::File { label, path })
        }
        Input::Text { label, text } => fields!(ShaderInput::Text { label, text }),
    }
}

/// The path from the package root, which is the same on every machine.
fn from_root(path: &Path) -> Option<String> {
    let under = |variable| path.strip_prefix(env::var_os(variable)?).ok();
    let relative = match (under("OUT_DIR"), under("CARGO_MANIFEST_DIR")) {
        (None, Some(relative)) => relative,
        _ if path.is_relative() => path,
        _ => return None,
    };
    let parts = relative
        .components()
        .filter(|&part| part != Component::CurDir);
    let parts: Option<Vec<_>> = parts.map(|part| part.as_os_str().to_str()).collect();
    Some(parts?.join("/"))
}

/// The path from the package root to a file outside the package and outside `OUT_DIR`.
fn up_from_root(path: &Path) -> Option<String> {
    if env::var_os("OUT_DIR").is_some_and(|folder| path.starts_with(folder)) {
        return None;
    }
    let root = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR")?);
    let mut folders = root.ancestors().enumerate();
    let (steps, rest) =
        folders.find_map(|(steps, it)| Some((steps, path.strip_prefix(it).ok()?)))?;
    Some("../".repeat(steps) + &from_root(rest)?)
}

quote_structs! {
    Accessors { load, store }
    SlotLoad { slot, loaded }
}

/// Implements [`Quote`] for [`Request`]. Most calls set few options, and the rest are left to `..`.
macro_rules! quote_options {
    ($($(#[$doc:meta])* $option:ident: $ty:ty,)*) => {
        quote_options!(buffers accessed groups $($option)*);
    };
    ($($field:ident)*) => {
        quote_as! {
            Request: |request| {
                let Request { $($field),* } = request;
                let defaults = Self::default();
                let mut fields = Vec::new();
                $(if *$field != defaults.$field {
                    fields.push($field.quote().named(stringify!($field)));
                })*
                fields.push(quote!(..<vp::Request as ::core::default::Default>::default()).into());
                item!(Request).with_fields(fields)
            };
        }
    };
}
with_options!(quote_options);

quote_as! {
    (): |_unit| Expression::tuple(Vec::new());
    String: |text| call!(owned(text.as_str()));
    PathBuf: |path| path.to_string_lossy().into_owned().quote();
    BTreeSet<String>: |set| quote_list(set);
    DefaultValue: |value| call!(default_value(value.numbers));
    // Both are written in pieces, because clippy asks for separators in a long number.
    Number: |number| match *number {
        Number::Integer(integer) => {
            let bytes = integer.to_le_bytes();
            quote!(vp::Number::Integer(::core::primitive::i64::from_le_bytes([#(#bytes),*]))).into()
        }
        Number::Float(bits) => {
            let bytes = bits.to_le_bytes();
            quote!(vp::Number::Float(::core::primitive::u64::from_le_bytes([#(#bytes),*]))).into()
        }
    };
    Fragment: |fragment| match fragment {
        Fragment::All => item!(Fragment::All),
        Fragment::Named(name) => call!(Fragment::Named(name)),
        Fragment::None => item!(Fragment::None),
    };
    Adjustment: |adjustment| match adjustment {
        Adjustment::DynamicOffset => item!(Adjustment::DynamicOffset),
        Adjustment::Unfilterable => item!(Adjustment::Unfilterable),
        Adjustment::Filterable => item!(Adjustment::Filterable),
        Adjustment::Visibility(stages) => call!(Adjustment::Visibility(stages)),
        Adjustment::ArrayLength(length) => call!(Adjustment::ArrayLength(length)),
    };
}

impl<T: Quote> Quote for Vec<T> {
    fn quote(&self) -> Expression {
        quote_list(self)
    }
}

fn quote_list<'a, T: Quote + 'a>(items: impl IntoIterator<Item = &'a T>) -> Expression {
    let items = items.into_iter().map(T::quote).collect();
    item!(owned).call(vec![Expression::array(items)])
}
