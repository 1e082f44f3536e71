//! Every entry point of the corpus makes a pipeline with the reflected layout.

use gpu_tests::Gpu;
use vertex_pull::wgpu_31::Program;
use vertex_pull::{Fetch, Options, compile};

/// What wgpu has against a pipeline of these stages. With a depth target, any colour outputs will do.
fn rejection(
    layout: Option<&wgpu::PipelineLayout>,
    vertex: wgpu::VertexState<'_>,
    fragment: Option<&str>,
) -> Option<String> {
    let gpu = Gpu::vulkan();
    gpu.rejection(|| {
        _ = (gpu.device).create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout,
            fragment: fragment.map(|name| wgpu::FragmentState {
                module: vertex.module,
                entry_point: Some(name),
                compilation_options: wgpu::PipelineCompilationOptions::default(),
                targets: &[],
            }),
            vertex,
            primitive: wgpu::PrimitiveState::default(),
            depth_stencil: Some(wgpu::DepthStencilState {
                format: wgpu::TextureFormat::Depth32Float,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Always),
                stencil: wgpu::StencilState::default(),
                bias: wgpu::DepthBiasState::default(),
            }),
            multisample: wgpu::MultisampleState::default(),
            multiview_mask: None,
            cache: None,
        });
    })
}

#[test]
fn every_vertex_entry_point_with_every_fragment_stage_that_fits_it() {
    let device = &Gpu::vulkan().device;
    let mut pairs = 0;
    for shader in corpus::shaders() {
        for entry in &shader.vertex_entries {
            let mut fragments: Vec<_> =
                shader.fragment_entries.iter().map(|f| Some(&**f)).collect();
            if fragments.is_empty() {
                fragments.push(None);
            }
            let before = pairs;
            for fragment in fragments {
                let program = |fragment, fetch| {
                    let options = shader.options(entry, fragment).fetch(fetch);
                    let compiled = compile(&shader.wgsl, &entry.layouts(), &options);
                    compiled.map(|it| Program::new(device, &it.shader()).unwrap())
                };
                let native = match program(fragment, Fetch::Native) {
                    Ok(native) => native,
                    // wgpu must refuse the original text for the same reason.
                    Err(error) => {
                        let alone = program(None, Fetch::Native).unwrap();
                        let verdict = rejection(None, alone.vertex_state(), fragment);
                        assert!(
                            verdict.is_some_and(|it| it.contains("Location[")),
                            "{error}"
                        );
                        continue;
                    }
                };
                for program in [native, program(fragment, Fetch::Storage).unwrap()] {
                    let layout = program.pipeline_layout();
                    let vertex = program.vertex_state();
                    let name = (&shader.name, &entry.name, fragment, program.fetch());
                    assert_eq!(rejection(Some(layout), vertex, fragment), None, "{name:?}");
                }
                pairs += 1;
            }
            assert!(
                pairs > before,
                "{} of {} makes no pipeline",
                entry.name,
                shader.name
            );
        }
    }
    println!("{pairs} pairs of stages");
}

#[test]
fn every_compute_entry_point() {
    let gpu = Gpu::vulkan();
    for shader in corpus::shaders() {
        for entry in &shader.compute_entries {
            let compiled = compile(&shader.wgsl, &[], &Options::new().compute(entry)).unwrap();
            let program = Program::new(&gpu.device, &compiled.shader()).unwrap();
            let descriptor = program.compute_descriptor();
            let rejection = gpu.rejection(|| _ = gpu.device.create_compute_pipeline(&descriptor));
            assert_eq!(rejection, None, "{entry} of {}", shader.name);
        }
    }
}
