//! The `no_std` half of [vertex-pull](https://docs.rs/vertex-pull): formats, layouts, the `const fn`
//! link that joins them to a shader, and the wgpu glue. Depend on `vertex-pull`, not on this crate.

#![no_std]

#[cfg(any(feature = "wgpu-29", feature = "wgpu-30", feature = "wgpu-31"))]
extern crate alloc;

mod attribute;
#[path = "wgpu/buffer_layout.rs"]
mod buffer_layout;
mod field;
mod format;
mod layout;
mod limits;
mod link;
#[cfg(feature = "modules")]
mod module;
pub mod packed;
pub mod reflect;
mod shader;
mod slot;
mod template;
mod text;
mod uniform;
// The glue's examples are written for the newest version, and run once.
#[cfg(all(feature = "wgpu-29", not(doctest)))]
#[path = "wgpu/v29.rs"]
pub mod wgpu_29;
#[cfg(all(feature = "wgpu-30", not(doctest)))]
#[path = "wgpu/v30.rs"]
pub mod wgpu_30;
#[cfg(feature = "wgpu-31")]
#[path = "wgpu/v31.rs"]
pub mod wgpu_31;

pub use attribute::Attribute;
/// For the bytes of generated structs, in a crate that does not depend on bytemuck.
#[cfg(feature = "modules")]
#[doc(no_inline)]
pub use bytemuck;
pub use field::{FieldFormat, VertexField};
pub use format::{Format, ParseFormatError, ScalarKind};
pub use layout::{Layout, StepMode, VertexLayout};
#[cfg(feature = "modules")]
pub use module::padded::Padded;
pub use shader::{Fetch, Shader};

/// What generated code and the other crates of vertex-pull use. Any release may change it.
#[doc(hidden)]
pub mod __private {
    pub use crate::__texel_formats as texel_formats;
    pub use crate::field::description::{Field, Place, Reading, Struct, size_of_field};
    pub use crate::limits::*;
    pub use crate::link::constant::{Linked, Tables};
    pub use crate::link::link;
    pub use crate::link::report::Report;
    pub use crate::link::wgsl::capacity;
    pub use crate::reflect::entry::entry;
    pub use crate::reflect::overrides::overridable;
    pub use crate::reflect::stages::stages;
    pub use crate::reflect::*;
    pub use crate::shader::{Fetch, Outline, layouts, slots, with_fallback};
    pub use crate::slot::*;
    pub use crate::template::*;
    pub use crate::text::{Text, Writer};
    pub use crate::uniform::{ParameterPath, UNIFORM_NAME, parameter, uniform_size};
    #[cfg(feature = "modules")]
    pub use crate::{
        __per_wgpu as per_wgpu,
        module::{Buffers, Padding},
    };
    pub use crate::{Attribute, Format, Layout, StepMode};
    pub use core::option::Option::{None, Some};
}
