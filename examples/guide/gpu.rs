use wgpu::{TextureFormat, TextureUsages, TextureView};

pub type Result<T = (), E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

pub const SIZE: u32 = 512;
pub const COLOR: TextureFormat = TextureFormat::Rgba8UnormSrgb;
pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;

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

    /// Clears the targets, and submits one render pass.
    pub fn pass(
        &self,
        color: Option<&TextureView>,
        depth: &TextureView,
        record: impl FnOnce(&mut wgpu::RenderPass),
    ) {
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
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: depth,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(1.0),
                    store,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        }));
        self.queue.submit([encoder.finish()]);
    }

    pub fn read(&self, picture: &TextureView) -> Result<Vec<u8>> {
        let buffer = &self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: (4 * SIZE * SIZE).into(),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(4 * SIZE),
            ..Default::default()
        };
        let texture = picture.texture();
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer, layout },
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
