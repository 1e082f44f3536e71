//! Files as people have them, and broken ones.

use std::{env, fs, process};

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde_json::{Value, json};

use crate::scene::Scene;
use crate::studio::{Canvas, Gpu};
use crate::{draw, reference};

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
        let corners = [0, 1, 2, 3].map(|at| scene.arrays[0].positions.vector::<3>(at));
        assert_eq!(bytemuck::bytes_of(&corners), bytemuck::bytes_of(&SQUARE));
        assert_eq!(scene.primitives[0].indices, [0, 1, 2, 0, 2, 3]);
    }
}

#[test]
fn a_strip_becomes_a_list() {
    let model = square("/meshes/0/primitives/0/mode", json!(5));
    let scene = open("strip", model.as_bytes()).unwrap();
    assert_eq!(scene.primitives[0].indices, [0, 1, 2, 1, 2, 3]);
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
        let vertices = open("stored", model.as_bytes()).unwrap().arrays[0].vertices();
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
    assert_eq!(scene.primitives.len(), 1);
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
        bytemuck::cast_slice::<_, u8>(&scene.primitives[0].placements).to_vec()
    };
    let plain = placements(json!({ "mesh": 0 }));
    assert_eq!(
        placements(json!({ "mesh": 0, "skin": 0, "scale": [1, 3, 1] })),
        plain
    );
    assert_ne!(placements(json!({ "mesh": 0, "scale": [1, 3, 1] })), plain);
}

#[test]
fn primitives_with_the_same_accessors_share_their_vertices() {
    let meshes = json!([
        { "primitives": [{ "attributes": { "POSITION": 0 }, "mode": 6 }, { "attributes": { "POSITION": 0, "NORMAL": 0 } }] },
        { "primitives": [{ "attributes": { "POSITION": 0 }, "mode": 5 }] },
    ]);
    let model = square_with([
        ("/meshes", meshes),
        (
            "/nodes",
            json!([{ "mesh": 0 }, { "mesh": 1 }, { "mesh": 1 }]),
        ),
        ("/scenes/0/nodes", json!([0, 1, 2])),
    ]);
    let scene = open("shared", model.as_bytes()).unwrap();
    assert_eq!(scene.arrays.len(), 2);
    let uses = scene
        .primitives
        .iter()
        .map(|it| (it.array, it.placements.len()));
    assert_eq!(uses.collect::<Vec<_>>(), [(0, 1), (1, 1), (0, 2)]);
}

/// Pulls `model`, and compares the picture with native fetch of `plain`.
fn assert_looks_like(test: &str, model: &str, plain: &str) {
    let gpu = Gpu::open().unwrap().expect("there is no adapter");
    let canvas = Canvas::plain(&gpu, 128, 96);
    let picture = draw(&canvas, &open(test, model.as_bytes()).unwrap()).unwrap();
    let expected = reference::pictures(&canvas, &open(test, plain.as_bytes()).unwrap()).unwrap();
    picture
        .compare_between(&expected, "native fetch", 1)
        .unwrap();
}

fn assert_is_the_square(test: &str, model: &str) {
    assert_looks_like(test, model, &square_with([]));
}

#[test]
#[ignore = "needs a device"]
fn a_string_as_extras_is_drawn() {
    let places = [
        "/extras",
        "/nodes/0/extras",
        "/meshes/0/primitives/0/extras",
    ];
    assert_is_the_square(
        "extras",
        &square_with(places.map(|it| (it, json!("a remark")))),
    );
}

#[test]
#[ignore = "needs a device"]
fn a_second_scene_without_nodes_is_drawn() {
    assert_is_the_square("scenes", &square("/scenes", json!([{ "nodes": [0] }, {}])));
}

#[test]
#[ignore = "needs a device"]
fn an_optional_animation_pointer_is_drawn() {
    let target = json!({ "path": "pointer", "extensions": { "KHR_animation_pointer": { "pointer": "/nodes/0/scale" } } });
    let animation = json!({ "channels": [{ "sampler": 0, "target": target }], "samplers": [{ "input": 1, "output": 0 }] });
    let model = square_with([
        ("/extensionsUsed", json!(["KHR_animation_pointer"])),
        ("/animations", json!([animation])),
    ]);
    assert_is_the_square("pointer", &model);
    let notes = open("pointer", model.as_bytes()).unwrap().notes;
    assert_eq!(notes, ["the model is drawn without its animations"]);
}

#[test]
#[ignore = "needs a device"]
fn a_texture_without_a_source_is_drawn() {
    let model = square_with([
        ("/textures", json!([{}])),
        (
            "/materials",
            json!([{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }]),
        ),
        ("/meshes/0/primitives/0/material", json!(0)),
    ]);
    assert_is_the_square("sourceless", &model);
}

#[test]
#[ignore = "needs a device"]
fn a_required_webp_texture_is_drawn() {
    let model = square_with([
        ("/extensionsUsed", json!(["EXT_texture_webp"])),
        ("/extensionsRequired", json!(["EXT_texture_webp"])),
        ("/images", json!([{ "uri": "bark.webp" }])),
        (
            "/textures",
            json!([{ "extensions": { "EXT_texture_webp": { "source": 0 } } }]),
        ),
    ]);
    assert_is_the_square("webp", &model);
    let notes = open("webp", model.as_bytes()).unwrap().notes;
    assert_eq!(notes, ["the model is drawn without its textures"]);
}

/// The `extensions` of a node with these instance attributes.
fn instanced(attributes: &Value) -> Value {
    json!({ "EXT_mesh_gpu_instancing": { "attributes": attributes } })
}

#[test]
#[ignore = "needs a device"]
fn instances_are_drawn_as_children_of_their_node_would_be() {
    let translations = [[-1.5_f32, 0.0, 0.0], [1.0, 0.5, 0.25]];
    let rotations = [[0.0_f32, 0.0, 0.6, 0.8], [0.28, 0.0, 0.0, 0.96]];
    let scales = [[1.0_f32, 0.5, 1.0], [0.75, 2.0, 1.0]];
    let floats = [
        SQUARE.as_flattened(),
        translations.as_flattened(),
        rotations.as_flattened(),
        scales.as_flattened(),
    ];
    let data = BASE64_STANDARD.encode(bytemuck::cast_slice(&floats.concat()));
    let accessor = |offset: u32, kind: &str| json!({ "bufferView": 0, "byteOffset": offset, "count": 2, "type": kind, "componentType": 5126 });
    let mut model: Value = serde_json::from_str(&square_with([
        ("/extensionsRequired", json!(["EXT_mesh_gpu_instancing"])),
        ("/buffers", json!([{ "uri": format!("data:application/gltf-buffer;base64,{data}"), "byteLength": 128 }])),
        ("/bufferViews/0/byteLength", json!(128)),
        ("/nodes/0/scale", json!([1, 2, 1])),
        ("/nodes/0/extensions", instanced(&json!({ "TRANSLATION": 2, "ROTATION": 3, "SCALE": 4 }))),
    ]))
    .unwrap();
    let accessors = model["accessors"].as_array_mut().unwrap();
    accessors.extend([
        accessor(48, "VEC3"),
        accessor(72, "VEC4"),
        accessor(104, "VEC3"),
    ]);

    let child = |at: usize| json!({ "mesh": 0, "translation": translations[at], "rotation": rotations[at], "scale": scales[at] });
    let nodes = json!([{ "scale": [1, 2, 1], "children": [1, 2] }, child(0), child(1)]);
    assert_looks_like("instances", &model.to_string(), &square("/nodes", nodes));

    model["accessors"][4]["count"] = json!(1);
    let error = open("instances", model.to_string().as_bytes())
        .err()
        .unwrap();
    assert!(error.contains("differ in their counts"), "{error}");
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
        ("/asset/minVersion", json!("3.0"), "it needs glTF 3.0"),
        ("/asset/version", json!("1.0"), "it needs glTF 1.0"),
        (
            "/nodes/0/extensions",
            instanced(&json!({ "ROTATION": 0 })),
            "ROTATION of node 0's instances: accessor 0 does not have 4 components",
        ),
        (
            "/nodes/0/extensions",
            instanced(&json!({ "SCALE": 9 })),
            "accessor 9 does not exist",
        ),
    ] {
        let error = open("refused", square(pointer, value).as_bytes())
            .err()
            .expect(pointer);
        assert!(error.contains(expected), "{pointer}: {error}");
    }
    let error = open("refused", b"glTF\x02\0\0\0\x04\0\0\0").err().unwrap();
    assert!(error.contains("shorter than the header"), "{error}");
}
