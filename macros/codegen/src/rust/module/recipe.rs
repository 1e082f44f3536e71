//! `FILES` and `reload`: what a module needs to compile its shader again at run time.

use std::collections::BTreeSet;
use std::env;
use std::path::{Component, Path, PathBuf};

use proc_macro2::TokenStream;
use quote::quote;

use crate::error::Error;
use crate::reflect::host_types;
use crate::request::Request;
use crate::request::default_value::{DefaultValue, Number};
use crate::request::input::Input;
use crate::request::settings::{Accessors, Adjustment, Fragment, Settings, SlotLoad};
use crate::rust::expression::Expression;
use crate::rust::layout_spec::LayoutSpec;
use crate::rust::literal::{Quote, call, fields, item, quote_as, quote_structs};
use crate::rust::target::{RustVariants, Target};
use crate::text::source::Source;

/// The items for the whole module, unless none of the shader's files is in the package, or the
/// option `root` names a folder outside it.
pub(super) fn of_module(
    target: &Target<'_>,
    pipelines: &[RustVariants<'_, '_>],
) -> Result<Option<TokenStream>, Error> {
    let krate = target.krate;
    let sources = pipelines
        .iter()
        .map(|it| it.all[0].pipeline.analysis.source);
    let files = sources
        .flat_map(Source::files)
        .filter_map(|path| from_root(path));
    let files = files.collect::<BTreeSet<_>>();
    let mut roots = target
        .requests
        .iter()
        .filter_map(|it| it.request.settings.root.as_deref());
    if files.is_empty() || roots.any(|root| from_root(root).is_none()) {
        return Ok(None);
    }
    let inputs = target
        .inputs
        .iter()
        .map(quote_input)
        .collect::<Result<Vec<_>, _>>()?;
    let requests = target
        .requests
        .iter()
        .zip(pipelines)
        .map(|(asked, variants)| {
            let mut request = asked.request.map(|_| (), |_| ());
            let root = request.settings.root.as_deref().and_then(from_root);
            request.settings.root = root.map(PathBuf::from);
            let vertex_buffers = variants.all[0].pipeline.vertex_buffers;
            if request
                .buffers
                .is_some_and(|given| given.len() > vertex_buffers)
            {
                // The pipeline goes without the outer buffers, which these slots count.
                request.settings.slot_loads.clear();
            }
            request.buffers = Some(vec![(); vertex_buffers]);
            let name = &asked.name;
            let inherits_buffers = false;
            fields!(PipelineRequest {
                name,
                request,
                inherits_buffers
            })
        });
    Ok(Some(quote! {
        /// The paths of the shader's files, relative to the package root. Watch them to know when to reload.
        pub const FILES: &[&str] = &[#(#files),*];

        #krate::__private::if_compile! {
            #[inline]
            fn __recipe() -> #krate::__private::Recipe {
                use #krate::__private as vp;
                vp::Recipe { inputs: vp::owned([#(#inputs),*]), pipelines: vp::owned([#(#requests),*]) }
            }
        }
    }))
}

/// The functions that reload the pipeline `index`, whose `SHADER` is beside them.
pub(super) fn of_pipeline(
    krate: &TokenStream,
    index: usize,
    variants: &RustVariants<'_, '_>,
) -> TokenStream {
    let index = index.quote();
    let mut parts = variants.layouts.iter().flat_map(LayoutSpec::parts);
    let generates_inputs = parts.any(|it| matches!(it, LayoutSpec::Written(_)));
    let first = &variants.all[0];
    let host_types = host_types::describe(first.pipeline, &first.template, generates_inputs);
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
                __recipe().reload(root, #index, &SHADER, #host_types)
            }
        }
    }
}

/// A file that is not in the package, as in `OUT_DIR`, is kept as the text that it has now.
fn quote_input(input: &Input) -> Result<Expression, Error> {
    let (Input::File { label, .. } | Input::Text { label, .. }) = input;
    if let Input::File { path, .. } = input
        && let Some(path) = from_root(path)
    {
        return Ok(fields!(ShaderInput::File { label, path }));
    }
    let text = match input {
        Input::Text { text, .. } => text.clone(),
        Input::File { path, .. } => {
            let mut source = Source::default();
            source.push_file(label, path)?;
            source.text().to_owned()
        }
    };
    Ok(fields!(ShaderInput::Text { label, text }))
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
    SlotLoad { slot, reads_indices }
}

/// Implements [`Quote`] for [`Settings`], of which most calls set few: the rest are left to `..`.
macro_rules! quote_settings {
    ($($field:ident),*) => {
        quote_as! {
            Settings: |settings| {
                let Settings { $($field),* } = settings;
                let defaults = Settings::default();
                let mut fields = Vec::new();
                $(if *$field != defaults.$field {
                    fields.push($field.quote().named(stringify!($field)));
                })*
                fields.push(quote!(..<vp::Settings as ::core::default::Default>::default()).into());
                item!(Settings).with_fields(fields)
            };
        }
    };
}

quote_settings! {
    entry, fragment, compute, task, mesh, group, binding, params, fetch, fallback, exact_widths,
    first_index, base_offsets, texture_builtins, all_bindings, features, root, adjustments,
    merge_instances, defaults, slot_loads
}

quote_as! {
    (): |_unit| Expression::tuple(Vec::new());
    String: |text| call!(owned(text.as_str()));
    PathBuf: |path| path.to_string_lossy().into_owned().quote();
    BTreeSet<String>: |set| quote_list(set);
    Request<(), ()>: |request| {
        let Request { settings, buffers, accessed, groups } = request;
        fields!(Request { settings, buffers, accessed, groups })
    };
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
