//! Slots: the numbered places where a shader's buffers are bound.
//!
//! The vertex buffers have the first slots, and the accessors' buffers follow. The link and the
//! wgpu glue both read a [`Slot`], so they agree on where its bytes are and which element is read.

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
        }
    }

    /// This slot as an accessor sees it, even if draws step through the slot too.
    pub(crate) const fn by_argument(mut self) -> Self {
        self.index = IndexSource::Argument;
        self
    }

    /// The index of the draw that steps through this slot, if one does.
    #[must_use]
    pub const fn step(&self) -> Option<StepMode> {
        match self.index {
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
