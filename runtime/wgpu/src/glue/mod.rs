//! The glue, written once for every version of wgpu.
//!
//! ```text
//! Shader + the user's groups ──► Plan ──► fits the device? ──► Program
//! Program + slices + the user's resources + rows of values ──► Bindings ──► Setter ──► pass
//! ```
//!
//! A plan is plain data. Objects are created on the device only after every check has passed.

mod programs {
    pub(crate) mod compatible;
    pub(crate) mod draw_plan;
    pub(crate) mod fit;
    pub(crate) mod group;
    pub(crate) mod layout_entries;
    pub(crate) mod overrides;
    pub(crate) mod plan;
    pub(crate) mod pool_layout;
    pub(crate) mod program;
    pub(crate) mod program_builder;
    pub(crate) mod row_layout;
    pub(crate) mod trial;
    pub(crate) mod vertex_layout;
}
mod data {
    pub(crate) mod allocation;
    pub(crate) mod bound;
    pub(crate) mod bound_pool;
    pub(crate) mod memory;
    mod read_back;
    pub(crate) mod slice;
    mod slot_data;
    pub(crate) mod storage;
    pub(crate) mod stored;
    pub(crate) mod texture;
    pub(crate) mod uniform;
    pub(crate) mod vertices;
}
#[cfg(feature = "pool")]
mod pools {
    pub(crate) mod capacity;
    pub(crate) mod contents;
    pub(crate) mod ledger;
    pub(crate) mod memory;
    pub(crate) mod mesh;
    pub(crate) mod parts;
    pub(crate) mod pool;
    pub(crate) mod region;
    pub(crate) mod uploads;
}
#[cfg(not(feature = "pool"))]
mod pools {
    pub(crate) mod absent;
}
mod binding {
    pub(crate) mod aliasing;
    pub(crate) mod bases;
    pub(crate) mod bindings;
    pub(crate) mod bindings_builder;
    pub(crate) mod entries;
    pub(crate) mod parameter_buffer;
    pub(crate) mod ranges;
    pub(crate) mod resource;
    pub(crate) mod resource_checks;
    pub(crate) mod rows;
    pub(crate) mod serving;
    pub(crate) mod setter;
    pub(crate) mod slices;
    pub(crate) mod typed_group;
    pub(crate) mod value;
}
mod draws {
    pub(crate) mod instances;
    pub(crate) mod merging;
}
pub(super) mod encoder;
mod verdict;

use super::{dependency::wgpu, version};

pub use crate::error::{Error, ErrorKind};
pub use binding::{
    bases::Bases, bindings::Bindings, bindings_builder::BindingsBuilder, setter::Setter,
    value::Value,
};
pub use data::{slice::Slice, storage::Storage, uniform::Uniform, vertices::Vertices};
pub use draws::instances::Instances;
pub use encoder::Encoder;
#[cfg(feature = "pool")]
pub use pools::{mesh::Mesh, pool::Pool};
pub use programs::{
    layout_entries::layout_entries, program::Program, program_builder::ProgramBuilder,
};

/// What `buffer_layout!` and generated modules use. Any release may change it.
#[doc(hidden)]
pub mod __private {
    pub use alloc::vec::Vec;

    pub use super::super::dependency::wgpu;
    #[cfg(feature = "pool")]
    pub use super::Pool;
    pub use super::binding::typed_group::{ModuleGroup, set_group, window};
    #[cfg(not(feature = "pool"))]
    pub use super::pools::absent::Pool;
    pub use super::programs::vertex_layout::{attributes, buffer_layout};
}
