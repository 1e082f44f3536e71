//! The glue's device tests that depend on the version, against wgpu 29 on Vulkan.

extern crate self as gpu_tests;
extern crate wgpu_29 as wgpu;

mod suite;

use suite::*;
use vertex_pull::wgpu_29 as glue;

const VERSION: u32 = 29;

mod version {
    pub(crate) fn mapped_bytes(buffer: &wgpu::Buffer) -> Vec<u8> {
        buffer.get_mapped_range(..).to_vec()
    }
}
