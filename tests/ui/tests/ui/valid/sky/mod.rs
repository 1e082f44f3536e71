shaders!(outer);
shaders!();
