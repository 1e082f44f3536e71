//! What a build script says to cargo, and the files that cargo watches.

use std::path::{Component, Path};
use std::{env, fs};

use crate::error::Error;
use crate::help::Help as _;

/// Has the script run again when the file changes.
pub(super) fn watch(path: &Path) -> Result<(), Error> {
    // The script itself wrote such a file, so to cargo it would look changed after every run.
    let resolved = |path: &Path| path.canonicalize().ok();
    let out_dir = env::var_os("OUT_DIR").and_then(|folder| resolved(folder.as_ref()));
    if resolved(path)
        .zip(out_dir)
        .is_some_and(|(file, folder)| file.starts_with(folder))
    {
        return Ok(());
    }
    // cargo reads lines of UTF-8, so it would miss this file, or take a part for an instruction.
    let Some(text) = path.to_str().filter(|text| !text.contains(['\n', '\r'])) else {
        return Err(Error::in_source(
            format!(
                "{}: cargo cannot watch a path that has a line break or is not UTF-8",
                label(path).escape_debug()
            )
            .help("rename the file or its folder"),
        ));
    };
    println!("cargo::rerun-if-changed={text}");
    Ok(())
}

/// Has the script run again at the next build. cargo takes a file that is missing for changed.
pub(super) fn rerun() {
    println!("cargo::rerun-if-changed=vertex-pull reported an error");
}

pub(super) fn report(error: &Error) {
    for line in error.to_string().lines() {
        println!("cargo::error={line}");
    }
}

/// Leaves an unchanged file its time, so that cargo and editors have nothing to do.
pub(super) fn write_if_changed(path: &Path, text: &str) -> Result<(), Error> {
    if fs::read(path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(());
    }
    fs::write(path, text).map_err(|error| {
        let path = path.display();
        Error::in_source(
            format!("{path}: the module cannot be written: {error}")
                .help("check that the folder exists and is writable"),
        )
    })
}

/// What the output calls a file. It is the same on every machine: the path from `OUT_DIR` or the
/// package, or else the file's name alone.
pub(super) fn label(path: &Path) -> String {
    let roots = ["OUT_DIR", "CARGO_MANIFEST_DIR"].map(env::var_os);
    let relative = roots
        .iter()
        .flatten()
        .find_map(|root| path.strip_prefix(root).ok());
    let path = match relative {
        Some(relative) => relative,
        None if path.has_root() => path.file_name().map_or(path, Path::new),
        None => path,
    };
    let parts = path.components().filter(|&part| part != Component::CurDir);
    let parts: Vec<_> = parts
        .map(|part| part.as_os_str().to_string_lossy())
        .collect();
    parts.join("/")
}
