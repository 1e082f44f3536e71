// Instanced, with one load for each word.

@group(0) @binding(0) var<storage> words: array<u32>;

@vertex
fn vs(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Out {
    let at = instance * 5;
    let corner = bitcast<vec2f>(vec2(words[at], words[at + 1]));
    let size = bitcast<vec2f>(vec2(words[at + 2], words[at + 3]));
    let far = vec2f(vec2(index & 1, (index >> 1) & 1));
    return output(vec3(corner + far * size, 0), unpack4x8unorm(words[at + 4]));
}
