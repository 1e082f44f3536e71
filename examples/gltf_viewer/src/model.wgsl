// One shader for every model: its formats and strides are in the pool's layouts.

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec3f,
}

struct Placement {
    @location(3) model_x: vec4f,
    @location(4) model_y: vec4f,
    @location(5) model_z: vec4f,
    @location(6) model_w: vec4f,
    @location(7) normal_x: vec3f,
    @location(8) normal_y: vec3f,
    @location(9) normal_z: vec3f,
    @location(10) tint: vec3f,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec3f,
}

@vertex
fn vs(v: Vertex, p: Placement) -> Fragment {
    let position = mat4x4(p.model_x, p.model_y, p.model_z, p.model_w) * vec4(v.position, 1.0);
    let normal = mat3x3(p.normal_x, p.normal_y, p.normal_z) * v.normal;
    return Fragment(project(position.xyz), position.xyz, normal, v.color * p.tint);
}

@fragment
fn fs(f: Fragment) -> @location(0) vec4f {
    // A primitive without normals reads zeros, and is shaded flat. Both sides are lit.
    let face = cross(dpdy(f.position), dpdx(f.position));
    let normal = normalize(select(f.normal, face, all(f.normal == vec3(0.0))));
    return shade(f.position, faceForward(normal, face, -normal), f.color);
}
