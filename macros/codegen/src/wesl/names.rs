//! What each declaration is called once all files share one scope.
//!
//! A declaration keeps its name unless that would change what a word means. The host knows an
//! override or an entry point by its name, so those are never renamed.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::file::Role;
use super::package::{Global, Package};
use super::usage::Usage;
use crate::error::Error;
use crate::help::Help as _;

/// A new name for each declaration that cannot keep its own.
pub(super) fn clashing(
    package: &Package<'_>,
    usage: &Usage<'_>,
) -> Result<HashMap<Global, String>, Error> {
    let mut by_name = BTreeMap::<_, Vec<_>>::new();
    let mut taken = HashSet::new();
    for (&file, used) in &usage.files {
        let globals = used.nodes.iter().map(|&node| Global { file, node });
        for global in globals.filter(|&global| package.node(global).name.is_some()) {
            let namesakes = by_name.entry(package.name_of(global)).or_default();
            namesakes.push(global);
        }
        let tokens = &package.file(file).code.tokens;
        taken.extend((0..tokens.all().len()).map(|index| tokens.text(index)));
    }
    let mut given = HashSet::new();
    let mut renamed = HashMap::new();
    for (name, namesakes) in by_name {
        let keeper = keeper(package, usage, name, &namesakes)?;
        for global in namesakes.into_iter().filter(|&it| Some(it) != keeper) {
            let module = package.file(global.file).module.as_deref();
            let mut name = qualified(module.unwrap_or_default(), name);
            while taken.contains(name.as_str()) || !given.insert(name.clone()) {
                name.push('_');
            }
            renamed.insert(global, name);
        }
    }
    Ok(renamed)
}

/// The one of the declarations called `name` that stays so, if any does.
fn keeper(
    package: &Package<'_>,
    usage: &Usage<'_>,
    name: &str,
    namesakes: &[Global],
) -> Result<Option<Global>, Error> {
    let place = |global| {
        let (code, token) = package.site(global);
        code.place(token)
    };
    let only = |is_chosen: &dyn Fn(Global) -> bool, reason: &str| {
        let mut chosen = namesakes.iter().copied().filter(|&it| is_chosen(it));
        let first = chosen.next();
        first
            .zip(chosen.next())
            .map_or(Ok(first), |(first, second)| {
                let (code, token) = package.site(second);
                let message = format!("{} declares `{name}` too, and {reason}", place(first));
                Err(code.fault(token, &message.help("rename one of the two")))
            })
    };
    let reason = "an override or an entry point keeps its name";
    let is_fixed = |it| matches!(package.node(it).role, Role::EntryPoint | Role::Override);
    let listed = only(
        &|it| package.is_listed(it.file),
        "listed files share one scope",
    )?;
    let fixed = only(&is_fixed, reason)?;
    let alone = (namesakes.len() == 1).then_some(namesakes[0]);
    let Some(keeper) = fixed.or(listed).or(alone) else {
        return Ok(None);
    };
    let ((file, token), problem, remedy) = match (usage.free.get(name), usage.hidden.get(&keeper)) {
        (None, None) => return Ok(Some(keeper)),
        _ if fixed.is_none() => return Ok(None),
        (Some(&word), _) => (
            word,
            format!("this file does not import the `{name}` of"),
            format!("import `{name}`. If this is WGSL's own `{name}`, rename that declaration"),
        ),
        (_, Some(&word)) => (
            word,
            format!("a local `{name}` hides the `{name}` of"),
            "rename the local".to_owned(),
        ),
    };
    let message = format!("{problem} {}, and {reason}", place(keeper)).help(remedy);
    Err(package.file(file).code.fault(token, &message))
}

/// `lights_point_shade` for `package::lights::point::shade`.
fn qualified(module: &[&str], name: &str) -> String {
    let prefix = module.join("_");
    // A listed file may be called anything, and a name must not start with two underscores.
    let is_plain = prefix.starts_with(|c: char| c.is_ascii_alphabetic())
        && prefix
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || c == '_');
    format!("{}_{name}", if is_plain { &prefix } else { "package" })
}
