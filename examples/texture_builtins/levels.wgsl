// Shows the mip levels of a view side by side. As it stands, naga cannot translate it to GLSL ES.

@group(0) @binding(0) var chain: texture_2d<f32>;

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) across: f32,
}

// One triangle that covers the viewport.
@vertex
fn vs(@builtin(vertex_index) index: u32) -> Fragment {
    let corner = vec2f(vec2(index & 1u, index >> 1u)) * 2.0;
    return Fragment(vec4(corner * 2.0 - 1.0, 0.0, 1.0), corner.x);
}

// The query need not name the global: it is followed through parameters.
fn band(texture: texture_2d<f32>, across: f32) -> vec4f {
    let level = i32(across * f32(textureNumLevels(texture)));
    return textureLoad(texture, vec2(0, 0), level);
}

@fragment
fn fs(fragment: Fragment) -> @location(0) vec4f {
    return band(chain, fragment.across);
}
