//! Where the added bindings go.

use vertex_pull::reflect::{BufferKind, Resource, Role, Stages};
use vertex_pull::{Attribute, Fetch, Format, Layout, Options, StepMode};

use crate::outcome::{accepted, faults, refusal, refused, vertex_shader};

const WORDS: Layout<'_> = Layout::single(Format::Uint32);
const TWO: [Layout<'_>; 2] = [WORDS, WORDS.at_location(1)];

/// A shader with an unused uniform at each place, one to a line from line 4.
fn taking(places: &[(u32, u32)]) -> String {
    let declare =
        |(g, b): &(u32, u32)| format!("@group({g}) @binding({b}) var<uniform> u{g}_{b}: f32;\n");
    vertex_shader(&["@location(0) a: u32"])
        + &places.iter().map(declare).collect::<Vec<_>>().concat()
}

/// The places of two buffers and the parameters.
fn places(taken: &[(u32, u32)], options: Options) -> [(u32, u32); 3] {
    let compiled = accepted(&taking(taken), &TWO, &options.base_offsets(true));
    [Role::Buffer(0), Role::Buffer(1), Role::Parameters].map(|role| {
        let entry = compiled
            .shader()
            .entries()
            .iter()
            .find(|e| e.role() == role)
            .unwrap();
        (entry.group(), entry.binding())
    })
}

#[test]
fn the_default_is_the_next_group_or_else_a_free_lower_one() {
    assert_eq!(places(&[], Options::new()), [(0, 0), (0, 1), (0, 2)]);
    assert_eq!(places(&[(2, 5)], Options::new()), [(3, 0), (3, 1), (3, 2)]);
    assert_eq!(places(&[(0, 0), (3, 0)], Options::new())[0], (1, 0));
    assert_eq!(places(&[(7, 0)], Options::new())[0], (0, 0));
}

#[test]
fn options_move_them() {
    assert_eq!(
        places(&[(0, 4), (1, 9)], Options::new().group(0)),
        [(0, 5), (0, 6), (0, 7)]
    );
    assert_eq!(
        places(&[(0, 4)], Options::new().group(0).binding(1)),
        [(0, 1), (0, 2), (0, 3)]
    );
    assert_eq!(
        places(&[(0, 4)], Options::new().params(0, 9)),
        [(1, 0), (1, 1), (0, 9)]
    );
}

#[test]
fn with_no_free_group_one_error_asks_for_one_if_anything_is_added() {
    let wgsl = taking(&[(0, 0), (1, 0), (2, 0), (3, 0)]);
    refused(
        &wgsl,
        &TWO,
        &Options::new().base_offsets(true),
        &["all 4 bind groups", "`group = 0`"],
    );
    accepted(
        &wgsl,
        &TWO,
        &Options::new().base_offsets(true).fetch(Fetch::Native),
    );
}

#[test]
fn a_clash_names_both_sides() {
    let wgsl = taking(&[(0, 1)]);
    let at_0 = Options::new().group(0).binding(0);
    refused(
        &wgsl,
        &TWO,
        &at_0,
        &[":4: `u0_1` is at group 0, binding 1, where buffer 1 would go"],
    );
    accepted(&wgsl, &[WORDS, Layout::EMPTY], &at_0);
    refused(
        &wgsl,
        &[WORDS],
        &at_0.clone().base_offsets(true),
        &["`u0_1`", "where the parameters would go"],
    );
    refused(
        &wgsl,
        &TWO,
        &Options::new().base_offsets(true).params(1, 1),
        &["where buffer 1 goes"],
    );
    assert_eq!(
        faults(&refusal(&taking(&[(0, 0), (0, 1)]), &TWO, &at_0)).len(),
        2
    );
}

#[test]
fn with_no_free_group_params_finds_room_for_the_parameters_but_not_for_buffers() {
    let wgsl = taking(&[(0, 0), (1, 0), (2, 0), (3, 0)]);
    let options = Options::new().base_offsets(true).params(0, 9);
    refused(&wgsl, &TWO, &options, &["uses all 4 bind groups"]);
}

#[test]
fn the_parameters_keep_out_of_a_group_with_a_binding_array() {
    let wgsl = format!(
        "enable wgpu_binding_array; {} @group(0) @binding(0) var all: binding_array<texture_2d<f32>, 2>;",
        taking(&[])
    );
    refused(
        &wgsl,
        &TWO,
        &Options::new().group(0).base_offsets(true),
        &["`all` is a binding array", "`params`"],
    );
}

#[test]
fn numbers_that_wgsl_cannot_spell_are_refused() {
    let wgsl = taking(&[]);
    refused(
        &wgsl,
        &TWO,
        &Options::new().group(u32::MAX),
        &["`group`", "2147483647"],
    );
    refused(
        &wgsl,
        &TWO,
        &Options::new().binding(u32::MAX),
        &["`binding`"],
    );
    refused(
        &wgsl,
        &TWO,
        &Options::new().params(0, 1 << 31),
        &["`params`"],
    );
}

#[test]
fn every_buffer_with_attributes_has_an_entry_as_large_as_one_element() {
    let short = [Attribute::new(1, Format::Uint8, 8)];
    let buffers = [
        WORDS,
        Layout::EMPTY,
        Layout::new(64, StepMode::Instance, &short),
    ];
    let compiled = accepted(&taking(&[]), &buffers, &Options::new());
    let storage = |min_size| Resource::Buffer {
        kind: BufferKind::ReadOnlyStorage,
        dynamic_offset: false,
        min_size,
    };
    let entries = compiled.shader().entries().iter();
    assert_eq!(
        entries
            .map(|e| (e.binding(), e.role(), e.visibility(), e.resource()))
            .collect::<Vec<_>>(),
        [
            (0, Role::Buffer(0), Stages::VERTEX, storage(4)),
            (2, Role::Buffer(2), Stages::VERTEX, storage(12))
        ]
    );
}
