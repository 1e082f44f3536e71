//! What `#[derive(VertexLayout)]` accepts. Offsets are worked out from Rust's layout rules.

use std::marker::PhantomData;

use vertex_pull::Format::{
    Float16, Float16x4, Float32, Float32x2, Float32x3, Float32x4, Float64, Float64x3, Oct16, Sint8,
    Sint16x2, Sint32x3, Snorm10_10_10_2, Uint8, Uint8x3, Uint8x4, Uint16, Uint16x2, Uint32,
    Uint32x2, Uint32x4, Unorm8x2, Unorm8x4, Unorm16x2,
};
use vertex_pull::{
    Attribute, FieldFormat, Format, Layout, StepMode, VertexField, VertexLayout, packed,
};

/// Compares the stride, and each attribute's location, format and offset.
#[track_caller]
pub(crate) fn assert_layout<T: VertexLayout>(stride: u32, expected: &[(u32, Format, u32)]) {
    let attributes = T::LAYOUT.attributes();
    let found: Vec<_> = attributes
        .map(|a| (a.location(), a.format(), a.offset()))
        .collect();
    assert_eq!((T::LAYOUT.stride(), &*found), (stride, expected));
}

fn names<T: VertexLayout>() -> Vec<&'static str> {
    T::LAYOUT.attributes().filter_map(|a| a.name()).collect()
}

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable, VertexLayout)]
struct Vertex {
    position: [f32; 3],
    #[vertex(format = Snorm10_10_10_2)]
    normal: u32,
    #[vertex(format = Unorm16x2)]
    uv: [u16; 2],
}

#[test]
fn a_vertex() {
    assert_layout::<Vertex>(
        20,
        &[
            (0, Float32x3, 0),
            (1, Snorm10_10_10_2, 12),
            (2, Unorm16x2, 16),
        ],
    );
    assert_eq!(Vertex::LAYOUT.step(), StepMode::Vertex);
    assert_eq!(Vertex::LAYOUT.divisor(), 1);
    assert_eq!(names::<Vertex>(), ["position", "normal", "uv"]);
}

#[test]
fn an_instance_with_a_matrix() {
    #[derive(VertexLayout)]
    #[vertex(step = instance, location = 3)]
    #[vertex(divisor = 4)]
    struct Instance {
        model: [[f32; 4]; 4],
    }
    assert_layout::<Instance>(
        64,
        &[
            (3, Float32x4, 0),
            (4, Float32x4, 16),
            (5, Float32x4, 32),
            (6, Float32x4, 48),
        ],
    );
    assert_eq!(Instance::LAYOUT.step(), StepMode::Instance);
    assert_eq!(Instance::LAYOUT.divisor(), 4);
}

#[test]
fn numbers_and_their_arrays_are_never_normalised() {
    #[repr(C)]
    #[derive(VertexLayout)]
    struct Numbers(
        u8,
        [u8; 3],
        [u8; 4],
        i8,
        u16,
        [i16; 2],
        [i32; 3],
        [f32; 1],
        f64,
        [f64; 3],
    );
    assert_layout::<Numbers>(
        64,
        &[
            (0, Uint8, 0),
            (1, Uint8x3, 1),
            (2, Uint8x4, 4),
            (3, Sint8, 8),
            (4, Uint16, 10),
            (5, Sint16x2, 12),
            (6, Sint32x3, 16),
            (7, Float32, 28),
            (8, Float64, 32),
            (9, Float64x3, 40),
        ],
    );
}

#[test]
fn arrays_of_vectors_take_a_location_each() {
    #[repr(C)]
    #[derive(VertexLayout)]
    struct Arrays([[f32; 1]; 2], [[[u16; 2]; 2]; 2]);
    assert_layout::<Arrays>(
        24,
        &[
            (0, Float32, 0),
            (1, Float32, 4),
            (2, Uint16x2, 8),
            (3, Uint16x2, 12),
            (4, Uint16x2, 16),
            (5, Uint16x2, 20),
        ],
    );
}

#[test]
fn lists_of_formats_split_a_field() {
    const COLUMNS: usize = 3;
    #[repr(C)]
    #[derive(VertexLayout)]
    struct Split {
        #[vertex(format = [Float32x3; COLUMNS])]
        normal: [f32; 9],
        #[vertex(format = [Uint32x4, Float32x2,])]
        mixed: [u32; 6],
        #[vertex(format = Format::Uint8)]
        flag: bool,
    }
    assert_layout::<Split>(
        64,
        &[
            (0, Float32x3, 0),
            (1, Float32x3, 12),
            (2, Float32x3, 24),
            (3, Uint32x4, 36),
            (4, Float32x2, 52),
            (5, Uint8, 60),
        ],
    );
}

#[test]
fn through_joins_adjacent_fields() {
    #[repr(C)]
    #[derive(VertexLayout)]
    struct Glyph {
        depth: f32,
        #[vertex(format = Float32x4, through = bottom)]
        left: f32,
        top: f32,
        right: f32,
        bottom: f32,
        page: u32,
    }
    #[repr(C)]
    #[derive(VertexLayout)]
    struct Tuple(
        #[vertex(through = 2, format = [Unorm8x2; 2])] u8,
        [u8; 2],
        u8,
    );
    assert_layout::<Glyph>(24, &[(0, Float32, 0), (1, Float32x4, 4), (2, Uint32, 20)]);
    assert_layout::<Tuple>(4, &[(0, Unorm8x2, 0), (1, Unorm8x2, 2)]);
}

#[test]
fn locations_count_on_from_the_last_one_given() {
    const BASE: u32 = 250;
    #[repr(C)]
    #[derive(VertexLayout)]
    #[vertex(location = 2)]
    struct Gaps(
        f32,
        #[vertex(location = BASE + 4)] f32,
        f32,
        #[vertex(location = 0)] f32,
        f32,
    );
    assert_layout::<Gaps>(
        20,
        &[
            (2, Float32, 0),
            (254, Float32, 4),
            (255, Float32, 8),
            (0, Float32, 12),
            (1, Float32, 16),
        ],
    );
}

#[test]
fn only_skip_and_cfg_leave_a_field_out() {
    #[repr(C)]
    #[derive(VertexLayout)]
    struct Sparse {
        #[cfg(any())]
        gone: [f32; 4],
        #[vertex(skip)]
        host: [bool; 4],
        #[cfg_attr(all(), vertex(format = Unorm8x4))]
        _color: u32,
        r#type: u32,
    }
    assert_layout::<Sparse>(12, &[(0, Unorm8x4, 4), (1, Uint32, 8)]);
    assert_eq!(names::<Sparse>(), ["_color", "type"]);
}

#[test]
fn fields_without_bytes_take_no_location() {
    #[derive(VertexLayout)]
    struct Unit;
    #[repr(C)]
    #[derive(VertexLayout)]
    struct Marked<'a, T>(PhantomData<&'a T>, [u32; 0], Unit, u8);
    assert_eq!(Unit::LAYOUT, Layout::EMPTY);
    assert_layout::<Marked<'_, String>>(4, &[(0, Uint8, 0)]);
}

#[test]
fn packed_structs_have_any_stride() {
    #[repr(C, packed)]
    #[derive(VertexLayout)]
    struct Seven(u8, f32, u16);
    assert_layout::<Seven>(7, &[(0, Uint8, 0), (1, Float32, 1), (2, Uint16, 5)]);
}

#[test]
fn offsets_are_rustcs_where_it_may_reorder() {
    #[derive(Default, VertexLayout)]
    struct Free(u8, f32, u16);
    let value = Free::default();
    let start = (&raw const value).addr();
    let addresses = [
        (&raw const value.0).addr(),
        (&raw const value.1).addr(),
        (&raw const value.2).addr(),
    ];
    let found = Free::LAYOUT
        .attributes()
        .map(|a| start + a.offset() as usize);
    assert!(found.eq(addresses));
}

#[test]
fn nested_structs_move_to_the_fields_location_with_their_gaps() {
    #[repr(C)]
    #[derive(VertexLayout)]
    #[vertex(location = 20)]
    struct Bone {
        index: u32,
        #[vertex(location = 22)]
        weight: f32,
    }
    #[derive(VertexLayout)]
    struct Id(u32);
    #[repr(C)]
    #[derive(VertexLayout)]
    struct Skin {
        id: Id,
        bones: [Bone; 2],
        #[vertex(location = 10)]
        root: Bone,
        last: u32,
    }
    assert_layout::<Skin>(
        32,
        &[
            (0, Uint32, 0),
            (1, Uint32, 4),
            (3, Float32, 8),
            (4, Uint32, 12),
            (6, Float32, 16),
            (10, Uint32, 20),
            (12, Float32, 24),
            (13, Uint32, 28),
        ],
    );
    assert_eq!(
        names::<Skin>().join(" "),
        "id index weight index weight index weight last"
    );
}

#[test]
fn the_outer_struct_decides_the_step() {
    #[derive(VertexLayout)]
    #[vertex(step = instance, divisor = 3)]
    struct Inner(f32);
    #[derive(VertexLayout)]
    #[vertex(step = vertex)]
    struct ByVertex(Inner);
    #[derive(VertexLayout)]
    #[vertex(step = instance)]
    struct ByInstance(Inner);
    let single = Layout::single(Float32);
    assert_eq!(ByVertex::LAYOUT, single);
    assert_eq!(ByInstance::LAYOUT, single.with_step(StepMode::Instance));
}

#[test]
fn generics() {
    #[repr(C)]
    #[derive(VertexLayout)]
    #[vertex(location = FIRST)]
    struct Generic<T, Host, const N: usize, const FIRST: u32 = 0>
    where
        T: Copy,
    {
        value: [T; N],
        #[vertex(skip)]
        host: Host,
        #[vertex(format = [Unorm8x4; N])]
        colors: [u32; N],
    }
    assert_layout::<Generic<u32, bool, 2>>(
        20,
        &[(0, Uint32x2, 0), (1, Unorm8x4, 12), (2, Unorm8x4, 16)],
    );
    assert_layout::<Generic<[f32; 3], (), 1, 5>>(16, &[(5, Float32x3, 0), (6, Unorm8x4, 12)]);
}

#[test]
fn a_layout_may_have_64_attributes() {
    #[derive(VertexLayout)]
    struct Full([[f32; 2]; 64]);
    let expected: Vec<_> = (0..64).map(|i| (i, Float32x2, 8 * i)).collect();
    assert_layout::<Full>(512, &expected);
}

mod foreign {
    #[repr(C)]
    pub(super) struct Point(pub(super) f32, pub(super) f32);

    #[repr(C, packed)]
    pub(super) struct Vertex<C> {
        private: u8,
        pub(super) pos: Point,
        pub(super) color: C,
    }

    #[repr(C)]
    pub(super) struct Line {
        pub(super) ends: [Vertex<u32>; 2],
    }
}

#[test]
fn a_mirror_has_the_size_and_offsets_of_the_original() {
    #[derive(VertexLayout)]
    #[vertex(remote = foreign::Vertex<u32>)]
    struct Mirror {
        #[vertex(format = Unorm8x4)]
        color: u32,
        pos: [f32; 2],
    }
    #[derive(VertexLayout)]
    #[vertex(remote = foreign::Point)]
    struct Point(#[vertex(format = Float32x2, through = 1)] f32, f32);
    #[derive(VertexLayout)]
    #[vertex(remote = foreign::Line)]
    struct Line {
        ends: [Mirror; 2],
    }
    assert_layout::<Mirror>(13, &[(0, Unorm8x4, 9), (1, Float32x2, 1)]);
    assert_layout::<Point>(8, &[(0, Float32x2, 0)]);
    assert_layout::<Line>(
        26,
        &[
            (0, Unorm8x4, 9),
            (1, Float32x2, 1),
            (2, Unorm8x4, 22),
            (3, Float32x2, 14),
        ],
    );
}

#[test]
fn types_may_say_their_own_formats() {
    struct Meters(#[expect(dead_code)] f32);
    impl VertexField for Meters {
        const FORMAT: FieldFormat = FieldFormat::single(Float32);
    }
    struct Padded(#[expect(dead_code)] [f32; 8]);
    impl VertexField for Padded {
        const FORMAT: FieldFormat = FieldFormat::columns(Float32x3, 2, 16);
    }
    struct ByHand(#[expect(dead_code)] [u32; 2]);
    impl VertexLayout for ByHand {
        const LAYOUT: Layout<'static> =
            Layout::new(8, StepMode::Vertex, &[Attribute::new(9, Unorm8x4, 4)]);
    }
    #[repr(C)]
    #[derive(VertexLayout)]
    struct Own {
        size: [Meters; 3],
        frame: Padded,
        tint: ByHand,
        normal: packed::Oct16,
        levels: [packed::Unorm8; 4],
    }
    assert_layout::<Own>(
        60,
        &[
            (0, Float32x3, 0),
            (1, Float32x3, 12),
            (2, Float32x3, 28),
            (3, Unorm8x4, 48),
            (4, Oct16, 52),
            (5, Unorm8x4, 56),
        ],
    );
    assert_eq!(
        names::<Own>().join(" "),
        "size frame frame tint normal levels"
    );
}

#[test]
fn half() {
    #[repr(C)]
    #[derive(VertexLayout)]
    struct Halves(half::f16, [half::f16; 4]);
    assert_layout::<Halves>(10, &[(0, Float16, 0), (1, Float16x4, 2)]);
}

#[test]
fn glam_vectors_keep_their_padding() {
    #[repr(C)]
    #[derive(VertexLayout)]
    struct Vectors(
        glam::Vec3,
        [glam::Vec3A; 2],
        glam::Quat,
        glam::UVec2,
        glam::U8Vec4,
    );
    assert_layout::<Vectors>(
        80,
        &[
            (0, Float32x3, 0),
            (1, Float32x3, 16),
            (2, Float32x3, 32),
            (3, Float32x4, 48),
            (4, Uint32x2, 64),
            (5, Uint8x4, 72),
        ],
    );
}

/// The offsets that the layout gives are those at which glam keeps its columns.
#[test]
fn glam_matrices_are_their_columns() {
    #[derive(VertexLayout)]
    struct Only<T>(T);

    macro_rules! check {
        ($($matrix:ident $format:ident [$($column:ident)+],)*) => {$(
            let matrix = glam::$matrix::IDENTITY;
            let start = (&raw const matrix).addr();
            let columns = [$((&raw const matrix.$column).addr()),+];
            let layout = Only::<glam::$matrix>::LAYOUT;
            let found = layout.attributes().map(|a| (a.format(), start + a.offset() as usize));
            assert!(found.eq(columns.map(|at| (Format::$format, at))), stringify!($matrix));
        )*};
    }
    check! {
        Mat2 Float32x2 [x_axis y_axis],
        Mat3 Float32x3 [x_axis y_axis z_axis],
        Mat3A Float32x3 [x_axis y_axis z_axis],
        Mat4 Float32x4 [x_axis y_axis z_axis w_axis],
        Affine2 Float32x2 [x_axis y_axis z_axis],
        Affine3 Float32x3 [x_axis y_axis z_axis w_axis],
        Affine3A Float32x3 [x_axis y_axis z_axis w_axis],
        DMat2 Float64x2 [x_axis y_axis],
        DMat3 Float64x3 [x_axis y_axis z_axis],
        DMat4 Float64x4 [x_axis y_axis z_axis w_axis],
        DAffine2 Float64x2 [x_axis y_axis z_axis],
        DAffine3 Float64x3 [x_axis y_axis z_axis w_axis],
    }
}

#[test]
fn through_a_macro_of_the_users() {
    macro_rules! vertex {
        ($name:ident, $step:ident, $at:expr, $field:ident: $type:ty as $format:path) => {
            #[derive(VertexLayout)]
            #[vertex(step = $step, location = $at, crate = $crate::hygiene::engine)]
            struct $name {
                #[vertex(format = $format)]
                $field: $type,
            }
        };
    }
    vertex!(Made, instance, 1 + 2, color: u32 as Unorm8x4Bgra);
    assert_layout::<Made>(4, &[(3, Format::Unorm8x4Bgra, 0)]);
}
