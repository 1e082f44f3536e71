// A pool of three layouts. Each arm loads its own words.

struct Page { first_word: u32, kind: u32 }

@group(0) @binding(0) var<storage> words: array<u32>;
@group(0) @binding(1) var<storage> pages: array<Page>;

fn floats3(at: u32) -> vec3f {
    return bitcast<vec3f>(vec3(words[at], words[at + 1], words[at + 2]));
}

@vertex
fn vs(@builtin(vertex_index) index: u32) -> Out {
    let page = pages[index >> 6];
    var v: Vertex;
    switch page.kind {
        case 0: {
            let at = page.first_word + (index & 63) * 12;
            let last = floats3(at + 9);
            v = Vertex(floats3(at), floats3(at + 3), vec4(floats3(at + 6), last.x), last.yz);
        }
        case 1: {
            let at = page.first_word + (index & 63) * 6;
            let normal = unpack4x8snorm(words[at + 3]).xyz;
            v = Vertex(floats3(at), normal, unpack4x8snorm(words[at + 4]), unpack2x16float(words[at + 5]));
        }
        default: {
            let at = page.first_word + (index & 63) * 5;
            let position = vec3(unpack2x16snorm(words[at]), unpack2x16snorm(words[at + 1]).x);
            let normal = unpack4x8snorm(words[at + 2]).xyz;
            v = Vertex(position, normal, unpack4x8snorm(words[at + 3]), unpack2x16unorm(words[at + 4]));
        }
    }
    return shade(v);
}
