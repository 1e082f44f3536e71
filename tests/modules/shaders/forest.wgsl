struct Trunk { @location(0) position: vec2f }
struct Tree { @location(1) root: vec2f }

@vertex
fn vs(trunk: Trunk, tree: Tree) -> @builtin(position) vec4f {
    return vec4(trunk.position + tree.root, 0, 1);
}
