//! What one file imports and declares.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use bumpalo::Bump;

use super::code::Code;
use super::paths::{self, Path};
use super::{conditions, nodes};
use crate::analysis::{depth, screening};
use crate::error::Error;
use crate::help::Help as _;
use crate::text::source::Source;
use crate::text::wesl::is_visibility;

/// The folders and the name of a file, from the root: `lights` and `point` for `lights/point.wesl`.
pub(super) type Module<'a> = Vec<&'a str>;

/// The attributes that make a function an entry point.
const STAGES: [&str; 9] = [
    "vertex",
    "fragment",
    "compute",
    "task",
    "mesh",
    "ray_generation",
    "any_hit",
    "closest_hit",
    "miss",
];

/// A file, or text that stands in for one.
pub(super) struct File<'a> {
    /// `None` for a file outside the root.
    pub(super) module: Option<Module<'a>>,
    /// With its conditions.
    pub(super) written: Code<'a>,
    /// What is left once the conditions are resolved. All indices of tokens refer to this.
    pub(super) code: Code<'a>,
    /// The `{` of each block in a function that had a condition.
    pub(super) blocks: HashSet<usize>,
    /// The features of its conditions.
    pub(super) mentioned: BTreeSet<&'a str>,
    /// The directives, assertions and declarations.
    pub(super) nodes: Vec<Node>,
    pub(super) names: HashMap<&'a str, Name>,
    /// The tokens of each `import`.
    pub(super) imports: Vec<Range<usize>>,
}

pub(super) struct Node {
    pub(super) tokens: Range<usize>,
    /// The token `public` or `private`.
    pub(super) visibility: Option<usize>,
    /// The token that names a declaration.
    pub(super) name: Option<usize>,
    pub(super) role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Directive,
    EntryPoint,
    Override,
    Other,
}

/// A name at module scope.
pub(super) struct Name {
    pub(super) token: usize,
    pub(super) meaning: Meaning,
    /// Whether other files may import it.
    pub(super) is_visible: bool,
}

pub(super) enum Meaning {
    /// An index into [`File::nodes`].
    Declared(usize),
    Imported(Path),
}

impl<'a> File<'a> {
    pub(super) fn new(
        arena: &'a Bump,
        source: Source,
        module: Option<Module<'a>>,
        features: &BTreeSet<String>,
    ) -> Result<Self, Error> {
        let written = Code::new(arena, source);
        screening::check_characters(&written.source, &written.tokens)?;
        nodes::check_brackets(&written)?;
        // Conditions and imports are read by recursion, and this limits their nesting.
        depth::stack_for(&written.source, &written.tokens)?;
        let resolved = conditions::resolve(&written, features)?;
        let mut file = Self {
            module,
            written,
            code: Code::new(arena, resolved.source),
            blocks: resolved.blocks,
            mentioned: resolved.mentioned,
            nodes: Vec::new(),
            names: HashMap::new(),
            imports: Vec::new(),
        };
        let mut start = 0;
        while start < file.code.tokens.all().len() {
            start = file.add_node(start)?;
        }
        Ok(file)
    }

    /// Reads the node at the token `start`, and returns the token after it.
    fn add_node(&mut self, start: usize) -> Result<usize, Error> {
        let code = &self.code;
        let tokens = &code.tokens;
        if tokens.is(start, b';') {
            return Ok(start + 1);
        }
        let keyword = nodes::keyword(tokens, start);
        let visibility = keyword.checked_sub(1);
        let visibility = visibility.filter(|&before| is_visibility(tokens, before));
        let is = |word| visibility.is_some_and(|token| tokens.text(token) == word);
        let has = |names: &[&str]| {
            nodes::attributes(tokens, start).any(|it| names.contains(&tokens.text(it.start + 1)))
        };
        let role = match tokens.text(keyword) {
            "import" => {
                let is_visible = is("public") || has(&["publish"]);
                return self.add_import(start, keyword, is_visible);
            }
            "diagnostic" | "enable" | "requires" => Role::Directive,
            "fn" if has(&STAGES) => Role::EntryPoint,
            "override" => Role::Override,
            "alias" | "const" | "const_assert" | "fn" | "struct" | "var" => Role::Other,
            _ => {
                let message = "expected an import or a declaration".help(
                    "outside functions, a block needs an `@if`, and `let` is written `const`",
                );
                return Err(code.fault(keyword, &message));
            }
        };
        let end = nodes::end(code, start)?;
        let is_named = role != Role::Directive && tokens.text(keyword) != "const_assert";
        let name = is_named.then(|| nodes::name(tokens, keyword));
        if let Some(token) = name {
            self.add_name(Name {
                token,
                meaning: Meaning::Declared(self.nodes.len()),
                is_visible: !is("private"),
            })?;
        }
        self.nodes.push(Node {
            tokens: start..end,
            visibility,
            name,
            role,
        });
        Ok(end)
    }

    fn add_import(
        &mut self,
        start: usize,
        keyword: usize,
        is_visible: bool,
    ) -> Result<usize, Error> {
        if !self.nodes.is_empty() {
            let message = "an `import` must come before all directives and declarations"
                .help("move the `import` to the top of the file");
            return Err(self.code.fault(keyword, &message));
        }
        let end = nodes::end(&self.code, start)?;
        for import in paths::imports(&self.code, keyword)? {
            self.add_name(Name {
                token: import.name,
                meaning: Meaning::Imported(import.path),
                is_visible,
            })?;
        }
        self.imports.push(start..end);
        Ok(end)
    }

    fn add_name(&mut self, name: Name) -> Result<(), Error> {
        let tokens = &self.code.tokens;
        let text = tokens.text(name.token);
        let Some(first) = self.names.get_mut(text) else {
            self.names.insert(text, name);
            return Ok(());
        };
        let words =
            |path: &Path| -> Vec<_> { path.iter().map(|&word| tokens.text(word)).collect() };
        // Two features may each import the same thing.
        if let (Meaning::Imported(a), Meaning::Imported(b)) = (&first.meaning, &name.meaning)
            && words(a) == words(b)
        {
            first.is_visible |= name.is_visible;
            return Ok(());
        }
        let place = self.code.place(first.token);
        let message = format!("{place} already imports or declares `{text}`")
            .help("remove or rename one of the two, or give them opposite `@if`s");
        Err(self.code.fault(name.token, &message))
    }

    /// `path`, with its first word replaced by the path that imports that word, if one does.
    pub(super) fn expanded(&self, path: &[usize]) -> Path {
        let first = self.names.get(self.code.tokens.text(path[0]));
        match first.map(|name| &name.meaning) {
            Some(Meaning::Imported(imported)) => [imported, &path[1..]].concat(),
            _ => path.to_vec(),
        }
    }
}
