//! The checked draws and dispatches of one pipeline.

use core::any::type_name;
use core::marker::PhantomData;
use core::ops::RangeBounds;
use core::{fmt, mem};

use smallvec::SmallVec;
use vertex_pull_runtime::Storable;

use super::super::binding::selection::Bound;
use super::super::data::counted_view::CountedView;
use super::super::data::indices::Indices;
use super::super::data::stored::stored_size;
use super::super::encoder::{Command, Compute, Encoder};
use super::super::numbers::Numbers;
use super::super::programs::program::Stage;
use super::super::wgpu;
use super::indirect::Indirect;
use super::pipeline::Core;
use super::span::Span;
use super::step::Step;
use super::tape::Tape;
use super::typed::{Group, Groups, IndexOf, Takes, TakesImmediates, Untyped};
use crate::error::{Error, refuse};

/// Records the draws or dispatches of one pipeline. [`Pipeline::begin`](super::super::Pipeline::begin)
/// returns one.
///
/// A call means the same under every fetch and on every device, or else it returns an error and
/// records nothing. The recorder borrows the pass until it is dropped, and then uploads any parameters
/// that its draws need, in one write for each `Bindings`.
///
/// ```
/// # use vertex_pull_wgpu::wgpu_31::{Bindings, Error, Indices, Pipeline};
/// # fn draw(pipeline: &Pipeline, pass: &mut wgpu::RenderPass, meshes: &[(Bindings, Indices)]) -> Result<(), Error> {
/// let mut recorder = pipeline.begin(pass, ());
/// recorder.pass().set_scissor_rect(0, 0, 640, 480);
/// for (vertices, indices) in meshes {
///     recorder.draw_indexed(vertices, indices, .., 0, ..)?;
/// }
/// # Ok(())
/// # }
/// ```
pub struct Recorder<'p, 'r, E: ?Sized, M = Untyped> {
    pass: &'r mut E,
    tape: Tape<'p>,
    module: PhantomData<fn() -> M>,
}

impl<'p, 'r, E: ?Sized, M> Recorder<'p, 'r, E, M> {
    pub(super) fn new<'a, Kind>(core: &'p Core, pass: &'r mut E, groups: &dyn Groups<'a, M>) -> Self
    where
        'p: 'a,
        E: Encoder<'a, Kind>,
    {
        let mut tape = Tape::new(core, pass.target());
        pass.record(&core.keeper, core.command());
        groups.each(&mut |group, elements| {
            let sink = &mut |keeper, command: Command<'_>| pass.record(keeper, command);
            if let Err(error) = tape.set_group(group, elements, sink) {
                tape.faults.push((group.made.index, error));
            }
        });
        Self {
            pass,
            tape,
            module: PhantomData,
        }
    }

    /// The pass itself, for scissors, your own bind groups and the like.
    ///
    /// The next draw sets the pipeline, its bindings and its indices again. If you replace the groups of
    /// `begin` or the immediates, as `execute_bundles` does, set those again yourself.
    pub fn pass(&mut self) -> &mut E {
        self.tape.forget();
        self.pass
    }

    /// Replaces one of the pipeline's groups: `&group`, or `group.at(..)` if it has dynamic offsets.
    ///
    /// # Errors
    ///
    /// If `at` picks a value that a buffer does not have, or the group holds the `storage()` of
    /// `Vertices` that have grown since.
    #[expect(clippy::needless_pass_by_value, reason = "a group is a reference")]
    pub fn set<'a, Kind, G: Group<'a>>(&mut self, group: G) -> Result<(), Error>
    where
        E: Encoder<'a, Kind>,
        M: Takes<IndexOf<'a, G>, G::Typed>,
    {
        let (group, elements) = group.parts();
        let sink = &mut |keeper, command: Command<'_>| self.pass.record(keeper, command);
        self.tape.set_group(group, elements, sink)
    }

    /// Sets the immediates.
    ///
    /// # Errors
    ///
    /// If `T` has another size than the shader's immediates.
    pub fn set_immediates<'a, Kind, T: Storable>(&mut self, value: &T) -> Result<(), Error>
    where
        'p: 'a,
        E: Encoder<'a, Kind>,
        M: TakesImmediates<T>,
    {
        let core = self.tape.core;
        let plan = core.program.plan();
        let size = stored_size::<T>().next_multiple_of(4);
        if size != plan.immediate_size as usize {
            refuse!(
                Resource(plan.label),
                "the shader has {} bytes of immediates, and `{}` has {size}. Give the type that the \
                 shader declares.",
                plan.immediate_size,
                type_name::<T>()
            );
        }
        // Immediates belong to the pipeline that the pass has.
        if mem::take(&mut self.tape.lost_pipeline) {
            self.pass.record(&core.keeper, core.command());
        }
        // Devices seldom allow more than 256 bytes.
        let mut bytes = SmallVec::<[u8; 256]>::from_elem(0, size);
        value.write_stored(&mut bytes);
        self.pass.record(&core.keeper, Command::Immediates(&bytes));
        Ok(())
    }

    /// For `texture_builtins`: says which view is bound to the WGSL variable `texture`. The groups of a
    /// generated module do this themselves.
    ///
    /// # Errors
    ///
    /// If the shader has no texture of that name.
    pub fn set_counts(&mut self, texture: &str, view: &CountedView) -> Result<(), Error> {
        self.tape.set_counts(texture, view)
    }

    /// Draws these vertices of these instances. `..` is all that the buffers hold, or one instance if
    /// no buffer steps by instance.
    ///
    /// # Errors
    ///
    /// If a range goes past the elements that a buffer holds, or the bindings do not
    /// [serve](super::super::Program::check_bindings) the pipeline. If a slice, a dynamic offset or a
    /// texture's counts are wrong or missing.
    #[inline]
    pub fn draw<'a>(
        &mut self,
        bindings: impl Bound<'a>,
        vertices: impl RangeBounds<u32>,
        instances: impl RangeBounds<u32>,
    ) -> Result<(), Error>
    where
        'p: 'a,
        E: Encoder<'a>,
    {
        let vertices = Span::of(&vertices);
        let instances = Span::of(&instances);
        self.step(Stage::Vertex, &bindings, |it| it.draw(vertices, instances))
    }

    /// Draws the vertices that this range of `indices` names, each with `base_vertex` added.
    ///
    /// # Errors
    ///
    /// As [`Self::draw`], and if an index is past the vertices. If the device has no base vertex, and
    /// the shader pulls without the option `first_index`.
    #[inline]
    pub fn draw_indexed<'a>(
        &mut self,
        bindings: impl Bound<'a>,
        indices: &'a Indices,
        range: impl RangeBounds<u32>,
        base_vertex: i32,
        instances: impl RangeBounds<u32>,
    ) -> Result<(), Error>
    where
        'p: 'a,
        E: Encoder<'a>,
    {
        let range = Span::of(&range);
        let instances = Span::of(&instances);
        // Not through `step`, because Rust 1.88 refuses a closure that holds `indices`.
        let sink = &mut |keeper, command: Command<'_>| self.pass.record(keeper, command);
        Step::new(&mut self.tape, Stage::Vertex, bindings.selected(), sink)?.draw_indexed(
            indices,
            range,
            base_vertex,
            instances,
        )
    }

    /// Draws with the `wgpu::util::DrawIndirectArgs` in a buffer. Nothing can check those. Under
    /// `merge_instances` they must come from [`Pipeline::indirect_args`](super::super::Pipeline::indirect_args).
    ///
    /// # Errors
    ///
    /// As [`Self::draw`], except for the ranges. Also as [`Indirect`] says.
    pub fn draw_indirect<'a>(
        &mut self,
        bindings: impl Bound<'a>,
        indirect: Indirect<'a>,
    ) -> Result<(), Error>
    where
        'p: 'a,
        E: Encoder<'a>,
    {
        self.step(Stage::Vertex, &bindings, |it| it.indirect(None, indirect))
    }

    /// [`Self::draw_indirect`] with indices, and with `wgpu::util::DrawIndexedIndirectArgs`.
    ///
    /// # Errors
    ///
    /// As [`Self::draw_indirect`].
    pub fn draw_indexed_indirect<'a>(
        &mut self,
        bindings: impl Bound<'a>,
        indices: &'a Indices,
        indirect: Indirect<'a>,
    ) -> Result<(), Error>
    where
        'p: 'a,
        E: Encoder<'a>,
    {
        // Not through `step`, because Rust 1.88 refuses a closure that holds `indices`.
        let sink = &mut |keeper, command: Command<'_>| self.pass.record(keeper, command);
        Step::new(&mut self.tape, Stage::Vertex, bindings.selected(), sink)?
            .indexed_indirect(indices, indirect)
    }

    /// Checks `bindings` for a pipeline of this stage, and lets `call` record with them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn step<'a, Kind>(
        &mut self,
        stage: Stage,
        bindings: &impl Bound<'a>,
        call: impl FnOnce(&mut Step<'_, 'p, 'a>) -> Result<(), Error>,
    ) -> Result<(), Error>
    where
        'p: 'a,
        E: Encoder<'a, Kind>,
    {
        let sink = &mut |keeper, command: Command<'_>| self.pass.record(keeper, command);
        call(&mut Step::new(
            &mut self.tape,
            stage,
            bindings.selected(),
            sink,
        )?)
    }
}

impl<'p, M> Recorder<'p, '_, wgpu::RenderPass<'_>, M> {
    /// Runs a mesh pipeline for so many *workgroups* of its first stage: a number, or an array with one
    /// for each axis.
    ///
    /// # Errors
    ///
    /// As [`Self::draw`], except for the ranges.
    pub fn draw_mesh_tasks<'a, const N: usize>(
        &mut self,
        bindings: impl Bound<'a>,
        workgroups: impl Numbers<u32, N>,
    ) -> Result<(), Error>
    where
        'p: 'a,
    {
        let command = Command::Workgroups(axes(workgroups.array()));
        self.step(Stage::Mesh, &bindings, |it| it.run(command))
    }

    /// [`Self::draw_mesh_tasks`] with the `wgpu::util::DispatchIndirectArgs` in a buffer.
    ///
    /// # Errors
    ///
    /// As [`Self::draw_indirect`].
    pub fn draw_mesh_tasks_indirect<'a>(
        &mut self,
        bindings: impl Bound<'a>,
        indirect: Indirect<'a>,
    ) -> Result<(), Error>
    where
        'p: 'a,
    {
        self.step(Stage::Mesh, &bindings, |it| it.indirect(None, indirect))
    }
}

impl<'p, M> Recorder<'p, '_, wgpu::ComputePass<'_>, M> {
    /// Runs a compute pipeline for at least so many *invocations*: a number, or an array with one for
    /// each axis. The last workgroup is whole, so the shader must ignore invocations past the end.
    ///
    /// ```
    /// # use vertex_pull_wgpu::wgpu_31::{Bindings, Error, Pipeline};
    /// # fn skin(pipeline: &Pipeline, pass: &mut wgpu::ComputePass, buffers: &Bindings) -> Result<(), Error> {
    /// pipeline.begin(pass, ()).dispatch(buffers, 1000) // 16 workgroups of 64
    /// # }
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Self::draw`], except for the ranges. If that is more workgroups than the device allows, or
    /// an override decides their size and the builder was not told.
    pub fn dispatch<'a, const N: usize>(
        &mut self,
        bindings: impl Bound<'a>,
        invocations: impl Numbers<u32, N>,
    ) -> Result<(), Error>
    where
        'p: 'a,
    {
        let invocations = axes(invocations.array());
        self.step::<Compute>(Stage::Compute, &bindings, |it| it.dispatch(invocations))
    }

    /// Runs the *workgroups* that the `wgpu::util::DispatchIndirectArgs` in a buffer count.
    ///
    /// # Errors
    ///
    /// As [`Self::draw_indirect`].
    pub fn dispatch_indirect<'a>(
        &mut self,
        bindings: impl Bound<'a>,
        indirect: Indirect<'a>,
    ) -> Result<(), Error>
    where
        'p: 'a,
    {
        self.step::<Compute>(Stage::Compute, &bindings, |it| it.indirect(None, indirect))
    }
}

fn axes<const N: usize>(counts: [u32; N]) -> [u32; 3] {
    const { assert!(N <= 3, "give a count for each axis, and there are three") };
    core::array::from_fn(|axis| counts.get(axis).copied().unwrap_or(1))
}

// On the recorder itself, so that the pass cannot end, nor be submitted, before the upload.
impl<E: ?Sized, M> Drop for Recorder<'_, '_, E, M> {
    fn drop(&mut self) {
        self.tape.send_rows();
    }
}

impl<E: ?Sized, M> fmt::Debug for Recorder<'_, '_, E, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Recorder")
            .field(&self.tape.core.program)
            .finish()
    }
}
