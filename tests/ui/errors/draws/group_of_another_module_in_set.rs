vertex_pull::pull_shader!(mod lit = "lit.wgsl", buffers = [struct Vertex]);
vertex_pull::pull_shader!(mod sky = "lit.wgsl", buffers = [struct Vertex]);

use lit::wgpu_31::{BindGroup0, BindGroup1, Pipeline};

fn record(pipeline: &Pipeline, pass: &mut wgpu::RenderPass, camera: &BindGroup0, model: &BindGroup1, other: &sky::wgpu_31::BindGroup1) {
    _ = pipeline.begin(pass, (camera, model)).set(other);
}

fn main() {}
