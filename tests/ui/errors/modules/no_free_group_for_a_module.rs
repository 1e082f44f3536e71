use mesh::wgpu_31::BindGroup0;

vertex_pull::pull_shader!(mod mesh = source = "
    @group(0) @binding(0) var<uniform> frame: vec4f;
    @group(1) @binding(0) var<uniform> view: vec4f;
    @group(2) @binding(0) var<uniform> material: vec4f;
    @group(3) @binding(0) var<uniform> object: vec4f;
    struct Vertex { @location(0) position: vec4f }
    @vertex fn vs(v: Vertex) -> @builtin(position) vec4f { return v.position * frame; }
", buffers = [struct Vertex]);

fn main() {
    let _: Option<BindGroup0> = None;
}
