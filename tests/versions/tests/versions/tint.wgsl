struct Tint { color: vec4f }
@group(0) @binding(0) var<uniform> tint: Tint;

@fragment fn tinted(in: Out) -> @location(0) vec4f {
    return in.color * tint.color;
}
