//! A trial pipeline, for wgpu's GL back end.
//!
//! That back end refuses some shaders only when it makes their pipeline: those that naga cannot
//! translate to the device's GLSL and, on ANGLE, those with a buffer type whose size is no multiple
//! of 16. It keeps each program that it links, so the real pipeline is not compiled again.

use alloc::vec::Vec;

use vertex_pull_runtime::Shader;

use super::super::{verdict::catch, wgpu};
use super::program::Program;
use crate::error::{Error, refuse};

/// `fragment` is the shader whose fragment stage is tried too, which may be `shader`.
pub(crate) fn check(
    program: &Program,
    shader: &Shader<'_>,
    fragment: &Shader<'_>,
) -> Result<(), Error> {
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
        Ok(_) => Ok(()),
    }
}

fn create_pipeline(program: &Program, shader: &Shader<'_>, fragment: &Shader<'_>) {
    let [constants, fragment_constants] = [shader, fragment].map(|shader| {
        let unset = shader.overrides().iter().filter(|it| !it.has_default());
        unset.map(|it| (it.key(), 1.0)).collect::<Vec<_>>()
    });
    if shader.compute_entry().is_some() {
        let mut descriptor = program.compute_descriptor();
        descriptor.compilation_options.constants = &constants;
        drop(program.device().create_compute_pipeline(&descriptor));
    } else if shader.vertex_entry().is_some() {
        let mut vertex = program.first_stage();
        vertex.compilation_options.constants = &constants;
        let mut fragment_state = program.fragment_state(&[]);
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
        drop(program.device().create_render_pipeline(&descriptor));
    }
}
