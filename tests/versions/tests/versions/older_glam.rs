//! The types of glam 0.33, which is this crate's `glam`.

use glam::{Mat3, Mat3A, U16Vec2, Vec3, Vec3A, vec3};
use vertex_pull::{Format, Pack, Packed, VertexLayout, pull_shader};

#[test]
fn its_types_are_fields_of_a_vertex() {
    #[repr(C)]
    #[derive(VertexLayout)]
    struct Vertex {
        position: Vec3A,
        turn: Mat3A,
        tile: U16Vec2,
    }

    let layout = Vertex::LAYOUT;
    let attributes = (0..layout.len()).map(|index| layout.attribute(index));
    let found: Vec<_> = attributes.map(|it| (it.offset(), it.format())).collect();
    let vectors = [0, 16, 32, 48].map(|offset| (offset, Format::Float32x3));
    assert_eq!(found, [&vectors[..], &[(64, Format::Uint16x2)]].concat());
}

#[test]
fn its_types_are_packed() {
    #[derive(Clone, Copy, Pack)]
    struct Vertex {
        #[vertex(bits = 8, range = 0.0..=255.0)]
        position: Vec3,
    }

    let position = vec3(1.0, 2.0, 255.0);
    let packed = Packed::try_new(Vertex { position }).unwrap();
    assert_eq!(bytemuck::bytes_of(&packed), [1, 2, 255, 0]);
    assert!(packed.unpack().position.abs_diff_eq(position, 1e-4));
}

#[test]
fn its_types_are_members_of_a_generated_struct() {
    pull_shader!(mod turned = source = "
        struct Object { turn: mat3x3f }
        @group(0) @binding(0) var<uniform> object: Object;
        @vertex fn vs() -> @builtin(position) vec4f { return vec4(object.turn[0], 1); }
    ", types = glam);

    let turn = Mat3::from_diagonal(vec3(1.0, 2.0, 3.0));
    let stored = [1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 3, 0_u8].map(f32::from);
    let object = turned::Object { turn };
    assert_eq!(object.to_bytes(), bytemuck::bytes_of(&stored));
}
