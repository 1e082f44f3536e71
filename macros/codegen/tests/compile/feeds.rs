//! The checks of an input against the attribute that feeds it.

use vertex_pull::{Attribute, Fetch, Format, Layout, Options, StepMode, VertexLayout, compile};

use crate::oracle::{Scalar, Spec};
use crate::outcome::{accepted, faults, refusal, refused, vertex_shader};

#[test]
fn an_input_needs_one_attribute_whether_or_not_it_is_read() {
    let word = Layout::single(Format::Uint32);
    let wgsl = vertex_shader(&["@location(3) a: u32"]);
    for fetch in [Fetch::Storage, Fetch::Native] {
        let options = &Options::new().fetch(fetch);
        for wgsl in [&wgsl, &wgsl.replace("_ = array(a);", "")] {
            refused(
                wgsl,
                &[word],
                options,
                &[":2: input `a: u32` at location 3 is fed by no attribute"],
            );
        }
        let thrice = [word.at_location(3); 3];
        refused(
            &wgsl,
            &thrice,
            options,
            &[
                "at location 3 is fed twice",
                "of buffer 0 and",
                "of buffer 1\n",
            ],
        );
        refused(
            &wgsl,
            &[thrice[0], word, word],
            options,
            &[":1: location 0 is fed twice", "of buffer 2\n"],
        );
    }
}

#[test]
fn sweep_only_the_scalar_kind_must_agree_unless_widths_are_exact() {
    for &format in Format::ALL {
        let spec = Spec::of(format);
        for (scalar, width) in [
            (Scalar::F32, 3),
            (Scalar::F16, 1),
            (Scalar::I32, 2),
            (Scalar::U32, 4),
        ] {
            let input = format!("@location(0) a: {}", scalar.x(width));
            let wgsl = format!("enable f16; {}", vertex_shader(&[&input]));
            let passes = |exact| {
                compile(
                    &wgsl,
                    &[Layout::single(format)],
                    &Options::new().exact_widths(exact),
                )
                .is_ok()
            };
            let kinds_agree = spec.scalars().contains(&scalar);
            assert_eq!(passes(false), kinds_agree, "{format} into {input}");
            assert_eq!(
                passes(true),
                kinds_agree && width == spec.components(),
                "{format} into {input}"
            );
        }
    }
}

#[test]
fn a_mismatch_suggests_the_format_that_reads_the_same_bits() {
    for (format, ty, remedy) in [
        (
            Format::Unorm8x4,
            "vec4u",
            "\nhelp: use `Format::Uint8x4`, or declare the input as `vec4<f32>`",
        ),
        (
            Format::Uscaled16x2,
            "u32",
            "\nhelp: use `Format::Uint16x2`, or declare the input as `f32`",
        ),
        (Format::Snorm16x3, "vec3i", "\nhelp: use `Format::Sint16x3`"),
        (
            Format::Uint16x2,
            "vec2f",
            "\nhelp: use `Format::Unorm16x2`, or declare the input as `vec2<u32>`",
        ),
        (
            Format::Sint8,
            "f32",
            "\nhelp: use `Format::Snorm8`, or declare the input as `i32`",
        ),
        (Format::Uint32, "f32", "\nhelp: store a float type there"),
        (
            Format::Uint8x4,
            "vec4i",
            "\nhelp: store a signed type there",
        ),
        (
            Format::Unorm8x4Bgra,
            "vec4u",
            "\nhelp: store an unsigned type there",
        ),
        (Format::Oct16, "vec2i", "\nhelp: store a signed type there"),
    ] {
        let wgsl = vertex_shader(&[&format!("@location(0) a: {ty}")]);
        refused(
            &wgsl,
            &[Layout::single(format)],
            &Options::new(),
            &[&format.to_string(), remedy],
        );
    }
}

#[test]
fn exact_widths_names_both_widths() {
    let buffers = &[Layout::single(Format::Float32x3)];
    let options = &Options::new().exact_widths(true);
    refused(
        &vertex_shader(&["@location(0) a: f32"]),
        buffers,
        options,
        &["has 1 component,", "has 3\n", "as `vec3<f32>`"],
    );
    refused(
        &vertex_shader(&["@location(0) a: vec4f"]),
        buffers,
        options,
        &["has 4 components,"],
    );
}

#[derive(VertexLayout)]
#[repr(C)]
#[vertex(step = vertex)]
struct Plain {
    normal: f32,
    uv: f32,
}

#[derive(VertexLayout)]
#[repr(C)]
#[vertex(step = vertex)]
struct Pinned {
    #[vertex(location = 0)]
    normal: f32,
    uv: f32,
}

#[derive(VertexLayout)]
#[repr(C)]
struct Joints {
    joints: [u8; 4],
}

#[test]
fn a_derived_field_is_named_with_the_attribute_to_write() {
    let wgsl = vertex_shader(&["@location(0) joints: vec4f"]);
    let words = [
        "`Joints::joints` is uint8x4",
        "\nhelp: use `#[vertex(format = Unorm8x4)]`",
    ];
    refused(&wgsl, &[Joints::LAYOUT], &Options::new(), &words);
}

#[test]
fn crossed_names_are_refused_unless_a_location_says_that_they_are_meant() {
    let named = |first: &str, second: &str| {
        vertex_shader(&[
            &format!("@location(0) {first}: f32"),
            &format!("@location(1) {second}: f32"),
        ])
    };
    let options = &Options::new();
    accepted(&named("normal", "uv"), &[Plain::LAYOUT], options);
    accepted(&named("n", "st"), &[Plain::LAYOUT], options);
    let words = [
        ":2: input `uv: f32`",
        "fed by `Plain::normal`",
        "`Plain::uv` is at location 1",
        "(location = 0)",
    ];
    refused(&named("uv", "st"), &[Plain::LAYOUT], options, &words);
    refused(
        &vertex_shader(&["@location(0) uv: f32"]),
        &[Layout::EMPTY, Plain::LAYOUT],
        options,
        &words,
    );
    refused(&named("uv", "normal"), &[Plain::LAYOUT], options, &words);
    refused(
        &named("n", "normal"),
        &[Plain::LAYOUT],
        options,
        &[":3: input `normal: f32`"],
    );
    accepted(&named("uv", "normal"), &[Pinned::LAYOUT], options);

    let by_hand = [(0, "normal"), (1, "uv")]
        .map(|(at, name)| Attribute::new(at, Format::Float32, 0).with_name(name));
    accepted(
        &named("uv", "normal"),
        &[Layout::new(4, StepMode::Vertex, &by_hand)],
        options,
    );
}

#[test]
fn a_second_struct_left_at_location_0_is_one_fault() {
    let at = |locations: &[u32]| {
        let inputs: Vec<_> = locations
            .iter()
            .map(|at| format!("@location({at}) a{at}: f32"))
            .collect();
        vertex_shader(&inputs.iter().map(String::as_str).collect::<Vec<_>>())
    };
    let both = &[Plain::LAYOUT; 2];
    let options = &Options::new();
    refused(
        &at(&[0, 1, 6, 5]),
        both,
        options,
        &[
            "`Plain::normal` of buffer 1 is at location 0",
            "(location = 5)]` on the struct of buffer 1",
        ],
    );
    refused(&at(&[0, 255]), both, options, &["(location = 254)]`"]);
    let count = |wgsl: &str, buffers: &[Layout<'_>]| faults(&refusal(wgsl, buffers, options)).len();
    // The move would not feed location 7, and then no input asks for a move.
    assert_eq!(count(&at(&[0, 5, 6, 7]), both), 2);
    assert_eq!(count(&at(&[0, 1]), both), 2);
}

#[derive(VertexLayout)]
struct Corner {
    position: [f32; 3],
    normal: [f32; 3],
    uv: [f32; 2],
}

#[derive(VertexLayout)]
#[vertex(step = instance, location = FIRST)]
struct Object<const FIRST: u32> {
    model: [[f32; 4]; 4],
    tint: [f32; 3],
    id: u32,
}

/// A shader that `Corner` and `Object<5>` feed.
fn objects() -> String {
    vertex_shader(&[
        "@location(0) position: vec3f",
        "@location(1) normal: vec3f",
        "@location(2) uv: vec2f",
        "@location(5) m0: vec4f",
        "@location(6) m1: vec4f",
        "@location(7) m2: vec4f",
        "@location(8) m3: vec4f",
        "@location(9) tint: vec3f",
        "@location(10) id: u32",
    ])
}

#[test]
fn one_wrong_location_is_one_fault_that_gives_the_right_one() {
    #[derive(VertexLayout)]
    #[vertex(step = instance, location = 5)]
    struct LateTint {
        model: [[f32; 4]; 4],
        #[vertex(location = 10)]
        tint: [f32; 3],
        id: u32,
    }

    let (wgsl, options) = (&objects(), &Options::new());
    let (corner, right) = (Corner::LAYOUT, Object::<5>::LAYOUT);
    accepted(wgsl, &[corner, right], options);
    let words = &["help: put `#[vertex(location = 5)]` on the struct of buffer 1"];
    let pooled = [corner, corner.with_stride(48)];
    for first in (0..16).filter(|&first| first != 5) {
        let wrong = right.at_location(first);
        refused(wgsl, &[corner, wrong], options, words);
        let placed = [Layout::pool(&pooled), wrong.placed()];
        refused(wgsl, &placed, options, words);
    }
    refused(wgsl, &[corner, Object::<3>::LAYOUT], options, words);

    let words = &["(location = 0)]` on the struct of buffer 0"];
    let late = [corner.at_location(1)];
    refused(wgsl, &[late[0], right], options, words);
    refused(wgsl, &[Layout::pool(&late), right.placed()], options, words);
    let words = &["(location = 9)]` on `LateTint::tint`"];
    refused(wgsl, &[corner, LateTint::LAYOUT], options, words);

    let by_hand = right.attributes();
    let by_hand = by_hand.map(|it| Attribute::new(it.location() - 2, it.format(), it.offset()));
    let by_hand: Vec<_> = by_hand.collect();
    let by_hand = Layout::new(right.stride(), StepMode::Instance, &by_hand);
    let words = &["buffer 1 to start at location 5"];
    refused(wgsl, &[corner, by_hand], options, words);
}

#[test]
fn a_location_one_too_high_is_found_even_if_the_other_inputs_fit() {
    #[derive(VertexLayout)]
    #[vertex(location = 1)]
    struct Columns([[f32; 4]; 2]);

    let wgsl = vertex_shader(&["@location(0) a: vec4f", "@location(1) b: vec4f"]);
    let words = ["(location = 0)]` on the struct of buffer 0"];
    refused(&wgsl, &[Columns::LAYOUT], &Options::new(), &words);
}

#[test]
fn a_wrong_location_hides_no_other_fault() {
    let wgsl = objects().replace("uv: vec2f", "uv: vec2u");
    let buffers = [Corner::LAYOUT, Object::<3>::LAYOUT];
    let message = refusal(&wgsl, &buffers, &Options::new());
    let [(_, remedy), (fault, _)] = faults(&message)[..] else {
        panic!("{message}");
    };
    assert!(remedy.contains("(location = 5)"), "{message}");
    assert!(fault.contains("needs an unsigned format"), "{message}");
}

#[test]
fn a_forgotten_buffer_is_one_fault() {
    let words = &[
        "`m0: vec4<f32>` at location 5 is fed by no attribute, nor is `m1` or `m2`",
        "or `id`\nhelp: add their struct to `buffers`",
    ];
    let pooled = [Corner::LAYOUT, Corner::LAYOUT.with_stride(48)];
    for first in [Corner::LAYOUT, Layout::pool(&pooled)] {
        refused(&objects(), &[first], &Options::new(), words);
    }
}

#[test]
fn a_layout_of_a_pool_that_lacks_an_input_is_named_with_defaults_as_the_remedy() {
    #[derive(VertexLayout)]
    struct Flat {
        position: [f32; 3],
        #[vertex(location = 2)]
        uv: [f32; 2],
    }
    let pooled = [Corner::LAYOUT, Flat::LAYOUT];
    let buffers = [Layout::pool(&pooled), Object::<5>::LAYOUT];
    let words = [
        "of layout 1 of the pool, which starts with `Flat::position`",
        "`defaults(normal = ..)`",
    ];
    refused(&objects(), &buffers, &Options::new(), &words);
    let options = Options::new().defaults("normal", [0, 0, 1]);
    accepted(&objects(), &buffers, &options);
}

#[test]
fn swapped_entries_of_buffers_are_one_fault() {
    let swapped = [Object::<5>::LAYOUT, Corner::LAYOUT];
    let words = ["list `Corner` first in `buffers`"];
    refused(&objects(), &swapped, &Options::new(), &words);
}

#[test]
fn two_structs_may_each_have_an_input_of_one_name() {
    let wgsl = "struct A { @location(0) uv: f32 } struct B { @location(1) uv: f32 }\n".to_owned()
        + &vertex_shader(&["a: A", "b: B"]);
    accepted(&wgsl, &[Plain::LAYOUT], &Options::new());
    // Its own field feeds it, so a namesake in another buffer is not a sign of a mistake.
    let wgsl = vertex_shader(&["@location(1) uv: f32"]);
    accepted(
        &wgsl,
        &[Plain::LAYOUT, Plain::LAYOUT.at_location(2)],
        &Options::new(),
    );
}

#[test]
fn an_input_of_a_type_that_no_format_gives_is_refused() {
    let wgsl = "enable wgpu_f64;".to_owned() + &vertex_shader(&["@location(0) a: f64"]);
    refused(
        &wgsl,
        &[Layout::single(Format::Float64)],
        &Options::new(),
        &[":2: `a` has a type"],
    );
}
