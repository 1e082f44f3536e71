struct Joint { parent: u32, turn: mat2x2f }

fn load_joint(i: u32) -> Joint { return Joint(); }

@vertex
fn vs(@location(0) position: vec2f, @location(1) color: vec4f, @location(2) layer: i32) -> @builtin(position) vec4f {
    return vec4f(load_joint(0).turn * position, f32(layer), color.a);
}
