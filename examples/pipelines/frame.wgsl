//! What every shader of the renderer sees.

struct Camera {
    view_proj: mat4x4f,
    /// From the world to the shadow map.
    sun_proj: mat4x4f,
    /// Towards the sun.
    sun: vec3f,
    time: f32,
}

@group(0) @binding(0) var<uniform> camera: Camera;
