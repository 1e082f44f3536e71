struct Vertex {
    @location(0) unorm8x4: vec4f,
    @location(1) snorm8x2: vec4f, // filled from (0, 0, 0, 1)
    @location(2) unorm8: f32,
    @location(3) unorm16x2: vec2f,
    @location(4) snorm16x4: vec3f, // the last component is dropped
    @location(5) float16x2: vec2f,
    @location(6) float16: f32,
    @location(7) unorm10: vec4f,
    @location(8) snorm10: vec4f,
    @location(9) bgra: vec4f,
    @location(10) uint8x2: vec4u,
    @location(11) sint16: i32,
    @location(12) uint32x2: vec2u,
    @location(13) sint32: vec2i,
}
var<private> kept: Vertex;

@vertex fn vs(v: Vertex) -> @builtin(position) vec4f { kept = v; return vec4f(); }
