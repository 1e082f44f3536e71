//! A pipeline that knows its program, so that its draws can be checked.

use alloc::sync::Arc;
use core::fmt;
use core::marker::PhantomData;

use super::super::binding::bindings::Bindings;
use super::super::data::patterns::Patterns;
use super::super::encoder::{Command, Encoder};
use super::super::programs::program::Program;
use super::super::version::Keeper;
use super::super::wgpu;
use super::recorder::Recorder;
use super::typed::{Groups, RunsIn, Untyped};
use crate::error::Error;

/// A render, mesh or compute pipeline, from a [`PipelineBuilder`](super::super::PipelineBuilder).
///
/// `M` says which groups and immediates the pipeline takes. A generated module calls its own type
/// `wgpu_31::Pipeline`. A clone is another handle to the same pipeline.
pub struct Pipeline<M = Untyped> {
    pub(super) core: Arc<Core>,
    pub(super) module: PhantomData<fn() -> M>,
}

/// A pipeline without its type.
#[derive(Debug)]
pub(crate) struct Core {
    pub(crate) program: Program,
    pub(crate) queue: wgpu::Queue,
    pub(super) raw: RawPipeline,
    /// Whether the user made the pipeline, which then has the program's range checks.
    pub(super) is_adopted: bool,
    /// `None` if the user made the pipeline, and has not said.
    pub(crate) topology: Option<wgpu::PrimitiveTopology>,
    pub(super) strip_index_format: Option<wgpu::IndexFormat>,
    pub(super) workgroup_size: Option<[u32; 3]>,
    /// What `&()` stands for.
    pub(super) no_buffers: Result<Bindings, Error>,
    /// For merged draws of some of each instance's vertices.
    pub(super) patterns: Patterns,
    pub(crate) keeper: Keeper,
}

/// A `wgpu::RenderPipeline` or a `wgpu::ComputePipeline`.
#[derive(Debug)]
pub enum RawPipeline {
    Render(wgpu::RenderPipeline),
    Compute(wgpu::ComputePipeline),
}

impl From<wgpu::RenderPipeline> for RawPipeline {
    fn from(pipeline: wgpu::RenderPipeline) -> Self {
        Self::Render(pipeline)
    }
}

impl From<wgpu::ComputePipeline> for RawPipeline {
    fn from(pipeline: wgpu::ComputePipeline) -> Self {
        Self::Compute(pipeline)
    }
}

impl Core {
    pub(super) fn command(&self) -> Command<'_> {
        match &self.raw {
            RawPipeline::Render(pipeline) => Command::RenderPipeline(pipeline),
            RawPipeline::Compute(pipeline) => Command::ComputePipeline(pipeline),
        }
    }

    /// Whether the highest value of an index may restart a strip.
    #[inline]
    pub(super) fn restarts(&self) -> bool {
        self.topology.is_none_or(|it| it.is_strip())
    }
}

impl<M> Pipeline<M> {
    /// Sets the pipeline and its groups on a render pass, a render bundle's encoder or a compute pass.
    ///
    /// `groups` is one group, or a tuple in the order of their numbers. Groups that hold pulled buffers
    /// are left out, because the [`Bindings`] bring those. For a plain `Shader`, give `()` and set your
    /// groups on the pass.
    ///
    /// If a group cannot be set, the draws return that error.
    #[expect(clippy::needless_pass_by_value, reason = "the groups are references")]
    pub fn begin<'p, 'r, 'a, Kind, E>(
        &'p self,
        pass: &'r mut E,
        groups: impl Groups<'a, M>,
    ) -> Recorder<'p, 'r, E, M>
    where
        'p: 'a,
        E: Encoder<'a, Kind> + ?Sized,
        M: RunsIn<Kind>,
    {
        Recorder::new(&self.core, pass, &groups)
    }

    /// The same pipeline without its module's type, to choose among pipelines at run time, or for a
    /// function that draws with several. It takes the groups of any module, and only wgpu checks that
    /// they fit.
    #[must_use]
    pub fn untyped(&self) -> Pipeline {
        Pipeline {
            core: self.core.clone(),
            module: PhantomData,
        }
    }
}

impl<M> Clone for Pipeline<M> {
    fn clone(&self) -> Self {
        Self {
            core: self.core.clone(),
            module: PhantomData,
        }
    }
}

impl<M> fmt::Debug for Pipeline<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Pipeline").field(&self.core.program).finish()
    }
}
