//! A list of a pool's parts, each with the element that places it.

use alloc::borrow::Cow;
use alloc::sync::{Arc, Weak};
use alloc::vec::Vec;
use core::any::type_name;
use core::fmt;

use vertex_pull_runtime::{Storable, VertexLayout};

use super::super::data::bound::first_bytes;
use super::super::data::slice::Slice;
use super::super::data::source::Source;
use super::super::data::storage::Storage;
use super::super::data::stored::{stored_bytes, stored_size};
use super::super::programs::owned_layout::OwnedLayout;
use super::super::programs::program::Program;
use super::super::wgpu;
use super::culling::Culling;
use super::part::Part;
use super::placement_list::{Located, SharedList};
use super::placement_order::Order;
use super::pool::Pool;
use super::shared::SharedPool;
use crate::error::{Error, refuse};

/// What to draw of a [`Pool`]: a list of parts, each with a `T` for the shader's `placed(T)` buffer.
///
/// [`Recorder::draw_pool`](super::super::Recorder::draw_pool) draws the list in order, and the shader's
/// `instance_index` is the position in the list. That is one instanced draw for each run of equal parts,
/// or one draw in all under `merge_placements`.
/// [`Recorder::draw_placements`](super::super::Recorder::draw_placements) draws a range of the list.
///
/// The list follows its pool through [`Pool::replace`] and [`Pool::compact`], and
/// [`Bindings`](super::super::Bindings) follow the list. Drawing a list that names a removed part is
/// an error.
///
/// ```
/// # use vertex_pull_runtime::VertexLayout;
/// # use vertex_pull_wgpu::wgpu_31::{Error, Mesh, Pipeline, Placements, Pool, Program};
/// # fn run<Tree: VertexLayout + bytemuck::Pod>(program: &Program, pipeline: &Pipeline, queue: &wgpu::Queue,
/// # pass: &mut wgpu::RenderPass, pool: &Pool, [oak, fir]: [Mesh; 2], [left, middle, right]: [Tree; 3]) -> Result<(), Error> {
/// let mut trees = Placements::<Tree>::new(program)?;
/// trees.replace(queue, pool, [(oak, left), (fir, middle), (oak, right)])?;
///
/// let forest = program.bind(&[pool.slice(), trees.slice()])?;
/// pipeline.begin(pass, ()).draw_pool(&forest)
/// # }
/// ```
pub struct Placements<T> {
    program: Program,
    slot: usize,
    shared: Arc<SharedList>,
    /// The same, as a slice lends it to bindings.
    source: Arc<dyn Source>,
    /// The pool and the queue of the last `replace`.
    origin: Option<(Weak<SharedPool>, wgpu::Queue)>,
    /// Where the next list is gathered, kept for the memory.
    order: Order,
    elements: Vec<T>,
}

impl<T: VertexLayout + Storable> Placements<T> {
    /// An empty list for the program's `placed(T)` buffer.
    ///
    /// It also serves other programs with that buffer, unless they have another fetch or another
    /// `merge_placements`.
    ///
    /// # Errors
    ///
    /// If the shader has no `placed` buffer, or would misread a `T` there.
    pub fn new(program: &Program) -> Result<Self, Error> {
        let plan = &program.plan().draw;
        let name = type_name::<T>();
        let Some(slot) = plan.placed else {
            refuse!(
                Buffer(plan.label),
                "the shader has no `placed` buffer for `Placements<{name}>`. Declare one, as in \
                 `buffers = [pool(Vertex), placed(Tree)]`."
            );
        };
        let given = OwnedLayout::new(&T::LAYOUT);
        if let Some(misreading) = plan.slots[slot].layout.misreading(&given) {
            refuse!(
                Buffer(plan.label),
                "`Placements<{name}>` cannot serve buffer {slot}: {misreading}. Use the type in \
                 `placed(..)`."
            );
        }
        Self::create(program, slot)
    }
}

impl<T: Storable> Placements<T> {
    /// [`Self::new`] for a slot that you name by its number. `T` may be any plain type, such as
    /// `[f32; 16]` for a layout by hand, and only its size is checked.
    ///
    /// # Errors
    ///
    /// If that slot is not `placed`, or its stride is not the size of `T`.
    pub fn for_slot(program: &Program, slot: u32) -> Result<Self, Error> {
        let plan = &program.plan().draw;
        if plan.placed != Some(slot as usize) {
            refuse!(
                Buffer(plan.label),
                "placements were made for slot {slot}, which is not the shader's `placed` buffer. \
                 Slots count from 0, so in `[pool(Vertex), placed(Tree)]` that is 1."
            );
        }
        Self::create(program, slot as usize)
    }

    /// Replaces the list, and keeps the order of `placements`. Each is a [`Part`] or a
    /// [`Mesh`](super::super::Mesh), with its element.
    ///
    /// This writes to the queue, so draws that are not submitted yet would see the new elements. Give
    /// each view of a frame its own `Placements`.
    ///
    /// # Errors
    ///
    /// If a part is not in `pool`, or the device cannot hold the list. The old list then stays.
    pub fn replace(
        &mut self,
        queue: &wgpu::Queue,
        pool: &Pool,
        placements: impl IntoIterator<Item = (impl Into<Part>, T)>,
    ) -> Result<(), Error> {
        self.order.fill(placements.into_iter(), &mut self.elements);
        self.send(queue, pool, false)
    }

    /// [`Self::replace`], but equal parts may be put together, so that each part takes one draw.
    /// `instance_index` and the mask then count in the new order, which is that of [`Self::storage`].
    ///
    /// # Errors
    ///
    /// As [`Self::replace`].
    pub fn replace_unordered(
        &mut self,
        queue: &wgpu::Queue,
        pool: &Pool,
        placements: impl IntoIterator<Item = (impl Into<Part>, T)>,
    ) -> Result<(), Error> {
        self.order.fill(placements.into_iter(), &mut self.elements);
        self.send(queue, pool, true)
    }

    #[allow(clippy::arc_with_non_send_sync, reason = "only on the web")]
    fn create(program: &Program, slot: usize) -> Result<Self, Error> {
        let plan = &program.plan().draw;
        let name = type_name::<T>();
        let size = stored_size::<T>() as u64;
        let stride = plan.slots[slot].stride;
        if size != stride {
            refuse!(
                Buffer(plan.label),
                "`{name}` has {size} bytes, but the `placed` buffer has a stride of {stride}. Give \
                 each placement one whole element."
            );
        }
        let shared = Arc::new(SharedList::new(program, slot, name)?);
        Ok(Self {
            program: program.clone(),
            slot,
            source: shared.clone(),
            shared,
            origin: None,
            order: Order::default(),
            elements: Vec::new(),
        })
    }

    fn send(&mut self, queue: &wgpu::Queue, pool: &Pool, groups: bool) -> Result<(), Error> {
        let plan = &self.program.plan().draw;
        let most = plan.max_slot_size(self.slot) / stored_size::<T>() as u64;
        if self.elements.len() as u64 > most {
            refuse!(
                Buffer(plan.label),
                "the list has {} placements, and the device binds {most} of `{}`. Split the list, or \
                 request higher limits.",
                self.elements.len(),
                type_name::<T>()
            );
        }
        let located = Located::new(&plan.label, &self.order, &pool.shared.lock().ledger)?;
        let mut bytes = stored_bytes(&self.elements);
        if groups {
            bytes = Cow::Owned(self.order.group(&bytes, stored_size::<T>()));
        }
        let mut list = self.shared.list.lock();
        list.replace(queue, &mut self.order, located, bytes)?;
        self.origin = Some((Arc::downgrade(&pool.shared), queue.clone()));
        Ok(())
    }
}

impl<T> Placements<T> {
    /// The number of placements.
    #[must_use]
    pub fn len(&self) -> u32 {
        self.shared.list.lock().order.len
    }

    /// Whether there are no placements.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The list, to bind. An accessor of another shader may read its elements too.
    #[must_use]
    pub fn slice(&self) -> Slice<'_> {
        Slice::of(&self.source)
    }

    /// The elements as a storage buffer, for a compute shader that culls them. It is as
    /// [`Vertices::storage`](super::super::Vertices::storage).
    #[must_use]
    pub fn storage(&self) -> Option<Storage<[T]>> {
        self.shared.list.lock().elements.storage()
    }

    /// A word for each placement, for your compute pass to write and for [`Self::apply_mask`] to read.
    ///
    /// The words start as 1, and keep what you write. When the list grows, call this again: setting a
    /// group that holds a mask which is too short is an error.
    ///
    /// # Errors
    ///
    /// If the shader lacks the option `merge_placements`, or the device has no compute shaders.
    pub fn mask(&self) -> Result<Storage<[u32]>, Error> {
        let mut list = self.shared.list.lock();
        list.check_merged(&self.program.plan().label)?;
        let len = list.order.len;
        match &mut list.culling {
            Some(culling) => culling.mask(len),
            none => none
                .insert(Culling::new(&self.program, type_name::<T>())?)
                .mask(len),
        }
    }

    /// Records a compute pass that hides each placement whose word of the [mask](Self::mask) is 0.
    ///
    /// Until the next [`Self::replace`], `draw_pool` is one indirect draw of the other placements, in
    /// order. That needs no feature of the device. Submit `encoder` before those draws, or with them.
    ///
    /// If the pool moves one of the list's parts between this call and the draw, that draw may use the
    /// mask that was applied before. Later frames use the new one.
    ///
    /// ```
    /// # use vertex_pull_wgpu::wgpu_31::{Error, Placements};
    /// # fn run<Tree>(queue: &wgpu::Queue, encoder: &mut wgpu::CommandEncoder, trees: &Placements<Tree>) -> Result<(), Error> {
    /// trees.mask()?.write_at(queue, 0, &[1, 0, 1])?; // or from a compute pass
    /// trees.apply_mask(encoder)?; // hides the second tree
    /// # Ok(())
    /// # }
    /// ```
    ///
    /// # Errors
    ///
    /// If [`Self::mask`] has not been called since the list last outgrew it, if the list names a
    /// removed part, or if the device is out of memory.
    pub fn apply_mask(&self, encoder: &mut wgpu::CommandEncoder) -> Result<(), Error> {
        let label = &self.program.plan().label;
        if let Some((pool, queue)) = &self.origin
            && let Some(pool) = pool.upgrade()
        {
            let pool = pool.lock();
            self.shared.list.lock().follow(label, queue, &pool.ledger)?;
        }
        let list = &mut *self.shared.list.lock();
        list.check_merged(label)?;
        let len = list.order.len;
        let culling = list.culling.as_mut().filter(|it| it.covers(len));
        let Some((culling, clusters)) = culling.zip(list.clusters.as_ref()) else {
            refuse!(
                Resource(label),
                "no mask has a word for each of the {len} placements. Call `mask()` again whenever \
                 the list has grown, and write to that buffer."
            );
        };
        culling.apply(encoder, clusters)?;
        list.publish(false);
        Ok(())
    }

    /// The words of the `wgpu::util::DrawIndirectArgs` that [`Self::apply_mask`] computes, or `None` if
    /// no mask is applied.
    ///
    /// The first word is the vertex count. Under `merge_placements = n`, that is `3 * n` for each cluster
    /// that is shown.
    ///
    /// ```
    /// # use vertex_pull_wgpu::wgpu_31::{Error, Placements};
    /// # fn run<Tree>(device: &wgpu::Device, queue: &wgpu::Queue, trees: &Placements<Tree>) -> Result<(), Error> {
    /// // After the frame is submitted:
    /// if let Some(arguments) = trees.indirect_args() {
    ///     arguments.read(device, queue, |words| println!("{:?} vertices", words.map(|it| it[0])))?;
    /// }
    /// # Ok(())
    /// # }
    /// ```
    #[must_use]
    pub fn indirect_args(&self) -> Option<Storage<[u32; 4]>> {
        let list = self.shared.list.lock();
        Some(Storage::from_binding(&first_bytes(
            &list.shown()?.totals,
            16,
        )))
    }
}

impl<T> fmt::Debug for Placements<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Placements")
            .field("slot", &self.slot)
            .field("len", &self.len())
            .finish_non_exhaustive()
    }
}
