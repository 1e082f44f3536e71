//! Making a pipeline from a program.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use vertex_pull_runtime::Shader;

use super::super::data::patterns::Patterns;
use super::super::data::slices::NO_SLICES;
use super::super::programs::program::{Program, Stage};
use super::super::verdict::catch;
use super::super::version::Keeper;
use super::super::wgpu;
use super::layout_checks::{check_adopted, check_module, refuse_layout};
use super::pipeline::{Core, Pipeline, RawPipeline};
use super::typed::Untyped;
use crate::error::{Count, Error, refuse};

/// Makes a [`Pipeline`]. [`Program::pipeline`] starts one, and so does the function `pipeline` of a
/// generated module.
///
/// ```
/// # use vertex_pull_wgpu::wgpu_31::{Error, Pipeline, Program};
/// # fn make(program: &Program, queue: &wgpu::Queue) -> Result<Pipeline, Error> {
/// program
///     .pipeline(queue)
///     .targets([wgpu::TextureFormat::Rgba8UnormSrgb])
///     .depth(wgpu::TextureFormat::Depth32Float)
///     .descriptor(|it| it.primitive.cull_mode = Some(wgpu::Face::Back))
///     .build()
/// # }
/// ```
#[must_use = "call `build` or `adopt`"]
pub struct PipelineBuilder<'a, M = Untyped> {
    settings: Settings<'a>,
    module: PhantomData<fn() -> M>,
}

#[derive(Clone, Debug)]
struct Settings<'a> {
    program: &'a Program,
    queue: wgpu::Queue,
    /// The shader of the module whose types the pipeline has.
    module: Option<&'static Shader<'static>>,
    descriptor: wgpu::RenderPipelineDescriptor<'a>,
    targets: Option<Vec<Option<wgpu::ColorTargetState>>>,
    states_topology: bool,
    workgroup_size: Option<[u32; 3]>,
}

/// A `wgpu::TextureFormat`, a `wgpu::ColorTargetState`, or an `Option` of the latter.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a colour target",
    note = "give formats, as in `[format]`, or `wgpu::ColorTargetState`s",
    note = "to drop an output, write `[Some(format.into()), None]`"
)]
pub trait ColorTarget {
    fn state(self) -> Option<wgpu::ColorTargetState>;
}

impl ColorTarget for wgpu::TextureFormat {
    fn state(self) -> Option<wgpu::ColorTargetState> {
        Some(self.into())
    }
}

impl ColorTarget for wgpu::ColorTargetState {
    fn state(self) -> Option<wgpu::ColorTargetState> {
        Some(self)
    }
}

impl ColorTarget for Option<wgpu::ColorTargetState> {
    fn state(self) -> Self {
        self
    }
}

impl Program {
    /// Returns a [`PipelineBuilder`]. The pipeline uploads the parameters of its draws to `queue`.
    pub fn pipeline(&self, queue: &wgpu::Queue) -> PipelineBuilder<'_> {
        builder(self, queue, None)
    }
}

/// What the function `pipeline` of a generated module calls.
pub fn builder<'a, M>(
    program: &'a Program,
    queue: &wgpu::Queue,
    module: Option<&'static Shader<'static>>,
) -> PipelineBuilder<'a, M> {
    PipelineBuilder {
        settings: Settings::new(program, queue, module),
        module: PhantomData,
    }
}

impl<'a, M> PipelineBuilder<'a, M> {
    /// The colour targets, by location: formats, `wgpu::ColorTargetState`s, or `Option`s of those
    /// states. Every output of the fragment stage needs an entry, and `None` drops the output.
    pub fn targets(mut self, targets: impl IntoIterator<Item: ColorTarget>) -> Self {
        self.settings.targets = Some(targets.into_iter().map(ColorTarget::state).collect());
        self
    }

    /// A depth target that is written, and that keeps the nearer fragment: `CompareFunction::Less`.
    pub fn depth(mut self, format: wgpu::TextureFormat) -> Self {
        self.settings.descriptor.depth_stencil = Some(wgpu::DepthStencilState {
            format,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Less),
            stencil: wgpu::StencilState::default(),
            bias: wgpu::DepthBiasState::default(),
        });
        self
    }

    /// The topology, in place of a triangle list.
    pub fn topology(mut self, topology: wgpu::PrimitiveTopology) -> Self {
        self.settings.descriptor.primitive.topology = topology;
        self.settings.states_topology = true;
        self
    }

    /// The workgroup size of a compute entry point, if an override decides it.
    pub fn workgroup_size(mut self, size: [u32; 3]) -> Self {
        self.settings.workgroup_size = Some(size);
        self
    }

    /// Changes any other field of wgpu's descriptor. In a mesh or a compute pipeline, `vertex` stands
    /// for the mesh or the compute stage.
    pub fn descriptor(
        mut self,
        change: impl FnOnce(&mut wgpu::RenderPipelineDescriptor<'a>),
    ) -> Self {
        change(&mut self.settings.descriptor);
        self
    }

    /// Creates the pipeline.
    ///
    /// # Errors
    ///
    /// If a fragment output has no entry in `targets`, if instances are merged into a strip, if the
    /// program does not have the groups of the module, or if wgpu refuses the descriptor.
    pub fn build(self) -> Result<Pipeline<M>, Error> {
        Ok(Pipeline {
            core: self.settings.finish(None)?,
            module: PhantomData,
        })
    }

    /// Takes a `wgpu::RenderPipeline` or a `wgpu::ComputePipeline` that was made elsewhere, from the
    /// program's `pipeline_layout()` and its stages.
    ///
    /// wgpu cannot tell a pipeline's topology. State it with [`Self::topology`], which merged
    /// instances and pools need.
    ///
    /// # Errors
    ///
    /// If the pipeline is of another kind than the shader or has an automatic layout, if instances are
    /// merged and the topology is a strip or is not stated, or if the program does not have the groups
    /// of the module.
    pub fn adopt(self, pipeline: impl Into<RawPipeline>) -> Result<Pipeline<M>, Error> {
        Ok(Pipeline {
            core: self.settings.finish(Some(pipeline.into()))?,
            module: PhantomData,
        })
    }
}

impl<'a> Settings<'a> {
    fn new(
        program: &'a Program,
        queue: &wgpu::Queue,
        module: Option<&'static Shader<'static>>,
    ) -> Self {
        let has_fragment = !program.fragment_outputs().is_empty();
        Self {
            program,
            queue: queue.clone(),
            module,
            descriptor: wgpu::RenderPipelineDescriptor {
                label: Some(&program.plan().label),
                layout: Some(program.pipeline_layout()),
                vertex: program.first_stage(),
                fragment: has_fragment.then(|| program.fragment_state(&[])),
                primitive: wgpu::PrimitiveState::default(),
                depth_stencil: None,
                multisample: wgpu::MultisampleState::default(),
                multiview_mask: None,
                cache: None,
            },
            targets: None,
            states_topology: false,
            workgroup_size: program.workgroup_size(),
        }
    }

    #[allow(clippy::arc_with_non_send_sync, reason = "only on the web")]
    fn finish(self, adopted: Option<RawPipeline>) -> Result<Arc<Core>, Error> {
        let program = self.program;
        let plan = &program.plan().draw;
        if let Some(shader) = self.module {
            check_module(program, shader)?;
        }
        let primitive = self.descriptor.primitive;
        let is_changed = primitive.topology != wgpu::PrimitiveTopology::default();
        let is_known = adopted.is_none() || self.states_topology || is_changed;
        let topology = is_known.then_some(primitive.topology);
        // Under every fetch, so that a fallback refuses nothing new.
        match (plan.vertices_per_instance, topology) {
            (Some(_), Some(topology)) if topology.is_strip() => refuse!(
                Pipeline(plan.label),
                "the topology is a strip, which would join each merged instance to the next. Use a \
                 list. The indices `[0, 1, 2, 1, 3, 2]` give the triangles of a four-vertex strip."
            ),
            (Some(_), None) => refuse!(
                Pipeline(plan.label),
                "merged instances need the topology of the pipeline, which wgpu cannot tell. Call \
                 `topology` before `adopt`."
            ),
            _ => {}
        }
        if plan.cluster_corners.is_some() && topology != Some(wgpu::PrimitiveTopology::TriangleList)
        {
            refuse!(
                Pipeline(plan.label),
                "`merge_placements` draws only a `TriangleList`. Give that to `topology`, also before \
                 `adopt`, or remove the option."
            );
        }
        let is_adopted = adopted.is_some();
        let raw = match (adopted, program.stage()) {
            (None, _) => self.create()?,
            (Some(raw @ RawPipeline::Compute(_)), Some(Stage::Compute))
            | (Some(raw @ RawPipeline::Render(_)), Some(Stage::Vertex | Stage::Mesh)) => {
                check_adopted(program, &raw)?;
                raw
            }
            _ => refuse!(
                Pipeline(plan.label),
                "the shader has no entry point for this kind of pipeline. Adopt the pipeline with \
                 the program that it was made from."
            ),
        };
        Ok(Arc::new(Core {
            program: program.clone(),
            queue: self.queue,
            raw,
            is_adopted,
            topology,
            strip_index_format: primitive.strip_index_format,
            workgroup_size: self.workgroup_size,
            no_buffers: program.bind(NO_SLICES),
            patterns: Patterns::default(),
            keeper: Keeper::default(),
        }))
    }

    fn create(&self) -> Result<RawPipeline, Error> {
        let program = self.program;
        let label = &program.plan().label;
        let mut descriptor = self.descriptor.clone();
        if let (Some(fragment), Some(targets)) = (&mut descriptor.fragment, &self.targets) {
            fragment.targets = targets;
        }
        let Some(stage) = program.stage() else {
            refuse!(
                Pipeline(label),
                "the shader has no vertex, mesh or compute entry point. For a fragment stage alone, \
                 give the shader to `ProgramBuilder::fragment`."
            );
        };
        if descriptor.layout.is_none() {
            refuse_layout(program)?;
        }
        if stage != Stage::Compute {
            self.check_targets(descriptor.fragment.as_ref())?;
        }
        let device = program.device();
        let create = || create(program, stage, descriptor);
        let validated = || catch(device, wgpu::ErrorFilter::Validation, create);
        match catch(device, wgpu::ErrorFilter::Internal, validated) {
            Ok(Ok(raw)) => Ok(raw),
            Err(cause) | Ok(Err(cause)) => refuse!(
                Pipeline(label),
                "wgpu refuses the pipeline: {cause}. Change that with `targets`, `depth` or \
                 `descriptor`."
            ),
        }
    }

    fn check_targets(&self, fragment: Option<&wgpu::FragmentState<'_>>) -> Result<(), Error> {
        let label = &self.program.plan().label;
        let Some(fragment) = fragment else {
            if self.targets.iter().flatten().any(Option::is_some) {
                refuse!(
                    Pipeline(label),
                    "`targets` were given, but the pipeline has no fragment stage. Remove them, or \
                     give the shader a fragment entry point."
                );
            }
            return Ok(());
        };
        let count = fragment.targets.len();
        let mut entries = self.program.fragment_outputs().iter();
        let entry = entries.find(|it| Some(it.0.as_str()) == fragment.entry_point);
        if let Some((name, outputs)) = entry.filter(|it| it.1 as usize > count) {
            refuse!(
                Pipeline(label),
                "`{name}` has an output at location {}, but `targets` has {}. Give a format for \
                 each output, or `None` to drop one. For a depth pass, give the option \
                 `fragment = none`.",
                outputs - 1,
                Count(count, "item")
            );
        }
        Ok(())
    }
}

fn create(program: &Program, stage: Stage, it: wgpu::RenderPipelineDescriptor<'_>) -> RawPipeline {
    let device = program.device();
    match stage {
        Stage::Vertex => device.create_render_pipeline(&it).into(),
        Stage::Mesh => {
            RawPipeline::from(device.create_mesh_pipeline(&wgpu::MeshPipelineDescriptor {
                label: it.label,
                layout: it.layout,
                task: program.task_state(),
                mesh: wgpu::MeshState {
                    module: it.vertex.module,
                    entry_point: it.vertex.entry_point,
                    compilation_options: it.vertex.compilation_options,
                },
                fragment: it.fragment,
                primitive: it.primitive,
                depth_stencil: it.depth_stencil,
                multisample: it.multisample,
                multiview: it.multiview_mask,
                cache: it.cache,
            }))
        }
        Stage::Compute => RawPipeline::from(device.create_compute_pipeline(
            &wgpu::ComputePipelineDescriptor {
                label: it.label,
                layout: it.layout,
                module: it.vertex.module,
                entry_point: it.vertex.entry_point,
                compilation_options: it.vertex.compilation_options,
                cache: it.cache,
            },
        )),
    }
}

impl<M> Clone for PipelineBuilder<'_, M> {
    fn clone(&self) -> Self {
        Self {
            settings: self.settings.clone(),
            module: PhantomData,
        }
    }
}

impl<M> fmt::Debug for PipelineBuilder<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.settings.fmt(f)
    }
}
