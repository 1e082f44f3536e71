@group(0) @binding(0) var near: texture_2d<f32>;
@group(0) @binding(1) var far: texture_2d<f32>;
@group(0) @binding(2) var depth: texture_depth_multisampled_2d;

fn last_level(image: texture_2d<f32>) -> u32 { return textureNumLevels(image) - 1; }

@vertex fn vs(@location(0) position: vec4f) -> @builtin(position) vec4f { return position; }
@fragment fn levels() -> @location(0) vec4u { return vec4u(last_level(near), last_level(far), textureNumSamples(depth), 1); }
@fragment fn black() -> @location(0) vec4f { return vec4f(); }
