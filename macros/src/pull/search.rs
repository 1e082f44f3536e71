//! Looking for a file when the folder that its path starts from is not known.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};

/// The folders of the source files that `tokens` were written in.
pub(super) fn folders_of(tokens: TokenStream) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for token in tokens {
        let file = token.span().unwrap().local_file();
        folders.extend(file.as_deref().and_then(Path::parent).map(Path::to_owned));
        if let TokenTree::Group(group) = token {
            folders.extend(folders_of(group.stream()));
        }
    }
    folders
}

/// The file at `path` from each folder under `root` that has one, shallowest first.
pub(super) fn matches_under(root: PathBuf, path: &str) -> impl Iterator<Item = PathBuf> {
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
    candidates
        .take(MAX_FOLDERS)
        .filter(|candidate| candidate.is_file())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shallowest_match_comes_first() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let first = |path| matches_under(root.to_owned(), path).next();
        assert_eq!(first("pull/files.rs"), Some(root.join("src/pull/files.rs")));
        // There is another in `codegen/src`.
        assert_eq!(first("lib.rs"), Some(root.join("src/lib.rs")));
        assert_eq!(first("no such file.wgsl"), None);
    }
}
