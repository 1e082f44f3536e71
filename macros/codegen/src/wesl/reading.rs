//! The decisions of the `wesl` crate, matched with the tokens of one file.

use std::collections::HashSet;
use std::ops::Range;

use super::decisions::{Decisions, Global, is_counted};
use super::nodes;
use super::package::File;
use crate::error::Error;
use crate::help::Help as _;
use crate::text::tokens::{Kind, Tokens};
use crate::text::wesl::is_path_separator;

pub(super) struct Reading<'f> {
    pub(super) file: &'f File,
    pub(super) tokens: Tokens<'f>,
    /// The nodes that are removed, with the comments that belong to them.
    pub(super) removed_nodes: Vec<Range<usize>>,
    /// What is removed from the other nodes: conditions, and the paths before names.
    pub(super) removed_tokens: Vec<Range<usize>>,
    /// The words of each node at module scope that is kept.
    pub(super) declarations: Vec<Vec<Word>>,
    /// The token that names each declaration that is kept.
    names: Vec<usize>,
}

pub(super) struct Word {
    pub(super) token: usize,
    /// `None` for a keyword, a builtin, a member, a local name, and a name that nothing declares.
    pub(super) global: Option<Global>,
}

impl<'f> Reading<'f> {
    pub(super) fn new(file: &'f File, decisions: &Decisions) -> Result<Self, Error> {
        let mut reading = Self {
            file,
            tokens: Tokens::new(file.source.text()),
            removed_nodes: Vec::new(),
            removed_tokens: Vec::new(),
            declarations: Vec::new(),
            names: Vec::new(),
        };
        for node in nodes::at_module_scope(&reading.tokens) {
            // Only some versions of the `wesl` crate take such a block, and they drop its mark.
            let first = nodes::after_attributes(&reading.tokens, node.start);
            if reading.tokens.is(first, b'{') {
                let problem = "a block cannot stand outside a function"
                    .help("put the `@if` before each declaration instead");
                return Err(reading.fault(first, &problem));
            }
            match decisions.words(file, node.start) {
                Some(globals) => reading.keep(node, globals, decisions)?,
                None => reading.removed_nodes.push(node),
            }
        }
        reading.check_names()?;
        Ok(reading)
    }

    fn keep(
        &mut self,
        node: Range<usize>,
        globals: &[Option<Global>],
        decisions: &Decisions,
    ) -> Result<(), Error> {
        let tokens = &self.tokens;
        let mut conditions = nodes::conditions(tokens, node.clone())
            .into_iter()
            .peekable();
        let mut words = Vec::new();
        let mut index = node.start;
        while index < node.end {
            while conditions
                .next_if(|passed| passed.attribute.start < index)
                .is_some()
            {}
            let removed = match conditions.peek() {
                Some(next) if next.node == index && !decisions.keeps(self.file, index) => {
                    let end = nodes::end(tokens, index);
                    self.removed_nodes.push(index..end);
                    index = end;
                    continue;
                }
                Some(next) if next.attribute.start == index => next.attribute.clone(),
                _ if is_path_separator(tokens, index + 1) => index..index + 3,
                _ => {
                    words.extend(is_counted(tokens, index).then_some(index));
                    index += 1;
                    continue;
                }
            };
            index = removed.end;
            self.removed_tokens.push(removed);
        }
        // The `wesl` crate leaves a condition in its output where it does not expect one.
        if words.len() != globals.len() {
            let problem = "the `wesl` crate cannot resolve an `@if` in this declaration"
                .help("put each `@if` before a whole statement, member, parameter or `case`");
            return Err(self.fault(node.start, &problem));
        }
        let words = words.into_iter().zip(globals.iter().cloned());
        let words = words.map(|(token, global)| Word { token, global });
        let words: Vec<_> = words.collect();
        let keyword = nodes::after_attributes(tokens, node.start);
        if tokens.text(keyword) != "const_assert" {
            let is_name = |word: &&Word| word.token > keyword && word.global.is_some();
            self.names
                .extend(words.iter().find(is_name).map(|word| word.token));
        }
        self.declarations.push(words);
        Ok(())
    }

    /// Refuses a name that the file declares or imports twice. The `wesl` crate would take one of
    /// the two in silence.
    fn check_names(&self) -> Result<(), Error> {
        let tokens = &self.tokens;
        // An import that has a condition starts with `@`, and may well share its name.
        let imports = self.removed_nodes.iter().cloned();
        let imports = imports.filter(|node| tokens.text(node.start) == "import");
        let is_bound = |&index: &usize| {
            tokens.all()[index].kind == Kind::Word
                && matches!(tokens.text(index + 1), "," | "}" | ";")
        };
        let imported = imports.flatten().filter(is_bound);
        let mut taken = HashSet::new();
        for index in imported.chain(self.names.iter().copied()) {
            let name = tokens.text(index);
            if !taken.insert(name) {
                let problem = format!("this file already imports or declares `{name}`")
                    .help("remove or rename one of the two, or give them opposite `@if`s");
                return Err(self.fault(index, &problem));
            }
        }
        Ok(())
    }

    fn fault(&self, token: usize, problem: &str) -> Error {
        let place = self.file.source.place(self.tokens.start(token));
        Error::in_source(format!("{place}: {problem}"))
    }
}
