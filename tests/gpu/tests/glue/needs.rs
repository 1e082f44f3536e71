//! What a shader's code and its bindings ask of a device, and what the errors name.

use gpu_tests::Gpu;
use vertex_pull::{Fetch, Layout, Options};
use wgpu::Features;

use crate::choosing::beyond;
use crate::glue::{ErrorKind::Unsupported, Program};
use crate::rig::*;

#[test]
fn a_missing_feature_is_named_and_the_fallback_is_tried() {
    let gpu = limited(|_| {});
    let fallback = compiled(&plain(), &BOTH, &options(Fetch::Native));
    let array = |ty: &str| format!("enable wgpu_binding_array; @group(0) @binding(0) var{ty};");
    for (declarations, feature) in [
        ("enable f16;", "SHADER_F16"),
        ("var<immediate> unused: u32;", "IMMEDIATES"),
        (
            "@group(0) @binding(0) var video: texture_external;",
            "EXTERNAL_TEXTURE",
        ),
        (
            &array(" all: binding_array<sampler, 2>"),
            "TEXTURE_BINDING_ARRAY",
        ),
        (
            &array("<storage> all: binding_array<Seen, 2>"),
            "BUFFER_BINDING_ARRAY",
        ),
    ] {
        let shader = compiled(
            &format!("{declarations}\n{}", plain()),
            &BOTH,
            &options(Fetch::Storage),
        );
        let builder = Program::builder(&gpu.device, &shader.shader());
        refused(
            builder.clone().build(),
            Unsupported,
            &[&format!("`wgpu::Features::{feature}`")],
        );
        let program = builder.fallback(&fallback.shader()).build().unwrap();
        assert_eq!(program.fetch(), Fetch::Native);
    }
}

#[test]
fn a_downlevel_flag_that_the_code_needs_is_named() {
    let sky = "@group(0) @binding(0) var sky: texture_cube_array<f32>;";
    let shader = compiled(&wgsl(sky, "0u, 0u"), &BOTH, &options(Fetch::Native));
    let flags = wgpu::DownlevelFlags::all() - wgpu::DownlevelFlags::CUBE_ARRAY_TEXTURES;
    let builder = Program::builder(&Gpu::vulkan().device, &shader.shader());
    builder.clone().build().unwrap();
    refused(
        builder.downlevel(flags).build(),
        Unsupported,
        &["CUBE_ARRAY_TEXTURES"],
    );
}

#[test]
fn a_binding_array_shares_its_group_with_no_uniform_and_no_dynamic_offset() {
    let maps = "@group(0) @binding(0) var maps: binding_array<texture_2d<f32>, 2>;";
    let storage = "@group(0) @binding(1) var<storage> other: vec4u;";
    let pulled = || options(Fetch::Storage);
    for (declaration, options, name) in [
        (&*uniform("other", 0, 1), pulled(), "a uniform buffer"),
        (storage, pulled().dynamic_offset("other"), "dynamic"),
    ] {
        let body = wgsl(
            &format!("{maps}{declaration}"),
            "textureDimensions(maps[0]).x, other.x",
        );
        let shader = compiled(
            &format!("enable wgpu_binding_array;{body}"),
            &BOTH,
            &options,
        );
        let result = Program::new(&Gpu::vulkan().device, &shader.shader());
        refused(result, Unsupported, &["group 0", "a binding array", name]);
    }
}

#[test]
fn an_array_of_samplers_has_a_limit_of_its_own() {
    let limits = wgpu::Limits {
        max_binding_array_elements_per_shader_stage: 8,
        ..wgpu::Limits::defaults()
    };
    let gpu = Gpu::vulkan().restricted(Features::TEXTURE_BINDING_ARRAY, limits);
    let source = "enable wgpu_binding_array;
        @group(0) @binding(0) var all: binding_array<sampler, 2>;
        @group(0) @binding(1) var map: texture_2d<f32>;
        @compute @workgroup_size(1) fn cs() { _ = textureSampleLevel(map, all[0], vec2(0.0), 0.0); }";
    let shader = compiled(source, &[], &options(Fetch::Storage));
    let name = "`max_binding_array_sampler_elements_per_shader_stage`";
    refused(
        Program::new(&gpu.device, &shader.shader()),
        Unsupported,
        &[name],
    );
}

#[test]
fn the_limits_on_workgroups_and_stage_outputs_are_named() {
    fn alone(source: &str) -> (&str, &[Layout<'static>], Options) {
        (source, &[], options(Fetch::Storage))
    }
    let deep = "@compute @workgroup_size(2, 1, 64) fn cs() {}";
    beyond(
        |it| it.max_compute_workgroup_size_z = 32,
        alone(deep),
        &["64 invocations", "`max_compute_workgroup_size_z`"],
    );
    beyond(
        |it| it.max_compute_invocations_per_workgroup = 64,
        alone(deep),
        &["128 invocations in a workgroup"],
    );
    let far = "@fragment fn fs(@location(9) a: vec4f) -> @location(5) vec4f { return a; }";
    beyond(
        |it| it.max_inter_stage_shader_variables = 9,
        alone(far),
        &["10 inter-stage variables"],
    );
    beyond(
        |it| it.max_color_attachments = 4,
        alone(far),
        &["6 colour attachments"],
    );

    // A pipeline takes one fragment entry point, and the second fits.
    let two = format!("{far} @fragment fn near() -> @location(0) vec4f {{ return vec4(); }}");
    program(
        &limited(|it| it.max_color_attachments = 4),
        &two,
        &[],
        &options(Fetch::Storage),
    );
}

#[test]
fn a_fragment_stage_that_does_not_fit_is_refused_until_it_is_left_out() {
    let gpu = limited(|it| it.max_color_attachments = 4);
    let source = plain().replace("-> @location(0)", "-> @location(5)");
    let far = compiled(&source, &BOTH, &options(Fetch::Storage));
    let builder = Program::builder(&gpu.device, &far.shader());
    let phrases = ["6 colour attachments", "`fragment = none`"];
    refused(builder.clone().build(), Unsupported, &phrases);
    program(&gpu, &source, &BOTH, &options(Fetch::Storage).no_fragment());

    let near = compiled(&plain(), &BOTH, &options(Fetch::Native));
    let program = builder.clone().fallback(&near.shader()).build().unwrap();
    assert_eq!(program.fetch(), Fetch::Native);

    let asked_for = builder.fragment(&far.shader()).build();
    refused(asked_for.clone(), Unsupported, &["6 colour attachments"]);
    assert!(!asked_for.unwrap_err().to_string().contains("= none"));
}

#[test]
fn a_fragment_stage_with_too_many_bindings_is_refused_until_it_is_left_out() {
    let gpu = limited(|it| it.max_sampled_textures_per_shader_stage = 0);
    let source = wgsl("@group(0) @binding(0) var map: texture_2d<f32>;", "0u, 0u")
        .replace("seen.bits", "vec4(textureNumLevels(map))");
    let whole = compiled(&source, &BOTH, &options(Fetch::Storage));
    let phrases = ["1 texture in the fragment stage", "`fragment = none`"];
    refused(
        Program::new(&gpu.device, &whole.shader()),
        Unsupported,
        &phrases,
    );
    program(&gpu, &source, &BOTH, &options(Fetch::Storage).no_fragment());
}
