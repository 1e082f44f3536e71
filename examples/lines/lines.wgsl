// A line of varying width with mitred joints. Each point has two vertices, one on either side.

struct Point {
    position: vec2f,
    width: f32,
    color: vec4f,
}

// A placeholder: `pull_shader!` replaces its body.
fn load_point(i: u32) -> Point { return Point(); }

@vertex
fn vs(@builtin(vertex_index) index: u32) -> Fragment {
    // The first and the last point only say in which direction the line ends.
    let i = index / 2u + 1u;
    return mitre(load_point(i - 1u).position, load_point(i), load_point(i + 1u).position, index);
}

// The reference, for native fetch: every vertex brings its own copy of all three points.
@vertex
fn vs_copied(
    @builtin(vertex_index) index: u32,
    @location(0) before: vec2f,
    @location(1) position: vec2f,
    @location(2) width: f32,
    @location(3) color: vec4f,
    @location(4) after: vec2f,
) -> Fragment {
    return mitre(before, Point(position, width, color), after, index);
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) color: vec3f,
    @location(1) side: f32,
}

fn mitre(before: vec2f, point: Point, after: vec2f, index: u32) -> Fragment {
    let arriving = normalize(point.position - before);
    let along = normalize(arriving + normalize(after - point.position));
    let side = f32(index % 2u) * 2.0 - 1.0;
    // The sharper the corner, the further out its edges meet, up to a limit.
    let reach = 0.5 * point.width / max(dot(along, arriving), 0.25);
    let position = point.position + vec2(-along.y, along.x) * side * reach;
    return Fragment(vec4(position * vec2(0.75, 1.0), 0.0, 1.0), point.color.rgb, side);
}

@fragment
fn fs(f: Fragment) -> @location(0) vec4f {
    return vec4(f.color * (1.0 - 0.8 * f.side * f.side), 1.0);
}
