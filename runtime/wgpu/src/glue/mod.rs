//! The glue, written once for every version of wgpu.
//!
//! ```text
//! Shader + the user's groups ──► Plan ──► fits the device? ──► Program
//! Program + slices + the user's resources ──► Bindings ─┐
//! Program + targets ──► Pipeline ──► Recorder ──────────┴─► checks ──► pass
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
    pub(crate) mod owned_layout;
    pub(crate) mod plan;
    pub(crate) mod pool_layout;
    pub(crate) mod program;
    pub(crate) mod program_builder;
    pub(crate) mod range_checks;
    pub(crate) mod row_layout;
    pub(crate) mod trial;
    pub(crate) mod vertex_layout;
}
mod data {
    pub(crate) mod bound;
    pub(crate) mod counted_view;
    pub(crate) mod index_list;
    pub(crate) mod indices;
    pub(crate) mod memory;
    pub(crate) mod patterns;
    mod read_back;
    pub(crate) mod slice;
    pub(crate) mod slices;
    pub(crate) mod slot_data;
    pub(crate) mod source;
    pub(crate) mod storage;
    pub(crate) mod stored;
    pub(crate) mod texture;
    pub(crate) mod uniform;
    pub(crate) mod vertices;
}
#[cfg(feature = "pool")]
mod pools {
    mod areas;
    mod capacity;
    mod clusters;
    mod culling;
    mod holds;
    mod index_shape;
    pub(crate) mod ledger;
    mod memory;
    pub(crate) mod mesh;
    mod outbox;
    pub(crate) mod part;
    mod placed_draws;
    mod placement_list;
    mod placement_order;
    pub(crate) mod placements;
    pub(crate) mod pool;
    pub(crate) mod pool_builder;
    mod pool_draws;
    mod region;
    mod relocation;
    pub(crate) mod shared;
    pub(crate) mod state;
    mod transfers;
}
#[cfg(not(feature = "pool"))]
mod pools {
    pub(crate) mod absent;
}
mod binding {
    pub(crate) mod aliasing;
    pub(crate) mod bindings;
    pub(crate) mod bindings_builder;
    pub(crate) mod bound_slot;
    pub(crate) mod entries;
    pub(crate) mod made_group;
    pub(crate) mod module_group;
    pub(crate) mod ranges;
    pub(crate) mod reach;
    pub(crate) mod resource;
    pub(crate) mod resource_checks;
    pub(crate) mod selection;
    pub(crate) mod serving;
    pub(crate) mod setting;
    pub(crate) mod shortcut;
    pub(crate) mod state;
    pub(crate) mod table;
}
mod draws {
    mod arguments;
    pub(crate) mod direct;
    pub(crate) mod indirect;
    pub(crate) mod layout_checks;
    pub(crate) mod merging;
    pub(crate) mod pipeline;
    pub(crate) mod pipeline_builder;
    pub(crate) mod recorder;
    pub(crate) mod span;
    pub(crate) mod step;
    pub(crate) mod tape;
    pub(crate) mod typed;
}
mod allocation;
pub(super) mod encoder;
mod numbers;
mod verdict;

use super::{dependency::wgpu, version};

pub use crate::error::{Error, ErrorKind};
pub use binding::selection::{Bound, Selection};
pub use binding::{bindings::Bindings, bindings_builder::BindingsBuilder};
pub use data::{counted_view::CountedView, indices::Indices, slice::Slice, slices::Slices};
pub use data::{storage::Storage, uniform::Uniform, vertices::Vertices};
pub use draws::typed::{Group, GroupAt, Groups, Untyped};
pub use draws::{indirect::Indirect, recorder::Recorder};
pub use draws::{pipeline::Pipeline, pipeline_builder::PipelineBuilder};
pub use encoder::Encoder;
#[cfg(feature = "pool")]
pub use pools::{
    mesh::Mesh, part::Part, placements::Placements, pool::Pool, pool_builder::PoolBuilder,
};
pub use programs::{
    layout_entries::layout_entries, program::Program, program_builder::ProgramBuilder,
};

/// What `buffer_layout!` and generated modules use. Any release may change it.
#[doc(hidden)]
pub mod __private {
    pub use alloc::vec::Vec;

    pub use super::super::dependency::wgpu;
    pub use super::binding::module_group::{CreatedGroup, Given, ModuleGroup};
    pub use super::draws::pipeline_builder::builder;
    pub use super::draws::typed::{
        BeginsWith, Number, RunsIn, Takes, TakesImmediates, TypedGroup, group_at,
    };
    pub use super::encoder::{Compute, Render};
    pub use super::numbers::Numbers;
    #[cfg(not(feature = "pool"))]
    pub use super::pools::absent::{Placements, Pool};
    pub use super::programs::vertex_layout::{attributes, buffer_layout};
    #[cfg(feature = "pool")]
    pub use super::{Placements, Pool};
}
