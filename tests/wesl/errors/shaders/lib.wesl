override gain = 1.0;
private const SECRET = 1.0;

fn shade() -> f32 { return gain; }

@compute @workgroup_size(1) fn clear() {}
