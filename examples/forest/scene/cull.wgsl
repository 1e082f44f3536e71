struct Tree {
    root: vec3f,
    size: f32,
    tint: vec3f,
    turn: f32,
}

@group(0) @binding(0) var<uniform> planes: array<vec4f, 6>;
@group(0) @binding(1) var<storage> trees: array<Tree>;
@group(0) @binding(2) var<storage, read_write> mask: array<u32>;

// Hides a tree if the ball around it is wholly behind one of the planes.
@compute @workgroup_size(64)
fn cull(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&mask) {
        return;
    }
    let tree = trees[id.x];
    let center = vec4(tree.root + vec3(0, 0.45 * tree.size, 0), 1);
    var is_visible = true;
    for (var side = 0; side < 6; side++) {
        is_visible &= dot(planes[side], center) >= -0.8 * tree.size;
    }
    mask[id.x] = u32(is_visible);
}
