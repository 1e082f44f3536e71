// Ordinary WGSL: nothing here knows how the inputs are fetched.

struct View {
    clip_from_world: mat4x4<f32>,
    eye: vec4<f32>,
    background: vec4<f32>,
}

@group(0) @binding(0) var<uniform> view: View;

struct Vertex {
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) uv: vec2<f32>,
}

struct Instance {
    @location(3) model_x: vec4<f32>,
    @location(4) model_y: vec4<f32>,
    @location(5) model_z: vec4<f32>,
    @location(6) model_w: vec4<f32>,
    @location(7) color: vec3<f32>,
}

struct Surface {
    @builtin(position) clip: vec4<f32>,
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) uv: vec2<f32>,
    @location(3) color: vec3<f32>,
}

@vertex
fn vs(v: Vertex, i: Instance) -> Surface {
    let model = mat4x4(i.model_x, i.model_y, i.model_z, i.model_w);
    let world = model * vec4(v.position, 1.0);
    let normal = (model * vec4(v.normal, 0.0)).xyz;
    return Surface(view.clip_from_world * world, world.xyz, normal, v.uv, i.color);
}

@fragment
fn fs(s: Surface) -> @location(0) vec4<f32> {
    let normal = normalize(s.normal);
    let sun = normalize(vec3(-0.45, 0.8, 0.4));
    let halfway = normalize(sun + normalize(view.eye.xyz - s.position));

    let sky = vec3(0.16, 0.2, 0.34) * (0.75 + 0.25 * normal.y);
    let diffuse = vec3(1.0, 0.93, 0.82) * max(dot(normal, sun), 0.0);
    let gloss = 0.2 * pow(max(dot(normal, halfway), 0.0), 40.0);
    let centred = abs(s.uv * 2.0 - 1.0);
    let edge = smoothstep(0.8, 1.0, max(centred.x, centred.y));
    let lit = s.color * (sky + diffuse) * (1.0 + 0.5 * edge) + (gloss + 0.03 * edge) * sqrt(s.color);

    let fade = smoothstep(9.0, 26.0, length(s.position.xz));
    return vec4(mix(lit, view.background.rgb, fade), 1.0);
}
