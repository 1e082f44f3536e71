//! Repeating a generated module's call, on its files or on other text, while the program runs.

use std::collections::BTreeSet;
use std::path::Path;

use vertex_pull_runtime::__private::{Template, layouts};
use vertex_pull_runtime::reflect::{GroupEntry, Override, Role};
use vertex_pull_runtime::{Layout, Shader};

use crate::compile::compiled::Compiled;
use crate::error::{Error, Faults, Subject};
use crate::help::Help as _;
use crate::reflect::host_types;
use crate::request::Request;
use crate::request::call::Call;
use crate::request::input::Input;
use crate::request::owned::{OwnedGroup, OwnedLayout};
use crate::text::source::Source;

/// What a module's `reload` and `compile` return. Generated code may be in a crate that has no `std`.
pub type Reloaded = Result<Compiled, Error>;

/// `AsRef<Path>`, for such a crate to name.
pub trait AsPath: AsRef<Path> {}
impl<T: AsRef<Path>> AsPath for T {}

/// `value.into()`, whatever traits are in scope.
pub fn owned<T>(value: impl Into<T>) -> T {
    value.into()
}

/// What is compiled in place of the module's own text.
#[derive(Clone, Copy)]
enum Text {
    /// The module's files, for `reload`.
    Edited,
    /// The text that was given to `compile`.
    Other,
}

/// A generated module keeps its call in this form. The paths start at the package root, and the
/// module's `Shader`s have the layouts and the shared groups.
impl Call {
    /// [`Self::reload`], with `wgsl` in place of all the files and texts. That text may declare its
    /// buffers in any way that the option `groups` allows.
    pub fn compile(
        mut self,
        wgsl: &str,
        root: impl AsPath,
        index: usize,
        built_in: &Shader<'_>,
        host_types: &str,
    ) -> Reloaded {
        self.inputs = vec![Input::Text {
            label: Source::INLINE.to_owned(),
            text: wgsl.to_owned(),
        }];
        self.repeat(Text::Other, root.as_ref(), index, built_in, host_types)
    }

    /// Compiles the pipeline `index` from the files under `root`.
    ///
    /// `built_in` is the module's `Shader` for that pipeline, and `host_types` describes the types
    /// that its structs were generated from. The result has the bind groups of `built_in`.
    pub fn reload(
        self,
        root: impl AsPath,
        index: usize,
        built_in: &Shader<'_>,
        host_types: &str,
    ) -> Reloaded {
        self.repeat(Text::Edited, root.as_ref(), index, built_in, host_types)
    }

    fn repeat(
        mut self,
        text: Text,
        root: &Path,
        index: usize,
        built_in: &Shader<'_>,
        host_types: &str,
    ) -> Reloaded {
        for input in &mut self.inputs {
            if let Input::File { path, .. } = input {
                *path = root.join(&path);
            }
        }
        for folder in self.requests.iter_mut().filter_map(|it| it.root.as_mut()) {
            *folder = root.join(&folder);
        }
        self.keep_placement(index, built_in);
        // The other pipelines are not linked. They only widen the entries that they share.
        let requests = self.requests.iter().map(|it| {
            it.map(
                |()| OwnedLayout::new(Layout::EMPTY),
                |()| OwnedGroup::new(built_in, 0),
            )
        });
        let mut call = Call {
            requests: requests.collect(),
            inputs: self.inputs,
        };
        let request = &mut call.requests[index];
        let accessed = request.accessed.iter_mut().map(|(_, layout)| layout);
        for (layout, known) in request
            .buffers
            .iter_mut()
            .flatten()
            .chain(accessed)
            .zip(layouts(built_in))
        {
            *layout = OwnedLayout::new(*known);
        }
        let declared = built_in
            .entries()
            .iter()
            .filter(|it| it.role() == Role::Declared);
        // A shared group that this pipeline goes without still keeps the pulled buffers out.
        let shared = request.groups.iter().map(|&(group, _)| group);
        let groups: BTreeSet<_> = declared.map(GroupEntry::group).chain(shared).collect();
        request.groups = groups
            .iter()
            .map(|&group| (group, OwnedGroup::new(built_in, group)))
            .collect();

        Compiled::new(&call, index, |pipeline, template| {
            let mut faults = Faults::default();
            let label = template.outline.label;
            let (types, remedy) = match text {
                Text::Edited => (
                    host_types::describe(pipeline, template, true),
                    "undo that change, or rebuild the program",
                ),
                Text::Other => (
                    host_types::describe_unbound(pipeline, template),
                    "declare it as the module's own shader does",
                ),
            };
            let changes = changed_bindings(template, built_in)
                .chain(changed_types(&types, host_types))
                .chain(changed_overrides(template, built_in));
            for change in changes {
                let message = format!("{label}: {change}").help(remedy);
                faults.add(Subject::Source, message);
            }
            faults.finish()
        })
    }

    /// Keeps the added bindings where `built_in` has them, so that its `Bindings` stay valid. By
    /// default their place depends on every binding that the text declares, even an unused one.
    fn keep_placement(&mut self, index: usize, built_in: &Shader<'_>) {
        let slots = layouts(built_in).len();
        let has_params = self.requests[index].params.is_some();
        let shaders = [built_in].into_iter().chain(built_in.fallback());
        let place = shaders.flat_map(Shader::entries).find_map(|it| {
            let before = match it.role() {
                Role::Buffer(slot) => slot,
                Role::Parameters if !has_params => slots.try_into().ok()?,
                _ => return None,
            };
            Some((Some(it.group()), Some(it.binding() - before)))
        });
        let Some(place) = place else { return };
        let placing = |it: &Request| (it.group, it.binding, it.groups.clone());
        let own = placing(&self.requests[index]);
        for request in self.requests.iter_mut().filter(|it| placing(it) == own) {
            (request.group, request.binding) = place;
        }
    }
}

fn changed_bindings(
    template: &Template<'_>,
    built_in: &Shader<'_>,
) -> impl Iterator<Item = String> {
    let declared = template
        .entries
        .iter()
        .filter(|it| it.role() == Role::Declared);
    let new = declared.filter(|new| {
        let mut old = built_in.group(new.group()).iter();
        !old.any(|old| old.binding() == new.binding() && old.role() == Role::Declared)
    });
    new.map(|new| {
        format!(
            "the shader now uses `{}`, at group {}, binding {}, and the generated groups have no \
             field for it, because the module lacks `all_bindings` or the binding is new",
            new.name(),
            new.group(),
            new.binding(),
        )
    })
}

/// Compares two results of [`host_types::describe`].
fn changed_types(new: &str, old: &str) -> Vec<String> {
    let changes = new.lines().filter_map(|new| {
        let (name, new) = new.split_once('\t')?;
        let old = old
            .lines()
            .find_map(|line| line.strip_prefix(name)?.strip_prefix('\t'))?;
        let (new, old) = new
            .split('\t')
            .zip(old.split('\t'))
            .find(|(new, old)| new != old)?;
        Some(format!(
            "{name} no longer fits the Rust code: it has {new}, where it had {old}"
        ))
    });
    changes.collect()
}

fn changed_overrides(template: &Template<'_>, built_in: &Shader<'_>) -> Vec<String> {
    let outline = &template.outline;
    let is_kept = |a: &Override<'_>, b: &Override<'_>| {
        (a.name(), a.key(), a.ty()) == (b.name(), b.key(), b.ty())
            && (a.has_default() || !b.has_default())
    };
    let gone = built_in
        .overrides()
        .iter()
        .filter(|old| !outline.overrides.iter().any(|new| is_kept(new, old)));
    let needed = outline.overrides.iter().filter(|new| {
        !new.has_default()
            && built_in
                .overrides()
                .iter()
                .all(|old| old.name() != new.name())
    });
    let mut changes: Vec<_> = gone
        .chain(needed)
        .map(|it| {
            format!(
                "the override `{}` no longer fits the generated `Overrides`",
                it.name()
            )
        })
        .collect();
    if built_in
        .workgroup_size()
        .is_some_and(|old| outline.workgroup_size != Some(old))
    {
        changes.push("the workgroup size is no longer the generated `WORKGROUP_SIZE`".to_owned());
    }
    changes
}
