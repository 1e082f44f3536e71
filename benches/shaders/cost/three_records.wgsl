// A pool of three layouts, with a binding for each.

struct Page { distance: u32, kind: u32 }

@group(0) @binding(0) var<storage> pages: array<Page>;
@group(0) @binding(1) var<storage> large: array<array<vec4f, 3>>;
@group(0) @binding(2) var<storage> medium: array<array<u32, 6>>;
@group(0) @binding(3) var<storage> small: array<array<u32, 5>>;

@vertex
fn vs(@builtin(vertex_index) index: u32) -> Out {
    let page = pages[index >> 6];
    let at = page.distance + index;
    var v: Vertex;
    if page.kind == 0 {
        let w = large[at];
        v = Vertex(w[0].xyz, vec3(w[0].w, w[1].xy), vec4(w[1].zw, w[2].xy), w[2].zw);
    } else if page.kind == 1 {
        let w = medium[at];
        let position = bitcast<vec3f>(vec3(w[0], w[1], w[2]));
        v = Vertex(position, unpack4x8snorm(w[3]).xyz, unpack4x8snorm(w[4]), unpack2x16float(w[5]));
    } else {
        let w = small[at];
        let position = vec3(unpack2x16snorm(w[0]), unpack2x16snorm(w[1]).x);
        v = Vertex(position, unpack4x8snorm(w[2]).xyz, unpack4x8snorm(w[3]), unpack2x16unorm(w[4]));
    }
    return shade(v);
}
