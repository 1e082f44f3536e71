//! The three kinds of room that a mesh takes.

/// One value for each kind of room. Sizes and places are in bytes, from the start of each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Parts<T> {
    /// The rows of the page table.
    pub(crate) table: T,
    /// The ranges and the vertices. On the device they follow the table.
    pub(crate) heap: T,
    pub(crate) indices: T,
}

impl<T> Parts<T> {
    pub(crate) fn as_ref(&self) -> Parts<&T> {
        Parts {
            table: &self.table,
            heap: &self.heap,
            indices: &self.indices,
        }
    }

    pub(crate) fn as_mut(&mut self) -> Parts<&mut T> {
        Parts {
            table: &mut self.table,
            heap: &mut self.heap,
            indices: &mut self.indices,
        }
    }

    pub(crate) fn map<U>(self, mut each: impl FnMut(T) -> U) -> Parts<U> {
        Parts {
            table: each(self.table),
            heap: each(self.heap),
            indices: each(self.indices),
        }
    }

    pub(crate) fn zip<U, V>(self, other: Parts<U>, mut each: impl FnMut(T, U) -> V) -> Parts<V> {
        Parts {
            table: each(self.table, other.table),
            heap: each(self.heap, other.heap),
            indices: each(self.indices, other.indices),
        }
    }
}

impl Parts<u64> {
    pub(crate) fn sum(self) -> u64 {
        self.table + self.heap + self.indices
    }
}
