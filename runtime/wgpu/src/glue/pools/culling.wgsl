// Copies the clusters of the shown placements, in order.
//
// Each invocation has a span of the clusters. `count` adds up what each workgroup shows. `list` then
// knows where each invocation's clusters go: after those of all earlier workgroups and invocations.

const LANES = 64u;

struct Totals {
    // The arguments of the draw.
    vertex_count: u32,
    instance_count: u32,
    first_vertex: u32,
    first_instance: u32,
    // The vertices of one cluster.
    corners: u32,
    // The clusters that each workgroup shows.
    workgroups: array<u32>,
}

@group(0) @binding(0) var<storage> clusters: array<vec4<u32>>;
@group(0) @binding(1) var<storage> mask: array<u32>;
@group(0) @binding(2) var<storage, read_write> shown: array<vec4<u32>>;
@group(0) @binding(3) var<storage, read_write> totals: Totals;

struct Invocation {
    @builtin(local_invocation_index) lane: u32,
    @builtin(workgroup_id) workgroup: vec3<u32>,
    @builtin(num_workgroups) workgroups: vec3<u32>,
}

var<workgroup> counts: array<u32, LANES>;

// The first of the invocation's clusters, and their end.
fn span_of(it: Invocation) -> vec2<u32> {
    let len = arrayLength(&clusters);
    let each = (len - 1u) / (it.workgroups.x * LANES) + 1u;
    let start = (it.workgroup.x * LANES + it.lane) * each;
    return min(vec2(start, start + each), vec2(len));
}

// Fills `counts`. Returns how many clusters the earlier invocations of the workgroup show.
fn count_lanes(lane: u32, span: vec2<u32>) -> u32 {
    var own = 0u;
    for (var at = span.x; at < span.y; at++) {
        own += u32(mask[clusters[at].z] != 0u);
    }
    counts[lane] = own;
    workgroupBarrier();
    var earlier = 0u;
    for (var other = 0u; other < lane; other++) {
        earlier += counts[other];
    }
    return earlier;
}

@compute @workgroup_size(LANES)
fn count(it: Invocation) {
    let earlier = count_lanes(it.lane, span_of(it));
    if it.lane == LANES - 1u {
        totals.workgroups[it.workgroup.x] = earlier + counts[it.lane];
    }
}

@compute @workgroup_size(LANES)
fn list(it: Invocation) {
    let span = span_of(it);
    var next = count_lanes(it.lane, span);
    for (var other = 0u; other < it.workgroup.x; other++) {
        next += totals.workgroups[other];
    }
    for (var at = span.x; at < span.y; at++) {
        let cluster = clusters[at];
        if mask[cluster.z] != 0u {
            shown[next] = cluster;
            next++;
        }
    }
    if it.lane == LANES - 1u && it.workgroup.x == it.workgroups.x - 1u {
        totals.vertex_count = next * totals.corners;
    }
}
