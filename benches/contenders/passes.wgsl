// Entry points that follow shader.wgsl, so that the two files have five pipelines.

@vertex
fn vs_depth(v: Vertex, i: Instance) -> @builtin(position) vec4f {
    let model = mat4x4f(i.model_x, i.model_y, i.model_z, i.model_w) * skin(v.joints, v.weights);
    return camera.view_projection * model * vec4f(v.position, 1.0);
}

@fragment
fn fs_cutout(surface: Surface) {
    if textureSample(color_map, map_sampler, surface.uv).a < material.alpha_cutoff {
        discard;
    }
}

@fragment
fn fs_unlit(surface: Surface) -> @location(0) vec4f {
    return textureSample(color_map, map_sampler, surface.uv) * material.base_color;
}

@fragment
fn fs_normals(surface: Surface) -> @location(0) vec4f {
    return vec4f(normalize(surface.normal) * 0.5 + 0.5, 1.0);
}
