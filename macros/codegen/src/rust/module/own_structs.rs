//! The option `structs`: checking the caller's own types against the shader's structs.
//!
//! The checks stand beside the module, where the caller's private fields can be named.

use naga::{Handle, Scalar, Type, TypeInner};
use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use vertex_pull_runtime::ScalarKind;

use super::structs::Structs;
use crate::analysis::name;
use crate::error::{Error, Subject, gather, suggestion};
use crate::help::Help as _;
use crate::rust::literal::Quote as _;
use crate::rust::type_options::{OwnStruct, TypeOptions};

/// Refuses an entry of `structs` that names no struct that it could stand in for.
pub(super) fn check_names(options: &TypeOptions, all: &[Structs<'_>]) -> Result<(), Error> {
    let shared = all.iter().flat_map(|structs| {
        let types = &structs.analysis.module.types;
        structs.shared.iter().map(|&ty| {
            (
                name(types[ty].name.as_ref()),
                types[ty].inner.is_dynamically_sized(types),
            )
        })
    });
    let shared: Vec<_> = shared.collect();
    let checked = options
        .structs
        .iter()
        .enumerate()
        .map(|(index, OwnStruct { name, .. })| {
            let problem = match shared.iter().find(|(known, _)| known == name) {
                _ if options.structs[..index].iter().any(|it| it.name == *name) => {
                    format!("`{name}` is given twice in `structs`").help("remove one")
                }
                _ if all.iter().any(|structs| structs.is_an_input(name)) => {
                    format!("`struct {name}` asks for a struct that `structs` replaces")
                        .help("put your type in `buffers` too")
                }
                Some((_, false)) => return Ok(()),
                Some((_, true)) => {
                    format!("`{name}` ends in a runtime-sized array, which no Rust struct can hold")
                        .help("give your type for the array's elements instead")
                }
                None => {
                    format!("no buffer of the shader holds a struct `{name}`").help(suggestion(
                        name,
                        &shared.iter().map(|&(name, _)| name).collect::<Vec<_>>(),
                    ))
                }
            };
            let label = all[0].analysis.source.label();
            Err(Error::new(
                Subject::Name(name.clone()),
                format!("{label}: {problem}"),
            ))
        });
    gather(checked).map(drop)
}

/// A constant for each of the caller's types, which fails if the type does not fit.
pub(super) fn checks(structs: &Structs<'_>, module: &Ident) -> Vec<TokenStream> {
    let types = &structs.analysis.module.types;
    let pairs = structs.options.structs.iter().filter_map(|own| {
        let ty = structs
            .shared
            .iter()
            .find(|&&ty| types[ty].name.as_ref() == Some(&own.name))?;
        Some(check(own, *ty, structs, module))
    });
    pairs.collect()
}

fn check(own: &OwnStruct, ty: Handle<Type>, structs: &Structs<'_>, module: &Ident) -> TokenStream {
    let analysis = structs.analysis;
    let types = structs.types.with_prefix(quote!(#module::));
    let krate = types.krate;
    let OwnStruct {
        name: wgsl_name,
        ty: rust,
        span,
    } = own;
    let TypeInner::Struct {
        members,
        span: size,
    } = &analysis.module.types[ty].inner
    else {
        return TokenStream::new();
    };
    let idents = structs.field_names(members);
    let pairs = members.iter().zip(idents).map(|(member, mut field)| {
        field.set_span(*span);
        let field_name = field.to_string();
        let declaration = format!("{}: {}", name(member.name.as_ref()), analysis.spelling(member.ty));
        let offset = member.offset.quote();
        let size = types.size(member.ty).quote();
        let scalar = scalar_of(&analysis.module, member.ty);
        let offset_of = quote_spanned!(*span=> { ::core::mem::offset_of!(#rust, #field) });
        let pointer = quote_spanned!(*span=> |__it| &raw const (*__it).#field);
        // Numbers may be in any type that holds them. A struct must be the very type that stands for it.
        let found = if scalar.is_some() {
            quote_spanned!(*span=> #krate::__private::Found::numbers::<#rust, #offset_of, _>(#pointer))
        } else {
            let mut element = member.ty;
            let mut first = pointer.clone();
            while let Some((base, _)) = types.as_array(element) {
                element = base;
                first.extend(quote_spanned!(*span=> [0]));
            }
            let element = types.natural(element);
            quote_spanned! {*span=>
                #krate::__private::Found::exactly::<#rust, #offset_of, _, _, #element>(#pointer, #first)
            }
        };
        let scalar = scalar.quote();
        quote!((
            {
                use #krate::__private as vp;
                vp::Member { declaration: #declaration, field: #field_name, offset: #offset, size: #size, scalar: #scalar }
            },
            #found,
        ))
    });
    let place = analysis
        .declarations
        .get(wgsl_name)
        .map_or(analysis.source.label().to_owned(), |it| analysis.place(it));
    let rust_name = rust.to_string().replace(' ', "");
    let size = size.quote();
    let report = quote!(__vertex_pull_report);
    let fail = quote_spanned!(*span=> ::core::panic!("{}", #report.as_str()));
    quote! {
        const _: () = {
            let #report = #krate::__private::OwnStruct {
                place: #place,
                wgsl_name: #wgsl_name,
                wgsl_size: #size,
                rust_name: #rust_name,
                rust_size: ::core::mem::size_of::<#rust>(),
                form: #krate::__private::stored_form!(#rust),
                members: &[#(#pairs),*],
            }
            .check();
            if !#report.is_empty() { #fail }
        };
    }
}

/// The kind and the size of the numbers in a type, unless no vertex format has such numbers.
fn scalar_of(module: &naga::Module, ty: Handle<Type>) -> Option<(ScalarKind, u32)> {
    let scalar = match module.types[ty].inner {
        TypeInner::Array { base, .. } => return scalar_of(module, base),
        TypeInner::Atomic(scalar) => scalar,
        ref inner => inner.scalar()?,
    };
    let kind = match scalar.kind {
        _ if scalar == Scalar::I64 || scalar == Scalar::U64 => return None,
        naga::ScalarKind::Sint => ScalarKind::Signed,
        naga::ScalarKind::Uint => ScalarKind::Unsigned,
        _ => ScalarKind::Float,
    };
    Some((kind, scalar.width.into()))
}
