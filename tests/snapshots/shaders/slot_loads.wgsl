fn corner(i: u32) -> vec2f { return vec2f(); }

@vertex
fn vs(@builtin(vertex_index) i: u32, @location(0) position: vec2f, @location(1) color: vec4f) -> @builtin(position) vec4f {
    return vec4f(mix(position, corner(i - i % 3), color.a), 0, 1);
}
