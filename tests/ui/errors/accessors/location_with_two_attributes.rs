use vertex_pull::{Attribute, Format, Layout, Shader, StepMode, pull_shader};

const ATTRIBUTES: &[Attribute] = &[
    Attribute::new(0, Format::Uint32, 0).with_name("id"),
    Attribute::new(0, Format::Uint32, 4).with_name("tag"),
];
const LAYOUT: Layout = Layout::new(8, StepMode::Vertex, ATTRIBUTES);

const SHADER: Shader = pull_shader!(
    source = "
        struct Vertex { @location(0) id: u32 }
        fn get_vertex(i: u32) -> Vertex { return Vertex(); }
        @compute @workgroup_size(1) fn cs() { _ = get_vertex(0); }
    ",
    load(get_vertex = { LAYOUT }),
);

fn main() {}
