//! Holds the verdict of `Program::new` against wgpu's own, for any shader and device.

use std::fmt::{self, Display};

use gpu_tests::Gpu;
use vertex_pull::{Fetch, Shader};

use crate::glue::{ErrorKind, Program, layout_entries};

/// Vulkan devices with WebGPU's default limits, the two downlevel sets, and everything there is.
pub(crate) fn vulkan_devices() -> [(&'static str, Gpu); 4] {
    let gpu = Gpu::vulkan();
    let plain = |limits| gpu.restricted(wgpu::Features::empty(), limits);
    [
        ("default", plain(wgpu::Limits::defaults())),
        ("downlevel", plain(wgpu::Limits::downlevel_defaults())),
        ("WebGL2", plain(wgpu::Limits::downlevel_webgl2_defaults())),
        (
            "all",
            gpu.restricted(gpu.adapter.features(), gpu.adapter.limits()),
        ),
    ]
}

/// The verdicts on one device.
#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) accepted: usize,
    /// Each refusal's message.
    pub(crate) refused: Vec<String>,
    /// Accepted pipelines whose fragment stage reads what the vertex stage does not write.
    pub(crate) unfitting: usize,
    disagreements: Vec<String>,
}

impl Tally {
    /// Compares the verdicts on one shader, which has at most one fragment entry point.
    pub(crate) fn compare(&mut self, gpu: &Gpu, shader: &Shader<'_>) {
        let name = format!("{}, {:?}", shader.label(), shader.fetch());
        match Program::new(&gpu.device, shader) {
            Ok(program) => {
                self.accepted += 1;
                let layout = program.pipeline_layout();
                let buffers = shader.vertex_entry().map(|_| program.vertex_state());
                let rejection =
                    gpu.rejection(|| pipeline(gpu, shader, program.module(), layout, buffers));
                match rejection {
                    // Two stages of one file need not be meant for each other, on any device.
                    Some(error) if error.contains("by the previous stage") => self.unfitting += 1,
                    Some(error) => self
                        .disagreements
                        .push(format!("{name}: accepted, but wgpu says {error}")),
                    None => {}
                }
            }
            Err(error) => {
                assert_eq!(error.kind(), ErrorKind::Unsupported, "{error}");
                if gpu.rejection(|| without_the_glue(gpu, shader)).is_none() {
                    self.disagreements
                        .push(format!("{name}: wgpu accepts, but {error}"));
                }
                self.refused.push(error.to_string());
            }
        }
    }

    #[track_caller]
    pub(crate) fn assert_agreement(&self, device: &str) {
        println!("{device}: {self}");
        assert!(self.accepted > 0, "{device} runs nothing");
        assert!(
            self.disagreements.is_empty(),
            "{device}:\n{}",
            self.disagreements.join("\n")
        );
    }
}

impl Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} accepted, {} refused",
            self.accepted,
            self.refused.len()
        )
    }
}

/// Makes the module, the layouts and the pipeline with wgpu's own calls.
fn without_the_glue(gpu: &Gpu, shader: &Shader<'_>) {
    let device = &gpu.device;
    let layout_of = |group| {
        let entries = &layout_entries(shader, group);
        device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries,
        })
    };
    let groups: Vec<_> = (0..shader.group_count()).map(layout_of).collect();
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label: None,
        bind_group_layouts: &groups.iter().map(Some).collect::<Vec<_>>(),
        immediate_size: shader.immediate_size(),
    });
    let module = gpu.module(shader.source());

    // These shaders' layouts have only 32-bit components, so the count and the kind give the format.
    let fetched = if shader.fetch() == Fetch::Native {
        shader.buffers()
    } else {
        &[]
    };
    let convert = |it: vertex_pull::Attribute| wgpu::VertexAttribute {
        format: vertex_format(it.format()),
        offset: it.offset().into(),
        shader_location: it.location(),
    };
    let attributes: Vec<Vec<_>> = fetched
        .iter()
        .map(|it| it.attributes().map(convert).collect())
        .collect();
    let buffers =
        fetched
            .iter()
            .zip(&attributes)
            .map(|(layout, attributes)| wgpu::VertexBufferLayout {
                array_stride: layout.stride().into(),
                step_mode: wgpu::VertexStepMode::Vertex,
                attributes,
            });
    #[allow(clippy::useless_conversion, reason = "wgpu 29 takes no `Option`s")]
    let buffers: Vec<_> = buffers.map(Into::into).collect();
    let vertex = shader.vertex_entry().map(|name| wgpu::VertexState {
        module: &module,
        entry_point: Some(name),
        compilation_options: wgpu::PipelineCompilationOptions::default(),
        buffers: &buffers,
    });
    pipeline(gpu, shader, &module, &layout, vertex);
}

fn vertex_format(format: vertex_pull::Format) -> wgpu::VertexFormat {
    use vertex_pull::ScalarKind::{Float, Signed, Unsigned};
    use wgpu::VertexFormat::*;

    let widths = match format.kind() {
        Float => [Float32, Float32x2, Float32x3, Float32x4],
        Signed => [Sint32, Sint32x2, Sint32x3, Sint32x4],
        Unsigned => [Uint32, Uint32x2, Uint32x3, Uint32x4],
    };
    widths[format.components() as usize - 1]
}

/// A render pipeline if there is a vertex stage, and a compute pipeline otherwise.
fn pipeline(
    gpu: &Gpu,
    shader: &Shader<'_>,
    module: &wgpu::ShaderModule,
    layout: &wgpu::PipelineLayout,
    vertex: Option<wgpu::VertexState<'_>>,
) {
    let unset = shader.overrides().iter().filter(|it| !it.has_default());
    let constants: Vec<_> = unset.map(|it| (it.key(), 4.0)).collect();
    let compilation_options = wgpu::PipelineCompilationOptions {
        constants: &constants,
        ..Default::default()
    };
    let Some(vertex) = vertex else {
        _ = gpu
            .device
            .create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: None,
                layout: Some(layout),
                module,
                entry_point: shader.compute_entry(),
                compilation_options,
                cache: None,
            });
        return;
    };
    let fragment = shader.fragment_entry().map(|name| wgpu::FragmentState {
        module,
        entry_point: Some(name),
        compilation_options: compilation_options.clone(),
        targets: &[],
    });
    // With a depth target, any colour outputs will do.
    let depth = wgpu::DepthStencilState {
        depth_compare: Some(wgpu::CompareFunction::Less),
        depth_write_enabled: Some(true),
        format: wgpu::TextureFormat::Depth32Float,
        bias: wgpu::DepthBiasState::default(),
        stencil: wgpu::StencilState::default(),
    };
    _ = gpu
        .device
        .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            vertex: wgpu::VertexState {
                compilation_options,
                ..vertex
            },
            fragment,
            depth_stencil: Some(depth),
            layout: Some(layout),
            label: None,
            cache: None,
            multiview_mask: None,
            multisample: wgpu::MultisampleState::default(),
            primitive: wgpu::PrimitiveState::default(),
        });
}
