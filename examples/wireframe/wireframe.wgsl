// Flat triangles with their edges drawn on them, in one pass. Each vertex needs its whole triangle:
// for the normal, and for its distance from the opposite edge.

const HALF_CANVAS = vec2(400.0, 300.0);

// A placeholder: `pull_shader!` replaces its body.
fn corner(i: u32) -> vec3f { return vec3f(); }

@vertex
fn vs(
    @builtin(vertex_index) index: u32,
    @location(0) position: vec3f,
    @location(1) color: vec3f,
) -> Fragment {
    let first = index - index % 3;
    return outline(index, position, corner(first + (index + 1) % 3), corner(first + (index + 2) % 3), color);
}

// The reference, for native fetch: every vertex brings copies of the other corners and of the colour.
@vertex
fn vs_copied(
    @builtin(vertex_index) index: u32,
    @location(0) position: vec3f,
    @location(1) next: vec3f,
    @location(2) last: vec3f,
    @location(3) color: vec3f,
) -> Fragment {
    return outline(index, position, next, last, color);
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) color: vec3f,
    // The distances from the three edges in pixels, times `w`. Dividing by `w` undoes perspective.
    @location(1) distances: vec3f,
    @location(2) w: f32,
}

fn outline(index: u32, position: vec3f, next: vec3f, last: vec3f, color: vec3f) -> Fragment {
    let clip = project(position);
    let to_next = pixel(next) - pixel(position);
    let edge = pixel(last) - pixel(next);
    let height = abs(to_next.x * edge.y - to_next.y * edge.x) / max(length(edge), 1e-6);
    let distances = select(vec3(0.0), vec3(height * clip.w), vec3(index % 3) == vec3u(0, 1, 2));
    let normal = normalize(cross(next - position, last - position));
    return Fragment(clip, shade(position, normal, color).rgb, distances, clip.w);
}

fn pixel(position: vec3f) -> vec2f {
    let clip = project(position);
    return clip.xy / clip.w * HALF_CANVAS;
}

@fragment
fn fs(f: Fragment) -> @location(0) vec4f {
    let nearest = min(f.distances.x, min(f.distances.y, f.distances.z)) / f.w;
    return vec4(mix(vec3(0.01), f.color, smoothstep(0.3, 1.5, nearest)), 1.0);
}
