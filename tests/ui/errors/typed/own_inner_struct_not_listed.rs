#[repr(C)]
struct Inner {
    color: [f32; 4],
}

#[repr(C)]
struct Mine {
    lights: [Inner; 2],
}

vertex_pull::pull_shader!(mod lit = source = "
    struct Light { color: vec4f }
    struct Scene { lights: array<Light, 2> }
    @group(0) @binding(0) var<uniform> scene: Scene;
", structs(Scene = Mine));

fn main() {}
