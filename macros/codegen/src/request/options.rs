//! The options of `compile` and of build scripts.

use std::path::PathBuf;

use vertex_pull_runtime::__private::Loaded;
use vertex_pull_runtime::reflect::Stages;
use vertex_pull_runtime::{Fetch, Layout, Shader};

use super::Request;
use crate::request::default_value::DefaultValue;
use crate::request::owned::{OwnedGroup, OwnedLayout};
use crate::request::values::{Accessors, Adjustment, Fragment, SlotLoad};
use crate::text::source::Source;

/// The options of `compile` and of `build::Module`. Each is the option of `pull_shader!` of that
/// name, with the same default.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Options {
    label: Option<String>,
    pub(crate) request: Request<OwnedLayout, OwnedGroup>,
}

impl Options {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// What messages and debug labels call the text, such as the path of its file.
    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.label = Some(label.into());
        self
    }

    /// The vertex entry point. Needed if there are several.
    pub fn entry(mut self, name: impl Into<String>) -> Self {
        self.request.entry = Some(name.into());
        self
    }

    /// The fragment entry point that the layouts serve. By default they serve all.
    pub fn fragment(mut self, name: impl Into<String>) -> Self {
        self.request.fragment = Fragment::Named(name.into());
        self
    }

    /// The layouts serve no fragment entry point of this text: `fragment = none`.
    pub fn no_fragment(mut self) -> Self {
        self.request.fragment = Fragment::None;
        self
    }

    /// The compute entry point, in place of a vertex and a fragment one.
    pub fn compute(mut self, name: impl Into<String>) -> Self {
        self.request.compute = Some(name.into());
        self
    }

    /// The mesh entry point, in place of a vertex one.
    pub fn mesh(mut self, name: impl Into<String>) -> Self {
        self.request.mesh = Some(name.into());
        self
    }

    /// The task entry point that comes before the mesh stage.
    pub fn task(mut self, name: impl Into<String>) -> Self {
        self.request.task = Some(name.into());
        self
    }

    /// The bind group of the pulled buffers. It may be one that the shader uses.
    pub fn group(mut self, group: u32) -> Self {
        self.request.group = Some(group);
        self
    }

    /// The binding of the first pulled buffer.
    pub fn binding(mut self, binding: u32) -> Self {
        self.request.binding = Some(binding);
        self
    }

    /// The place of the parameters. By default they follow the last buffer.
    pub fn params(mut self, group: u32, binding: u32) -> Self {
        self.request.params = Some((group, binding));
        self
    }

    /// Where the vertex inputs come from.
    pub fn fetch(mut self, fetch: Fetch) -> Self {
        self.request.fetch = Some(fetch);
        self
    }

    /// Adds the same shader with another fetch, for devices that the first does not fit.
    pub fn fallback(mut self, fetch: Fetch) -> Self {
        self.request.fallback = Some(fetch);
        self
    }

    /// Makes it an error if a format has more or fewer components than its input.
    pub fn exact_widths(mut self, on: bool) -> Self {
        self.request.exact_widths = on;
        self
    }

    /// Adds `first_vertex` and `first_instance` from the parameters to the index builtins.
    pub fn first_index(mut self, on: bool) -> Self {
        self.request.first_index = on;
        self
    }

    /// Takes a byte offset for each buffer from the parameters.
    pub fn base_offsets(mut self, on: bool) -> Self {
        self.request.base_offsets = on;
        self
    }

    /// Draws many small instances, of this many vertices each, as one instance. For the draw's
    /// vertex index `i`, the shader sees `vertex_index = i % vertices` and `instance_index = i /
    /// vertices`.
    ///
    /// ```
    /// # use vertex_pull_codegen::{Options, compile};
    /// # use vertex_pull_runtime::{Format, Layout, StepMode};
    /// let wgsl = "@vertex fn vs(@location(0) p: vec4f) -> @builtin(position) vec4f { return p; }";
    /// let sprites = Layout::single(Format::Float32x4).with_step(StepMode::Instance);
    /// let compiled = compile(wgsl, &[sprites], &Options::new().merge_instances(6))?;
    /// assert!(compiled.shader().has_merged_instances());
    /// # Ok::<(), vertex_pull_codegen::Error>(())
    /// ```
    pub fn merge_instances(mut self, vertices: u32) -> Self {
        self.request.merge_instances = Some(vertices);
        self
    }

    /// Draws all the placements of a pool's meshes at once, in clusters of up to this many triangles.
    ///
    /// ```
    /// # use vertex_pull_codegen::{Options, compile};
    /// # use vertex_pull_runtime::{Format, Layout};
    /// let wgsl = "
    ///     @vertex fn vs(@location(0) p: vec4f, @location(1) offset: vec4f) -> @builtin(position) vec4f {
    ///         return p + offset;
    ///     }";
    /// let vectors = [Layout::single(Format::Float32x4)];
    /// let buffers = [Layout::pool(&vectors), vectors[0].at_location(1).placed()];
    /// let compiled = compile(wgsl, &buffers, &Options::new().merge_placements(32))?;
    /// assert_eq!(compiled.shader().triangles_per_cluster(), Some(32));
    /// # Ok::<(), vertex_pull_codegen::Error>(())
    /// ```
    pub fn merge_placements(mut self, triangles: u32) -> Self {
        self.request.merge_placements = Some(triangles);
        self
    }

    /// Gives a value to the vertex input `name`, to use when no buffer has an attribute for it. The
    /// value also applies to a member of that name in an accessor's struct.
    ///
    /// ```
    /// # use vertex_pull_codegen::{Options, compile};
    /// let wgsl = "@vertex fn vs(@location(0) p: vec4f) -> @builtin(position) vec4f { return p; }";
    /// let compiled = compile(wgsl, &[], &Options::new().defaults("p", [0, 0, 0, 1]))?;
    /// assert!(compiled.shader().entries().is_empty());
    /// # Ok::<(), vertex_pull_codegen::Error>(())
    /// ```
    pub fn defaults(mut self, name: impl Into<String>, value: impl Into<DefaultValue>) -> Self {
        self.request.defaults.push((name.into(), value.into()));
        self
    }

    /// Answers `textureNumLevels` and `textureNumSamples` from the parameters.
    pub fn texture_builtins(mut self, on: bool) -> Self {
        self.request.texture_builtins = on;
        self
    }

    /// Gives a layout entry to every binding that the shader declares, even an unused one. Each
    /// entry is visible to every stage that allows that kind of binding.
    pub fn all_bindings(mut self, on: bool) -> Self {
        self.request.all_bindings = on;
        self
    }

    /// Gives the bind group `index` the layout that it has in `owner`: `groups(index = owner)`.
    pub fn shared_group(mut self, index: u32, owner: &Shader<'_>) -> Self {
        self.request
            .groups
            .push((index, OwnedGroup::new(owner, index)));
        self
    }

    /// The WESL features that are on. All others are off.
    pub fn features(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.request.features = Some(names.into_iter().map(Into::into).collect());
        self
    }

    /// The folder that WESL's `package::` stands for. A relative path starts at the working
    /// directory, which in a build script is the package root.
    ///
    /// ```no_run
    /// # use vertex_pull_codegen::{Options, build::Module};
    /// // `import package::util::shade;` reads `shaders/util.wesl`.
    /// Module::new("blur")
    ///     .file("shaders/passes/blur.wesl")
    ///     .options(Options::new().root("shaders"))
    ///     .build();
    /// ```
    pub fn root(mut self, folder: impl Into<PathBuf>) -> Self {
        self.request.root = Some(folder.into());
        self
    }

    /// Makes the placeholder `function` load from a buffer of this layout, in the next slot.
    pub fn load(self, function: impl Into<String>, layout: Layout<'_>) -> Self {
        self.access(Some(function.into()), None, layout)
    }

    /// Makes the placeholder `function` load from the buffer that has this slot already:
    /// `load(function = slot(n))`.
    ///
    /// ```
    /// # use vertex_pull_codegen::{Options, compile};
    /// # use vertex_pull_runtime::{Format, Layout};
    /// let wgsl = "
    ///     fn point(i: u32) -> vec4f { return vec4f(); }
    ///     @vertex fn vs(@location(0) p: vec4f) -> @builtin(position) vec4f { return p - point(0); }";
    /// let options = Options::new().load_slot("point", 0);
    /// let compiled = compile(wgsl, &[Layout::single(Format::Float32x4)], &options)?;
    /// assert_eq!(compiled.shader().entries().len(), 1);
    /// # Ok::<(), vertex_pull_codegen::Error>(())
    /// ```
    pub fn load_slot(self, function: impl Into<String>, slot: u32) -> Self {
        self.load_from(function.into(), slot, Loaded::Element)
    }

    /// Makes the placeholder `function`, from `u32` to `u32`, load the indices of the pool in this
    /// slot: `load(function = indices(n))`.
    pub fn load_indices(self, function: impl Into<String>, slot: u32) -> Self {
        self.load_from(function.into(), slot, Loaded::Indices)
    }

    /// Makes the placeholder `function` turn a vertex index of the pool in this slot into the id of
    /// the vertex's mesh: `load(function = mesh_id(n))`.
    pub fn load_mesh_id(self, function: impl Into<String>, slot: u32) -> Self {
        self.load_from(function.into(), slot, Loaded::MeshId)
    }

    /// Makes the placeholder `function` turn a vertex index of the pool in this slot into the
    /// vertex's index within its mesh: `load(function = local_index(n))`.
    pub fn load_local_index(self, function: impl Into<String>, slot: u32) -> Self {
        self.load_from(function.into(), slot, Loaded::LocalIndex)
    }

    /// Makes the placeholder `function` store to a buffer of this layout, in the next slot.
    pub fn store(self, function: impl Into<String>, layout: Layout<'_>) -> Self {
        self.access(None, Some(function.into()), layout)
    }

    /// Makes two placeholders load from and store to one buffer of this layout, in the next slot.
    pub fn load_store(
        self,
        load: impl Into<String>,
        store: impl Into<String>,
        layout: Layout<'_>,
    ) -> Self {
        self.access(Some(load.into()), Some(store.into()), layout)
    }

    /// Gives the buffer `name` a dynamic offset.
    pub fn dynamic_offset(self, name: impl Into<String>) -> Self {
        self.adjust(name.into(), Adjustment::DynamicOffset)
    }

    /// Says that the texture `name` is not filterable, or that the sampler does not filter.
    pub fn unfilterable(self, name: impl Into<String>) -> Self {
        self.adjust(name.into(), Adjustment::Unfilterable)
    }

    /// Says that the texture `name` is filterable, even if this pipeline does not sample it.
    pub fn filterable(self, name: impl Into<String>) -> Self {
        self.adjust(name.into(), Adjustment::Filterable)
    }

    /// Makes the binding `name`, or the buffer of the accessor `name`, visible to `stages` as well
    /// as to the stages that use it.
    pub fn visibility(self, name: impl Into<String>, stages: Stages) -> Self {
        self.adjust(name.into(), Adjustment::Visibility(stages))
    }

    /// Gives a length to the binding array `name`, which has none in the shader.
    pub fn array_length(self, name: impl Into<String>, length: u32) -> Self {
        self.adjust(name.into(), Adjustment::ArrayLength(length))
    }

    fn access(mut self, load: Option<String>, store: Option<String>, layout: Layout<'_>) -> Self {
        let names = Accessors { load, store };
        self.request
            .accessed
            .push((names, OwnedLayout::new(layout)));
        self
    }

    fn load_from(mut self, function: String, slot: u32, loaded: Loaded) -> Self {
        let load = SlotLoad { slot, loaded };
        self.request.slot_loads.push((function, load));
        self
    }

    fn adjust(mut self, name: String, adjustment: Adjustment) -> Self {
        self.request.adjustments.push((name, adjustment));
        self
    }

    pub(crate) fn source_label(&self) -> &str {
        self.label.as_deref().unwrap_or(Source::INLINE)
    }
}
