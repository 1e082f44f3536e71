//! From the fields of a Rust struct to the attributes of a layout.

pub(crate) mod conversion;
pub(crate) mod description;
mod fault;
mod field_format;
mod flatten;
#[cfg(feature = "glam-0-33")]
mod glam_0_33 {
    use ::glam_0_33 as glam;

    include!("glam.rs");
}
#[cfg(feature = "glam-0-34")]
mod glam_0_34 {
    include!("glam.rs");
}
pub(crate) mod numbers;
pub(crate) mod vertex_field;

pub use field_format::FieldFormat;
pub(crate) use field_format::{FieldShape, saturate};
pub use vertex_field::VertexField;
