//! Other people's shaders, unchanged, on a device.

mod pictures;
mod pipelines;
