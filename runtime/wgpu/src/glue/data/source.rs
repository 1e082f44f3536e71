//! Data that bindings follow: what `Vertices` or a pool shares with them.

use alloc::boxed::Box;
use core::any::Any;
use core::fmt;

use super::super::programs::owned_layout::OwnedLayout;
use super::super::programs::pool_layout::PoolLayout;
use super::super::wgpu;
use super::memory::Memory;

/// The owner of the data may change it at any time, on any thread.
pub(crate) trait Source: Any + fmt::Debug + wgpu::WasmNotSendSync {
    /// What the data is. This never changes.
    fn description(&self) -> &Description;

    /// A number that changes whenever [`Self::now`] would answer differently. Every draw asks, so a
    /// source that delays its writes sends them here.
    fn revision(&self) -> usize;

    fn now(&self) -> Held;

    /// A value that a pass keeps until its work is done or dropped.
    fn hold(&self) -> Option<Box<dyn Send>> {
        None
    }

    /// Tells the source that a shader may store to all of its reserved room.
    fn will_be_stored_to(&self) {}
}

#[derive(Debug)]
pub(crate) struct Description {
    /// The Rust type of an element, for messages.
    pub(crate) name: &'static str,
    pub(crate) elements: Elements,
}

#[derive(Debug)]
pub(crate) enum Elements {
    /// Bytes that may have any layout.
    Unknown,
    Of(OwnedLayout),
    #[cfg_attr(not(feature = "pool"), expect(dead_code))]
    Pool(alloc::vec::Vec<PoolLayout>),
}

/// A source at one revision.
#[derive(Clone, Debug)]
pub(crate) struct Held {
    pub(crate) revision: usize,
    pub(crate) memory: Memory,
    /// The bytes that hold data.
    pub(crate) len: u64,
    /// The bytes that a slice without an end must cover: the data, or all that was reserved for it.
    pub(crate) claimed: u64,
    /// A pool's indices, in the form that a shader reads, or the clusters of placements.
    pub(crate) companion: Option<Memory>,
    /// One more than the highest id of a pool's meshes.
    pub(crate) id_count: u32,
}

impl Held {
    /// A buffer of the user's, which is all data.
    pub(crate) fn of(buffer: &wgpu::Buffer) -> Self {
        Self::filled(Memory::Buffer(buffer.clone()), buffer.size())
    }

    pub(crate) fn filled(memory: Memory, len: u64) -> Self {
        Self {
            revision: 0,
            memory,
            len,
            claimed: len,
            companion: None,
            id_count: 0,
        }
    }
}
