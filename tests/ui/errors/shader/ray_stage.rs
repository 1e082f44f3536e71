const SHADER: vertex_pull::Shader = vertex_pull::pull_shader!(source = "
    enable wgpu_ray_tracing_pipeline;
    @ray_generation fn rays() {}
");

fn main() {}
