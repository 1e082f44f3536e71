//! Finding the files of a call.

use std::path::{Path, PathBuf};
use vertex_pull_codegen::__private::Help as _;

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::LitStr;
use vertex_pull_codegen::__private::{ShaderInput, Source};

use super::invocation::ShaderText;
use super::search;

pub(super) struct Located {
    pub(super) inputs: Vec<ShaderInput>,
    /// Items that stop the build if a file was guessed wrongly.
    pub(super) guards: TokenStream,
}

pub(super) enum NotFound {
    Fault(syn::Error),
    /// The file may be beside the calling one, but the macro server does not say which that is.
    CallerUnknown(String),
}

/// Finds the files of `text`. `input` is all that was given to the macro.
pub(super) fn locate(
    krate: &TokenStream,
    text: &ShaderText,
    input: &TokenStream,
) -> Result<Located, NotFound> {
    let mut inputs = Vec::new();
    let mut guards = TokenStream::new();
    let paths = match text {
        ShaderText::Files(paths) => paths.as_slice(),
        ShaderText::Inline(text) => {
            inputs.push(ShaderInput::Text {
                label: Source::INLINE.to_owned(),
                text: text.value(),
            });
            &[]
        }
    };
    for literal in paths {
        let label = literal.value();
        let (path, certainty) = find(literal, "file", input)?;
        inputs.push(ShaderInput::File {
            label: label.clone(),
            path: path.clone(),
        });
        let path = path.into_os_string().into_string().map_err(|_| {
            let problem = "a folder on the file's path has a name that is not UTF-8, so cargo \
                           cannot watch the file"
                .help("rename that folder");
            fault(literal, format!("{label}: {problem}"))
        })?;
        let bytes = quote!(::core::include_bytes!(#path));
        guards.extend(match certainty {
            Certainty::Sure => TokenStream::new(),
            Certainty::BesideOuterCall => {
                let message = ambiguous_in_a_macro(&label);
                quote_spanned! {literal.span()=>
                    #[allow(long_running_const_eval)]
                    const _: () = ::core::assert!(
                        #krate::__private::same(#bytes, ::core::include_bytes!(#literal)),
                        "{}",
                        #message,
                    );
                }
            }
            // Editors do not evaluate constants, and a compiler must never build on a guess.
            Certainty::Guess(message) => quote!(
                const _: () = ::core::panic!("{}", #message);
            ),
        });
    }
    Ok(Located { inputs, guards })
}

/// Finds the folder that the option `root` names.
pub(super) fn folder(literal: &LitStr, input: &TokenStream) -> Result<PathBuf, NotFound> {
    find(literal, "folder", input).map(|(path, _)| path)
}

fn ambiguous_in_a_macro(path: &str) -> String {
    format!(
        "{path}: the path is written inside a `macro_rules!`, and several folders have such a file"
    )
    .help("pass the path to that macro as an argument")
}

enum Certainty {
    Sure,
    /// The file seems to be the one that `include_bytes!` would find. The compiler checks that.
    BesideOuterCall,
    /// Good enough for an editor. A compiler reports this message.
    Guess(String),
}

/// Looks beside the file that `literal` is written in, and from the package root. If the literal
/// is in a `macro_rules!`, it then looks beside the file that calls that macro.
fn find(
    literal: &LitStr,
    kind: &str,
    input: &TokenStream,
) -> Result<(PathBuf, Certainty), NotFound> {
    let path = literal.value();
    let caller = literal.span().unwrap().local_file();
    // The calling file of a doctest is a made-up one.
    let caller = caller.filter(|file| file.is_file());
    let root = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    let found_in = |folder: Option<&Path>| {
        let candidate = std::path::absolute(folder?.join(&path)).ok()?;
        Some((candidate.canonicalize().ok()?, candidate))
    };
    // The path is kept as it was found, so that cargo notices a link that is pointed elsewhere.
    match (
        found_in(caller.as_deref().and_then(Path::parent)),
        found_in(root.as_deref()),
    ) {
        (Some((beside, _)), Some((from_root, _))) if beside != from_root => {
            let problem = format!("this path names two {kind}s: one beside this Rust file, and one from the package root")
                .help("rename one of them, or give the full path from the package root");
            return Err(fault(literal, format!("{path}: {problem}")));
        }
        (Some((_, found)), _) | (None, Some((_, found))) => return Ok((found, Certainty::Sure)),
        (None, None) => {}
    }

    // A stable compiler does not tell a macro where the outermost call is. That call's file shows in
    // any token that it passes on. Otherwise only a search can find it.
    let mut elsewhere = root
        .into_iter()
        .flat_map(|root| search::matches_under(root, &path));
    if is_in_a_macro(literal) {
        let folders = search::folders_of(input.clone());
        if let Some((_, found)) = folders.iter().find_map(|folder| found_in(Some(folder))) {
            return Ok((found, Certainty::BesideOuterCall));
        }
        match (elsewhere.next(), elsewhere.next()) {
            (Some(only), None) => return Ok((only, Certainty::BesideOuterCall)),
            (Some(_), Some(_)) => return Err(fault(literal, ambiguous_in_a_macro(&path))),
            (None, _) => {}
        }
    }
    let message = format!(
        "{path}: there is no such {kind}, either beside this Rust file or from the package root"
    )
    .help("check the path");
    if caller.is_some() {
        return Err(fault(literal, message));
    }
    match elsewhere.next() {
        Some(guess) => Ok((guess, Certainty::Guess(message))),
        None => Err(NotFound::CallerUnknown(message)),
    }
}

/// rustc shows the syntax context of a span as `#0` outside all macros, and has no other way to ask.
fn is_in_a_macro(literal: &LitStr) -> bool {
    let span = format!("{:?}", literal.span().unwrap());
    span.starts_with('#') && !span.starts_with("#0 ")
}

fn fault(literal: &LitStr, message: impl std::fmt::Display) -> NotFound {
    NotFound::Fault(syn::Error::new(literal.span(), message))
}
