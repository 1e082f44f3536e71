//! Accessors: which attribute each member gets, and what is refused.

use vertex_pull::reflect::{BufferKind, Meaning, Resource, Role, Stages};
use vertex_pull::{Attribute, Fetch, Format, Layout, Options, StepMode, VertexLayout, compile};

use crate::addressing::counting;
use crate::machine::Machine;
use crate::outcome::{POSITION, accepted, assert_says, refusal, refused};

const WORDS: Layout<'_> = Layout::single(Format::Uint32);

#[derive(VertexLayout)]
#[repr(C)]
struct Record {
    id: u32,
    model: [[f32; 2]; 3],
    tag: u32,
}

/// A compute shader that loads the struct with these members through `load`, on line 2.
fn loader(members: &str) -> String {
    format!(
        "struct V {{ {members} }}
        fn load(i: u32) -> V {{ return V(); }}
        @compute @workgroup_size(1) fn cs() {{ _ = load(0); }}"
    )
}

fn record(members: &str) -> Vec<u32> {
    let options = Options::new().load("load", Record::LAYOUT);
    let mut machine = Machine::new(compile(&loader(members), &[], &options).unwrap());
    machine.bind(0, &counting());
    machine.call("load", 1, &[])
}

#[test]
fn members_match_by_location_or_else_by_name() {
    assert_eq!(
        record("tag: u32, model: mat3x2f, id: u32"),
        [15, 9, 10, 11, 12, 13, 14, 8]
    );
    assert_eq!(
        record("@location(4) x: u32, @location(2) y: vec2f, id: u32"),
        [15, 11, 12, 8]
    );
    assert_eq!(record("@builtin(vertex_index) v: u32, tag: u32"), [0, 15]);
}

#[test]
fn a_member_without_exactly_one_attribute_is_refused() {
    let get = |layout: Layout<'_>| Options::new().load("load", layout);
    let listed = "has `Record::id`, `Record::model[0]`, `Record::model[1]`, `Record::model[2]`, \
                  `Record::tag`\n";
    for members in ["other: u32", "model: vec2f", "@location(5) a: u32"] {
        refused(
            &loader(members),
            &[],
            &get(Record::LAYOUT),
            &[":1:", "matches no attribute", listed],
        );
    }
    refused(
        &loader("model: mat4x2f"),
        &[],
        &get(Record::LAYOUT),
        &["column `model[3]: vec2<f32>`"],
    );
    refused(
        &loader("a: u32"),
        &[],
        &get(Layout::EMPTY),
        &["member `a: u32`", "has none\n"],
    );
    let message = refusal(&loader("id: mat2x2f"), &[], &get(Record::LAYOUT));
    assert_eq!(
        message.matches("matches no attribute").count(),
        2,
        "{message}"
    );

    let named_a = |location| Attribute::new(location, Format::Uint32, 0).with_name("a");
    refused(
        &loader("a: u32"),
        &[],
        &get(Layout::new(4, StepMode::Vertex, &[named_a(2), named_a(5)])),
        &["matches both", "at locations 2 and 5", "rename a field"],
    );
    let twins = get(Layout::new(4, StepMode::Vertex, &[named_a(0); 2]));
    refused(
        &loader("@location(0) b: u32"),
        &[],
        &twins,
        &["matches both", "help: move one"],
    );
    let bare = "fn load(i: u32) -> u32 { return 0; }";
    refused(
        bare,
        &[],
        &twins,
        &["the accessor's `u32` matches both", "help: use a struct"],
    );
}

#[test]
fn members_are_checked_as_inputs_are() {
    let get = Options::new().load("load", Record::LAYOUT);
    refused(
        &loader("id: f32"),
        &[],
        &get,
        &["member `id: f32` needs a float format"],
    );
    refused(
        &loader("@location(0) tag: u32"),
        &[],
        &get,
        &["is fed by `Record::id`, while `Record::tag`"],
    );
    refused(
        &loader("id: bool"),
        &[],
        &get,
        &[":1: `id` has a type that no vertex format"],
    );
    refused(
        "fn load(i: u32) -> bool { return true; }",
        &[],
        &get,
        &["the accessor's value has a type"],
    );
    refused(
        &loader("id: vec2u"),
        &[],
        &get.exact_widths(true),
        &["has 2 components"],
    );
}

#[test]
fn an_octahedral_store_needs_a_whole_vector() {
    let oct = Layout::single(Format::Oct16);
    let put = |ty| format!("fn put(i: u32, v: {ty}) {{}}");
    refused(
        &put("vec2f"),
        &[],
        &Options::new().store("put", oct),
        &["oct16", "`vec3<f32>`"],
    );
    accepted(&put("vec3f"), &[], &Options::new().store("put", oct));
    accepted(
        "fn load(i: u32) -> vec2f { return vec2f(); }",
        &[],
        &Options::new().load("load", oct),
    );
}

#[test]
fn a_placeholder_must_exist_once_and_have_the_signature() {
    let get = Options::new().load("load", WORDS);
    let put = Options::new().store("put", WORDS);
    refused(
        "const c = 1;",
        &[],
        &get,
        &["no function `load`", "`fn load(i: u32) -> Vertex"],
    );
    refused(
        "const c = 1;",
        &[],
        &put,
        &["`fn put(i: u32, v: Vertex) {}`"],
    );
    refused("fn lead() {}", &[], &get, &["\nhelp: did you mean `lead`?"]);
    for wgsl in [
        "fn load(i: i32) -> u32 { return 0; }",
        "fn load(i: u32) {}",
        "fn load(i: u32, v: u32) {}",
    ] {
        refused(
            wgsl,
            &[],
            &get,
            &[":1: `load` does not have the signature of a load"],
        );
    }
    for wgsl in [
        "fn put(i: i32, v: u32) {}",
        "fn put(i: u32, v: u32) -> u32 { return 0; }",
    ] {
        refused(wgsl, &[], &put, &["signature of a store"]);
    }
    let twice = get.load("load", WORDS);
    refused(
        "fn load(i: u32) -> u32 { return 0; }",
        &[],
        &twice,
        &["`load` is named as an accessor twice"],
    );
}

const RENDER: &str = "
    fn load(i: u32) -> u32 { // kept
        return 0;
    }
    fn put(index: u32, value: u32) {}
    fn late(i: u32) -> u32 { return 0; }
    @fragment fn fs() { put(1, late(2) + load(3)); }";

fn render() -> String {
    format!(
        "{RENDER}\n@vertex fn vs(@location(0) a: u32) -> {POSITION} {{ return vec4f(f32(load(a))); }}"
    )
}

#[test]
fn buffers_follow_the_vertex_buffers_and_are_visible_where_they_are_called() {
    for fetch in [Fetch::Storage, Fetch::Texture, Fetch::Native] {
        let options = Options::new().fetch(fetch).base_offsets(true);
        let options = options.load("load", WORDS).load_store("late", "put", WORDS);
        let mut machine = Machine::new(compile(&render(), &[WORDS], &options).unwrap());
        let shader = machine.shader();
        assert!(shader.source().lines().nth(1).unwrap().ends_with("// kept"));
        let [.., read, written, parameters] = shader.entries() else {
            panic!("{shader:?}")
        };
        let both = Stages::VERTEX | Stages::FRAGMENT;
        assert_eq!((read.role(), read.visibility()), (Role::Buffer(1), both));
        assert_eq!(
            matches!(read.resource(), Resource::Texture { .. }),
            fetch == Fetch::Texture
        );
        assert_eq!(
            (written.role(), written.visibility()),
            (Role::Buffer(2), Stages::FRAGMENT)
        );
        assert!(matches!(
            written.resource(),
            Resource::Buffer {
                kind: BufferKind::Storage,
                ..
            }
        ));
        assert_eq!(parameters.visibility(), both);

        machine.bind(1, &counting());
        machine.bind(2, &counting());
        machine.parameters(|meaning| {
            if meaning == Meaning::BaseOffset(1) {
                40
            } else {
                4
            }
        });
        machine.run("fs", 0, 0);
        // Word 1 + 1 becomes word 1 + 2 of its own buffer, plus word 10 + 3 of the other.
        assert_eq!(machine.bytes(2)[8], 16);
    }
}

#[test]
fn the_vertex_stage_cannot_use_a_buffer_that_is_stored_to() {
    let message = refusal(
        &render(),
        &[WORDS],
        &Options::new().load_store("load", "put", WORDS),
    );
    assert_says(&message, &[":2: `load` is called from the vertex stage"]);
}

#[test]
fn a_struct_has_at_most_256_members_to_match() {
    // Nothing validates the locations of a struct that no entry point takes, so all may be 0.
    let members = |count| {
        (0..count)
            .map(|i| format!("@location(0) m{i}: u32"))
            .collect::<Vec<_>>()
    };
    let get = Options::new().load("load", WORDS);
    accepted(&loader(&members(256).join(",")), &[], &get);
    refused(
        &loader(&members(257).join(",")),
        &[],
        &get,
        &["more than 256 members"],
    );
}
