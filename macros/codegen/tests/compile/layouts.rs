//! The checks of a layout by itself, each on both sides of its boundary.

use vertex_pull::Format::{Float32, Float32x2, Snorm16x3, Uint8, Uint8x2, Uint16x4, Uint32};
use vertex_pull::{Attribute, Fetch, Format, Layout, Options, StepMode};

use crate::outcome::{accepted, assert_says, faults, refusal, refused, vertex_shader};

fn native() -> Options {
    Options::new().fetch(Fetch::Native)
}

/// Compiles one attribute that nothing reads. With no `words`, it must be accepted.
#[track_caller]
fn check(stride: u32, (at, format, offset): (u32, Format, u32), options: &Options, words: &[&str]) {
    let attributes = [Attribute::new(at, format, offset)];
    check_all(
        &[Layout::new(stride, StepMode::Vertex, &attributes)],
        options,
        words,
    );
}

#[track_caller]
fn check_all(layouts: &[Layout<'_>], options: &Options, words: &[&str]) {
    if words.is_empty() {
        accepted(&vertex_shader(&[]), layouts, options);
    } else {
        refused(&vertex_shader(&[]), layouts, options, words);
    }
}

#[test]
fn an_attribute_ends_within_the_stride() {
    for options in [&Options::new(), &native()] {
        check(12, (0, Float32x2, 4), options, &[]);
        check(
            12,
            (0, Uint8, 12),
            options,
            &["uint8 at offset 12", "end at 13", "past the stride of 12"],
        );
    }
}

#[test]
fn without_a_stride_an_attribute_ends_within_the_address_space() {
    check(0, (0, Uint8, u32::MAX - 4), &Options::new(), &[]);
    check(
        0,
        (0, Uint8, u32::MAX - 3),
        &Options::new(),
        &["must end by 4294967292"],
    );
    check(0, (0, Float32, 2044), &native(), &[]);
    check(0, (0, Uint8, 2048), &native(), &["must end by 2048"]);
}

#[test]
fn an_end_past_u32_is_an_error_at_the_input_that_it_feeds() {
    let wgsl = vertex_shader(&["@location(0) a: vec2f"]);
    for stride in [0, 8, u32::MAX] {
        let attributes = [Attribute::new(0, Float32x2, u32::MAX - 3)];
        let layout = Layout::new(stride, StepMode::Vertex, &attributes);
        refused(
            &wgsl,
            &[layout],
            &Options::new(),
            &[":2: input `a: vec2<f32>`", "end at 4294967300"],
        );
    }
}

#[test]
fn native_strides_are_multiples_of_4_up_to_2048() {
    check(2048, (0, Uint8, 0), &native(), &[]);
    for stride in [2, 2047, 2052] {
        check(
            stride,
            (0, Uint8, 0),
            &native(),
            &[
                "buffer 0",
                &format!("stride of {stride} "),
                "`fetch = storage`",
            ],
        );
        check(stride, (0, Uint8, 0), &Options::new(), &[]);
    }
}

#[test]
fn native_offsets_are_multiples_of_the_size_up_to_4() {
    for (format, good, bad, alignment) in
        [(Uint8x2, 2, 1, 2), (Uint32, 4, 2, 4), (Uint16x4, 4, 6, 4)]
    {
        check(16, (0, format, good), &native(), &[]);
        check(
            16,
            (0, format, bad),
            &native(),
            &[&format!("multiple of {alignment}\n")],
        );
        check(16, (0, format, bad), &Options::new(), &[]);
    }
    check(16, (0, Uint8, 3), &native(), &[]);
}

#[test]
fn native_fetch_has_webgpus_formats_and_counts() {
    check(
        8,
        (0, Snorm16x3, 1),
        &native(),
        &["snorm16x3", "cannot read"],
    );
    check(4, (15, Uint32, 0), &native(), &[]);
    check(
        4,
        (16, Uint32, 0),
        &native(),
        &["past the 16 attributes", "0 to 15\n"],
    );
    check_all(&[Layout::EMPTY; 8], &native(), &[]);
    check_all(&[Layout::EMPTY; 9], &native(), &["9 buffers", "supports 8"]);
}

#[test]
fn pulling_has_32_buffers_64_attributes_each_and_256_locations() {
    let options = &Options::new();
    let slots: Vec<_> = (0..33)
        .map(|at| Layout::single(Uint32).at_location(at))
        .collect();
    check_all(&slots[..32], options, &[]);
    check_all(&slots, options, &["33 buffers", "limit is 32"]);

    let many: Vec<_> = (0..65).map(|at| Attribute::new(at, Uint32, 0)).collect();
    check_all(
        &[Layout::new(4, StepMode::Vertex, &many[..64])],
        options,
        &[],
    );
    check_all(
        &[Layout::new(4, StepMode::Vertex, &many), slots[0]],
        options,
        &["65 attributes", "limit is 64"],
    );

    check(4, (255, Uint32, 0), options, &[]);
    for at in [256, u32::MAX] {
        check(
            4,
            (at, Uint32, 0),
            options,
            &["past the last location, which is 255\n"],
        );
    }
    let last = Layout::single(Uint32).at_location(255);
    accepted(&vertex_shader(&["@location(255) a: u32"]), &[last], options);
    refused(
        &vertex_shader(&["@location(256) a: u32"]),
        &[last],
        options,
        &[":2: `a` is at location 256", "is 255\n"],
    );
}

#[test]
fn a_divisor_is_for_pulled_buffers() {
    let vertices = Layout::single(Uint32);
    let instances = vertices.with_step(StepMode::Instance);
    check_all(&[instances.with_divisor(u32::MAX)], &Options::new(), &[]);
    check_all(
        &[instances.with_divisor(0)],
        &Options::new(),
        &["divisor of 0", "1 or more"],
    );
    check_all(
        &[vertices.with_divisor(2)],
        &native(),
        &["divisor of 2", "`fetch = native` does not support"],
    );
    check_all(
        &[instances.with_divisor(2)],
        &native(),
        &["divisor of 2", "`fetch = native` does not support"],
    );
    check_all(&[Layout::EMPTY.with_divisor(0)], &Options::new(), &[]);
}

#[test]
fn an_accessors_buffer_is_pulled_under_native_and_stored_in_whole_words() {
    let wgsl = vertex_shader(&["@location(0) a: u32"])
        + "fn load(i: u32) -> u32 { return 0; }\nfn put(i: u32, v: u32) {}";
    let buffers = &[Layout::single(Uint32)];
    let only = [Attribute::new(0, Uint8, 0)];
    let of = |stride| Layout::new(stride, StepMode::Vertex, &only);
    let with = |stride| native().load("load", of(3)).store("put", of(stride));
    accepted(&wgsl, buffers, &with(8));
    for (stride, padded) in [(0, "to 4 bytes"), (1, "to 4 bytes"), (14, "to 16 bytes")] {
        refused(
            &wgsl,
            buffers,
            &with(stride),
            &[":5: buffer 2", "a store needs", padded],
        );
    }
    // Its locations are not the vertex inputs'.
    let past = [Attribute::new(0, Uint32, 4)];
    let options = native().load("load", Layout::new(4, StepMode::Vertex, &past));
    refused(
        &wgsl,
        buffers,
        &options,
        &[":4: the attribute at location 0 of buffer 1"],
    );
}

#[test]
fn all_faults_are_reported_together() {
    let attributes = [Attribute::new(0, Uint32, 8), Attribute::new(1, Uint32, 1)];
    let layout = Layout::new(6, StepMode::Vertex, &attributes);
    let wgsl = vertex_shader(&["@location(0) a: f32", "@location(2) c: u32"]);
    let message = refusal(&wgsl, &[layout], &native());
    assert_says(
        &message,
        &[
            "stride of 6 bytes",
            "end at 12",
            "at offset 1,",
            "needs a float",
            "no attribute",
        ],
    );
    assert_eq!(faults(&message).len(), 5, "{message}");
}

#[test]
fn hundreds_of_faults_are_cut_short_at_a_whole_line() {
    let inputs: Vec<_> = (0..256)
        .map(|at| format!("@location({at}) a{at}: u32"))
        .collect();
    let wgsl = vertex_shader(&inputs.iter().map(String::as_str).collect::<Vec<_>>());
    let words = ["or `a8` or any of 247 more\n"];
    refused(&wgsl, &[], &Options::new(), &words);

    let floats: Vec<_> = (0..64)
        .map(|at| Attribute::new(at, Format::Float32, 0))
        .collect();
    let floats = Layout::new(4, StepMode::Vertex, &floats);
    let buffers = [0, 64, 128, 192].map(|first| floats.at_location(first));
    let message = refusal(&wgsl, &buffers, &Options::new());
    let (shown, last) = message.rsplit_once('\n').unwrap();
    assert_eq!(
        last,
        "there are more faults, which will show once these are fixed"
    );
    let faults = faults(shown);
    assert!((50..200).contains(&faults.len()), "{message}");
    assert!(
        faults
            .iter()
            .all(|(_, help)| help.ends_with("or declare the input as `f32`"))
    );
}
