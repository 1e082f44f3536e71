//! The files of a shader, and the declaration that a path leads to.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use bumpalo::Bump;

use super::code::Code;
use super::file::{File, Meaning, Module, Node};
use super::nodes;
use super::root::Root;
use crate::error::Error;
use crate::help::Help as _;
use crate::help::nearest::nearest;
use crate::text::source::Source;
use crate::text::tokens::Tokens;
use crate::text::wesl::declares;

/// A node at module scope of one of the files.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Global {
    pub(super) file: usize,
    pub(super) node: usize,
}

pub(super) struct Package<'a> {
    arena: &'a Bump,
    features: &'a BTreeSet<String>,
    root: Option<Root>,
    /// Every file that has been read so far, the listed ones first.
    pub(super) files: Vec<Rc<File<'a>>>,
    /// How many files the call lists. Those are kept whole.
    pub(super) listed: usize,
    /// Whether no file was refused. The features of such a file are not known.
    pub(super) has_read_all: bool,
    by_module: HashMap<Module<'a>, usize>,
    /// With links resolved, so that a file with two paths is one file.
    by_real_path: HashMap<PathBuf, usize>,
    /// Each path that a file was reached by.
    paths: BTreeSet<PathBuf>,
}

impl<'a> Package<'a> {
    pub(super) fn new(
        arena: &'a Bump,
        listed: &Source,
        root: Option<Root>,
        features: &'a BTreeSet<String>,
    ) -> Result<Self, Error> {
        let mut package = Self {
            arena,
            features,
            paths: root.iter().filter_map(|it| it.manifest.clone()).collect(),
            root,
            files: Vec::new(),
            listed: listed.parts().len(),
            has_read_all: true,
            by_module: HashMap::new(),
            by_real_path: HashMap::new(),
        };
        package.paths.extend(listed.files().iter().cloned());
        for source in listed.split() {
            package.add(source)?;
        }
        Ok(package)
    }

    pub(super) fn file(&self, index: usize) -> &File<'a> {
        &self.files[index]
    }

    pub(super) fn is_listed(&self, file: usize) -> bool {
        file < self.listed
    }

    pub(super) fn node(&self, global: Global) -> &Node {
        &self.files[global.file].nodes[global.node]
    }

    /// The code of a declaration, and the token of its name.
    pub(super) fn site(&self, global: Global) -> (&Code<'a>, usize) {
        let node = self.node(global);
        let token = node.name.unwrap_or(node.tokens.start);
        (&self.files[global.file].code, token)
    }

    pub(super) fn name_of(&self, global: Global) -> &'a str {
        let (code, token) = self.site(global);
        code.tokens.text(token)
    }

    /// The files whose change may change the shader.
    pub(super) fn into_paths(self) -> BTreeSet<PathBuf> {
        self.paths
    }

    /// The declaration at `path`, which is written in the file `from`.
    pub(super) fn resolve(&mut self, mut from: usize, path: &[usize]) -> Result<Global, Error> {
        let mut path = path.to_vec();
        let mut followed = HashSet::new();
        loop {
            let user = Rc::clone(&self.files[from]);
            let code = &user.code;
            let mut module = absolute(&user, code, &path)?;
            let name = module.pop().unwrap_or_default();
            let last = path[path.len() - 1];
            let at_module = |message: String| code.fault(path[path.len() - 2], &message);
            let file = self.open(&module, at_module)?;
            let label = self.files[file].code.source.label();
            let Some(found) = self.files[file].names.get(name) else {
                return Err(code.fault(last, &undeclared(&self.files[file], name)));
            };
            let is_visible = found.is_visible || file == from;
            let message = match &found.meaning {
                &Meaning::Declared(node) if is_visible => return Ok(Global { file, node }),
                Meaning::Declared(_) => format!("`{name}` is private to {label}")
                    .help("remove the `private` from its declaration"),
                Meaning::Imported(_) if !is_visible => format!("{label} only imports `{name}`")
                    .help(format!(
                        "import `{name}` from the file that declares it, or write \
                         `@publish import` in {label}"
                    )),
                Meaning::Imported(next) if followed.insert((file, name)) => {
                    path.clone_from(next);
                    from = file;
                    continue;
                }
                Meaning::Imported(_) => format!("the imports of `{name}` form a cycle")
                    .help(format!("import `{name}` from the file that declares it")),
            };
            return Err(code.fault(last, &message));
        }
    }

    /// The index of the file of `module`. `placed` says where a wrong path is written.
    pub(super) fn open(
        &mut self,
        module: &[&'a str],
        placed: impl Fn(String) -> Error,
    ) -> Result<usize, Error> {
        if let Some(&index) = self.by_module.get(module) {
            return Ok(index);
        }
        let Some(root) = &self.root else {
            return Err(placed(
                "this shader is given as text, so it has no folder to import from"
                    .help("give the shader as a file, or name the folder as `root`"),
            ));
        };
        let folder = &root.label;
        let name = match root.files_of(module).as_slice() {
            [] => return Err(placed(root.missing(module))),
            [name] => name.clone(),
            // Cargo cannot watch for a new file, so neither may take over from the other.
            [first, second, ..] => {
                return Err(placed(
                    format!("this path means both {folder}{first} and {folder}{second}")
                        .help("remove or rename one of the two files"),
                ));
            }
        };
        let path = root.path.join(&name);
        self.paths.insert(path.clone());
        let index = if let Some(&index) = self.by_real_path.get(&real(&path)) {
            index
        } else {
            let mut source = Source::default();
            let read = source.push_file(&format!("{folder}{name}"), &path);
            let added = read.and_then(|()| self.add(source));
            self.has_read_all &= added.is_ok();
            added?
        };
        self.by_module.insert(module.to_vec(), index);
        Ok(index)
    }

    fn add(&mut self, source: Source) -> Result<usize, Error> {
        let index = self.files.len();
        let path = source.files().first().cloned();
        let module = match (&self.root, &path) {
            (Some(root), Some(path)) => root.module_of(path).map(|words| {
                let words = words.iter();
                words.map(|word| &*self.arena.alloc_str(word)).collect()
            }),
            // Text counts as a file in the root.
            _ => Some(vec![""]),
        };
        let file = File::new(self.arena, source, module, self.features)?;
        self.files.push(Rc::new(file));
        self.by_real_path.extend(path.map(|it| (real(&it), index)));
        Ok(index)
    }
}

/// The words of `path` as they would follow `package::`. `code` is that of `file`.
pub(super) fn absolute<'a>(
    file: &File<'a>,
    code: &Code<'a>,
    path: &[usize],
) -> Result<Module<'a>, Error> {
    let words: Vec<_> = path.iter().map(|&word| code.tokens.text(word)).collect();
    let steps = words.iter().take_while(|&&word| word == "super").count();
    let module = file.module.as_ref();
    let parent = module.and_then(|module| module.get(..module.len().checked_sub(steps)?));
    let message = match (words[0], parent) {
        ("package", _) if words.len() > 1 => return Ok(words[1..].to_vec()),
        ("super", Some(parent)) if words.len() > steps => {
            return Ok([parent, &words[steps..]].concat());
        }
        ("super", _) => "this path leaves the folder that `package::` means".help(
            "name a folder that holds both files as `root`, in the options or in a `wesl.toml`",
        ),
        (first, _) => format!("`{first}` would be another package, and those cannot be imported")
            .help(format!(
                "for a file of this package, write `package::{first}`"
            )),
    };
    Err(code.fault(path[0], &message))
}

fn undeclared(file: &File<'_>, name: &str) -> String {
    let label = file.code.source.label();
    let mut known: Vec<_> = file.names.keys().copied().collect();
    known.sort_unstable();
    let declarations = |tokens: &Tokens<'_>| {
        let keywords = (0..tokens.all().len()).filter(|&index| declares(tokens, index));
        let names = keywords.map(|keyword| tokens.text(nodes::name(tokens, keyword)));
        names.filter(|&declared| declared == name).count()
    };
    match nearest(name, &known) {
        _ if declarations(&file.written.tokens) > declarations(&file.code.tokens) => {
            format!("an `@if` in {label} turns `{name}` off")
                .help("name its feature in `features`, or put the same `@if` on each use")
        }
        Some(nearest) => {
            format!("{label} declares no `{name}`").help(format!("did you mean `{nearest}`?"))
        }
        None => format!("{label} declares no `{name}`").help("check the name, and the path"),
    }
}

fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}
