//! A fragment stage from another shader, or one that the device chooses.

use gpu_tests::{Driver, Gpu, probe};
use vertex_pull::{Compiled, Fetch, Format, Layout, Options, pull_shader};

use crate::glue::{Error, ErrorKind, Program, Uniform, Vertices};
use crate::rig::*;

/// A shader of one fragment stage, which reports `v`, `i` and the two expressions `more`.
fn fragment(declarations: &str, more: &str, options: Options) -> Compiled {
    let source = format!(
        "{SEEN}
        {declarations}
        @fragment fn shade(seen: Seen) -> @location(0) vec4<u32> {{
            return vec4(seen.bits.xy, {more});
        }}"
    );
    compiled(&source, &[], &options.label("shade.wgsl"))
}

fn join(gpu: &Gpu, vertex: &Compiled, fragment: &Compiled) -> Result<Program, Error> {
    let builder = Program::builder(&gpu.device, &vertex.shader());
    builder.fragment(&fragment.shader()).build()
}

fn texture(name: &str, binding: u32) -> String {
    format!("@group(0) @binding({binding}) var {name}: texture_2d<f32>;")
}

#[test]
fn the_layouts_serve_both_stages_and_drop_what_the_replaced_one_used() {
    everywhere(|gpu, fetch| {
        let camera = "struct Camera { eye: vec4<u32> }
            @group(0) @binding(0) var<uniform> camera: Camera;";
        let declarations = texture("replaced", 1) + camera;
        let source = wgsl(&declarations, "camera.eye.x, 0u").replace(
            "return seen.bits;",
            "return vec4(textureNumLevels(replaced));",
        );
        let vertex = compiled(&source, &BOTH, &options(fetch).texture_builtins(true));
        // The fragment stage needs more of binding 0 than the vertex stage does.
        let wider = "struct View { eye: vec4<u32>, ahead: vec4<u32> }
            @group(0) @binding(0) var<uniform> view: View;";
        let declarations = uniform("tint", 0, 1) + wider;
        let shade = fragment(
            &declarations,
            "seen.bits.z + view.ahead.x, tint.x",
            Options::new(),
        );

        let program = join(gpu, &vertex, &shade).unwrap();
        let camera = buffer(gpu, 100, 8);
        let tint = buffer(gpu, 9, 4);
        let mesh = bindings(gpu, &program).group(0, &[entry(0, &camera), entry(1, &tint)]);
        assert_eq!(
            seen(gpu, &program, &mesh.build().unwrap()),
            [1006, 2002, 204, 9]
        );
    });
}

#[test]
fn each_stage_may_have_parameters_of_its_own() {
    everywhere(|gpu, fetch| {
        let vertex = compiled(&plain(), &BOTH, &options(fetch).group(1).base_offsets(true));
        let queries = Options::new().texture_builtins(true).params(0, 1);
        let shade = fragment(
            &texture("albedo", 0),
            "textureNumLevels(albedo), 0u",
            queries,
        );
        let program = join(gpu, &vertex, &shade).unwrap();
        let [v, i] = uploads(gpu, &program);
        let mesh = program.bindings().buffers([v.slice(..), i.slice(..)]);
        let mesh = mesh
            .group(0, &[view_entry(0, &view(gpu, 1, 1))])
            .build()
            .unwrap();
        let seen = recorded(gpu, &program, 2, |recorder, draw| {
            let (start, levels) = [(4, 3), (40, 5)][draw as usize];
            recorder.set_counts("albedo", &counted(gpu, levels, 1))?;
            recorder.draw(mesh.sliced([v.slice(start..), i.slice(..)]), 0..1, 0..1)
        });
        assert_eq!(seen, [[1001, 2000, 3, 0], [1010, 2000, 5, 0]]);
    });
}

#[test]
fn the_fragment_stages_accessors_take_the_last_slots() {
    let gpu = Gpu::vulkan();
    let vertex = compiled(&plain(), &BOTH, &options(Fetch::Storage));
    let declarations = "struct Word { @location(0) value: u32 }
        fn word(i: u32) -> Word { return Word(); }";
    let options = Options::new().load("word", Layout::single(Format::Uint32));
    let shade = fragment(
        declarations,
        "word(5u).value, 0u",
        options.group(1).base_offsets(true),
    );
    let program = join(gpu, &vertex, &shade).unwrap();
    let [v, i, words] = [1000, 2000, 3000].map(|first| buffer(gpu, first, 32));
    let mesh = program.bind([v.slice(..), i.slice(..), words.slice(8..)]);
    assert_eq!(seen(gpu, &program, &mesh.unwrap()), [1006, 2002, 3007, 0]);
}

#[test]
fn stages_that_disagree_are_refused_naming_the_binding() {
    let gpu = Gpu::vulkan();
    let source = wgsl(&uniform("camera", 0, 0), "camera.x, 0u");
    let vertex = compiled(&source, &BOTH, &options(Fetch::Storage));

    let shade = fragment(
        &texture("albedo", 0),
        "textureDimensions(albedo)",
        Options::new(),
    );
    let phrases = [
        "group 0",
        "`camera` at binding 0 is a uniform buffer",
        "`albedo`",
    ];
    refused(join(gpu, &vertex, &shade), ErrorKind::Layout, &phrases);

    let shade = fragment(&uniform("tint", 1, 1), "tint.xy", Options::new());
    let phrases = [
        "group 1",
        "buffer 1 at binding 1",
        "`tint`",
        "`group` or `binding`",
    ];
    refused(join(gpu, &vertex, &shade), ErrorKind::Layout, &phrases);
}

#[test]
fn counts_for_two_queried_textures_of_one_name_are_refused() {
    let gpu = Gpu::vulkan();
    let queries = || options(Fetch::Storage).texture_builtins(true);
    let more = "textureNumLevels(map), 0u";
    let vertex = compiled(&wgsl(&texture("map", 0), more), &BOTH, &queries());
    let shade = fragment(&texture("map", 1), more, queries().params(2, 0));
    let program = join(gpu, &vertex, &shade).unwrap();
    let result = drawn(gpu, &program, |it| {
        it.set_counts("map", &counted(gpu, 2, 1))
    });
    refused(result, ErrorKind::Resource, &["`map`", "Rename"]);
}

#[test]
fn a_shader_without_the_stage_is_refused() {
    let gpu = Gpu::vulkan();
    let options = options(Fetch::Storage);
    let render = compiled(&plain(), &BOTH, &options);
    let compute = compiled("@compute @workgroup_size(1) fn cs() {}", &[], &options);
    refused(
        join(gpu, &render, &compute),
        ErrorKind::Layout,
        &["no fragment entry point"],
    );
    refused(
        join(gpu, &compute, &render),
        ErrorKind::Layout,
        &["no vertex entry point"],
    );
}

#[test]
fn both_shaders_may_need_their_fallbacks() {
    let gpu = limited(|limits| *limits = wgpu::Limits::downlevel_webgl2_defaults());
    let vertex = compiled(
        &plain(),
        &BOTH,
        &options(Fetch::Storage).fallback(Fetch::Texture),
    );
    let loads = Options::new().load("load_word", Layout::single(Format::Uint32));
    let shade = fragment(
        "fn load_word(i: u32) -> u32 { return 0u; }",
        "load_word(5u), 0u",
        loads.group(1).fallback(Fetch::Texture),
    );
    let program = join(&gpu, &vertex, &shade).unwrap();
    let [v, i] = uploads(&gpu, &program);
    let extra = Vertices::for_slot(&program, &gpu.queue, 2, &words(3000, 8)).unwrap();
    let mesh = program
        .bind([v.slice(..), i.slice(..), extra.slice(..)])
        .unwrap();
    assert_eq!(seen(&gpu, &program, &mesh), [1006, 2002, 3005, 0]);
}

pull_shader!(
    mod lit = source = "
        @group(0) @binding(0) var<storage> any_lights: array<vec4u>;
        @group(0) @binding(0) var<uniform> two_lights: array<vec4u, 2>;
        @group(1) @binding(0) var<uniform> object: vec4u;
        @vertex fn vs() -> @builtin(position) vec4f { return vec4f(0, 0, 0, 1); }
        @fragment fn many() -> @location(0) vec4u { return vec4(any_lights[1].xy, object.x, 1); }
        @fragment fn few() -> @location(0) vec4u { return vec4(two_lights[1].xy, object.x, 2); }",
    pipelines(many(fragment = "many"), few(fragment = "few")),
);

#[test]
fn one_bind_group_serves_whichever_fragment_stage_the_device_can_run() {
    for (driver, stage) in [(Driver::Vulkan, 1), (Driver::Gles30, 2)] {
        driver.run(|gpu| {
            let builder = Program::builder(&gpu.device, &lit::many::SHADER);
            let program = builder.fallback(&lit::few::SHADER).build().unwrap();
            let layout = program.bind_group_layout(0).unwrap();
            let lights = crate::groups::bind_group(gpu, layout, &[entry(0, &buffer(gpu, 10, 8))]);
            let object = &Uniform::new(&gpu.device, &[7; 4]).unwrap();
            let object = lit::wgpu_31::Group1 { object }.create(&gpu.device).unwrap();

            let pipeline = points(gpu, &program);
            let seen = probe::capture(gpu, [1, 1], |pass| {
                pass.set_bind_group(0, &lights, &[]);
                pipeline.begin(pass, &object).draw((), 0..1, ..).unwrap();
            });
            assert_eq!(seen, [[14, 15, 7, stage]]);
        });
    }
}

#[test]
fn untyped_pipelines_of_two_modules_are_interchangeable() -> Result<(), Error> {
    let gpu = Gpu::vulkan();
    let many = Program::new(&gpu.device, &lit::many::SHADER)?;
    let few = Program::new(&gpu.device, &lit::few::SHADER)?;
    let topology = wgpu::PrimitiveTopology::PointList;
    let first = lit::many::wgpu_31::pipeline(&many, &gpu.queue).targets([probe::FORMAT]);
    let second = lit::few::wgpu_31::pipeline(&few, &gpu.queue).targets([probe::FORMAT]);
    let object = &Uniform::new(&gpu.device, &[7; 4])?;
    let object = lit::wgpu_31::Group1 { object }.create(&gpu.device)?;
    for (program, pipeline, stage) in [
        (&many, first.topology(topology).build()?.untyped(), 1),
        (&few, second.topology(topology).build()?.untyped(), 2),
    ] {
        let lights = program
            .bindings()
            .group(0, &[entry(0, &buffer(gpu, 10, 8))])
            .build()?;
        let seen = drawn_by(gpu, &pipeline, |recorder| {
            recorder.set(&object)?;
            recorder.draw(&lights, 0..1, ..)
        });
        assert_eq!(seen?, [14, 15, 7, stage]);
    }
    Ok(())
}
