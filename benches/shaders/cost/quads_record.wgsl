struct Quad { x: f32, y: f32, width: f32, height: f32, color: u32 }

@group(0) @binding(0) var<storage> quads: array<Quad>;

@vertex
fn vs(@builtin(vertex_index) index: u32) -> Out {
    let quad = quads[index >> 2];
    let far = vec2f(vec2(index & 1, (index >> 1) & 1));
    let corner = vec2(quad.x, quad.y) + far * vec2(quad.width, quad.height);
    return output(vec3(corner, 0), unpack4x8unorm(quad.color));
}
