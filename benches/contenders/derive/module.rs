include!("../../../contenders/vertex_types.rs");
