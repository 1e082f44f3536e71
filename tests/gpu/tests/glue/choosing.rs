//! Whether a shader fits the device, and which of several is chosen.

use gpu_tests::Gpu;
use vertex_pull::{Attribute, Compiled, Fetch, Format, Layout, Options, StepMode};

use crate::glue::{Error, ErrorKind, Program};
use crate::rig::*;

const STORAGE: wgpu::BufferBindingType = wgpu::BufferBindingType::Storage { read_only: true };

fn variants() -> [Compiled; 3] {
    FETCHES.map(|fetch| compiled(&plain(), &BOTH, &options(fetch)))
}

fn first_that_fits(
    gpu: &Gpu,
    shaders: &[Compiled; 3],
    group_1: &[wgpu::BindGroupLayoutEntry],
) -> Result<Program, Error> {
    let [first, second, third] = shaders.each_ref().map(Compiled::shader);
    let builder = Program::builder(&gpu.device, &first);
    let builder = builder.fallback(&second).fallback(&third);
    builder.group(1, group_1).build()
}

pub(crate) fn with_storage_buffers(count: u32) -> impl Fn(&mut wgpu::Limits) {
    let none = wgpu::Limits::downlevel_webgl2_defaults();
    move |limits| {
        // wgpu 31 raises the limit to the highest of those for single stages, which older ones lack.
        *limits = limits.clone().or_worse_values_from(&none);
        limits.max_storage_buffers_per_shader_stage = count;
        limits.max_storage_buffer_binding_size = 1 << 20;
    }
}

#[track_caller]
pub(crate) fn draws_with(gpu: &Gpu, fetch: Fetch) {
    let program = first_that_fits(gpu, &variants(), &[]).unwrap();
    assert_eq!(program.fetch(), fetch);
    let mesh = bindings(gpu, &program).build().unwrap();
    assert_eq!(seen(gpu, &program, &mesh), [1006, 2002, 0, 0]);
}

#[test]
fn the_first_shader_that_fits_is_chosen() {
    draws_with(&limited(with_storage_buffers(2)), Fetch::Storage);
    draws_with(&limited(with_storage_buffers(1)), Fetch::Texture);
    let neither = limited(|limits| {
        with_storage_buffers(1)(limits);
        limits.max_sampled_textures_per_shader_stage = 1;
    });
    draws_with(&neither, Fetch::Native);
}

#[test]
fn the_callers_groups_count_in_the_stages_that_see_them() {
    let gpu = limited(with_storage_buffers(2));
    for (visibility, fetch) in [
        (wgpu::ShaderStages::FRAGMENT, Fetch::Storage),
        (wgpu::ShaderStages::VERTEX, Fetch::Texture),
    ] {
        let mut own = layout_entry(0, STORAGE);
        own.visibility = visibility;
        let program = first_that_fits(&gpu, &variants(), &[own]).unwrap();
        assert_eq!(program.fetch(), fetch);
    }
}

#[test]
fn downlevel_flags_rule_out_vertex_storage() {
    let [storage, texture, _] = variants();
    let program = Program::builder(&Gpu::vulkan().device, &storage.shader())
        .fallback(&texture.shader())
        .downlevel(wgpu::DownlevelFlags::all() - wgpu::DownlevelFlags::VERTEX_STORAGE)
        .build();
    assert_eq!(program.unwrap().fetch(), Fetch::Texture);
}

#[test]
fn when_none_fits_each_says_why() {
    let gpu = limited(|limits| {
        with_storage_buffers(0)(limits);
        limits.max_sampled_textures_per_shader_stage = 1;
        limits.max_vertex_buffers = 1;
    });
    let error = first_that_fits(&gpu, &variants(), &[]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported);
    assert_eq!(
        error.to_string(),
        "test.wgsl: the shader needs 2 storage buffers in the vertex stage, and the device \
         allows 0. Add `fallback = texture` or `fallback = native`, or request a higher \
         `max_storage_buffers_per_shader_stage`.\n\
         test.wgsl: the shader needs 2 textures in the vertex stage, and the device allows 1. \
         Use `fetch = storage` or `fetch = native`, or request a higher \
         `max_sampled_textures_per_shader_stage`.\n\
         test.wgsl: the shader needs 2 vertex buffers, and the device allows 1. Use \
         `fetch = storage` or `fetch = texture`, or request a higher `max_vertex_buffers`."
    );
}

#[test]
fn a_fault_in_a_fallback_shows_where_it_is_not_chosen() {
    let [storage, texture, _] = variants();
    let source = wgsl(&uniform("camera", 1, 0), "camera.x, 0u");
    let native = compiled(&source, &BOTH, &options(Fetch::Native));
    let result = first_that_fits(Gpu::vulkan(), &[storage, texture, native], &[]);
    refused(result, ErrorKind::Layout, &["`camera`"]);
}

/// The shader fits WebGPU's default limits, and is refused under those that `change` leaves.
#[track_caller]
pub(crate) fn beyond(
    change: fn(&mut wgpu::Limits),
    (wgsl, layouts, options): (&str, &[Layout], Options),
    phrases: &[&str],
) {
    let compiled = compiled(wgsl, layouts, &options);
    Program::new(&limited(|_| {}).device, &compiled.shader()).unwrap();
    let result = Program::new(&limited(change).device, &compiled.shader());
    refused(result, ErrorKind::Unsupported, phrases);
}

#[test]
fn too_few_groups_names_the_option_that_helps() {
    let two = uniform("a", 0, 0) + &uniform("b", 1, 0);
    let source = wgsl(&two, "a.x, b.x");
    let storage = || options(Fetch::Storage);
    beyond(
        |limits| limits.max_bind_groups = 2,
        (&source, &BOTH, storage()),
        &["3 bind groups", "allows 2", "`group`", "`fetch = native`"],
    );
    beyond(
        |limits| limits.max_bind_groups = 2,
        (
            &source,
            &BOTH,
            storage().group(1).base_offsets(true).params(2, 0),
        ),
        &["3 bind groups", "`params`"],
    );
    beyond(
        |limits| limits.max_bind_groups = 1,
        (&source, &BOTH, storage().group(0)),
        &["2 bind groups", "lower group"],
    );

    let [shader, ..] = variants();
    let far = [layout_entry(0, STORAGE)];
    let builder = Program::builder(&Gpu::vulkan().device, &shader.shader());
    let result = builder.group(u32::MAX, &far).build();
    refused(result, ErrorKind::Unsupported, &["4294967296 bind groups"]);
}

#[test]
fn the_limits_that_options_bear_on_are_checked() {
    let offsets = || options(Fetch::Storage).base_offsets(true);
    beyond(
        |limits| limits.max_bindings_per_bind_group = 9,
        (&plain(), &BOTH, options(Fetch::Storage).binding(8)),
        &["buffer 1 at binding 9", "allows 9"],
    );
    beyond(
        |limits| limits.max_dynamic_uniform_buffers_per_pipeline_layout = 0,
        (&plain(), &BOTH, offsets()),
        &["1 uniform buffer with a dynamic offset", "parameters"],
    );
    beyond(
        |limits| limits.max_uniform_buffers_per_shader_stage = 1,
        (&wgsl(&uniform("a", 0, 0), "a.x, 0u"), &BOTH, offsets()),
        &["2 uniform buffers in the vertex stage"],
    );
    beyond(
        |limits| limits.max_texture_dimension_2d = 1024,
        (&plain(), &BOTH, options(Fetch::Texture)),
        &["2048 texels across", "`fetch = storage`"],
    );
    beyond(
        |limits| limits.max_compute_invocations_per_workgroup = 0,
        (
            "@compute @workgroup_size(1) fn cs() {}",
            &[],
            options(Fetch::Storage),
        ),
        &["no compute shaders"],
    );
}

#[test]
fn the_limits_of_native_fetch_are_checked() {
    const WIDE: Layout = Layout::new(
        256,
        StepMode::Vertex,
        &[Attribute::new(0, Format::Uint32, 0)],
    );
    let native = || options(Fetch::Native);
    beyond(
        |limits| limits.max_vertex_buffer_array_stride = 255,
        (&plain(), &[WIDE, INSTANCES], native()),
        &[
            "256 bytes of vertex stride",
            "allows 255",
            "`fetch = texture`",
        ],
    );
    beyond(
        |limits| limits.max_vertex_attributes = 1,
        (&plain(), &BOTH, native()),
        &["2 vertex locations"],
    );
}

#[test]
fn a_buffer_that_the_vertex_stage_could_write_needs_its_feature() {
    let writable = layout_entry(0, wgpu::BufferBindingType::Storage { read_only: false });
    let result = first_that_fits(&limited(|_| {}), &variants(), &[writable]);
    refused(result, ErrorKind::Unsupported, &["VERTEX_WRITABLE_STORAGE"]);
}

#[test]
fn immediates_are_laid_out_or_refused() {
    let source = wgsl("var<immediate> more: vec2<u32>;", "more");
    let shader = compiled(&source, &BOTH, &options(Fetch::Storage));
    let result = Program::new(&limited(|_| {}).device, &shader.shader());
    refused(
        result,
        ErrorKind::Unsupported,
        &["`wgpu::Features::IMMEDIATES`"],
    );
    let no_room = Gpu::vulkan().restricted(wgpu::Features::IMMEDIATES, wgpu::Limits::defaults());
    let result = Program::new(&no_room.device, &shader.shader());
    refused(
        result,
        ErrorKind::Unsupported,
        &["8 immediate bytes", "uniform", "`max_immediate_size`"],
    );

    let gpu = Gpu::vulkan();
    let program = Program::new(&gpu.device, &shader.shader()).unwrap();
    let mesh = bindings(gpu, &program).build().unwrap();
    let seen = seen_after(gpu, &program, |pass| {
        mesh.set(pass).unwrap();
        pass.set_immediates(0, bytemuck::bytes_of(&[8u32, 9]));
    });
    assert_eq!(seen, [1006, 2002, 8, 9]);
}

#[test]
fn a_shader_brings_its_own_fallback() {
    let options = options(Fetch::Storage).fallback(Fetch::Texture);
    let weak = limited(|limits| *limits = wgpu::Limits::downlevel_webgl2_defaults());
    for (gpu, fetch) in [(Gpu::vulkan(), Fetch::Storage), (&weak, Fetch::Texture)] {
        let program = program(gpu, &plain(), &BOTH, &options);
        assert_eq!(program.fetch(), fetch);
        let mesh = bindings(gpu, &program).build().unwrap();
        assert_eq!(seen(gpu, &program, &mesh), [1006, 2002, 0, 0]);
    }
}

#[test]
fn the_caller_may_make_the_module() {
    let gpu = limited(with_storage_buffers(0));
    let shader = compiled(
        &plain(),
        &BOTH,
        &options(Fetch::Storage).fallback(Fetch::Texture),
    );
    let mut made = Vec::new();
    let program = Program::builder(&gpu.device, &shader.shader()).build_with(|descriptor| {
        let checks = wgpu::ShaderRuntimeChecks::unchecked();
        // SAFETY: the shader has no loop, and the draw stays within its buffers.
        #[expect(unsafe_code, reason = "a trusted module is what the call is for")]
        let module = unsafe { gpu.device.create_shader_module_trusted(descriptor, checks) };
        made.push(module.clone());
        module
    });
    let program = program.unwrap();
    assert_eq!(made, [program.module().clone()]);
    assert_eq!(program.fetch(), Fetch::Texture);
    let mesh = bindings(&gpu, &program).build().unwrap();
    assert_eq!(seen(&gpu, &program, &mesh), [1006, 2002, 0, 0]);
}
