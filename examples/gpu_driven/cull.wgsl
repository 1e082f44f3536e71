struct Bounds {
    lowest: vec4f,
    highest: vec4f,
}

struct Draw {
    index_count: u32,
    instance_count: u32,
    first_index: u32,
    base_vertex: i32,
    first_instance: u32,
}

@group(0) @binding(0) var<storage> bounds: array<Bounds>;
@group(0) @binding(1) var<storage, read_write> draws: array<Draw>;

fn load_object(id: u32) -> Object { return Object(); }

// Gives a mesh no instances if its whole box is beyond one side of the picture.
@compute @workgroup_size(64)
fn cull(@builtin(global_invocation_id) invocation: vec3u) {
    let id = invocation.x;
    if id >= arrayLength(&draws) {
        return;
    }
    let object = load_object(id);
    var inside = vec4(-1.0);
    for (var corner = 0u; corner < 8; corner++) {
        let is_high = (vec3(corner) & vec3u(1, 2, 4)) != vec3u();
        let clip = project(place(select(bounds[id].lowest.xyz, bounds[id].highest.xyz, is_high), object));
        inside = max(inside, clip.w + vec4(clip.xy, -clip.xy));
    }
    draws[id].instance_count = u32(all(inside >= vec4f()));
}
