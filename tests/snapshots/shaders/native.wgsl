struct Vertex { @location(0) position: vec3f }
struct Instance { @location(1) shift: vec2f }

@vertex fn shadow(v: Vertex, i: Instance) -> @builtin(position) vec4f { return vec4f(v.position.xy + i.shift, 0, 1); }
@vertex fn lit(v: Vertex) -> @builtin(position) vec4f { return vec4f(v.position, 1); }
@fragment fn white() -> @location(0) vec4f { return vec4f(1); }
