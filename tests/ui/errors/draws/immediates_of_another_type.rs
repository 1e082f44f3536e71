vertex_pull::pull_shader!(mod blur = source = "
    struct Step { by: vec2f }
    var<immediate> step: Step;
    @compute @workgroup_size(1) fn cs() { _ = step.by; }
");

fn record(pipeline: &blur::wgpu_31::Pipeline, pass: &mut wgpu::ComputePass) {
    _ = pipeline.begin(pass, ()).set_immediates(&[1.0_f32, 0.0]);
}

fn main() {}
