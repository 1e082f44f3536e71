vertex_pull::pull_shader!(mod lit = "lit.wgsl", buffers = [struct Vertex]);

use lit::wgpu_31::{BindGroup0, BindGroup1, Pipeline};
use vertex_pull::wgpu_31::Vertices;

fn record(pipeline: &Pipeline, pass: &mut wgpu::RenderPass, camera: &BindGroup0, model: &BindGroup1, corners: &Vertices<lit::Vertex>) {
    _ = pipeline.begin(pass, (camera, model)).draw(corners, .., ..);
}

fn main() {}
