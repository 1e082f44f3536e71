//! The edits of the vertex entry point: what its body sees, and what stays as it was written.

use naga::{Binding, BuiltIn};
use vertex_pull::reflect::Meaning;
use vertex_pull::{Attribute, Fetch, Format, Layout, Options, StepMode, compile};

use crate::addressing::counting;
use crate::machine::Machine;
use crate::outcome::{POSITION, accepted, refused, validated, vertex_shader};

/// Location 0 by vertex, and location 1 by instance.
const BUFFERS: [Layout<'_>; 2] = [
    Layout::single(Format::Uint32),
    Layout::single(Format::Uint32)
        .at_location(1)
        .with_step(StepMode::Instance),
];

const STRUCTS: &str = "
    struct A { @location(0) a: u32 }
    struct B { @location(1) b: u32, }
    struct AV { @builtin(vertex_index) v: u32, @location(0) a: u32 }
    struct BI { @location(1) b: u32, @builtin(instance_index) i: u32 }
    struct VI { @builtin(vertex_index) v: u32, @builtin(instance_index) i: u32 }
    alias Alias = AV;
    const ONE = 1;
    fn second(unused: u32, s: AV) -> u32 { return s.v; }
    fn passed_on(s: AV) -> u32 { return second(0u, s); }
    fn whole(s: BI) -> BI { return s; }
    var<private> seen: vec4u;";

/// Parameter lists, and how their bodies spell `a`, `b`, `vertex_index` and `instance_index`.
const SHAPES: [(&str, &str); 9] = [
    (
        "@location(0) a: u32, @location(1) b: u32, @builtin(vertex_index) v: u32, @builtin(instance_index) i: u32",
        "a, b, v, i",
    ),
    (
        "@builtin(instance_index) i: u32, @location(ONE) b: u32, @builtin(vertex_index) v: u32, @location(ONE - 1,) a: u32,",
        "a, b, v, i",
    ),
    ("x: AV, y: BI", "x.a, y.b, x.v, y.i"),
    (
        "x: Alias, y: BI,",
        "x.a, whole(y).b, passed_on(x), whole(y).i",
    ),
    ("x: A, n: VI, y: B", "x.a, y.b, n.v, n.i"),
    (
        "x: AV, @builtin(instance_index) i: u32, @location(1) b: u32",
        "x.a, b, x.v, i",
    ),
    (
        "A: A, u32: BI, @builtin(vertex_index) B: u32",
        "A.a, u32.b, B, u32.i",
    ),
    (
        "vp_inputs: AV, vp1_fetch: BI",
        "vp_inputs.a, vp1_fetch.b, vp_inputs.v, vp1_fetch.i",
    ),
    (
        "inputs: AV, größe: BI",
        "inputs.a, größe.b, inputs.v, größe.i",
    ),
];

fn shader(parameters: &str, values: &str) -> String {
    format!(
        "{STRUCTS}\n@vertex fn vs({parameters}) -> {POSITION} {{ seen = vec4({values}); return vec4f(); }}"
    )
}

/// What vertex 5 of instance 7 sees, with first vertex 10 and first instance 20.
fn seen(wgsl: &str, buffers: &[Layout<'_>], options: &Options) -> Vec<u32> {
    let mut machine = Machine::new(compile(wgsl, buffers, options).unwrap());
    for slot in 0..buffers.len() {
        machine.bind(slot as u32, &counting());
    }
    machine.parameters(|meaning| {
        if meaning == Meaning::FirstVertex {
            10
        } else {
            20
        }
    });
    machine.run("vs", 5, 7);
    machine.private("seen")
}

#[test]
fn every_shape_of_parameter_list_sees_its_attributes_and_indices() {
    for (parameters, values) in SHAPES {
        let wgsl = shader(parameters, values);
        assert_eq!(
            seen(&wgsl, &BUFFERS, &Options::new()),
            [5, 7, 5, 7],
            "{parameters}"
        );
        let shifted = Options::new().first_index(true);
        assert_eq!(
            seen(&wgsl, &BUFFERS, &shifted),
            [15, 27, 15, 27],
            "{parameters}"
        );
    }
}

#[test]
fn comments_and_line_breaks_between_any_two_tokens_are_kept_where_they_were() {
    let gaps = [
        "/* /* @vertex fn vs( */ ) { */",
        " // ) {\n",
        "\n",
        "\t",
        "\u{200e}",
        "/***/",
    ];
    for ((parameters, values), gap) in SHAPES.into_iter().zip(gaps.into_iter().cycle()) {
        let spaced = |symbol: char| match symbol {
            '(' | ')' | ',' | ':' | '{' | '}' | '@' | '<' => format!("{gap}{symbol}{gap}"),
            other => other.to_string(),
        };
        let wgsl = shader(parameters, values)
            .chars()
            .map(spaced)
            .collect::<String>()
            + "// end";
        assert_eq!(
            seen(&wgsl, &BUFFERS, &Options::new()),
            [5, 7, 5, 7],
            "{wgsl}"
        );

        let compiled = accepted(&wgsl, &BUFFERS, &Options::new());
        let source = compiled.shader().source();
        let last = source.lines().nth(wgsl.lines().count() - 1).unwrap();
        assert!(last.ends_with("// end"), "{source}");
        if gap.contains('/') {
            assert_eq!(
                source.matches(gap.trim()).count(),
                wgsl.matches(gap.trim()).count()
            );
        }
    }
}

#[test]
fn template_lists_and_attributes_do_not_hide_the_parameters() {
    let wgsl = format!(
        "@group(0) @binding(0) var<storage, read> vs2: array<vec2<u32>, 2>;
        var<private>seen:vec4<u32>;
        @diagnostic(off, derivative_uniformity) @vertex
        fn vs(@interpolate(flat, either) @location(1) b: vec2<u32,>, @location(u32(1 < 0)) a: vec3<u32>)
            -> @invariant {POSITION} {{ seen = vec4(a.x, b.x, a.z, b.y); return vec4f(); }}"
    );
    assert_eq!(seen(&wgsl, &BUFFERS, &Options::new()), [5, 7, 0, 0]);
}

#[test]
fn the_prefix_is_the_first_that_no_name_starts_with() {
    let wgsl = shader("x: A", "x.a") + "const vp_a = 1; const vp1_b = 1; const vp2 = 1; // vp2_c";
    let compiled = accepted(&wgsl, &BUFFERS, &Options::new());
    assert_eq!(compiled.shader().entries()[0].name(), "vp2_buffer0");
}

#[test]
fn an_input_is_at_the_line_of_its_name() {
    let wgsl = vertex_shader(&["@location(0)\n a\n:\nu32"]);
    refused(&wgsl, &[], &Options::new(), &[":3: input `a: u32`"]);
}

#[test]
fn another_builtin_in_a_struct_still_arrives() {
    let declarations = "enable draw_index; var<private> seen: vec4u;
        struct S { @builtin(draw_index) d: u32, @location(0) a: u32 }";
    for (more, last, expected) in [("", "1u", 1), (", @builtin(instance_index) i: u32", "i", 7)] {
        let wgsl = format!(
            "{declarations} @vertex fn vs(s: S{more}) -> {POSITION} {{
                seen = vec4(s.a, s.d, 0u, {last}); return vec4f(); }}"
        );
        assert_eq!(seen(&wgsl, &BUFFERS, &Options::new()), [5, 77, 0, expected]);
    }
}

#[test]
fn first_index_needs_no_inputs_and_no_pulling() {
    let wgsl = shader("n: VI", "0u, 0u, n.v, n.i");
    for fetch in [Fetch::Storage, Fetch::Native] {
        let options = Options::new().first_index(true).fetch(fetch);
        assert_eq!(seen(&wgsl, &[], &options), [0, 0, 15, 27]);
    }
    let native = Options::new().first_index(true).fetch(Fetch::Native);
    refused(
        &shader("x: A", "x.a"),
        &BUFFERS,
        &native,
        &["`first_index`", "`a`", "`fetch = storage`"],
    );
}

/// Whether the output's entry point takes `vertex_index`, and whether `instance_index`.
fn builtins(wgsl: &str, buffers: &[Layout<'_>]) -> [bool; 2] {
    let module = validated(accepted(wgsl, buffers, &Options::new()).shader().source());
    let parameters = &module.entry_points[0].function.arguments;
    [BuiltIn::VertexIndex, BuiltIn::InstanceIndex].map(|builtin| {
        parameters
            .iter()
            .any(|p| p.binding == Some(Binding::BuiltIn(builtin)))
    })
}

#[test]
fn an_index_is_added_only_where_a_buffer_or_the_shader_needs_it() {
    let both = "x: A, y: B";
    assert_eq!(builtins(&shader(both, "x.a"), &BUFFERS), [true, false]);
    assert_eq!(builtins(&shader(both, "y.b"), &BUFFERS), [false, true]);
    assert_eq!(builtins(&shader(both, "0u"), &BUFFERS), [false, false]);
    assert_eq!(
        builtins(&shader("x: AV, y: BI", "y.b"), &BUFFERS),
        [false, true]
    );
    let only = [Attribute::new(0, Format::Uint32, 0)];
    let repeated = Layout::new(0, StepMode::Vertex, &only);
    assert_eq!(
        builtins(&shader("x: A", "x.a"), &[repeated]),
        [false, false]
    );
}

#[test]
fn the_shader_says_which_indices_its_own_code_reads() {
    for (values, expected) in [
        ("x.a + y.b", [false, false]),
        ("passed_on(x)", [true, false]),
        ("y.i", [false, true]),
    ] {
        let compiled = accepted(&shader("x: AV, y: BI", values), &BUFFERS, &Options::new());
        let steps = [StepMode::Vertex, StepMode::Instance];
        assert_eq!(
            steps.map(|step| compiled.shader().reads_index(step)),
            expected
        );
    }
}

#[test]
fn a_struct_is_followed_into_functions_and_a_loose_parameter_is_not() {
    let reads_vertex_index = |parameters, values| {
        let wgsl = shader(parameters, values) + "fn only_a(s: AV) -> u32 { return s.a; }";
        let compiled = accepted(&wgsl, &BUFFERS, &Options::new());
        compiled.shader().reads_index(StepMode::Vertex)
    };
    assert!(!reads_vertex_index("x: AV", "only_a(x)"));
    assert!(!reads_vertex_index("x: AV", "only_a(x) + only_a(x) + x.a"));
    assert!(reads_vertex_index("x: AV", "only_a(x) + passed_on(x)"));
    let loose = "@builtin(vertex_index) v: u32";
    assert!(reads_vertex_index(loose, "second(v, AV())"));
}

#[test]
fn text_that_needs_no_edit_comes_back_as_it_was() {
    let all = Options::new()
        .first_index(true)
        .base_offsets(true)
        .texture_builtins(true);
    for (wgsl, buffers, options) in [
        (
            shader("x: AV, y: BI", "x.a, y.b, x.v, y.i"),
            &BUFFERS[..],
            Options::new().fetch(Fetch::Native),
        ),
        (shader("n: VI", "n.v"), &[], Options::new()),
        (shader("n: VI", "0u"), &[], all),
    ] {
        assert_eq!(accepted(&wgsl, buffers, &options).shader().source(), wgsl);
    }
}

#[test]
fn other_entry_points_keep_their_inputs() {
    let other = vertex_shader(&["@location(0) a: u32"]).replace("fn vs", "fn other");
    let wgsl = other.clone() + &shader("x: A", "x.a");
    let options = Options::new().entry("vs");
    assert!(
        accepted(&wgsl, &BUFFERS, &options)
            .shader()
            .source()
            .starts_with(&other)
    );
    assert_eq!(seen(&wgsl, &BUFFERS, &options), [5; 4]);
}

#[test]
fn the_parameter_list_reads_as_if_it_were_written_so() {
    for (parameters, values, expected) in [
        (
            "x: A",
            "x.a",
            "(@builtin(vertex_index) vp_vertex_index: u32)",
        ),
        ("x: A, n: VI", "x.a", "(n: VI)"),
        ("x: A,\ty: B", "0u", "()"),
    ] {
        let compiled = accepted(&shader(parameters, values), &BUFFERS, &Options::new());
        let source = compiled.shader().source();
        assert!(source.contains(&format!("fn vs{expected} ->")), "{source}");
    }
}

#[test]
fn a_name_of_another_stage_is_told_from_one_that_is_missing() {
    let wgsl = vertex_shader(&[]) + "@fragment fn fs() {}";
    let entry = |name| Options::new().entry(name);
    refused(
        &wgsl,
        &[],
        &entry("fs"),
        &[":4: `fs` is a fragment entry point"],
    );
    refused(
        &wgsl,
        &[],
        &entry("main"),
        &["no vertex entry point `main`"],
    );
}
