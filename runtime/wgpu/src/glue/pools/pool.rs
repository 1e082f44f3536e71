//! Many meshes behind one slot.

use alloc::sync::Arc;
use core::any::type_name;
use core::fmt;
use core::ops::Range;

use vertex_pull_runtime::__private::{check_indices, pack_mesh};
use vertex_pull_runtime::{MeshData, MeshError, MeshErrorKind, Pack, Storable, VertexLayout};
use wgpu_sync::MutexGuard;

use super::super::data::slice::Slice;
use super::super::data::source::Source;
use super::super::encoder::Encoder;
use super::super::programs::program::Program;
use super::super::version::Keeper;
use super::super::wgpu::{self, util::DrawIndexedIndirectArgs};
use super::areas::{Area, Areas};
use super::memory::PoolMemory;
use super::mesh::Mesh;
use super::part::Part;
use super::pool_builder::PoolBuilder;
use super::relocation::Relocation;
use super::shared::SharedPool;
use super::state::State;
use super::transfers::write_at_once;
use crate::error::{Count, Error, refuse};

/// Many meshes of several layouts, in the slot that the shader declares with `pool(..)`.
///
/// ```
/// # use vertex_pull_runtime::MeshData;
/// # use vertex_pull_wgpu::wgpu_31::{Error, Pipeline, Pool, Program};
/// # fn run(
/// #     program: &Program, queue: &wgpu::Queue, pipeline: &Pipeline, pass: &mut wgpu::RenderPass, rock: &MeshData,
/// # ) -> Result<(), Error> {
/// let mut pool = Pool::builder(program).build()?;
/// let bindings = program.bind(&[pool.slice()])?;
/// let near = pool.insert_data(queue, rock)?;
/// let far = pool.add_part(queue, near, &[0, 1, 2])?;
///
/// let mut recorder = pipeline.begin(pass, ());
/// recorder.draw_pool(&bindings)?; // every mesh
/// recorder.draw_part(&bindings, far, ..)
/// # }
/// ```
///
/// A pool serves every program that has the same fetch, and lists some or all of the pool's
/// layouts. Its bindings follow it, and one thread may change it while others draw.
///
/// A call that returns an error leaves the pool as it was. Every call that takes a [`Mesh`] or a
/// [`Part`] returns an error for one that was removed, or is another pool's. Every call that needs
/// room may return [`ErrorKind::Full`](crate::error::ErrorKind::Full), or find that the device is out
/// of memory or lost.
///
/// To grow, the pool submits a copy to the queue. The answers of [`Self::indices`] and
/// [`Self::indirect_args`] hold until [`Bindings::generation`](super::super::Bindings::generation)
/// changes.
pub struct Pool {
    pub(super) shared: Arc<SharedPool>,
    /// The same, as a slice lends it to bindings.
    source: Arc<dyn Source>,
    program: Program,
    slot: usize,
    keeper: Keeper,
}

impl Pool {
    /// An empty pool for `slot`, with 32-bit indices and no budget.
    ///
    /// # Errors
    ///
    /// As [`PoolBuilder::build`].
    pub fn new(program: &Program, slot: u32) -> Result<Self, Error> {
        Self::builder(program).slot(slot).build()
    }

    /// Starts a pool that has the layouts of `program`. If any program will read the pool's indices,
    /// as with `indices(0)` or `merge_placements`, give such a program.
    pub fn builder(program: &Program) -> PoolBuilder<'_> {
        PoolBuilder::new(program)
    }

    #[allow(clippy::arc_with_non_send_sync, reason = "only on the web")]
    pub(super) fn of(program: &Program, slot: usize, state: State) -> Self {
        let shared = Arc::new(SharedPool::new(state));
        Self {
            source: shared.clone(),
            shared,
            program: program.clone(),
            slot,
            keeper: Keeper::default(),
        }
    }

    /// Adds a mesh. A mesh without indices gets one for each vertex, in order.
    ///
    /// # Errors
    ///
    /// If the pool lacks the mesh's layout, if the mesh has too many vertices for 16-bit indices, or
    /// if there is no room.
    pub fn insert_data(&mut self, queue: &wgpu::Queue, data: &MeshData) -> Result<Mesh, Error> {
        self.add(queue, data, "MeshData")
    }

    /// [`Self::insert_data`] of [`MeshData::new`]: vertices that need no packing. `indices` count from
    /// the first of them.
    ///
    /// # Errors
    ///
    /// As those two.
    pub fn insert<T: VertexLayout + Storable>(
        &mut self,
        queue: &wgpu::Queue,
        vertices: &[T],
        indices: &[u32],
    ) -> Result<Mesh, Error> {
        let data = self.labelled(MeshData::new(vertices, indices))?;
        self.add(queue, &data, type_name::<T>())
    }

    /// [`Self::insert_data`] of [`MeshData::pack`]: vertices that are stored as `Packed<T>`.
    ///
    /// # Errors
    ///
    /// As those two.
    pub fn insert_packed<T: Pack>(
        &mut self,
        queue: &wgpu::Queue,
        vertices: &[T],
        indices: &[u32],
    ) -> Result<Mesh, Error> {
        let data = self.labelled(pack_mesh::<T, false>(vertices, indices))?;
        self.add(queue, &data, type_name::<T>())
    }

    /// Adds another list of indices over the vertices of `mesh`. They count from its first vertex.
    ///
    /// # Errors
    ///
    /// If an index is past the mesh's vertices, or there is no room.
    pub fn add_part(
        &mut self,
        queue: &wgpu::Queue,
        mesh: Mesh,
        indices: &[u32],
    ) -> Result<Part, Error> {
        let vertex_count = self.shared.lock().ledger.record(mesh)?.vertex_count;
        self.labelled(check_indices(indices, vertex_count))?;
        let state = self.edit(queue);
        let blocks = (indices.len() as u64).div_ceil(state.ledger.shape.block_len());
        let mut state = self.make_room(queue, state, Areas([0, 0, 0, blocks]))?;
        Ok(state.add_part(mesh, indices, blocks))
    }

    /// Gives `mesh` other vertices and indices, of any size and layout. The mesh keeps its id, and
    /// loses its added parts.
    ///
    /// The new mesh needs room beside the old, unless it is no larger and no recorded draw waits.
    ///
    /// # Errors
    ///
    /// As [`Self::insert_data`].
    pub fn replace(
        &mut self,
        queue: &wgpu::Queue,
        mesh: Mesh,
        data: &MeshData,
    ) -> Result<(), Error> {
        let mut state = self.edit(queue);
        let layout = state.ledger.find_layout(data, "MeshData")?;
        let sizes = state.sizes(data)?;
        // If no recorded draw can read the old mesh, the new one may take its room.
        let mut beyond_own = sizes;
        for (area, room) in state.ledger.record(mesh)?.rooms() {
            if state.holds.is_idle() && sizes[area] <= room.end - room.start {
                beyond_own[area] = 0;
            }
        }
        if !state.has_room(beyond_own) {
            state = self.make_room(queue, state, sizes)?;
        }
        state.remove(mesh, false)?;
        state.insert(mesh, layout, data, sizes);
        Ok(())
    }

    /// Overwrites all the vertices of `mesh` in place, and updates its bounds. Its parts stay.
    ///
    /// Like any write to a queue, this shows in every draw of the next submit. A draw sees the old
    /// vertices or the new, never some of each.
    ///
    /// # Errors
    ///
    /// As [`MeshData::new`], and if the mesh has another layout or another number of vertices.
    pub fn write<T: VertexLayout + Storable>(
        &mut self,
        queue: &wgpu::Queue,
        mesh: Mesh,
        vertices: &[T],
    ) -> Result<(), Error> {
        let data = self.labelled(MeshData::new(vertices, &[]))?;
        self.overwrite(queue, mesh, &data, type_name::<T>())
    }

    /// [`Self::write`] for vertices as [`Self::insert_packed`] takes them.
    ///
    /// # Errors
    ///
    /// As those two.
    pub fn write_packed<T: Pack>(
        &mut self,
        queue: &wgpu::Queue,
        mesh: Mesh,
        vertices: &[T],
    ) -> Result<(), Error> {
        let data = self.labelled(pack_mesh::<T, false>(vertices, &[]))?;
        self.overwrite(queue, mesh, &data, type_name::<T>())
    }

    /// Removes a mesh and its parts. Later meshes get its id and its room, once the passes that drew
    /// the pool until now are done or dropped.
    ///
    /// # Errors
    ///
    /// If the mesh is not in the pool.
    pub fn remove(&mut self, queue: &wgpu::Queue, mesh: Mesh) -> Result<(), Error> {
        self.edit(queue).remove(mesh, true)
    }

    /// Removes an added part, and keeps its mesh.
    ///
    /// # Errors
    ///
    /// If the part is not in the pool, or is a mesh's first.
    pub fn remove_part(&mut self, queue: &wgpu::Queue, part: Part) -> Result<(), Error> {
        self.edit(queue).remove_part(part)
    }

    /// Closes the holes that removed meshes and parts have left, and gives the free bytes back to the
    /// device. It submits a copy of the pool. Handles, ids and vertex indices stay.
    ///
    /// # Errors
    ///
    /// If the device is out of memory or lost.
    pub fn compact(&mut self, queue: &wgpu::Queue) -> Result<(), Error> {
        let mut state = self.edit(queue);
        let capacity = state.packed(Areas::default());
        if capacity != state.ledger.capacity {
            drop(self.relocate(queue, state, capacity)?);
        }
        Ok(())
    }

    /// Grows the pool now, so that inserting this many more meshes will not. `vertex_bytes` and
    /// `indices` are the totals of those meshes, as they are stored.
    ///
    /// The totals do not tell each mesh's layout and padding. If the worst case is past a limit, the
    /// pool grows towards that limit, and an insert may still move the pool or find it full.
    ///
    /// # Errors
    ///
    /// If no such meshes could be inserted.
    pub fn reserve(
        &mut self,
        queue: &wgpu::Queue,
        meshes: u32,
        vertex_bytes: u64,
        indices: u64,
    ) -> Result<(), Error> {
        let mut state = self.edit(queue);
        if let Some(capacity) = state.capacity_to_reserve(meshes.into(), vertex_bytes, indices)? {
            drop(self.relocate(queue, state, capacity)?);
        }
        Ok(())
    }

    /// Lets the pool hand out 2³¹ vertex indices in place of 2²⁴, if the device's adapter has
    /// `FULL_DRAW_INDEX_UINT32`. A device does not tell whether it has. A pool starts with the higher
    /// limit if its program was given [the flag](super::super::ProgramBuilder::downlevel).
    pub fn raise_index_limit(&mut self, adapter: &wgpu::Adapter) {
        let flags = adapter.get_downlevel_capabilities().flags;
        let has_flag = flags.contains(wgpu::DownlevelFlags::FULL_DRAW_INDEX_UINT32);
        self.shared.lock().limits.has_full_indices = Some(has_flag);
    }

    /// Where a part is among the pool's indices: the arguments for an `indices(0)` accessor.
    ///
    /// With 32-bit indices, this is also the range for `draw_indexed` after [`Self::set_indices`],
    /// with a base vertex of 0. With 16-bit indices, take both from [`Self::indirect_args`].
    ///
    /// # Errors
    ///
    /// If the part is not in the pool.
    pub fn indices(&self, part: impl Into<Part>) -> Result<Range<u32>, Error> {
        Ok(self.shared.lock().ledger.run(part.into())?.indices())
    }

    /// The pool's vertex indices that belong to a mesh: the arguments for a `slot(0)` accessor. Only
    /// [`Self::replace`] changes them.
    ///
    /// # Errors
    ///
    /// If the mesh or the part is not in the pool.
    pub fn vertices(&self, part: impl Into<Part>) -> Result<Range<u32>, Error> {
        Ok(self.shared.lock().ledger.part(part.into())?.0.vertices())
    }

    /// The base vertex for a draw with an index buffer of your own, whose indices count from the
    /// mesh's first vertex.
    ///
    /// # Errors
    ///
    /// If the mesh or the part is not in the pool.
    pub fn base_vertex(&self, part: impl Into<Part>) -> Result<i32, Error> {
        Ok(self.vertices(part)?.start.cast_signed())
    }

    /// A mesh's [bounds](MeshData::bounds). Every part has the bounds of its mesh.
    ///
    /// # Errors
    ///
    /// If the mesh or the part is not in the pool.
    pub fn bounds(&self, part: impl Into<Part>) -> Result<[[f32; 3]; 2], Error> {
        Ok(self.shared.lock().ledger.part(part.into())?.0.bounds)
    }

    /// The arguments that make [`draw_pool_indirect`](super::super::Recorder::draw_pool_indirect)
    /// draw these instances of a part.
    ///
    /// # Errors
    ///
    /// If the part is not in the pool. If `instances` starts past 0, and the device lacks
    /// `Features::INDIRECT_FIRST_INSTANCE`: such a draw would show nothing.
    pub fn indirect_args(
        &self,
        part: impl Into<Part>,
        instances: Range<u32>,
    ) -> Result<DrawIndexedIndirectArgs, Error> {
        let run = self.shared.lock().ledger.run(part.into())?;
        let feature = wgpu::Features::INDIRECT_FIRST_INSTANCE;
        if instances.start > 0 && !self.program.device().features().contains(feature) {
            refuse!(
                Unsupported(self.program.plan().label),
                "an indirect draw of the instances {instances:?} needs \
                 `Features::INDIRECT_FIRST_INSTANCE`. Request that feature, or use `Placements`."
            );
        }
        Ok(DrawIndexedIndirectArgs {
            index_count: run.index_count,
            instance_count: instances.end.saturating_sub(instances.start),
            first_index: run.first_index,
            base_vertex: run.base_vertex.cast_signed(),
            first_instance: instances.start,
        })
    }

    /// The pool, to bind in its slot. Inserted meshes wait until this call or the next draw, and then
    /// go to the queue together.
    #[must_use]
    pub fn slice(&self) -> Slice<'_> {
        drop(self.shared.flushed());
        Slice::of(&self.source)
    }

    /// Sets the pool's index buffer, for a pipeline without a recorder.
    pub fn set_indices<'a>(&'a self, pass: &mut (impl Encoder<'a> + ?Sized)) {
        let state = self.shared.flushed();
        pass.record(&self.keeper, state.outbox.memory.index_buffer.command());
    }

    /// The `indices` for one `draw_indexed` of every mesh's first part, as a triangle list, after
    /// [`Self::set_indices`].
    ///
    /// The holes between meshes hold triangles of no area, and a mesh that fills one before the submit
    /// is drawn too. [`draw_pool`](super::super::Recorder::draw_pool) draws no hole, and any topology.
    ///
    /// # Panics
    ///
    /// If the pool has 16-bit indices, which no single draw covers.
    #[must_use]
    #[track_caller]
    pub fn all(&self) -> Range<u32> {
        let all = self.shared.lock().all();
        all.expect("one draw cannot cover a pool of 16-bit indices: call `Recorder::draw_pool`")
    }

    /// The bytes of the meshes' vertices and indices, and of the table.
    ///
    /// The table has 16 bytes for every 64 vertex indices, up to the highest that is in use. A texture
    /// is rounded up to lines of 32 KiB, which does not count.
    #[must_use]
    pub fn used_bytes(&self) -> u64 {
        let state = self.shared.lock();
        state.used().cost(state.limits.prices)
    }

    /// The other bytes that the pool holds on the device: holes, and room for meshes to come.
    #[must_use]
    pub fn free_bytes(&self) -> u64 {
        let used = self.used_bytes();
        let state = self.shared.lock();
        state.ledger.capacity.cost(state.limits.prices) - used
    }

    fn add(&mut self, queue: &wgpu::Queue, data: &MeshData, name: &str) -> Result<Mesh, Error> {
        let state = self.edit(queue);
        let layout = state.ledger.find_layout(data, name)?;
        let sizes = state.sizes(data)?;
        let mut state = self.make_room(queue, state, sizes)?;
        let mesh = state.ledger.new_mesh();
        state.insert(mesh, layout, data, sizes);
        Ok(mesh)
    }

    fn overwrite(
        &mut self,
        queue: &wgpu::Queue,
        mesh: Mesh,
        data: &MeshData,
        name: &str,
    ) -> Result<(), Error> {
        let label = &self.program.plan().label;
        let state = self.shared.flushed();
        let layout = state.ledger.find_layout(data, name)?;
        let record = state.ledger.record(mesh)?;
        if (layout, data.vertex_count()) != (record.layout, record.vertex_count) {
            refuse!(
                Buffer(label),
                "mesh {} has {} of layout {}, and was written with {} of layout {layout}. To change \
                 either, call `Pool::replace`.",
                mesh.id,
                Count(record.vertex_count, "element"),
                record.layout,
                data.vertex_count()
            );
        }
        let memory = state.outbox.memory.vertices.clone();
        let offset = state.outbox.memory.offset(Area::Heap, record.texels.start);
        // The write may be a submit, which runs the user's callbacks.
        drop(state);
        let device = self.program.device();
        write_at_once((device, queue), label, &memory, offset, data.heap())?;
        self.shared.lock().ledger.record_mut(mesh.id).bounds = data.bounds();
        Ok(())
    }

    /// Locks the pool for a change. Only a caller that has `&mut self` may change it.
    fn edit(&self, queue: &wgpu::Queue) -> MutexGuard<'_, State> {
        let mut state = self.shared.unsettled();
        state.outbox.queue.get_or_insert_with(|| queue.clone());
        state.release();
        state
    }

    fn make_room<'s>(
        &'s self,
        queue: &wgpu::Queue,
        mut state: MutexGuard<'s, State>,
        sizes: Areas,
    ) -> Result<MutexGuard<'s, State>, Error> {
        if state.has_room(sizes) {
            return Ok(state);
        }
        let capacity = state.capacity_for(sizes)?;
        self.relocate(queue, state, capacity)
    }

    fn relocate<'s>(
        &'s self,
        queue: &wgpu::Queue,
        mut state: MutexGuard<'s, State>,
        capacity: Areas,
    ) -> Result<MutexGuard<'s, State>, Error> {
        let memory = PoolMemory::new(&self.program, self.slot, state.ledger.shape, capacity)?;
        let relocation = Relocation::new(&mut state, memory, capacity);
        drop(state);
        relocation.submit(self.program.device(), queue);
        let mut state = self.shared.unsettled();
        relocation.commit(&mut state, queue);
        Ok(state)
    }

    fn labelled<T>(&self, result: Result<T, MeshError>) -> Result<T, Error> {
        let label = &self.program.plan().label;
        match result {
            Ok(value) => Ok(value),
            Err(error) if error.kind() == MeshErrorKind::Value => refuse!(Value(label), "{error}"),
            Err(error) => refuse!(Buffer(label), "{error}"),
        }
    }
}

impl fmt::Debug for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let meshes = self.shared.lock().ledger.records().count();
        f.debug_struct("Pool")
            .field("meshes", &meshes)
            .field("used_bytes", &self.used_bytes())
            .field("free_bytes", &self.free_bytes())
            .finish_non_exhaustive()
    }
}
