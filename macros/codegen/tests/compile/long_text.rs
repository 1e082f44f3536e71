//! The link has no heap, and guesses how long its text gets. A longer text is whole too.

use vertex_pull::{Attribute, BitField, Fetch, Format, Layout, Options, StepMode};

use crate::outcome::accepted;

/// The layout and the options whose addresses take the most text.
fn wordy_layout(stride: u32, attributes: &[Attribute]) -> Layout<'_> {
    Layout::new(stride, StepMode::Instance, attributes).with_divisor(u32::MAX)
}

fn wordy_options() -> Options {
    Options::new()
        .fetch(Fetch::Texture)
        .first_index(true)
        .base_offsets(true)
}

#[test]
fn long_names_and_addresses_fit() {
    let name = "n".repeat(3000);
    let long_prefix = (1..1000)
        .map(|i| format!("const vp{i}_ = 0;"))
        .collect::<Vec<_>>()
        .concat();
    for (count, name, prelude) in [
        (1, "a", ""),
        (1, &name, ""),
        (32, "a", &format!("const vp_ = 0;{long_prefix}")),
    ] {
        let members: Vec<_> = (0..count)
            .map(|at| format!("@location({at}) {name}{at}: vec4h"))
            .collect();
        let wgsl = format!(
            "enable f16; {prelude} struct V {{ {} }} fn put(i: u32, v: V) {{}} fn load(i: u32) -> V {{ return V(); }}
            @vertex fn vs({name}: V) -> @builtin(position) vec4f {{ let all = array({name}); return vec4f(); }}",
            members.join(", ")
        );
        let attributes: Vec<_> = (0..count)
            .map(|at| Attribute::new(at, Format::Float64x4, 4_000_000_001 + 64 * at))
            .collect();
        let buffers = [wordy_layout(u32::MAX, &attributes)];
        let options = wordy_options();
        accepted(&wgsl, &buffers, &options);
        accepted(
            &wgsl,
            &buffers,
            &options
                .clone()
                .store("put", wordy_layout(u32::MAX - 3, &attributes)),
        );
        accepted(
            &wgsl,
            &buffers,
            &options.load("load", wordy_layout(u32::MAX, &attributes)),
        );
    }
}

#[test]
fn the_text_fits_for_bit_fields() {
    let range = BitField::range_inclusive(&[31; 4], -1.234_567_8e-5..=-1.134_567_8e-5);
    let storable = BitField::range_inclusive(&[15; 4], -1.234_567_8e-5..=-1.034_567_8e-5);
    for (field, ty) in [
        (range, "f16"),
        (range, "vec4h"),
        (storable, "vec4h"),
        (BitField::format(Format::Float64x4), "vec4h"),
        (BitField::FRAME32_TANGENT, "f16"),
        (BitField::FRAME32_TANGENT, "vec4h"),
    ] {
        let members = (0..64).map(|at| format!("@location({at}) m{at}: {ty},"));
        let wgsl = format!(
            "enable f16; struct V {{ {} }}
            fn put(i: u32, v: V) {{}} fn load(i: u32) -> V {{ return V(); }}",
            members.collect::<Vec<_>>().concat()
        );
        let attributes: Vec<_> = (0..64)
            .map(|at| Attribute::packed(at, field, 4_000_000_005 + 512 * at))
            .collect();
        let load = wordy_options().load("load", wordy_layout(u32::MAX, &attributes));
        accepted(&wgsl, &[], &load);
        if ty == "vec4h" && field != range {
            let store = wordy_options().store("put", wordy_layout(u32::MAX - 3, &attributes));
            accepted(&wgsl, &[], &store);
        }
    }
}

#[test]
fn the_text_fits_whichever_part_of_it_is_long() {
    let long = "n".repeat(100_000);
    let entry = |parameters: &str, body: &str| {
        format!(
            "@vertex fn vs({parameters}) -> @builtin(position) vec4f {{ {body} return vec4f(); }}"
        )
    };
    let input = "@location(0) p: f32";
    let float = [Layout::single(Format::Float32)];
    for wgsl in [
        format!("/* {long} */ {}", entry(input, "_ = p;")),
        entry(&format!("{input} /* {long} */"), "_ = p;"),
        entry(input, &format!("_ = p; /* {long} */")),
        entry(
            &format!("{input}, @builtin(vertex_index) {long}: u32"),
            "let q = p + 1;",
        ),
        format!(
            "struct V {{ {input}, @builtin(vertex_index) {long}: u32 }} {}",
            entry("v: V", &format!("_ = v.{long};"))
        ),
    ] {
        accepted(&wgsl, &float, &Options::new());
    }

    let wgsl = format!(
        "struct {long} {{ @location(0) p: f32 }} fn f(i: u32) -> {long} {{ return {long}(); }}"
    );
    accepted(&wgsl, &[], &Options::new().load("f", float[0]));

    let numbered = |count: u32, line: &dyn Fn(u32) -> String| {
        (0..count).map(line).collect::<Vec<_>>().concat()
    };
    let textures = numbered(500, &|i| {
        format!("@group(0) @binding({i}) var t{i}: texture_2d<f32>;")
    });
    let queries = numbered(500, &|i| format!("_ = textureNumLevels(t{i});"));
    accepted(
        &(textures + &entry("", &queries)),
        &[],
        &Options::new().texture_builtins(true),
    );

    // An accessor with nothing to match still opens a block and declares its buffer.
    let empty = numbered(32, &|i| format!("fn f{i}(i: u32) -> V {{ return V(); }}"));
    let options = (0..32).fold(Options::new().base_offsets(true), |options, i| {
        options.load(format!("f{i}"), float[0].with_stride(u32::MAX))
    });
    accepted(
        &format!("struct V {{ @builtin(vertex_index) i: u32 }} {empty}"),
        &[],
        &options,
    );

    // As many buffers as inputs, each the longest to load.
    let inputs = numbered(32, &|i| format!("@location({i}) p{i}: vec4f,"));
    let reads = numbered(32, &|i| format!("let q{i} = p{i} * 2;"));
    let attribute = [Attribute::new(0, Format::Float64x4, 4_000_000_001)];
    let widest = wordy_layout(u32::MAX, &attribute);
    let buffers: Vec<_> = (0..32).map(|at| widest.at_location(at)).collect();
    accepted(&entry(&inputs, &reads), &buffers, &wordy_options());
}
