include!("../../../contenders/vertex_types.rs");

vertex_pull::pull_shader!(pub mod typed = ["shaders/NAME.wgsl", "../../contenders/passes.wgsl"],
    pipelines(
        lit(entry = "vs", fragment = "fs"),
        unlit(entry = "vs", fragment = "fs_unlit"),
        normals(entry = "vs", fragment = "fs_normals"),
        cutout(entry = "vs", fragment = "fs_cutout"),
        depth(entry = "vs_depth", fragment = none),
    ),
);
