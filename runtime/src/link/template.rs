//! What is known of a shader before its layouts are: the input of the link.
//!
//! The fields are public because `pull_shader!` writes these types as literals. Nothing here is
//! part of the crate's API.

use crate::format::ScalarKind;
use crate::layout::Layout;
use crate::reflect::{GroupEntry, Parameter, Role};
use crate::shader::slot::PerIndex;
use crate::shader::{Outline, Shader};
use crate::text::{Writer, put};

/// A shader's edited text with its holes, its inputs, and its reflection.
///
/// The linked text is, in order: the [`Rewrite`]'s three pieces with their holes filled, `text`,
/// `appendix`, then the buffers, functions and parameters that the link declares.
#[derive(Clone, Copy, Debug)]
pub struct Template<'a> {
    /// Copied into the [`Shader`] unchanged.
    pub outline: Outline<'a>,
    /// Every generated name starts with this prefix, and no name of the user's does.
    pub prefix: &'a str,
    /// Present if parameters of the vertex entry point are computed by generated code.
    pub rewrite: Option<Rewrite<'a>>,
    /// The user's text after the [`Rewrite`], or all of it.
    pub text: &'a str,
    /// The generated declarations that need no layout.
    pub appendix: &'a str,
    /// The file and line of the vertex entry point.
    pub place: &'a str,
    /// The `@location` inputs of the vertex entry point.
    pub inputs: &'a [Input<'a>],
    /// The accessors. Several may have the same slot.
    pub accessors: &'a [Accessor<'a>],
    /// The shader's own entries and all that the link may add, by group and binding.
    pub entries: &'a [GroupEntry<'a>],
    /// The members of the parameters. None is marked as read yet.
    pub parameters: &'a [Parameter<'a>],
    /// What is wrong with the places of the added entries.
    pub conflicts: &'a [Conflict<'a>],
    /// The entry points and overrides that hide a name which generated code may need.
    pub shadowed: &'a [Shadowed<'a>],
    /// The pairs of textures and samplers, if some groups have the layout of another shader.
    pub samplings: &'a [Sampling],
    /// Whether other pipelines use the same bindings. The parameters then hold what any could read.
    pub is_shared: bool,
    /// Whether a format must have as many components as its input.
    pub exact_widths: bool,
}

/// The vertex entry point, cut at the two places that depend on which indices the buffers need.
///
/// ```text
/// @vertex fn vs(▒) -> Out { let vp_in = vp_fetch(▒); let v = vp_in.v; …
/// └── before ──┘ └────────── between ───────────┘ └────── after ──────…
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Rewrite<'a> {
    /// The text up to the start of the parameter list.
    pub before: &'a str,
    /// The text from there to the first argument of the fetch function.
    pub between: &'a str,
    /// The rest of that line. The lines after it do not depend on the fetch.
    pub after: &'a str,
    /// Whether any parameter follows the first hole.
    pub has_parameters: bool,
    /// The expression for each index builtin that the entry point still declares.
    pub indices: PerIndex<Option<&'a str>>,
    /// The start of the fetch function. The link appends the loads.
    pub head: &'a str,
}

/// A function whose body loads or stores one element of a buffer.
#[derive(Clone, Copy, Debug)]
pub struct Accessor<'a> {
    /// The file and line of the placeholder.
    pub place: &'a str,
    /// The slot of its buffer.
    pub slot: usize,
    /// Whether it stores.
    pub stores: bool,
    /// What it loads. A store has `Element`.
    pub loaded: Loaded,
    /// The start of the generated function. The link appends the loads or stores.
    pub head: &'a str,
    /// The parts of an element that it loads or stores.
    pub members: &'a [Input<'a>],
}

/// What an [`Accessor`] finds in its slot. All but the first need a pool, and are a `u32`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loaded {
    /// An element.
    Element,
    /// One of the pool's indices, as a vertex index.
    Indices,
    /// The id of a vertex's mesh.
    MeshId,
    /// A vertex's index within its mesh.
    LocalIndex,
}

impl Loaded {
    /// Every variant.
    pub const ALL: [Self; 4] = [Self::Element, Self::Indices, Self::MeshId, Self::LocalIndex];

    /// The word for it in `load(f = slot(0))`.
    #[must_use]
    pub const fn keyword(self) -> &'static str {
        match self {
            Self::Element => "slot",
            Self::Indices => "indices",
            Self::MeshId => "mesh_id",
            Self::LocalIndex => "local_index",
        }
    }
}

/// A value of the shader's that one attribute feeds: a vertex input, or a member of an accessor's.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    /// Its file and line.
    pub place: &'a str,
    /// Its name. Empty for the bare value of an accessor.
    pub name: &'a str,
    /// The expression that generated code assigns to or reads.
    pub path: &'a str,
    /// How its attribute is found.
    pub key: Key,
    /// Its type.
    pub ty: InputType,
    /// Whether the shader uses it. If not, it is checked but not loaded.
    pub used: bool,
    /// The WGSL expression of its value when no attribute feeds it, from the option `defaults`.
    pub default: Option<&'a str>,
}

/// How an [`Input`] finds its attribute.
#[derive(Clone, Copy, Debug)]
pub enum Key {
    /// By `@location`.
    Location(u32),
    /// By name.
    Name,
    /// By name, as this column of a matrix.
    Column(u32),
    /// It takes the layout's only attribute.
    Only,
}

/// A scalar, or a vector of `width` scalars.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs)]
pub struct InputType {
    pub scalar: Scalar,
    pub width: u32,
}

/// The scalar types that an input may have.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs)]
pub enum Scalar {
    F32,
    F16,
    I32,
    U32,
}

/// A fault that counts only if the link adds the entry with this role.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs)]
pub struct Conflict<'a> {
    pub role: Role,
    pub message: &'a str,
}

/// The group and binding of a texture, and of a sampler that it is sampled with.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs)]
pub struct Sampling {
    pub texture: (u32, u32),
    pub sampler: (u32, u32),
}

/// A module-scope declaration that hides a predeclared name, and its file and line.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs)]
pub struct Shadowed<'a> {
    pub name: &'a str,
    pub place: &'a str,
}

impl<'a> Template<'a> {
    /// The pieces of the user's text: the [`Rewrite`]'s three, and `text`.
    #[must_use]
    pub fn pieces(&self) -> [&'a str; 4] {
        match self.rewrite {
            Some(it) => [it.before, it.between, it.after, self.text],
            None => ["", "", "", self.text],
        }
    }

    /// The template whose [pieces](Self::pieces) are parts of `shared`, each at a start and with a
    /// length. A shader and its fallback then need the user's text only once.
    #[must_use]
    pub const fn cut_from(mut self, shared: &'a str, pieces: [(usize, usize); 4]) -> Self {
        const fn cut(text: &str, (start, length): (usize, usize)) -> &str {
            text.split_at(start).1.split_at(length).0
        }
        if let Some(rewrite) = &mut self.rewrite {
            rewrite.before = cut(shared, pieces[0]);
            rewrite.between = cut(shared, pieces[1]);
            rewrite.after = cut(shared, pieces[2]);
        }
        self.text = cut(shared, pieces[3]);
        self
    }

    /// The added entry that has this role.
    pub(crate) const fn entry(&self, role: Role) -> &'a GroupEntry<'a> {
        let mut entries = self.entries;
        while let [entry, rest @ ..] = entries {
            if entry.role.is(role) {
                return entry;
            }
            entries = rest;
        }
        panic!("the template offers no such entry");
    }

    /// The slot of the first pool among the vertex buffers.
    pub(crate) const fn drawn_pool(&self, layouts: &[Layout<'_>]) -> Option<usize> {
        let mut slot = 0;
        while slot < self.outline.vertex_buffers {
            if layouts[slot].pool.is_some() {
                return Some(slot);
            }
            slot += 1;
        }
        None
    }

    /// The slot of the first `placed` vertex buffer.
    pub(crate) const fn placed(&self, layouts: &[Layout<'_>]) -> Option<usize> {
        let mut slot = 0;
        while slot < self.outline.vertex_buffers {
            if layouts[slot].placed {
                return Some(slot);
            }
            slot += 1;
        }
        None
    }

    /// How many generated functions may use the buffer in `slot`.
    pub(crate) const fn users_of(&self, slot: usize) -> usize {
        let mut count = (slot < self.outline.vertex_buffers) as usize;
        let mut accessors = self.accessors;
        while let [accessor, rest @ ..] = accessors {
            count += (accessor.slot == slot) as usize;
            accessors = rest;
        }
        count
    }

    /// Room that is enough for the linked text of nearly every shader. The others are linked twice.
    #[must_use]
    pub fn likely_length(&self) -> usize {
        let pieces = self.pieces().map(str::len).into_iter().sum::<usize>();
        let head = self.rewrite.map_or(0, |it| it.head.len());
        let members = self.accessors.iter().map(|it| it.members.len());
        let values = self.inputs.len() + members.sum::<usize>();
        pieces + head + self.appendix.len() + 4096 + 1024 * values
    }

    /// The shader that the results of [`link`](crate::link::link) make.
    #[must_use]
    pub const fn shader(
        &self,
        source: &'a str,
        layouts: &'a [Layout<'a>],
        entries: &'a [GroupEntry<'a>],
        parameters: &'a [Parameter<'a>],
    ) -> Shader<'a> {
        Shader {
            outline: self.outline,
            source,
            layouts,
            entries,
            parameters,
            fallback: None,
        }
    }
}

impl<'a> Input<'a> {
    /// An input that has no default. rustc checks this call faster than the struct's literal.
    #[must_use]
    pub const fn new(
        place: &'a str,
        name: &'a str,
        path: &'a str,
        key: Key,
        scalar: Scalar,
        width: u32,
        used: bool,
    ) -> Self {
        Self {
            place,
            name,
            path,
            key,
            ty: InputType { scalar, width },
            used,
            default: None,
        }
    }

    /// The one of `inputs` that has this location.
    pub(crate) const fn at(mut inputs: &[Self], location: u32) -> Option<&Self> {
        while let [input, rest @ ..] = inputs {
            if matches!(input.key, Key::Location(at) if at == location) {
                return Some(input);
            }
            inputs = rest;
        }
        None
    }
}

impl Scalar {
    /// Its name in WGSL.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::F32 => "f32",
            Self::F16 => "f16",
            Self::I32 => "i32",
            Self::U32 => "u32",
        }
    }

    pub(crate) const fn kind(self) -> ScalarKind {
        match self {
            Self::F32 | Self::F16 => ScalarKind::Float,
            Self::I32 => ScalarKind::Signed,
            Self::U32 => ScalarKind::Unsigned,
        }
    }
}

impl InputType {
    pub(crate) const fn write(self, out: &mut Writer<'_>) {
        match self.width {
            1 => put!(out: (self.scalar.name())),
            width => put!(out: "vec" [width] "<" (self.scalar.name()) ">"),
        }
    }
}
