//! What a [`Shader`](crate::Shader) says about its bindings, parameters and overrides.
//!
//! It is plain data in WebGPU's terms, for those who make their own pipeline layouts.

pub(crate) mod contents;
pub(crate) mod group_entry;
pub(crate) mod overrides;
pub(crate) mod parameters;
pub(crate) mod serving;
pub(crate) mod stages;
mod texel;

pub use group_entry::{
    Access, BufferKind, GroupEntry, Resource, Role, SampleKind, SamplerKind, ViewDimension,
};
pub use overrides::{Override, OverrideType};
pub use parameters::{Meaning, Parameter, Parameters};
pub use stages::Stages;
pub use texel::TexelFormat;
