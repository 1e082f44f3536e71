struct Dot { @location(0) column: u32, @location(1) color: vec4f }
struct Line { @location(2) row: u32 }
struct Out { @builtin(position) position: vec4f, @location(0) @interpolate(flat) color: vec4f }

// One point at the centre of a pixel of a 4 by 2 target.
@vertex fn vs(point: Dot, line: Line) -> Out {
    let x = (f32(point.column) + 0.5) / 2 - 1;
    return Out(vec4f(x, 0.5 - f32(line.row), 0, 1), point.color);
}

@fragment fn fs(in: Out) -> @location(0) vec4f {
    return in.color;
}
