// Draws the skinned arm several times around the y axis.

struct Skinned {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec3f,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec3f,
}

@vertex
fn vs(v: Skinned, @builtin(instance_index) arm: u32) -> Fragment {
    let angle = radians(360.0 / 7.0) * f32(arm);
    let turn = mat3x3(cos(angle), 0.0, -sin(angle), 0.0, 1.0, 0.0, sin(angle), 0.0, cos(angle));
    let position = tilt(turn * v.position, 0.55) * 1.2;
    return Fragment(project(position), position, tilt(turn * v.normal, 0.55), v.color);
}

@fragment
fn fs(f: Fragment) -> @location(0) vec4f {
    return shade(f.position, normalize(f.normal), f.color);
}
