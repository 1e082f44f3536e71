//! The `no_std` half of [vertex-pull](https://docs.rs/vertex-pull): formats, layouts, and the
//! `const fn` link that joins them to a shader. Depend on `vertex-pull`, not on this crate.

#![no_std]

#[cfg(feature = "pool")]
extern crate std;

mod field;
mod format;
mod layout;
mod link;
#[cfg(feature = "pool")]
mod mesh;
mod module;
mod pack;
pub mod packed;
pub mod reflect;
mod shader;
mod text;

/// For the bytes of generated structs, in a crate that does not depend on bytemuck.
#[doc(no_inline)]
pub use bytemuck;
pub use field::{FieldFormat, VertexField};
pub use format::{Format, ParseFormatError, ScalarKind};
pub use layout::{Layout, StepMode, VertexLayout};
pub use layout::{attribute::Attribute, bit_field::BitField};
#[cfg(feature = "pool")]
pub use mesh::{MeshData, MeshError, MeshErrorKind, MeshRange};
pub use module::{padded::Padded, storable::Storable};
pub use pack::out_of_range::OutOfRange;
pub use pack::{FixedRanges, Pack, Packed};
pub use shader::{Fetch, Shader};

/// What generated code and the other crates of vertex-pull use. Any release may change it.
#[doc(hidden)]
pub mod __private {
    pub use crate::__formats as formats;
    pub use crate::__padded_struct as padded_struct;
    pub use crate::__stored_form as stored_form;
    pub use crate::__texel_formats as texel_formats;
    pub use crate::field::conversion::{Bits, Conversion, Spread, Target};
    pub use crate::field::description::{Field, Place, Placement, Reading, Struct, size_of_field};
    pub use crate::format::range::Range;
    pub use crate::layout::attribute::write_with_format;
    pub use crate::layout::attribute::{AttributeFields, Origin, Width};
    pub use crate::layout::bit_field::{Coding, Widths};
    pub use crate::layout::limits::*;
    pub use crate::layout::{LayoutFields, with_attributes, with_pool_layouts};
    pub use crate::link::constant::{Linked, Tables};
    pub use crate::link::groups::{SharedGroup, shared_entries};
    pub use crate::link::layouts::why_step_is_needed;
    pub use crate::link::link;
    pub use crate::link::report::Report;
    pub use crate::link::shadowing::PREDECLARED;
    pub use crate::link::template::*;
    #[cfg(feature = "pool")]
    pub use crate::mesh::{
        encoding::pack as pack_mesh,
        indices::{StoredIndices, check_indices},
        ranges::ranges_size,
    };
    pub use crate::module::encoding::StoredMember;
    pub use crate::module::own_struct::{Found, Member, OwnStruct};
    pub use crate::module::stored_form::{FormOf, Unpadded};
    pub use crate::module::tail::{HasTail, bytes_with_tail};
    pub use crate::module::{Named, Outer, after, encoding, padded::Pad, storable::write_all};
    pub use crate::pack::measurer::Measurer;
    pub use crate::pack::packer::Packer;
    pub use crate::pack::probe::{Codec, Lacks, Probe, stored_as_it_is};
    pub use crate::pack::unpacker::Unpacker;
    pub use crate::reflect::contents::Contents;
    pub use crate::reflect::group_entry::{VACANT_ENTRY, contents, entry, holding};
    pub use crate::reflect::overrides::overridable;
    pub use crate::reflect::serving::{Shortfall, serving_both, shortfall};
    pub use crate::reflect::stages::stages;
    pub use crate::reflect::*;
    pub use crate::shader::cluster::Cluster;
    pub use crate::shader::interface::{Interface, Mismatch, Varying, mismatch_between};
    pub use crate::shader::interface::{fragment_outputs, has_mesh_stage};
    pub use crate::shader::needs::{Need, Quantity};
    pub use crate::shader::pool::{INDEX_BLOCK, PAGE, PageRow, layout_tag};
    pub use crate::shader::slot::*;
    pub use crate::shader::uniform::{ParameterPath, UNIFORM_NAME, parameter, uniform_size};
    pub use crate::shader::{Fetch, Outline, layouts, needs, slots, with_fallback};
    pub use crate::text::help::HELP;
    pub use crate::text::{Text, Writer};
    pub use crate::{Attribute, Format, Layout, ScalarKind, StepMode};
    pub use core::option::Option::{None, Some};
}
