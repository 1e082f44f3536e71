//! The layouts and the options of each shader. Together they use every option and every fetch.

use vertex_pull::reflect::Stages;
use vertex_pull::{
    Attribute, Fetch, Format, Layout, Options, Pack, Packed, StepMode, VertexLayout,
};

pub(crate) struct Case {
    /// The shader is `shaders/NAME.wgsl`.
    pub(crate) name: &'static str,
    pub(crate) buffers: Vec<Layout<'static>>,
    pub(crate) options: Options,
    /// For the few cases whose Rust is compared too: `buffers`, as a build script spells them.
    pub(crate) rust: Option<&'static [&'static str]>,
}

/// `layout!(stride, step, location: format @ offset, ..)`. An attribute may end in `as "name"`.
macro_rules! layout {
    ($stride:literal, $step:ident $(, $location:literal: $format:ident @ $offset:literal $(as $name:literal)?)* $(,)?) => {
        Layout::new($stride, StepMode::$step, const {
            &[$(Attribute::new($location, Format::$format, $offset)$(.with_name($name))?),*]
        })
    };
}

pub(crate) fn all() -> Vec<Case> {
    let groups = [
        formats(),
        packing(),
        fetches(),
        parameters(),
        accessors(),
        indexing(),
        pools(),
        placements(),
        bindings(),
    ];
    groups.into_iter().flatten().collect()
}

fn case(name: &'static str, buffers: &[Layout<'static>], options: Options) -> Case {
    Case {
        name,
        buffers: buffers.to_vec(),
        options,
        rust: None,
    }
}

fn formats() -> Vec<Case> {
    let vertex = layout!(32, Vertex, 0: Float32x3 @ 0, 1: Float32x3 @ 12, 2: Float32x2 @ 24);
    let instance = layout!(16, Instance, 3: Float32x4 @ 0);
    let webgpu = layout!(
        56, Vertex,
        0: Unorm8x4 @ 0, 1: Snorm8x2 @ 4, 2: Unorm8 @ 7, 3: Unorm16x2 @ 8, 4: Snorm16x4 @ 12,
        5: Float16x2 @ 20, 6: Float16 @ 26, 7: Unorm10_10_10_2 @ 28, 8: Snorm10_10_10_2 @ 32,
        9: Unorm8x4Bgra @ 36, 10: Uint8x2 @ 40, 11: Sint16 @ 42, 12: Uint32x2 @ 44, 13: Sint32 @ 52,
    );
    let pulled_only = layout!(
        48, Vertex,
        0: Snorm16x3 @ 0, 1: Oct8 @ 6, 2: Oct16 @ 8, 3: Ufloat11_11_10 @ 12, 4: Float64x2 @ 16,
        5: Uscaled8x3 @ 32, 6: Sscaled16x2 @ 35, 7: Float16x3 @ 39, 8: Sint8x3 @ 45,
    );
    let odd_stride = layout!(11, Vertex, 0: Float32 @ 1, 1: Unorm16x3 @ 5);
    let even_stride = Layout::single(Format::Snorm16x3).at_location(2);
    let every_third = layout!(4, Instance, 3: Uint16x2 @ 0).with_divisor(3);
    let repeated = layout!(0, Vertex, 4: Unorm8x4 @ 4);
    vec![
        Case {
            rust: Some(&[]),
            ..case("defaults", &[vertex, instance], Options::new())
        },
        case("webgpu_formats", &[webgpu], Options::new()),
        case(
            "pulled_formats",
            &[pulled_only],
            Options::new().exact_widths(true),
        ),
        case(
            "strides",
            &[
                odd_stride,
                even_stride,
                Layout::EMPTY,
                every_third,
                repeated,
            ],
            Options::new().group(0).binding(4),
        ),
    ]
}

fn packing() -> Vec<Case> {
    #[derive(Pack)]
    struct Rock {
        #[vertex(bits = 14, range = -8.0..8.0)]
        position: [f32; 3],
        #[vertex(format = Frame32, through = tangent)]
        normal: [f32; 3],
        tangent: [f32; 4],
        #[vertex(bits = [11, 10], range = 0.0..=1.0)]
        uv: [f32; 2],
        #[vertex(bits = 5)]
        layer: i8,
        #[vertex(format = Float16, pad = 1)]
        wear: f32,
    }
    let rock = Packed::<Rock>::LAYOUT;
    let options = Options::new().store("store_rock", rock);
    vec![case("packing", &[rock], options)]
}

fn fetches() -> Vec<Case> {
    let vertex = layout!(12, Vertex, 0: Float32x3 @ 0);
    let instance = layout!(8, Instance, 1: Float32x2 @ 0);
    let wide = layout!(32, Vertex, 0: Float32x3 @ 0, 1: Snorm16x4 @ 12);
    let narrow = layout!(3, Instance, 2: Unorm8x3 @ 0).with_divisor(2);
    vec![
        Case {
            rust: Some(&["struct Vertex", "struct Instance(step = instance)"]),
            ..case(
                "native",
                &[vertex, instance],
                Options::new()
                    .entry("shadow")
                    .no_fragment()
                    .fetch(Fetch::Native)
                    .fallback(Fetch::Storage),
            )
        },
        case(
            "texture",
            &[wide, narrow],
            Options::new()
                .fetch(Fetch::Texture)
                .load("load_height", Layout::single(Format::Float16)),
        ),
    ]
}

fn parameters() -> Vec<Case> {
    let vertex = layout!(16, Vertex, 0: Float32x3 @ 0, 1: Unorm8x4 @ 12);
    let instance = layout!(6, Instance, 2: Snorm16x3 @ 0).with_divisor(4);
    let buffers = [vertex, instance];
    vec![
        case(
            "first_index",
            &buffers,
            Options::new().first_index(true).params(2, 7),
        ),
        case(
            "base_offsets",
            &buffers,
            Options::new()
                .first_index(true)
                .base_offsets(true)
                .texture_builtins(true)
                .fallback(Fetch::Texture)
                .load("load_weight", Layout::single(Format::Unorm8)),
        ),
        case(
            "texture_builtins",
            &[Layout::single(Format::Float32x4)],
            Options::new()
                .fetch(Fetch::Native)
                .fragment("levels")
                .texture_builtins(true),
        ),
    ]
}

fn accessors() -> Vec<Case> {
    #[repr(C)]
    #[derive(VertexLayout)]
    struct Joint {
        parent: u16,
        turn: [[f32; 2]; 2],
    }
    let particle = layout!(
        12, Vertex,
        0: Snorm16x3 @ 0 as "position", 1: Oct8 @ 6 as "normal", 2: Unorm8x4 @ 8 as "color",
    );
    let every_encoding = layout!(
        44, Vertex,
        0: Float32 @ 0, 1: Float16x3 @ 4, 2: Uint8x2 @ 10, 3: Sint16 @ 13, 4: Unorm8x4Bgra @ 16,
        5: Snorm10_10_10_2 @ 20, 6: Ufloat11_11_10 @ 24, 7: Float64 @ 28, 8: Uscaled8 @ 36,
        9: Sscaled16 @ 38, 10: Oct16 @ 40,
    );
    vec![
        case(
            "load_store",
            &[],
            Options::new()
                .compute("advance")
                .base_offsets(true)
                .load_store("load_particle", "store_particle", particle)
                .load("load_joint", Joint::LAYOUT),
        ),
        case(
            "stores",
            &[],
            Options::new().store("store_record", every_encoding),
        ),
    ]
}

fn indexing() -> Vec<Case> {
    let corner = layout!(8, Vertex, 0: Float32x2 @ 0);
    let sprite = layout!(12, Instance, 1: Float32x3 @ 0);
    let face = layout!(4, Vertex, 1: Unorm8x4 @ 0).with_divisor(3);
    vec![
        case(
            "merge_instances",
            &[corner, sprite],
            Options::new().merge_instances(4).fallback(Fetch::Native),
        ),
        case(
            "slot_loads",
            &[corner, face],
            Options::new().load_slot("corner", 0),
        ),
        case(
            "default_values",
            &[corner],
            Options::new()
                .load("load_joint", layout!(4, Vertex, 0: Uint32 @ 0 as "parent"))
                .defaults("position", [0, 0])
                .defaults("color", [1.0, 0.5, 0.25, 1.0])
                .defaults("layer", -1)
                .defaults("turn", [[1, 0], [0, 1]]),
        ),
    ]
}

fn pools() -> Vec<Case> {
    #[derive(Pack)]
    struct Rock {
        #[vertex(bits = 10, range = mesh)]
        position: [f32; 3],
    }
    const HERO: Layout<'_> =
        layout!(16, Vertex, 0: Float32x3 @ 0 as "position", 1: Unorm8x4 @ 12 as "color");
    const POOL: Layout<'_> = Layout::pool(&[Packed::<Rock>::LAYOUT, HERO]);
    let object = Layout::single(Format::Float32x4).at_location(2);
    vec![case(
        "pool",
        &[POOL, object.per_mesh()],
        Options::new()
            .fallback(Fetch::Texture)
            .defaults("color", [1, 1, 1, 1])
            .load_slot("corner", 0)
            .load_indices("index", 0),
    )]
}

fn placements() -> Vec<Case> {
    const POOL: Layout<'_> = Layout::pool(&[Layout::single(Format::Float32x3)]);
    let tree = Layout::single(Format::Float32x4).at_location(1);
    vec![case(
        "merge_placements",
        &[POOL, tree.placed()],
        Options::new().merge_placements(32).fallback(Fetch::Texture),
    )]
}

fn bindings() -> Vec<Case> {
    let options = Options::new()
        .dynamic_offset("object")
        .unfilterable("heights")
        .visibility("lights", Stages::VERTEX | Stages::FRAGMENT)
        .array_length("layers", 4);
    vec![Case {
        rust: Some(&[]),
        ..case("bindings", &[], options)
    }]
}
