//! Numbers that tell one object, or one state of an object, from every other.

use core::sync::atomic::{AtomicUsize, Ordering};

/// Unlike an address, a serial number is not used again when its owner is dropped. The default is
/// nobody's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Serial(usize);

impl Serial {
    pub(crate) fn new() -> Self {
        static NEXT: AtomicUsize = AtomicUsize::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}
