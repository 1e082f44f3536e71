struct V { @location(0) p: vec4f, @location(1) n: vec3f }
struct W { @location(2) j: vec2u, @location(3) k: i32 }
@group(0) @binding(0) var t: texture_2d<u32>;
fn load(i: u32) -> V { return V(); }
fn store(i: u32, w: W) { _ = textureNumLevels(t); }
@compute @workgroup_size(1) fn cs() { store(textureNumLevels(t), W(vec2u(load(0).n.xy), 1)); }
