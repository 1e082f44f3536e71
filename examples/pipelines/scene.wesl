//! Rigid and skinned meshes with shadows, in two materials.

/// How bright a surface is in shadow.
override ambient: f32;

struct Object { model: mat4x4f }
struct Paint { color: vec3f, tile_size: f32 }

@group(1) @binding(0) var<uniform> object: Object;
@if(SKINNED) @group(1) @binding(1) var<storage> bones: array<mat4x4f, 2>;
@group(2) @binding(0) var shadow_map: texture_depth_2d;
@group(2) @binding(1) var shadow_sampler: sampler_comparison;
@group(2) @binding(2) var<storage, read_write> posed: array<mat4x4f, 2>;
var<immediate> paint: Paint;

struct Vertex { @location(0) position: vec3f, @location(1) normal: vec3f }
@if(SKINNED) struct Skin { @location(2) weight: f32 }

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
}

fn to_world(@if(SKINNED) skin: Skin) -> mat4x4f {
    @if(SKINNED) return object.model * (bones[0] * (1 - skin.weight) + bones[1] * skin.weight);
    @else return object.model;
}

@vertex fn vs_shadow(v: Vertex, @if(SKINNED) skin: Skin) -> @builtin(position) vec4f {
    @if(SKINNED) let model = to_world(skin);
    @else let model = to_world();
    return camera.sun_proj * model * vec4f(v.position, 1);
}

@vertex fn vs(v: Vertex, @if(SKINNED) skin: Skin) -> Surface {
    @if(SKINNED) let model = to_world(skin);
    @else let model = to_world();
    let position = model * vec4f(v.position, 1);
    return Surface(camera.view_proj * position, position.xyz, (model * vec4f(v.normal, 0)).xyz);
}

fn shade(s: Surface, color: vec3f) -> vec4f {
    let normal = normalize(s.normal);
    // Looking from a little above the surface keeps it from shadowing itself.
    let seen = camera.sun_proj * vec4f(s.position + 0.05 * normal, 1);
    let lit = textureSampleCompareLevel(shadow_map, shadow_sampler, seen.xy * vec2(0.5, -0.5) + 0.5, seen.z);
    return vec4f(color * mix(ambient, 1, lit * max(dot(normal, camera.sun), 0)), 1);
}

@fragment fn fs_plain(s: Surface) -> @location(0) vec4f {
    return shade(s, paint.color);
}

@fragment fn fs_tiled(s: Surface) -> @location(0) vec4f {
    let tile = vec2i(floor(s.position.xz / paint.tile_size));
    return shade(s, paint.color * select(1.0, 0.6, ((tile.x + tile.y) & 1) == 1));
}

/// Turns each bone about the z axis.
@compute @workgroup_size(2) fn pose(@builtin(local_invocation_index) bone: u32) {
    let angle = f32(bone) * sin(camera.time);
    let x = vec4f(cos(angle), sin(angle), 0, 0);
    posed[bone] = mat4x4f(x, vec4f(-x.y, x.x, 0, 0), vec4f(0, 0, 1, 0), vec4f(0, 0, 0, 1));
}
