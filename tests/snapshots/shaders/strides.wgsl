@group(0) @binding(0) var<uniform> scale: f32;

@vertex
fn vs(
    @location(0) weight: f32,
    @location(1) position: vec3f,
    @builtin(vertex_index) index: u32,
    @location(2) normal: vec3f,
    @location(3) cell: vec2u,
    @location(4) color: vec4f,
) -> @builtin(position) vec4f {
    return scale * color * vec4f(position + weight * normal, f32(cell.x + index));
}
