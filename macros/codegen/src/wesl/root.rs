//! The folder that `package::` means, and the files in it.

use std::fs;
use std::path::{self, Component, Path, PathBuf};

use toml::de::DeTable;

use crate::analysis::diagnostic;
use crate::error::{Error, Subject};
use crate::help::Help as _;
use crate::help::nearest::nearest;
use crate::text::source::Source;
use crate::text::tokens::Tokens;
use crate::text::wesl::is_path_separator;

/// What an imported file may end in.
const EXTENSIONS: [&str; 2] = ["wesl", "wgsl"];
const MANIFEST: &str = "wesl.toml";

pub(super) struct Root {
    pub(super) path: PathBuf,
    /// What the labels of its files start with.
    pub(super) label: String,
    /// The `wesl.toml` that was read.
    pub(super) manifest: Option<PathBuf>,
}

impl Root {
    /// The folder `given`, or else the one that the nearest `wesl.toml` names, or else that of the
    /// last listed file. Text alone has no root, and a shader without a `::` needs none.
    pub(super) fn find(
        listed: &Source,
        tokens: &Tokens<'_>,
        given: Option<&Path>,
    ) -> Result<Option<Self>, Error> {
        if given.is_some_and(|path| !path.join(".").is_dir()) {
            let message = format!("{}: `root` names no folder", listed.label())
                .help("give the folder that `package::` means, from the package root");
            return Err(Error::new(Subject::Option("root"), message));
        }
        if !(0..tokens.all().len()).any(|index| is_path_separator(tokens, index)) {
            return Ok(None);
        }
        match (listed.split().iter().rev().find_map(Self::around), given) {
            (Some(main), Some(path)) => Ok(Some(main.moved_to(path))),
            (Some(main), None) => main.by_manifest().map(Some),
            (None, given) => Ok(given.map(|path| Self {
                path: path.to_owned(),
                label: String::new(),
                manifest: None,
            })),
        }
    }

    fn around(file: &Source) -> Option<Self> {
        let label = file.label();
        let name = label.rfind(['/', '\\']).map_or(0, |slash| slash + 1);
        Some(Self {
            path: file.files().first()?.parent()?.to_owned(),
            label: label[..name].to_owned(),
            manifest: None,
        })
    }

    /// The folder at `path`. Its label goes the way from this folder, so it names no machine's path.
    fn moved_to(&self, path: &Path) -> Self {
        let from = absolute(&self.path);
        let to = absolute(path);
        let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
        let mut label = PathBuf::from(&self.label);
        label.extend(from.iter().skip(shared).map(|_| Component::ParentDir));
        label.extend(to.iter().skip(shared));
        let label = shortest(&label);
        let parts = label.iter().map(|part| part.to_string_lossy());
        let parts = parts.map(|part| part.trim_end_matches('/').to_owned() + "/");
        Self {
            path: path.to_owned(),
            label: parts.collect(),
            manifest: None,
        }
    }

    /// The root for a main file in this folder.
    fn by_manifest(self) -> Result<Self, Error> {
        let start = absolute(&self.path);
        let holding = |name| start.ancestors().find(|folder| folder.join(name).is_file());
        let Some(folder) = holding(MANIFEST) else {
            return Ok(self);
        };
        let manifest = folder.join(MANIFEST);
        let mut source = Source::default();
        source.push_file(&(self.moved_to(folder).label + MANIFEST), &manifest)?;
        let named = named_root(&source)?;
        let path = shortest(&folder.join(&named));
        // A vendored crate must not take the shaders of the project around it for its own.
        let is_foreign = holding("Cargo.toml").is_some_and(|krate| !folder.starts_with(krate));
        let root = if is_foreign && !start.starts_with(&path) {
            self
        } else if path.is_dir() {
            self.moved_to(&path)
        } else {
            let message = format!("{}: the root `{named}` is no folder", source.label())
                .help("set `root` to the shaders' folder. `root = \".\"` is this file's folder");
            return Err(Error::in_source(message));
        };
        Ok(Self {
            manifest: Some(manifest),
            ..root
        })
    }

    /// The files that `module` may be, as paths from this folder.
    pub(super) fn files_of(&self, module: &[&str]) -> Vec<String> {
        let names = EXTENSIONS.map(|extension| format!("{}.{extension}", stem(module)));
        let exists = |name: &String| self.path.join(name).is_file();
        names.into_iter().filter(exists).collect()
    }

    /// The words between `package::` and a declaration of the file at `path`, if the file is in
    /// this folder. A file that is here only through a link goes by that link.
    pub(super) fn module_of(&self, path: &Path) -> Option<Vec<String>> {
        let real = |path: &Path| absolute(path).canonicalize().ok();
        let under = |root: &Path, file: &Path| {
            let stem = file.strip_prefix(root).ok()?.with_extension("");
            let words = stem.iter().map(|word| word.to_string_lossy().into_owned());
            Some(words.collect::<Vec<_>>())
        };
        let module = under(&real(&self.path)?, &real(path)?)
            .or_else(|| under(&absolute(&self.path), &absolute(path)))?;
        Some(if module == ["package"] {
            vec![]
        } else {
            module
        })
    }

    /// That `module` has no file, and the remedy.
    pub(super) fn missing(&self, module: &[&str]) -> String {
        let stem = stem(module);
        let remedy = match self.nearest(&stem) {
            _ if module.is_empty() => {
                "name both the file and the declaration, as in `package::lights::Light`".to_owned()
            }
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => {
                "check the path. If `package::` is another folder, name that folder as `root`, \
                     in the options or in a `wesl.toml`"
                    .to_owned()
            }
        };
        let label = &self.label;
        format!("there is no file {label}{stem}.wesl or {label}{stem}.wgsl").help(remedy)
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

/// The `root` of a `wesl.toml`. Earlier drafts of the format had it outside `[package]`.
fn named_root(manifest: &Source) -> Result<String, Error> {
    let fault = |bytes, problem: &str| {
        let remedy = "the file is TOML, with a line such as `root = \"shaders\"` under `[package]`";
        diagnostic::at(manifest, bytes, &problem.help(remedy))
    };
    let table = DeTable::parse(manifest.text())
        .map_err(|error| fault(error.span().unwrap_or_default(), error.message()))?
        .into_inner();
    let in_package = table.get("package").and_then(|it| it.get_ref().get("root"));
    let Some(root) = in_package.or(table.get("root")) else {
        return Ok("shaders".to_owned());
    };
    let text = root.get_ref().as_str().map(str::to_owned);
    text.ok_or_else(|| fault(root.span(), "`root` is not a string"))
}

/// `lights/point` for `package::lights::point`.
fn stem(module: &[&str]) -> String {
    match module {
        [] => "package".to_owned(),
        words => words.join("/"),
    }
}

fn absolute(path: &Path) -> PathBuf {
    // The folder of a bare file name is empty, which only resolves with the dot.
    shortest(&path::absolute(Path::new(".").join(path)).unwrap_or_default())
}

/// `a/c` for `./a/b/../c`.
fn shortest(path: &Path) -> PathBuf {
    let mut short = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if short.file_name().is_some() => _ = short.pop(),
            _ => short.push(part),
        }
    }
    short
}
