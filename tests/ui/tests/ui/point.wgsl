struct Point {
    @location(0) position: vec2f,
}

@vertex
fn vs(p: Point) -> @builtin(position) vec4f {
    return vec4f(p.position, 0, 1);
}
