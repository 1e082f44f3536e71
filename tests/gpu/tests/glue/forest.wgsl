struct Vertex { @location(0) position: vec2f, @location(1) color: vec4f }
struct Tree { @location(2) transform: vec4f }
struct Out { @builtin(position) clip: vec4f, @location(0) color: vec4f }

@vertex
fn vs(v: Vertex, tree: Tree, @builtin(instance_index) number: u32) -> Out {
    let at = tree.transform.xy + v.position * tree.transform.zw;
    return Out(vec4(at, 0, 1), vec4(v.color.rg, f32(number % 251) / 256, v.color.a));
}

@fragment
fn fs(in: Out) -> @location(0) vec4f {
    return in.color;
}
