use boids::draw::wgpu_31::Buffers;

vertex_pull::pull_shader!(mod boids = source = "
    struct Particle { @location(0) position: vec4f, speed: f32 }
    @vertex fn vs(p: Particle) -> @builtin(position) vec4f { return p.position; }
", buffers = [struct Particle], pipelines(draw, depth));

fn bind(_: Buffers) {}

fn main() {
    let _ = bind;
}
