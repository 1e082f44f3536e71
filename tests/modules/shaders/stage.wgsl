struct Object { model: mat4x4f, tint: vec4f }
struct Vertex { @location(0) position: vec2f, @location(1) uv: vec2f }
struct Shaded { @builtin(position) clip: vec4f, @location(0) uv: vec2f }

override gain = 1.0;

@group(1) @binding(0) var<uniform> object: Object;
@group(2) @binding(0) var shadow_map: texture_depth_2d;
@group(2) @binding(1) var<storage, read_write> visible: array<u32>;

@vertex fn vs_shadow(v: Vertex) -> @builtin(position) vec4f {
    return frame.view_proj * object.model * vec4f(v.position, 0, 1);
}

@vertex fn vs(v: Vertex, @builtin(instance_index) instance: u32) -> Shaded {
    return Shaded(object.model * vec4f(v.position, f32(instance), 1), v.uv);
}

@fragment fn fs(s: Shaded) -> @location(0) vec4f {
    let lit = textureLoad(shadow_map, vec2(0), textureNumLevels(shadow_map) - 1);
    return object.tint * textureSample(noise, linear, s.uv) * lit * gain;
}

@compute @workgroup_size(64) fn cull(@builtin(global_invocation_id) id: vec3u) {
    visible[id.x] = u32(object.tint.a > 0);
}
