use mesh::Camera;
use mesh::wgpu_31::Group0;

vertex_pull::pull_shader!(mod mesh = source = "
    struct Camera { eye: vec3f }
    @group(0) @binding(0) var<uniform> camera: Camera;
", dynamic_offset(camara));

fn bind(_: Group0) -> Camera {
    let _ = mesh::SHADER;
    mesh::Camera { eye: [0.0; 3] }
}

fn main() {
    let _ = bind;
}
