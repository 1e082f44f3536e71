//! Files as people have them, and broken ones. None of this needs a device.

use std::{env, fs, process};

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde_json::{Value, json};

use crate::scene::Scene;

const SQUARE: [[f32; 3]; 4] = [
    [0.0, 0.0, 0.0],
    [1.0, 0.0, 0.0],
    [1.0, 1.0, 0.0],
    [0.0, 1.0, 0.0],
];

/// Opens a model that has the square beside it, in `é 1.bin`.
fn open(test: &str, model: &[u8]) -> Result<Scene, String> {
    let folder = env::temp_dir().join(format!("gltf_viewer-{}-{test}", process::id()));
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("é 1.bin"), bytemuck::bytes_of(&SQUARE)).unwrap();
    fs::write(folder.join("model"), model).unwrap();
    let scene = Scene::open(&folder.join("model"));
    fs::remove_dir_all(folder).unwrap();
    scene.map_err(|error| error.to_string())
}

/// The square as a fan, with `value` put at a JSON pointer.
fn square(pointer: &str, value: Value) -> String {
    square_with([(pointer, value)])
}

fn square_with<const N: usize>(changes: [(&str, Value); N]) -> String {
    let mut model = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "mode": 6 }] }],
        "accessors": [
            { "bufferView": 0, "count": 4, "type": "VEC3", "componentType": 5126, "min": [0, 0, 0], "max": [1, 1, 0] },
            { "bufferView": 0, "count": 16, "type": "SCALAR", "componentType": 5121 },
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": 48 }],
        "buffers": [{ "uri": "%C3%A9%201.bin", "byteLength": 48 }],
    });
    for (pointer, value) in changes {
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        model.pointer_mut(parent).unwrap()[key] = value;
    }
    format!("{model:#}")
}

#[test]
fn every_way_to_save_a_square_gives_the_square() {
    let data = BASE64_STANDARD.encode(bytemuck::bytes_of(&SQUARE));
    for model in [
        format!(
            "\u{feff}{}",
            square("/scene", json!(0)).replace('\n', "\r\n")
        ),
        square(
            "/buffers/0/uri",
            json!(format!("data:application/gltf-buffer;base64,{data}")),
        ),
        square("/meshes/0/primitives/0/attributes/_ID", json!(1)),
        square("/extensionsRequired", json!(["KHR_mesh_quantization"])),
    ] {
        let scene = open("square", model.as_bytes()).unwrap();
        let (primitive, _) = &scene.draws[0];
        let corners = [0, 1, 2, 3].map(|at| primitive.positions.vector(at));
        assert_eq!(bytemuck::bytes_of(&corners), bytemuck::bytes_of(&SQUARE));
        assert_eq!(primitive.indices, [0, 1, 2, 0, 2, 3]);
    }
}

#[test]
fn a_strip_becomes_a_list() {
    let model = square("/meshes/0/primitives/0/mode", json!(5));
    let scene = open("strip", model.as_bytes()).unwrap();
    assert_eq!(scene.draws[0].0.indices, [0, 1, 2, 1, 2, 3]);
}

#[test]
fn an_attribute_is_read_however_it_is_stored() {
    // Views 1 and 2 start in the middle of a 1.0, whose last two bytes are 128 and 63.
    let views = json!([{ "buffer": 0, "byteLength": 48 }, { "buffer": 0, "byteOffset": 14, "byteLength": 15, "byteStride": 4 }, { "buffer": 0, "byteOffset": 42, "byteLength": 3 }]);
    let first_is_at_42 = json!({ "count": 1, "indices": { "bufferView": 0, "componentType": 5121 }, "values": { "bufferView": 2 } });
    let zeros = [0; 3];
    for (view, sparse, expected) in [
        (
            json!(1),
            json!(null),
            [[128, 63, 0], zeros, zeros, [128, 63, 0]],
        ),
        (
            json!(null),
            first_is_at_42,
            [[128, 63, 0], zeros, zeros, zeros],
        ),
        (json!(null), json!(null), [zeros; 4]),
    ] {
        let model = square_with([
            ("/bufferViews", views.clone()),
            ("/accessors/1/bufferView", view),
            ("/accessors/1/sparse", sparse),
            ("/accessors/1/count", json!(4)),
            ("/accessors/1/type", json!("VEC3")),
            ("/accessors/1/normalized", json!(true)),
            ("/meshes/0/primitives/0/attributes/COLOR_0", json!(1)),
        ]);
        let (primitive, _) = &open("stored", model.as_bytes()).unwrap().draws[0];
        let vertices = primitive.vertices();
        let colors: Vec<_> = vertices.chunks(15).map(|vertex| &vertex[12..]).collect();
        assert_eq!(colors, expected);
    }
}

#[test]
fn a_primitive_that_cannot_be_drawn_is_skipped_with_a_note() {
    let primitives = json!([
        { "attributes": { "POSITION": 0 }, "mode": 0 },
        { "attributes": { "POSITION": 0 }, "mode": 6 },
        { "attributes": { "NORMAL": 0 } },
    ]);
    let scene = open(
        "skipped",
        square("/meshes/0/primitives", primitives).as_bytes(),
    )
    .unwrap();
    assert_eq!(scene.draws.len(), 1);
    let [points, no_position] = &scene.notes[..] else {
        panic!("{:?}", scene.notes)
    };
    assert!(points.contains("primitive 0: its mode is Points"));
    assert!(no_position.contains("primitive 2: it has no POSITION"));
}

#[test]
fn the_node_of_a_skinned_mesh_does_not_move_it() {
    let placements = |node: Value| {
        let model = square_with([
            ("/nodes", json!([node, {}])),
            ("/skins", json!([{ "joints": [1] }])),
        ]);
        let scene = open("skinned", model.as_bytes()).unwrap();
        bytemuck::cast_slice::<_, u8>(&scene.draws[0].1).to_vec()
    };
    let plain = placements(json!({ "mesh": 0 }));
    assert_eq!(
        placements(json!({ "mesh": 0, "skin": 0, "scale": [1, 3, 1] })),
        plain
    );
    assert_ne!(placements(json!({ "mesh": 0, "scale": [1, 3, 1] })), plain);
}

#[test]
fn what_cannot_be_drawn_is_named() {
    let sparse = json!({ "count": 5, "indices": { "bufferView": 0, "componentType": 5121 }, "values": { "bufferView": 0 } });
    for (pointer, value, expected) in [
        (
            "/extensionsRequired",
            json!(["KHR_draco_mesh_compression"]),
            "requires KHR_draco",
        ),
        ("/buffers/0/uri", json!("gone.bin"), "buffer 0: cannot read"),
        (
            "/bufferViews/0/byteOffset",
            json!(4),
            "past the 48 bytes of buffer 0",
        ),
        (
            "/bufferViews/0/byteStride",
            json!(8),
            "12 bytes, and a stride of 8",
        ),
        (
            "/accessors/0/count",
            json!(u32::MAX),
            "past the end of view 0",
        ),
        (
            "/accessors/0/sparse",
            sparse,
            "POSITION (accessor 0): it runs past the end",
        ),
        (
            "/meshes/0/primitives/0/mode",
            json!(0),
            "primitive 0: its mode is Points",
        ),
        (
            "/meshes/0/primitives/0/indices",
            json!(1),
            "index 128, and 4 vertices",
        ),
        (
            "/meshes/0/primitives/0/attributes/POSITION",
            json!(9),
            "accessor 9, which does not",
        ),
        ("/nodes/0/children", json!([0]), "node 0 is reached twice"),
        ("/nodes/0/scale", json!([0, 0, 0]), "a radius of 0"),
        ("/scenes", json!([]), "no scene"),
    ] {
        let error = open("refused", square(pointer, value).as_bytes())
            .err()
            .expect(pointer);
        assert!(error.contains(expected), "{pointer}: {error}");
    }
    let error = open("refused", b"glTF\x02\0\0\0\x04\0\0\0").err().unwrap();
    assert!(error.contains("shorter than the header"), "{error}");
}
