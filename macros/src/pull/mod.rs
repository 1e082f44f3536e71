//! `pull_shader!`: parse the call, read the files, and expand to an expression or a module.

mod files;
mod invocation;
mod options;
mod values;

use std::collections::BTreeSet;

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::parse::{ParseStream, Parser as _};
use vertex_pull_codegen::__private::{Head, Output, Target, expression, module};

use files::{Located, NotFound};
use invocation::{Invocation, Start};

pub(crate) fn shader(input: TokenStream) -> TokenStream {
    let Start { krate, head, rest } = match syn::parse2(input) {
        Ok(start) => start,
        Err(error) => return error.into_compile_error(),
    };
    let head = head.as_ref();
    let parse = |rest: ParseStream<'_>| Invocation::parse(rest, &krate, head.is_some());
    match parse.parse2(rest) {
        Ok(invocation) => expand(&krate, head, &invocation)
            .unwrap_or_else(|error| stand_in(head, &invocation.options.submodules(), error)),
        Err(error) => stand_in(head, &BTreeSet::new(), error),
    }
}

/// Reports `error` so that nothing cascades.
///
/// A block that ends in an error has any type and is never evaluated. rustc says nothing of the
/// names that are missing from a module that holds an error, and shows equal errors once.
fn stand_in(head: Option<&Head>, submodules: &BTreeSet<Ident>, error: syn::Error) -> TokenStream {
    let errors = error.into_compile_error();
    let Some(head) = head else {
        return quote!({ #errors });
    };
    let submodules = submodules
        .iter()
        .map(|name| quote!(pub mod #name { #errors }));
    head.around(&quote!(#errors #(#submodules)*))
}

fn expand(
    krate: &TokenStream,
    head: Option<&Head>,
    invocation: &Invocation,
) -> syn::Result<TokenStream> {
    let found = files::locate(&invocation.text).and_then(|located| {
        let root = invocation.options.root.as_ref();
        let root = root.map(|it| files::find(it, "folder")).transpose()?;
        Ok((located, root))
    });
    let (Located { inputs, guards }, root) = match found {
        Ok(found) => found,
        Err(NotFound::Fault(error)) => return Err(error),
        // Editors do not evaluate constants, so only a compiler would report this one.
        Err(NotFound::CallerUnknown(message)) => {
            let shader = quote! {
                pub const SHADER: #krate::Shader<'static> = ::core::panic!("{}", #message);
            };
            return Ok(head.map_or(quote!({ #shader SHADER }), |head| head.around(&shader)));
        }
    };
    let target = Target {
        krate,
        call: &invocation.options.call(inputs, root),
        types: &invocation.options.types,
        span: invocation.text.span(),
        may_reload: cfg!(feature = "compile"),
    };
    let output = match head {
        Some(head) => module(&target, head),
        None => expression(&target),
    };
    let Output { tokens, files } = output.map_err(|error| invocation.place(&error))?;
    let files = files.iter().filter_map(|file| file.to_str());
    // These make cargo watch the files.
    let tracked = quote!(#(const _: &[::core::primitive::u8] = ::core::include_bytes!(#files);)*);
    let items = quote!(#tracked #guards #tokens);
    Ok(if head.is_some() {
        items
    } else {
        quote!({ #items })
    })
}
