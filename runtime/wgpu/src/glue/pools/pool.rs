//! Many meshes behind one slot.

use alloc::sync::Arc;
use core::fmt;
use core::ops::{Range, RangeInclusive};

use vertex_pull_runtime::{Pack, Storable, VertexLayout};

use super::super::data::slice::Slice;
use super::super::data::source::{Description, Elements, Held, Source};
use super::super::encoder::{Command, Encoder};
use super::super::programs::program::Program;
use super::super::version::Keeper;
use super::super::wgpu;
use super::contents::Contents;
use super::ledger::Ledger;
use super::memory::PoolMemory;
use super::mesh::Mesh;
use crate::error::Error;

/// Many meshes of several layouts, in the slot that the shader declares with `pool(..)`. One draw
/// covers them all.
///
/// ```
/// # use vertex_pull_runtime::VertexLayout;
/// # use vertex_pull_wgpu::wgpu_31::{Error, Pool, Program};
/// # fn run<Vertex: VertexLayout + bytemuck::Pod>(
/// #     program: &Program, queue: &wgpu::Queue, pass: &mut wgpu::RenderPass, corners: &[Vertex],
/// # ) -> Result<(), Error> {
/// let mut pool = Pool::new(program, 0)?;
/// let triangle = pool.insert(queue, corners, &[0, 1, 2])?;
///
/// program.bind(&[pool.slice()])?.set(pass);
/// pool.set_indices(pass);
/// pass.draw_indexed(pool.all(), 0, 0..1); // or `triangle.indices()`
/// # Ok(())
/// # }
/// ```
///
/// Inserted meshes wait in memory until the pool is next sliced or set, and then go to the device
/// together. A pool serves every program that has the same layouts, in the same order, and the same
/// fetch.
///
/// One thread may change a pool while others set its bindings. A call that returns an error leaves
/// the pool as it was.
pub struct Pool {
    ledger: Ledger,
    memory: Arc<PoolMemory>,
    shared: Arc<Shared>,
    /// The same, as a slice lends it to bindings.
    source: Arc<dyn Source>,
    keeper: Keeper,
}

/// What bindings see of a pool.
#[derive(Debug)]
struct Shared {
    description: Description,
    /// The revision, and the memory.
    now: wgpu_sync::Mutex<(usize, Arc<PoolMemory>, u32)>,
}

impl Source for Shared {
    fn description(&self) -> &Description {
        &self.description
    }

    fn revision(&self) -> usize {
        let now = self.now.lock();
        now.1.flush();
        now.0
    }

    fn now(&self) -> Held {
        let (revision, memory, id_count) = &*self.now.lock();
        Held {
            revision: *revision,
            companion: memory.readable_indices().cloned(),
            id_count: *id_count,
            ..Held::filled(memory.vertices.clone(), memory.vertices.as_ref().size())
        }
    }
}

#[allow(clippy::arc_with_non_send_sync, reason = "only on the web")]
impl Pool {
    /// An empty pool for `slot`.
    ///
    /// # Errors
    ///
    /// If the shader has no pool in that slot, or the device is out of memory or lost.
    pub fn new(program: &Program, slot: u32) -> Result<Self, Error> {
        let slot = slot as usize;
        let ledger = Ledger::new(&program.plan().draw, slot)?;
        let memory = PoolMemory::new(program, slot, ledger.capacity, None);
        let memory = Arc::new(memory?);
        let shared = Arc::new(Shared {
            description: Description {
                name: "Pool",
                elements: Elements::Pool(ledger.accepted.layouts.clone()),
            },
            now: wgpu_sync::Mutex::new((0, memory.clone(), 0)),
        });
        Ok(Self {
            ledger,
            source: shared.clone(),
            shared,
            keeper: Keeper::default(),
            memory,
        })
    }

    /// Adds a mesh whose vertices need no packing. `indices` count from its first vertex.
    ///
    /// If the pool has to grow, it submits a copy to `queue`. So follow inserts with
    /// [`Bindings::rebind`](super::super::Bindings::rebind).
    ///
    /// # Errors
    ///
    /// If `T` has none of the pool's layouts or has `range = mesh`, if an index is past the last
    /// vertex, if the pool is at one of the device's limits, or if the pool has to grow and the device
    /// is out of memory or lost.
    pub fn insert<T: VertexLayout + Storable>(
        &mut self,
        queue: &wgpu::Queue,
        vertices: &[T],
        indices: &[u32],
    ) -> Result<Mesh, Error> {
        let contents = self.ledger.accepted.typed(vertices);
        self.add(queue, contents, indices)
    }

    /// Adds a mesh that is stored as `Packed<T>`. Fields with `range = mesh` are packed within
    /// their bounds in `vertices`, and other fields as `Packed::try_new` packs them.
    ///
    /// # Errors
    ///
    /// As [`Self::insert`], and if a value does not fit its field. To store the nearest value
    /// instead, as `Packed::clamped` does, give the field `#[vertex(clamp)]`.
    pub fn insert_packed<T: Pack + 'static>(
        &mut self,
        queue: &wgpu::Queue,
        vertices: &[T],
        indices: &[u32],
    ) -> Result<Mesh, Error> {
        let contents = self.ledger.accepted.packed(vertices);
        self.add(queue, contents, indices)
    }

    /// Adds a mesh of a layout that no Rust type has. `layout` is its position among the pool's.
    ///
    /// `ranges` has an item for each attribute with `range = mesh`, so it is mostly empty. An item
    /// gives the numbers that the lowest and the highest code of each component stand for.
    ///
    /// # Errors
    ///
    /// As [`Self::insert`], and if `vertices` ends inside a vertex or `ranges` does not fit.
    pub fn insert_bytes(
        &mut self,
        queue: &wgpu::Queue,
        layout: usize,
        vertices: &[u8],
        ranges: &[RangeInclusive<[f32; 4]>],
        indices: &[u32],
    ) -> Result<Mesh, Error> {
        let contents = self.ledger.accepted.untyped(layout, vertices, ranges);
        self.add(queue, contents, indices)
    }

    /// Overwrites all the vertices of `mesh`, and updates its bounds. Its indices stay.
    ///
    /// # Errors
    ///
    /// If the mesh is not in this pool, or has another layout or another number of vertices. A
    /// mesh that is stored in pieces goes through a new buffer, which the device may refuse.
    pub fn write<T: VertexLayout + Storable>(
        &mut self,
        queue: &wgpu::Queue,
        mesh: &mut Mesh,
        vertices: &[T],
    ) -> Result<(), Error> {
        let contents = self.ledger.accepted.typed(vertices);
        self.overwrite(queue, mesh, contents)
    }

    /// [`Self::write`] for vertices as [`Self::insert_packed`] takes them.
    ///
    /// # Errors
    ///
    /// As those two.
    pub fn write_packed<T: Pack + 'static>(
        &mut self,
        queue: &wgpu::Queue,
        mesh: &mut Mesh,
        vertices: &[T],
    ) -> Result<(), Error> {
        let contents = self.ledger.accepted.packed(vertices);
        self.overwrite(queue, mesh, contents)
    }

    /// [`Self::write`] for vertices as [`Self::insert_bytes`] takes them.
    ///
    /// # Errors
    ///
    /// As those two.
    pub fn write_bytes(
        &mut self,
        queue: &wgpu::Queue,
        mesh: &mut Mesh,
        layout: usize,
        vertices: &[u8],
        ranges: &[RangeInclusive<[f32; 4]>],
    ) -> Result<(), Error> {
        let contents = self.ledger.accepted.untyped(layout, vertices, ranges);
        self.overwrite(queue, mesh, contents)
    }

    /// Removes a mesh. Later meshes take its id and its room.
    ///
    /// Like any write to a queue, this takes effect before the next submit. So submit the commands
    /// that draw the mesh first: otherwise they draw nothing, or a mesh that took its room.
    ///
    /// # Errors
    ///
    /// If the mesh belongs to another pool, or was removed already.
    pub fn remove(&mut self, queue: &wgpu::Queue, mesh: Mesh) -> Result<(), Error> {
        let places = self.ledger.remove(&mesh.ticket)?;
        self.memory.erase(queue, self.ledger.id_count(), &places);
        self.publish();
        Ok(())
    }

    /// Grows the pool now, so that inserting this many more meshes will not. `vertex_bytes` and
    /// `indices` are the totals of those meshes, as they are stored.
    ///
    /// The totals do not tell each mesh's layout and padding. If the worst case is past a limit of
    /// the device, the pool grows to that limit, and an insert may still move or refuse a mesh.
    ///
    /// # Errors
    ///
    /// If no such meshes could be inserted, or the device is out of memory or lost.
    pub fn reserve(
        &mut self,
        queue: &wgpu::Queue,
        meshes: u32,
        vertex_bytes: u64,
        indices: u64,
    ) -> Result<(), Error> {
        let reserved = self.ledger.reserve(meshes, vertex_bytes, indices);
        reserved?;
        self.follow_capacity(queue)
    }

    /// Lets the pool hand out 2³¹ vertex indices in place of 2²⁴, if the device's adapter has
    /// `FULL_DRAW_INDEX_UINT32`. A device does not tell whether it has. A pool starts with the higher
    /// limit if its program was given [the flag](super::super::ProgramBuilder::downlevel).
    pub fn raise_index_limit(&mut self, adapter: &wgpu::Adapter) {
        let flags = adapter.get_downlevel_capabilities().flags;
        let has_flag = flags.contains(wgpu::DownlevelFlags::FULL_DRAW_INDEX_UINT32);
        self.ledger.limits.has_full_indices = Some(has_flag);
    }

    /// The pool, to bind in its slot. It is the same slice until the pool grows.
    #[must_use]
    pub fn slice(&self) -> Slice<'_> {
        self.memory.flush();
        Slice::of(&self.source)
    }

    /// Sets the pool's index buffer.
    pub fn set_indices<'a>(&'a self, pass: &mut (impl Encoder<'a> + ?Sized)) {
        self.memory.flush();
        let buffer = self.memory.index_buffer();
        pass.record(
            &self.keeper,
            Command::IndexBuffer(buffer, 0..buffer.size(), wgpu::IndexFormat::Uint32),
        );
    }

    /// The `indices` for a `draw_indexed` of every mesh, as a triangle list.
    ///
    /// The gaps between meshes hold triangles of no area. Points and lines would show those, so
    /// draw them with [`Mesh::indices`].
    #[must_use]
    pub fn all(&self) -> Range<u32> {
        0..self.ledger.index_count()
    }

    /// The bytes that the meshes take: their vertices, their indices and their rows of the table.
    #[must_use]
    pub fn used_bytes(&self) -> u64 {
        self.ledger.used().sum()
    }

    /// The bytes that the pool holds on the device for meshes to come. A pool never shrinks.
    #[must_use]
    pub fn free_bytes(&self) -> u64 {
        self.ledger.capacity.sum() - self.used_bytes()
    }

    fn add(
        &mut self,
        queue: &wgpu::Queue,
        contents: Result<Contents, Error>,
        indices: &[u32],
    ) -> Result<Mesh, Error> {
        let contents = contents?;
        let record = self.ledger.insert(&contents, indices)?;
        if let Err(refusal) = self.follow_capacity(queue) {
            self.ledger.remove(&record.ticket)?;
            return Err(refusal);
        }
        self.memory
            .send_later(queue, self.ledger.id_count(), |unsent| {
                let places = &record.places;
                let indices = record.stored_indices(indices);
                let rows = self.ledger.rows(&record);
                unsent.table.add(&places.table, rows);
                unsent.heap.add(&places.heap, contents.bytes);
                unsent.indices.add(&places.indices, indices);
            });
        self.publish();
        Ok(Mesh {
            ticket: record.ticket,
            bounds: contents.bounds,
        })
    }

    fn overwrite(
        &self,
        queue: &wgpu::Queue,
        mesh: &mut Mesh,
        contents: Result<Contents, Error>,
    ) -> Result<(), Error> {
        let contents = contents?;
        let pieces = self.ledger.overwrite(&mesh.ticket, &contents)?;
        self.memory.overwrite(queue, pieces, contents.bytes)?;
        mesh.bounds = contents.bounds;
        Ok(())
    }

    /// Moves to new memory, if the ledger has raised the capacity. If the device has no such memory,
    /// the ledger gets its old capacity back.
    fn follow_capacity(&mut self, queue: &wgpu::Queue) -> Result<(), Error> {
        let old = self.memory.capacity;
        let new = self.ledger.capacity;
        if new == old {
            return Ok(());
        }
        let grown = self.memory.grow(queue, new);
        self.memory = Arc::new(grown.inspect_err(|_| self.ledger.capacity = old)?);
        // The heap follows the table, so a table of another size moves every address.
        if new.table != old.table {
            self.memory
                .send_later(queue, self.ledger.id_count(), |unsent| {
                    for record in self.ledger.records() {
                        let rows = self.ledger.rows(record);
                        unsent.table.add(&record.places.table, rows);
                    }
                });
        }
        self.publish();
        Ok(())
    }

    fn publish(&self) {
        let mut now = self.shared.now.lock();
        *now = (now.0 + 1, self.memory.clone(), self.ledger.id_count());
    }
}

impl fmt::Debug for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pool")
            .field("meshes", &self.ledger.records().count())
            .field("used_bytes", &self.used_bytes())
            .field("free_bytes", &self.free_bytes())
            .finish_non_exhaustive()
    }
}
