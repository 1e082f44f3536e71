//! Reflected layouts are the ones that WebGPU prescribes, and pipelines build with them.
//!
//! Binding arrays are in the glue's tests. External textures and acceleration structures are not
//! here.

use gpu_tests::{Gpu, probe};
use vertex_pull::wgpu_31::{Program, layout_entries};
use vertex_pull::{Format, Layout, Options};
use wgpu::{
    BindingType, BufferBindingType, SamplerBindingType, ShaderStages, StorageTextureAccess,
    TextureFormat, TextureSampleType, TextureViewDimension,
};

use crate::rig;

const FILTERABLE: TextureSampleType = TextureSampleType::Float { filterable: true };
const UNFILTERABLE: TextureSampleType = TextureSampleType::Float { filterable: false };

const DIMENSIONS: [(&str, TextureViewDimension, &str); 6] = [
    ("1d", TextureViewDimension::D1, "0"),
    ("2d", TextureViewDimension::D2, "vec2(0)"),
    ("2d_array", TextureViewDimension::D2Array, "vec2(0), 0"),
    ("3d", TextureViewDimension::D3, "vec3(0)"),
    ("cube", TextureViewDimension::Cube, "vec3(1)"),
    ("cube_array", TextureViewDimension::CubeArray, "vec3(1), 0"),
];

/// Declares `bindings` in group 0, runs `statement` in each of `stages`, checks the entries and
/// builds the pipeline.
#[track_caller]
fn build(stages: ShaderStages, bindings: &[(&str, BindingType)], statement: &str) {
    let declare = |(n, (declaration, _))| format!("@group(0) @binding({n}) {declaration};\n");
    let declarations = bindings
        .iter()
        .copied()
        .enumerate()
        .map(declare)
        .collect::<Vec<_>>()
        .concat();
    let within = |stage| {
        if stages.contains(stage) {
            statement
        } else {
            ""
        }
    };
    let vertex = within(ShaderStages::VERTEX);
    let fragment = within(ShaderStages::FRAGMENT);
    let (entry_points, layouts) = if stages == ShaderStages::COMPUTE {
        (
            format!("@compute @workgroup_size(1) fn cs() {{ {statement} }}"),
            &[][..],
        )
    } else {
        let text = format!(
            "@vertex fn vs(@location(0) at: vec4f) -> @builtin(position) vec4f {{ {vertex} return at; }}
            @fragment fn fs() -> @location(0) vec4u {{ {fragment} return vec4u(); }}"
        );
        (text, &[Layout::single(Format::Float32x4)][..])
    };
    let wgsl = declarations + &entry_points;
    let compiled = vertex_pull::compile(&wgsl, layouts, &Options::new());
    let compiled = compiled.unwrap_or_else(|error| panic!("{error}"));
    let expected = (0..)
        .zip(bindings)
        .map(|(binding, &(_, ty))| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: stages,
            ty,
            count: None,
        });
    assert_eq!(
        layout_entries(&compiled.shader(), 0),
        expected.collect::<Vec<_>>(),
        "for {wgsl}"
    );

    let gpu = Gpu::vulkan();
    let program = Program::new(&gpu.device, &compiled.shader()).unwrap();
    let rejection = gpu.rejection(|| {
        if stages == ShaderStages::COMPUTE {
            let _ = gpu
                .device
                .create_compute_pipeline(&program.compute_descriptor());
        } else {
            let _ = probe::pipeline(
                gpu,
                Some(program.pipeline_layout()),
                program.vertex_state(),
                None,
            );
        }
    });
    assert_eq!(rejection, None, "for {wgsl}");
}

#[track_caller]
fn build_in_each_stage(bindings: &[(&str, BindingType)], statement: &str) {
    for stages in [
        ShaderStages::VERTEX,
        ShaderStages::FRAGMENT,
        ShaderStages::VERTEX_FRAGMENT,
        ShaderStages::COMPUTE,
    ] {
        build(stages, bindings, statement);
    }
}

fn buffer(ty: BufferBindingType, size: u64) -> BindingType {
    BindingType::Buffer {
        ty,
        has_dynamic_offset: false,
        min_binding_size: wgpu::BufferSize::new(size),
    }
}

fn texture(sample_type: TextureSampleType, view_dimension: TextureViewDimension) -> BindingType {
    BindingType::Texture {
        sample_type,
        view_dimension,
        multisampled: false,
    }
}

#[test]
fn buffers_have_their_kind_and_their_least_size() {
    let [read, write] = [true, false].map(|read_only| BufferBindingType::Storage { read_only });
    for (declaration, ty, size) in [
        ("var<uniform> data: mat3x3f", BufferBindingType::Uniform, 48),
        (
            "var<uniform> data: array<vec3f, 5>",
            BufferBindingType::Uniform,
            80,
        ),
        ("var<storage> data: vec3f", read, 12),
        ("var<storage, read> data: array<vec3f>", read, 16),
        ("var<storage, read_write> data: array<mat2x2f>", write, 16),
    ] {
        build_in_each_stage(&[(declaration, buffer(ty, size))], "let first = data[0];");
    }
    let list = "var<storage, read_write> list: List;
        struct List { count: atomic<u32>, items: array<vec4f> }";
    build_in_each_stage(
        &[(list, buffer(write, 32))],
        "atomicAdd(&list.count, arrayLength(&list.items));",
    );
}

#[test]
fn textures_that_are_not_sampled() {
    let kinds = [
        ("f32", UNFILTERABLE),
        ("i32", TextureSampleType::Sint),
        ("u32", TextureSampleType::Uint),
    ];
    for (scalar, sample_type) in kinds {
        for (name, dimension, _) in DIMENSIONS {
            let declaration = format!("var image: texture_{name}<{scalar}>");
            let bindings = [(&*declaration, texture(sample_type, dimension))];
            build_in_each_stage(&bindings, "let size = textureDimensions(image);");
        }
    }
    for (ty, sample_type) in [
        ("multisampled_2d<f32>", UNFILTERABLE),
        ("multisampled_2d<i32>", TextureSampleType::Sint),
        ("multisampled_2d<u32>", TextureSampleType::Uint),
        ("depth_multisampled_2d", TextureSampleType::Depth),
    ] {
        let multisampled = BindingType::Texture {
            sample_type,
            view_dimension: TextureViewDimension::D2,
            multisampled: true,
        };
        let bindings = [(&*format!("var image: texture_{ty}"), multisampled)];
        build_in_each_stage(&bindings, "let texel = textureLoad(image, vec2(0), 1);");
    }
}

#[test]
fn sampled_textures_and_their_samplers() {
    use SamplerBindingType::{Comparison, Filtering, NonFiltering};
    use TextureSampleType::{Depth, Uint};

    for (name, dimension, at) in DIMENSIONS {
        let pair = |ty: &str, sample_type, sampler: SamplerBindingType, call: &str| {
            let suffix = if sampler == Comparison {
                "_comparison"
            } else {
                ""
            };
            let bindings = [
                (
                    &*format!("var image: {ty}"),
                    texture(sample_type, dimension),
                ),
                (
                    &*format!("var how: sampler{suffix}"),
                    BindingType::Sampler(sampler),
                ),
            ];
            build(
                ShaderStages::FRAGMENT,
                &bindings,
                &format!("let texel = {call};"),
            );
        };
        let sample = format!("textureSample(image, how, {at})");
        pair(
            &format!("texture_{name}<f32>"),
            FILTERABLE,
            Filtering,
            &sample,
        );
        if !matches!(name, "1d" | "3d") {
            let depth = format!("texture_depth_{name}");
            pair(&depth, Depth, NonFiltering, &sample);
            pair(
                &depth,
                Depth,
                Comparison,
                &format!("textureSampleCompare(image, how, {at}, 0.5)"),
            );
            let gather = format!("textureGather(0, image, how, {at})");
            pair(&format!("texture_{name}<u32>"), Uint, NonFiltering, &gather);
        }
    }
}

#[test]
fn storage_textures_of_each_format_access_and_dimension() {
    use StorageTextureAccess::{Atomic, ReadOnly, ReadWrite, WriteOnly};
    use TextureFormat as F;

    let storage = |format: TextureFormat, access, (name, view_dimension, _)| {
        let mode = match access {
            ReadOnly => "read",
            WriteOnly => "write",
            ReadWrite => "read_write",
            Atomic => "atomic",
        };
        let texel = format!("{format:?}").to_lowercase();
        let ty = BindingType::StorageTexture {
            access,
            format,
            view_dimension,
        };
        let bindings = [(
            &*format!("var image: texture_storage_{name}<{texel}, {mode}>"),
            ty,
        )];
        for stage in [ShaderStages::FRAGMENT, ShaderStages::COMPUTE] {
            build(stage, &bindings, "let size = textureDimensions(image);");
        }
    };
    let formats = [
        [F::Rgba8Unorm, F::Rgba8Snorm, F::Rgba8Uint, F::Rgba8Sint].as_slice(),
        &[F::Rgba16Uint, F::Rgba16Sint, F::Rgba16Float, F::Bgra8Unorm],
        &[
            F::R32Uint,
            F::R32Sint,
            F::R32Float,
            F::Rg32Uint,
            F::Rg32Sint,
            F::Rg32Float,
        ],
        &[F::Rgba32Uint, F::Rgba32Sint, F::Rgba32Float],
    ];
    for format in formats.concat() {
        storage(format, WriteOnly, DIMENSIONS[1]);
    }
    for access in [ReadOnly, WriteOnly, ReadWrite, Atomic] {
        for &dimension in &DIMENSIONS[..4] {
            storage(F::R32Uint, access, dimension);
        }
    }
}

#[test]
fn immediates_have_room_in_the_pipeline_layout() {
    let scale = "var<uniform> scale: f32; var<immediate> transform: mat4x3f";
    let bindings = [(scale, buffer(BufferBindingType::Uniform, 4))];
    build_in_each_stage(&bindings, "let last = transform[3] * scale;");
}

/// gfx-rs/wgpu#6527
#[test]
fn a_float_texture_that_is_only_loaded_from_takes_r32float() {
    let bindings = [(
        "var heights: texture_2d<f32>",
        texture(UNFILTERABLE, TextureViewDimension::D2),
    )];
    build(
        ShaderStages::VERTEX,
        &bindings,
        "let height = textureLoad(heights, vec2(0), 0);",
    );

    // The shared device can filter `r32float`, and so would take either entry.
    let gpu = Gpu::vulkan().restricted(wgpu::Features::empty(), wgpu::Limits::default());
    let heights = gpu
        .device
        .create_texture(&rig::texture(TextureFormat::R32Float, [4, 4, 1]));
    let view = heights.create_view(&wgpu::TextureViewDescriptor::default());
    let rejection = |body: &str| {
        let wgsl = format!(
            "@group(0) @binding(0) var heights: texture_2d<f32>;
            @group(1) @binding(0) var how: sampler;
            @compute @workgroup_size(1) fn cs() {{ let height = {body}; }}"
        );
        let compiled = vertex_pull::compile(&wgsl, &[], &Options::new()).unwrap();
        let program = Program::new(&gpu.device, &compiled.shader()).unwrap();
        gpu.rejection(|| {
            let _ = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: program.bind_group_layout(0).unwrap(),
                entries: &[wgpu::BindGroupEntry {
                    binding: 0,
                    resource: wgpu::BindingResource::TextureView(&view),
                }],
            });
        })
    };
    assert_eq!(rejection("textureLoad(heights, vec2(0), 0)"), None);
    assert!(rejection("textureSampleLevel(heights, how, vec2(0), 0)").is_some());
}
