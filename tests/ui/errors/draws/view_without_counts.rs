vertex_pull::pull_shader!(mod sky = source = "
    @group(0) @binding(0) var sky: texture_2d<f32>;
    @fragment fn fs() -> @location(0) u32 { return textureNumLevels(sky); }
", texture_builtins);

fn record(sky: &wgpu::TextureView) {
    _ = sky::wgpu_31::Group0 { sky };
}

fn main() {}
