//! Whether a device can run a plan.
//!
//! These checks follow wgpu-core's validation of modules, layouts and pipelines, and name the
//! feature or the limit that is missing. In a browser they are all there is, because a browser
//! reports its errors later. Elsewhere, wgpu then has the last word: see `verdict`.

pub(crate) mod abilities;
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
use abilities::{DeviceAbilities, Fit};

/// `fragment` is the shader with the fragment stage, which may be `shader`.
pub(crate) fn check(
    plan: &Plan,
    shader: &Shader<'_>,
    fragment: &Shader<'_>,
    device: &DeviceAbilities,
) -> Result<(), Error> {
    let has_compute = device.limits.max_compute_invocations_per_workgroup > 0
        && device
            .downlevel
            .contains(wgpu::DownlevelFlags::COMPUTE_SHADERS);
    if shader.compute_entry().is_some() && !has_compute {
        refuse!(
            Unsupported(plan.label),
            "the device runs no compute shaders. Request higher limits, or do this work on the CPU."
        );
    }
    let fit = Fit { plan, device };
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
    counts::check_bindings(&fit, layouts.len() as u64)?;
    vertex_buffers::check(&fit, &layouts)?;
    amounts::check(&fit, needs(shader), of_fragment)
}
