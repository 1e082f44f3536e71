//! A module compiles its own files again, and refuses edits that its Rust types do not fit.

use std::fs;
use std::path::{Path, PathBuf};

use modules_tests::built;
use modules_tests::expanded::{options, stage};
use vertex_pull::Fetch;

vertex_pull::pull_shader!(mod numbered = "shaders/numbered.wgsl", buffers = [struct Vertex]);

/// A package root that has `files`, with one piece of text replaced.
fn edited(files: &[&str], name: &str, old: &str, new: &str) -> PathBuf {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR"))
        .join("reloading")
        .join(name);
    fs::create_dir_all(root.join("shaders")).unwrap();
    let texts = files
        .iter()
        .map(|file| (file, fs::read_to_string(file).unwrap()));
    assert!(texts.clone().any(|(_, text)| text.contains(old)), "{old}");
    for (file, text) in texts {
        fs::write(root.join(file), text.replace(old, new)).unwrap();
    }
    root
}

#[test]
fn unchanged_files_give_the_same_shader() {
    assert_eq!(stage::FILES, ["shaders/frame.wgsl", "shaders/stage.wgsl"]);
    assert_eq!(built::stage::FILES, stage::FILES);
    assert_eq!(
        stage::shadow::reload().unwrap().shader(),
        stage::shadow::SHADER
    );
    assert_eq!(stage::cull::reload().unwrap().shader(), stage::cull::SHADER);
    assert_eq!(
        built::stage::lit::reload().unwrap().shader(),
        stage::lit::SHADER
    );

    let native = options::reload().unwrap();
    assert_eq!(native.shader().fetch(), Fetch::Native);
    assert_eq!(native.shader(), options::SHADER);
}

#[test]
fn an_edit_that_stops_using_a_binding_keeps_the_groups() {
    let root = edited(
        stage::FILES,
        "unused",
        "textureLoad(shadow_map, vec2(0), textureNumLevels(shadow_map) - 1)",
        "0.125",
    );
    let reloaded = stage::lit::reload_from(root).unwrap();
    assert!(reloaded.shader().source().contains("0.125"));
    for group in 0..3 {
        assert_eq!(
            reloaded.shader().group(group),
            stage::lit::SHADER.group(group)
        );
    }
}

#[test]
fn an_edit_that_the_types_do_not_fit_is_refused_by_name() {
    for (index, (old, new, words)) in [
        (
            "model: mat4x4f, tint: vec4f",
            "tint: vec4f, model: mat4x4f",
            "`Object` no longer fits the Rust code: it has `tint: vec4<f32>` at byte 0, where it had `model: mat4x4<f32>` at byte 0",
        ),
        ("time: f32 }", "time: f32, more: f32 }", "`Frame` no longer fits"),
        ("visible: array<u32>", "visible: array<u32, 64>", "the buffer at group 2, binding 1 no longer fits"),
        ("u32(object.tint.a > 0)", "textureDimensions(shadow_map).x", "now uses `shadow_map`"),
        ("u32(object.tint.a > 0)", "u32(frame.time)", "now uses `frame`"),
        ("override gain = 1.0", "override gain: f32", "the override `gain`"),
        ("@workgroup_size(64)", "@workgroup_size(32)", "`WORKGROUP_SIZE`"),
        ("visible[id.x] =", "visibel[id.x] =", "shaders/stage.wgsl:25:5: "),
    ]
    .into_iter()
    .enumerate()
    {
        let root = edited(stage::FILES, &index.to_string(), old, new);
        let message = stage::cull::reload_from(root).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn an_edit_that_moves_a_name_to_another_number_is_refused() {
    for (index, (old, new, words)) in [
        (
            "@location(0) position: vec2f, @location(1) uv",
            "@location(1) position: vec2f, @location(0) uv",
            "the input `uv` no longer fits the Rust code: it has `@location(0)`, where it had `@location(1)`",
        ),
        ("uv: vec2f", "uv: vec3f", "it has `vec3<f32>`, where it had `vec2<f32>`"),
        (
            "near: f32;\n@group(0) @binding(1) var<uniform> far",
            "far: f32;\n@group(0) @binding(1) var<uniform> near",
            "the binding `near` no longer fits",
        ),
        (
            "gain = 1.0;\n@id(1) override bias",
            "bias = 1.0;\n@id(1) override gain",
            "the override `gain`",
        ),
        (
            "albedo: vec4f, @location(1) normal",
            "normal: vec4f, @location(1) albedo",
            "the output `albedo` of `fs`",
        ),
        ("fn fs()", "fn fs(@location(0) uv: vec2f)", "`vs` writes nothing there"),
    ]
    .into_iter()
    .enumerate()
    {
        let root = edited(numbered::FILES, &format!("moved {index}"), old, new);
        let message = numbered::reload_from(root).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn an_edit_may_rename_and_reorder_what_keeps_its_number() {
    for (index, (old, new)) in [
        ("near", "nearest"),
        (
            "@location(0) position: vec2f, @location(1) uv: vec2f",
            "@location(1) uv: vec2f, @location(0) position: vec2f",
        ),
    ]
    .into_iter()
    .enumerate()
    {
        let root = edited(numbered::FILES, &format!("kept {index}"), old, new);
        let reloaded = numbered::reload_from(root).unwrap();
        assert!(reloaded.shader().source().contains(new));
        assert_eq!(reloaded.shader().entries(), numbered::SHADER.entries());
    }
}

#[test]
fn other_text_is_compiled_with_the_options_of_the_module() {
    vertex_pull::pull_shader!(mod tinted = source = "
        @group(0) @binding(0) var<uniform> tint: vec4f;
        @group(1) @binding(0) var<uniform> unused: f32;
        struct Vertex { @location(0) position: vec4f }
        @vertex fn vs(v: Vertex) -> @builtin(position) vec4f { return v.position * tint; }
    ", buffers = [struct Vertex], dynamic_offset(tint), fallback = texture, base_offsets);

    let wgsl = "@group(0) @binding(0) var<uniform> tint: vec4f;
        @vertex fn main(@location(0) p: vec4f) -> @builtin(position) vec4f { return p + tint; }";
    let compiled = tinted::compile(wgsl).unwrap();
    let shader = compiled.shader();
    assert!(shader.source().contains("return p + tint;"));
    assert_eq!(shader.buffers(), tinted::SHADER.buffers());
    // The vertices stay in group 2, although this text leaves group 1 free.
    assert_eq!(shader.entries(), tinted::SHADER.entries());
    let fallbacks = [shader, tinted::SHADER].map(|it| it.fallback().unwrap().entries());
    assert_eq!(fallbacks[0], fallbacks[1]);

    let narrow = wgsl.replace("tint: vec4f", "tint: f32");
    let message = tinted::compile(&narrow).unwrap_err().to_string();
    let words = "has `vec4<f32>` at byte 0 where this shader has `f32`";
    assert!(message.contains(words), "{message}");
}

#[test]
fn text_may_rename_a_struct_and_omit_its_last_members_but_not_move_one() {
    vertex_pull::pull_shader!(mod lens = source = "
        struct Camera { eye: vec4f, zoom: f32, time: f32 }
        struct Step { by: f32, to: f32 }
        @group(0) @binding(0) var<uniform> camera: Camera;
        var<immediate> step: Step;
        @vertex fn vs() -> @builtin(position) vec4f { return camera.eye * step.by; }
    ");
    let compile = |members: &str, step: &str| {
        lens::compile(&format!(
            "struct View {{ {members} }} struct Step {{ {step} }}
            @group(0) @binding(0) var<uniform> camera: View;
            var<immediate> step: Step;
            @vertex fn vs() -> @builtin(position) vec4f {{ return camera.eye * step.by; }}"
        ))
    };
    let step = "by: f32, to: f32";
    compile("eye: vec4f, zoom: f32", step).unwrap();
    for (members, step, name) in [
        ("eye: vec4f, time: f32, zoom: f32", step, "zoom"),
        (
            "eye: vec4f, zoom: f32, time: f32, more: vec4f",
            step,
            "camera",
        ),
        ("eye: vec4f", "to: f32, by: f32", "Step"),
    ] {
        let message = compile(members, step).unwrap_err().to_string();
        assert!(message.contains(name), "{message}");
    }
}

#[test]
fn text_stands_for_all_the_files_of_a_pipeline() {
    let texts = stage::FILES.iter().map(fs::read_to_string);
    let wgsl = texts.collect::<Result<String, _>>().unwrap();
    let compiled = stage::lit::compile(&wgsl).unwrap();
    assert_eq!(compiled.shader().source(), stage::lit::SHADER.source());
    assert_eq!(compiled.shader().entries(), stage::lit::SHADER.entries());
}
