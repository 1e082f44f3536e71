//! What the WebGPU, WGSL and Vulkan specifications say that a format's bytes mean.
//!
//! This is a second opinion: it works everything out from a format's name, in `f64`, and uses
//! nothing of vertex-pull.

#![expect(
    clippy::cast_possible_truncation,
    clippy::cast_possible_wrap,
    clippy::cast_precision_loss,
    clippy::cast_sign_loss,
    reason = "reinterpreting and rounding numbers is the job"
)]

mod channel;
mod expected;
mod format;
mod input;

pub use channel::{Channel, Class};
pub use expected::Expected;
pub use format::Spec;
pub use input::{Scalar, Type};
