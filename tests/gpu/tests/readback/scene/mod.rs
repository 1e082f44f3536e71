//! A scene is a shader that reports what it reads, with buffers to read and draws to make.
//!
//! [`Scene::check`] runs it untouched on native fetch, then transformed, and holds both against
//! the oracle and against each other. The report is an image: a row for each value that the
//! shader [sees](wgsl), and a column for each vertex of each instance of each draw.

mod draw;
mod run;
mod slot;
mod verdict;
mod view;
pub(crate) mod wgsl;

use std::collections::BTreeMap;

use gpu_tests::oracle::{Spec, Type};
use vertex_pull::{Compiled, Fetch, Layout, Options};

pub(crate) use draw::Draw;
pub(crate) use slot::{Slot, native_format};
pub(crate) use view::View;

use crate::noise::Noise;

/// One value that a shader reports.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Row {
    /// The vertex input at this location.
    Input(u32, Type),
    VertexIndex,
    InstanceIndex,
    /// The level count of this view.
    Levels(usize),
    /// The sample count of this view.
    Samples(usize),
    /// A member of what an accessor gives for `element`.
    Loaded {
        accessor: usize,
        element: u32,
        location: u32,
        ty: Type,
    },
}

/// The options that must not change what a scene reads.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mode {
    pub(crate) fetch: Fetch,
    /// Draws have zero bases, and the parameters carry the real ones.
    pub(crate) first_index: bool,
    /// Whole memories are bound. Without it, each slot gets a copy from its offset on.
    pub(crate) base_offsets: bool,
    pub(crate) texture_builtins: bool,
    /// The group and the first binding of the buffers.
    pub(crate) place: Option<(u32, u32)>,
    pub(crate) params: Option<(u32, u32)>,
}

impl Mode {
    pub(crate) fn new(fetch: Fetch) -> Self {
        Self {
            fetch,
            ..Self::default()
        }
    }

    pub(crate) fn with_first_index(mut self) -> Self {
        self.first_index = true;
        self
    }

    pub(crate) fn with_base_offsets(mut self) -> Self {
        self.base_offsets = true;
        self
    }

    pub(crate) fn with_texture_builtins(mut self) -> Self {
        self.texture_builtins = true;
        self
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Scene {
    pub(crate) wgsl: String,
    pub(crate) rows: Vec<Row>,
    pub(crate) buffers: Vec<Slot>,
    /// The buffers behind the functions `load_0`, `load_1` and so on.
    pub(crate) accessors: Vec<Slot>,
    pub(crate) views: Vec<View>,
    /// The bytes that the slots point into.
    pub(crate) memories: Vec<Vec<u8>>,
    /// None, if the shader has a compute entry point.
    pub(crate) draws: Vec<Draw>,
    /// Whether the shader places each vertex in its own column, so that one draw fills a row.
    pub(crate) sweep: bool,
    /// What the text calls `vs`, `fs`, `probe` and the accessors, where it has other names for them.
    pub(crate) renamed: BTreeMap<String, String>,
}

impl Scene {
    /// A scene whose entry point takes every attribute as a loose parameter of its natural type.
    pub(crate) fn of(buffers: Vec<Slot>, draws: Vec<Draw>) -> Self {
        let attributes = buffers.iter().flat_map(|slot| &slot.attributes);
        let rows = attributes.map(|attribute| {
            let spec = Spec::of(attribute.format());
            Row::Input(attribute.location(), spec.scalars()[0].x(spec.components()))
        });
        Self::reading(rows.collect(), buffers, draws)
    }

    /// A scene whose entry point takes `rows` as loose parameters.
    pub(crate) fn reading(rows: Vec<Row>, buffers: Vec<Slot>, draws: Vec<Draw>) -> Self {
        Self::written(&wgsl::loose(&rows, false), rows, buffers, draws)
    }

    /// A scene of `vertices` vertices in one draw, whose entry point takes `rows`.
    pub(crate) fn sweep(rows: Vec<Row>, buffer: Slot, vertices: u32) -> Self {
        let draws = vec![Draw::new(vertices, 1)];
        Self {
            sweep: true,
            ..Self::written(&wgsl::loose(&rows, true), rows, vec![buffer], draws)
        }
    }

    /// A scene whose entry point `vs` is in `text`, with filled buffers.
    pub(crate) fn written(
        text: &str,
        rows: Vec<Row>,
        buffers: Vec<Slot>,
        draws: Vec<Draw>,
    ) -> Self {
        let mut scene = Self {
            wgsl: wgsl::complete(text),
            rows,
            buffers,
            draws,
            ..Self::default()
        };
        scene.fill(0);
        scene
    }

    /// Declares and binds `views`.
    pub(crate) fn with_views(mut self, views: Vec<View>) -> Self {
        let declarations = views.iter().enumerate();
        self.wgsl
            .extend(declarations.map(|(index, view)| view.declaration(index)));
        Self { views, ..self }
    }

    /// Makes the memories just long enough for the draws, so that each last element is short, and
    /// fills them with extreme and random values, and with noise in between.
    pub(crate) fn fill(&mut self, seed: u64) {
        let mut noise = Noise(seed);
        let invocations = || self.draws.iter().flat_map(Draw::invocations);
        let fetched = self.buffers.iter().map(|slot| {
            let last = invocations().map(|at| slot.element(at));
            (slot, last.max().unwrap_or(0))
        });
        let loaded = self.accessors.iter().enumerate().map(|(index, slot)| {
            let elements = self.rows.iter().filter_map(|row| match *row {
                Row::Loaded {
                    accessor, element, ..
                } if accessor == index => Some(element),
                _ => None,
            });
            (slot, elements.max().unwrap_or(0))
        });
        let mut memories: Vec<Vec<u8>> = Vec::new();
        for (slot, last) in fetched.chain(loaded) {
            memories.resize(memories.len().max(slot.memory + 1), Vec::new());
            slot.fill(&mut memories[slot.memory], last, &mut noise);
        }
        self.memories = memories;
    }

    pub(crate) fn compile(&self, mode: Mode) -> Result<Compiled, vertex_pull::Error> {
        let mut options = Options::new()
            .fetch(mode.fetch)
            .first_index(mode.first_index)
            .base_offsets(mode.base_offsets)
            .texture_builtins(mode.texture_builtins)
            .dynamic_offset(self.name("probe"));
        if !self.draws.is_empty() {
            options = options.entry(self.name("vs")).fragment(self.name("fs"));
        }
        if let Some((group, binding)) = mode.place {
            options = options.group(group).binding(binding);
        }
        if let Some((group, binding)) = mode.params {
            options = options.params(group, binding);
        }
        for (index, slot) in self.accessors.iter().enumerate() {
            options = options.load(self.name(&format!("load_{index}")), slot.layout());
        }
        let layouts: Vec<Layout<'_>> = self.buffers.iter().map(Slot::layout).collect();
        vertex_pull::compile(&self.wgsl, &layouts, &options)
    }

    fn name<'a>(&'a self, original: &'a str) -> &'a str {
        self.renamed.get(original).map_or(original, String::as_str)
    }

    /// The slots in binding order.
    fn slots(&self) -> impl Iterator<Item = &Slot> {
        self.buffers.iter().chain(&self.accessors)
    }
}
