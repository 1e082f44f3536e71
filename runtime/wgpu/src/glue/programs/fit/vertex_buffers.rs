//! What fixed-function fetch can read on a device.

use vertex_pull_runtime::{Format, Layout};

use super::super::vertex_layout::vertex_format;
use super::abilities::{Fit, limit};
use super::version;
use super::wgpu::Backend;
use crate::error::{Count, Error, refuse};

const PULL: &str = "Use `fetch = storage` or `fetch = texture`";

/// The longest stride that WebGL accepts. wgpu reports no limit there.
const WEBGL_STRIDE: u32 = 255;

pub(super) fn check(fit: &Fit<'_>, layouts: &[Layout<'_>]) -> Result<(), Error> {
    let attributes = layouts.iter().flat_map(Layout::attributes);
    let locations = attributes.map(|it| u64::from(it.location()) + 1).max();
    let stride = layouts.iter().map(Layout::stride).max().unwrap_or(0);
    let buffers = layouts.len() as u64;

    let need = Count(buffers, "vertex buffer");
    fit.within(need, "", limit!(fit.max_vertex_buffers), PULL)?;
    let need = Count(locations.unwrap_or(0), "vertex location");
    fit.within(need, "", limit!(fit.max_vertex_attributes), PULL)?;
    let limit = limit!(fit.max_vertex_buffer_array_stride);
    fit.within(
        Count(stride.into(), "byte"),
        " of vertex stride",
        limit,
        PULL,
    )?;
    if buffers > 0 {
        let limit = version::max_groups_plus_vertex_buffers(&fit.limits);
        let limit = ("max_bind_groups_plus_vertex_buffers", limit);
        let need = Count(buffers + fit.plan.group_count(), "slot");
        fit.within(
            need,
            " for vertex buffers and bind groups together",
            limit,
            PULL,
        )?;
        check_buffers_of_all_kinds(fit, buffers)?;
    }
    let mut used = layouts.iter().enumerate().filter(|(_, it)| !it.is_empty());
    used.try_for_each(|(slot, layout)| check_back_end(fit, slot, layout))
}

/// The vertex buffers share a limit with the buffers that the vertex stage binds.
fn check_buffers_of_all_kinds(fit: &Fit<'_>, vertex_buffers: u64) -> Result<(), Error> {
    // Browsers have no such limit, though wgpu reports its default for them.
    if fit.is_browser() {
        return Ok(());
    }
    let need = Count(
        fit.plan.buffers_in_vertex_stage() + vertex_buffers,
        "buffer",
    );
    let name = "max_buffers_and_acceleration_structures_per_shader_stage";
    let limit = (name, version::max_buffers_in_a_stage(&fit.limits));
    let remedy = "Bind fewer, use `fetch = texture`";
    fit.within(need, " of all kinds in the vertex stage", limit, remedy)
}

/// Refuses what wgpu accepts, and then fetches wrongly or not at all.
fn check_back_end(fit: &Fit<'_>, slot: usize, layout: &Layout<'_>) -> Result<(), Error> {
    let backend = fit.backend;
    let is_gl = backend == Backend::Gl;
    let is_webgl = is_gl && fit.driver.contains("WebGL");
    let is_gles = is_webgl || (is_gl && fit.driver.contains("OpenGL ES"));
    // Before compute shaders, GL had only `glVertexAttribPointer`, where 0 means tightly packed.
    if is_gl && fit.limits.max_compute_invocations_per_workgroup == 0 && layout.stride() == 0 {
        refuse!(
            Unsupported(fit.plan.label),
            "buffer {slot} has a stride of 0, which wgpu fetches wrongly on WebGL2 and OpenGL ES \
             3.0. Use `fetch = texture`, or repeat the element."
        );
    }
    if is_webgl && layout.stride() > WEBGL_STRIDE {
        refuse!(
            Unsupported(fit.plan.label),
            "buffer {slot} has a stride of {}, and WebGL2 allows {WEBGL_STRIDE}. Use \
             `fetch = texture`, or split the buffer.",
            layout.stride()
        );
    }
    for format in layout.attributes().map(|attribute| attribute.format()) {
        let is_missing = match format {
            _ if vertex_format(format).is_none() => true,
            Format::Snorm10_10_10_2 => backend == Backend::Dx12 || fit.is_browser(),
            Format::Unorm8x4Bgra => is_gles,
            _ => false,
        };
        if is_missing {
            let api = if is_gles {
                " (WebGL2 or OpenGL ES)"
            } else {
                ""
            };
            refuse!(
                Unsupported(fit.plan.label),
                "wgpu cannot fetch {format} natively on the {backend} back end{api}. {PULL}."
            );
        }
    }
    Ok(())
}

// The device tests have no DX12, no browser and no WebGL.
#[cfg(test)]
mod tests {
    use alloc::{format, string::String};

    use super::super::super::plan::Plan;
    use super::super::wgpu;
    use super::*;

    const WEBGL: &str = "WebGL 2.0 (OpenGL ES 3.0 Chromium)";

    /// The refusal, or "Ok(())".
    fn fetch(layout: Layout<'_>, backend: Backend, driver: &str) -> String {
        let mut fit = Fit {
            plan: &Plan::default(),
            limits: wgpu::Limits::defaults(),
            features: wgpu::Features::empty(),
            downlevel: wgpu::DownlevelFlags::all(),
            backend,
            driver: driver.into(),
        };
        if driver == WEBGL {
            fit.limits.max_compute_invocations_per_workgroup = 0;
        }
        format!("{:?}", check(&fit, &[layout]))
    }

    #[test]
    fn webgl2_fetches_strides_from_1_to_255() {
        let strided = |stride| Layout::single(Format::Float32).with_stride(stride);
        assert_eq!(fetch(Layout::EMPTY, Backend::Gl, WEBGL), "Ok(())");
        assert_eq!(fetch(strided(252), Backend::Gl, WEBGL), "Ok(())");
        for stride in [0, 256] {
            assert_eq!(fetch(strided(stride), Backend::Gl, "4.5 Mesa"), "Ok(())");
            let refusal = fetch(strided(stride), Backend::Gl, WEBGL);
            assert!(refusal.contains(&format!("buffer 0 has a stride of {stride},")));
        }
    }

    #[test]
    fn a_format_that_a_back_end_lacks_is_refused() {
        for (format, backend, driver) in [
            (Format::Snorm10_10_10_2, Backend::Dx12, ""),
            (Format::Snorm10_10_10_2, Backend::BrowserWebGpu, ""),
            (Format::Unorm8x4Bgra, Backend::Gl, "WebGL 2.0"),
        ] {
            let plain = Layout::single(Format::Unorm10_10_10_2);
            assert_eq!(fetch(plain, backend, driver), "Ok(())");
            let refusal = fetch(Layout::single(format), backend, driver);
            assert!(refusal.contains(&format!("cannot fetch {format}")));
        }
    }
}
