vertex_pull::pull_shader!(mod mesh = source = "
    @vertex fn vs(@location(0) position: vec4f) -> @builtin(position) vec4f { return position; }
", buffers = [struct Vertex { positon }]);

fn main() {}
