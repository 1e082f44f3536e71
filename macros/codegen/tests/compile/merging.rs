//! `merge_instances`: a merged draw sees what the instanced draw sees.

use vertex_pull::reflect::Meaning;
use vertex_pull::{Fetch, Format, Layout, Options, StepMode};

use crate::addressing::counting;
use crate::machine::Machine;
use crate::outcome::{POSITION, accepted, assert_says, refusal};

const WORDS: Layout<'_> = Layout::single(Format::Uint32);
const VERTEX: &str = "@builtin(vertex_index) v: u32";
const INSTANCE: &str = "@builtin(instance_index) i: u32";
const FED: &str = "@location(0) a: u32, @location(1) b: u32";

fn shader(declarations: &str, parameters: &str, seen: &str) -> String {
    format!(
        "var<private> seen: vec4u; {declarations}
        @vertex fn vs({parameters}) -> {POSITION} {{ seen = vec4u({seen}); return vec4f(); }}"
    )
}

fn seen(wgsl: &str, divisor: u32, options: &Options, vertex: u32, instance: u32) -> Vec<u32> {
    let instances = WORDS.with_step(StepMode::Instance).at_location(1);
    let layouts = [WORDS, instances].map(|layout| layout.with_divisor(divisor));
    let mut machine = Machine::new(accepted(wgsl, &layouts, options));
    machine.bind(0, &counting());
    machine.bind(1, &counting());
    machine.parameters(|meaning| match meaning {
        Meaning::FirstVertex => 20,
        Meaning::FirstInstance => 10,
        _ => 8,
    });
    machine.run("vs", vertex, instance);
    machine.private("seen")
}

#[test]
fn the_vertex_index_is_split_for_the_shader_and_for_the_fetch() {
    let wgsl = shader("", &format!("{VERTEX}, {INSTANCE}, {FED}"), "v, i, a, b");
    let options = Options::new().merge_instances(6);
    assert_eq!(seen(&wgsl, 1, &options, 47, 0), [5, 7, 5, 7]);
    assert_eq!(seen(&wgsl, 2, &options, 47, 0), [5, 7, 2, 3]);
    assert_eq!(
        seen(&wgsl, 1, &options.first_index(true), 47, 0),
        [25, 17, 25, 17]
    );
}

#[test]
fn every_way_to_declare_the_builtins_agrees_with_the_instanced_draw() {
    let loose = format!("{VERTEX}, {INSTANCE}, {FED}");
    let builtins = format!("struct S {{ {VERTEX}, {INSTANCE} }}");
    let shaders = [
        shader("", &loose, "v, i, a, b"),
        shader("", &loose, "i"),
        shader("", &loose, "b"),
        shader("", FED, "a, b, 0, 0"),
        shader("", INSTANCE, "i"),
        shader(&builtins, &format!("s: S, {FED}"), "s.i, a, b, 0"),
        shader(&builtins, &format!("s: S, {FED}"), "a, b, 0, 0"),
        shader(
            &format!("struct S {{ {loose} }}"),
            "s: S",
            "s.v, s.i, s.a, s.b",
        ),
    ];
    let both = Options::new().first_index(true).base_offsets(true);
    for wgsl in &shaders {
        for options in [Options::new(), both.clone().fetch(Fetch::Texture)] {
            let merged = options.clone().merge_instances(6);
            assert_eq!(
                seen(wgsl, 3, &merged, 47, 0),
                seen(wgsl, 3, &options, 5, 7),
                "{wgsl}"
            );
        }
    }
}

#[test]
fn a_native_fallback_stays_instanced() {
    let wgsl = shader("", &format!("{INSTANCE}, @location(0) a: u32"), "i + a");
    let options = Options::new().merge_instances(4).fallback(Fetch::Native);
    let compiled = accepted(&wgsl, &[WORDS], &options);
    let native = compiled.shader().fallback().unwrap();
    assert!(compiled.shader().has_merged_instances() && !native.has_merged_instances());
    assert_eq!(native.vertices_per_instance(), Some(4));
    assert_eq!(native.source(), wgsl);
}

#[test]
fn merging_needs_vertices() {
    let merged = |vertices| Options::new().merge_instances(vertices);
    assert_says(&refusal(&shader("", "", "0"), &[], &merged(0)), &["is 0"]);
    let compute = "@compute @workgroup_size(1) fn cs() {}";
    assert_says(&refusal(compute, &[], &merged(4)), &["has none"]);
}
