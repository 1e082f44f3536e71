struct Vertex {
    @location(0) position: vec3f,
    @location(1) color: vec4f,
}

struct Corner {
    color: vec4f,
}

fn corner(i: u32) -> Corner { return Corner(); }
fn index(i: u32) -> u32 { return 0; }

@vertex
fn vs(v: Vertex, @location(2) offset: vec4f) -> @builtin(position) vec4f {
    return vec4f(v.position, v.color.a) + offset;
}

@fragment
fn fs(@builtin(position) at: vec4f) -> @location(0) vec4f {
    return corner(index(u32(at.x))).color;
}
