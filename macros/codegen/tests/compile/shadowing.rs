//! A module that declares one of WGSL's own names is served rightly, or refused by that name.

use naga::keywords::wgsl::BUILTIN_IDENTIFIERS;
use vertex_pull::{Format, Layout, Options, compile};

use crate::machine::Machine;
use crate::outcome::{accepted, refused, vertex_shader};

#[test]
fn a_name_is_refused_only_if_the_generated_code_uses_it() {
    let wgsl = |name| vertex_shader(&["@location(0) a: f32"]) + &format!("fn {name}() {{}}");
    let (snorm, unorm) = (
        &[Layout::single(Format::Snorm8)],
        &[Layout::single(Format::Unorm8)],
    );
    refused(
        &wgsl("clamp"),
        snorm,
        &Options::new(),
        &[":4:", "hides WGSL's own `clamp`", "Rename"],
    );
    accepted(&wgsl("clamp"), unorm, &Options::new());
}

#[test]
fn a_member_a_comment_or_part_of_a_word_is_no_use_of_a_name() {
    let wgsl = vertex_shader(&[
        "@location(0) step: f32",
        "@location(1) émin: f32",
        "@location(2) min_é: f32",
    ]) + "fn step() {} fn min() {} fn vec2() {} fn unpack2x16unorm() {}";
    let buffers = [0, 1, 2].map(|at| Layout::single(Format::Float32).at_location(at));
    accepted(&wgsl, &buffers, &Options::new());
}

#[test]
fn sweep_every_predeclared_name() {
    let shader = "var<private> seen: f32;
        @vertex fn vs(@location(0) a: f32) -> @builtin(position) vec4f { seen = a; return vec4f(); }";
    for name in BUILTIN_IDENTIFIERS
        .iter()
        .filter(|&&name| !["f32", "vec4f", "private"].contains(&name))
    {
        let wgsl = format!("{shader}\nconst {name} = 1;");
        match compile(&wgsl, &[Layout::single(Format::Oct16)], &Options::new()) {
            Ok(compiled) => {
                let mut machine = Machine::new(compiled);
                machine.bind(0, &[0xFF, 0x7F, 0, 0]);
                machine.run("vs", 0, 0);
                assert_eq!(machine.private("seen"), [1_f32.to_bits()], "{name}");
            }
            Err(error) => assert!(error.to_string().contains(&format!("`{name}`")), "{error}"),
        }
    }
}
