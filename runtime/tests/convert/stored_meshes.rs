//! The files of `MeshData`. Those in `meshes/` were written from the manual's tables, without this
//! library. Never change them, or what they are expected to hold.

use vertex_pull_runtime::MeshErrorKind::{Cut, Damaged, Newer, NotAMesh, Oversized};
use vertex_pull_runtime::{Attribute, BitField, Format, Layout, MeshData, MeshErrorKind, StepMode};

const PLAIN: &[u8] = include_bytes!("../meshes/plain-v1.mesh");
const PACKED: &[u8] = include_bytes!("../meshes/packed-v1.mesh");
const EMPTY: &[u8] = include_bytes!("../meshes/empty-v1.mesh");

const EVERY_KIND: [Attribute; 9] = [
    Attribute::packed(0, BitField::grid(&[10, 10, 12], 0.25), 0).with_name("position"),
    Attribute::packed(1, BitField::FRAME32_NORMAL, 32).with_name("normal"),
    Attribute::packed(2, BitField::FRAME32_TANGENT, 32).with_name("tangent"),
    Attribute::packed(3, BitField::mesh_range(&[4, 4]), 64).with_name("uv"),
    Attribute::packed(4, BitField::signed(&[5]), 72).with_name("lean"),
    Attribute::packed(5, BitField::unsigned(&[3]), 77).with_name("side"),
    Attribute::packed(6, BitField::range_inclusive(&[2], 0.0..=3.0), 80).with_name("light"),
    Attribute::packed(7, BitField::range(&[2], 0.0..1.0), 82).with_name("age"),
    Attribute::packed(9, BitField::format(Format::Float16), 84).with_name("sway"),
];

/// Of each attribute of [`PACKED`], in both vertices.
const VALUES: [[&[f64]; 2]; 9] = [
    [&[-1.0, 250_255.75, 0.0], &[0.0, 250_000.0, 1023.75]],
    [&[0.0, 0.0, 1.0], &[0.0, 0.0, 1.0]],
    [&[1.0, 0.0, 0.0, 1.0], &[0.0, 1.0, 0.0, -1.0]],
    [&[1.0, 40.0], &[16.0, 10.0]],
    [&[-16.0], &[15.0]],
    [&[7.0], &[0.0]],
    [&[3.0], &[1.0]],
    [&[0.75], &[0.25]],
    [&[1.0], &[-2.5]],
];

fn value(vertex: usize, attribute: usize) -> [f64; 4] {
    let numbers = VALUES[attribute][vertex];
    let mut value = [0.0, 0.0, 0.0, 1.0];
    value[..numbers.len()].copy_from_slice(numbers);
    value
}

/// `file` with `bytes` at `at`, and with the size and the checksums that a writer would give it.
fn rewritten(file: &[u8], at: usize, bytes: &[u8]) -> Vec<u8> {
    let mut file = file.to_vec();
    file.resize(file.len().max(at + bytes.len()), 0);
    file[at..at + bytes.len()].copy_from_slice(bytes);
    let size = u32::try_from(file.len() - 24).unwrap();
    file[12..16].copy_from_slice(&size.to_le_bytes());
    let of_body = crc32fast::hash(&file[24..]);
    file[16..20].copy_from_slice(&of_body.to_le_bytes());
    let of_header = crc32fast::hash(&file[..20]);
    file[20..24].copy_from_slice(&of_header.to_le_bytes());
    file
}

fn kind(bytes: &[u8]) -> MeshErrorKind {
    MeshData::from_bytes(bytes).unwrap_err().kind()
}

#[test]
fn files_of_version_1_open() {
    let plain = MeshData::from_bytes(PLAIN).unwrap();
    let attributes = [
        Attribute::new(0, Format::Float32x3, 0),
        Attribute::new(1, Format::Unorm8x4, 12),
    ];
    assert_eq!(
        plain.layout(),
        Layout::new(16, StepMode::Vertex, &attributes)
    );
    assert!(plain.indices().eq([0, 2, 1]));
    assert_eq!(plain.bounds(), [[-1.0, 0.0, 0.0], [2.0, 3.0, 0.5]]);
    assert_eq!(plain.value(1, 0), [2.0, 0.0, 0.5, 1.0]);
    assert_eq!(plain.value(2, 1), [0.0, 0.0, 1.0, 0.0]);

    let packed = MeshData::from_bytes(PACKED).unwrap();
    assert_eq!(
        packed.layout(),
        Layout::new(13, StepMode::Vertex, &EVERY_KIND)
    );
    assert_eq!((packed.vertex_count(), packed.index_count()), (2, 0));
    assert_eq!(packed.worst_errors()[..2], [0.125, 0.0]);
    for attribute in 0..VALUES.len() {
        for vertex in 0..2 {
            assert_eq!(packed.value(vertex, attribute), value(vertex, attribute));
        }
    }

    assert_eq!(MeshData::from_bytes(EMPTY).unwrap().vertex_count(), 0);
}

#[test]
fn meshes_are_written_as_the_manual_says() {
    let layout = Layout::new(13, StepMode::Vertex, &EVERY_KIND);
    let half_a_step_off = |vertex, attribute| match (vertex, attribute) {
        (1, 0) => [0.125, 250_000.0, 1023.75, 1.0],
        _ => value(vertex, attribute),
    };
    let packed = MeshData::from_values(&layout, 2, half_a_step_off, &[]).unwrap();
    assert_eq!(packed.to_bytes(), PACKED);

    let attributes =
        [Attribute::packed(0, BitField::mesh_range(&[11, 10, 11]), 0).with_name("position")];
    let empty = MeshData::from_values(
        &Layout::new(4, StepMode::Vertex, &attributes),
        0,
        value,
        &[],
    );
    assert_eq!(empty.unwrap().to_bytes(), EMPTY);

    assert_eq!(MeshData::from_bytes(PLAIN).unwrap().to_bytes(), PLAIN);
}

#[test]
fn every_format_is_read_back() {
    for &format in Format::ALL {
        let vertex = &[7; 32][..format.size() as usize];
        let data = MeshData::from_encoded(&Layout::single(format), vertex, &[], &[0]).unwrap();
        assert_eq!(MeshData::from_bytes(&data.to_bytes()), Ok(data));
    }
}

#[test]
fn indices_take_16_bits_up_to_65_536_vertices() {
    let layout = Layout::single(Format::Uint8);
    let cases: [(u32, &[u8]); 2] = [
        (65_535, &[9, 1, 0, 255, 255]),
        (65_536, &[9, 1, 0, 0, 0, 0, 0, 1, 0]),
    ];
    for (last, tail) in cases {
        let data = MeshData::from_encoded(&layout, &vec![9; last as usize + 1], &[], &[1, last]);
        let file = data.unwrap().to_bytes();
        assert!(file.ends_with(tail));
        assert!(MeshData::from_bytes(&file).unwrap().indices().eq([1, last]));
    }
}

#[test]
fn every_cut_and_every_changed_bit_is_told_apart() {
    for file in [PLAIN, PACKED, EMPTY] {
        for at in 0..file.len() {
            assert_eq!(kind(&file[..at]), Cut);
            for bit in 0..8 {
                let mut changed = file.to_vec();
                changed[at] ^= 1 << bit;
                assert_eq!(kind(&changed), if at < 8 { NotAMesh } else { Damaged });
            }
        }
        assert_eq!(kind(&[file, &[0]].concat()), Oversized);
    }
}

#[test]
fn right_checksums_do_not_excuse_wrong_contents() {
    let most = &u32::MAX.to_le_bytes()[..];
    let nan = &f32::NAN.to_le_bytes()[..];
    let origin = PACKED.len() - 2 * 13 - 48;
    let cases = [
        (PLAIN, 8, &[2][..], Newer, "it has version 2"),
        (PLAIN, 72, &[8], Newer, "the kind 8"),
        (PLAIN, 90, b"\n", Newer, "the format `\\nloat32x3`"),
        (PLAIN, 24, most, Damaged, "4294967295 vertices"),
        (PLAIN, 26, &[255], Damaged, "more bytes than it has"),
        (PLAIN, 28, most, Damaged, "4294967295 indices"),
        (PLAIN, 32, &[0], Damaged, "past the stride of 0"),
        (PLAIN, 36, most, Damaged, "4294967295 attributes"),
        (PLAIN, 36, &[0], Damaged, "0 attributes"),
        (PLAIN, 40, nan, Damaged, "its bounds"),
        (PLAIN, 64, most, Damaged, "past location 255"),
        (PLAIN, 76, &[1], Damaged, "disagree"),
        (PLAIN, 99, nan, Damaged, "the error NaN"),
        (PLAIN, 105, &[255], Damaged, "not UTF-8"),
        (PLAIN, PLAIN.len() - 2, &[3], Damaged, "position 2 is 3"),
        (PLAIN, PLAIN.len(), &[0], Damaged, "goes on"),
        (PACKED, 76, &[33], Damaged, "1 to 32 bits"),
        (PACKED, 80, &[1], Damaged, "not a power of two"),
        (PACKED, origin, &[252, 255, 255, 127], Damaged, "2³¹ steps"),
        (PACKED, origin + 16, nan, Damaged, "finite numbers"),
    ];
    for (file, at, bytes, kind, message) in cases {
        let error = MeshData::from_bytes(&rewritten(file, at, bytes)).unwrap_err();
        assert_eq!(error.kind(), kind, "{error}");
        assert!(error.to_string().contains(message), "{error}");
    }
}
