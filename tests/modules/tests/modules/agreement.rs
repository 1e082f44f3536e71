//! The macro, the build script and `compile` give one result.

use std::fs;

use modules_tests::{COUNTS, Vertex, built, expanded};
use vertex_pull::{Attribute, Format, Layout, Options, StepMode, VertexLayout, compile};

use crate::options;

const CORNER: Layout = Layout::single(Format::Float32x2);

/// At the offsets that WGSL gives the members, since a storage buffer holds this struct too.
const TILE: Layout = Layout::new(
    32,
    StepMode::Instance,
    &[
        Attribute::new(1, Format::Uint32, 0),
        Attribute::new(2, Format::Float32x3, 16),
        Attribute::new(3, Format::Float32, 28),
    ],
);

/// As tight as fixed-function fetch allows.
const POINT: Layout = Layout::new(
    20,
    StepMode::Vertex,
    &[
        Attribute::new(0, Format::Float16, 0),
        Attribute::new(1, Format::Float16x4, 4),
        Attribute::new(2, Format::Sint32x2, 12),
    ],
);

macro_rules! cases {
    ($($name:ident: $shared:expr, $buffers:expr;)*) => {
        [$((stringify!($name), &$shared[..], &$buffers[..], built::$name::SHADER, expanded::$name::SHADER)),*]
    };
}

#[test]
fn on_every_test_shader() {
    let alone = [""; 0];
    let scene = ["camera", "object"];
    let none = [Layout::EMPTY; 0];
    let vertex = [Vertex::LAYOUT];
    let placed = [Layout::pool(&[CORNER]), CORNER.at_location(1).placed()];
    let cases = cases! {
        accessors: alone, none;
        camera: alone, none;
        forest: alone, placed;
        lit: scene, vertex;
        names: alone, none;
        options: alone, [POINT];
        paint: alone, none;
        shadow: scene, vertex;
        shapes: alone, none;
        tiles: alone, [CORNER, TILE];
    };
    for (name, shared, buffers, built, expanded) in cases {
        let read = |file| fs::read_to_string(format!("shaders/{file}.wgsl")).unwrap();
        let wgsl: String = shared.iter().chain([&name]).map(read).collect();
        let mut options = options::of(name);
        if name == "accessors" {
            options = (options.load("load_rest", Vertex::LAYOUT))
                .store("store_moved", Vertex::LAYOUT)
                .load_store("load_count", "store_count", COUNTS);
        }
        let compiled = compile(&wgsl, buffers, &options).unwrap();
        // Shaders are equal in their text, their layouts and their reflection.
        assert_eq!(built, expanded, "{name}");
        assert_eq!(built, compiled.shader(), "{name}");
    }
}

#[test]
fn a_layout_in_a_build_scripts_options_is_written_out_whole() {
    let built = built::joints::SHADER;
    let wgsl = fs::read_to_string("shaders/joints.wgsl").unwrap();
    let compiled = compile(&wgsl, &[], &options::of("joints")).unwrap();
    assert_eq!(built, compiled.shader());

    // Equal layouts may differ in their names, but `Debug` shows every field.
    let written = vertex_pull::__private::layouts(&built)[0];
    let original = options::Joint::LAYOUT;
    assert_eq!(format!("{written:?}"), format!("{original:?}"));

    let crossed = "struct Joint { @location(0) parent: f32, @location(1) scale: u32 }
        fn at(index: u32) -> Joint { return Joint(); }";
    let error = compile(crossed, &[], &Options::new().load("at", written)).unwrap_err();
    let fault = "is fed by `Joint::scale`, while `Joint::parent` is at location 1";
    assert!(error.to_string().contains(fault), "{error}");
}

#[test]
fn on_every_shader_of_the_corpus() {
    let mut built = modules_tests::corpus::ALL.iter();
    assert!(built.len() >= corpus::shaders().len() && built.len() > 0);
    for shader in corpus::shaders() {
        for (options, layouts) in options::of_corpus(shader) {
            let compiled = compile(&shader.wgsl, &layouts, &options).unwrap();
            // No `assert_eq`: the text is not ours to put in a log.
            assert!(built.next() == Some(&compiled.shader()), "{}", shader.name);
        }
    }
    assert_eq!(built.len(), 0);
}
