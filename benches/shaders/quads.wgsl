struct Quad {
    @location(0) corner: vec2f,
    @location(1) size: vec2f,
    @location(2) color: vec4f,
}

@vertex
fn vs(@builtin(vertex_index) index: u32, quad: Quad) -> Out {
    let far = vec2f(vec2(index & 1, (index >> 1) & 1));
    return output(vec3(quad.corner + far * quad.size, 0), quad.color);
}
