//! A trial pipeline, for wgpu's GL back end.
//!
//! That back end refuses some shaders only when it makes their pipeline: those that naga cannot
//! translate to the device's GLSL and, on ANGLE, those with a buffer type whose size is no multiple
//! of 16. It shares a linked program between pipelines for as long as one of them lives. So the
//! `Program` keeps the trial, and the real pipeline is not compiled again.

use alloc::boxed::Box;
use alloc::vec::Vec;

use vertex_pull_runtime::Shader;

use super::super::{verdict::catch, wgpu};
use super::program::Program;
use crate::error::{Error, refuse};

/// A trial pipeline, which is only kept alive.
pub(crate) type Trial = Option<Box<dyn wgpu::WasmNotSendSync>>;

/// `fragment` is the shader whose fragment stage is tried too, which may be `shader`.
pub(crate) fn check(
    program: &Program,
    shader: &Shader<'_>,
    fragment: &Shader<'_>,
) -> Result<Trial, Error> {
    let device = program.device();
    let attempt = || create_pipeline(program, shader, fragment);
    let validated = || catch(device, wgpu::ErrorFilter::Validation, attempt);
    let label = shader.label();
    match catch(device, wgpu::ErrorFilter::Internal, validated) {
        Err(cause) => {
            let remedy = "Add a fallback shader that avoids the cause";
            let remedy = if cause.contains("FRAGMENT") {
                &program.plan().fragment_remedy(remedy)
            } else {
                remedy
            };
            refuse!(
                Unsupported(label),
                "wgpu cannot translate the shader for this OpenGL device: {cause}. {remedy}. For \
                 `textureNumLevels` and `textureNumSamples`, add the option `texture_builtins`."
            );
        }
        Ok(Err(cause)) if cause.contains("BUFFER_BINDINGS_NOT_16_BYTE_ALIGNED") => refuse!(
            Unsupported(label),
            "wgpu refuses the shader: {cause}. If that binding is a pulled buffer, use `fetch = \
             texture` or `fetch = native`. Otherwise pad its type."
        ),
        // Any other fault may come from the trial's own targets and overrides.
        Ok(trial) => Ok(trial.unwrap_or_default()),
    }
}

/// The program's overrides, and any value for those that the user will set in the descriptor.
fn constants<'a>(
    shader: &Shader<'a>,
    options: &wgpu::PipelineCompilationOptions<'a>,
) -> Vec<(&'a str, f64)> {
    let is_set = |key| options.constants.iter().any(|it| it.0 == key);
    let required = shader.overrides().iter().filter(|it| !it.has_default());
    let unset = required
        .filter(|it| !is_set(it.key()))
        .map(|it| (it.key(), 1.0));
    options.constants.iter().copied().chain(unset).collect()
}

fn create_pipeline(program: &Program, shader: &Shader<'_>, fragment: &Shader<'_>) -> Trial {
    let mut vertex = program.first_stage();
    let first_constants = constants(shader, &vertex.compilation_options);
    if shader.compute_entry().is_some() {
        let mut descriptor = program.compute_descriptor();
        descriptor.compilation_options.constants = &first_constants;
        Some(Box::new(
            program.device().create_compute_pipeline(&descriptor),
        ))
    } else if shader.vertex_entry().is_some() {
        vertex.compilation_options.constants = &first_constants;
        let mut fragment_state = program.fragment_state(&[]);
        let fragment_constants = constants(fragment, &fragment_state.compilation_options);
        fragment_state.compilation_options.constants = &fragment_constants;
        let descriptor = wgpu::RenderPipelineDescriptor {
            label: Some(shader.label()),
            layout: Some(program.pipeline_layout()),
            vertex,
            // Of several fragment entry points, the user may need only one.
            fragment: fragment.fragment_entry().map(|_| fragment_state),
            primitive: wgpu::PrimitiveState::default(),
            // With a depth target, a pipeline needs no colour target.
            depth_stencil: Some(wgpu::DepthStencilState {
                format: wgpu::TextureFormat::Depth24Plus,
                depth_write_enabled: Some(false),
                depth_compare: None,
                stencil: wgpu::StencilState::default(),
                bias: wgpu::DepthBiasState::default(),
            }),
            multisample: wgpu::MultisampleState::default(),
            multiview_mask: None,
            cache: None,
        };
        Some(Box::new(
            program.device().create_render_pipeline(&descriptor),
        ))
    } else {
        None
    }
}
