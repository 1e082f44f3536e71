//! The glue's device tests that depend on the version, against wgpu 30 on Vulkan.

extern crate self as gpu_tests;
extern crate wgpu_30 as wgpu;

mod suite;

use suite::*;
use vertex_pull::wgpu_30 as glue;

const VERSION: u32 = 30;

mod version {
    pub(crate) fn mapped_bytes(buffer: &wgpu::Buffer) -> Vec<u8> {
        buffer
            .get_mapped_range(..)
            .expect("the buffer is mapped")
            .to_vec()
    }
}
