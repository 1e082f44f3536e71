//! Making a `MeshData`. `runtime/tests` has its stored form.

#![expect(clippy::float_cmp, reason = "the results are exact")]

use bytemuck::{Pod, Zeroable};
use glam::DVec3;
use vertex_pull::MeshErrorKind::{self, Index, Oversized, Value};
use vertex_pull::{
    Attribute, BitField, Format, Layout, MeshData, MeshError, MeshRange, Pack, Packed, StepMode,
    VertexLayout,
};

#[derive(Clone, Copy, Pack)]
struct Ground {
    #[vertex(bits = [8, 4], grid = 0.25)]
    position: [f32; 2],
}

fn ground(positions: &[[f32; 2]]) -> Result<MeshData, MeshError> {
    let vertices = positions.iter().map(|&position| Ground { position });
    MeshData::pack(&vertices.collect::<Vec<_>>(), &[])
}

#[track_caller]
fn assert_refused(result: Result<MeshData, MeshError>, kind: MeshErrorKind, message: &str) {
    let error = result.unwrap_err();
    assert_eq!(error.kind(), kind, "{error}");
    assert!(error.to_string().contains(message), "{error}");
}

#[test]
fn a_mesh_is_packed_on_any_thread_within_its_own_bounds() {
    #[derive(Clone, Copy, Pack)]
    struct Rock {
        #[vertex(bits = 8, range = mesh)]
        flat: f32,
        #[vertex(bits = 2)]
        kind: u8,
        #[vertex(bits = [2, 4], range = mesh)]
        position: [f32; 2],
    }
    let rocks = [[-3.0, 10.0], [3.0, 40.0], [1.5, 20.0]].map(|position| Rock {
        flat: 7.0,
        kind: 3,
        position,
    });
    let worker = std::thread::spawn(move || MeshData::pack(&rocks, &[2, 1, 0]));
    let data = worker.join().unwrap().unwrap();

    assert!(
        data.to_bytes()
            .ends_with(&[0, 0b0101_1011, 0, 0, 2, 0, 1, 0, 0, 0])
    );
    assert_eq!(data.value(2, 0)[0], 7.0);
    assert_eq!(data.value(2, 2), [1.0, 20.0, 0.0, 1.0]);
    assert_eq!(data.bounds(), [[-3.0, 10.0, 0.0], [3.0, 40.0, 0.0]]);
    assert_eq!(data.worst_errors(), [0.0, 0.0, 0.5]);
    assert_eq!(MeshData::from_bytes(&data.to_bytes()), Ok(data));
}

#[test]
fn a_tie_on_a_grid_goes_the_same_way_from_any_origin() {
    for origin in [-0.75, -0.5, -0.25, 0.0] {
        let data = ground(&[[origin; 2], [0.125, 0.375]]).unwrap();
        assert_eq!(data.value(1, 0), [0.0, 0.5, 0.0, 1.0]);
        assert_eq!(data.bounds(), [[origin, origin, 0.0], [0.0, 0.5, 0.0]]);
    }
}

#[test]
fn a_grid_refuses_a_mesh_that_it_cannot_hold() {
    assert_eq!(
        ground(&[[1.0, 1.0], [64.75, 4.75]]).unwrap().worst_errors(),
        [0.0]
    );
    let needs =
        "`position` needs `bits = [9, 4]` to span the mesh in steps of 0.25, and has [8, 4]";
    assert_refused(ground(&[[1.0, 1.0], [65.0, 4.75]]), Value, needs);

    let edge = -536_870_912.0;
    assert_eq!(
        ground(&[[edge, 0.0]]).unwrap().value(0, 0)[0],
        f64::from(edge)
    );
    assert_refused(ground(&[[-edge, 0.0]]), Value, "2³¹ steps of 0.25");
    assert_refused(ground(&[[0.0; 2], [f32::NAN; 2]]), Value, "of vertex 1");
}

#[test]
fn the_worst_errors_are_those_of_the_decoded_values() {
    #[derive(Pack)]
    struct Vertex {
        #[vertex(bits = 9, range = mesh)]
        position: [f64; 3],
        #[vertex(bits = 9, grid = 0.0625)]
        grid: [f64; 3],
        #[vertex(bits = 5, range = -2.0..2.0, clamp)]
        range: [f64; 3],
        #[vertex(format = Float16x3)]
        half: [f64; 3],
        #[vertex(format = Oct8)]
        direction: [f64; 3],
        #[vertex(format = Frame32, through = tangent)]
        normal: [f64; 3],
        tangent: [f64; 4],
    }
    let given = |vertex: u16, attribute: usize| {
        let turn = f64::from(vertex);
        let number = DVec3::new(turn.sin(), (0.7 * turn).cos(), (1.9 * turn).sin()) * 3.0;
        if attribute == 6 {
            number.cross(DVec3::ONE)
        } else {
            number
        }
    };
    let vertex = |vertex| {
        let number = given(vertex, 0).to_array();
        Vertex {
            position: number,
            grid: number,
            range: number,
            half: number,
            direction: number,
            normal: number,
            tangent: given(vertex, 6).extend(1.0).to_array(),
        }
    };
    let data = MeshData::pack(&(0..500).map(vertex).collect::<Vec<_>>(), &[]).unwrap();

    assert_eq!(data.worst_errors().len(), 7);
    for (attribute, &reported) in data.worst_errors().iter().enumerate() {
        let errors = (0..500).map(|vertex: u16| {
            let stored = DVec3::from_slice(&data.value(vertex.into(), attribute));
            let given = given(vertex, attribute);
            match attribute {
                ..4 => (stored - given).abs().max_element(),
                _ => stored.cross(given).length().atan2(stored.dot(given)),
            }
        });
        let ratio = f64::from(reported) / errors.fold(0.0, f64::max);
        assert!((ratio - 1.0).abs() < 1e-5, "{attribute}: {ratio}");
    }
}

#[test]
fn vertices_that_need_no_packing_keep_their_bytes() {
    #[repr(C)]
    #[derive(Clone, Copy, Pod, Zeroable, VertexLayout)]
    struct Vertex {
        id: u32,
        position: [f32; 3],
    }
    let positions = [[1.0, f32::NAN, -2.0], [f32::INFINITY, f32::NAN, 5.0]];
    let vertices = positions.map(|position| Vertex { id: 9, position });
    let data = MeshData::new(&vertices, &[]).unwrap();
    assert!(data.to_bytes().ends_with(bytemuck::bytes_of(&vertices)));
    assert_eq!(data.bounds(), [[1.0, 0.0, -2.0], [1.0, 0.0, 5.0]]);
    assert_refused(MeshData::new(&vertices, &[0, 2]), Index, "position 1 is 2");
    assert_refused(MeshData::new::<Vertex>(&[], &[0]), Index, "are 0..0");

    let packed = MeshData::new(&[Packed::<Ground>::default()], &[]);
    assert_refused(packed, MeshErrorKind::Layout, "`MeshData::pack`");
}

#[test]
fn a_type_must_be_as_large_as_its_stride() {
    #[repr(C)]
    #[derive(Clone, Copy, Pod, Zeroable)]
    struct Padded([f32; 4]);

    impl VertexLayout for Padded {
        const LAYOUT: Layout<'static> = Layout::single(Format::Float32x3);
    }
    // These bytes would also make four vertices of 12.
    let data = MeshData::new(&[Padded([0.0; 4]); 3], &[]);
    assert_refused(
        data,
        MeshErrorKind::Layout,
        "16 bytes, but its layout has a stride of 12",
    );
}

#[test]
fn finished_bytes_need_their_ranges() {
    let encoded =
        |bytes, ranges: &[_]| MeshData::from_encoded(&Packed::<Ground>::LAYOUT, bytes, ranges, &[]);
    let grid = |x| MeshRange::Grid {
        origin: [x, 8, 0, 0],
    };
    let vertex = &[3, 1, 0, 0][..];
    assert_eq!(
        encoded(vertex, &[grid(-4)]).unwrap().bounds(),
        [[-0.25, 2.25, 0.0]; 2]
    );
    assert!(encoded(vertex, &[grid(i32::MAX - 3)]).is_ok());
    assert_refused(encoded(vertex, &[grid(i32::MAX - 2)]), Value, "2³¹ steps");
    assert_refused(encoded(vertex, &[]), Value, "its layout needs 1");
    let span = MeshRange::Span {
        start: [0.0; 4],
        end: [1.0; 4],
    };
    assert_refused(encoded(vertex, &[span]), Value, "Give a `MeshRange::Grid`");
    assert_refused(
        encoded(&vertex[..3], &[grid(0)]),
        MeshErrorKind::Layout,
        "whole vertices",
    );
}

#[test]
fn a_layout_by_hand_is_checked() {
    let byte = Attribute::new(0, Format::Unorm8, 0);
    let tangent = Attribute::packed(1, BitField::FRAME32_TANGENT, 0);
    let cases: [(&[Attribute], &str); 5] = [
        (&[], "0 attributes"),
        (
            &[Attribute::new(0, Format::Float32x2, 0)],
            "past the stride",
        ),
        (
            &[Attribute::packed(0, BitField::unsigned(&[0]), 0)],
            "1 to 32 bits",
        ),
        (&[byte, tangent], "share bits"),
        (&[tangent], "List the normal before"),
    ];
    let made = |layout, count| MeshData::from_values(&layout, count, |_, _| [2.0; 4], &[]);
    for (attributes, message) in cases {
        let layout = Layout::new(4, StepMode::Vertex, attributes);
        assert_refused(made(layout, 1), MeshErrorKind::Layout, message);
    }
    let layout = Layout::single(Format::Unorm8);
    assert_refused(
        made(layout.with_divisor(3), 1),
        MeshErrorKind::Layout,
        "for each vertex",
    );
    assert_refused(
        made(layout, 1),
        Value,
        "location 0 of vertex 0 has the number 2",
    );
    assert_refused(made(layout, usize::MAX), Oversized, "Split the mesh");
}
