// Members without a `@location` match the Rust fields of the same names, in any order.

struct Rest {
    position: vec3f,
    normal: vec3f,
    joints: vec2u,
    weights: vec2f,
}

// The Rust struct has a colour too. A store leaves it alone.
struct Skinned {
    position: vec3f,
    normal: vec3f,
}

// Placeholders: `pull_shader!` replaces their bodies.
fn load_rest(i: u32) -> Rest { return Rest(); }
fn store_skinned(i: u32, v: Skinned) {}

struct Pose {
    bones: array<mat4x4f, 16>,
    vertices: u32,
}

@group(0) @binding(0) var<uniform> pose: Pose;

@compute @workgroup_size(64)
fn skin(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= pose.vertices {
        return;
    }
    let v = load_rest(id.x);
    let bone = pose.bones[v.joints.x] * v.weights.x + pose.bones[v.joints.y] * v.weights.y;
    // An octahedral format keeps only the direction, so the normal may have any length.
    store_skinned(id.x, Skinned((bone * vec4(v.position, 1.0)).xyz, (bone * vec4(v.normal, 0.0)).xyz));
}
