//! The values that options take, apart from numbers and names.

use vertex_pull_runtime::__private::Loaded;
use vertex_pull_runtime::reflect::Stages;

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
    /// What it finds there.
    pub loaded: Loaded,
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
