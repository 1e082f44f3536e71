@group(0) @binding(0) var<storage> vertices: array<vec4i>;

@vertex
fn vs(@builtin(vertex_index) index: u32) -> Out {
    let v = vertices[index];
    let position = vec4(v.x << 16, v.x, v.y << 16, v.y) >> vec4(16);
    let normal = vec4(v.z, v.z >> 10, v.z >> 20, v.z >> 30) & vec4(1023, 1023, 1023, 3);
    let uv = vec2(v.w, v.w >> 16) & vec2(65535);
    return shade(Vertex(
        max(vec4f(position) * (1 / 32767.0), vec4(-1)),
        vec4f(normal) * (1 / vec4(1023.0, 1023.0, 1023.0, 3.0)),
        vec2f(uv) * (1 / 65535.0),
    ));
}
