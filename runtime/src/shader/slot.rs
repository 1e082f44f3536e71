//! Slots: the numbered places where a shader's buffers are bound.
//!
//! The vertex buffers have the first slots, and the accessors' buffers follow. The link and the
//! wgpu glue both read a [`Slot`], so they agree on where its bytes are and which element is read.

use crate::format::Format;
use crate::layout::attribute::Attribute;
use crate::layout::{Layout, StepMode};

/// How the bytes of a slot reach the shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SlotAccess {
    /// Fixed-function fetch reads a vertex buffer.
    Native,
    /// The shader loads from a read-only storage buffer.
    Storage,
    /// The shader stores to a storage buffer, and may load from it.
    WritableStorage,
    /// The shader loads from a texture.
    Texture,
}

/// What picks the element of a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IndexSource {
    /// The draw's vertex or instance index, as the layout's step mode and divisor say.
    Draw,
    /// The argument of an accessor.
    Argument,
}

/// What the options say about a slot, before its layout is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs)]
pub struct SlotUse {
    pub access: SlotAccess,
    pub index: IndexSource,
    /// Whether an accessor reads the slot. A vertex buffer has one under `load(f = slot(n))`.
    pub has_accessor: bool,
}

/// A slot with its layout.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs)]
pub struct Slot<'a> {
    pub number: usize,
    pub layout: &'a Layout<'a>,
    pub access: SlotAccess,
    pub index: IndexSource,
    pub has_accessor: bool,
    /// Whether `layout` is one of those of a pool in this slot.
    pub(crate) is_in_pool: bool,
}

impl<'a> Slot<'a> {
    /// The slot `number`. Both slices have one element for each slot.
    pub(crate) const fn new(number: usize, uses: &[SlotUse], layouts: &'a [Layout<'a>]) -> Self {
        let SlotUse {
            access,
            index,
            has_accessor,
        } = uses[number];
        Self {
            number,
            layout: &layouts[number],
            access,
            index,
            has_accessor,
            is_in_pool: false,
        }
    }

    /// This slot as an accessor sees it, even if draws step through the slot too.
    pub(crate) const fn by_argument(mut self) -> Self {
        self.index = IndexSource::Argument;
        self
    }

    /// The layouts of the meshes in this slot. There are none unless it holds a pool.
    pub(crate) const fn layouts(&self) -> &'a [Layout<'a>] {
        match self.layout.pool {
            Some(layouts) => layouts,
            None => &[],
        }
    }

    /// This slot's pool, as the meshes of its layout `number` see it.
    pub(crate) const fn in_pool(mut self, number: usize) -> Self {
        self.layout = &self.layouts()[number];
        self.is_in_pool = true;
        self
    }

    /// This slot's pool, as an accessor of its indices sees it.
    pub(crate) const fn indices(mut self) -> Self {
        const INDEX: Layout<'_> =
            Layout::new(4, StepMode::Vertex, &[Attribute::new(0, Format::Uint32, 0)]);
        self.layout = &INDEX;
        self.by_argument()
    }

    /// The index of the draw that steps through this slot, if one does.
    #[must_use]
    pub const fn step(&self) -> Option<StepMode> {
        match self.index {
            _ if self.layout.pool.is_some() || self.layout.per_mesh => None,
            IndexSource::Draw => Some(self.layout.step),
            IndexSource::Argument => None,
        }
    }
}

/// One value for the vertex index, and one for the instance index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[expect(missing_docs)]
pub struct PerIndex<T> {
    pub vertex: T,
    pub instance: T,
}

impl<T: Copy> PerIndex<T> {
    /// The value for the index that `step` follows.
    pub const fn get(&self, step: StepMode) -> T {
        match step {
            StepMode::Vertex => self.vertex,
            StepMode::Instance => self.instance,
        }
    }

    /// Sets the value for the index that `step` follows.
    pub const fn set(&mut self, step: StepMode, value: T) {
        match step {
            StepMode::Vertex => self.vertex = value,
            StepMode::Instance => self.instance = value,
        }
    }
}
