enable f16;

struct Vertex {
    @location(0) snorm16x3: vec3f,
    @location(1) oct8: vec3h,
    @location(2) oct16: vec3f,
    @location(3) ufloat: vec3f,
    @location(4) float64x2: vec2f,
    @location(5) uscaled8x3: vec3f,
    @location(6) sscaled16x2: vec2f,
    @location(7) float16x3: vec3h,
    @location(8) sint8x3: vec3i,
}
var<private> kept: Vertex;

@vertex fn vs(v: Vertex) -> @builtin(position) vec4f { kept = v; return vec4f(); }
