//! The `no_std` half of [vertex-pull](https://docs.rs/vertex-pull): formats, layouts, and the
//! `const fn` link that joins them to a shader. Depend on `vertex-pull`, not on this crate.

#![no_std]

mod attribute;
mod bit_field;
mod decimal;
mod field;
mod format;
mod help;
mod layout;
mod limits;
mod link;
#[cfg(feature = "modules")]
mod module;
mod needs;
mod open_copy;
#[cfg(feature = "modules")]
mod own_struct;
mod pack;
pub mod packed;
mod pool;
pub mod reflect;
mod shader;
mod slot;
mod tail;
mod template;
mod text;
mod uniform;

pub use attribute::Attribute;
pub use bit_field::BitField;
/// For the bytes of generated structs, in a crate that does not depend on bytemuck.
#[cfg(feature = "modules")]
#[doc(no_inline)]
pub use bytemuck;
pub use field::{FieldFormat, VertexField};
pub use format::{Format, ParseFormatError, ScalarKind};
pub use layout::{Layout, StepMode, VertexLayout};
#[cfg(feature = "modules")]
pub use module::padded::{Padded, Spaced};
pub use pack::out_of_range::OutOfRange;
pub use pack::{FixedRanges, Pack, Packed};
pub use shader::{Fetch, Shader};

/// What generated code and the other crates of vertex-pull use. Any release may change it.
#[doc(hidden)]
pub mod __private {
    pub use crate::__formats as formats;
    pub use crate::__texel_formats as texel_formats;
    pub use crate::attribute::write_with_format;
    pub use crate::attribute::{AttributeFields, Origin, Width};
    pub use crate::bit_field::{Coding, Widths};
    pub use crate::field::conversion::{Bits, Conversion, Spread, Target};
    pub use crate::field::description::{Field, Place, Placement, Reading, Struct, size_of_field};
    pub use crate::format::range::Range;
    pub use crate::help::HELP;
    pub use crate::layout::{LayoutFields, with_attributes, with_pool_layouts};
    pub use crate::limits::*;
    pub use crate::link::constant::{Linked, Tables};
    pub use crate::link::groups::{SharedGroup, shared_entries};
    pub use crate::link::layouts::why_step_is_needed;
    pub use crate::link::link;
    pub use crate::link::report::Report;
    pub use crate::link::shadowing::PREDECLARED;
    pub use crate::needs::{Need, Quantity};
    pub use crate::pack::mesh::{
        MeshRange, check_mesh, mesh_attributes, mesh_ranges, pack_in_mesh, stored_bounds,
        unpack_in_mesh,
    };
    pub use crate::pack::packer::Packer;
    pub use crate::pack::probe::{Codec, Lacks, Probe, stored_as_it_is};
    pub use crate::pack::unpacker::Unpacker;
    pub use crate::pool::{PAGE, PageRow};
    pub use crate::reflect::entry::{VACANT_ENTRY, entry};
    pub use crate::reflect::overrides::overridable;
    pub use crate::reflect::stages::stages;
    pub use crate::reflect::*;
    pub use crate::shader::{Fetch, Outline, layouts, needs, slots, with_fallback};
    pub use crate::slot::*;
    pub use crate::tail::HasTail;
    pub use crate::template::*;
    pub use crate::text::{Text, Writer, same};
    pub use crate::uniform::{ParameterPath, UNIFORM_NAME, parameter, uniform_size};
    #[cfg(feature = "modules")]
    pub use crate::{
        __plain_struct as plain_struct,
        module::plain_struct::{assert_no_gaps, size_of_pod},
        module::{Named, Outer, Padding, after},
        own_struct::{Found, Member, OwnStruct},
    };
    pub use crate::{Attribute, Format, Layout, ScalarKind, StepMode};
    pub use core::option::Option::{None, Some};
}
