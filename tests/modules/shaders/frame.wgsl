struct Frame { view_proj: mat4x4f, time: f32 }

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var noise: texture_2d<f32>;
@group(0) @binding(2) var linear: sampler;
@group(0) @binding(3) var<storage, read_write> counter: atomic<u32>;
