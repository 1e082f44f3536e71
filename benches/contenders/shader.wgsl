// A lit, skinned and instanced mesh. The benchmark gives each copy its own VARIANT.

const VARIANT = 0;

struct Camera {
    view_projection: mat4x4f,
    position: vec4f,
}

struct Light {
    position: vec4f,
    color: vec4f,
}

struct Material {
    base_color: vec4f,
    emissive: vec4f,
    roughness: f32,
    metalness: f32,
    normal_scale: f32,
    alpha_cutoff: f32,
}

@group(0) @binding(0) var<uniform> camera: Camera;
@group(0) @binding(1) var<storage> lights: array<Light>;
@group(0) @binding(2) var<storage> bones: array<mat4x4f>;
@group(1) @binding(0) var<uniform> material: Material;
@group(1) @binding(1) var color_map: texture_2d<f32>;
@group(1) @binding(2) var normal_map: texture_2d<f32>;
@group(1) @binding(3) var map_sampler: sampler;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) uv: vec2f,
    @location(4) joints: vec4u,
    @location(5) weights: vec4f,
}

struct Instance {
    @location(6) model_x: vec4f,
    @location(7) model_y: vec4f,
    @location(8) model_z: vec4f,
    @location(9) model_w: vec4f,
}

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) uv: vec2f,
}

fn skin(joints: vec4u, weights: vec4f) -> mat4x4f {
    return bones[joints.x] * weights.x + bones[joints.y] * weights.y
        + bones[joints.z] * weights.z + bones[joints.w] * weights.w;
}

@vertex
fn vs(v: Vertex, i: Instance) -> Surface {
    let model = mat4x4f(i.model_x, i.model_y, i.model_z, i.model_w) * skin(v.joints, v.weights);
    let world = model * vec4f(v.position, 1.0);
    var out: Surface;
    out.clip = camera.view_projection * world;
    out.position = world.xyz;
    out.normal = (model * vec4f(v.normal, 0.0)).xyz;
    out.tangent = vec4f((model * vec4f(v.tangent.xyz, 0.0)).xyz, v.tangent.w);
    out.uv = v.uv * f32(VARIANT + 1);
    return out;
}

fn distribution(n_dot_h: f32, roughness: f32) -> f32 {
    let alpha = roughness * roughness;
    let slope = n_dot_h * n_dot_h * (alpha * alpha - 1.0) + 1.0;
    return alpha * alpha / (3.14159265 * slope * slope);
}

fn reflected(normal: vec3f, view: vec3f, light: vec3f, albedo: vec3f) -> vec3f {
    let halfway = normalize(view + light);
    let head_on = mix(vec3f(0.04), albedo, material.metalness);
    let fresnel = head_on + (1.0 - head_on) * pow(1.0 - saturate(dot(view, halfway)), 5.0);
    let specular = fresnel * distribution(saturate(dot(normal, halfway)), material.roughness);
    let diffuse = albedo * (1.0 - fresnel) * (1.0 - material.metalness) / 3.14159265;
    return (diffuse + specular * 0.25) * saturate(dot(normal, light));
}

@fragment
fn fs(surface: Surface) -> @location(0) vec4f {
    let albedo = textureSample(color_map, map_sampler, surface.uv) * material.base_color;
    let bump = textureSample(normal_map, map_sampler, surface.uv).xyz * 2.0 - 1.0;
    if albedo.a < material.alpha_cutoff {
        discard;
    }
    let bitangent = cross(surface.normal, surface.tangent.xyz) * surface.tangent.w;
    let frame = mat3x3f(surface.tangent.xyz, bitangent, surface.normal);
    let normal = normalize(frame * vec3f(bump.xy * material.normal_scale, bump.z));
    let view = normalize(camera.position.xyz - surface.position);

    var color = material.emissive.rgb;
    for (var index = 0u; index < arrayLength(&lights); index++) {
        let offset = lights[index].position.xyz - surface.position;
        let arriving = lights[index].color.rgb / dot(offset, offset);
        color += arriving * reflected(normal, view, normalize(offset), albedo.rgb);
    }
    return vec4f(color, albedo.a);
}
