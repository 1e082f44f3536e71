struct Rock {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) uv: vec2f,
    @location(4) layer: i32,
    @location(5) wear: f32,
}

fn store_rock(index: u32, rock: Rock) {}

@vertex
fn vs(rock: Rock) -> @builtin(position) vec4f {
    return vec4f(rock.position + rock.wear * rock.normal, f32(rock.layer)) + rock.tangent * rock.uv.x;
}

@fragment
fn fs(@builtin(position) at: vec4f) -> @location(0) vec4f {
    store_rock(u32(at.x), Rock());
    return at;
}
