//! Making pipelines on a Radeon that is not there.
//!
//! wgpu cannot open such a device, so this calls Vulkan itself. Nothing is destroyed: the process
//! ends after the last pipeline.

use anyhow::{Context as _, Result, bail};
use ash::vk;
use naga::back::spv;
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use vertex_pull::{Format, Layout, StepMode};

use crate::cases::Contender;

/// Every binding of every contender is a storage buffer in group 0, below this number.
const BINDINGS: u32 = 8;

pub struct Radeon {
    /// Keeps Vulkan loaded.
    _entry: ash::Entry,
    device: ash::Device,
    layout: vk::PipelineLayout,
}

impl Radeon {
    /// Also prints the driver's version.
    pub fn open() -> Result<Self> {
        let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
        let instance = vk::InstanceCreateInfo::default().application_info(&application);
        let queues = [vk::DeviceQueueCreateInfo::default().queue_priorities(&[1.0])];
        // As wgpu does.
        let features = vk::PhysicalDeviceFeatures::default().robust_buffer_access(true);
        let mut rendering =
            vk::PhysicalDeviceDynamicRenderingFeatures::default().dynamic_rendering(true);
        let device = vk::DeviceCreateInfo::default()
            .queue_create_infos(&queues)
            .enabled_features(&features)
            .push_next(&mut rendering);
        let bindings = (0..BINDINGS).map(|binding| {
            vk::DescriptorSetLayoutBinding::default()
                .binding(binding)
                .descriptor_type(vk::DescriptorType::STORAGE_BUFFER)
                .descriptor_count(1)
                .stage_flags(vk::ShaderStageFlags::VERTEX)
        });
        let bindings: Vec<_> = bindings.collect();
        let group = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);

        // SAFETY: each handle comes from the call before, and each description borrows live data.
        unsafe {
            let entry = ash::Entry::load()?;
            let instance = entry.create_instance(&instance, None)?;
            let adapters = instance.enumerate_physical_devices()?;
            let adapter = *adapters.first().context("the driver has no adapter")?;
            let version = instance
                .get_physical_device_properties(adapter)
                .driver_version;
            println!(
                "Mesa {}.{}",
                vk::api_version_major(version),
                vk::api_version_minor(version)
            );
            let device = instance.create_device(adapter, &device, None)?;
            let groups = [device.create_descriptor_set_layout(&group, None)?];
            let layout = vk::PipelineLayoutCreateInfo::default().set_layouts(&groups);
            let layout = device.create_pipeline_layout(&layout, None)?;
            Ok(Self {
                _entry: entry,
                device,
                layout,
            })
        }
    }

    pub fn compile(&self, contender: &Contender, clamps: bool) -> Result<()> {
        let code = spirv(&contender.source, clamps)?;
        let module = vk::ShaderModuleCreateInfo::default().code(&code);
        // SAFETY: naga wrote the code from a valid module.
        let module = unsafe { self.device.create_shader_module(&module, None) }?;
        let stages = [
            (vk::ShaderStageFlags::VERTEX, c"vs"),
            (vk::ShaderStageFlags::FRAGMENT, c"fs"),
        ];
        let stages = stages.map(|(stage, name)| {
            vk::PipelineShaderStageCreateInfo::default()
                .stage(stage)
                .module(module)
                .name(name)
        });
        let (buffers, attributes) = vertex_input(&contender.vertex_buffers)?;
        let input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&buffers)
            .vertex_attribute_descriptions(&attributes);
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default()
            .topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        let viewport = vk::PipelineViewportStateCreateInfo::default()
            .viewport_count(1)
            .scissor_count(1);
        let dynamic = vk::PipelineDynamicStateCreateInfo::default()
            .dynamic_states(&[vk::DynamicState::VIEWPORT, vk::DynamicState::SCISSOR]);
        let raster = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
        let samples = vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(vk::SampleCountFlags::TYPE_1);
        let targets = [vk::PipelineColorBlendAttachmentState::default()
            .color_write_mask(vk::ColorComponentFlags::RGBA)];
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&targets);
        let mut rendering = vk::PipelineRenderingCreateInfo::default()
            .color_attachment_formats(&[vk::Format::R32G32B32A32_SFLOAT]);
        let pipeline = vk::GraphicsPipelineCreateInfo::default()
            .stages(&stages)
            .vertex_input_state(&input)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .dynamic_state(&dynamic)
            .rasterization_state(&raster)
            .multisample_state(&samples)
            .color_blend_state(&blend)
            .layout(self.layout)
            .push_next(&mut rendering);
        let cache = vk::PipelineCache::null();
        // SAFETY: the description is complete, and its handles are this device's.
        let made = unsafe {
            self.device
                .create_graphics_pipelines(cache, &[pipeline], None)
        };
        made.map_err(|(_, error)| error)?;
        Ok(())
    }
}

/// The code that wgpu gives a driver, on a device that needs the `clamps` or does not.
fn spirv(source: &str, clamps: bool) -> Result<Vec<u32>> {
    let module = naga::front::wgsl::parse_str(source)?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module)?;
    let options = spv::Options {
        flags: spv::WriterFlags::empty(),
        bounds_check_policies: BoundsCheckPolicies {
            index: BoundsCheckPolicy::Restrict,
            buffer: if clamps {
                BoundsCheckPolicy::Restrict
            } else {
                BoundsCheckPolicy::Unchecked
            },
            ..Default::default()
        },
        fake_missing_bindings: true,
        ..Default::default()
    };
    Ok(spv::write_vec(&module, &info, &options, None)?)
}

type VertexInput = (
    Vec<vk::VertexInputBindingDescription>,
    Vec<vk::VertexInputAttributeDescription>,
);

fn vertex_input(layouts: &[Layout<'_>]) -> Result<VertexInput> {
    let mut buffers = Vec::new();
    let mut attributes = Vec::new();
    for (binding, layout) in (0..).zip(layouts) {
        let input_rate = match layout.step() {
            StepMode::Vertex => vk::VertexInputRate::VERTEX,
            StepMode::Instance => vk::VertexInputRate::INSTANCE,
        };
        let stride = layout.stride();
        buffers.push(vk::VertexInputBindingDescription {
            binding,
            stride,
            input_rate,
        });
        for attribute in layout.attributes() {
            let format = match attribute.format() {
                Format::Float32x2 => vk::Format::R32G32_SFLOAT,
                Format::Float32x3 => vk::Format::R32G32B32_SFLOAT,
                Format::Float32x4 => vk::Format::R32G32B32A32_SFLOAT,
                Format::Snorm16x4 => vk::Format::R16G16B16A16_SNORM,
                Format::Unorm8x4 => vk::Format::R8G8B8A8_UNORM,
                Format::Unorm16x2 => vk::Format::R16G16_UNORM,
                Format::Unorm10_10_10_2 => vk::Format::A2B10G10R10_UNORM_PACK32,
                format => bail!("no case fetches {format} natively"),
            };
            attributes.push(vk::VertexInputAttributeDescription {
                location: attribute.location(),
                binding,
                format,
                offset: attribute.offset(),
            });
        }
    }
    Ok((buffers, attributes))
}
