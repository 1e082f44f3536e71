//! Data that bindings follow: what `Vertices` or a pool shares with them.

use alloc::boxed::Box;
use core::any::Any;
use core::fmt;
use core::sync::atomic::{AtomicUsize, Ordering};

use wgpu_sync::Mutex;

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

/// A source whose owner says what it holds.
#[derive(Debug)]
pub(crate) struct Published {
    description: Description,
    pub(super) held: Mutex<Held>,
    /// That of `held`, for draws to read without the lock.
    revision: AtomicUsize,
}

impl Published {
    pub(crate) fn new(description: Description, held: Held) -> Self {
        Self {
            description,
            revision: AtomicUsize::new(held.revision),
            held: Mutex::new(held),
        }
    }

    /// Starts a new revision if `change` moves the data or changes its length.
    pub(crate) fn update(&self, change: impl FnOnce(&mut Held)) {
        let mut held = self.held.lock();
        let before = (held.memory.clone(), held.len);
        change(&mut held);
        if (&held.memory, held.len) != (&before.0, before.1) {
            self.revise(&mut held);
        }
    }

    /// Starts a new revision if `companion` is other memory, or if `is_new` says that it has new contents.
    #[cfg(feature = "pool")]
    pub(crate) fn set_companion(&self, companion: Option<&Memory>, is_new: bool) {
        let mut held = self.held.lock();
        if is_new || held.companion.as_ref() != companion {
            held.companion = companion.cloned();
            self.revise(&mut held);
        }
    }

    fn revise(&self, held: &mut Held) {
        held.revision = held.revision.wrapping_add(1);
        self.revision.store(held.revision, Ordering::Release);
    }
}

impl Source for Published {
    fn description(&self) -> &Description {
        &self.description
    }

    fn revision(&self) -> usize {
        self.revision.load(Ordering::Acquire)
    }

    fn now(&self) -> Held {
        self.held.lock().clone()
    }

    fn will_be_stored_to(&self) {
        self.update(|held| held.len = held.claimed);
    }
}
