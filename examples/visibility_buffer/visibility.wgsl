// Placeholders: `pull_shader!` replaces their bodies.
fn load_index(i: u32) -> u32 { return 0; }
fn mesh_of(i: u32) -> u32 { return 0; }
fn load_vertex(i: u32) -> Vertex { return Vertex(); }
fn load_object(id: u32) -> Object { return Object(); }

// The corner that the pool's index `i` names.
fn corner(i: u32) -> Fragment {
    let index = load_index(i);
    return to_fragment(load_vertex(index), load_object(mesh_of(index)));
}

struct Mark {
    @builtin(position) clip: vec4f,
    // The triangle's number in the pool, plus 1.
    @location(0) @interpolate(flat) number: u32,
}

// The draw has no index buffer, so `i` counts the pool's indices and tells the triangle.
@vertex
fn vs_mark(@builtin(vertex_index) i: u32) -> Mark {
    return Mark(corner(i).clip, i / 3 + 1);
}

@fragment
fn fs_mark(mark: Mark) -> @location(0) u32 {
    return mark.number;
}

@group(0) @binding(0) var triangles: texture_2d<u32>;

@vertex
fn vs_screen(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    return vec4(vec2f(vec2(i & 1, i >> 1)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fs_resolve(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let number = textureLoad(triangles, vec2u(pixel.xy), 0).x;
    if number == 0 {
        discard;
    }
    let a = corner(3 * number - 3);
    let b = corner(3 * number - 2);
    let c = corner(3 * number - 1);

    // Each corner weighs as much as the triangle that the pixel forms with the other two.
    let at = (pixel.xy / vec2f(textureDimensions(triangles)) - 0.5) * vec2(2.0, -2.0);
    let w = vec3(a.clip.w, b.clip.w, c.clip.w);
    let x = vec3(a.clip.x, b.clip.x, c.clip.x) - at.x * w;
    let y = vec3(a.clip.y, b.clip.y, c.clip.y) - at.y * w;
    let areas = cross(x, y);
    let weights = areas / (areas.x + areas.y + areas.z);

    return shade(
        mat3x3(a.position, b.position, c.position) * weights,
        normalize(mat3x3(a.normal, b.normal, c.normal) * weights),
        mat3x3(a.color, b.color, c.color) * weights,
    );
}
