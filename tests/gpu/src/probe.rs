//! Reads back the exact bits that a vertex stage saw, with nothing that GLES 3.0 lacks.
//!
//! The vertex stage draws one point per vertex and hands a flat `vec4<u32>` to a fragment stage
//! that writes it to an `rgba32uint` target:
//!
//! ```wgsl
//! struct Seen {
//!     @builtin(position) position: vec4<f32>,
//!     @location(0) @interpolate(flat) bits: vec4<u32>,
//! }
//! @fragment fn fs(seen: Seen) -> @location(0) vec4<u32> { return seen.bits; }
//! ```
//!
//! A shader that knows its index can place each point on a texel of its own. One that does not
//! leaves them all at (0, 0, 0, 1), and the test [`aim`]s each draw at one texel. Primitives land
//! in order, so that texel keeps what the last vertex of the last instance saw.

use crate::Gpu;

/// The format of the target.
pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Uint;

/// Each component of a texel that no point hit.
pub const UNSEEN: u32 = 0x00BA_D5EE;

/// A pipeline that draws points with `vertex` and the entry point `fragment` of the same module.
#[must_use]
pub fn pipeline(
    gpu: &Gpu,
    layout: Option<&wgpu::PipelineLayout>,
    vertex: wgpu::VertexState<'_>,
    fragment: Option<&str>,
) -> wgpu::RenderPipeline {
    gpu.pipeline(
        layout,
        vertex,
        fragment,
        FORMAT,
        wgpu::PrimitiveTopology::PointList,
    )
}

/// Runs `draw` on a target of `size` texels, and gives them row by row.
pub fn capture(
    gpu: &Gpu,
    size: [u32; 2],
    draw: impl FnOnce(&mut wgpu::RenderPass<'_>),
) -> Vec<[u32; 4]> {
    let [r, g, b, a] = [UNSEEN.into(); 4];
    let bytes = gpu.render(FORMAT, size, wgpu::Color { r, g, b, a }, draw);
    let texels = bytes.chunks_exact(16);
    texels.map(bytemuck::pod_read_unaligned).collect()
}

/// Makes the next draws cover `width` texels from (`x`, `y`) on.
#[expect(clippy::cast_precision_loss, reason = "targets are small")]
pub fn aim(pass: &mut wgpu::RenderPass<'_>, [x, y]: [u32; 2], width: u32) {
    pass.set_viewport(x as f32, y as f32, width as f32, 1.0, 0.0, 1.0);
}
