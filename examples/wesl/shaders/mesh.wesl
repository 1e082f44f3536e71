import package::camera::camera;
import package::fog::fogged;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) color: vec4f,
}

struct Instance {
    @location(2) offset: vec3f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) color: vec3f,
}

@vertex
fn vs(vertex: Vertex, instance: Instance) -> Varyings {
    let position = vertex.position + instance.offset;
    return Varyings(camera.view_proj * vec4f(position, 1), position, vertex.color.rgb);
}

@fragment
fn fs(in: Varyings) -> @location(0) vec4f {
    return vec4f(fogged(in.color, in.position), 1);
}
