//! WESL through the macro, a build script and `compile`.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use vertex_pull::build::Module;
use vertex_pull::{Format, Layout, Options, compile, pull_shader};

pull_shader!(mod tinted = "shaders/wesl/mesh.wesl", buffers = [struct Vertex], features(TINTED));
pull_shader!(mod mesh = "shaders/wesl/mesh.wesl", buffers = [struct Vertex]);
pull_shader!(mod both = "shaders/wesl/mesh.wesl", pipelines(
    plain(buffers = [{ crate::wesl::mesh::SHADER.buffers()[0] }]),
    tinted(buffers = [{ crate::wesl::tinted::SHADER.buffers()[0] }], features(TINTED)),
));

include!(concat!(env!("OUT_DIR"), "/built_tinted.rs"));
include!(concat!(env!("OUT_DIR"), "/with_a_made_file.rs"));

#[test]
fn features_choose_the_inputs() {
    assert_eq!(mesh::SHADER.buffers()[0].attributes().count(), 1);
    assert_eq!(tinted::SHADER.buffers()[0].attributes().count(), 2);
}

#[test]
fn pipelines_may_differ_in_features() {
    assert!(!both::plain::SHADER.source().contains("vertex.color"));
    assert!(both::tinted::SHADER.source().contains("vertex.color"));
}

#[test]
fn a_reload_follows_imports() {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("wesl");
    let folder = root.join("shaders/wesl");
    fs::create_dir_all(&folder).unwrap();
    for name in ["camera.wesl", "fog.wesl", "mesh.wesl"] {
        let text = fs::read_to_string(Path::new("shaders/wesl").join(name)).unwrap();
        fs::write(folder.join(name), text.replace("0.6", "0.75")).unwrap();
    }
    let reloaded = tinted::reload_from(&root).unwrap();
    let expected = tinted::SHADER.source().replace("0.6", "0.75");
    assert_ne!(expected, tinted::SHADER.source());
    assert_eq!(reloaded.shader().source(), expected);
}

#[test]
fn a_reload_keeps_the_features_of_a_file_outside_the_package() {
    let reloaded = with_a_made_file::reload().unwrap();
    assert!(reloaded.shader().source().contains("IS_TINTED = true"));
    assert_eq!(reloaded.shader(), with_a_made_file::SHADER);
}

/// With the main file kept as text, `fog.wesl` would import the `camera.wesl` beside itself.
#[test]
fn imports_from_beside_a_file_outside_the_package_leave_no_reload() {
    let folder = env::temp_dir().join(format!("vertex-pull-outside-{}", std::process::id()));
    fs::create_dir_all(&folder).unwrap();
    let camera = fs::read_to_string("shaders/wesl/camera.wesl").unwrap();
    fs::write(
        folder.join("camera.wesl"),
        camera.replace("vec3f", "vec3<f32>"),
    )
    .unwrap();
    fs::write(folder.join("main.wesl"), "const A = 1;").unwrap();
    let has_reload = |listed: &str| {
        let module = Module::new("outside")
            .file(listed)
            .file(folder.join("main.wesl"));
        module.write_to(folder.join("outside.rs")).unwrap();
        fs::read_to_string(folder.join("outside.rs"))
            .unwrap()
            .contains("fn reload")
    };
    assert!(!has_reload("shaders/wesl/fog.wesl"));
    assert!(has_reload("shaders/wesl/camera.wesl"));
    fs::remove_dir_all(folder).unwrap();
}

#[test]
fn the_files_include_imports_from_outside_the_package() {
    pull_shader!(mod outward = "shaders/outward/main.wesl");
    let files = [
        "../wesl/shared/sizes.wesl",
        "shaders/outward/main.wesl",
        "shaders/outward/wesl.toml",
    ];
    assert_eq!(outward::FILES, files);
    assert_eq!(outward::reload().unwrap().shader(), outward::SHADER);
}

#[test]
fn the_manifest_or_the_option_names_the_root() {
    const BLUR: &str = "shaders/project/art/passes/blur.wesl";
    pull_shader!(mod by_manifest = "shaders/project/art/passes/blur.wesl");
    pull_shader!(mod by_option = "shaders/project/art/passes/blur.wesl", root = "shaders/project/other");

    assert_eq!(by_manifest::SHADER.workgroup_size(), Some([8, 1, 1]));
    assert_eq!(by_option::SHADER.workgroup_size(), Some([16, 1, 1]));
    assert!(by_manifest::FILES.contains(&"shaders/project/wesl.toml"));
    for (reloaded, built_in) in [
        (by_manifest::reload(), by_manifest::SHADER),
        (by_option::reload(), by_option::SHADER),
    ] {
        assert_eq!(reloaded.unwrap().shader().source(), built_in.source());
    }

    let output = Path::new(env!("CARGO_TARGET_TMPDIR")).join("blur.rs");
    for (options, expected) in [
        (Options::new(), "const SIZE = 8;"),
        (
            Options::new().root("shaders/project/other"),
            "const SIZE = 16;",
        ),
    ] {
        let module = Module::new("blur").file(BLUR).options(options);
        module.write_to(&output).unwrap();
        assert!(fs::read_to_string(&output).unwrap().contains(expected));
    }
}

#[test]
fn imported_declarations_keep_their_names() {
    assert_eq!(mesh::SHADER.entries()[0].name(), "camera");
    assert_eq!(
        mesh::Camera {
            eye: [2.0; 3],
            ..Default::default()
        }
        .to_bytes()[64..68],
        2_f32.to_le_bytes()
    );
}

#[test]
fn a_build_script_gives_what_the_macro_gives() {
    assert_eq!(built_tinted::SHADER.source(), tinted::SHADER.source());
    let rust = include_str!(concat!(env!("OUT_DIR"), "/built_tinted.rs"));
    assert!(rust.contains("    /// Where the scene is seen from.\n"));
    assert!(rust.contains("    /// In world space.\n"));
}

#[test]
fn cargo_watches_imported_files() {
    // cargo keeps what the build script printed beside `OUT_DIR`.
    let printed = fs::read_to_string(Path::new(env!("OUT_DIR")).with_file_name("output")).unwrap();
    let is_watched = |line: &str| line.contains("rerun-if-changed") && line.ends_with("fog.wesl");
    assert!(printed.lines().any(is_watched));
}

#[test]
fn a_fault_in_the_options_names_the_imported_declaration() {
    let output = Path::new(env!("CARGO_TARGET_TMPDIR")).join("wesl.rs");
    let options = Options::new().unfilterable("camera");
    let module = Module::new("mesh").file("shaders/wesl/mesh.wesl");
    let message = module.options(options).write_to(output).unwrap_err();
    let place = "shaders/wesl/camera.wesl:8: ";
    assert!(message.to_string().starts_with(place), "{message}");
}

/// cargo runs a script again if a path that it watches is missing.
#[test]
fn a_script_that_met_an_error_runs_again() {
    let failing = "wesl::a_fault_in_the_options_names_the_imported_declaration";
    let mut script = Command::new(env::current_exe().unwrap());
    let printed = script.args(["--exact", failing, "--nocapture"]).output();
    let printed = String::from_utf8(printed.unwrap().stdout).unwrap();
    let lines = printed.lines();
    let mut watched = lines.filter_map(|line| line.split_once("cargo::rerun-if-changed="));
    assert!(
        watched.any(|(_, path)| !Path::new(path).exists()),
        "{printed}"
    );
}

#[test]
fn text_has_conditions_but_no_imports() {
    let text = "@vertex fn vs(\n@if(FLAT) @location(0) p: vec2u,\n@else @location(0) p: vec3f,\n\
                ) -> @builtin(position) vec4f { return vec4f(f32(p.x)); }";
    let layouts = [Layout::single(Format::Float32x3)];
    compile(text, &layouts, &Options::new()).unwrap();
    let error = compile(text, &layouts, &Options::new().features(["FLAT"])).unwrap_err();
    assert!(error.to_string().starts_with("<source>:2: "), "{error}");

    let error = compile("const c = package::a::c;", &[], &Options::new()).unwrap_err();
    assert!(error.to_string().contains("no folder"), "{error}");
}

#[test]
fn a_struct_that_features_change_is_a_type_of_each_pipeline() {
    pull_shader!(mod lights = source = "
        struct Sun { direction: vec4f }
        struct Light { color: vec4f, @if(SPOT) cone: vec4f }
        @group(0) @binding(0) var<uniform> sun: Sun;
        @group(1) @binding(0) var<uniform> light: Light;
        @compute @workgroup_size(1) fn cs() { _ = sun; _ = light; }
    ", compute = "cs", pipelines(point(), spot(features(SPOT))));

    assert_eq!(size_of::<lights::Sun>(), 16);
    assert_eq!(size_of::<lights::point::Light>(), 16);
    assert_eq!(size_of::<lights::spot::Light>(), 32);
}
