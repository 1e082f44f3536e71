//! `FILES` and `reload`: what a module needs to compile its shader again at run time.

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

/// The items for the whole module, unless none of the shader's files is in the package, or its
/// imports depend on the place of a file or folder outside the package.
pub(super) fn of_module(
    target: &Target<'_>,
    pipelines: &[RustResolved<'_, '_>],
) -> Result<Option<TokenStream>, Error> {
    let krate = target.krate;
    let sources = pipelines.iter().map(|it| it.pipeline.analysis.source);
    let files = sources
        .flat_map(Source::files)
        .filter_map(|path| from_root(path));
    let files = files.collect::<BTreeSet<_>>();
    let mut roots = pipelines
        .iter()
        .filter_map(|it| it.pipeline.request.root.as_deref());
    if files.is_empty() || roots.any(|root| from_root(root).is_none()) {
        return Ok(None);
    }
    let inputs = gather(target.call.inputs.iter().map(kept))?;
    if !pipelines
        .iter()
        .all(|it| gives_its_text(target, &inputs, it.pipeline))
    {
        return Ok(None);
    }
    // Cargo may have turned the macro's feature on for a build script alone, so the output asks again.
    let call = target.may_reload.then(|| {
        let inputs = inputs.iter().map(quote_input);
        let requests = pipelines.iter().map(|it| quote_request(it.pipeline));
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
    Ok(Some(quote! {
        /// The paths of the shader's files, relative to the package root. Watch them to know when to reload.
        pub const FILES: &[&str] = &[#(#files),*];

        #call
    }))
}

/// The functions that reload the pipeline `index`, whose `SHADER` is beside them.
pub(super) fn of_pipeline(
    krate: &TokenStream,
    index: usize,
    resolved: &RustResolved<'_, '_>,
) -> TokenStream {
    let index = index.quote();
    let mut parts = resolved.layouts.iter().flat_map(LayoutSpec::parts);
    let generates_inputs = parts.any(|it| matches!(it, LayoutSpec::Written(_)));
    let host_types =
        host_types::describe(resolved.pipeline, &resolved.templates[0], generates_inputs);
    let result = quote!(#krate::__private::Reloaded);
    quote! {
        #krate::__private::if_compile! {
            /// Reads and compiles the shader's files again, from the folder in which this crate was built.
            ///
            /// # Errors
            ///
            /// If the shader has an error, or has changed so that the generated types no longer match it.
            #[inline]
            pub fn reload() -> #result {
                reload_from(::core::option_env!("CARGO_MANIFEST_DIR").unwrap_or("."))
            }

            /// Like [`reload`], but reads the files under another package root.
            ///
            /// # Errors
            ///
            /// The same as for [`reload`].
            #[inline]
            pub fn reload_from(root: impl #krate::__private::AsPath) -> #result {
                __call().reload(root, #index, &SHADER, #host_types)
            }
        }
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
