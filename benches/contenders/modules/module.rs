include!("../../../contenders/vertex_types.rs");

vertex_pull::pull_shader!(pub mod typed = "shaders/NAME.wgsl");
