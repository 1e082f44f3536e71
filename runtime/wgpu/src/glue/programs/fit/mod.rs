//! Whether a device can run a plan.
//!
//! Natively, wgpu is asked for its verdict on the module and the layouts: see `verdict`. Only what
//! that verdict cannot do is checked here, so that it selects a fallback or names a remedy:
//!
//! - the limits that wgpu checks only when it creates a pipeline;
//! - WebGPU's own limits and features, because a browser reports its errors too late;
//! - the features that the shader's code needs, because wgpu 31's error does not name them;
//! - what wgpu accepts, and then draws wrongly.

mod abilities;
mod amounts;
mod capabilities;
mod counts;
mod features;
mod vertex_buffers;

use vertex_pull_runtime::__private::{Need, needs};
use vertex_pull_runtime::{Fetch, Shader};

use super::super::{version, wgpu};
use super::plan::Plan;
use super::vertex_layout::declared;
use crate::error::{Error, refuse};
use abilities::Fit;

/// `fragment` is the shader with the fragment stage, which may be `shader`.
pub(crate) fn check(
    plan: &Plan,
    shader: &Shader<'_>,
    fragment: &Shader<'_>,
    device: &wgpu::Device,
    downlevel: Option<wgpu::DownlevelFlags>,
) -> Result<(), Error> {
    let info = device.adapter_info();
    let fit = Fit {
        plan,
        limits: device.limits(),
        features: device.features(),
        downlevel: downlevel.unwrap_or(wgpu::DownlevelFlags::all()),
        backend: info.backend,
        driver: info.driver_info,
    };
    let has_compute = fit.limits.max_compute_invocations_per_workgroup > 0
        && fit
            .downlevel
            .contains(wgpu::DownlevelFlags::COMPUTE_SHADERS);
    if shader.compute_entry().is_some() && !has_compute {
        refuse!(
            Unsupported(plan.label),
            "the device runs no compute shaders. Request higher limits, or do this work on the CPU."
        );
    }
    let of_fragment = needs(fragment);
    counts::check_groups(&fit)?;
    features::check_entries(&fit)?;
    for need in needs(shader).iter().chain(of_fragment) {
        if let Need::Capability(capability) = need {
            features::check_capability(&fit, capability)?;
        }
    }
    let is_native = shader.fetch() == Fetch::Native;
    let layouts = declared(if is_native { shader.buffers() } else { &[] });
    counts::check_bindings(&fit, !layouts.is_empty())?;
    vertex_buffers::check(&fit, &layouts)?;
    amounts::check(&fit, needs(shader), of_fragment)
}
