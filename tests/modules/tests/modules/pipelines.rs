//! What the pipelines of one module share, and what they do not.

use std::any::TypeId;

use gpu_tests::Gpu;
use modules_tests::built;
use modules_tests::expanded::{frame, stage};
use vertex_pull::reflect::{GroupEntry, Meaning, Resource, SampleKind, Stages};
use vertex_pull::wgpu_31::{Program, Vertices};
use vertex_pull::{Fetch, Options, Shader, compile};

fn names(shader: &Shader<'_>, group: u32) -> Vec<String> {
    shader
        .group(group)
        .iter()
        .map(|it| it.name().to_owned())
        .collect()
}

#[test]
fn the_macro_and_a_build_script_agree() {
    assert_eq!(frame::SHADER, built::frame::SHADER);
    assert_eq!(stage::shadow::SHADER, built::stage::shadow::SHADER);
    assert_eq!(stage::lit::SHADER, built::stage::lit::SHADER);
    assert_eq!(stage::cull::SHADER, built::stage::cull::SHADER);
}

#[test]
fn outer_options_apply_to_all_and_buffers_only_to_a_vertex_stage() {
    let lit = stage::lit::SHADER;
    assert_eq!(lit.label(), "shaders/stage.wgsl (lit)");
    assert_eq!(lit.fallback().map(Shader::fetch), Some(Fetch::Texture));
    assert_eq!(lit.buffers(), stage::shadow::SHADER.buffers());
    assert_eq!(stage::cull::SHADER.buffers(), []);
    assert_eq!(stage::cull::WORKGROUP_SIZE, [64, 1, 1]);
    assert_eq!(
        stage::Overrides { gain: Some(2.0) }.constants(),
        [("gain", 2.0)]
    );
}

#[test]
fn a_binding_has_one_entry_and_its_group_one_type() {
    let [object] = stage::shadow::SHADER.group(1) else {
        panic!("one entry")
    };
    assert_eq!(
        object.visibility(),
        Stages::VERTEX | Stages::FRAGMENT | Stages::COMPUTE
    );
    assert!(matches!(
        object.resource(),
        Resource::Buffer {
            dynamic_offset: true,
            ..
        }
    ));
    assert_eq!(stage::lit::SHADER.group(1), [*object]);
    assert_eq!(stage::cull::SHADER.group(1), [*object]);

    let shared = TypeId::of::<stage::wgpu_31::BindGroup1>();
    assert_eq!(TypeId::of::<stage::shadow::wgpu_31::BindGroup1>(), shared);
    assert_eq!(TypeId::of::<stage::lit::wgpu_31::BindGroup1>(), shared);
    assert_eq!(TypeId::of::<stage::cull::wgpu_31::BindGroup1>(), shared);
}

#[test]
fn pipelines_with_the_same_buffers_take_them_as_one_type() {
    use stage::{lit, shadow};
    let shared = TypeId::of::<stage::wgpu_31::Buffers<'_>>();
    assert_eq!(TypeId::of::<shadow::wgpu_31::Buffers<'_>>(), shared);
    assert_eq!(TypeId::of::<lit::wgpu_31::Buffers<'_>>(), shared);
}

#[test]
fn one_bindings_serves_the_shadow_pass_and_the_lit_pass() {
    let gpu = Gpu::vulkan();
    let [shadow, lit] = [stage::shadow::SHADER, stage::lit::SHADER]
        .map(|it| Program::new(&gpu.device, &it).unwrap());
    let vertex = &Vertices::<modules_tests::Vertex>::with_capacity(&shadow, 3).unwrap();
    let bindings = built::stage::wgpu_31::Buffers { vertex }
        .bind(&shadow)
        .unwrap();
    lit.check_bindings(&bindings).unwrap();
}

#[test]
fn a_pipeline_gets_no_binding_that_it_does_not_use() {
    assert_eq!(stage::shadow::SHADER.group(2), []);
    assert_eq!(names(&stage::lit::SHADER, 2), ["shadow_map"]);
    assert_eq!(names(&stage::cull::SHADER, 2), ["visible"]);
    assert_ne!(
        TypeId::of::<stage::lit::wgpu_31::BindGroup2>(),
        TypeId::of::<stage::cull::wgpu_31::BindGroup2>()
    );
}

#[test]
fn buffers_and_parameters_are_the_same_in_pipelines_that_read_different_parts() {
    let shadow = stage::shadow::SHADER;
    let lit = stage::lit::SHADER;
    for (shadow, lit) in [
        (&shadow, &lit),
        (shadow.fallback().unwrap(), lit.fallback().unwrap()),
    ] {
        assert_eq!(names(shadow, 3), ["vp_buffer0", "vp_parameters"]);
        assert_eq!(shadow.group(3), lit.group(3));
        assert_eq!(shadow.parameters(), lit.parameters());
    }
    let members = shadow.parameters().unwrap().members().iter();
    let read: Vec<_> = members
        .filter(|it| it.is_read())
        .map(vertex_pull::reflect::Parameter::meaning)
        .collect();
    let levels = Meaning::Levels {
        group: 2,
        binding: 0,
    };
    assert_eq!(read, [Meaning::FirstVertex, Meaning::FirstInstance, levels]);
    assert_eq!(stage::cull::SHADER.parameters(), None);
}

#[test]
fn all_bindings_gives_each_binding_its_widest_entry() {
    let writers = Stages::FRAGMENT | Stages::COMPUTE;
    let readers = Stages::VERTEX | writers;
    let entries = frame::SHADER.entries();
    assert!(
        entries
            .iter()
            .map(GroupEntry::visibility)
            .eq([readers, readers, readers, writers])
    );
    assert!(matches!(
        entries[1].resource(),
        Resource::Texture {
            sample: SampleKind::Float,
            ..
        }
    ));
}

#[test]
fn a_shared_group_has_its_owners_entries_in_every_pipeline_that_uses_it() {
    for shader in [stage::shadow::SHADER, stage::lit::SHADER] {
        assert_eq!(shader.group(0), frame::SHADER.entries());
        assert_eq!(shader.fallback().unwrap().group(0), frame::SHADER.entries());
    }
    assert_eq!(stage::cull::SHADER.group(0), []);
    let options = Options::new().shared_group(0, &frame::SHADER);
    let compiled = compile("@fragment fn fs() {}", &[], &options).unwrap();
    assert_eq!(compiled.shader().entries(), frame::SHADER.entries());
}

#[test]
fn a_shared_group_that_cannot_serve_is_refused_by_the_name_of_the_binding() {
    let refusal = |owner: &str, options: Options, wgsl: &str| {
        let owner = compile(owner, &[], &options.label("owner.wgsl")).unwrap();
        let options = Options::new().shared_group(0, &owner.shader());
        compile(wgsl, &[], &options)
            .map(drop)
            .map_err(|error| error.to_string())
    };
    let all = || Options::new().all_bindings(true);
    let uniform = |ty: &str| {
        format!("@group(0) @binding(0) var<uniform> u: {ty}; @fragment fn fs() {{ _ = u; }}")
    };
    let sized = |size: u32| format!("struct S {{ @size({size}) a: f32 }} {}", uniform("S"));
    let texture =
        "@group(0) @binding(0) var t: texture_2d<f32>; @group(0) @binding(1) var s: sampler;";
    let sampled = format!("{texture} @fragment fn fs() {{ _ = textureSample(t, s, vec2f()); }}");
    let vertex_only = Options::new().no_fragment().visibility("u", Stages::VERTEX);
    let unsampled = || {
        Options::new()
            .visibility("t", Stages::FRAGMENT)
            .visibility("s", Stages::FRAGMENT)
    };
    for (result, words) in [
        (
            refusal("const a = 1;", all(), &uniform("f32")),
            "`u` is at group 0, binding 0, and that group has the layout of owner.wgsl, which has no entry",
        ),
        (
            refusal(texture, all(), &uniform("f32")),
            "another kind of resource",
        ),
        (
            refusal(&uniform("f32"), all(), &uniform("vec4f")),
            "has `f32` at byte 0 where this shader has `vec4<f32>` at byte 0",
        ),
        (
            refusal(&sized(4), all(), &sized(16)),
            "binds 4 bytes there, where this shader reads 16",
        ),
        (
            refusal(&uniform("f32"), vertex_only, &uniform("f32")),
            "hides it from the fragment stage",
        ),
        (
            refusal(texture, unsampled(), &sampled),
            "`filterable(t)`, `all_bindings`",
        ),
    ] {
        let message = result.unwrap_err();
        assert!(message.contains(words), "{message}");
    }
    assert_eq!(refusal(&sized(16), all(), &sized(4)), Ok(()));
    assert_eq!(
        refusal(texture, unsampled().unfilterable("s"), &sampled),
        Ok(())
    );
}
