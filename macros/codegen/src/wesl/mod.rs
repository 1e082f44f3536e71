//! WESL: WGSL with `import` and `@if`.
//!
//! The `wesl` crate decides which declarations, members and statements stay, and what each name
//! refers to. Its printed output has no comments and no places, so that output is only read, and
//! the decisions are applied to the text of the files. Every line stays where it was.
//!
//! ```text
//! package ──► decisions ──► reading ──► names ──► rewrite ──► Source
//! the files   run `wesl`    of a file   clashes   edit the text
//! ```

mod decisions;
mod faults;
mod features;
mod names;
mod nodes;
mod package;
mod published;
mod reading;
mod rewrite;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use crate::error::Error;
use crate::isolate::isolate;
use crate::source::Source;
use crate::text::{self, tokens::Tokens};
use decisions::Decisions;
use package::{File, Package, STACK};
use reading::Reading;

/// The WGSL that the parts of `listed` and their imports give with `features` on.
///
/// Plain WGSL is returned as it is, so the Cargo feature changes no shader that works without it.
pub(crate) fn link(listed: Source, features: &BTreeSet<String>) -> Result<Source, Error> {
    if text::wesl::find(&Tokens::new(listed.text())).is_none() {
        features::check(listed.label(), features, &BTreeSet::new())?;
        return Ok(listed);
    }
    isolate(listed.label(), "wesl", Some(STACK), || {
        link_here(&listed, features)
    })
}

fn link_here(listed: &Source, features: &BTreeSet<String>) -> Result<Source, Error> {
    let package = Package::new(listed)?;
    let decisions = Decisions::new(&package, features);
    let files = package.files();
    // A misspelled feature may be the cause of any other error.
    if !features.is_subset(&features::mentioned(&package)) {
        // The feature may be for a file that only another set of features uses.
        let is_complete = decisions::read_every_import(&package);
        if is_complete || decisions.is_ok() {
            features::check(listed.label(), features, &features::mentioned(&package))?;
        }
    }
    let decisions = decisions?;

    let readings = files.iter().map(|file| Reading::new(file, &decisions));
    let mut readings = readings.collect::<Result<Vec<_>, _>>()?;
    names::share_listed(&mut readings);
    let renamed = names::clashing(&readings);

    readings.sort_by_key(|reading| order(reading.file));
    let mut source = Source::default();
    for reading in &readings {
        let text = rewrite::text(reading, &renamed);
        source.push(reading.file.source.label(), &text)?;
    }
    let mut read = package.files();
    read.sort_by(|a, b| order(a).cmp(&order(b)));
    for file in read {
        source.depend_on(&file.source);
    }
    Ok(source)
}

/// Imported files come first, by name, because the last part names the shader.
fn order(file: &File) -> (Option<usize>, &str) {
    (file.is_listed.then_some(file.index), file.source.label())
}
