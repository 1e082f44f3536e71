//! The ways in which an entry point may declare and use its inputs.

use gpu_tests::Driver;
use gpu_tests::oracle::Scalar::{F32, I32, U32};
use vertex_pull::Format::{Float32x3, Sint16x2, Uint32, Unorm8x4};
use vertex_pull::{Fetch, Shader};

use crate::scene::{Draw, Mode, Row, Scene, Slot};

const POSITION: Row = Row::Input(0, F32.x(3));
const COLOUR: Row = Row::Input(1, F32.x(4));
const CELL: Row = Row::Input(4, I32.x(2));
const ID: Row = Row::Input(6, U32.x(1));

/// Checks that `text` reports `rows`, under every `fetch` and with the bases given both ways.
#[track_caller]
fn reads(rows: &[Row], text: &str) {
    let buffers = vec![
        Slot::new(16, [(0, Float32x3, 0), (1, Unorm8x4, 12)]),
        Slot::new(8, [(4, Sint16x2, 0), (6, Uint32, 4)])
            .per_instance()
            .at(1, 0),
    ];
    let draws = vec![Draw::new(2, 2), Draw::indexed(&[4, 3], 2).bases(-3, 5)];
    let scene = Scene::written(text, rows.to_vec(), buffers, draws);
    let [storage, texture, native] = [Fetch::Storage, Fetch::Texture, Fetch::Native].map(Mode::new);
    let modes = [storage, storage.with_first_index(), texture, native];
    Driver::Vulkan.run(|gpu| scene.check(gpu, &modes));
    Driver::Gl.run(|gpu| scene.check(gpu, &modes[..2]));
}

#[test]
fn loose_parameters() {
    reads(
        &[CELL, POSITION],
        "@vertex fn vs(@location(4) cell: vec2i, @location(0) position: vec3f) -> Seen {
            see_vec2_i32(0, cell);
            see_vec3_f32(1, position);
            return report();
        }",
    );
}

#[test]
fn one_struct_over_two_buffers() {
    reads(
        &[POSITION, ID],
        "struct In { @location(6) id: u32, @location(0) position: vec3f }
        @vertex fn vs(in: In) -> Seen {
            see_vec3_f32(0, in.position);
            see_u32(1, in.id);
            return report();
        }",
    );
}

#[test]
fn structs_and_loose_parameters_mixed() {
    reads(
        &[POSITION, COLOUR, CELL, ID],
        "@vertex fn vs(v: Vertex, @location(6) id: u32, i: Instance, @location(1) colour: vec4f)
            -> Seen {
            see_vec3_f32(0, v.position);
            see_vec4_f32(1, colour);
            see_vec2_i32(2, i.cell);
            see_u32(3, id);
            return report();
        }
        struct Vertex { @location(0) position: vec3f }
        struct Instance { @location(4) @interpolate(flat) cell: vec2i }",
    );
}

#[test]
fn aliases_of_structs_vectors_and_scalars() {
    reads(
        &[POSITION, ID, Row::VertexIndex],
        "alias Real = f32;
        alias Point = vec3<Real>;
        alias Index = u32;
        struct Vertex { @location(0) position: Point }
        alias Corner = Vertex;
        alias In = Corner;
        @vertex fn vs(in: In, @location(6) id: Index, @builtin(vertex_index) n: Index) -> Seen {
            see_vec3_f32(0, in.position);
            see_u32(1, id);
            see_u32(2, n);
            return report();
        }",
    );
}

#[test]
fn locations_that_are_constant_expressions() {
    reads(
        &[COLOUR, CELL, ID],
        "const FIRST = 4;
        const ALL = array(0u, 1u);
        struct In { @location(ALL[1]) colour: vec4f, @location(max(FIRST, 1),) cell: vec2i }
        @vertex fn vs(in: In, @location(select(0, (FIRST << 1) - 0x2, 1 < FIRST)) id: u32) -> Seen {
            see_vec4_f32(0, in.colour);
            see_vec2_i32(1, in.cell);
            see_u32(2, id);
            return report();
        }",
    );
}

#[test]
fn an_input_struct_that_is_also_a_value() {
    reads(
        &[POSITION, ID, Row::InstanceIndex],
        "struct In {
            @location(0) position: vec3f,
            @builtin(instance_index) instance: u32,
            @location(6) @size(16) id: u32,
        }
        var<private> stash: array<In, 2>;
        fn rebuilt(old: In) -> In { return In(old.position, old.instance, old.id); }
        fn show(in: ptr<function, In>) {
            see_vec3_f32(0, in.position);
            see_u32(1, in.id);
            see_u32(2, in.instance);
        }
        @vertex fn vs(in: In) -> Seen {
            stash[1] = rebuilt(in);
            var copy = stash[probe.y + 1];
            show(&copy);
            return report();
        }",
    );
}

#[test]
fn an_input_struct_that_other_entry_points_take() {
    reads(
        &[POSITION, COLOUR],
        "struct In { @location(0) position: vec3f, @location(1) colour: vec4f }
        @vertex fn before(in: In) -> @builtin(position) vec4f { return in.colour; }
        @vertex fn vs(in: In) -> Seen {
            see_vec3_f32(0, in.position);
            see_vec4_f32(1, in.colour);
            return report();
        }
        @vertex fn vs_after(@location(9) other: vec4f) -> @builtin(position) vec4f { return other; }",
    );
}

#[test]
fn loose_builtins_are_reused() {
    reads(
        &[POSITION, ID, Row::VertexIndex, Row::InstanceIndex],
        "@vertex fn vs(
            @builtin(instance_index) instance: u32,
            @location(0) position: vec3f,
            @builtin(vertex_index) vertex: u32,
            @location(6) id: u32,
        ) -> Seen {
            see_vec3_f32(0, position);
            see_u32(1, id);
            see_u32(2, vertex);
            see_u32(3, instance);
            return report();
        }",
    );
}

#[test]
fn builtins_beside_locations_in_a_struct_are_reused() {
    reads(
        &[POSITION, ID, Row::VertexIndex, Row::InstanceIndex],
        "struct Vertex { @location(0) position: vec3f, @builtin(instance_index) instance: u32 }
        struct Instance { @builtin(vertex_index) vertex: u32, @location(6) id: u32 }
        @vertex fn vs(v: Vertex, i: Instance) -> Seen {
            see_vec3_f32(0, v.position);
            see_u32(1, i.id);
            see_u32(2, i.vertex);
            see_u32(3, v.instance);
            return report();
        }",
    );
}

#[test]
fn a_struct_of_builtins_alone_is_reused() {
    reads(
        &[POSITION, ID, Row::VertexIndex, Row::InstanceIndex],
        "struct Indices { @builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32 }
        fn show(indices: Indices) {
            see_u32(2, indices.vertex);
            see_u32(3, indices.instance);
        }
        @vertex fn vs(@location(0) position: vec3f, indices: Indices, @location(6) id: u32) -> Seen {
            see_vec3_f32(0, position);
            see_u32(1, id);
            show(indices);
            return report();
        }",
    );
}

#[test]
fn inputs_and_builtins_that_the_body_never_reads() {
    reads(
        &[COLOUR],
        "struct In { @location(0) position: vec3f, @location(1) colour: vec4f }
        @vertex fn vs(in: In, @location(6) id: u32, @builtin(vertex_index) n: u32) -> Seen {
            see_vec4_f32(0, in.colour);
            return report();
        }",
    );
}

#[test]
fn a_buffer_that_no_input_reads() {
    reads(
        &[ID],
        "@vertex fn vs(@location(6) id: u32) -> Seen { see_u32(0, id); return report(); }",
    );
}

#[test]
fn inner_scopes_shadow_inputs() {
    reads(
        &[ID, Row::VertexIndex],
        "@vertex fn vs(@location(6) id: u32, @builtin(vertex_index) n: u32) -> Seen {
            {
                let kept_id = id;
                let id = n;
                let n = kept_id;
                see_u32(0, n);
                see_u32(1, id);
            }
            return report();
        }",
    );
}

#[test]
fn parameters_named_like_their_types_and_like_builtins() {
    reads(
        &[POSITION, COLOUR, CELL, ID],
        "struct Vertex { @location(0) position: vec3f }
        @vertex fn vs(
            Vertex: Vertex,
            @location(1) vec4f: vec4f,
            @location(4) bitcast: vec2<i32>,
            @location(6) u32: u32,
        ) -> Seen {
            see_vec3_f32(0, Vertex.position);
            see_vec4_f32(1, vec4f);
            see_vec2_i32(2, bitcast);
            see_u32(3, u32);
            return report();
        }",
    );
}

#[test]
fn an_index_builtin_is_added_only_where_a_buffer_needs_it() {
    let builtins = |shader: Shader<'_>| {
        let module = naga::front::wgsl::parse_str(shader.source()).unwrap();
        let entry = module.entry_points.iter().find(|entry| entry.name == "vs");
        let arguments = entry.unwrap().function.arguments.iter();
        arguments
            .map(|argument| argument.binding.clone().unwrap())
            .collect::<Vec<_>>()
    };
    let [vertex, instance] = [naga::BuiltIn::VertexIndex, naga::BuiltIn::InstanceIndex];
    for (row, needed) in [(POSITION, Some(vertex)), (ID, Some(instance)), (CELL, None)] {
        let buffers = vec![
            Slot::new(12, [(0, Float32x3, 0)]),
            Slot::new(4, [(6, Uint32, 0)]).per_instance(),
            Slot::new(0, [(4, Sint16x2, 0)]),
        ];
        let scene = Scene::reading(vec![row], buffers, vec![Draw::new(1, 1)]);
        let compiled = scene.compile(Mode::new(Fetch::Storage)).unwrap();
        let needed = Vec::from_iter(needed.map(naga::Binding::BuiltIn));
        assert_eq!(builtins(compiled.shader()), needed, "for {row:?}");
    }
}
