struct Vertex { @location(0) position: vec4f, @location(1) color: vec4f, @location(2) id: u32 }

@vertex fn vs(v: Vertex) -> @builtin(position) vec4f { return v.position; }
