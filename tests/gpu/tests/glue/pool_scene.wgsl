struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) color: vec4f,
}

@vertex
fn vs(@location(0) position: vec2f, @location(1) color: vec4f, @location(2) transform: vec4f) -> Varyings {
    return Varyings(vec4f(position * transform.zw + transform.xy, 0, 1), color);
}

@vertex
fn vs_depth(@location(0) position: vec2f, @location(2) transform: vec4f) -> @builtin(position) vec4f {
    return vec4f(position * transform.zw + transform.xy, 0, 1);
}

@fragment
fn fs(in: Varyings) -> @location(0) vec4f {
    return in.color;
}
