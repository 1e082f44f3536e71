vertex_pull::pull_shader!(mod lit = "lit.wgsl", buffers = [struct Vertex], dynamic_offset(model));

use lit::wgpu_31::{BindGroup0, BindGroup1, Pipeline};

fn record(pipeline: &Pipeline, pass: &mut wgpu::RenderPass, camera: &BindGroup0, model: &BindGroup1) {
    pipeline.begin(pass, (camera, model));
}

fn main() {}
