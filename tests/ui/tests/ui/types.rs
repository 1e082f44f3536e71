//! The options that shape a module's Rust types. Offsets are worked out from the WGSL specification.

use glam::{Mat2, Mat3, Mat4, UVec3, Vec3, Vec3A, Vec4};
use vertex_pull::{Format, Padded, StepMode, VertexLayout, pull_shader};

pull_shader!(pub mod with_glam = source = "
    enable f16;
    struct Light { flag: u32, turn: mat2x2f, color: vec3f }
    struct Scene {
        time: f32,
        view: mat4x4f,
        normal: mat3x3f,
        points: array<vec3f, 2>,
        cells: array<vec3u, 2>,
        skew: mat2x3f,
        tint: array<vec3h, 1>,
        light: Light,
    }
    @group(0) @binding(0) var<storage> scene: Scene;
    struct Vertex { @location(0) weight: f32, @location(1) color: vec4f }
    @vertex fn vs(v: Vertex) -> @builtin(position) vec4f { return v.color; }
", buffers = [struct Vertex], types = glam, derives(serde::Serialize, serde::Deserialize));

fn scene() -> with_glam::Scene {
    let light = with_glam::Light {
        flag: 1,
        turn: Mat2::from_cols_array(&[1.0, 2.0, 3.0, 4.0]),
        color: Vec3::X,
    };
    with_glam::Scene {
        time: 0.5,
        view: Mat4::IDENTITY,
        normal: Mat3::from_diagonal(Vec3::new(1.0, 2.0, 3.0)),
        points: [Vec3::Y, Vec3::Z],
        cells: [UVec3::ZERO, UVec3::new(7, 8, 9)],
        skew: [[0.0; 3], [5.0; 3]],
        tint: [[1.0, 0.5, -2.0]],
        light,
    }
}

#[test]
fn glam_types_have_the_bytes_of_wgsl() {
    let scene = scene();
    let word = |at: usize| u32::from_le_bytes(scene.to_bytes()[at..at + 4].try_into().unwrap());
    let floats = [
        (0, 0.5),
        (16, 1.0),
        (80, 1.0),
        (100, 2.0),
        (120, 3.0),
        (132, 1.0),
        (152, 1.0),
        (208, 5.0),
        (248, 1.0),
        (260, 4.0),
        (272, 1.0_f32),
    ];
    for (at, expected) in floats {
        assert_eq!(word(at), expected.to_bits(), "byte {at}");
    }
    assert_eq!(
        [word(176), word(184), word(224), word(240)],
        [7, 9, 0x3800_3c00, 1]
    );
    assert_eq!(size_of::<Padded<with_glam::Scene>>(), 288);
    assert_eq!(Padded::from(scene).get(), scene);
}

#[test]
fn a_generated_vertex_aligns_a_vec4_as_glam_does() {
    let vertex = with_glam::Vertex {
        weight: 1.0,
        color: Vec4::ONE,
    };
    assert_eq!(vertex.to_bytes().len(), 32);
    assert_eq!(with_glam::Vertex::LAYOUT.attribute(1).offset(), 16);
    assert_eq!(
        Padded::<with_glam::Vertex>::LAYOUT,
        with_glam::Vertex::LAYOUT
    );
}

#[test]
fn a_binding_that_is_not_a_struct_has_its_stored_type() {
    pull_shader!(mod bare = source = "
        struct Light { power: f32, color: vec3f }
        @group(0) @binding(0) var<uniform> four: array<Light, 4>;
        @group(0) @binding(1) var<storage> all: array<Light>;
        @group(0) @binding(2) var<storage> points: array<vec3f>;
        @group(0) @binding(3) var<storage> cells: array<vec3u>;
        @group(0) @binding(4) var<storage> turn: mat2x2f;
    ", all_bindings, types = glam);

    fn _types(group: bare::wgpu_31::Group0<'_>) {
        use vertex_pull::wgpu_31::{Storage, Uniform};
        let _: &Uniform<[Padded<bare::Light>; 4]> = group.four;
        let _: &Storage<[bare::Light]> = group.all;
        let _: &Storage<[Vec3A]> = group.points;
        let _: &Storage<[Padded<[u32; 3]>]> = group.cells;
        let _: &Storage<Mat2> = group.turn;
    }
    assert_eq!(size_of::<[Padded<bare::Light>; 4]>(), 128);
}

#[test]
fn a_mirror_of_a_generated_struct_has_the_stored_offsets() {
    #[derive(VertexLayout)]
    #[vertex(remote = with_glam::Light)]
    struct Mirror {
        color: [f32; 3],
        flag: u32,
    }
    assert_eq!(Mirror::LAYOUT.stride(), 48);
    assert!(
        Mirror::LAYOUT
            .attributes()
            .map(|it| it.offset())
            .eq([32, 0])
    );
}

#[test]
fn serde_sees_the_members_and_no_padding() {
    let json = serde_json::to_string(&scene().light).unwrap();
    assert_eq!(
        json,
        r#"{"flag":1,"turn":[1.0,2.0,3.0,4.0],"color":[1.0,0.0,0.0]}"#
    );
    let json = serde_json::to_string(&scene()).unwrap();
    assert_eq!(
        serde_json::from_str::<with_glam::Scene>(&json).unwrap(),
        scene()
    );
}

#[test]
fn other_derives_go_on_the_struct() {
    pull_shader!(mod keys = source = "
        struct Key { id: u32, cell: vec2u }
        @group(0) @binding(0) var<uniform> key: Key;
    ", derives(Eq, Hash));
    let set = std::collections::HashSet::from([1, 2, 1].map(|id| keys::Key { id, cell: [0; 2] }));
    assert_eq!(set.len(), 2);
}

#[test]
fn your_own_structs_stand_in_also_inside_generated_ones() {
    #[repr(C)]
    #[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
    struct Mine {
        base_color: Vec3,
        flags: [u8; 4],
        rotation: Padded<[[f32; 3]; 3]>,
        id: u64,
        _gap: [u32; 2],
    }
    pull_shader!(mod own = source = "
        struct Light { flag: u32, turn: mat2x2f, color: vec3f }
        struct Material { baseColor: vec3f, flags: u32, rotation: mat3x3f, id: u64 }
        struct Table { count: u32, first: Material, light: Light }
        @group(0) @binding(0) var<storage> table: Table;
    ", all_bindings, structs(Material = Mine, Light = with_glam::Light));

    let mine: Mine = bytemuck::Zeroable::zeroed();
    let table = own::Table {
        count: 1,
        first: mine,
        light: scene().light,
    };
    assert_eq!(table.to_bytes()[96..], scene().light.to_bytes());
    assert_eq!(Padded::from(table).get(), table);
}

#[test]
fn generated_structs_stand_in_by_their_stored_form() {
    #[repr(C)]
    #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
    struct Lights {
        all: [Padded<with_glam::Light>; 2],
    }
    pull_shader!(mod again = source = "
        enable f16;
        struct Light { flag: u32, turn: mat2x2f, color: vec3f }
        struct Lights { all: array<Light, 2> }
        struct Scene {
            time: f32, view: mat4x4f, normal: mat3x3f, points: array<vec3f, 2>, cells: array<vec3u, 2>,
            skew: mat2x3f, tint: array<vec3h, 1>, light: Light,
        }
        @group(0) @binding(0) var<storage> scene: Scene;
        @group(0) @binding(1) var<storage> lights: Lights;
    ", all_bindings, structs(Scene = with_glam::Scene, Light = with_glam::Light, Lights = Lights));

    assert_eq!(again::SHADER.entries().len(), 2);
}

#[test]
fn untyped_constants_take_the_default_types_of_wgsl() {
    pull_shader!(mod tables = source = "
        const TILE = 16; const GAMMA = 2.5; const UP = vec3f(0, 1, 0); const K = array(0.25, 0.5);
        const TOO_BIG = 0x9E3779B9; const HASH: u32 = TOO_BIG;
        const TURN = mat2x2(0.0, 1.0, -1.0, 0.0); const NONE = array<vec2u, 2>(); const SPLAT = vec2(TILE);
        const size = 3u; const SIZE = 4;
    ");
    use tables::constants::{GAMMA, HASH, K, NONE, SIZE, SIZE_2, SPLAT, TILE, TURN, UP};

    assert_eq!((TILE, GAMMA, HASH), (16_i32, 2.5_f32, 0x9E37_79B9_u32));
    assert_eq!(
        (UP, K, TURN),
        (
            [0.0, 1.0, 0.0_f32],
            [0.25, 0.5_f32],
            [[0.0, 1.0], [-1.0, 0.0_f32]]
        )
    );
    assert_eq!((NONE, SPLAT), ([[0_u32; 2]; 2], [16_i32; 2]));
    assert_eq!((SIZE, SIZE_2), (4_i32, 3_u32));
}

#[test]
fn a_struct_is_generated_for_loose_inputs() {
    pull_shader!(mod loose = source = "
        struct A { @location(0) position: vec4f }
        @vertex fn vs(a: A, @location(1) w: f32, @location(2) id: vec2u) -> @builtin(position) vec4f { return a.position * w; }
    ", buffers = [struct A, struct Extra { id, w }(step = instance)]);

    let layout = loose::Extra::LAYOUT;
    let attributes = layout
        .attributes()
        .map(|it| (it.location(), it.format(), it.offset()));
    assert!(attributes.eq([(2, Format::Uint32x2, 0), (1, Format::Float32, 8)]));
    assert_eq!(
        (
            layout.step(),
            loose::Extra { id: [0; 2], w: 1.0 }.to_bytes().len()
        ),
        (StepMode::Instance, 12)
    );
}

#[test]
fn names_from_naga_oil_lose_their_suffix() {
    pull_shader!(mod oiled = source = "
        struct CameraX_naga_oil_mod_XMNXW23LPNYX { eye: vec4f }
        const FARX_naga_oil_mod_XMNXW23LPNYX: f32 = 8.0;
        @group(0) @binding(0) var<uniform> cameraX_naga_oil_mod_XMNXW23LPNYX: CameraX_naga_oil_mod_XMNXW23LPNYX;
    ", all_bindings, demangle);

    fn _takes(camera: &vertex_pull::wgpu_31::Uniform<oiled::Camera>) -> oiled::wgpu_31::Group0<'_> {
        oiled::wgpu_31::Group0 { camera }
    }
    assert_eq!(
        oiled::Camera {
            eye: [oiled::constants::FAR; 4]
        }
        .to_bytes()[..4],
        8_f32.to_le_bytes()
    );
}

#[test]
fn a_vertex_type_may_have_a_lifetime() {
    #[derive(VertexLayout)]
    struct Borrowing<'a>([f32; 2], std::marker::PhantomData<&'a ()>);
    pull_shader!(mod borrowing = "point.wgsl", buffers = [Borrowing<'static>]);
    assert_eq!(borrowing::SHADER.buffers()[0].stride(), 8);
}
