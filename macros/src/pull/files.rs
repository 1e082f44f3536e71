//! Finding and reading the files of a call.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use syn::LitStr;
use vertex_pull_codegen::__private::Source;

use super::invocation::ShaderText;

pub(super) struct Read {
    pub(super) source: Source,
    /// The files' absolute paths, for `include_bytes!`, which makes cargo watch them.
    pub(super) tracked: Vec<String>,
    /// The message of [`Unread::CallerUnknown`], if a file was only guessed at for an editor's sake.
    pub(super) doubt: Option<String>,
}

pub(super) enum Unread {
    Fault(syn::Error),
    /// The file may be beside the calling one, but the macro server does not say which that is.
    CallerUnknown(String),
}

pub(super) fn read(text: &ShaderText) -> Result<Read, Unread> {
    let mut source = Source::default();
    let mut tracked = Vec::new();
    let mut doubt = None;
    match text {
        ShaderText::Inline(text) => source
            .push(Source::INLINE, &text.value())
            .map_err(|error| fault(text, error))?,
        ShaderText::Files(paths) => {
            for literal in paths {
                let label = literal.value();
                let path = match find(literal) {
                    Err(Unread::CallerUnknown(message)) => {
                        doubt = Some(message.clone());
                        let guessed = package_root().and_then(|root| guess(root, &label));
                        guessed.ok_or(Unread::CallerUnknown(message))?
                    }
                    found => found?,
                };
                source
                    .push_file(&label, &path)
                    .map_err(|error| fault(literal, error))?;
                tracked.push(path.into_os_string().into_string().map_err(|_| {
                    let problem = "a folder above it has a name that is not UTF-8, so cargo could \
                                   not watch it. Rename that folder.";
                    fault(literal, format!("{label}: {problem}"))
                })?);
            }
        }
    }
    Ok(Read {
        source,
        tracked,
        doubt,
    })
}

/// Looks beside the file that `literal` is written in, and from the package root.
fn find(literal: &LitStr) -> Result<PathBuf, Unread> {
    let path = literal.value();
    let caller = literal.span().unwrap().local_file();
    // The calling file of a doctest is a made-up one.
    let caller = caller.filter(|file| file.is_file());
    let root = package_root();
    let found_in = |folder: Option<&Path>| {
        let candidate = std::path::absolute(folder?.join(&path)).ok()?;
        Some((candidate.canonicalize().ok()?, candidate))
    };
    // The path is kept as it was found, so that cargo notices a link that is pointed elsewhere.
    match (
        found_in(caller.as_deref().and_then(Path::parent)),
        found_in(root.as_deref()),
    ) {
        (Some((beside, _)), Some((from_root, _))) if beside != from_root => Err(fault(
            literal,
            format!(
                "{path}: there is one such file beside this one, and another from the package \
                 root. Rename one, or give the path from the root to the one beside this file."
            ),
        )),
        (Some((_, found)), _) | (None, Some((_, found))) => Ok(found),
        (None, None) => {
            let message = format!(
                "{path}: there is no such file beside this one, nor from the package root. Check \
                 the path."
            );
            Err(match caller {
                Some(_) => fault(literal, message),
                None => Unread::CallerUnknown(message),
            })
        }
    }
}

fn package_root() -> Option<PathBuf> {
    std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from)
}

/// The file at `path` from the shallowest folder under `root` that has one. With it an editor can
/// show what a module holds, although it does not say which file the call is in.
fn guess(root: PathBuf, path: &str) -> Option<PathBuf> {
    const MAX_FOLDERS: usize = 2000;
    let mut folders = VecDeque::from([root]);
    for _ in 0..MAX_FOLDERS {
        let folder = folders.pop_front()?;
        let candidate = folder.join(path);
        if candidate.is_file() {
            return Some(candidate);
        }
        let inside = folder.read_dir().into_iter().flatten().flatten();
        let sources = inside.filter(|entry| {
            let name = entry.file_name();
            let is_generated = name == "target" || name.as_encoded_bytes().starts_with(b".");
            !is_generated && entry.file_type().is_ok_and(|kind| kind.is_dir())
        });
        folders.extend(sources.map(|entry| entry.path()));
    }
    None
}

fn fault(literal: &LitStr, message: impl std::fmt::Display) -> Unread {
    Unread::Fault(syn::Error::new(literal.span(), message))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_guess_is_the_shallowest_match() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let guess = |path| guess(root.to_owned(), path);
        assert_eq!(guess("pull/files.rs"), Some(root.join("src/pull/files.rs")));
        // There is another in `codegen/src`.
        assert_eq!(guess("lib.rs"), Some(root.join("src/lib.rs")));
        assert_eq!(guess("no such file.wgsl"), None);
    }
}
