/// Where the scene is seen from.
struct Camera {
    view_proj: mat4x4f,
    /// In world space.
    eye: vec3f,
}

@group(0) @binding(0) var<uniform> camera: Camera;
