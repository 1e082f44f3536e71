struct Material { color: vec3f, roughness: f32 }
struct Camera { view: mat4x4f }
@group(0) @binding(0) var<uniform> material: Material;
@group(0) @binding(1) var<uniform> camera: Camera;

struct Vertex { @location(0) position: vec4f }
struct Instance { @location(1) shift: vec4f }
@vertex fn vs(v: Vertex, i: Instance) -> @builtin(position) vec4f {
    return camera.view * (v.position + i.shift) * material.roughness;
}
