//! Plain wgpu for the guide: a device, some textures, a render pass and a PNG file.

#![allow(dead_code, reason = "each step of the guide uses only a part")]

use wgpu::{TextureFormat, TextureUsages, TextureView};

pub type Result<T = (), E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

pub const SIZE: u32 = 512;
pub const COLOR: TextureFormat = TextureFormat::Rgba8UnormSrgb;
pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;

const ROWS: wgpu::TexelCopyBufferLayout = wgpu::TexelCopyBufferLayout {
    offset: 0,
    bytes_per_row: Some(4 * SIZE),
    rows_per_image: None,
};

pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

impl Gpu {
    pub fn open() -> Result<Self> {
        let adapter =
            pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
        Ok(Self { device, queue })
    }

    /// A square texture to draw into, sample or copy.
    pub fn texture(&self, format: TextureFormat) -> TextureView {
        let copies = TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d {
                width: SIZE,
                height: SIZE,
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING | copies,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        texture.create_view(&Default::default())
    }

    /// A white tile, with a grey line on two sides.
    pub fn tile(&self) -> TextureView {
        let is_line = |at: u32| (at % SIZE).min(at / SIZE) < SIZE / 8;
        let texels = (0..SIZE * SIZE).flat_map(|at| [if is_line(at) { 150 } else { 255 }; 4]);
        let texels: Vec<u8> = texels.collect();
        let tile = self.texture(COLOR);
        let texture = tile.texture();
        self.queue
            .write_texture(texture.as_image_copy(), &texels, ROWS, texture.size());
        tile
    }

    /// A sampler that filters and repeats.
    pub fn sampler(&self, compare: Option<wgpu::CompareFunction>) -> wgpu::Sampler {
        self.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare,
            ..Default::default()
        })
    }

    /// Clears the targets, and submits one render pass.
    pub fn pass<E: std::error::Error + 'static>(
        &self,
        color: Option<&TextureView>,
        depth: Option<&TextureView>,
        record: impl FnOnce(&mut wgpu::RenderPass) -> Result<(), E>,
    ) -> Result {
        let store = wgpu::StoreOp::Store;
        let color = color.map(|view| wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                store,
            },
        });
        let mut encoder = self.device.create_command_encoder(&Default::default());
        record(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: if color.is_some() {
                std::slice::from_ref(&color)
            } else {
                &[]
            },
            depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(1.0),
                    store,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        }))?;
        self.queue.submit([encoder.finish()]);
        Ok(())
    }

    pub fn read(&self, picture: &TextureView) -> Result<Vec<u8>> {
        let buffer = &self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: (4 * SIZE * SIZE).into(),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let texture = picture.texture();
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo {
                buffer,
                layout: ROWS,
            },
            texture.size(),
        );
        self.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., std::result::Result::unwrap);
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(buffer.get_mapped_range(..)?.to_vec())
    }

    pub fn save(&self, picture: &TextureView, path: &str) -> Result {
        let mut encoder = png::Encoder::new(std::fs::File::create(path)?, SIZE, SIZE);
        encoder.set_color(png::ColorType::Rgba);
        Ok(encoder
            .write_header()?
            .write_image_data(&self.read(picture)?)?)
    }
}
