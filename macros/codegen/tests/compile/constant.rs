//! The link as the macro calls it, into arrays of fixed sizes.

use vertex_pull::__private::{Linked, Report};
use vertex_pull::{Attribute, Fetch, Format, Layout, Options, StepMode};
use vertex_pull_codegen::{Analysis, Bump, Pipeline, Settings, Source, template};

use crate::outcome::{accepted, vertex_shader};

#[test]
fn it_gives_what_compile_gives() {
    static LAYOUTS: [Layout<'_>; 2] = [Layout::EMPTY, Layout::single(Format::Snorm8x3)];
    let wgsl = vertex_shader(&["@location(0) a: vec3f"]);
    let mut source = Source::default();
    source.push(Source::INLINE, &wgsl).unwrap();
    let analysis = Analysis::new(&source).unwrap();
    let settings = Settings {
        base_offsets: true,
        ..Settings::default()
    };
    let pipeline = Pipeline::new(&analysis, &settings).unwrap();
    let template = template(Box::leak(Box::new(Bump::new())), &pipeline, 2).unwrap();

    let linked = Box::leak(Box::new(Linked::<4096, 3, 2>::new(
        &template,
        &LAYOUTS,
        &mut Report::new(),
    )));
    let tables = Box::leak(Box::new(linked.tables()));
    let compiled = accepted(&wgsl, &LAYOUTS, &Options::new().base_offsets(true));
    assert_eq!(
        tables.shader(&template, linked.source(), &LAYOUTS),
        compiled.shader()
    );
}

/// The link has no heap, so the template says beforehand how long the text can get.
#[test]
fn sweep_the_longest_text_fits_the_room_that_is_made_for_it() {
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
        let of = |stride, attributes| {
            Layout::new(stride, StepMode::Instance, attributes).with_divisor(u32::MAX)
        };
        let buffers: Vec<_> = attributes
            .chunks(1)
            .take(30)
            .map(|one| of(u32::MAX, one))
            .collect();
        let buffers = if count == 1 {
            buffers
        } else {
            vec![of(u32::MAX, &attributes)]
        };
        let options = Options::new()
            .fetch(Fetch::Texture)
            .first_index(true)
            .base_offsets(true);
        accepted(&wgsl, &buffers, &options);
        accepted(
            &wgsl,
            &buffers,
            &options.clone().store("put", of(u32::MAX - 3, &attributes)),
        );
        accepted(
            &wgsl,
            &buffers,
            &options.load("load", of(u32::MAX, &attributes)),
        );
    }
}
