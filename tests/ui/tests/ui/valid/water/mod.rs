shaders!(outer);
