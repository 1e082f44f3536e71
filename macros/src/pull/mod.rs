//! `pull_shader!`: parse the call, read the files, build the template, expand to the link.

mod call;
mod files;
mod options;

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use vertex_pull_codegen::{Analysis, Bump, Pipeline, rust, template};

use call::Call;
use files::{Read, Unread};
use options::layout_of;

pub(crate) fn shader(input: TokenStream) -> TokenStream {
    let expansion = syn::parse2(input).and_then(|call| expand(&call));
    // A block that ends in an error has any type and is never evaluated, so nothing cascades.
    expansion.unwrap_or_else(|error| {
        let errors = error.into_compile_error();
        quote!({ #errors })
    })
}

fn expand(call: &Call) -> syn::Result<TokenStream> {
    let Read { source, tracked } = match files::read(&call.text) {
        Ok(read) => read,
        Err(Unread::Fault(error)) => return Err(error),
        // Editors do not evaluate constants, so only a compiler would report this one.
        Err(Unread::CallerUnknown(message)) => {
            let library = &call.library;
            return Ok(quote!({
                const SHADER: #library::Shader<'static> = ::core::panic!("{}", #message);
                SHADER
            }));
        }
    };
    let placed = |error| call.place(&error);
    let analysis = Analysis::new(&source).map_err(placed)?;
    let pipeline = Pipeline::new(&analysis, &call.options.settings).map_err(placed)?;

    let (library, span) = (&call.library, call.text.span());
    let mut layouts = match &call.options.buffers {
        Some(buffers) => buffers.clone(),
        None => (pipeline.input_structs().map_err(placed)?.into_iter())
            .map(|name| Ok(layout_of(library, &type_named(name, span)?)))
            .collect::<syn::Result<_>>()?,
    };
    let arena = Bump::new();
    let template = template(&arena, &pipeline, layouts.len()).map_err(placed)?;
    layouts.extend_from_slice(&call.options.accessed);
    let shader = rust::shader(library, &template, &layouts, span);
    Ok(quote!({
        #(const _: &[::core::primitive::u8] = ::core::include_bytes!(#tracked);)*
        #shader
    }))
}

/// The Rust type in the caller's scope that is named like a WGSL struct.
fn type_named(name: &str, span: Span) -> syn::Result<Ident> {
    let parsed = syn::parse_str::<Ident>(name).or_else(|_| syn::parse_str(&format!("r#{name}")));
    let mut ident = parsed.map_err(|_| {
        let message = format!(
            "no Rust type can be named like the struct `{name}`. Say which type feeds it, with \
             `buffers = [Vertex]`."
        );
        syn::Error::new(span, message)
    })?;
    ident.set_span(span);
    Ok(ident)
}
