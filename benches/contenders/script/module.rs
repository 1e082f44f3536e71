include!("../../../contenders/vertex_types.rs");

include!(concat!(env!("OUT_DIR"), "/NAME.rs"));
