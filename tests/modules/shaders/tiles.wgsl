struct Corner {
    @builtin(vertex_index) index: u32,
    @location(0) position: vec2f,
}

struct Tile {
    @location(1) level: u32,
    @location(2) color: vec3f,
    @location(3) left: f32,
}

@group(0) @binding(0) var<uniform> width: f32;
@group(0) @binding(1) var<storage> tiles: array<Tile>;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) color: vec3f,
}

@vertex
fn vs(corner: Corner, tile: Tile) -> Varyings {
    let x = tile.left + corner.position.x * width;
    return Varyings(vec4f(x, corner.position.y, 0, 1), tile.color * f32(tile.level) / 5);
}
