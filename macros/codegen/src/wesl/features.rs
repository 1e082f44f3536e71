//! Refusing a feature that no `@if` mentions, which is likely a typo.

use std::collections::BTreeSet;

use super::nodes;
use super::package::Package;
use crate::error::{Error, Faults, Subject, suggestion};
use crate::help::Help as _;
use crate::text::tokens::{Kind, Tokens};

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

/// The features in the conditions of the files that have been read.
pub(super) fn mentioned(package: &Package) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for file in package.files() {
        let tokens = Tokens::new(file.source.text());
        let conditions = nodes::conditions(&tokens, 0..tokens.all().len());
        let words = conditions
            .into_iter()
            .flat_map(|condition| condition.attribute.skip(2))
            .filter(|&index| tokens.all()[index].kind == Kind::Word)
            .map(|index| tokens.text(index))
            .filter(|word| !matches!(*word, "true" | "false"));
        names.extend(words.map(str::to_owned));
    }
    names
}
