//! Opening a device, and moving bytes to it and back.

use std::sync::mpsc;

use pollster::block_on;
use wgpu::util::DeviceExt;

use super::Result;

pub(super) const NO_ADAPTER: &str = "Nothing was drawn: wgpu found no adapter. Install your GPU's \
    Vulkan driver, or lavapipe, which needs no GPU. On Debian and Ubuntu:\n    \
    sudo apt-get install mesa-vulkan-drivers libvulkan1";

pub(crate) struct Gpu {
    pub(crate) adapter: wgpu::Adapter,
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
}

impl Gpu {
    /// Opens the first adapter with all its limits, if there is one. `WGPU_BACKEND` narrows the
    /// choice.
    pub(crate) fn open() -> Result<Option<Self>> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        let instance = wgpu::Instance::new(descriptor);
        let options = wgpu::RequestAdapterOptions::default();
        let Ok(adapter) = block_on(instance.request_adapter(&options)) else {
            return Ok(None);
        };
        let info = adapter.get_info();
        println!("{} on {}: {}", info.name, info.backend, info.driver_info);
        let (device, queue) = block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            required_features: adapter.features() & wgpu::Features::IMMEDIATES,
            required_limits: adapter.limits(),
            ..Default::default()
        }))?;
        Ok(Some(Self {
            adapter,
            device,
            queue,
        }))
    }

    /// A buffer that holds `contents`.
    pub(crate) fn buffer<T: bytemuck::NoUninit>(
        &self,
        contents: &[T],
        usage: wgpu::BufferUsages,
    ) -> wgpu::Buffer {
        self.device
            .create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: None,
                contents: bytemuck::cast_slice(contents),
                usage,
            })
    }

    /// The bytes of a buffer that has `COPY_SRC`.
    pub(crate) fn read(&self, buffer: &wgpu::Buffer) -> Result<Vec<u8>> {
        self.download(buffer.size(), |encoder, staging| {
            encoder.copy_buffer_to_buffer(buffer, 0, staging, 0, None);
            Ok(())
        })
    }

    /// Submits what `record` records.
    pub(crate) fn submit(
        &self,
        record: impl FnOnce(&mut wgpu::CommandEncoder) -> Result,
    ) -> Result {
        let descriptor = wgpu::CommandEncoderDescriptor::default();
        let mut encoder = self.device.create_command_encoder(&descriptor);
        record(&mut encoder)?;
        self.queue.submit([encoder.finish()]);
        Ok(())
    }

    /// Has `fill` record a copy into a buffer of `size` bytes, and waits for those.
    pub(super) fn download(
        &self,
        size: u64,
        fill: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer) -> Result,
    ) -> Result<Vec<u8>> {
        let staging = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("read-back"),
            size,
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        self.submit(|encoder| fill(encoder, &staging))?;
        let (done, outcome) = mpsc::channel();
        staging.map_async(wgpu::MapMode::Read, .., move |mapped| {
            drop(done.send(mapped));
        });
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        outcome.recv()??;
        Ok(staging.get_mapped_range(..)?.to_vec())
    }
}
