include!("../../../contenders/vertex_types.rs");

vertex_pull::pull_shader!(pub mod lit = ["shaders/NAME.wgsl", "../../contenders/passes.wgsl"],
    entry = "vs", fragment = "fs");
vertex_pull::pull_shader!(pub mod unlit = ["shaders/NAME.wgsl", "../../contenders/passes.wgsl"],
    entry = "vs", fragment = "fs_unlit");
vertex_pull::pull_shader!(pub mod normals = ["shaders/NAME.wgsl", "../../contenders/passes.wgsl"],
    entry = "vs", fragment = "fs_normals");
vertex_pull::pull_shader!(pub mod cutout = ["shaders/NAME.wgsl", "../../contenders/passes.wgsl"],
    entry = "vs", fragment = "fs_cutout");
vertex_pull::pull_shader!(pub mod depth = ["shaders/NAME.wgsl", "../../contenders/passes.wgsl"],
    entry = "vs_depth", fragment = none);
