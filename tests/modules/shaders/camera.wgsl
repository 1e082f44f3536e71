//! What every pass knows of the view.

struct Camera {
    /// How bright a surface in shadow is.
    ambient: f32,
    view_proj: mat4x4f,
    light: mat4x4f,
}

@group(0) @binding(0) var<uniform> camera: Camera;
