import package::{camera::camera, fog::fogged};

struct Vertex {
    @location(0) position: vec3f,
    @if(TINTED) @location(1) color: vec4f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) color: vec3f,
}

@vertex
fn vs(vertex: Vertex) -> Varyings {
    @if(TINTED) let color = vertex.color.rgb;
    @else let color = vec3f(1);
    return Varyings(camera.view_proj * vec4f(vertex.position, 1), fogged(color, vertex.position));
}

@fragment
fn fs(in: Varyings) -> @location(0) vec4f {
    return vec4f(in.color, 1);
}
