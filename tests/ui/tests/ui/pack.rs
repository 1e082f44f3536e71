//! What `#[derive(Pack)]` accepts. The bytes are a stored format, and were worked out from the
//! manual's rules: never change them.

use std::marker::PhantomData;

use bytemuck::bytes_of;
use glam::{BVec2, IVec2, Mat2, Vec3, Vec3A, Vec4};
use half::f16;
use vertex_pull::packed::{Frame32, Unorm8x2};
use vertex_pull::{
    Attribute, BitField, Fetch, FixedRanges, Format, Layout, Options, Pack, Packed, Shader,
    StepMode, VertexLayout, compile, pull_shader,
};

#[derive(Clone, Copy, Debug, PartialEq, Pack)]
#[vertex(step = instance)]
struct Face {
    #[vertex(bits = 6)]
    cell: [u8; 3],
    #[vertex(bits = 3)]
    side: u8,
    #[vertex(bits = 8, range = 0.0..=1.0)]
    light: f32,
    #[vertex(bits = 16)]
    texture: u16,
}

const FACE: Face = Face {
    cell: [1, 2, 63],
    side: 5,
    light: 0.2,
    texture: 0xABCD,
};

/// Packs `value` to `bytes`, and back.
#[track_caller]
fn assert_stored<T>(value: T, bytes: &[u8])
where
    T: FixedRanges + Copy + PartialEq + std::fmt::Debug + 'static,
{
    let packed = Packed::clamped(value);
    assert_eq!(bytes_of(&packed), bytes);
    assert_eq!(Packed::<T>::LAYOUT.stride() as usize, bytes.len());
    assert_eq!(packed.unpack(), value);
    assert_eq!(Packed::try_new(value), Ok(packed));
}

/// Each attribute's location and first bit.
fn places<T: VertexLayout>() -> Vec<(u32, u64)> {
    T::LAYOUT
        .attributes()
        .map(|it| (it.location(), it.first_bit()))
        .collect()
}

#[test]
fn fields_follow_each_other_from_the_lowest_bit() {
    // 1 | 2 << 6 | 63 << 12 | 5 << 18 | 51 << 21 | 0xABCD << 29
    assert_stored(FACE, &[0x81, 0xF0, 0x77, 0xA6, 0x79, 0x15, 0, 0]);
    assert_eq!(align_of::<Packed<Face>>(), 1);
}

#[test]
fn a_layout_by_hand_says_the_same() {
    const SHADER: Shader = pull_shader!(
        source = "@vertex fn vs(@location(0) cell: vec3u, @location(2) light: f32) -> @builtin(position) vec4f { return vec4f(vec3f(cell), light); }",
        buffers = [Packed<Face>],
    );
    let attributes = [
        Attribute::packed(0, BitField::unsigned(&[6, 6, 6]), 0),
        Attribute::packed(1, BitField::unsigned(&[3]), 18),
        Attribute::packed(2, BitField::range_inclusive(&[8], 0.0..=1.0), 21),
        Attribute::packed(3, BitField::unsigned(&[16]), 29),
    ];
    let by_hand = Layout::new(8, StepMode::Instance, &attributes);
    assert_eq!(by_hand, Packed::<Face>::LAYOUT);
    assert_eq!(attributes[0].format(), Format::Uint32x3);
    assert_ne!(attributes[0], Attribute::new(0, Format::Uint32x3, 0));
    let whole_bytes = Attribute::packed(0, BitField::format(Format::Oct8), 16);
    assert_eq!(whole_bytes, Attribute::new(0, Format::Oct8, 2));

    let wgsl = "@vertex fn vs(@location(0) cell: vec3u, @location(2) light: f32) -> @builtin(position) vec4f { return vec4f(vec3f(cell), light); }";
    let compiled = compile(wgsl, &[by_hand], &Options::new()).unwrap();
    assert_eq!(compiled.shader().source(), SHADER.source());
}

#[test]
fn signs_pads_strides_and_skipped_fields() {
    const WIDE: u32 = 5;

    #[derive(Clone, Copy, Debug, PartialEq, Pack)]
    #[repr(C, packed)]
    #[vertex(stride = 3, location = 2)]
    struct Odd(
        #[vertex(bits = [WIDE, 1])] [i32; 2],
        #[vertex(skip)] u64,
        #[vertex(bits = 1, pad = 3, location = 7)] bool,
        #[vertex(bits = 9)] i64,
    );
    // 0b10000 | 1 << 5 | 1 << 9 | 0b1_1111_1110 << 10
    assert_stored(Odd([-16, -1], 0, true, -2), &[0x30, 0xFA, 0x07]);
    assert_eq!(places::<Packed<Odd>>(), [(2, 0), (7, 9), (8, 10)]);
    assert_eq!({ Packed::clamped(Odd([0, 0], 9, false, 0)).unpack().1 }, 0);
}

#[test]
fn ranges_round_to_nearest_and_clamp() {
    macro_rules! ranged {
        ($range:expr) => {
            #[derive(Clone, Copy, Debug, PartialEq, Pack)]
            struct Ranged {
                #[vertex(bits = 4, range = -8..8)]
                grid: [f32; 2],
                #[vertex(bits = 2, range = $range)]
                closed: [f64; 4],
            }
        };
    }
    ranged!(-1.0..=5.0);
    let exact = Ranged {
        grid: [-8.0, 7.0],
        closed: [-1.0, 1.0, 3.0, 5.0],
    };
    assert_stored(exact, &[0xF0, 0b1110_0100, 0, 0]);
    // Ties go to the even code, and NaN to code 0.
    let rounded = Ranged {
        grid: [-5.5, 1e9],
        closed: [f64::NAN, 2.01, -7.0, 0.0],
    };
    assert_eq!(
        bytes_of(&Packed::clamped(rounded)),
        [0xF2, 0b0000_1000, 0, 0]
    );
}

#[test]
#[forbid(deprecated)]
fn constants_of_the_struct_and_structs_with_no_bits() {
    #[derive(Clone, Copy, Debug, PartialEq, Pack)]
    #[vertex(stride = Self::BYTES)]
    struct Own(#[vertex(bits = 8 * Self::BYTES, range = -Self::REACH..Self::REACH)] f32);

    impl Own {
        const BYTES: u32 = 1;
        const REACH: f64 = 64.0;
    }

    #[derive(Clone, Copy, Debug, PartialEq, Pack)]
    struct Nothing;

    assert_stored(Own(0.5), &[129]);
    assert_stored(Nothing, &[]);
}

#[test]
fn no_value_spills_into_its_neighbour() {
    let face = Face {
        cell: [0, 255, 0],
        side: 0,
        light: 0.0,
        texture: 0,
    };
    assert_eq!(
        bytes_of(&Packed::clamped(face)),
        [0xC0, 0x0F, 0, 0, 0, 0, 0, 0]
    );
}

#[test]
fn the_checked_constructor_names_the_field() {
    #[derive(Clone, Copy, Pack)]
    struct Mixed {
        #[vertex(bits = 3)]
        small: i8,
        #[vertex(bits = 8, range = 0.1..0.7)]
        grid: f32,
        #[vertex(format = Float16)]
        half: f32,
        #[vertex(format = Oct8)]
        normal: [f32; 3],
    }
    let good = Mixed {
        small: -4,
        grid: 0.1,
        half: -65504.0,
        normal: [0.0, 9.0, 0.0],
    };
    assert!(Packed::try_new(good).is_ok());
    let widen = "Change the field's `bits`, `range` or `format` to hold it, or mark the field \
        `#[vertex(clamp)]`.";
    let cases = [
        (
            Mixed { small: 4, ..good },
            "small",
            "has the number 4, but its bits hold only -4..=3",
            widen,
        ),
        (
            Mixed { grid: 0.7, ..good },
            "grid",
            "has the number 0.7, but its bits hold only 0.1..0.7",
            "Write the range with `..=` to include its end, or mark the field `#[vertex(clamp)]`.",
        ),
        (
            Mixed {
                grid: f32::NAN,
                ..good
            },
            "grid",
            "has the number NaN, but its bits hold only 0.1..0.7",
            "Give it a finite number.",
        ),
        (
            Mixed { half: 1e5, ..good },
            "half",
            "has the number 100000, but its bits hold only -65504..=65504",
            widen,
        ),
        (
            Mixed {
                normal: [0.0; 3],
                ..good
            },
            "normal",
            "is stored as a direction, but has no length or is not finite",
            "Give it a finite vector that is not zero.",
        ),
    ];
    for (value, field, problem, remedy) in cases {
        let error = Packed::try_new(value).unwrap_err();
        assert_eq!(error.field(), field);
        let message = error.to_string();
        assert_eq!(message, format!("`Mixed::{field}` {problem}. {remedy}"));
        assert_eq!(format!("{error:?}"), message);
    }
}

#[test]
fn a_float_within_half_a_step_of_its_range_fits() {
    macro_rules! check {
        ($options:meta, fits $fitting:expr, refuses $refused:expr) => {{
            #[derive(Pack)]
            struct One(#[$options] f32);

            for number in $fitting {
                let clamped = Packed::clamped(One(number));
                assert_eq!(Packed::try_new(One(number)), Ok(clamped), "{number}");
            }
            for number in $refused.into_iter().chain([f32::NAN, f32::INFINITY]) {
                assert!(Packed::try_new(One(number)).is_err(), "{number}");
            }
        }};
    }
    check!(vertex(bits = 2, range = 0.0..=3.0), fits [-0.5, 3.5], refuses [-0.501, 3.501]);
    check!(vertex(bits = 2, range = 0.0..4.0), fits [-0.5, 3.999], refuses [-0.501, 4.0]);
    check!(vertex(format = Unorm8), fits [-0.0019, 1.0019], refuses [-0.002, 1.002]);
    check!(vertex(format = Snorm8), fits [-1.0039, 1.0039], refuses [-1.004, 1.004]);
    check!(vertex(format = Sscaled8), fits [-128.5, 127.5], refuses [-128.51, 127.51]);
    check!(vertex(format = Float16), fits [-65520.0, 65520.0], refuses [-65521.0, 65521.0]);
    check!(vertex(format = Ufloat11_11_10), fits [-4e-7, 65280.0], refuses [-5e-7, 65281.0]);
    check!(vertex(format = Float32), fits [f32::MIN, f32::MAX], refuses [f32::NEG_INFINITY]);
    check!(vertex(format = Float64), fits [f32::MIN, f32::MAX], refuses [f32::NEG_INFINITY]);
}

#[test]
fn clamp_saturates_its_own_field_but_never_takes_nan() {
    #[derive(Clone, Copy, Debug, PartialEq, Pack)]
    struct Lamp {
        #[vertex(bits = 8, range = 0.0..=1.0, clamp)]
        light: [f32; 2],
        #[vertex(format = Uint8x4, clamp)]
        counts: [u32; 3],
        #[vertex(format = Oct8, clamp)]
        normal: [f32; 3],
        #[vertex(bits = 1)]
        sign: i8,
    }
    let lamp = Lamp {
        light: [f32::INFINITY, -3.0],
        counts: [300, 0, 7],
        normal: [0.0; 3],
        sign: -1,
    };
    let saturated = Lamp {
        light: [1.0, 0.0],
        counts: [255, 0, 7],
        normal: [0.0, 0.0, 1.0],
        sign: -1,
    };
    assert_eq!(Packed::try_new(lamp).unwrap().unpack(), saturated);

    let refused = |lamp| Packed::try_new(lamp).unwrap_err().field();
    let light = [0.0, f32::NAN];
    let normal = [f32::NAN; 3];
    assert_eq!(refused(Lamp { light, ..lamp }), "light");
    assert_eq!(refused(Lamp { normal, ..lamp }), "normal");
    assert_eq!(refused(Lamp { sign: 1, ..lamp }), "sign");
    assert_eq!(refused(Lamp { sign: -2, ..lamp }), "sign");
}

#[test]
#[should_panic = "help: use `MeshData::from_values`"]
fn an_attribute_cannot_encode_a_mesh_range() {
    let attribute = Attribute::packed(0, BitField::mesh_range(&[8; 3]), 0);
    attribute.encode([0.3, 0.5, 0.9, 0.0], &mut [0; 4]);
}

#[test]
#[should_panic = "help: use `MeshData::from_values`"]
fn an_attribute_cannot_decode_a_mesh_range() {
    _ = Attribute::packed(0, BitField::mesh_range(&[8; 3]), 0).decode(&[0; 4]);
}

#[test]
fn formats_take_the_decoded_value() {
    #[derive(Clone, Copy, Debug, PartialEq, Pack)]
    struct Decoded {
        #[vertex(format = Unorm8x4, pad = 4)]
        opaque: [f32; 3],
        #[vertex(format = Sscaled8x2, through = v)]
        u: f32,
        v: f64,
        #[vertex(format = [Uint8x2; 2])]
        columns: [[u32; 2]; 2],
    }
    let value = Decoded {
        opaque: [0.0, 0.2, 1.0],
        u: -1.0,
        v: 2.0,
        columns: [[1, 2], [3, 4]],
    };
    // 00 33 FF FF, FF 02, 01 02 03 04, all four bits up.
    assert_stored(
        value,
        &[
            0x00, 0x30, 0xF3, 0xFF, 0xFF, 0x2F, 0x10, 0x20, 0x30, 0x40, 0, 0,
        ],
    );
    assert_eq!(
        places::<Packed<Decoded>>(),
        [(0, 4), (1, 36), (2, 52), (3, 68)]
    );
}

#[test]
fn a_field_without_options_keeps_its_bits() {
    #[derive(Clone, Copy, Debug, PartialEq, Pack)]
    #[vertex(step = vertex)]
    struct Plain {
        #[vertex(pad = 4)]
        far: f32,
        marker: PhantomData<String>,
        uv: Unorm8x2,
        nested: Packed<Face>,
        small: i8,
    }
    let value = Plain {
        far: f32::NEG_INFINITY,
        marker: PhantomData,
        uv: [1.0, 0.2].into(),
        nested: Packed::clamped(FACE),
        small: -2,
    };
    let bytes = [
        0, 0, 0, 0xF8, 0xFF, 0x3F, 0x13, 0x08, 0x7F, 0x67, 0x9A, 0x57, 0x01, 0, 0xE0, 0x0F,
    ];
    assert_stored(value, &bytes);
    let expected = [
        (0, 4),
        (1, 36),
        (2, 52),
        (3, 70),
        (4, 73),
        (5, 81),
        (6, 116),
    ];
    assert_eq!(places::<Packed<Plain>>(), expected);
}

#[test]
fn whole_bytes_in_webgpus_formats_are_fetched_natively() {
    #[derive(Pack)]
    struct Vertex {
        #[vertex(format = Snorm16x4)]
        position: [f32; 3],
    }
    const SHADER: Shader = pull_shader!(
        source = "@vertex fn vs(@location(0) p: vec4f) -> @builtin(position) vec4f { return p; }",
        buffers = [Packed<Vertex>],
        fetch = native,
    );
    assert_eq!(SHADER.fetch(), Fetch::Native);
    assert_eq!(SHADER.buffers(), [Layout::single(Format::Snorm16x4)]);
}

#[test]
fn the_types_of_glam_and_half() {
    #[derive(Clone, Copy, Debug, PartialEq, Pack)]
    struct Foreign {
        #[vertex(bits = 2, range = 0.0..=3.0)]
        position: Vec3,
        #[vertex(bits = 1)]
        flags: BVec2,
        #[vertex(bits = 4)]
        cell: IVec2,
        #[vertex(bits = 2, range = 0.0..4.0)]
        turn: Mat2,
        #[vertex(bits = 8, range = 0.0..256.0)]
        weight: f16,
        padded: Vec3A,
        plain: [f16; 2],
    }
    let value = Foreign {
        position: Vec3::new(1.0, 2.0, 3.0),
        flags: BVec2::new(false, true),
        cell: IVec2::new(-1, 7),
        turn: Mat2::from_cols_array(&[0.0, 1.0, 2.0, 3.0]),
        weight: f16::from_f32(200.0),
        padded: Vec3A::new(0.0, 0.0, 2.0),
        plain: [f16::INFINITY, f16::ONE],
    };
    let padded = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x40, 0, 0, 0, 0];
    assert_stored(
        value,
        &[&[0xB9, 0x7F, 0xE4, 200][..], &padded, &[0, 0x7C, 0, 0x3C]].concat(),
    );
}

#[test]
fn a_packed_struct_and_a_frame_nest_in_a_vertex() {
    #[repr(C)]
    #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable, VertexLayout)]
    #[vertex(step = instance)]
    struct Outer {
        id: u8,
        face: Packed<Face>,
        frame: Frame32,
    }
    let expected = [(0, 0), (1, 8), (2, 26), (3, 29), (4, 37), (5, 72), (6, 72)];
    assert_eq!(places::<Outer>(), expected);
}

#[test]
fn the_bits_of_a_frame() {
    #[derive(Pack)]
    struct Framed {
        #[vertex(format = Frame32, through = tangent)]
        normal: Vec3,
        tangent: Vec4,
    }
    let word = |x: u32, y: u32, turn: u32, mirrored: u32| x | y << 11 | turn << 22 | mirrored << 31;
    let frames = [
        ([0.0, 0.0, 1.0], [1.0, 0.0, 0.0, 1.0], word(0, 0, 0, 0)),
        ([0.0, 0.0, 1.0], [-1.0, 3.0, 0.0, -1.0], word(0, 0, 160, 1)),
        ([0.0, 0.0, 1.0], [-1.0, 0.0, 0.0, 1.0], word(0, 0, 256, 0)),
        (
            [0.0, 0.0, -1.0],
            [0.0, 1.0, 0.0, 1.0],
            word(1023, 1023, 384, 0),
        ),
        ([-1.0, 0.0, 0.0], [0.0, 1.0, 1.0, 1.0], word(1025, 0, 64, 0)),
        // The axes are (14, −2, −5)/15 and (−2, 11, −10)/15, so u is 3/15 and v is 21/15.
        (
            [1.0, 2.0, 2.0],
            [0.0, 1.0, -1.0, -1.0],
            word(205, 409, 112, 1),
        ),
    ];
    for (normal, tangent, word) in frames {
        assert_eq!(
            bytes_of(&Frame32::new(normal, tangent)),
            word.to_le_bytes(),
            "{normal:?}"
        );
        let value = Framed {
            normal: normal.into(),
            tangent: tangent.into(),
        };
        assert_eq!(bytes_of(&Packed::clamped(value)), word.to_le_bytes());
    }
    let names = Packed::<Framed>::LAYOUT
        .attributes()
        .filter_map(|it| it.name());
    assert!(names.eq(["normal", "tangent"]));
}

#[test]
fn mistakes_by_hand_are_reported_by_the_link() {
    let wgsl = "@vertex fn vs(@location(0) p: vec4f) -> @builtin(position) vec4f { return p; }";
    let cases = [
        (BitField::mesh_range(&[]), "1 to 4 components"),
        (
            BitField::unsigned(&[1; 5]),
            "(`bits = [1, 1, 1, 1, ..]`), but an attribute has 1 to 4",
        ),
        (BitField::signed(&[4, 0]), "1 to 32 bits"),
        (BitField::unsigned(&[u32::MAX; 4]), "1 to 32 bits"),
        (BitField::range(&[8], 1.0..1.0), "the range is empty"),
        (
            BitField::range(&[8], 0.0..f32::NAN),
            "range = 0.0..NaN`), but an end",
        ),
        (BitField::range(&[8], f32::MIN..f32::MAX), "too long"),
        (BitField::range(&[32], 0.0..1e-30), "too small"),
        (
            BitField::range(&[30], 0.0..1.0),
            "its 5 bytes end at 5, past the stride of 4",
        ),
        (BitField::mesh_range(&[8]), "only a pool"),
        (BitField::grid(&[8], 0.5), "has `grid`, but only a pool"),
        (
            BitField::grid(&[8], 0.1),
            "grid = 0.1`), but the step is not a power of two",
        ),
        (BitField::grid(&[8], -0.5), "not between"),
        (BitField::grid(&[8], f32::NAN), "not between"),
    ];
    for (field, fault) in cases {
        let attributes = [Attribute::packed(0, field, 3)];
        let layout = Layout::new(4, StepMode::Vertex, &attributes);
        let error = compile(wgsl, &[layout], &Options::new())
            .unwrap_err()
            .to_string();
        assert!(
            error.contains(fault) && error.lines().count() == 2 && error.contains("\nhelp: "),
            "{error}"
        );
    }
}
