//! `load(f = slot(n))`: accessors of a buffer that has a slot already.

use vertex_pull::reflect::{Meaning, Stages};
use vertex_pull::{Fetch, Format, Layout, Options, VertexLayout};

use crate::addressing::counting;
use crate::machine::Machine;
use crate::outcome::{POSITION, accepted, refused};

#[derive(VertexLayout)]
#[repr(C)]
struct Vertex {
    a: u32,
    b: u32,
    c: u32,
}

const ACCESSORS: &str = "
    struct Whole { a: u32, b: u32, c: u32 }
    struct Part { c: u32 }
    fn whole(i: u32) -> Whole { return Whole(); }
    fn part(i: u32) -> Part { return Part(); }";

fn drawing() -> String {
    format!(
        "{ACCESSORS} var<private> seen: vec3u;
        @vertex fn vs(@location(1) b: u32) -> {POSITION} {{
            seen = vec3(b, whole(2).a, part(3).c);
            return vec4f();
        }}"
    )
}

#[test]
fn the_fetch_and_the_accessors_read_one_binding() {
    let plain = Options::new().load_slot("whole", 0).load_slot("part", 0);
    for (options, expected) in [
        (plain.clone(), [7, 6, 11]),
        (plain.clone().fetch(Fetch::Texture), [7, 6, 11]),
        (plain.base_offsets(true), [9, 8, 13]),
    ] {
        // An accessor takes the number of an element, so the divisor is only the fetch's.
        let layouts = [Vertex::LAYOUT.with_divisor(2)];
        let mut machine = Machine::new(accepted(&drawing(), &layouts, &options));
        assert!(machine.shader().accessor_buffers().is_empty());
        machine.bind(0, &counting());
        machine.parameters(|meaning| match meaning {
            Meaning::BaseOffset(_) => 8,
            _ => 0,
        });
        machine.run("vs", 5, 0);
        assert_eq!(machine.private("seen"), expected);
    }
}

#[test]
fn the_slot_may_be_that_of_another_accessor_even_under_native_fetch() {
    let options = Options::new()
        .load("whole", Vertex::LAYOUT)
        .load_slot("part", 1);
    let compiled = accepted(&drawing(), &[Vertex::LAYOUT], &options.fetch(Fetch::Native));
    assert_eq!(compiled.shader().entries().len(), 1);
    let mut machine = Machine::new(compiled);
    machine.bind(1, &counting());
    assert_eq!(machine.call("whole", 1, &[]), [3, 4, 5]);
    assert_eq!(machine.call("part", 1, &[]), [5]);
}

#[test]
fn the_stages_that_call_the_accessor_see_the_buffer() {
    let visibility = |entry_points: &str| {
        let options = Options::new().load_slot("part", 0);
        let compiled = accepted(
            &format!("{ACCESSORS}{entry_points}"),
            &[Vertex::LAYOUT],
            &options,
        );
        compiled.shader().entries()[0].visibility()
    };
    let render = format!(
        "@vertex fn vs() -> {POSITION} {{ return vec4f(); }} @fragment fn fs() {{ _ = part(0); }}"
    );
    assert_eq!(visibility(&render), Stages::VERTEX | Stages::FRAGMENT);
    let compute = "@compute @workgroup_size(1) fn cs() { _ = part(0); }";
    assert_eq!(visibility(compute), Stages::COMPUTE);
}

#[test]
fn a_slot_that_the_shader_cannot_index_is_refused() {
    let part = |slot| Options::new().load_slot("part", slot);
    let check = |options, words| refused(&drawing(), &[Vertex::LAYOUT], &options, words);
    check(part(1), &["`slot(1)`", "last slot is 0"]);
    check(part(0).fallback(Fetch::Native), &["`fetch = native`"]);
    check(part(0).load_slot("part", 0), &["twice"]);

    let wgsl = format!("fn put(i: u32, v: u32) {{}} {}", drawing());
    let options = part(1).store("put", Layout::single(Format::Uint32));
    refused(
        &wgsl,
        &[Vertex::LAYOUT],
        &options,
        &["`part`", "a writable buffer"],
    );
}
