//! `texture_builtins`: the output computes from the parameters what the input does from textures.

use vertex_pull::reflect::{GroupEntry, Meaning, Role, Stages};
use vertex_pull::{Format, Layout, Options, compile};

use crate::machine::{Counts, Machine};
use crate::outcome::{accepted, refused};

const TEXTURES: &str = "
    @group(1) @binding(0) var b: texture_2d<f32>;
    @group(0) @binding(4) var m: texture_multisampled_2d<f32>;
    @group(0) @binding(2) var a: texture_2d<f32>;
    var<private> seen: u32;";

fn shader(functions: &str, body: &str) -> String {
    format!("{TEXTURES}\n{functions}\n@compute @workgroup_size(1) fn cs() {{ {body} }}")
}

fn on() -> Options {
    Options::new().texture_builtins(true)
}

/// `a` has 3 levels, `b` has 5, and `m` has 4 samples.
#[track_caller]
fn assert_sees(functions: &str, body: &str, expected: u32) {
    let wgsl = shader(functions, body);
    let mut native = Machine::new(compile(&wgsl, &[], &Options::new()).unwrap());
    for (name, levels, samples) in [("a", 3, 1), ("b", 5, 1), ("m", 1, 4)] {
        native.texture(name, Counts { levels, samples });
    }
    native.run("cs", 0, 0);
    assert_eq!(native.private("seen"), [expected], "the test's own value");

    let mut machine = Machine::new(compile(&wgsl, &[], &on()).unwrap());
    machine.parameters(|meaning| match meaning {
        Meaning::Levels {
            group: 0,
            binding: 2,
        } => 3,
        Meaning::Levels {
            group: 1,
            binding: 0,
        } => 5,
        Meaning::Samples {
            group: 0,
            binding: 4,
        } => 4,
        _ => panic!("nothing asks for {meaning:?}"),
    });
    machine.run("cs", 0, 0);
    let source = machine.shader().source();
    assert_eq!(machine.private("seen"), [expected], "{source}");
    assert!(
        wgsl.contains("fn textureNum") || !source.contains("textureNum"),
        "{source}"
    );
    let line_of_entry = |text: &str| text.lines().position(|line| line.contains("fn cs("));
    assert_eq!(line_of_entry(source), line_of_entry(&wgsl));
}

#[test]
fn of_a_global_and_through_a_let() {
    assert_sees(
        "",
        "seen = textureNumLevels(a) * 100 + textureNumLevels(b,) * 10 + textureNumSamples((m));",
        354,
    );
    assert_sees(
        "",
        "let a = b; seen = textureNumLevels /* of b */ (\na\n);",
        5,
    );
    assert_sees("", "_ = textureNumLevels(a); seen = 9;", 9);
}

#[test]
fn through_parameters_down_several_calls() {
    let functions = "
        fn outer(x: u32, s: texture_2d<f32>, t: texture_2d<f32>, u: texture_multisampled_2d<f32>,) -> u32 {
            return inner(t,) * 100 + inner(s) * 10 + textureNumSamples(u) + x;
        }
        fn inner(t: texture_2d<f32>) -> u32 { return max(textureNumLevels(t), textureNumLevels(t)); }";
    assert_sees(functions, "seen = outer(0, a, b, m);", 534);
    assert_sees(functions, "seen = outer(inner(a) * 1000, b, a, m,);", 3354);
    assert_sees(
        functions,
        "seen = outer(textureNumLevels(b), b, b, m);",
        559,
    );
}

#[test]
fn a_function_gains_one_parameter_for_each_texture_and_query() {
    let functions = "fn f(t: texture_2d<f32>, unasked: texture_2d<f32>) -> u32 {
        return textureNumLevels(t) + textureNumLevels(t); }";
    let compiled = accepted(&shader(functions, "seen = f(a, b);"), &[], &on());
    let module = crate::outcome::validated(compiled.shader().source());
    let f = module
        .functions
        .fetch_if(|f| f.name.as_deref() == Some("f"))
        .unwrap();
    assert_eq!(module.functions[f].arguments.len(), 3);
    assert_eq!(compiled.shader().parameters().unwrap().members().len(), 1);
}

#[test]
fn in_code_that_never_runs() {
    let functions = "
        fn dead(t: texture_2d<f32>) -> u32 { return 8 / (textureNumLevels(t) - 1) + live(b); }
        fn live(t: texture_2d<f32>) -> u32 { return textureNumLevels(t); }";
    assert_sees(
        functions,
        "if false && live(b) > textureNumLevels(b) { seen = 1; } seen += live(a);",
        3,
    );

    let compiled = accepted(&shader(functions, "seen = 1;"), &[], &on());
    assert_eq!(compiled.shader().entries(), []);
    assert!(!compiled.shader().source().contains("textureNum"));
}

#[test]
fn names_that_only_look_like_a_call_are_left_alone() {
    assert_sees(
        "fn textureNumLevels(x: u32) -> u32 { return x; }",
        "seen = textureNumLevels(7) + textureNumSamples(m);",
        11,
    );
    let functions =
        "struct S { f: u32 } fn f(t: texture_2d<f32>) -> u32 { return textureNumLevels(t); }";
    assert_sees(functions, "var s = S(f(a)); seen = s.f * (2);", 6);
}

#[test]
fn the_parameters_and_a_texture_that_is_only_queried_are_visible_to_the_stages_that_ask() {
    let wgsl = format!(
        "{TEXTURES}
        @vertex fn vs() -> @builtin(position) vec4f {{ return vec4f(f32(textureNumLevels(a))); }}
        @fragment fn fs() {{ seen = textureNumSamples(m); }}
        @fragment fn plain() {{}}"
    );
    for (fragment, stages, names) in [
        ("fs", Stages::VERTEX | Stages::FRAGMENT, &["a", "m"][..]),
        ("plain", Stages::VERTEX, &["a"]),
    ] {
        let compiled = accepted(&wgsl, &[], &on().fragment(fragment));
        let (last, own) = compiled.shader().entries().split_last().unwrap();
        assert_eq!((last.role(), last.visibility()), (Role::Parameters, stages));
        assert!(own.iter().map(GroupEntry::name).eq(names.iter().copied()));
    }
}

#[test]
fn a_query_in_a_placeholder_goes_with_its_body() {
    let wgsl = shader(
        "fn load(i: u32) -> u32 {return textureNumLevels(a);}",
        "seen = load(2);",
    );
    let options = on().load("load", Layout::single(Format::Uint32));
    let mut machine = Machine::new(compile(&wgsl, &[], &options).unwrap());
    machine.bind(0, &crate::addressing::counting());
    machine.run("cs", 0, 0);
    assert_eq!(machine.private("seen"), [2]);
}

#[test]
fn an_element_of_a_binding_array_is_refused_with_its_line() {
    let wgsl = "enable wgpu_binding_array;
        @group(0) @binding(0) var all: binding_array<texture_2d<f32>, 4>;
        @group(0) @binding(1) var samples: binding_array<texture_multisampled_2d<f32>, 4>;
        @compute @workgroup_size(1) fn levels() { _ = textureNumLevels(all[1]); }
        @compute @workgroup_size(1) fn cs() { _ = textureNumSamples(samples[1]); }";
    refused(
        wgsl,
        &[],
        &on().compute("levels"),
        &[":4:", "`textureNumLevels`", "binding array"],
    );
    refused(
        wgsl,
        &[],
        &on().compute("cs"),
        &[":5:", "`textureNumSamples`"],
    );
}
