//! What a pipeline's layout must say, read from naga's module.

mod adjustments;
mod binding;
pub(crate) mod declared;
pub(crate) mod entries;
pub(crate) mod outline;
pub(crate) mod placement;
mod resource;
#[cfg(feature = "rust")]
pub(crate) mod std140;
