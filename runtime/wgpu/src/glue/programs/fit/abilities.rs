//! What a device can do, and the message for going past one of its limits.

use alloc::string::String;

use super::super::plan::Plan;
use super::wgpu;
use crate::error::{Count, Error, refuse};

#[derive(Debug)]
pub(crate) struct DeviceAbilities {
    pub(crate) limits: wgpu::Limits,
    pub(crate) features: wgpu::Features,
    pub(crate) downlevel: wgpu::DownlevelFlags,
    pub(crate) backend: wgpu::Backend,
    /// On the GL back end this is `GL_VERSION`, such as "OpenGL ES 3.0 Mesa" or "WebGL 2.0".
    pub(crate) driver: String,
}

impl DeviceAbilities {
    pub(crate) fn new(device: &wgpu::Device, downlevel: wgpu::DownlevelFlags) -> Self {
        let info = device.adapter_info();
        Self {
            limits: device.limits(),
            features: device.features(),
            downlevel,
            backend: info.backend,
            driver: info.driver_info,
        }
    }

    /// Whether a browser's WebGPU validates the calls, and not wgpu.
    pub(crate) fn is_browser(&self) -> bool {
        self.backend == wgpu::Backend::BrowserWebGpu
    }
}

/// A field of `wgpu::Limits`: its name and its value.
pub(super) type Limit = (&'static str, u32);

macro_rules! limit {
    ($fit:ident.$name:ident) => {
        (stringify!($name), $fit.device.limits.$name)
    };
}
pub(super) use limit;

/// A plan that is being checked against a device.
pub(super) struct Fit<'a> {
    pub(super) plan: &'a Plan,
    pub(super) device: &'a DeviceAbilities,
}

impl Fit<'_> {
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
