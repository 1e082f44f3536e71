//! Makes each mistake whose message docs/troubleshooting.md quotes from a running program.

use pollster::block_on;
use vertex_pull::wgpu_31::{Bindings, Program};
use vertex_pull::{Shader, pull_shader};
use wgpu::BufferUsages;

pull_shader!(mod mesh = source = "
    @group(0) @binding(0) var heights: texture_depth_2d;
    struct Vertex { @location(0) position: vec4f }
    @vertex fn vs(v: Vertex) -> @builtin(position) vec4f {
        return v.position * textureLoad(heights, vec2(0), 0);
    }
",
    buffers = [struct Vertex],
    pipelines(pulled, native(fetch = native), offset(base_offsets)),
);

pull_shader!(mod blurred = source = "
    @group(0) @binding(0) var heights: texture_2d<f32>;
    @group(0) @binding(1) var linear: sampler;
    @fragment fn fs() -> @location(0) vec4f { return textureSample(heights, linear, vec2(0)); }
");

struct Scene {
    device: wgpu::Device,
    queue: wgpu::Queue,
    vertices: wgpu::Buffer,
    heights: wgpu::TextureView,
}

impl Scene {
    fn new() -> Self {
        let (device, queue) = open(wgpu::Limits::default());
        Self {
            vertices: buffer(&device, BufferUsages::STORAGE),
            heights: depth_texture(&device),
            device,
            queue,
        }
    }

    fn program(&self, shader: &Shader) -> Program {
        Program::new(&self.device, shader).unwrap()
    }

    fn bind(&self, shader: &Shader) -> Bindings {
        self.program(shader)
            .bind([self.vertices.slice(..)])
            .unwrap()
    }

    /// What wgpu says about one draw into `target`.
    fn error_of(
        &self,
        shader: &Shader,
        bindings: Option<Bindings>,
        target: &wgpu::TextureView,
    ) -> String {
        let program = self.program(shader);
        let pipeline = self
            .device
            .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some("mesh"),
                layout: Some(program.pipeline_layout()),
                vertex: program.vertex_state(),
                fragment: None,
                primitive: Default::default(),
                depth_stencil: Some(wgpu::DepthStencilState {
                    format: target.texture().format(),
                    depth_write_enabled: Some(true),
                    depth_compare: Some(wgpu::CompareFunction::Less),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            });
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: target,
                depth_ops: Some(Default::default()),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_pipeline(&pipeline);
        mesh::wgpu_31::Group0 {
            heights: &self.heights,
        }
        .create(&self.device)
        .unwrap()
        .set(&mut pass)
        .unwrap();
        if let Some(bindings) = bindings {
            bindings.set(&mut pass).unwrap();
        }
        pass.draw(0..3, 0..1);
        drop(pass);
        self.queue.submit([encoder.finish()]);
        block_on(scope.pop())
            .expect("the draw is a mistake")
            .to_string()
    }
}

fn open(required_limits: wgpu::Limits) -> (wgpu::Device, wgpu::Queue) {
    let adapter = block_on(wgpu::Instance::default().request_adapter(&Default::default())).unwrap();
    let descriptor = wgpu::DeviceDescriptor {
        required_limits,
        ..Default::default()
    };
    block_on(adapter.request_device(&descriptor)).unwrap()
}

fn buffer(device: &wgpu::Device, usage: BufferUsages) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: 512,
        usage,
        mapped_at_creation: false,
    })
}

fn depth_texture(device: &wgpu::Device) -> wgpu::TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: Default::default(),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Depth32Float,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    texture.create_view(&Default::default())
}

#[test]
fn the_headings_under_at_run_time_are_real_messages() {
    let scene = Scene::new();
    let target = &depth_texture(&scene.device);
    let pulled = &mesh::pulled::SHADER;
    let program = scene.program(pulled);
    let (webgl2, _queue) = open(wgpu::Limits::downlevel_webgl2_defaults());
    let depth_as_floats = blurred::wgpu_31::Group0 {
        heights: &scene.heights,
        linear: &scene.device.create_sampler(&Default::default()),
    };
    let messages = [
        scene.error_of(pulled, None, target),
        scene.error_of(&mesh::native::SHADER, None, target),
        scene.error_of(pulled, Some(scene.bind(&mesh::offset::SHADER)), target),
        scene.error_of(pulled, Some(scene.bind(pulled)), &scene.heights),
        depth_as_floats
            .create(&scene.device)
            .unwrap_err()
            .to_string(),
        program
            .bind([buffer(&scene.device, BufferUsages::VERTEX).slice(..)])
            .unwrap_err()
            .to_string(),
        program
            .bind([scene.vertices.slice(16..)])
            .unwrap_err()
            .to_string(),
        Program::new(&webgl2, pulled).unwrap_err().to_string(),
    ];

    let page = include_str!("../../../../docs/troubleshooting.md");
    let section = page
        .split("\n## ")
        .find(|it| it.starts_with("At run time"))
        .unwrap();
    let headings: Vec<_> = section
        .lines()
        .filter_map(|line| line.strip_prefix("### "))
        .collect();
    assert_eq!(headings.len(), messages.len(), "{messages:#?}");
    for (heading, message) in headings.iter().zip(&messages) {
        assert!(
            message.contains(heading),
            "`{heading}` is not in:\n{message}"
        );
    }
}
