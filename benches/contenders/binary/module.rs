include!("../../../contenders/vertex_types.rs");

pub const SHADER: vertex_pull::Shader = vertex_pull::pull_shader!("shaders/NAME.wgsl");
