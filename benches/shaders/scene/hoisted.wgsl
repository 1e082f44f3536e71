// A pool of three layouts. The six words that several layouts need are loaded before the `switch`.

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
    var v: Vertex;
    switch page.kind {
        case 0: {
            let last = bitcast<vec3f>(words3(at + 9));
            v = Vertex(bitcast<vec3f>(a), bitcast<vec3f>(b), vec4(bitcast<vec3f>(words3(at + 6)), last.x), last.yz);
        }
        case 1: {
            v = Vertex(bitcast<vec3f>(a), unpack4x8snorm(b.x).xyz, unpack4x8snorm(b.y), unpack2x16float(b.z));
        }
        default: {
            let position = vec3(unpack2x16snorm(a.x), unpack2x16snorm(a.y).x);
            v = Vertex(position, unpack4x8snorm(a.z).xyz, unpack4x8snorm(b.x), unpack2x16unorm(b.y));
        }
    }
    return shade(v);
}
