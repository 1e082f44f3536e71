const SHADER: vertex_pull::Shader = vertex_pull::pull_shader!(source = "
    struct Object { position: vec4f }
    struct Paint { color: vec4f }
    var<immediate> object: Object;
    var<immediate> paint: Paint;
    @vertex fn vs() -> @builtin(position) vec4f { return object.position; }
    @fragment fn fs() -> @location(0) vec4f { return paint.color; }
");

fn main() {}
