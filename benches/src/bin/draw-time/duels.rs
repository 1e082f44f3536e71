//! Work on the CPU, by this crate and by hand, side by side.

use std::alloc::System;

use anyhow::Result;
use benches::{Samples, Table, interleave};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// What some work took.
pub struct Cost {
    pub milliseconds: f64,
    allocations: usize,
    /// All that was allocated, whether or not it was freed again.
    bytes: usize,
}

/// Returns what `work` gives, and its cost. The time is the CPU time of all threads, which other
/// programs disturb less than they do the wall clock's. On Windows that clock is too coarse.
pub fn cost<T>(work: impl FnOnce() -> Result<T>) -> Result<(T, Cost)> {
    let heap = Region::new(ALLOCATOR);
    #[cfg(unix)]
    let start = cpu_time::ProcessTime::now();
    #[cfg(not(unix))]
    let start = std::time::Instant::now();
    let result = work()?;
    let milliseconds = start.elapsed().as_secs_f64() * 1e3;
    let heap = heap.change();
    let cost = Cost {
        milliseconds,
        allocations: heap.allocations + heap.reallocations,
        bytes: heap.bytes_allocated,
    };
    Ok((result, cost))
}

/// Does some work once, and returns the cost of the part that counts.
pub type Contender<'a> = &'a dyn Fn() -> Result<Cost>;

pub struct Duels {
    table: Table,
    rounds: usize,
}

impl Duels {
    /// Starts a table.
    pub fn new(caption: &str, rounds: usize) -> Self {
        let head = [
            "for each",
            "ours, ns",
            "by hand, ns",
            "ours / by hand",
            "allocations in all, ours : by hand",
            "bytes allocated, ours : by hand",
        ];
        let table = Table::new(&format!("{caption}, in {rounds} rounds:"), &head);
        Self { table, rounds }
    }

    /// Prints the row for two contenders that each handle `items` things.
    pub fn run(
        &self,
        title: &str,
        items: u32,
        ours: Contender<'_>,
        by_hand: Contender<'_>,
    ) -> Result<()> {
        let costs = interleave(&[ours, by_hand], self.rounds, |work| work())?;
        let both = |number: &dyn Fn(&Cost) -> f64| {
            [0, 1].map(|side| costs[side].iter().map(number).collect::<Samples>())
        };
        let items = f64::from(items);
        let [ours, by_hand] = both(&|cost| cost.milliseconds * 1e6 / items);
        #[expect(clippy::cast_precision_loss, reason = "they are rounded anyway")]
        let [allocations, bytes] = [
            both(&|cost| cost.allocations as f64),
            both(&|cost| cost.bytes as f64 / items),
        ]
        .map(|[a, b]| format!("{:.0} : {:.0}", a.median(), b.median()));
        self.table.row(&[
            &title,
            &format!("{:.1}", ours.median()),
            &format!("{:.1}", by_hand.median()),
            &ours.over(&by_hand),
            &allocations,
            &bytes,
        ]);
        Ok(())
    }
}
