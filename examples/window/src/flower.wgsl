struct Frame {
    seconds: f32,
    aspect: f32,
    // WebGL2 needs uniforms in multiples of 16 bytes.
    padding: vec2<f32>,
}

@group(0) @binding(0) var<uniform> frame: Frame;

struct Vertex {
    @location(0) position: vec2<f32>,
}

struct Petal {
    @location(1) angle: f32,
    @location(2) radius: f32,
    @location(3) color: vec3<f32>,
}

struct Shaded {
    @builtin(position) clip: vec4<f32>,
    @location(0) color: vec3<f32>,
}

@vertex
fn vs(v: Vertex, petal: Petal) -> Shaded {
    let angle = petal.angle + 0.1 * frame.seconds;
    let sway = 0.35 * sin(frame.seconds + 6.0 * petal.radius);
    let along = vec2(cos(angle + sway), sin(angle + sway));
    let local = mat2x2(along, vec2(-along.y, along.x)) * v.position * (0.04 + 0.2 * petal.radius);
    let position = 0.72 * petal.radius * vec2(cos(angle), sin(angle)) + local;
    let shade = 0.15 + 0.85 * v.position.x;
    return Shaded(vec4(position.x / frame.aspect, position.y, 0.0, 1.0), petal.color * shade);
}

@fragment
fn fs(s: Shaded) -> @location(0) vec4<f32> {
    return vec4(s.color, 1.0);
}
