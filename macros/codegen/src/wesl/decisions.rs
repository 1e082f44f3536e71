//! Running the `wesl` crate, and finding its decisions in its output.
//!
//! Each node that may be removed gets an attribute `@vertex_pull(file, token)` on the way in. The
//! nodes whose mark comes out again were kept. Each declaration is renamed to its name and its file,
//! so every use in the output says which declaration it refers to.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::fmt::Write as _;

use wesl::syntax::{
    ConstAssert, Expression, GlobalDeclaration, GlobalDeclarationNode, Ident, ModulePath,
    PathOrigin, TranslationUnit, TypeExpression,
};
use wesl::{CompileOptions, Diagnostic, Feature, Features, Mangler, ResolveError, Resolver};

use super::package::{File, Package};
use super::published::Published;
use super::{faults, nodes};
use crate::error::Error;
use crate::text::declarations::Declarations;
use crate::text::tokens::{Kind, Tokens};

const MARK: &str = "vertex_pull";
/// The constant that is added to each listed file, and uses all of its declarations.
const ANCHOR: &str = "vertex_pull_anchor";
/// Between a name and its file. The lexer takes it for a letter, and no `Source` holds one.
const JOINER: char = '\u{feff}';

/// A module-scope declaration of one of the files.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Global {
    pub(super) file: usize,
    pub(super) name: String,
}

/// A node, as the index of its file and that of its first token.
type Node = (usize, usize);

#[derive(Default)]
pub(super) struct Decisions {
    kept: HashSet<Node>,
    /// For each node at module scope that is kept, what each of its words refers to.
    words: HashMap<Node, Vec<Option<Global>>>,
}

impl Decisions {
    pub(super) fn new(package: &Package, features: &BTreeSet<String>) -> Result<Self, Error> {
        let flags = features.iter().map(|name| (name.clone(), Feature::Enable));
        let options = CompileOptions {
            // naga knows more builtins, and says more.
            validate: false,
            keep: Some(Vec::new()),
            features: Features {
                default: Feature::Disable,
                flags: flags.collect(),
            },
            ..CompileOptions::default()
        };
        // Marks move the text, so the error comes from a second run without them.
        let output = Run::new(package, true)
            .compile(&options)
            .map_err(|marked| {
                let unmarked = Run::new(package, false).compile(&options);
                unmarked.err().unwrap_or(marked)
            })?;
        let directives = output.global_directives.iter().map(ToString::to_string);
        let declarations = output.global_declarations.iter().map(ToString::to_string);
        let mut decisions = Self::default();
        for text in directives.chain(declarations) {
            decisions.add(&Tokens::new(&text));
        }
        Ok(decisions)
    }

    /// Whether the node at the token `start` is kept.
    pub(super) fn keeps(&self, file: &File, start: usize) -> bool {
        self.kept.contains(&(file.index, start))
    }

    /// What the words of a node at module scope refer to, or `None` if the node is removed.
    pub(super) fn words(&self, file: &File, start: usize) -> Option<&[Option<Global>]> {
        self.words.get(&(file.index, start)).map(Vec::as_slice)
    }

    /// Reads one node at module scope of the output.
    fn add(&mut self, printed: &Tokens<'_>) {
        let number = |index| printed.text(index).parse().ok();
        let mark_at = |index| {
            let is_mark = printed.is(index, b'@') && printed.text(index + 1) == MARK;
            is_mark.then(|| number(index + 3).zip(number(index + 5)))?
        };
        let Some(outermost) = mark_at(0) else { return };
        let mut words = Vec::new();
        for index in 0..printed.all().len() {
            self.kept.extend(mark_at(index));
            // An attribute's name follows its `@`.
            let is_mark = index > 0 && mark_at(index - 1).is_some();
            if is_counted(printed, index) && !is_mark {
                words.push(global(printed.text(index)));
            }
        }
        self.words.insert(outermost, words);
    }
}

/// Whether the token at `index` is a word that the file and the output both have. The `wesl` crate
/// prints `default` as `case default`, and [`marked`] adds `if true`.
pub(super) fn is_counted(tokens: &Tokens<'_>, index: usize) -> bool {
    tokens.all()[index].kind == Kind::Word && !matches!(tokens.text(index), "case" | "if" | "true")
}

fn global(word: &str) -> Option<Global> {
    let (name, file) = word.split_once(JOINER)?;
    Some(Global {
        file: file.parse().ok()?,
        name: name.to_owned(),
    })
}

/// Reads every file that an import names, used or not, and whatever the features. Returns
/// whether all of them could be read.
pub(super) fn read_every_import(package: &Package) -> bool {
    let options = CompileOptions {
        condcomp: false,
        strip: false,
        validate: false,
        ..CompileOptions::default()
    };
    let run = Run {
        skips_faults: true,
        ..Run::new(package, false)
    };
    // With every branch on, the shader need not be valid.
    run.compile(&options).is_ok()
}

/// One run of the `wesl` crate.
struct Run<'p> {
    package: &'p Package,
    marks: bool,
    /// Whether a file that is missing or cannot be parsed counts as empty.
    skips_faults: bool,
    published: RefCell<Published>,
    /// Why a file was refused, which a `ResolveError` cannot carry.
    refusal: RefCell<Option<Error>>,
}

impl<'p> Run<'p> {
    fn new(package: &'p Package, marks: bool) -> Self {
        Self {
            package,
            marks,
            skips_faults: false,
            published: RefCell::default(),
            refusal: RefCell::new(None),
        }
    }

    fn compile(self, options: &CompileOptions) -> Result<TranslationUnit, Error> {
        match wesl::compile(&root(), &self, &self, options) {
            Ok(output) => Ok(output.syntax),
            Err(error) => Err(self
                .refusal
                .take()
                .unwrap_or_else(|| faults::explain(self.package, error))),
        }
    }

    /// A module that uses the anchor of each listed file. The `wesl` crate visits a real root's
    /// declarations in a random order, and would report another of several errors each time.
    fn root_module(&self) -> TranslationUnit {
        let files = self.package.files();
        let listed = files.iter().filter(|file| file.is_listed);
        let uses = listed.map(|file| {
            let anchor = Expression::TypeOrIdentifier(TypeExpression {
                path: Some(file.module.clone()),
                ident: Ident::new(ANCHOR.to_owned()),
                template_args: None,
            });
            GlobalDeclarationNode::from(GlobalDeclaration::ConstAssert(ConstAssert {
                attributes: Vec::new(),
                expression: anchor.into(),
            }))
        });
        TranslationUnit {
            global_declarations: uses.collect(),
            ..TranslationUnit::default()
        }
    }

    fn file_module(&self, path: &ModulePath) -> Result<TranslationUnit, ResolveError> {
        let not_found = || ResolveError::ModuleNotFound(path.clone(), String::new());
        let refuse = |error| {
            self.refusal.replace(Some(error));
            not_found()
        };
        let file = self.package.open(path).map_err(refuse)?;
        let file = file.ok_or_else(not_found)?;
        let tokens = Tokens::new(file.source.text());
        let parse = |text: &str| {
            text.parse::<TranslationUnit>()
                .map_err(|error| Diagnostic::from(error).with_module_path(path.clone(), None))
        };
        let mut module = if self.marks {
            parse(&marked(&file, &tokens))?
        } else {
            parse(tokens.source())?
        };
        let circle = self.published.borrow_mut().add(path, &module);
        circle.map_err(|name| refuse(faults::circle(&file, &name)))?;
        if file.is_listed {
            let names = Declarations::new(&tokens).in_order().join(", ");
            let anchor = parse(&format!("const {ANCHOR} = array({names});"))?;
            module
                .global_declarations
                .extend(anchor.global_declarations);
        }
        Ok(module)
    }
}

impl Resolver for Run<'_> {
    /// Only asked for to fill in an error, which [`faults`] words from the files.
    fn resolve_source<'a>(&'a self, _: &ModulePath) -> Result<Cow<'a, str>, ResolveError> {
        Ok(Cow::Borrowed(""))
    }

    fn resolve_module(&self, path: &ModulePath) -> Result<TranslationUnit, ResolveError> {
        if *path == root() {
            return Ok(self.root_module());
        }
        match self.file_module(path) {
            Err(_) if self.skips_faults => Ok(TranslationUnit::default()),
            module => module,
        }
    }
}

impl Mangler for Run<'_> {
    fn mangle(&self, path: &ModulePath, item: &str) -> String {
        match self.package.get(path) {
            // A name that a file declares twice is renamed twice.
            Some(file) if !item.contains(JOINER) => format!("{item}{JOINER}{}", file.index),
            _ => item.to_owned(),
        }
    }
}

/// A path that no file has.
fn root() -> ModulePath {
    ModulePath::new(PathOrigin::Absolute, vec![String::new()])
}

/// The text of `file`, with a mark on each node that is at module scope or has a condition.
fn marked(file: &File, tokens: &Tokens<'_>) -> String {
    let outer: BTreeSet<_> = nodes::at_module_scope(tokens)
        .into_iter()
        .map(|node| node.start)
        .collect();
    let conditional = nodes::conditions(tokens, 0..tokens.all().len()).into_iter();
    let mut starts = outer.clone();
    starts.extend(conditional.map(|condition| condition.node));
    let mut text = String::new();
    let mut copied = 0;
    for start in starts {
        // Only invalid text has a node inside the attributes of another.
        if tokens.start(start) < copied {
            continue;
        }
        let first = nodes::after_attributes(tokens, start);
        text += &tokens.source()[copied..tokens.start(start)];
        _ = write!(text, "@{MARK}({}, {start}) ", file.index);
        copied = tokens.start(first);
        text += &tokens.source()[tokens.start(start)..copied];
        // Some versions of the `wesl` crate would dissolve a block, and lose its mark and its scope.
        let is_statement = !outer.contains(&start)
            && matches!(tokens.text(start.saturating_sub(1)), ";" | "{" | "}");
        if is_statement && tokens.is(first, b'{') {
            text += " if true ";
        }
    }
    text + &tokens.source()[copied..]
}
