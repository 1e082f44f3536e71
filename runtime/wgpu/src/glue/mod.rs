//! The glue, written once for every version of wgpu.
//!
//! ```text
//! Shader + the user's groups ──► Plan ──► fits the device? ──► Program
//! Program + slices + the user's resources + rows of values ──► Bindings ──► Setter ──► pass
//! ```
//!
//! A plan is plain data. Objects are created on the device only after every check has passed.

mod programs {
    pub(crate) mod builder;
    pub(crate) mod compatible;
    pub(crate) mod fit;
    pub(crate) mod group;
    pub(crate) mod layout_entries;
    pub(crate) mod overrides;
    pub(crate) mod plan;
    pub(crate) mod program;
    pub(crate) mod trial;
    pub(crate) mod vertex_layout;
}
mod data {
    pub(crate) mod allocation;
    mod bound;
    pub(crate) mod bound_pool;
    pub(crate) mod slice;
    pub(crate) mod storage;
    pub(crate) mod uniform;
    pub(crate) mod upload;
    pub(crate) mod vertices;
}
#[cfg(feature = "pool")]
mod pool {
    mod memory;
    pub(crate) mod mesh;
    pub(crate) mod meshes;
}
mod bindings {
    pub(crate) mod aliasing;
    pub(crate) mod bases;
    pub(crate) mod builder;
    pub(crate) mod entries;
    pub(crate) mod groups;
    pub(crate) mod parameter_buffer;
    pub(crate) mod resource;
    pub(crate) mod resource_checks;
    pub(crate) mod serving;
    pub(crate) mod setter;
    pub(crate) mod slices;
    pub(crate) mod typed_group;
    pub(crate) mod value;
}
pub(super) mod encoder;
mod error;
mod instances;
mod verdict;

use super::{dependency::wgpu, version};

pub use bindings::{
    bases::Bases, builder::BindingsBuilder, groups::Bindings, setter::Setter, value::Value,
};
pub use data::{
    slice::Slice, storage::Storage, uniform::Uniform, upload::Upload, vertices::Vertices,
};
pub use encoder::Encoder;
pub use error::{Error, ErrorKind};
pub use instances::Instances;
#[cfg(feature = "pool")]
pub use pool::{mesh::Mesh, meshes::Pool};
pub use programs::{builder::ProgramBuilder, layout_entries::layout_entries, program::Program};

/// What `buffer_layout!` and generated modules use. Any release may change it.
#[doc(hidden)]
pub mod __private {
    pub use alloc::vec::Vec;

    pub use super::super::dependency::wgpu;
    #[cfg(feature = "pool")]
    pub use super::Pool;
    pub use super::bindings::typed_group::{
        create_group, create_typed_group, declared_entries, set_group, typed_bindings, window,
    };
    #[cfg(not(feature = "pool"))]
    pub use super::data::bound_pool::Pool;
    pub use super::programs::vertex_layout::{attributes, buffer_layout};
}
