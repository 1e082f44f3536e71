shaders!("outer.wgsl");
shaders!();
