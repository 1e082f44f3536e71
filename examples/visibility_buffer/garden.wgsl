// An ordinary shader. Nothing in it knows of the pool or of its three layouts.

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec3f,
}

struct Object {
    @location(3) center: vec3f,
    @location(4) size: f32,
    @location(5) tint: vec3f,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec3f,
}

fn place(position: vec3f, object: Object) -> vec3f {
    return tilt(object.center + object.size * position, 0.8);
}

fn to_fragment(v: Vertex, object: Object) -> Fragment {
    let position = place(v.position, object);
    return Fragment(project(position), position, tilt(v.normal, 0.8), v.color * object.tint);
}

@vertex
fn vs(v: Vertex, object: Object) -> Fragment {
    return to_fragment(v, object);
}

@fragment
fn fs(f: Fragment) -> @location(0) vec4f {
    return shade(f.position, normalize(f.normal), f.color);
}
