//! The uniform of parameters: its order, its size, and when it exists.

use vertex_pull::reflect::Meaning::{BaseOffset, FirstInstance, FirstVertex, Levels, Samples};
use vertex_pull::reflect::{BufferKind, Resource, Role, Stages};
use vertex_pull::{Fetch, Format, Layout, Options};

use crate::outcome::{accepted, validated, vertex_shader};

const WORDS: Layout<'_> = Layout::single(Format::Uint32);

fn all() -> Options {
    Options::new()
        .first_index(true)
        .base_offsets(true)
        .texture_builtins(true)
}

#[test]
fn members_are_indices_then_offsets_then_textures_by_group_and_binding() {
    let wgsl = vertex_shader(&["@location(1) a: u32"])
        + "@group(1) @binding(0) var late: texture_cube<f32>;
        @group(0) @binding(9) var multi: texture_depth_multisampled_2d;
        @group(0) @binding(3) var early: texture_3d<u32>;
        @fragment fn fs() { _ = textureNumLevels(late) + textureNumSamples(multi) + textureNumLevels(early); }";
    let compiled = accepted(&wgsl, &[WORDS, WORDS.at_location(1)], &all());
    let shader = compiled.shader();
    let parameters = shader.parameters().unwrap();
    let members = parameters.members().iter();
    assert_eq!(
        members
            .map(|m| (m.offset(), m.meaning(), m.is_read(), m.texture()))
            .collect::<Vec<_>>(),
        [
            (0, FirstVertex, true, None),
            (4, FirstInstance, false, None),
            (8, BaseOffset(0), false, None),
            (12, BaseOffset(1), true, None),
            (
                16,
                Levels {
                    group: 0,
                    binding: 3
                },
                true,
                Some("early")
            ),
            (
                20,
                Samples {
                    group: 0,
                    binding: 9
                },
                true,
                Some("multi")
            ),
            (
                24,
                Levels {
                    group: 1,
                    binding: 0
                },
                true,
                Some("late")
            ),
        ]
    );
    assert_eq!(
        (parameters.group(), parameters.binding(), parameters.size()),
        (2, 2, 32)
    );
    let entry = shader.entries().last().unwrap();
    let uniform = Resource::Buffer {
        kind: BufferKind::Uniform,
        dynamic_offset: true,
        min_size: 32,
    };
    assert_eq!(
        (entry.role(), entry.resource()),
        (Role::Parameters, uniform)
    );
    assert_eq!(entry.visibility(), Stages::VERTEX | Stages::FRAGMENT);
}

#[test]
fn the_struct_is_padded_to_16_bytes_with_real_members() {
    let wgsl = vertex_shader(&["@location(0) a: u32"]);
    for (slots, members) in [(1, 4), (4, 4), (5, 8)] {
        let buffers: Vec<_> = (0..slots).map(|at| WORDS.at_location(at)).collect();
        let compiled = accepted(&wgsl, &buffers, &Options::new().base_offsets(true));
        let module = validated(compiled.shader().source());
        let mut globals = module.global_variables.iter().map(|(_, global)| global);
        let uniform = globals
            .find(|g| g.space == naga::AddressSpace::Uniform)
            .unwrap();
        assert!(matches!(
            &module.types[uniform.ty].inner,
            naga::TypeInner::Struct { members: all, span, .. } if all.len() == members && *span as usize == 4 * members
        ));
    }
}

#[test]
fn there_is_no_uniform_if_nothing_reads_it() {
    let wgsl = vertex_shader(&["@location(0) a: u32"]);
    let native = Options::new().base_offsets(true).fetch(Fetch::Native);
    for (wgsl, options) in [(wgsl.replace("_ = array(a);", ""), all()), (wgsl, native)] {
        let compiled = accepted(&wgsl, &[WORDS], &options);
        assert_eq!(compiled.shader().parameters(), None);
        assert!(
            validated(compiled.shader().source())
                .global_variables
                .is_empty()
        );
    }
}

#[test]
fn an_index_that_nothing_uses_is_not_read() {
    let wgsl = vertex_shader(&["@builtin(instance_index) i: u32"]);
    let compiled = accepted(&wgsl, &[], &all());
    let members = compiled.shader().parameters().unwrap().members();
    assert_eq!([members[0].is_read(), members[1].is_read()], [false, true]);
}

#[test]
fn an_accessor_that_the_pipeline_never_calls_reads_no_offset() {
    let wgsl = vertex_shader(&[]) + "fn load(i: u32) -> u32 { return 0; }";
    let compiled = accepted(&wgsl, &[], &all().load("load", WORDS));
    assert_eq!(compiled.shader().parameters(), None);
}
