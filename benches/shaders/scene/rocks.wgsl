// A pool of one layout: 12 bytes a vertex, within the bounds of each mesh.

struct Page { first_word: u32, mesh: u32 }
struct Ranges { scale: vec4f, bias: vec4f, uv: vec4f }

@group(0) @binding(0) var<storage> words: array<u32>;
@group(0) @binding(1) var<storage> pages: array<Page>;
@group(0) @binding(2) var<storage> ranges: array<Ranges>;

@vertex
fn vs(@builtin(vertex_index) index: u32) -> Out {
    let page = pages[index >> 6];
    let range = ranges[page.mesh];
    let at = page.first_word + (index & 63) * 3;
    let w = vec3(words[at], words[at + 1], words[at + 2]);
    let cell = vec3(w.x, w.x >> 14, (w.x >> 28) | (w.y << 4)) & vec3(16383);
    let texel = vec2((w.z >> 10) & 2047, w.z >> 21);

    let frame = bitcast<i32>((w.y >> 10) | (w.z << 22));
    let point = vec2f(vec2(frame << 21, frame << 10) >> vec2(21)) * (1.0 / 1023);
    let z = 1 - abs(point.x) - abs(point.y);
    let fold = max(-z, 0);
    let n = normalize(vec3(point + select(vec2(fold), vec2(-fold), point >= vec2(0)), z));
    let side = select(1.0, -1.0, n.z < -0.0005);
    let k = -1 / (side + n.z);
    let first = vec3(1 + side * n.x * n.x * k, side * n.x * n.y * k, -side * n.x);
    let second = vec3(n.x * n.y * k, side + n.y * n.y * k, -n.y);
    let quarters = f32((frame << 1) >> 23) * (1.0 / 128);
    let u = 1 - abs(quarters);
    let v = select(1 - abs(u), abs(u) - 1, quarters < 0);
    let tangent = vec4(normalize(u * first + v * second), select(1.0, -1.0, frame < 0));

    let position = vec3f(cell) * range.scale.xyz + range.bias.xyz;
    return shade(Vertex(position, n, tangent, vec2f(texel) * range.uv.xy + range.uv.zw));
}
