//! `defaults`: the values of inputs and members that no attribute feeds.

use vertex_pull::{DefaultValue, Fetch, Format, Layout, Options, VertexLayout};

use crate::addressing::counting;
use crate::machine::Machine;
use crate::outcome::{POSITION, accepted, refused};

const WORDS: Layout<'_> = Layout::single(Format::Uint32);

#[derive(VertexLayout)]
#[repr(C)]
struct Tagged {
    tag: u32,
}

fn shader(ty: &str) -> String {
    format!(
        "enable f16; var<private> seen: {ty};
        @vertex fn vs(@location(0) a: {ty}) -> {POSITION} {{ seen = a; return vec4f(); }}"
    )
}

fn seen(ty: &str, layouts: &[Layout<'_>], value: impl Into<DefaultValue>) -> Vec<u32> {
    let options = Options::new().defaults("a", value);
    let mut machine = Machine::new(accepted(&shader(ty), layouts, &options));
    if !layouts.is_empty() {
        machine.bind(0, &counting());
    }
    machine.run("vs", 5, 0);
    machine.private("seen")
}

#[test]
fn an_input_takes_its_default_only_if_nothing_feeds_it() {
    assert_eq!(seen("u32", &[], u32::MAX), [u32::MAX]);
    assert_eq!(seen("u32", &[WORDS], u32::MAX), [5]);
    assert_eq!(seen("vec2i", &[], [i32::MIN, -1]), [1 << 31, u32::MAX]);
    assert_eq!(seen("i32", &[], i32::MIN), [1 << 31]);
    assert_eq!(seen("vec2f", &[], [1, -2]), [1.0, -2.0].map(f32::to_bits));
    let floats = [f32::MAX, -0.0, 0.1, f32::MIN_POSITIVE];
    assert_eq!(seen("vec4f", &[], floats), floats.map(f32::to_bits));
    accepted(
        &shader("vec2h"),
        &[],
        &Options::new().defaults("a", [-65504.0, 1e-9]),
    );
}

#[test]
fn a_member_loads_its_default_and_is_not_stored() {
    let wgsl = "struct V { tag: u32, turn: mat2x2f, @location(3) other: u32 }
        fn load(i: u32) -> V { return V(); }
        fn store(i: u32, v: V) {}
        @compute @workgroup_size(1) fn cs() { store(0, load(1)); }";
    let defaults = Options::new()
        .defaults("tag", 9)
        .defaults("turn", [[1, 2], [3, 4]])
        .defaults("other", 7);
    let [a, b, c, d] = [1.0, 2.0, 3.0, 4.0].map(f32::to_bits);
    let machine = |layout| {
        let options = defaults.clone().load_store("load", "store", layout);
        Machine::new(accepted(wgsl, &[], &options))
    };
    assert_eq!(
        machine(Layout::EMPTY).call("load", 2, &[]),
        [9, a, b, c, d, 7]
    );
    let mut machine = machine(Tagged::LAYOUT);
    machine.bind(0, &counting()[..12]);
    assert_eq!(machine.call("load", 2, &[]), [2, a, b, c, d, 7]);
    machine.run("cs", 0, 0);
    assert_eq!(
        machine.bytes(0),
        [1_u32, 1, 2].map(u32::to_le_bytes).concat()
    );
}

#[test]
fn a_value_that_does_not_suit_its_input_is_refused() {
    let check = |ty: &str, value: DefaultValue, words: &[&str]| {
        refused(
            &shader(ty),
            &[],
            &Options::new().defaults("a", value),
            words,
        );
    };
    check("u32", 1.0.into(), &[":2:", "the float 1.0", "`u32`"]);
    check("u32", (-1).into(), &["-1", "cannot hold"]);
    check("i32", u32::MAX.into(), &["cannot hold"]);
    check("f32", f32::NAN.into(), &["cannot hold"]);
    check("f32", 1e39.into(), &["cannot hold"]);
    check("f16", 70000.into(), &["cannot hold"]);
    check("vec4f", [1, 1, 1].into(), &["has 3 numbers", "has 4"]);
}

#[test]
fn a_default_that_cannot_be_meant_is_refused() {
    let wgsl = shader("u32");
    let a = Options::new().defaults("a", 1);
    refused(
        &wgsl,
        &[],
        &a.clone().defaults("other", 1),
        &["`other`", "no such"],
    );
    refused(&wgsl, &[], &a.clone().defaults("a", 2), &["twice"]);

    let native = a.fetch(Fetch::Native);
    accepted(&wgsl, &[WORDS], &native);
    refused(&wgsl, &[], &native, &["`fetch = native` cannot"]);

    let misplaced = crate::outcome::vertex_shader(&["@location(1) tag: u32"]);
    let options = Options::new().defaults("tag", 1);
    refused(
        &misplaced,
        &[Tagged::LAYOUT],
        &options,
        &["`Tagged::tag` is at location 0"],
    );
}
