//! The entries of the shader's own bindings, against WebGPU's rules for automatic layouts.

use vertex_pull::Options;
use vertex_pull::reflect::ViewDimension::{Cube, CubeArray, D1, D2, D2Array, D3};
use vertex_pull::reflect::{
    Access, BufferKind, GroupEntry, OverrideType, Resource, SampleKind, SamplerKind, Stages,
    TexelFormat, ViewDimension,
};

use crate::outcome::{POSITION, accepted, refused};

fn buffer(kind: BufferKind, min_size: u64) -> Resource {
    Resource::Buffer {
        kind,
        dynamic_offset: false,
        min_size,
    }
}

fn texture(sample: SampleKind, dimension: ViewDimension, multisampled: bool) -> Resource {
    Resource::Texture {
        sample,
        dimension,
        multisampled,
    }
}

fn resources(wgsl: &str, options: &Options) -> Vec<Resource> {
    let compiled = accepted(wgsl, &[], options);
    compiled
        .shader()
        .entries()
        .iter()
        .map(GroupEntry::resource)
        .collect::<Vec<_>>()
}

#[test]
fn every_kind_of_binding() {
    use SampleKind::{Depth, Sint, Uint, UnfilterableFloat as Float};
    let storage = |access, format, dimension| Resource::StorageTexture {
        access,
        format,
        dimension,
    };
    for (declaration, expected) in [
        ("<uniform> x: mat3x3f", buffer(BufferKind::Uniform, 48)),
        ("<uniform> x: vec3f", buffer(BufferKind::Uniform, 12)),
        (
            "<storage> x: array<vec3f>",
            buffer(BufferKind::ReadOnlyStorage, 16),
        ),
        (
            "<storage, read> x: array<u32, 5>",
            buffer(BufferKind::ReadOnlyStorage, 20),
        ),
        (
            "<storage, read_write> x: Open",
            buffer(BufferKind::Storage, 16),
        ),
        (" x: sampler", Resource::Sampler(SamplerKind::Filtering)),
        (
            " x: sampler_comparison",
            Resource::Sampler(SamplerKind::Comparison),
        ),
        (" x: texture_1d<i32>", texture(Sint, D1, false)),
        (" x: texture_2d<f32>", texture(Float, D2, false)),
        (" x: texture_2d_array<u32>", texture(Uint, D2Array, false)),
        (" x: texture_3d<f32>", texture(Float, D3, false)),
        (" x: texture_cube<f32>", texture(Float, Cube, false)),
        (
            " x: texture_cube_array<f32>",
            texture(Float, CubeArray, false),
        ),
        (" x: texture_multisampled_2d<u32>", texture(Uint, D2, true)),
        (" x: texture_depth_2d_array", texture(Depth, D2Array, false)),
        (" x: texture_depth_cube", texture(Depth, Cube, false)),
        (
            " x: texture_depth_multisampled_2d",
            texture(Depth, D2, true),
        ),
        (" x: texture_external", Resource::ExternalTexture),
        (
            " x: texture_storage_1d<r32float, read>",
            storage(Access::ReadOnly, TexelFormat::R32Float, D1),
        ),
        (
            " x: texture_storage_2d<bgra8unorm, write>",
            storage(Access::WriteOnly, TexelFormat::Bgra8Unorm, D2),
        ),
        (
            " x: texture_storage_3d<r32sint, read_write>",
            storage(Access::ReadWrite, TexelFormat::R32Sint, D3),
        ),
        (
            " x: texture_storage_2d_array<r32uint, atomic>",
            storage(Access::Atomic, TexelFormat::R32Uint, D2Array),
        ),
        (
            " x: acceleration_structure",
            Resource::AccelerationStructure {
                vertex_return: false,
            },
        ),
    ] {
        let mention = if declaration.starts_with('<') {
            "&x"
        } else {
            "x"
        };
        let wgsl = format!(
            "enable wgpu_ray_query; struct Open {{ count: atomic<u32>, items: array<vec2f> }}
            @group(1) @binding(2) var{declaration};
            @compute @workgroup_size(1) fn cs() {{ _ = {mention}; }}"
        );
        assert_eq!(
            resources(&wgsl, &Options::new()),
            [expected],
            "{declaration}"
        );
    }
}

fn sampling(texture: &str, expression: &str) -> String {
    format!(
        "@group(0) @binding(0) var t: {texture}; @group(0) @binding(1) var s: sampler;
        fn f(t: {texture}, s: sampler) {{ _ = {expression}; }}
        @fragment fn fs() {{ f(t, s); }}"
    )
}

#[test]
fn filtering_follows_from_how_textures_meet_samplers() {
    let pair = |sample, sampler| [texture(sample, D2, false), Resource::Sampler(sampler)];
    let sample = "textureSample(t, s, vec2f())";
    let gather = "textureGather(0, t, s, vec2f())";
    let plain = Options::new();
    let float = sampling("texture_2d<f32>", sample);
    assert_eq!(
        resources(&float, &plain),
        pair(SampleKind::Float, SamplerKind::Filtering)
    );
    assert_eq!(
        resources(&sampling("texture_2d<u32>", gather), &plain),
        pair(SampleKind::Uint, SamplerKind::NonFiltering)
    );
    assert_eq!(
        resources(&sampling("texture_depth_2d", sample), &plain),
        pair(SampleKind::Depth, SamplerKind::NonFiltering)
    );
    for name in ["t", "s"] {
        let unfiltered = pair(SampleKind::UnfilterableFloat, SamplerKind::NonFiltering);
        assert_eq!(
            resources(&float, &Options::new().unfilterable(name)),
            unfiltered
        );
    }
}

#[test]
fn visibility_is_the_stages_of_this_pipeline_that_use_a_binding() {
    let declare = |(at, name)| format!("@group(0) @binding({at}) var<uniform> {name}: f32;");
    let wgsl = ["both", "late", "other", "unused"]
        .iter()
        .enumerate()
        .map(declare)
        .collect::<Vec<_>>()
        .concat()
        + &format!(
            "fn helper() -> f32 {{ return both; }}
            @vertex fn vs() -> {POSITION} {{ return vec4f(helper()); }}
            @fragment fn fs() {{ _ = helper() + late; }}
            @fragment fn fs2() {{ _ = other; }}"
        );
    let visible = |options: Options| {
        let compiled = accepted(&wgsl, &[], &options);
        compiled
            .shader()
            .entries()
            .iter()
            .map(|e| (e.binding(), e.visibility()))
            .collect::<Vec<_>>()
    };
    let vertex = Stages::VERTEX;
    let fragment = Stages::FRAGMENT;
    assert_eq!(
        visible(Options::new()),
        [(0, vertex | fragment), (1, fragment), (2, fragment)]
    );
    assert_eq!(
        visible(Options::new().fragment("fs2")),
        [(0, vertex), (2, fragment)]
    );
    assert_eq!(
        visible(Options::new().no_fragment().visibility("unused", fragment)),
        [(0, vertex), (3, fragment)]
    );
}

#[test]
fn options_say_what_wgsl_cannot() {
    let wgsl = "enable wgpu_binding_array;
        @group(0) @binding(0) var<uniform> object: f32;
        @group(1) @binding(0) var open: binding_array<texture_2d<u32>>;
        @group(1) @binding(1) var fixed: binding_array<sampler, 3>;
        @fragment fn fs() { _ = object; _ = textureGather(0, open[0], fixed[0], vec2f()); }";
    let sized = Options::new().array_length("open", 64);
    let compiled = accepted(wgsl, &[], &sized.clone().dynamic_offset("object"));
    let entries = compiled.shader().entries();
    assert!(matches!(
        entries[0].resource(),
        Resource::Buffer {
            dynamic_offset: true,
            ..
        }
    ));
    assert_eq!(
        entries.iter().map(GroupEntry::count).collect::<Vec<_>>(),
        [None, Some(64), Some(3)]
    );

    refused(
        wgsl,
        &[],
        &Options::new(),
        &[":3:", "`array_length(open = 16)`"],
    );
    refused(
        wgsl,
        &[],
        &sized.clone().dynamic_offset("objekt"),
        &["\nhelp: did you mean `object`?"],
    );
    refused(
        wgsl,
        &[],
        &sized.clone().dynamic_offset("fixed"),
        &[":4:", "not in a binding array"],
    );
    refused(
        wgsl,
        &[],
        &sized.clone().unfilterable("object"),
        &[":2:", "float texture"],
    );
    refused(
        wgsl,
        &[],
        &sized.array_length("fixed", 2),
        &[":4:", "declared without one"],
    );
    refused(
        "@group(0) @binding(0) var shadow: sampler_comparison;",
        &[],
        &Options::new().unfilterable("shadow"),
        &[":1:", "or a `sampler`"],
    );
}

#[test]
fn overrides_immediates_and_the_workgroup_size() {
    let wgsl = "override scale: f32 = late; @id(7) override late: f32; override größe2 = true;
        var<immediate> push: vec3f;
        @compute @workgroup_size(8, 4) fn cs() { _ = push; }";
    let compiled = accepted(wgsl, &[], &Options::new());
    let shader = compiled.shader();
    assert_eq!(
        shader
            .overrides()
            .iter()
            .map(|o| (o.name(), o.key(), o.ty(), o.has_default()))
            .collect::<Vec<_>>(),
        [
            ("scale", "scale", OverrideType::F32, true),
            ("late", "7", OverrideType::F32, false),
            ("größe2", "größe2", OverrideType::Bool, true),
        ]
    );
    assert_eq!(
        (shader.immediate_size(), shader.workgroup_size()),
        (12, Some([8, 4, 1]))
    );
}

#[test]
fn filterable_serves_a_texture_that_another_shader_samples() {
    let wgsl = "@group(0) @binding(0) var albedo: texture_2d<f32>;
        @group(0) @binding(1) var ids: texture_2d<u32>;
        @group(0) @binding(2) var linear: sampler;";
    let options = Options::new()
        .visibility("albedo", Stages::FRAGMENT)
        .filterable("albedo");
    let resource = accepted(wgsl, &[], &options).shader().entries()[0].resource();
    assert!(matches!(
        resource,
        Resource::Texture {
            sample: SampleKind::Float,
            ..
        }
    ));

    refused(
        wgsl,
        &[],
        &options.unfilterable("albedo"),
        &["cannot name the same binding"],
    );
    refused(
        wgsl,
        &[],
        &Options::new().filterable("ids"),
        &["`filterable` applies only to a float texture"],
    );
    let gathers =
        format!("{wgsl} @fragment fn fs() {{ _ = textureGather(0, ids, linear, vec2f()); }}");
    refused(
        &gathers,
        &[],
        &Options::new().filterable("linear"),
        &["`linear`", "used with `ids`"],
    );
}
