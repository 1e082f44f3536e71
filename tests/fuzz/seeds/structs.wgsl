struct V { @builtin(vertex_index) i: u32, @location(0) p: vec3<f32>, @location(ONE) é: vec2f }
alias A = V;
const ONE = 1;
fn pass_on(v: A) -> f32 { return v.é.x + f32(v.i); }
@vertex fn vs(v: A, /* a /* b */ */ @location(2) j: vec4u, // c
  @builtin(instance_index) n: u32,) -> @builtin(position) vec4f { return vec4(v.p, pass_on(v) + f32(j.w + n)); }
