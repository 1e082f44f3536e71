//! The four kinds of room in a pool.

use core::ops::{Index, IndexMut};

/// One kind of room. Each counts in a unit of its own, from its own start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Area {
    /// The page table, in rows.
    Table,
    /// The ranges and the vertices, in texels. On the device they follow the table.
    Heap,
    /// The indices of each mesh's first part, in blocks.
    First,
    /// The indices of added parts, in blocks. On the device they follow the first parts.
    Added,
}

impl Area {
    pub(super) const ALL: [Self; 4] = [Self::Table, Self::Heap, Self::First, Self::Added];
}

/// One value for each [`Area`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Areas<T = u64>(pub(super) [T; 4]);

impl<T> Areas<T> {
    pub(super) fn from_fn(each: impl FnMut(Area) -> T) -> Self {
        Self(Area::ALL.map(each))
    }
}

impl Areas {
    /// The total price of these sizes, where a unit of each area has its own price.
    pub(super) fn cost(self, prices: Self) -> u64 {
        let each = Area::ALL.map(|area| self[area].saturating_mul(prices[area]));
        each.into_iter().fold(0, u64::saturating_add)
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self::from_fn(|area| self[area].saturating_add(other[area]))
    }

    pub(super) fn max(self, other: Self) -> Self {
        Self::from_fn(|area| self[area].max(other[area]))
    }

    pub(super) fn fits(self, capacity: Self) -> bool {
        Area::ALL.iter().all(|&area| self[area] <= capacity[area])
    }
}

impl<T> Index<Area> for Areas<T> {
    type Output = T;

    fn index(&self, area: Area) -> &T {
        &self.0[area as usize]
    }
}

impl<T> IndexMut<Area> for Areas<T> {
    fn index_mut(&mut self, area: Area) -> &mut T {
        &mut self.0[area as usize]
    }
}
