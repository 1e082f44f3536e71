vertex_pull::pull_shader!(mod simulation = source = "
    struct Particle { position: vec4f }
    @group(0) @binding(0) var<storage, read_write> particles: array<Particle>;
");

const DRAW: vertex_pull::Shader = vertex_pull::pull_shader!(
    source = "@vertex fn vs(@location(0) p: vec4f) -> @builtin(position) vec4f { return p; }",
    buffers = [simulation::Particle],
);

fn main() {}
