vertex_pull::pull_shader!(mod lit = "lit.wgsl", buffers = [struct Vertex]);
vertex_pull::pull_shader!(mod sky = "lit.wgsl", buffers = [struct Vertex]);

use lit::wgpu_31::{BindGroup0, Pipeline};

fn record(pipeline: &Pipeline, pass: &mut wgpu::RenderPass, camera: &BindGroup0, model: &sky::wgpu_31::BindGroup1) {
    pipeline.begin(pass, (camera, model));
}

fn main() {}
