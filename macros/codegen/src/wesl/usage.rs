//! What the shader uses, and what each name in it refers to.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::ops::Range;
use std::rc::Rc;

use super::file::{Meaning, Role};
use super::package::{Global, Package};
use super::scopes::{self, Scopes};
use crate::error::Error;
use crate::help::Help as _;

/// A file, and a token in it.
pub(super) type Word = (usize, usize);

#[derive(Default)]
pub(super) struct Usage<'a> {
    pub(super) files: BTreeMap<usize, UsedFile>,
    /// The first use of each name that refers to no declaration: a builtin, or a forgotten import.
    pub(super) free: HashMap<&'a str, Word>,
    /// The declarations that a path or an `as` reaches past a local of their name, and where.
    pub(super) hidden: HashMap<Global, Word>,
    /// The declarations of the listed files, which see each other without an import.
    shared: HashMap<&'a str, Global>,
    unvisited: VecDeque<Global>,
}

#[derive(Default)]
pub(super) struct UsedFile {
    pub(super) nodes: BTreeSet<usize>,
    /// The tokens of each name or path that refers to a declaration.
    pub(super) references: Vec<(Range<usize>, Global)>,
    /// The `{` of each block with a condition whose locals are used after it.
    pub(super) dissolved: BTreeSet<usize>,
}

impl<'a> Usage<'a> {
    pub(super) fn new(package: &mut Package<'a>) -> Result<Self, Error> {
        let mut usage = Self::default();
        for file in 0..package.listed {
            usage.files.entry(file).or_default();
            for (index, node) in package.file(file).nodes.iter().enumerate() {
                let global = Global { file, node: index };
                usage.keep(package, global);
                if node.name.is_some() {
                    usage.shared.insert(package.name_of(global), global);
                }
            }
        }
        while let Some(global) = usage.unvisited.pop_front() {
            let file = Rc::clone(&package.files[global.file]);
            let node = &file.nodes[global.node];
            if node.role != Role::Directive {
                scopes::walk(&file, node, |path, scopes| {
                    usage.visit(package, global.file, &path, scopes)
                })?;
            }
        }
        (0..package.listed).try_for_each(|file| refuse_entry_points(package, file))?;
        Ok(usage)
    }

    /// The first declaration that is kept of a file brings the file's directives and assertions.
    fn keep(&mut self, package: &Package<'_>, global: Global) {
        let file = global.file;
        let kept = &mut self.files.entry(file).or_default().nodes;
        let mut wanted = vec![global.node];
        if kept.is_empty() {
            let nodes = package.file(file).nodes.iter().enumerate();
            wanted.extend(nodes.filter_map(|(index, node)| node.name.is_none().then_some(index)));
        }
        let new = wanted.into_iter().filter(|&node| kept.insert(node));
        self.unvisited.extend(new.map(|node| Global { file, node }));
    }

    fn visit(
        &mut self,
        package: &mut Package<'a>,
        from: usize,
        path: &[usize],
        scopes: &Scopes<'_>,
    ) -> Result<(), Error> {
        let file = Rc::clone(&package.files[from]);
        let last = path[path.len() - 1];
        let name = file.code.tokens.text(last);
        let own = file.names.get(name).map(|name| &name.meaning);
        let shared = self.shared.get(name).filter(|_| package.is_listed(from));
        let global = match (scopes.locals(name), own, shared) {
            _ if path.len() > 1 => package.resolve(from, &file.expanded(path))?,
            ([.., local], ..) if local.ended.is_empty() => return Ok(()),
            // WESL's specification keeps the braces of such a block, and the `wesl` crate and Bevy
            // do not. A shader that has only one valid reading gets that one.
            (all @ [.., local], ..) if !file.code.tokens.is(last + 1, b'(') => {
                if own.is_some() || shared.is_some() || all.iter().any(|it| it.ended.is_empty()) {
                    let place = file.code.place(local.ended[0]);
                    let message = format!(
                        "`{name}` is declared both in the block at {place} and outside it, and \
                         WESL's tools disagree on which one this is"
                    )
                    .help(format!("rename the `{name}` of the block"));
                    return Err(file.code.fault(last, &message));
                }
                let twice = match all {
                    [.., earlier, _] if earlier.depth == local.depth => {
                        Some([earlier.ended[0], local.ended[0]])
                    }
                    _ => local.repeated.map(|inner| [local.ended[0], inner]),
                };
                if let Some(blocks) = twice {
                    let [first, second] = blocks.map(|brace| file.code.place(brace));
                    let message = format!(
                        "the blocks at {first} and {second} are both on, and each declares `{name}`"
                    )
                    .help("join the two conditions with `@elif`, or rename one of the two");
                    return Err(file.code.fault(last, &message));
                }
                let used = self.files.entry(from).or_default();
                used.dissolved.extend(&local.ended);
                return Ok(());
            }
            (_, Some(&Meaning::Declared(node)), _) => Global { file: from, node },
            (_, Some(Meaning::Imported(path)), _) => package.resolve(from, path)?,
            (_, None, Some(&global)) => global,
            (_, None, None) => {
                self.free.entry(name).or_insert((from, last));
                return Ok(());
            }
        };
        let declared = package.name_of(global);
        if (path.len() > 1 || declared != name) && !scopes.locals(declared).is_empty() {
            self.hidden.entry(global).or_insert((from, last));
        }
        self.keep(package, global);
        let used = self.files.entry(from).or_default();
        used.references.push((path[0]..last + 1, global));
        Ok(())
    }
}

/// Nothing can use an entry point, so importing one into a listed file would drop it in silence.
fn refuse_entry_points(package: &mut Package<'_>, listed: usize) -> Result<(), Error> {
    let file = Rc::clone(&package.files[listed]);
    let mut names: Vec<_> = file.names.values().collect();
    names.sort_by_key(|name| name.token);
    for name in names {
        // An import that is not used need not lead anywhere.
        if let Meaning::Imported(path) = &name.meaning
            && let Ok(global) = package.resolve(listed, path)
            && package.node(global).role == Role::EntryPoint
            && !package.is_listed(global.file)
        {
            let imported = package.file(global.file).code.source.label();
            let main = &file.code.source;
            let remedy = if main.files().is_empty() {
                format!("save this text as a file, and list that file after {imported}")
            } else {
                format!(
                    "list its file too, as in `[{imported:?}, {:?}]`",
                    main.label()
                )
            };
            let message = format!(
                "`{}` is an entry point, and an import does not add one to the shader",
                package.name_of(global)
            )
            .help(remedy);
            return Err(file.code.fault(name.token, &message));
        }
    }
    Ok(())
}
