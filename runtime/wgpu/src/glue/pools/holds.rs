//! Keeping what was freed from later meshes, while a recorded draw may still read it.
//!
//! A pass that draws the pool keeps a [`Hold`] until its work is done or dropped. Something that is
//! freed waits for every hold that was taken before.

use alloc::collections::VecDeque;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::mem;

pub(super) type Hold = Arc<()>;

#[derive(Debug)]
pub(super) struct Holds<T> {
    /// What passes have taken since something was last freed.
    current: Hold,
    /// Earlier holds, the oldest first, each with what was freed after it.
    waiting: VecDeque<(Hold, Vec<T>)>,
}

impl<T> Holds<T> {
    pub(super) fn new() -> Self {
        Self {
            current: Hold::default(),
            waiting: VecDeque::new(),
        }
    }

    pub(super) fn take(&self) -> Hold {
        self.current.clone()
    }

    /// Whether something that is freed now would not have to wait.
    pub(super) fn is_idle(&self) -> bool {
        self.waiting.is_empty() && !is_held(&self.current)
    }

    pub(super) fn push(&mut self, freed: T) {
        match self.waiting.back_mut() {
            Some((_, last)) if !is_held(&self.current) => last.push(freed),
            _ => {
                let hold = mem::take(&mut self.current);
                self.waiting.push_back((hold, alloc::vec![freed]));
            }
        }
    }

    /// Some of what need not wait any longer.
    pub(super) fn pop(&mut self) -> Option<Vec<T>> {
        if is_held(&self.waiting.front()?.0) {
            return None;
        }
        self.waiting.pop_front().map(|it| it.1)
    }

    pub(super) fn waiting(&mut self) -> impl Iterator<Item = &mut T> {
        self.waiting.iter_mut().flat_map(|it| &mut it.1)
    }
}

fn is_held(hold: &Hold) -> bool {
    Arc::strong_count(hold) > 1
}
