struct Vertex { @location(0) position: vec3f, @builtin(vertex_index) index: u32, @location(1) color: vec4f }

@vertex
fn vs(v: Vertex, @builtin(instance_index) instance: u32, @location(2) shift: vec3f) -> @builtin(position) vec4f {
    return v.color * vec4f(v.position + shift, f32(v.index + instance));
}
