//! The buffers and resources of a program's draws.

use core::{fmt, mem};

use wgpu_sync::Mutex;

use super::super::data::slices::{Slices, each};
use super::super::encoder::Encoder;
use super::super::numbers::Numbers;
use super::super::programs::program::Program;
use super::super::version::Keeper;
use super::super::wgpu;
use super::bound_slot::bind_slots;
use super::made_group::MadeGroup;
use super::resource;
use super::selection::{Selection, Whole};
use super::state::State;
use crate::error::Error;

/// The buffers of a draw or a dispatch.
///
/// Bindings *follow* their data: after [`Vertices`](super::super::Vertices) or a pool have changed
/// or grown, the same bindings draw the new contents. They borrow nothing, and may serve other
/// programs too, such as a depth pass over the same mesh.
///
/// Bindings hold a bind group for each group that has pulled buffers or parameters, and for each
/// group whose resources you gave to the builder.
///
/// ```
/// # use vertex_pull_wgpu::wgpu_31::{Error, Pipeline, Program, Vertices};
/// # fn draw(program: &Program, queue: &wgpu::Queue, pipeline: &Pipeline, pass: &mut wgpu::RenderPass) -> Result<(), Error> {
/// let mut points = Vertices::for_slot(program, queue, 0, &[[0.0_f32; 2]; 3])?;
/// let mesh = program.bind(&[points.slice(..)])?;
///
/// points.replace(queue, &[[0.5; 2]; 300])?;
/// pipeline.begin(pass, ()).draw(&mesh, .., ..) // all 300
/// # }
/// ```
pub struct Bindings {
    pub(crate) program: Program,
    pub(crate) state: Mutex<State>,
    pub(crate) keeper: Keeper,
}

impl Bindings {
    /// Other ranges of the same buffers, for one draw of a [`Recorder`](super::super::Recorder). The
    /// draw's vertices and instances count from the start of each slice.
    ///
    /// Under `fetch = native`, and with the option `base_offsets`, a slice may start at any multiple
    /// of 4 bytes. Otherwise the draw's bases skip to the slices. Then each slice must start at a whole
    /// element, buffers that step together must skip as many elements, and the shader must not read the
    /// index that would be shifted.
    ///
    /// ```
    /// # use vertex_pull_wgpu::wgpu_31::{Bindings, Error, Pipeline};
    /// # fn draw(pipeline: &Pipeline, pass: &mut wgpu::RenderPass, all: &Bindings, arena: &wgpu::Buffer) -> Result<(), Error> {
    /// pipeline.begin(pass, ()).draw(&all.sliced(&[arena.slice(200..400)]), .., ..)
    /// # }
    /// ```
    pub fn sliced<S: Slices>(&self, slices: S) -> Selection<'_, S, 0> {
        Selection::new(self, Some(slices), [])
    }

    /// Picks a value of each buffer that has a dynamic offset in the groups that these bindings
    /// hold. `elements` is one number, or an array ordered by group and then by binding.
    pub fn at<const N: usize>(&self, elements: impl Numbers<usize, N>) -> Selection<'_, Whole, N> {
        Selection::new(self, None, elements.array())
    }

    /// Sets the bind groups and the vertex buffers, for a pipeline that you use without a recorder.
    /// `pass` is a render pass, a render bundle's encoder or a compute pass.
    ///
    /// wgpu then checks each draw's range against the elements that the buffers hold now.
    ///
    /// # Errors
    ///
    /// If a group needs [`Self::at`], the data has outgrown the device's limit or a group, a `per_mesh`
    /// buffer is too short, or the shader needs a texture's counts.
    #[inline]
    pub fn set<'a, Kind>(
        &'a self,
        pass: &mut (impl Encoder<'a, Kind> + ?Sized),
    ) -> Result<(), Error> {
        self.at([]).set(pass)
    }

    /// A number that changes whenever render bundles that were recorded with these bindings, or
    /// indirect arguments that you uploaded for them, must be made again.
    ///
    /// That is so when the data has moved or has another length, and after a `rebind`.
    #[must_use]
    pub fn generation(&self) -> u64 {
        let mut state = self.state.lock();
        // Data that cannot be bound is a change too. The next draw says what is wrong.
        let label = &self.program.plan().label;
        let is_outgrown = |it: &MadeGroup| it.notes.check(label, it.index).is_err();
        if state.follow(&self.program).is_err() || state.groups.iter().any(is_outgrown) {
            state.generation += 1;
        }
        state.generation
    }

    /// The bind group that is now set at this index, if these bindings hold one. If the group holds
    /// the parameters, give those a dynamic offset of 0.
    #[must_use]
    pub fn bind_group(&self, group: u32) -> Option<wgpu::BindGroup> {
        let mut state = self.state.lock();
        state.follow(&self.program).ok()?;
        let held = state.groups.iter().find(|it| it.index == group);
        held.map(|it| it.raw.clone())
    }

    /// Binds other buffers. Returns whether the buffers differ from those at the last call, because
    /// they are others or because they have moved.
    ///
    /// # Errors
    ///
    /// As [`Program::bind`].
    pub fn rebind(&mut self, buffers: impl Slices) -> Result<bool, Error> {
        let state = self.state.get_mut();
        let is_same = each(&buffers).count() == state.slots.len()
            && each(&buffers)
                .zip(&state.slots)
                .all(|(slice, bound)| bound.as_ref().is_none_or(|it| it.is(slice)));
        if is_same {
            state.follow(&self.program)?;
        } else {
            let slots = bind_slots(&self.program.plan().draw, &buffers)?;
            state.rebind(&self.program, slots)?;
        }
        self.keeper = Keeper::default();
        Ok(mem::take(&mut state.has_moved))
    }

    /// [`Self::rebind`] for your own resources in a group.
    ///
    /// # Errors
    ///
    /// If a resource is missing, given twice, given at an added binding, or does not fit its entry.
    /// If one buffer or texture view would be at two bindings that cannot share it.
    pub fn rebind_group(
        &mut self,
        index: u32,
        entries: &[wgpu::BindGroupEntry<'_>],
    ) -> Result<bool, Error> {
        let resources = resource::keep(self.program.plan(), index, entries)?;
        let state = self.state.get_mut();
        state.follow(&self.program)?;
        state.rebind_group(&self.program, index, resources)
    }
}

impl fmt::Debug for Bindings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bindings")
            .field("program", &self.program)
            .finish_non_exhaustive()
    }
}
