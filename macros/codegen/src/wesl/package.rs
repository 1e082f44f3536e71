//! The files of a shader: those that the call lists, and those that are imported.

use std::cell::{Cell, RefCell};
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use wesl::syntax::{ModulePath, PathOrigin};

use crate::analysis::depth;
use crate::error::Error;
use crate::help::Help as _;
use crate::source::Source;
use crate::suggest::nearest;
use crate::text::tokens::Tokens;

/// The stack that the `wesl` crate runs on, in bytes. It recurses where naga does, with smaller
/// frames, so the files together may be as deep as naga could take on this stack.
pub(super) const STACK: usize = 64 << 20;

/// What an imported file may end in. The first that exists is taken.
const EXTENSIONS: [&str; 2] = ["wesl", "wgsl"];

/// A file, or text that stands in for one.
pub(super) struct File {
    /// Its position among the files of the package.
    pub(super) index: usize,
    pub(super) module: ModulePath,
    pub(super) source: Source,
    /// Whether the call names it. Such a file is kept whole.
    pub(super) is_listed: bool,
}

pub(super) struct Package {
    /// What `package::` means. Text alone has no folder.
    folder: Option<Folder>,
    files: RefCell<Vec<Rc<File>>>,
    stack_needed: Cell<usize>,
}

struct Folder {
    path: PathBuf,
    /// What the labels of its files start with.
    label: String,
}

impl Package {
    pub(super) fn new(listed: &Source) -> Result<Self, Error> {
        let parts = listed.split();
        let package = Self {
            folder: parts.iter().rev().find_map(Folder::around),
            files: RefCell::default(),
            stack_needed: Cell::new(0),
        };
        for (index, source) in parts.into_iter().enumerate() {
            let module = package
                .folder
                .as_ref()
                .zip(source.files().first())
                .and_then(|(folder, path)| folder.module_of(path))
                .filter(|module| package.get(module).is_none());
            // No import can spell a number.
            let unnamed = || ModulePath::new(PathOrigin::Absolute, vec![index.to_string()]);
            package.add(module.unwrap_or_else(unnamed), source, true)?;
        }
        Ok(package)
    }

    /// Every file that has been read so far, the listed ones first.
    pub(super) fn files(&self) -> Vec<Rc<File>> {
        self.files.borrow().clone()
    }

    /// The file of `module`, if it has been read.
    pub(super) fn get(&self, module: &ModulePath) -> Option<Rc<File>> {
        let files = self.files.borrow();
        files.iter().find(|file| file.module == *module).cloned()
    }

    /// The file of `module`, or `None` if there is no such file.
    pub(super) fn open(&self, module: &ModulePath) -> Result<Option<Rc<File>>, Error> {
        if let Some(file) = self.get(module) {
            return Ok(Some(file));
        }
        let Some(folder) = &self.folder else {
            return Ok(None);
        };
        let Some(name) = folder.find(module) else {
            return Ok(None);
        };
        let mut source = Source::default();
        source.push_file(&format!("{}{name}", folder.label), &folder.path.join(name))?;
        self.add(module.clone(), source, false).map(Some)
    }

    /// Why [`Self::open`] found no file, and the remedy.
    pub(super) fn why_missing(&self, module: &ModulePath) -> String {
        let Some(folder) = &self.folder else {
            return "this shader is given as text, so it has no folder to import from"
                .help("give the shader as a file");
        };
        if let PathOrigin::Package(name) = &module.origin {
            return format!("`{name}` is not imported here, and other packages cannot be imported")
                .help("start the path with `package::` or `super::`");
        }
        let stem = stem(module);
        let remedy = match folder.nearest(&stem) {
            _ if module.components.is_empty() => "name both the file and the declaration, as in \
                                                  `package::lights::Light`"
                .to_owned(),
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => {
                "check the path. `package::` is the folder of the shader's last file".to_owned()
            }
        };
        let label = &folder.label;
        format!("there is no file {label}{stem}.wesl or {label}{stem}.wgsl").help(remedy)
    }

    fn add(&self, module: ModulePath, source: Source, is_listed: bool) -> Result<Rc<File>, Error> {
        let stack = depth::stack_for(&source, &Tokens::new(source.text()))?;
        self.stack_needed
            .set(self.stack_needed.get() + stack.unwrap_or(0));
        if self.stack_needed.get() > STACK {
            return Err(Error::in_source(
                format!(
                    "{}: with this file, the shader is too large for the `wesl` crate",
                    source.label()
                )
                .help(
                    "split its longest expressions and `else if` chains, or leave out declarations",
                ),
            ));
        }
        let mut files = self.files.borrow_mut();
        let file = Rc::new(File {
            index: files.len(),
            module,
            source,
            is_listed,
        });
        files.push(Rc::clone(&file));
        Ok(file)
    }
}

impl Folder {
    fn around(file: &Source) -> Option<Self> {
        let label = file.label();
        let name = label.rfind(['/', '\\']).map_or(0, |slash| slash + 1);
        Some(Self {
            path: file.files().first()?.parent()?.to_owned(),
            label: label[..name].to_owned(),
        })
    }

    /// The path of the file of `module`, from this folder.
    fn find(&self, module: &ModulePath) -> Option<String> {
        let names = EXTENSIONS.map(|extension| format!("{}.{extension}", stem(module)));
        let exists = |name: &String| module.origin.is_absolute() && self.path.join(name).is_file();
        names.into_iter().find(exists)
    }

    /// The module that an import reaches the file at `path` by, if there is one.
    fn module_of(&self, path: &Path) -> Option<ModulePath> {
        // The folder of a bare file name is empty, which only resolves with the dot.
        let resolved = |folder: &Path| folder.join(".").canonicalize().ok();
        let path = resolved(path.parent()?)?.join(path.file_name()?);
        let relative = path.strip_prefix(resolved(&self.path)?).ok()?;
        let stem = relative.with_extension("");
        let parts = stem.iter().map(|part| part.to_str().map(str::to_owned));
        let mut components: Vec<_> = parts.collect::<Option<_>>()?;
        if components == ["package"] {
            components.clear();
        }
        let module = ModulePath::new(PathOrigin::Absolute, components);
        (Path::new(&self.find(&module)?) == relative).then_some(module)
    }

    /// The name of a shader beside the missing file `stem` that is spelled almost the same.
    fn nearest(&self, stem: &str) -> Option<String> {
        let (folder, name) = stem.rsplit_once('/').unwrap_or((".", stem));
        let entries = fs::read_dir(self.path.join(folder)).ok()?;
        let files = entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
        let files: Vec<_> = files.collect();
        let mut stems: Vec<_> = files
            .iter()
            .filter_map(|file| file.rsplit_once('.'))
            .filter(|(_, extension)| EXTENSIONS.contains(extension))
            .map(|(stem, _)| stem)
            .collect();
        stems.sort_unstable();
        nearest(name, &stems).map(str::to_owned)
    }
}

/// `lights/point` for `package::lights::point`.
fn stem(module: &ModulePath) -> String {
    match module.components.as_slice() {
        [] => "package".to_owned(),
        components => components.join("/"),
    }
}
