//! What one call asks for, whichever front end it came through.

use vertex_pull_runtime::Fetch;
use vertex_pull_runtime::reflect::Stages;

/// The options of one call. `L` is a layout as the front end has it: a value, or Rust tokens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request<L> {
    /// The options that hold no layout.
    pub settings: Settings,
    /// The vertex buffers, unless they are the types that are named like the input structs.
    pub buffers: Option<Vec<L>>,
    /// The slots after the vertex buffers.
    pub accessed: Vec<(Accessors, L)>,
}

impl<L> Default for Request<L> {
    fn default() -> Self {
        Self {
            settings: Settings::default(),
            buffers: None,
            accessed: Vec::new(),
        }
    }
}

impl<L> Request<L> {
    /// The same request, with each layout in another form.
    pub fn map<'a, M>(&'a self, mut convert: impl FnMut(&'a L) -> M) -> Request<M> {
        let buffers = self.buffers.as_ref();
        let accessed = self.accessed.iter();
        Request {
            settings: self.settings.clone(),
            buffers: buffers.map(|buffers| buffers.iter().map(&mut convert).collect()),
            accessed: accessed
                .map(|(names, layout)| (names.clone(), convert(layout)))
                .collect(),
        }
    }
}

/// The options that hold no layout. The documentation of `pull_shader!` explains each.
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
    pub fetch: Fetch,
    pub fallback: Option<Fetch>,
    pub exact_widths: bool,
    pub first_index: bool,
    pub base_offsets: bool,
    pub texture_builtins: bool,
    /// Each with the name of a binding.
    pub adjustments: Vec<(String, Adjustment)>,
}

impl Settings {
    /// Whether the shader or its fallback has this fetch.
    #[cfg(feature = "rust")]
    pub(crate) fn may_fetch(&self, fetch: Fetch) -> bool {
        self.fetch == fetch || self.fallback == Some(fetch)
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

/// The placeholder functions that share one buffer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Accessors {
    /// The one that loads.
    pub load: Option<String>,
    /// The one that stores.
    pub store: Option<String>,
}

impl Accessors {
    pub(crate) fn has(&self, name: &str) -> bool {
        [&self.load, &self.store]
            .into_iter()
            .flatten()
            .any(|function| function == name)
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
