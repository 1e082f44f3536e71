//! What a pool shares with its bindings, and with the threads that draw it.

use alloc::boxed::Box;
use core::sync::atomic::{AtomicUsize, Ordering};

use wgpu_sync::{Mutex, MutexGuard};

use super::super::data::source::{Description, Elements, Held, Source};
use super::state::State;

#[derive(Debug)]
pub(super) struct SharedPool {
    description: Description,
    state: Mutex<State>,
    /// The state's revision if every mesh is on the queue, or else 0.
    settled: AtomicUsize,
}

impl SharedPool {
    pub(super) fn new(state: State) -> Self {
        Self {
            description: Description {
                name: "Pool",
                elements: Elements::Pool(state.ledger.layouts.clone()),
            },
            state: Mutex::new(state),
            settled: AtomicUsize::new(0),
        }
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock()
    }

    /// [`Self::lock`], for a change.
    pub(super) fn unsettled(&self) -> MutexGuard<'_, State> {
        let state = self.lock();
        self.settled.store(0, Ordering::SeqCst);
        state
    }

    /// [`Self::lock`], with every mesh on the queue.
    pub(super) fn flushed(&self) -> MutexGuard<'_, State> {
        let mut state = self.lock();
        if self.settled.load(Ordering::Relaxed) == 0 {
            state.outbox.flush();
            self.settled.store(state.revision, Ordering::SeqCst);
        }
        state
    }
}

impl Source for SharedPool {
    fn description(&self) -> &Description {
        &self.description
    }

    fn revision(&self) -> usize {
        match self.settled.load(Ordering::SeqCst) {
            0 => self.flushed().revision,
            revision => revision,
        }
    }

    fn now(&self) -> Held {
        let state = self.flushed();
        let memory = &state.outbox.memory;
        Held {
            revision: state.revision,
            companion: memory.readable_indices().cloned(),
            id_count: state.ledger.id_count(),
            ..Held::filled(memory.vertices.clone(), memory.vertices.as_ref().size())
        }
    }

    fn hold(&self) -> Option<Box<dyn Send>> {
        Some(Box::new(self.lock().holds.take()))
    }
}
