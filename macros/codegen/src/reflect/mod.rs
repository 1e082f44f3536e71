//! What a pipeline's layout must say, read from naga's module.

mod adjustments;
mod binding;
mod contents;
pub(crate) mod declared;
pub(crate) mod entries;
#[cfg(any(feature = "rust", feature = "compile"))]
pub(crate) mod host_types;
pub(crate) mod interfaces;
pub(crate) mod outline;
pub(crate) mod placement;
mod resource;
#[cfg(feature = "rust")]
pub(crate) mod std140;
