//! Finding and reading the files of a call.

use std::path::{Path, PathBuf};

use syn::LitStr;
use vertex_pull_codegen::__private::Source;

use super::call::Text;

pub(super) struct Read {
    pub(super) source: Source,
    /// The files' absolute paths, for `include_bytes!`, which makes cargo watch them.
    pub(super) tracked: Vec<String>,
}

pub(super) enum Unread {
    Fault(syn::Error),
    /// The file may be beside the calling one, but the macro server does not say which that is.
    CallerUnknown(String),
}

pub(super) fn read(text: &Text) -> Result<Read, Unread> {
    let (mut source, mut tracked) = (Source::default(), Vec::new());
    match text {
        Text::Inline(text) => source
            .push(Source::INLINE, &text.value())
            .map_err(|error| fault(text, error))?,
        Text::Files(paths) => {
            for literal in paths {
                let (label, path) = (literal.value(), find(literal)?);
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
    Ok(Read { source, tracked })
}

/// Looks beside the file that `literal` is written in, and from the package root.
fn find(literal: &LitStr) -> Result<PathBuf, Unread> {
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

fn fault(literal: &LitStr, message: impl std::fmt::Display) -> Unread {
    Unread::Fault(syn::Error::new(literal.span(), message))
}
