struct Joint { turn: mat2x2f, parent: u32, scale: f32, angle: f32, tangent: vec4f }

fn load_joint(index: u32) -> Joint { return Joint(); }

@compute @workgroup_size(1)
fn cs() {
    _ = load_joint(0);
}
