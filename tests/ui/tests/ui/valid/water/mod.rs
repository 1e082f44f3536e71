shaders!("outer.wgsl");
