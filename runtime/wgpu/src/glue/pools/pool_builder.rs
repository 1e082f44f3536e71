//! The options of a new pool.

use super::super::programs::program::Program;
use super::super::wgpu;
use super::areas::Areas;
use super::capacity::PoolLimits;
use super::index_shape::IndexShape;
use super::ledger::Ledger;
use super::memory::PoolMemory;
use super::outbox::Outbox;
use super::pool::Pool;
use super::state::State;
use crate::error::{Error, refuse};

/// The options of a new [`Pool`], from [`Pool::builder`].
///
/// ```
/// # use vertex_pull_wgpu::wgpu_31::{Error, Pool, Program};
/// # fn run(program: &Program) -> Result<Pool, Error> {
/// Pool::builder(program).index_format(wgpu::IndexFormat::Uint16).budget(64 << 20).build()
/// # }
/// ```
#[derive(Clone, Debug)]
#[must_use = "call `build`"]
pub struct PoolBuilder<'a> {
    program: &'a Program,
    slot: Option<u32>,
    index_format: wgpu::IndexFormat,
    budget: u64,
}

impl<'a> PoolBuilder<'a> {
    pub(super) fn new(program: &'a Program) -> Self {
        Self {
            program,
            slot: None,
            index_format: wgpu::IndexFormat::Uint32,
            budget: u64::MAX,
        }
    }

    /// The pool's slot. The default is the first that the shader declares with `pool(..)`.
    pub fn slot(mut self, slot: u32) -> Self {
        self.slot = Some(slot);
        self
    }

    /// How the indices are stored. The default is `Uint32`.
    ///
    /// `Uint16` halves their bytes. A mesh then has at most 65,535 vertices, and a draw of all
    /// meshes is one call of wgpu's for each 65,535 vertex indices.
    pub fn index_format(mut self, format: wgpu::IndexFormat) -> Self {
        self.index_format = format;
        self
    }

    /// The most bytes that the pool may hold: its [used](Pool::used_bytes) and its
    /// [free](Pool::free_bytes) bytes together. The default is what the device allows.
    ///
    /// While the pool grows or is compacted, the device holds the old memory and the new.
    pub fn budget(mut self, bytes: u64) -> Self {
        self.budget = bytes;
        self
    }

    /// An empty pool, which has no room until the first mesh needs some.
    ///
    /// # Errors
    ///
    /// If the shader has no pool in the slot, or the device is out of memory or lost.
    pub fn build(self) -> Result<Pool, Error> {
        let plan = &self.program.plan().draw;
        let first = plan.slots.iter().position(|it| it.pool.is_some());
        let slot = self.slot.map_or(first.unwrap_or(0), |slot| slot as usize);
        let planned = plan.slots.get(slot).filter(|it| it.access.is_some());
        let Some((planned, layouts)) = planned.and_then(|it| Some((it, it.pool.clone()?))) else {
            refuse!(
                Buffer(plan.label),
                "a pool was asked for in slot {slot}, where the shader has none. Slots count from \
                 0, and `buffers = [pool(Vertex)]` declares a pool."
            );
        };
        let shape = IndexShape::new(self.index_format, planned);
        let memory = PoolMemory::new(self.program, slot, shape, Areas::default())?;
        let state = State::new(
            Ledger::new(plan.label.clone(), layouts, shape),
            PoolLimits::new(plan, planned, shape, self.budget),
            Outbox::new(memory, None),
        );
        Ok(Pool::of(self.program, slot, state))
    }
}
