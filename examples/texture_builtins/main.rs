//! Draws the mip levels of four views of one texture, a strip for each. The shader asks
//! `textureNumLevels`, and `texture_builtins` answers from the `CountedView`.
//!
//! The reference is painted on the CPU. OpenGL ES has no such query, and Mesa can play it:
//!
//! ```sh
//! WGPU_BACKEND=gl MESA_GL_VERSION_OVERRIDE=2.1 MESA_GLES_VERSION_OVERRIDE=3.0 cargo run --example texture_builtins
//! ```

#[path = "../studio/mod.rs"]
mod studio;

use std::ops::Range;
use std::process::ExitCode;

use levels::wgpu_31::Group0;
use studio::{Canvas, Gpu, Picture};
use vertex_pull::pull_shader;
use vertex_pull::wgpu_31::{CountedView, Program};
use wgpu::util::DeviceExt as _;

pull_shader!(mod levels = "levels.wgsl", texture_builtins);

/// Each level of the texture is one colour.
const COLORS: [[u8; 4]; 7] = [
    [38, 42, 110, 255],
    [32, 104, 168, 255],
    [40, 168, 160, 255],
    [150, 204, 96, 255],
    [250, 208, 80, 255],
    [244, 132, 62, 255],
    [208, 56, 84, 255],
];

/// The levels of each view.
const VIEWS: [Range<u32>; 4] = [0..7, 0..4, 2..7, 5..7];

/// Every level count divides it, so no band ends inside a pixel.
const WIDTH: u32 = 840;
const STRIP: u32 = 120;

fn main() -> ExitCode {
    studio::run(|gpu| {
        let canvas = Canvas::plain(gpu, WIDTH, 4 * STRIP);
        let program = Program::new(&gpu.device, &levels::SHADER)?;
        let pipeline = canvas.pipeline(levels::wgpu_31::pipeline(&program, &gpu.queue))?;
        let texture = mip_chain(gpu);
        let picture = canvas.draw(|pass| {
            for (strip, Range { start, end }) in (0..).zip(VIEWS) {
                let descriptor = wgpu::TextureViewDescriptor {
                    base_mip_level: start,
                    mip_level_count: Some(end - start),
                    ..Default::default()
                };
                let chain = &CountedView::new(&texture, &descriptor);
                let group = Group0 { chain }.create(&gpu.device)?;
                pass.set_scissor_rect(0, strip * STRIP, WIDTH, STRIP);
                pipeline.begin(pass, &group).draw((), 0..3, ..)?;
            }
            Ok(())
        })?;
        picture.save("texture_builtins.png")?;
        // The colours go from sRGB to linear light and back.
        picture.compare(&painted(), "the CPU's picture", 1)
    })
}

fn mip_chain(gpu: &Gpu) -> wgpu::Texture {
    let levels = COLORS.iter().zip([64, 32, 16, 8, 4, 2, 1]);
    let texels = levels.flat_map(|(color, side)| color.repeat(side * side));
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width: 64,
            height: 64,
            depth_or_array_layers: 1,
        },
        mip_level_count: 7,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8UnormSrgb,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        texture_binding_view_dimension: None,
        view_formats: &[],
    };
    let order = wgpu::util::TextureDataOrder::MipMajor;
    let texels = texels.collect::<Vec<_>>();
    gpu.device
        .create_texture_with_data(&gpu.queue, &descriptor, order, &texels)
}

fn painted() -> Picture {
    let strips = VIEWS.map(|Range { start, end }| {
        let line = (0..WIDTH).map(|x| COLORS[(start + x * (end - start) / WIDTH) as usize]);
        line.collect::<Vec<_>>().repeat(STRIP as usize)
    });
    Picture {
        width: WIDTH,
        height: 4 * STRIP,
        pixels: strips.concat(),
    }
}
