struct Vertex {
    @location(0) position: vec2f,
    @location(1) color: vec4f,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
}

@vertex
fn vs(v: Vertex, @builtin(vertex_index) index: u32) -> Fragment {
    // Each mesh counts its vertices from 0, wherever it is in the buffer.
    let light = select(1.0, 0.45, index / 3u % 2u == 1u);
    return Fragment(vec4(v.position, 0.0, 1.0), vec4(v.color.rgb * light, 1.0));
}

@fragment
fn fs(fragment: Fragment) -> @location(0) vec4f {
    return fragment.color;
}
