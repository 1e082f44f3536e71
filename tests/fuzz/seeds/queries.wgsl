@group(0) @binding(0) var a: texture_2d<f32>;
@group(1) @binding(0) var m: texture_depth_multisampled_2d;
fn f(t: texture_2d<f32>) -> u32 { return textureNumLevels(t); }
fn g(x: u32, t: texture_2d<f32>,) -> u32 { let u = t; return f(u) + x; }
fn dead() { _ = f(a); }
@fragment fn fs() { for (var i = f(a); i < textureNumSamples(m); i += g(f(a), a)) { _ = false && f(a) > 1; } }
