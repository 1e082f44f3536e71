//! Asking wgpu what it has against some calls, instead of letting it panic.
//!
//! A device does not tell its downlevel flags or its formats' abilities, and a view does not tell
//! its dimension. wgpu knows them, so it is asked after the checks that can name a remedy.

use alloc::string::{String, ToString as _};
use alloc::vec::Vec;
use core::pin::pin;
use core::task::{Context, Poll, Waker};

use super::wgpu;
use crate::error::{Error, refuse};

/// Runs `calls`, and returns the text of the first error of this kind that wgpu reports.
///
/// Only native wgpu and WebGL2 answer at once. A browser's WebGPU would answer later, so there the
/// errors go where they always do.
pub(crate) fn catch<T>(
    device: &wgpu::Device,
    filter: wgpu::ErrorFilter,
    calls: impl FnOnce() -> T,
) -> Result<T, String> {
    if is_browser(device) {
        return Ok(calls());
    }
    let scope = device.push_error_scope(filter);
    let made = calls();
    match pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(Some(error)) => Err(one_line(&error.to_string())),
        _ => Ok(made),
    }
}

/// Whether a browser's WebGPU validates the calls, and not wgpu.
pub(crate) fn is_browser(device: &wgpu::Device) -> bool {
    cfg!(target_family = "wasm") && device.adapter_info().backend == wgpu::Backend::BrowserWebGpu
}

/// [`catch`] for calls that create the bind group `index` of the shader `label`.
pub(crate) fn catch_group<T>(
    device: &wgpu::Device,
    label: &str,
    index: u32,
    create: impl FnOnce() -> T,
) -> Result<T, Error> {
    catch(device, wgpu::ErrorFilter::Validation, create).or_else(|cause| {
        let remedy = if cause.contains("filterable: true") {
            "Name the texture in the option `unfilterable`, or give a view of a filterable format"
        } else {
            "Give a resource that fits the entry"
        };
        refuse!(
            Resource(label),
            "wgpu refuses the resources of group {index}: {cause}. {remedy}."
        );
    })
}

/// wgpu's report on one line, without its heading and without the WGSL that it quotes.
fn one_line(report: &str) -> String {
    let cause = report.split_once("Caused by:").map_or(report, |it| it.1);
    let words = cause.split_whitespace();
    let words: Vec<_> = words.take_while(|it| !it.starts_with('┌')).collect();
    words.join(" ").trim_end_matches('.').into()
}
