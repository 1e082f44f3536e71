// Ordinary WGSL. It takes for granted that both indices include the draw's bases.

struct Corner {
    @location(0) position: vec2f,
    @builtin(vertex_index) index: u32,
}

struct Spot {
    @location(1) centre: vec2f,
    @location(2) radius: f32,
    @builtin(instance_index) index: u32,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) color: vec3f,
}

@vertex
fn vs(corner: Corner, spot: Spot) -> Fragment {
    let position = (spot.centre + corner.position * spot.radius) * vec2(0.75, 1.0);
    let hue = 0.5 + 0.45 * cos(vec3(0.0, 2.0, 4.0) + 0.09 * f32(spot.index));
    let light = 0.7 + 0.3 * cos(f32(corner.index));
    return Fragment(vec4(position, 0.0, 1.0), hue * hue * light);
}

@fragment
fn fs(fragment: Fragment) -> @location(0) vec4f {
    return vec4(fragment.color, 1.0);
}
