//! `pull_shader!`: parse the call, read the files, and expand to an expression or a module.

mod files;
mod invocation;
mod options;

use proc_macro2::TokenStream;
use quote::quote;
use vertex_pull_codegen::__private::{Head, Target, expression, module};

use files::{Read, Unread};
use invocation::{Invocation, Start};

pub(crate) fn shader(input: TokenStream) -> TokenStream {
    let Start { krate, head, rest } = match syn::parse2(input) {
        Ok(start) => start,
        Err(error) => return error.into_compile_error(),
    };
    let head = head.as_ref();
    let expansion = syn::parse2(rest).and_then(|invocation| expand(&krate, head, &invocation));
    expansion.unwrap_or_else(|error| {
        let errors = error.into_compile_error();
        // Nothing cascades. A block that ends in an error has any type and is never evaluated, and
        // rustc says nothing of the names that are missing from a module that holds one.
        head.map_or_else(|| quote!({ #errors }), |head| head.around(&errors))
    })
}

fn expand(
    krate: &TokenStream,
    head: Option<&Head>,
    invocation: &Invocation,
) -> syn::Result<TokenStream> {
    let Read {
        source,
        tracked,
        doubt,
    } = match files::read(&invocation.text) {
        Ok(read) => read,
        Err(Unread::Fault(error)) => return Err(error),
        // Editors do not evaluate constants, so only a compiler would report this one.
        Err(Unread::CallerUnknown(message)) => {
            let shader = quote! {
                pub const SHADER: #krate::Shader<'static> = ::core::panic!("{}", #message);
            };
            return Ok(head.map_or(quote!({ #shader SHADER }), |head| head.around(&shader)));
        }
    };
    let target = Target {
        krate,
        source: &source,
        request: &invocation.options.request,
        span: invocation.text.span(),
    };
    // A compiler must never build on a guess.
    let doubt = doubt.iter();
    let tracked = quote! {
        #(const _: &[::core::primitive::u8] = ::core::include_bytes!(#tracked);)*
        #(const _: () = ::core::panic!("{}", #doubt);)*
    };
    let expansion = match head {
        Some(head) => module(&target, head).map(|module| quote!(#tracked #module)),
        None => expression(&target).map(|shader| quote!({ #tracked #shader })),
    };
    expansion.map_err(|error| invocation.place(&error))
}
