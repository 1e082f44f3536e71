struct Point {
    position: vec2f,
    uv: vec2f,
}

fn load_weight(index: u32) -> f32 { return 0; }
fn load_rest(index: u32) -> Point { return Point(); }
fn store_moved(index: u32, point: Point) {}
fn load_count(index: u32) -> u32 { return 0; }
fn store_count(index: u32, count: u32) {}

@compute @workgroup_size(1)
fn other() {}

@compute @workgroup_size(64, 2)
fn cs(@builtin(global_invocation_id) id: vec3u) {
    var point = load_rest(id.x);
    point.position *= load_weight(id.x);
    store_moved(id.x, point);
    store_count(id.x, load_count(id.x) + 1);
}
