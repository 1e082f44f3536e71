//! WESL: WGSL with `import` and `@if`.
//!
//! Linking edits the text of the files, so every comment and every line stays where it was. Each
//! file is read once, and each declaration that the shader uses is walked once.
//!
//! ```text
//! root ──► package ──► conditions ──► file ──────► usage ──────► names ──► Source
//!          finds       resolves       imports and  follows each  settles
//!          a file      each `@if`     declarations name's scope  clashes
//! ```

mod code;
mod conditions;
mod features;
mod file;
mod names;
mod nodes;
mod package;
mod paths;
mod root;
mod scopes;
#[cfg(test)]
mod tests;
mod usage;

use std::collections::BTreeSet;
use std::path::Path;

use bumpalo::Bump;

use crate::error::{Error, Faults};
use crate::help::Help as _;
use crate::text::source::Source;
use crate::text::{self, tokens::Tokens};
use code::Edits;
use package::Package;
use root::Root;
use usage::Usage;

/// The WGSL that the parts of `listed` and their imports give with `features` on.
///
/// Plain WGSL is returned as it is, so the Cargo feature changes no shader that works without it.
pub(crate) fn link(
    listed: Source,
    root: Option<&Path>,
    features: &BTreeSet<String>,
) -> Result<Source, Error> {
    let tokens = Tokens::new(listed.text());
    let root = Root::find(&listed, &tokens, root)?;
    if text::wesl::find(&tokens).is_none() {
        features::check(listed.label(), features, &BTreeSet::new())?;
        return Ok(listed);
    }
    let arena = Bump::new();
    let mut package = Package::new(&arena, &listed, root, features)?;
    let linked = Usage::new(&mut package).and_then(|usage| join(&package, &usage));

    // A misspelled feature may be the cause of any other error, so it is reported first.
    let mut faults = Faults::default();
    let mentioned = features::mentioned(&mut package, features);
    if linked.is_ok() || package.has_read_all {
        faults.take(features::check(listed.label(), features, &mentioned));
    }
    let mut linked = faults.take(linked).unwrap_or_default();
    faults.finish()?;
    linked.depend_on(package.into_paths());
    Ok(linked)
}

/// What the shader uses of each file.
fn join(package: &Package<'_>, usage: &Usage<'_>) -> Result<Source, Error> {
    let renamed = names::clashing(package, usage)?;
    let mut files = Vec::from_iter(&usage.files);
    // Imported files come first, by name, because the last part names the shader.
    files.sort_by_key(|&(&index, _)| {
        let label = package.file(index).code.source.label();
        (package.is_listed(index).then_some(index), label)
    });
    let mut source = Source::default();
    for (&index, used) in files {
        let file = package.file(index);
        let mut edits = Edits::default();
        edits.nodes.clone_from(&file.imports);
        for (position, node) in file.nodes.iter().enumerate() {
            if used.nodes.contains(&position) {
                edits.tokens.extend(node.visibility.map(|at| at..at + 1));
            } else {
                edits.nodes.push(node.tokens.clone());
            }
        }
        for &open in &used.dissolved {
            edits.remove_braces(&file.code.tokens, open);
        }
        for (path, global) in &used.references {
            let name = renamed.get(global).map(String::as_str);
            edits.replace(path, name.unwrap_or(package.name_of(*global)));
        }
        let edited = file.code.edited(&edits);
        let lines = edited.text().trim_end().split('\n');
        let lines = lines.flat_map(|line| [line.trim_end_matches([' ', '\t']), "\n"]);
        source.push(edited.label(), &lines.collect::<String>())?;
    }

    let tokens = Tokens::new(source.text());
    if let Some((token, syntax)) = text::wesl::find(&tokens) {
        let place = source.place_and_column(tokens.start(token));
        let message = format!("{place}: `{syntax}` cannot stand here").help(
            "put imports at the top of the file, `public` and `private` at module scope, and `::` \
             between two names",
        );
        return Err(Error::in_source(message));
    }
    Ok(source)
}
