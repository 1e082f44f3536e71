// A landscape of cubes. An instance is one face of a cube, and its four vertices are the corners.

struct Face {
    @location(0) cell: vec3u,
    // The axis that the face looks along, and whether it looks towards the higher cells.
    @location(1) axis: u32,
    @location(2) is_upper: u32,
    // How much of the sky each corner sees.
    @location(3) openness: vec4f,
    @location(4) color: vec3f,
}

const AXES = array(vec3f(1, 0, 0), vec3f(0, 1, 0), vec3f(0, 0, 1), vec3f(1, 0, 0), vec3f(0, 1, 0));
const CORNERS = array(vec2f(0, 0), vec2f(1, 0), vec2f(0, 1), vec2f(1, 1));

@vertex
fn vs(face: Face, @builtin(vertex_index) corner: u32) -> Fragment {
    let along = AXES[face.axis];
    let across = AXES[face.axis + 1] * CORNERS[corner].x + AXES[face.axis + 2] * CORNERS[corner].y;
    let upper = f32(face.is_upper);
    let position = vec3f(face.cell) + along * upper + across;
    return place(position, along * (2.0 * upper - 1.0), face.openness[corner], face.color);
}

// The reference, for native fetch: the CPU has worked out every corner.
@vertex
fn vs_plain(
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) openness: f32,
    @location(3) color: vec3f,
) -> Fragment {
    return place(position, normal, openness, color);
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) color: vec3f,
}

fn place(position: vec3f, normal: vec3f, openness: f32, color: vec3f) -> Fragment {
    let seen = turn((position - vec3(32.0, -1.0, 32.0)) / 37.0);
    return Fragment(project(seen), shade(seen, turn(normal), color).rgb * (0.4 + 0.6 * openness));
}

fn turn(v: vec3f) -> vec3f {
    return tilt(vec3(0.8 * v.x + 0.6 * v.z, v.y, 0.8 * v.z - 0.6 * v.x), 0.6);
}

@fragment
fn fs(f: Fragment) -> @location(0) vec4f {
    return vec4(f.color, 1.0);
}
