//! The options that hold no layout and no type.

use std::collections::BTreeSet;
use std::path::PathBuf;

use vertex_pull_runtime::Fetch;
use vertex_pull_runtime::reflect::Stages;

use crate::request::default_value::DefaultValue;

/// The documentation of `pull_shader!` explains each field.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, clippy::struct_excessive_bools)]
pub struct Settings {
    pub entry: Option<String>,
    pub fragment: Fragment,
    pub compute: Option<String>,
    pub task: Option<String>,
    pub mesh: Option<String>,
    pub group: Option<u32>,
    pub binding: Option<u32>,
    pub params: Option<(u32, u32)>,
    pub fetch: Option<Fetch>,
    pub fallback: Option<Fetch>,
    pub exact_widths: bool,
    pub first_index: bool,
    pub base_offsets: bool,
    pub texture_builtins: bool,
    pub all_bindings: bool,
    pub features: Option<BTreeSet<String>>,
    pub root: Option<PathBuf>,
    /// Each with the name of a binding.
    pub adjustments: Vec<(String, Adjustment)>,
    pub merge_instances: Option<u32>,
    /// Each with the name of an input, or of an accessor's member.
    pub defaults: Vec<(String, DefaultValue)>,
    /// `load(function = slot(n))` and `load(function = indices(n))`.
    pub slot_loads: Vec<(String, SlotLoad)>,
}

impl Settings {
    /// The settings of a pipeline, completed by the `outer` ones that apply to all pipelines.
    pub(crate) fn within(self, outer: &Self) -> Self {
        // An outer entry point is no use to a pipeline of another kind.
        let is_mesh = self.mesh.is_some() || self.task.is_some();
        let is_compute = self.compute.is_some();
        let is_vertex = self.entry.is_some();
        let renders = is_vertex || is_mesh || self.fragment != Fragment::All;
        let unless = |ruled_out: bool, name: &Option<String>| name.clone().filter(|_| !ruled_out);
        Self {
            merge_instances: self
                .merge_instances
                .or(outer.merge_instances.filter(|_| !is_compute && !is_mesh)),
            defaults: overriding(self.defaults, &outer.defaults),
            slot_loads: overriding(self.slot_loads, &outer.slot_loads),
            entry: self.entry.or(unless(is_compute || is_mesh, &outer.entry)),
            fragment: match self.fragment {
                Fragment::All if !is_compute => outer.fragment.clone(),
                own => own,
            },
            compute: self.compute.or(unless(renders, &outer.compute)),
            task: self.task.or(unless(is_compute || is_vertex, &outer.task)),
            mesh: self.mesh.or(unless(is_compute || is_vertex, &outer.mesh)),
            group: self.group.or(outer.group),
            binding: self.binding.or(outer.binding),
            params: self.params.or(outer.params),
            fetch: self.fetch.or(outer.fetch),
            fallback: self.fallback.or(outer
                .fallback
                .filter(|&fallback| Some(fallback) != self.fetch)),
            exact_widths: self.exact_widths || outer.exact_widths,
            first_index: self.first_index || outer.first_index,
            base_offsets: self.base_offsets || outer.base_offsets,
            texture_builtins: self.texture_builtins || outer.texture_builtins,
            all_bindings: self.all_bindings || outer.all_bindings,
            features: self.features.or_else(|| outer.features.clone()),
            root: self.root.or_else(|| outer.root.clone()),
            adjustments: [outer.adjustments.clone(), self.adjustments].concat(),
        }
    }

    /// Whether the shader or its fallback has this fetch.
    #[cfg(feature = "rust")]
    pub(crate) fn may_fetch(&self, fetch: Fetch) -> bool {
        self.fetch.unwrap_or_default() == fetch || self.fallback == Some(fetch)
    }

    /// The stages that the option `visibility` gives for `name`.
    pub(crate) fn added_stages(&self, name: &str) -> Stages {
        let stages = self
            .adjustments
            .iter()
            .filter_map(|(named, adjustment)| match adjustment {
                Adjustment::Visibility(stages) if named == name => Some(*stages),
                _ => None,
            });
        stages.fold(Stages::NONE, Stages::union)
    }
}

/// The items of `outer` whose names `own` does not have, then `own`.
fn overriding<T: Clone>(own: Vec<(String, T)>, outer: &[(String, T)]) -> Vec<(String, T)> {
    let is_kept = |outer: &&(String, T)| own.iter().all(|own| own.0 != outer.0);
    let mut all: Vec<_> = outer.iter().filter(is_kept).cloned().collect();
    all.extend(own);
    all
}

/// Which fragment entry points the layouts serve.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Fragment {
    /// Every one in the file.
    #[default]
    All,
    /// This one.
    Named(String),
    /// None: the pipeline only writes depth, or its fragment stage is in another module.
    None,
}

/// What a placeholder loads from a buffer that has a slot already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SlotLoad {
    /// The slot.
    pub slot: u32,
    /// Whether it loads the indices of the pool in that slot, and not the elements.
    pub reads_indices: bool,
}

/// The placeholder functions that share one buffer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Accessors {
    /// The one that loads.
    pub load: Option<String>,
    /// The one that stores.
    pub store: Option<String>,
}

impl Accessors {
    pub(crate) fn functions(&self) -> impl Iterator<Item = &str> {
        [&self.load, &self.store]
            .into_iter()
            .flatten()
            .map(String::as_str)
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.functions().any(|function| function == name)
    }
}

/// What WGSL cannot say about a binding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adjustment {
    /// The buffer is bound with a dynamic offset.
    DynamicOffset,
    /// The texture is not filterable, or the sampler does not filter.
    Unfilterable,
    /// The texture is filterable, or the sampler filters.
    Filterable,
    /// These stages see the binding, or the accessor's buffer, too.
    Visibility(Stages),
    /// The binding array, which the shader gives no length, has this many elements.
    ArrayLength(u32),
}
