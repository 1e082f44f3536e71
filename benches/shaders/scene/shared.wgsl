// A pool of three layouts, with no `switch`: layouts that store an input alike share its decoding.

struct Page { first_word: u32, kind: u32 }

@group(0) @binding(0) var<storage> words: array<u32>;
@group(0) @binding(1) var<storage> pages: array<Page>;

fn words3(at: u32) -> vec3u {
    return vec3(words[at], words[at + 1], words[at + 2]);
}

@vertex
fn vs(@builtin(vertex_index) index: u32) -> Out {
    let page = pages[index >> 6];
    let at = page.first_word + (index & 63) * ((0x56cu >> (page.kind * 4)) & 15);
    let a = words3(at);
    let b = words3(at + 3);
    let is_small = page.kind == 2;
    let frame = select(b.xy, vec2(a.z, b.x), is_small);
    var v = Vertex(
        select(bitcast<vec3f>(a), vec3(unpack2x16snorm(a.x), unpack2x16snorm(a.y).x), is_small),
        unpack4x8snorm(frame.x).xyz,
        unpack4x8snorm(frame.y),
        select(unpack2x16float(b.z), unpack2x16unorm(b.y), is_small),
    );
    if page.kind == 0 {
        let last = bitcast<vec3f>(words3(at + 9));
        v = Vertex(v.position, bitcast<vec3f>(b), vec4(bitcast<vec3f>(words3(at + 6)), last.x), last.yz);
    }
    return shade(v);
}
