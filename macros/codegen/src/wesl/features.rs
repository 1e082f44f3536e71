//! Refusing a feature that no `@if` mentions, which is likely a typo.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::package::{Package, absolute};
use super::paths;
use crate::error::{Error, Faults, Subject, suggestion};
use crate::help::Help as _;
use crate::text::wesl::is_path_separator;

pub(super) fn check(
    label: &str,
    features: &BTreeSet<String>,
    mentioned: &BTreeSet<String>,
) -> Result<(), Error> {
    let known: Vec<_> = mentioned.iter().map(String::as_str).collect();
    let mut faults = Faults::default();
    for name in features.difference(mentioned) {
        let remedy = suggestion(name, &known);
        let message =
            format!("{label}: no `@if` of the shader has the feature `{name}`").help(remedy);
        faults.add(Subject::Name(name.clone()), message);
    }
    faults.finish()
}

/// The features in the conditions of the shader's files. One of `wanted` may be for a file that
/// only other features import, so more files are read until all are found.
pub(super) fn mentioned(package: &mut Package<'_>, wanted: &BTreeSet<String>) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    let mut counted = 0;
    let mut followed = 0;
    loop {
        let new = package.files[counted..].iter();
        names.extend(
            new.flat_map(|file| &file.mentioned)
                .map(ToString::to_string),
        );
        counted = package.files.len();
        if wanted.is_subset(&names) || followed == counted {
            return names;
        }
        read_imports(package, followed);
        followed += 1;
    }
}

/// Reads each file that a path in the file `index` may lead to, whatever the features. Paths that
/// lead nowhere are no fault here.
fn read_imports(package: &mut Package<'_>, index: usize) {
    let file = Rc::clone(&package.files[index]);
    let code = &file.written;
    let tokens = &code.tokens;
    let all = 0..tokens.all().len();
    let keywords = all.clone().filter(|&token| tokens.text(token) == "import");
    let imports = keywords.filter_map(|keyword| paths::imports(code, keyword).ok());
    let imports: Vec<_> = imports.flatten().collect();
    let mut found: Vec<_> = imports.iter().map(|import| import.path.clone()).collect();
    for start in all.filter(|&token| is_path_separator(tokens, token + 1)) {
        let path = paths::at(tokens, start);
        let of_first = imports.iter();
        let of_first = of_first.filter(|import| tokens.text(import.name) == tokens.text(start));
        found.extend(of_first.map(|import| [&import.path, &path[1..]].concat()));
        found.push(path);
    }
    for path in found {
        if let Ok(words) = absolute(&file, code, &path) {
            _ = package.open(&words[..words.len() - 1], Error::in_source);
        }
    }
}
