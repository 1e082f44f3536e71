//! What a device can do, and the message for going past one of its limits.

use alloc::string::String;

use super::super::plan::Plan;
use super::wgpu;
use crate::error::{Count, Error, refuse};

/// A field of `wgpu::Limits`: its name and its value.
pub(super) type Limit = (&'static str, u32);

macro_rules! limit {
    ($fit:ident.$name:ident) => {
        (stringify!($name), $fit.limits.$name)
    };
}
pub(super) use limit;

/// A plan, and what the device that it is checked against can do.
pub(super) struct Fit<'a> {
    pub(super) plan: &'a Plan,
    pub(super) limits: wgpu::Limits,
    pub(super) features: wgpu::Features,
    /// Every flag, unless the user has given the adapter's.
    pub(super) downlevel: wgpu::DownlevelFlags,
    pub(super) backend: wgpu::Backend,
    /// On the GL back end this is `GL_VERSION`, such as "OpenGL ES 3.0 Mesa" or "WebGL 2.0".
    pub(super) driver: String,
}

impl Fit<'_> {
    /// Whether a browser's WebGPU validates the calls, and not wgpu.
    pub(super) fn is_browser(&self) -> bool {
        self.backend == wgpu::Backend::BrowserWebGpu
    }

    /// Refuses the plan if it needs more than the limit. `place` follows the count in the message.
    pub(super) fn within(
        &self,
        need: Count<u64>,
        place: &str,
        (name, limit): Limit,
        remedy: &str,
    ) -> Result<(), Error> {
        if need.0 > limit.into() {
            refuse!(
                Unsupported(self.plan.label),
                "the shader needs {need}{place}, and the device allows {limit}. {remedy}, or \
                 request a higher `{name}`."
            );
        }
        Ok(())
    }
}
