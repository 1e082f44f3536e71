//! What one call asks for, whichever front end it came through.
//!
//! The macro's parser, `Options` and the builders of `build` only fill a [`Request`].

pub(crate) mod call;
pub(crate) mod default_value;
pub(crate) mod input;
#[cfg(any(feature = "build", feature = "compile"))]
pub(crate) mod options;
#[cfg(any(feature = "build", feature = "compile"))]
pub(crate) mod owned;
pub(crate) mod values;

use std::collections::BTreeSet;
use std::path::PathBuf;

use vertex_pull_runtime::Fetch;
use vertex_pull_runtime::reflect::Stages;

use default_value::DefaultValue;
use values::{Accessors, Adjustment, Fragment, SlotLoad};

/// Calls the macro `$then` with each field of [`Request`] that holds no layout and no shader.
///
/// A line here is all that an option needs for `pipelines` to inherit it, and for `reload` to keep it.
macro_rules! with_options {
    ($then:ident) => {
        $then! {
            /// The name in `pipelines`, if the call has that option.
            name: Option<String>,
            /// Whether the buffers are the outer ones, which only a pipeline that reads them takes.
            inherits_buffers: bool,
            entry: Option<String>,
            fragment: Fragment,
            compute: Option<String>,
            task: Option<String>,
            mesh: Option<String>,
            group: Option<u32>,
            binding: Option<u32>,
            params: Option<(u32, u32)>,
            fetch: Option<Fetch>,
            fallback: Option<Fetch>,
            exact_widths: bool,
            first_index: bool,
            base_offsets: bool,
            texture_builtins: bool,
            all_bindings: bool,
            features: Option<BTreeSet<String>>,
            root: Option<PathBuf>,
            /// Each with the name of a binding.
            adjustments: Vec<(String, Adjustment)>,
            merge_instances: Option<u32>,
            merge_placements: Option<u32>,
            /// Each with the name of an input, or of an accessor's member.
            defaults: Vec<(String, DefaultValue)>,
            /// `load(function = slot(n))`, and the loads of a pool's numbers, such as `indices(n)`.
            slot_loads: Vec<(String, SlotLoad)>,
        }
    };
}
#[cfg(feature = "rust")]
pub(crate) use with_options;

macro_rules! declare_request {
    ($($(#[$doc:meta])* $option:ident: $ty:ty,)*) => {
        /// The options of one pipeline. The documentation of `pull_shader!` explains each.
        ///
        /// `L` is a layout and `G` is another shader, as the front end has them: values, or Rust
        /// tokens. A template depends on neither, so the transforms see `()` for both.
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[expect(missing_docs)]
        pub struct Request<L = (), G = ()> {
            /// The vertex buffers, unless they are the types that are named like the input structs.
            pub buffers: Option<Vec<L>>,
            /// The slots after the vertex buffers.
            pub accessed: Vec<(Accessors, L)>,
            /// The bind groups that take their layout from another shader, by index.
            pub groups: Vec<(u32, G)>,
            $($(#[$doc])* pub $option: $ty,)*
        }

        impl<L, G> Default for Request<L, G> {
            fn default() -> Self {
                Self {
                    buffers: None,
                    accessed: Vec::new(),
                    groups: Vec::new(),
                    $($option: Default::default(),)*
                }
            }
        }

        impl<L, G> Request<L, G> {
            /// The same request, with each layout and each shader in another form.
            pub(crate) fn map<M, H>(
                &self,
                layout: impl Fn(&L) -> M,
                group: impl Fn(&G) -> H,
            ) -> Request<M, H> {
                let accessed = self.accessed.iter();
                Request {
                    buffers: self.buffers.as_ref().map(|all| all.iter().map(&layout).collect()),
                    accessed: accessed.map(|(names, it)| (names.clone(), layout(it))).collect(),
                    groups: self.groups.iter().map(|(index, it)| (*index, group(it))).collect(),
                    $($option: self.$option.clone(),)*
                }
            }
        }

        impl<L, G> Inherit for Request<L, G> {
            fn inherit(self, outer: Self) -> Self {
                Self {
                    buffers: self.buffers.inherit(outer.buffers),
                    accessed: self.accessed.inherit(outer.accessed),
                    groups: self.groups.inherit(outer.groups),
                    $($option: self.$option.inherit(outer.$option),)*
                }
            }
        }
    };
}
with_options!(declare_request);

impl<L, G> Request<L, G> {
    /// The options of one of `pipelines`, completed by the `outer` ones that apply to all.
    fn within(mut self, mut outer: Self) -> Self {
        // An outer entry point is no use to a pipeline of another kind.
        let is_mesh = self.mesh.is_some() || self.task.is_some();
        let is_compute = self.compute.is_some();
        let is_vertex = self.entry.is_some();
        if is_compute || is_mesh {
            outer.entry = None;
            outer.merge_instances = None;
            outer.merge_placements = None;
        }
        if is_compute || is_vertex {
            outer.task = None;
            outer.mesh = None;
        }
        if is_compute {
            outer.fragment = Fragment::All;
        }
        if is_vertex || is_mesh || self.fragment != Fragment::All {
            outer.compute = None;
        }
        outer.fallback.take_if(|it| Some(*it) == self.fetch);

        // An item of the pipeline's own replaces the outer item of that name.
        let is_own = |function: &str| {
            self.accessed.iter().any(|own| own.0.has(function))
                || self.slot_loads.iter().any(|own| own.0 == function)
        };
        outer.accessed.retain(|it| !it.0.functions().any(is_own));
        outer.slot_loads.retain(|it| !is_own(&it.0));
        outer
            .defaults
            .retain(|it| self.defaults.iter().all(|own| own.0 != it.0));
        outer
            .groups
            .retain(|it| self.groups.iter().all(|own| own.0 != it.0));

        self.inherits_buffers = self.buffers.is_none();
        self.inherit(outer)
    }

    /// The fetch of the shader, and then that of its fallback.
    pub(crate) fn fetches(&self) -> impl Iterator<Item = Fetch> {
        [self.fetch.unwrap_or_default()]
            .into_iter()
            .chain(self.fallback)
    }

    /// Whether the shader or its fallback has this fetch.
    #[cfg(feature = "rust")]
    pub(crate) fn may_fetch(&self, fetch: Fetch) -> bool {
        self.fetches().any(|it| it == fetch)
    }

    /// Whether many instances or placements are drawn as one instance under this fetch.
    pub(crate) fn merges_with(&self, fetch: Fetch) -> bool {
        fetch != Fetch::Native && self.merge_instances.or(self.merge_placements).is_some()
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

/// How a pipeline's own value of an option combines with the value that applies to all pipelines.
trait Inherit {
    fn inherit(self, outer: Self) -> Self;
}

impl Inherit for bool {
    fn inherit(self, outer: Self) -> Self {
        self || outer
    }
}

impl<T> Inherit for Option<T> {
    fn inherit(self, outer: Self) -> Self {
        self.or(outer)
    }
}

impl<T> Inherit for Vec<T> {
    fn inherit(self, outer: Self) -> Self {
        outer.into_iter().chain(self).collect()
    }
}

impl Inherit for Fragment {
    fn inherit(self, outer: Self) -> Self {
        if self == Self::All { outer } else { self }
    }
}
