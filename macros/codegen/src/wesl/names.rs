//! What each declaration is called once all files share one scope.
//!
//! A declaration keeps its name unless that would change what a word means. The listed files count
//! as one, since a list of WGSL files has one scope too.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::decisions::Global;
use super::nodes::is_colon;
use super::reading::{Reading, Word};
use crate::text::tokens::Tokens;
use crate::text::wesl::is_path_separator;

/// Lets each listed file use the declarations of the others without an import.
pub(super) fn share_listed(readings: &mut [Reading<'_>]) {
    let listed: BTreeMap<_, _> = globals(readings)
        .into_iter()
        .filter(|global| readings[global.file].file.is_listed)
        .map(|global| (global.name.clone(), global.clone()))
        .collect();
    for reading in readings.iter_mut().filter(|reading| reading.file.is_listed) {
        for words in &mut reading.declarations {
            let locals = locals(&reading.tokens, words);
            for word in words {
                if is_free(&reading.tokens, word, &locals) {
                    word.global = listed.get(reading.tokens.text(word.token)).cloned();
                }
            }
        }
    }
}

/// A new name for each declaration that cannot keep its own. `readings` is in the order of the files.
pub(super) fn clashing(readings: &[Reading<'_>]) -> BTreeMap<Global, String> {
    let globals = globals(readings);
    let mut clashing = BTreeSet::new();
    // Builtins, and names that a file has forgotten to import.
    let mut free = HashSet::new();
    for reading in readings {
        let tokens = &reading.tokens;
        for words in &reading.declarations {
            let locals = locals(tokens, words);
            let is_struct = words.iter().any(|word| tokens.text(word.token) == "struct");
            for word in words {
                let text = tokens.text(word.token);
                if is_free(tokens, word, &locals) {
                    free.insert((text, reading.file.index));
                }
                // A path or an alias reaches past a local name, and the plain name would not.
                let has_path = is_path_separator(tokens, word.token.saturating_sub(2));
                clashing.extend(word.global.as_ref().filter(|global| {
                    (has_path || global.name != text)
                        && !is_struct
                        && locals.contains(global.name.as_str())
                }));
            }
        }
    }
    let scope = |file: usize| (!readings[file].file.is_listed).then_some(file);
    let declared: HashSet<_> = globals
        .iter()
        .map(|global| (global.name.as_str(), global.file))
        .collect();
    clashing.extend(globals.iter().filter(|global| {
        let mut others = (0..readings.len()).filter(|&file| scope(file) != scope(global.file));
        others.any(|file| {
            let there = (global.name.as_str(), file);
            free.contains(&there) || (declared.contains(&there) && scope(global.file).is_some())
        })
    }));

    let mut taken: HashSet<_> = readings
        .iter()
        .flat_map(|reading| (0..reading.tokens.all().len()).map(|index| reading.tokens.text(index)))
        .map(str::to_owned)
        .collect();
    let renamed = clashing.into_iter().map(|global| {
        let mut name = qualified(&readings[global.file].file.module.components, &global.name);
        while !taken.insert(name.clone()) {
            name.push('_');
        }
        (global.clone(), name)
    });
    renamed.collect()
}

/// `lights_point_shade` for `package::lights::point::shade`.
fn qualified(module: &[String], name: &str) -> String {
    let prefix = module.join("_");
    // A listed file may be called anything, and a name must not start with two underscores.
    let is_plain = prefix.starts_with(|c: char| c.is_ascii_alphabetic())
        && prefix
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || c == '_');
    format!("{}_{name}", if is_plain { &prefix } else { "package" })
}

fn globals<'r>(readings: &'r [Reading<'_>]) -> BTreeSet<&'r Global> {
    let declarations = readings.iter().flat_map(|reading| &reading.declarations);
    let words = declarations.flatten();
    words.filter_map(|word| word.global.as_ref()).collect()
}

/// The variables, parameters and members that `words` declare.
fn locals<'s>(tokens: &Tokens<'s>, words: &[Word]) -> HashSet<&'s str> {
    let is_declaration = |word: &&Word| {
        let before = |distance| tokens.text(word.token.saturating_sub(distance));
        matches!(before(1), "let" | "var" | "const")
            || (before(4), before(3)) == ("var", "<")
            || is_colon(tokens, word.token + 1)
    };
    let unresolved = words.iter().filter(|word| word.global.is_none());
    let declared = unresolved.filter(is_declaration);
    declared.map(|word| tokens.text(word.token)).collect()
}

/// Whether `word` would refer to a module-scope declaration of its name, and refers to none yet.
fn is_free(tokens: &Tokens<'_>, word: &Word, locals: &HashSet<&str>) -> bool {
    let before = |distance| tokens.text(word.token.saturating_sub(distance));
    let is_argument_of = |attribute| (before(3), before(2)) == ("@", attribute);
    let is_fixed = matches!(before(1), "." | "@")
        || is_argument_of("builtin")
        || is_argument_of("interpolate")
        || (before(5), before(4)) == ("@", "interpolate");
    // A local name cannot be called, as in `let step = step(0.5, x);`.
    let is_local = locals.contains(before(0)) && !tokens.is(word.token + 1, b'(');
    word.global.is_none() && !is_fixed && !is_local
}
