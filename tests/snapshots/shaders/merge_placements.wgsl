struct Tree {
    @location(1) offset: vec4f,
    @builtin(instance_index) number: u32,
}

@vertex
fn vs(@location(0) position: vec3f, tree: Tree) -> @builtin(position) vec4f {
    return vec4f(position, f32(tree.number)) + tree.offset;
}
