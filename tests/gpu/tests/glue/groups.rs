//! The caller's layouts, and groups that the caller shares with the buffers.

use std::num::{NonZeroU32, NonZeroU64};

use gpu_tests::Gpu;
use vertex_pull::{Compiled, Fetch, Options, compile};
use wgpu::BufferBindingType::{Storage, Uniform};
use wgpu::{BindGroupLayoutEntry, BindingType};

use crate::glue::{Error, ErrorKind, Program, layout_entries};
use crate::rig::*;

fn layout(gpu: &Gpu, entries: &[BindGroupLayoutEntry]) -> wgpu::BindGroupLayout {
    let label = None;
    let descriptor = wgpu::BindGroupLayoutDescriptor { label, entries };
    gpu.device.create_bind_group_layout(&descriptor)
}

pub(crate) fn bind_group(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    entries: &[wgpu::BindGroupEntry<'_>],
) -> wgpu::BindGroup {
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout,
        entries,
    })
}

fn camera() -> String {
    wgsl(&uniform("camera", 0, 0), "camera.x, 0u")
}

fn with_group_0(shader: &Compiled, entries: &[BindGroupLayoutEntry]) -> Result<Program, Error> {
    let builder = Program::builder(&Gpu::vulkan().device, &shader.shader());
    builder.group(0, entries).build()
}

#[test]
fn groups_without_entries_need_nothing() {
    everywhere(|gpu, fetch| {
        let source = wgsl(&uniform("camera", 1, 0), "camera.x, 0u");
        let program = program(gpu, &source, &BOTH, &options(fetch).group(3));
        let present = [0, 1, 2, 3, 4].map(|group| program.bind_group_layout(group).is_some());
        assert_eq!(present, [false, true, false, fetch != Fetch::Native, false]);

        let layout = program.bind_group_layout(1).unwrap();
        let camera = bind_group(gpu, layout, &[entry(0, &buffer(gpu, 7, 4))]);
        let mesh = bindings(gpu, &program).build().unwrap();
        let seen = seen_after(gpu, &program, |pass| {
            pass.set_bind_group(1, &camera, &[]);
            mesh.set(pass).unwrap();
        });
        assert_eq!(seen, [1006, 2002, 7, 0]);
    });
}

#[test]
fn a_superset_and_an_unmentioned_group_may_be_entries_or_a_layout() {
    let gpu = Gpu::vulkan();
    let entries = [layout_entry(5, Uniform), layout_entry(0, Uniform)];
    let layout = layout(gpu, &entries);
    let camera_data = buffer(gpu, 7, 4);
    let other = buffer(gpu, 0, 4);
    let own = bind_group(gpu, &layout, &[entry(0, &camera_data), entry(5, &other)]);
    for fetch in FETCHES {
        let shader = compiled(&camera(), &BOTH, &options(fetch));
        let builder = Program::builder(&gpu.device, &shader.shader());
        for builder in [
            builder.clone().group(0, &entries).group(3, &entries),
            builder.group_layout(0, &layout).group_layout(3, &layout),
        ] {
            let program = builder.build().unwrap();
            assert!(program.bind_group_layout(3).is_some());
            let mesh = bindings(gpu, &program).build().unwrap();
            let seen = seen_after(gpu, &program, |pass| {
                pass.set_bind_group(0, &own, &[]);
                pass.set_bind_group(3, &own, &[]);
                mesh.set(pass).unwrap();
            });
            assert_eq!(seen, [1006, 2002, 7, 0]);
        }
    }
}

#[test]
fn one_shaders_group_serves_another_that_uses_less_of_it() {
    let gpu = Gpu::vulkan();
    let both = uniform("camera", 0, 0) + &uniform("light", 0, 1);
    let options = options(Fetch::Storage);
    let scene = compiled(&wgsl(&both, "camera.x, light.x"), &BOTH, &options);
    let entries = layout_entries(&scene.shader(), 0);
    let camera_data = buffer(gpu, 7, 4);
    let light = buffer(gpu, 8, 4);
    let resources = [entry(0, &camera_data), entry(1, &light)];
    let shared = bind_group(gpu, &layout(gpu, &entries), &resources);

    let shadow = with_group_0(&compiled(&camera(), &BOTH, &options), &entries);
    let scene = Program::new(&gpu.device, &scene.shader());
    for (program, light) in [(scene.unwrap(), 8), (shadow.unwrap(), 0)] {
        let mesh = bindings(gpu, &program).build().unwrap();
        let seen = seen_after(gpu, &program, |pass| {
            pass.set_bind_group(0, &shared, &[]);
            mesh.set(pass).unwrap();
        });
        assert_eq!(seen, [1006, 2002, 7, light]);
    }
}

#[test]
fn entries_that_cannot_serve_are_refused_naming_the_binding() {
    let shader = compiled(&camera(), &BOTH, &options(Fetch::Storage));
    let good = layout_entry(0, Uniform);
    let small = BindingType::Buffer {
        ty: Uniform,
        has_dynamic_offset: false,
        min_binding_size: NonZeroU64::new(12),
    };
    let visibility = wgpu::ShaderStages::FRAGMENT;
    let count = NonZeroU32::new(2);
    for (entry, cause) in [
        (layout_entry(1, Uniform), "lack `camera`"),
        (
            layout_entry(0, Storage { read_only: true }),
            "is a read-only storage buffer and must be a uniform buffer",
        ),
        (
            BindGroupLayoutEntry { visibility, ..good },
            "visible to the vertex stage",
        ),
        (
            BindGroupLayoutEntry { ty: small, ..good },
            "of 12 and needs at least 16",
        ),
        (BindGroupLayoutEntry { count, ..good }, "`count: None`"),
    ] {
        let phrases = ["group 0", "`camera` at binding 0", cause];
        refused(with_group_0(&shader, &[entry]), ErrorKind::Layout, &phrases);
    }
    let twice = with_group_0(&shader, &[good, good]);
    refused(twice, ErrorKind::Layout, &["binding 0 twice"]);
}

#[test]
fn a_sampled_texture_may_be_unfilterable_only_beside_a_nearest_sampler() {
    use wgpu::SamplerBindingType::{Comparison, Filtering, NonFiltering};

    let declarations = "@group(0) @binding(0) var heights: texture_2d<f32>;
        @group(0) @binding(1) var taps: sampler;";
    let more = "u32(textureSampleLevel(heights, taps, vec2(0.0), 0.0).x), 0u";
    let shader = compiled(&wgsl(declarations, more), &BOTH, &options(Fetch::Storage));
    let given = |filterable, view_dimension, sampler| {
        let mut entries = layout_entries(&shader.shader(), 0);
        entries[0].ty = BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable },
            view_dimension,
            multisampled: false,
        };
        entries[1].ty = BindingType::Sampler(sampler);
        with_group_0(&shader, &entries)
    };
    let flat = wgpu::TextureViewDimension::D2;
    let cube = wgpu::TextureViewDimension::Cube;
    // wgpu agrees: it panics on a pipeline whose layout does not serve.
    pipeline(Gpu::vulkan(), &given(false, flat, NonFiltering).unwrap());
    for (result, phrases) in [
        (
            given(false, flat, Filtering),
            ["`heights`", "filterable: true"],
        ),
        (given(true, cube, Filtering), ["`heights`", "Cube"]),
        (given(true, flat, Comparison), ["`taps`", "Comparison"]),
    ] {
        refused(result, ErrorKind::Layout, &phrases);
    }
}

/// Reports the widths of two textures.
fn with_binding_array() -> Compiled {
    let declarations = "@group(0) @binding(0) var maps: binding_array<texture_2d<f32>>;";
    let body = wgsl(
        declarations,
        "textureDimensions(maps[0]).x, textureDimensions(maps[1]).x",
    );
    let source = format!("enable wgpu_binding_array;\n{body}");
    compiled(
        &source,
        &BOTH,
        &options(Fetch::Storage).array_length("maps", 2),
    )
}

#[test]
fn a_binding_array_needs_its_count_and_its_feature() {
    let shader = with_binding_array();
    let mut entries = layout_entries(&shader.shader(), 0);
    assert_eq!(entries[0].count, NonZeroU32::new(2));
    for count in [None, NonZeroU32::new(1)] {
        entries[0].count = count;
        let phrases = ["`maps`", "`count` of at least 2"];
        refused(with_group_0(&shader, &entries), ErrorKind::Layout, &phrases);
    }
    let result = Program::new(&limited(|_| {}).device, &shader.shader());
    refused(
        result,
        ErrorKind::Unsupported,
        &["`wgpu::Features::TEXTURE_BINDING_ARRAY`"],
    );
}

#[test]
fn a_binding_array_is_bound_and_bound_again() {
    let gpu = Gpu::vulkan();
    let shader = with_binding_array();
    let program = Program::new(&gpu.device, &shader.shader()).unwrap();
    let small = view(gpu, 2, 1);
    let large = view(gpu, 4, 1);
    let array = |views| wgpu::BindGroupEntry {
        binding: 0,
        resource: wgpu::BindingResource::TextureViewArray(views),
    };
    let forward = [&small, &large];
    let backward = [&large, &small];
    let mut mesh = bindings(gpu, &program)
        .group(0, &[array(&forward)])
        .build()
        .unwrap();
    assert_eq!(mesh.rebind_group(0, &[array(&forward)]), Ok(false));
    assert_eq!(mesh.rebind_group(0, &[array(&backward)]), Ok(true));
    assert_eq!(seen(gpu, &program, &mesh), [1006, 2002, 8, 2]);

    let few = gpu.restricted(
        wgpu::Features::TEXTURE_BINDING_ARRAY,
        wgpu::Limits::defaults(),
    );
    let result = Program::new(&few.device, &shader.shader());
    refused(
        result,
        ErrorKind::Unsupported,
        &["`max_binding_array_elements_per_shader_stage`"],
    );
}

#[test]
fn a_shared_group_takes_the_callers_resources_under_every_fetch() {
    everywhere(|gpu, fetch| {
        let shader = compiled(&camera(), &BOTH, &options(fetch).group(0));
        let own = [layout_entry(0, Uniform), layout_entry(9, Uniform)];
        let builder = Program::builder(&gpu.device, &shader.shader());
        let program = builder.group(0, &own).build().unwrap();
        let first = buffer(gpu, 7, 4);
        let second = buffer(gpu, 8, 4);
        // No layout has binding 20, nor group 2.
        let resources = [entry(9, &second), entry(0, &first), entry(20, &first)];
        let builder = bindings(gpu, &program).group(0, &resources);
        let mut mesh = builder.group(2, &resources).build().unwrap();
        assert_eq!(seen(gpu, &program, &mesh), [1006, 2002, 7, 0]);

        let before = mesh.bind_group(0);
        assert_eq!(mesh.rebind_group(0, &resources[..2]), Ok(false));
        assert_eq!(mesh.rebind_group(2, &resources), Ok(false));
        assert_eq!(mesh.bind_group(0), before);
        let swapped = [entry(0, &second), entry(9, &first)];
        assert_eq!(mesh.rebind_group(0, &swapped), Ok(true));

        // New buffers keep the caller's resources.
        let [v, i] = uploads(gpu, &program);
        assert_eq!(mesh.rebind([i.slice(..), v.slice(..)]), Ok(true));
        assert_eq!(seen(gpu, &program, &mesh), [2006, 1002, 8, 0]);
    });
}

#[test]
fn a_shared_group_may_be_given_with_the_added_entries() {
    let gpu = Gpu::vulkan();
    let options = options(Fetch::Storage).group(0).base_offsets(true);
    let shader = compiled(&camera(), &BOTH, &options);
    let mut entries = layout_entries(&shader.shader(), 0);
    entries.push(layout_entry(9, Uniform));
    let builder = Program::builder(&gpu.device, &shader.shader());
    for builder in [
        builder.clone().group(0, &entries),
        builder.group_layout(0, &layout(gpu, &entries)),
    ] {
        let program = builder.build().unwrap();
        let own = buffer(gpu, 7, 4);
        let [v, i] = uploads(gpu, &program);
        let mesh = program.bindings().buffers([v.slice(..), i.slice(..)]);
        let mesh = mesh
            .group(0, &[entry(0, &own), entry(9, &own)])
            .build()
            .unwrap();
        let moved = mesh.sliced([v.slice(..), i.slice(40..)]);
        let seen = drawn(gpu, &program, |it| it.draw(moved, 0..4, 0..3));
        assert_eq!(seen, Ok([1006, 2012, 7, 0]));
    }
}

#[test]
fn a_group_may_have_more_dynamic_offsets_than_the_default_limits_allow() {
    let gpu = limited(|limits| limits.max_dynamic_uniform_buffers_per_pipeline_layout = 13);
    let options = options(Fetch::Storage)
        .group(0)
        .binding(12)
        .base_offsets(true);
    let source = wgsl(&uniform("last", 0, 11), "last.x, 0u");
    let shader = compiled(&source, &BOTH, &options.dynamic_offset("last"));
    let mut own = [layout_entries(&shader.shader(), 0)[0]; 12];
    for (binding, unseen) in (0..11).zip(&mut own) {
        (unseen.binding, unseen.visibility) = (binding, wgpu::ShaderStages::NONE);
    }
    let builder = Program::builder(&gpu.device, &shader.shader());
    let program = builder.group(0, &own).build().unwrap();

    let objects = buffer(&gpu, 0, 128);
    let [v, i] = uploads(&gpu, &program);
    let mesh = program
        .bindings()
        .buffers([v.slice(..), i.slice(..)])
        .group(0, &own.map(|entry| window(entry.binding, &objects)))
        .build()
        .unwrap();
    let mut elements = [0; 12];
    elements[11] = 1;
    let picked = mesh.at(elements).sliced([v.slice(40..), i.slice(..)]);
    let seen = drawn(&gpu, &program, |it| it.draw(picked, 0..4, 0..3));
    assert_eq!(seen, Ok([1016, 2002, 64, 0]));
}

#[test]
fn an_offset_for_no_dynamic_binding_is_refused() {
    let gpu = Gpu::vulkan();
    let program = program(gpu, &plain(), &BOTH, &options(Fetch::Storage));
    let mesh = bindings(gpu, &program).build().unwrap();
    let result = mesh.at(0).set(&mut bundle_encoder(gpu));
    refused(
        result,
        ErrorKind::Resource,
        &["0 dynamic offsets", "`dynamic_offset`"],
    );
}

#[test]
fn bind_on_a_shared_group_names_what_is_missing() {
    let gpu = Gpu::vulkan();
    let both = uniform("camera", 0, 0) + &uniform("light", 0, 1);
    let source = wgsl(&both, "camera.x, light.x");
    let program = program(gpu, &source, &BOTH, &options(Fetch::Storage).group(0));
    let any = buffer(gpu, 0, 4);
    let phrases = [
        "`camera` at binding 0, `light` at binding 1",
        ".group(0, ..)",
    ];
    refused(
        program.bind([any.slice(..); 2]),
        ErrorKind::Resource,
        &phrases,
    );

    for (given, cause) in [
        (&[0][..], "also holds `light` at binding 1."),
        (&[0, 1, 1], "two resources were given for binding 1"),
        (&[0, 1, 3], "holds buffer 1 at binding 3"),
    ] {
        let entries: Vec<_> = given.iter().map(|&binding| entry(binding, &any)).collect();
        let result = bindings(gpu, &program).group(0, &entries).build();
        refused(result, ErrorKind::Resource, &[cause]);
    }
}

#[test]
fn an_own_entry_at_an_added_binding_is_refused() {
    let options = options(Fetch::Storage).group(0).base_offsets(true);
    let shader = compiled(&camera(), &BOTH, &options);
    for (binding, phrases) in [
        (1, ["buffer 0 at binding 1", "`binding`"]),
        (3, ["the parameters at binding 3", "`params`"]),
    ] {
        let entries = [layout_entry(0, Uniform), layout_entry(binding, Uniform)];
        refused(with_group_0(&shader, &entries), ErrorKind::Layout, &phrases);
    }
}

/// Every place that compares two entries gives wgpu's answer.
#[test]
fn a_storage_texture_is_served_as_wgpu_decides() {
    let gpu = Gpu::vulkan();
    let entry_point = |name: &str, access: &str, stage: &str| {
        format!(
            "@group(0) @binding(0) var {name}: texture_storage_2d<r32uint, {access}>;
            {stage} fn use_{name}() {{ _ = textureDimensions({name}); }}"
        )
    };
    let source = |access| entry_point("canvas", access, "@compute @workgroup_size(1)");
    let accesses = ["read", "write", "read_write"];
    let mut served = Vec::new();
    for (given, needed) in accesses.into_iter().flat_map(|a| accesses.map(|b| (a, b))) {
        let [owner, shader] =
            [given, needed].map(|it| compiled(&source(it), &[], &options(Fetch::Storage)));
        let entries = layout_entries(&owner.shader(), 0);
        let rejection = gpu.rejection(|| {
            let layout = gpu
                .device
                .create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                    bind_group_layouts: &[Some(&layout(gpu, &entries))],
                    ..Default::default()
                });
            _ = gpu
                .device
                .create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                    label: None,
                    layout: Some(&layout),
                    module: &gpu.module(&source(needed)),
                    entry_point: None,
                    compilation_options: wgpu::PipelineCompilationOptions::default(),
                    cache: None,
                });
        });
        let is_accepted = rejection.is_none();
        println!("{given} for {needed}: {rejection:?}");

        let shared = Options::new().shared_group(0, &owner.shader());
        assert_eq!(compile(&source(needed), &[], &shared).is_ok(), is_accepted);
        let program = with_group_0(&shader, &entries);
        if is_accepted {
            program.unwrap();
            served.push((given, needed));
        } else {
            refused(program, ErrorKind::Layout, &["`canvas`", "StorageTexture"]);
        }
    }
    assert_eq!(served.len(), 4);
    assert!(served.contains(&("read_write", "write")));

    // Two entry points of one shader may each have a variable at the binding.
    let two = |a, b| {
        let source = entry_point("a", a, "@fragment") + &entry_point("b", b, "@fragment");
        compile(&source, &[], &Options::new())
    };
    let entries = layout_entries(&two("write", "read_write").unwrap().shader(), 0);
    assert_eq!(
        entries,
        layout_entries(&two("read_write", "read_write").unwrap().shader(), 0)
    );
    two("read", "read_write").unwrap_err();
}
