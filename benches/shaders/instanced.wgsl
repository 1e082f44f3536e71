struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) model_x: vec4f,
    @location(4) model_y: vec4f,
    @location(5) model_z: vec4f,
    @location(6) model_w: vec4f,
}

fn shade(v: Vertex) -> Out {
    let model = mat4x4(v.model_x, v.model_y, v.model_z, v.model_w);
    let position = model * vec4(v.position, 1.0);
    let normal = model * vec4(v.normal, 0.0);
    return output(position.xyz, normal + vec4(v.uv, position.zw));
}
