//! Finding the files of a call.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use proc_macro2::TokenStream;
use quote::quote;
use syn::LitStr;
use vertex_pull_codegen::__private::{Help as _, ShaderInput, Source};

use super::invocation::ShaderText;

pub(super) struct Located {
    pub(super) inputs: Vec<ShaderInput>,
    /// Items that stop the build if a file was guessed.
    pub(super) guards: TokenStream,
}

pub(super) enum NotFound {
    Fault(syn::Error),
    /// The file may be beside the calling one, but the macro server does not say which that is.
    CallerUnknown(String),
}

/// Finds the files of `text`.
pub(super) fn locate(text: &ShaderText) -> Result<Located, NotFound> {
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
        let path = match find(literal, "file") {
            Err(NotFound::CallerUnknown(message)) => {
                // Editors do not evaluate constants, and a compiler must never build on a guess.
                guards.extend(quote!(
                    const _: () = ::core::panic!("{}", #message);
                ));
                let guess = package_root().and_then(|root| shallowest_match(root, &label));
                guess.ok_or(NotFound::CallerUnknown(message))?
            }
            found => found?,
        };
        if path.to_str().is_none() {
            let problem = "a folder on the file's path has a name that is not UTF-8, so cargo \
                           cannot watch the file"
                .help("rename that folder");
            return Err(fault(literal, format!("{label}: {problem}")));
        }
        inputs.push(ShaderInput::File { label, path });
    }
    Ok(Located { inputs, guards })
}

/// Looks for a `kind`, which is a file or a folder, beside the Rust file that `literal` is written
/// in, and from the package root.
pub(super) fn find(literal: &LitStr, kind: &str) -> Result<PathBuf, NotFound> {
    let path = literal.value();
    let caller = literal.span().unwrap().local_file();
    // The calling file of a doctest is a made-up one.
    let caller = caller.filter(|file| file.is_file());
    let found_in = |folder: Option<&Path>| {
        let candidate = std::path::absolute(folder?.join(&path)).ok()?;
        Some((candidate.canonicalize().ok()?, candidate))
    };
    // `.` and `..` exist from everywhere, so they would always be found twice.
    let has_a_name = Path::new(&path).iter().any(|it| it != "." && it != "..");
    let beside = caller
        .as_deref()
        .and_then(Path::parent)
        .filter(|_| has_a_name);
    // The path is kept as it was found, so that cargo notices a link that is pointed elsewhere.
    match (found_in(beside), found_in(package_root().as_deref())) {
        (Some((beside, _)), Some((from_root, _))) if beside != from_root => {
            let problem = format!("this path names two {kind}s: one beside this Rust file, and one from the package root")
                .help("rename one of them, or give the full path from the package root");
            Err(fault(literal, format!("{path}: {problem}")))
        }
        (Some((_, found)), _) | (None, Some((_, found))) => Ok(found),
        (None, None) => {
            let message = format!(
                "{path}: there is no such {kind}, either beside this Rust file or from the package root"
            )
            .help("check the path");
            Err(match caller {
                Some(_) => fault(literal, message),
                None => NotFound::CallerUnknown(message),
            })
        }
    }
}

fn package_root() -> Option<PathBuf> {
    std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from)
}

/// The file at `path` from the shallowest folder under `root` that has one: a guess for an editor.
fn shallowest_match(root: PathBuf, path: &str) -> Option<PathBuf> {
    const MAX_FOLDERS: usize = 2000;
    let mut folders = VecDeque::from([root]);
    let candidates = std::iter::from_fn(move || {
        let folder = folders.pop_front()?;
        let inside = folder.read_dir().into_iter().flatten().flatten();
        let sources = inside.filter(|entry| {
            let name = entry.file_name();
            let is_generated = name == "target" || name.as_encoded_bytes().starts_with(b".");
            !is_generated && entry.file_type().is_ok_and(|kind| kind.is_dir())
        });
        folders.extend(sources.map(|entry| entry.path()));
        Some(folder.join(path))
    });
    candidates.take(MAX_FOLDERS).find(|file| file.is_file())
}

fn fault(literal: &LitStr, message: impl std::fmt::Display) -> NotFound {
    NotFound::Fault(syn::Error::new(literal.span(), message))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_guess_is_the_shallowest_match() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let guess = |path| shallowest_match(root.to_owned(), path);
        assert_eq!(guess("pull/files.rs"), Some(root.join("src/pull/files.rs")));
        // There is another in `codegen/src`.
        assert_eq!(guess("lib.rs"), Some(root.join("src/lib.rs")));
        assert_eq!(guess("no such file.wgsl"), None);
    }
}
