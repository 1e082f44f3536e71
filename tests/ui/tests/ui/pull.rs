//! What `pull_shader!` accepts: where it finds files, and how it resolves types.

use vertex_pull::reflect::Stages;
use vertex_pull::{Fetch, Format, Layout, Options, Shader, VertexLayout, compile, pull_shader};

#[derive(VertexLayout)]
#[vertex(step = vertex)]
pub(crate) struct Point {
    position: [f32; 2],
}

mod mesh {
    use vertex_pull::{VertexLayout, packed::Unorm8x4};

    #[repr(C)]
    #[derive(VertexLayout)]
    #[vertex(step = vertex)]
    pub(super) struct Vertex<P = [f32; 3]> {
        position: P,
        color: Unorm8x4,
    }

    #[derive(VertexLayout)]
    #[vertex(step = instance, location = 2)]
    pub(super) struct Instance {
        offset: [f32; 3],
    }
}

const POINT: Shader = pull_shader!("point.wgsl");

#[test]
fn a_path_is_beside_the_file_or_from_the_package_root() {
    assert_eq!(POINT.label(), "point.wgsl");
    assert_eq!(POINT.vertex_entry(), Some("vs"));
    assert!(
        POINT
            .source()
            .contains("    return vec4f(p.position, 0, 1);\n")
    );
    assert_eq!(pull_shader!("tests/ui/point.wgsl").source(), POINT.source());
    assert_eq!(
        pull_shader!(["../ui/point.wgsl",],).source(),
        POINT.source()
    );
}

#[test]
fn a_list_is_joined_in_order_and_structs_name_their_types() {
    use mesh::{Instance, Vertex};
    let shader = pull_shader!(["shaders/types.wgsl", "stage.wgsl"]);
    assert!(shader.source().starts_with("struct Vertex {"));
    assert_eq!(shader.source().lines().nth(8), Some("@vertex"));
    assert_eq!(shader.buffers(), [<Vertex>::LAYOUT, Instance::LAYOUT]);
}

#[test]
fn a_default_type_may_be_an_alias_in_a_function() {
    type Vertex = mesh::Vertex<[f32; 4]>;
    type Instance = mesh::Instance;
    let shader = pull_shader!(["shaders/types.wgsl", "stage.wgsl"]);
    assert_eq!(shader.buffers()[0].stride(), 20);
}

#[test]
fn a_default_type_may_be_named_like_a_keyword() {
    use Point as r#box;
    let shader = pull_shader!(
        source = r"
            struct box { @location(0) position: vec4f }
            @vertex fn vs(b: box) -> @builtin(position) vec4f { return b.position; }
        "
    );
    assert_eq!(shader.buffers(), [Point::LAYOUT]);
}

#[test]
fn buffers_are_any_types_or_constants_in_any_order() {
    trait Scene {
        type Vertex;
    }
    impl<A, B> Scene for (A, B) {
        type Vertex = mesh::Vertex<B>;
    }
    let shader = pull_shader!(
        ["shaders/types.wgsl", "stage.wgsl"],
        buffers = [
            self::mesh::Instance,
            { Layout::EMPTY },
            <(u8, glam::Vec3A) as Scene>::Vertex,
            { Layout::single(Format::Uint16).at_location(7) },
        ],
    );
    let strides: Vec<_> = shader.buffers().iter().map(Layout::stride).collect();
    assert_eq!(strides, [12, 0, 32, 2]);
}

#[test]
fn names_that_the_expansion_uses_stay_the_users() {
    mod vp {
        pub(super) use super::Point;
    }
    const TEMPLATE: Layout = Layout::EMPTY;
    const LINKED: Layout = Layout::EMPTY;
    const SHADER: Shader = pull_shader!(
        "point.wgsl",
        buffers = [{ TEMPLATE }, { LINKED }, vp::Point]
    );
    assert_eq!(
        SHADER.buffers(),
        [Layout::EMPTY, Layout::EMPTY, Point::LAYOUT]
    );
}

#[test]
fn it_stands_wherever_a_constant_may() {
    struct Material;
    impl Material {
        const SHADER: Shader<'static> = pull_shader!("point.wgsl");
    }
    static SHADERS: [Shader; 2] = [
        pull_shader!("point.wgsl"),
        pull_shader!("point.wgsl", fetch = native),
    ];
    const _: () = assert!(POINT.group_count() == 1);

    assert_eq!(Material::SHADER.source(), POINT.source());
    assert_eq!(
        SHADERS.map(|shader| shader.fetch()),
        [Fetch::Storage, Fetch::Native]
    );
}

#[test]
fn through_a_macro_of_the_users() {
    macro_rules! shader {
        ($path:literal) => {
            pull_shader!($path)
        };
        ($path:expr, $vertex:ty, $entry:expr, $group:expr, $fetch:ident) => {
            pull_shader!(
                $path,
                buffers = [$vertex],
                entry = $entry,
                group = $group,
                fetch = $fetch
            )
        };
        (@block $layout:block) => {
            pull_shader!("point.wgsl", buffers = [$layout])
        };
        (@expr $layout:expr) => {
            pull_shader!("point.wgsl", buffers = [{ $layout }])
        };
    }
    assert_eq!(shader!("point.wgsl").source(), POINT.source());
    // The texture, and the parameters that `fetch = texture` implies.
    let textured = shader!("point.wgsl", Point, "vs", 2, texture);
    assert_eq!(textured.group(2).len(), 2);
    assert_eq!(shader!(@block { Point::LAYOUT }).source(), POINT.source());
    assert_eq!(shader!(@expr Point::LAYOUT).source(), POINT.source());
}

#[test]
fn an_explicit_location_says_that_crossed_names_are_meant() {
    #[repr(C)]
    #[derive(VertexLayout)]
    struct Vertex {
        #[vertex(location = 0)]
        y: f32,
        #[vertex(location = 1)]
        x: f32,
    }
    let shader = pull_shader!(
        source = "
            struct Vertex { @location(0) x: f32, @location(1) y: f32 }
            @vertex fn vs(v: Vertex) -> @builtin(position) vec4f { return vec4f(v.x, v.y, 0, 1); }
        "
    );
    assert_eq!(shader.buffers(), [Vertex::LAYOUT]);
}

#[test]
fn every_option_means_what_it_does_to_compile() {
    let by_macro = pull_shader!(
        "options.wgsl",
        buffers = [Point],
        entry = "vs",
        fragment = "fs",
        group = 1,
        binding = 4,
        params = (2, 9),
        fetch = texture,
        exact_widths,
        first_index,
        base_offsets,
        texture_builtins,
        load(neighbor = Point),
        store(record = Point),
        load_store(take, give = Point),
        dynamic_offset(camera),
        unfilterable(heights, nearest),
        visibility(camera = vertex | fragment),
        array_length(maps = 6),
    );
    let options = Options::new()
        .label("options.wgsl")
        .entry("vs")
        .fragment("fs")
        .group(1)
        .binding(4)
        .params(2, 9)
        .fetch(Fetch::Texture)
        .exact_widths(true)
        .first_index(true)
        .base_offsets(true)
        .texture_builtins(true)
        .load("neighbor", Point::LAYOUT)
        .store("record", Point::LAYOUT)
        .load_store("take", "give", Point::LAYOUT)
        .dynamic_offset("camera")
        .unfilterable("heights")
        .unfilterable("nearest")
        .visibility("camera", Stages::VERTEX | Stages::FRAGMENT)
        .array_length("maps", 6);
    let compiled = compile(include_str!("options.wgsl"), &[Point::LAYOUT], &options).unwrap();
    assert_eq!(by_macro.source(), compiled.shader().source());
    assert_eq!(
        format!("{by_macro:#?}"),
        format!("{:#?}", compiled.shader())
    );

    let places: Vec<_> = by_macro
        .entries()
        .iter()
        .map(|e| (e.group(), e.binding()))
        .collect();
    assert_eq!(
        places,
        [
            (0, 0),
            (0, 1),
            (0, 2),
            (1, 4),
            (1, 5),
            (1, 6),
            (1, 7),
            (2, 9),
            (3, 0)
        ]
    );
}
