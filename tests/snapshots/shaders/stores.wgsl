struct Record {
    @location(0) float32: f32,
    @location(1) float16x3: vec3f,
    @location(2) uint8x2: vec2u,
    @location(3) sint16: i32,
    @location(4) bgra: vec4f,
    @location(5) snorm10: vec4f,
    @location(6) ufloat: vec3f,
    @location(7) float64: f32,
    @location(8) uscaled8: f32,
    @location(9) sscaled16: f32,
    @location(10) oct16: vec3f,
}

fn store_record(i: u32, record: Record) {}

@fragment fn fs(@builtin(position) at: vec4f) { store_record(u32(at.x), Record()); }
