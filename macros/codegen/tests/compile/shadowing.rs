//! A module may declare any of WGSL's own names.

use std::collections::BTreeSet;

use naga::keywords::wgsl::BUILTIN_IDENTIFIERS;
use vertex_pull::__private::PREDECLARED;
use vertex_pull::{Attribute, Fetch, Format, Layout, Options, ScalarKind, StepMode};

use crate::machine::Machine;
use crate::outcome::{accepted, refused, vertex_shader};

#[test]
fn sweep_every_predeclared_name_in_every_kind_of_declaration() {
    let kinds = [
        "const NAME = 1; fn read_it() -> i32 { return NAME; }",
        "fn NAME() -> i32 { return 1; } fn read_it() -> i32 { return NAME(); }",
        "struct NAME { NAME: i32 } fn read_it() -> i32 { let NAME = NAME(1); return NAME.NAME; }",
    ];
    let own = ["f32", "i32", "vec4f", "private"];
    for name in BUILTIN_IDENTIFIERS
        .iter()
        .filter(|name| !own.contains(name))
    {
        for kind in kinds {
            let wgsl = format!(
                "var<private> seen: f32; var<private> got: i32;
                @vertex fn vs(@location(0) {name}: f32) -> @builtin(position) vec4f {{
                    seen = {name}; got = read_it(); return vec4f();
                }}
                {} // the end",
                kind.replace("NAME", name)
            );
            let compiled = accepted(&wgsl, &[Layout::single(Format::Oct16)], &Options::new());
            assert!(
                compiled
                    .shader()
                    .source()
                    .lines()
                    .nth(4)
                    .unwrap()
                    .ends_with("// the end")
            );
            let mut machine = Machine::new(compiled);
            machine.bind(0, &[0xFF, 0x7F, 0, 0]);
            machine.run("vs", 0, 0);
            assert_eq!(machine.private("seen"), [1_f32.to_bits()], "{wgsl}");
            assert_eq!(machine.private("got"), [1], "{wgsl}");
        }
    }
}

#[test]
fn renamed_structs_parameters_and_textures_reach_the_generated_code() {
    let wgsl = "struct select { @location(0) max: vec3f, @size(16) @location(1) abs: f32 }
        struct round { @builtin(vertex_index) min: u32 }
        @group(0) @binding(0) var max: texture_2d<f32>;
        const min = 1; const abs = 2;
        fn clamp(min: u32) -> select { return select(); }
        @vertex fn vs(abs: select, min: round) -> @builtin(position) vec4f {
            return vec4f(abs.max + clamp(min.min).max, abs.abs * f32(textureNumLevels(max)));
        }";
    let attributes = [
        Attribute::new(0, Format::Oct8, 0),
        Attribute::new(1, Format::Snorm8, 2),
    ];
    let layout = Layout::new(4, StepMode::Vertex, &attributes);
    let options = Options::new().texture_builtins(true).load("clamp", layout);
    let compiled = accepted(wgsl, &[layout], &options);
    let shader = compiled.shader();
    assert_eq!(shader.entries()[0].name(), "max");
    assert_eq!(
        shader.parameters().unwrap().members()[0].texture(),
        Some("max")
    );
}

#[test]
fn nothing_is_renamed_where_nothing_is_generated() {
    let wgsl = vertex_shader(&["@location(0) a: f32"]) + "fn max() {}";
    let options = Options::new().fetch(Fetch::Native);
    let compiled = accepted(
        &wgsl,
        &[Layout::single(Format::Snorm8).with_stride(4)],
        &options,
    );
    assert_eq!(compiled.shader().source(), wgsl);
}

#[test]
fn an_override_or_entry_point_keeps_its_name_and_is_refused_only_if_that_is_in_the_way() {
    for declaration in [
        "override normalize = 1.0;",
        "@compute @workgroup_size(1) fn normalize() {}",
    ] {
        let wgsl = vertex_shader(&["@location(0) normalize: f32"]) + declaration;
        let compiled = accepted(&wgsl, &[Layout::single(Format::Snorm8)], &Options::new());
        assert!(compiled.shader().source().contains(declaration));
        let words = [":4:", "hides WGSL's own `normalize`", "help: rename"];
        refused(
            &wgsl,
            &[Layout::single(Format::Oct8)],
            &Options::new(),
            &words,
        );
    }
}

#[test]
fn an_override_that_hides_what_a_normalised_format_needs_is_refused() {
    let wgsl = "override min = 1; override max = 2; override clamp = 3;
        @vertex fn vs(@location(0) a: vec4f) -> @builtin(position) vec4f { return a; }";
    for (format, name) in [(Format::Unorm8x2, "`min`"), (Format::Snorm8x2, "`clamp`")] {
        refused(wgsl, &[Layout::single(format)], &Options::new(), &[name]);
    }
}

/// A name that is missing from the list would not be renamed.
#[test]
fn sweep_generated_code_uses_only_the_listed_names() {
    let mut used = BTreeSet::new();
    for &format in Format::ALL {
        let ty = match format.kind() {
            ScalarKind::Float => "vec4h",
            ScalarKind::Signed => "vec4i",
            ScalarKind::Unsigned => "vec4u",
        };
        let wgsl = format!(
            "enable f16; fn read_it(i: u32) -> {ty} {{ return {ty}(); }} fn put(i: u32, v: {ty}) {{}}"
        );
        let layout = Layout::single(format).with_stride(32);
        for fetch in [Fetch::Storage, Fetch::Texture] {
            let options = Options::new().fetch(fetch).base_offsets(true);
            let compiled = accepted(
                &wgsl,
                &[],
                &options.load("read_it", layout).store("put", layout),
            );
            let code = compiled.shader().source().lines().skip(1);
            let code = code.filter_map(|line| line.split("//").next());
            let words = code
                .flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && !"_@".contains(c)));
            used.extend(
                words
                    .filter(|word| BUILTIN_IDENTIFIERS.contains(word))
                    .map(str::to_owned),
            );
        }
    }
    let missing: Vec<_> = used
        .iter()
        .filter(|name| !PREDECLARED.contains(&name.as_str()))
        .collect();
    assert!(
        missing.is_empty() && used.len() > 20,
        "{missing:?} of {used:?}"
    );
}
