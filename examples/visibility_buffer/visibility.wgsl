fn load_index(i: u32) -> u32 { return 0; }
fn load_vertex(i: u32) -> Vertex { return Vertex(); }
fn load_object(id: u32) -> Object { return Object(); }

// The corner that the pool's index `i` names.
fn corner(i: u32, id: u32) -> Fragment {
    return to_fragment(load_vertex(load_index(i)), load_object(id));
}

struct Visible {
    @builtin(position) clip: vec4f,
    // The triangle's number in the pool plus 1, and the mesh's id.
    @location(0) @interpolate(flat) ids: vec2u,
}

// The draw has no index buffer, so `i` counts the pool's indices and tells the triangle.
@vertex
fn vs_ids(@builtin(vertex_index) i: u32, @builtin(instance_index) id: u32) -> Visible {
    return Visible(corner(i, id).clip, vec2(i / 3 + 1, id));
}

@fragment
fn fs_ids(visible: Visible) -> @location(0) vec2u {
    return visible.ids;
}

@group(0) @binding(0) var visible_ids: texture_2d<u32>;

@vertex
fn vs_screen(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    return vec4(vec2f(vec2(i & 1, i >> 1)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fs_resolve(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let ids = textureLoad(visible_ids, vec2u(pixel.xy), 0).xy;
    if ids.x == 0 {
        discard;
    }
    let first = 3 * (ids.x - 1);
    let a = corner(first, ids.y);
    let b = corner(first + 1, ids.y);
    let c = corner(first + 2, ids.y);

    // Each corner weighs as much as the triangle that the pixel forms with the other two.
    let at = (pixel.xy / vec2f(textureDimensions(visible_ids)) - 0.5) * vec2(2.0, -2.0);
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
