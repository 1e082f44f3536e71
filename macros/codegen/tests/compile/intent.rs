//! What a struct must state, because its default is so often a mistake: widths, steps and padding.

use vertex_pull::packed::Unorm8x4;
use vertex_pull::{Layout, Options, Pack, Packed, StepMode, VertexLayout, compile};

use crate::outcome::{accepted, refused, vertex_shader};

#[derive(VertexLayout)]
struct One<T>(T);

/// The widths of the inputs that the first attribute of `layout` may feed.
fn widths(layout: Layout<'_>, scalar: &str) -> Vec<u32> {
    let passes = |width: &u32| {
        let input = match width {
            1 => format!("@location(0) a: {scalar}"),
            _ => format!("@location(0) a: vec{width}<{scalar}>"),
        };
        compile(&vertex_shader(&[&input]), &[layout], &Options::new()).is_ok()
    };
    (1..=4).filter(passes).collect()
}

#[test]
fn a_field_without_a_format_feeds_its_own_width_with_two_exceptions() {
    assert_eq!(widths(One::<f32>::LAYOUT, "f32"), [1]);
    assert_eq!(widths(One::<[f32; 2]>::LAYOUT, "f32"), [2, 4]);
    assert_eq!(widths(One::<[f32; 3]>::LAYOUT, "f32"), [3, 4]);
    assert_eq!(widths(One::<[f32; 4]>::LAYOUT, "f32"), [3, 4]);
    assert_eq!(widths(One::<Unorm8x4>::LAYOUT, "f32"), [3, 4]);
    assert_eq!(widths(One::<u32>::LAYOUT, "u32"), [1]);
    assert_eq!(widths(One::<[u16; 2]>::LAYOUT, "u32"), [2]);
    assert_eq!(widths(One::<[i32; 3]>::LAYOUT, "i32"), [3]);
    assert_eq!(widths(One::<[u8; 4]>::LAYOUT, "u32"), [3, 4]);
}

#[test]
fn a_column_is_not_filled_up_but_a_field_of_an_array_of_structs_is() {
    #[derive(VertexLayout)]
    struct Corner {
        position: [f32; 3],
    }
    assert_eq!(widths(One::<[[f32; 3]; 4]>::LAYOUT, "f32"), [3]);
    assert_eq!(widths(One::<[One<[f32; 3]>; 4]>::LAYOUT, "f32"), [3]);
    assert_eq!(widths(One::<[[f32; 4]; 3]>::LAYOUT, "f32"), [3, 4]);
    assert_eq!(widths(One::<[Corner; 3]>::LAYOUT, "f32"), [3, 4]);
}

#[test]
fn a_named_format_feeds_any_width_even_from_inside_another_struct() {
    #[derive(VertexLayout)]
    struct Named(#[vertex(format = Uint16x2)] [u16; 2]);
    assert_eq!(widths(Named::LAYOUT, "u32"), [1, 2, 3, 4]);
    assert_eq!(widths(One::<Named>::LAYOUT, "u32"), [1, 2, 3, 4]);
    assert_eq!(widths(One::<[Named; 2]>::LAYOUT, "u32"), [1, 2, 3, 4]);
}

#[test]
fn a_bit_field_is_held_to_its_width_too() {
    #[derive(Pack)]
    struct Cell(#[vertex(bits = 6)] [u8; 2]);
    #[derive(Pack)]
    struct Axes(#[vertex(bits = 8, range = 0.0..=1.0)] [[f32; 3]; 3]);
    assert_eq!(widths(Packed::<Cell>::LAYOUT, "u32"), [2]);
    assert_eq!(widths(Packed::<Axes>::LAYOUT, "f32"), [3]);
}

#[test]
fn an_accessor_is_held_to_the_same_widths() {
    let wgsl = "fn load(i: u32) -> u32 { return 0u; }
        @compute @workgroup_size(1) fn cs() { _ = load(0u); }";
    let options = Options::new().load("load", One::<[u16; 2]>::LAYOUT);
    refused(wgsl, &[], &options, &["has 1 component", "= Uint32)]`"]);
}

#[test]
fn a_struct_needs_a_step_after_another_buffer_or_with_instance_in_its_name() {
    #[derive(VertexLayout)]
    struct TreeInstance(f32);
    #[derive(VertexLayout)]
    #[vertex(step = vertex)]
    struct StatedInstance(f32);
    #[derive(Pack)]
    struct PackedInstance(f32);

    let one = &vertex_shader(&["@location(0) a: f32"]);
    let two = &vertex_shader(&["@location(0) a: f32", "@location(1) b: f32"]);
    let options = &Options::new();
    let first = One::<f32>::LAYOUT;
    let second = first.at_location(1);
    refused(two, &[first, second], options, &["`One` has no `step`"]);
    refused(one, &[TreeInstance::LAYOUT], options, &["its name"]);
    let packed = Packed::<PackedInstance>::LAYOUT;
    refused(one, &[packed], options, &["`PackedInstance` has no `step`"]);

    accepted(one, &[StatedInstance::LAYOUT], options);
    accepted(two, &[first, second.with_step(StepMode::Vertex)], options);
    let pooled = [Layout::pool(&[TreeInstance::LAYOUT]), second.per_mesh()];
    accepted(two, &pooled, options);

    let loading = one.clone() + "fn load(i: u32) -> f32 { return 0.0; }";
    let options = &Options::new().load("load", TreeInstance::LAYOUT);
    accepted(&loading, &[first], options);
}

#[test]
fn a_field_that_starts_with_an_underscore_feeds_only_its_namesake() {
    #[derive(VertexLayout)]
    struct Quiet {
        _tex_coord: f32,
    }
    #[derive(VertexLayout)]
    struct Placed {
        #[vertex(location = 0)]
        _pos: f32,
    }
    let input = |name: &str| vertex_shader(&[&format!("@location(0) {name}: f32")]);
    let options = &Options::new();
    for name in ["_tex_coord", "tex_coord", "texCoord"] {
        accepted(&input(name), &[Quiet::LAYOUT], options);
    }
    for name in ["uv", "tex", "tex_coords"] {
        refused(&input(name), &[Quiet::LAYOUT], options, &["as padding"]);
    }
    accepted(&input("position"), &[Placed::LAYOUT], options);
}

#[test]
fn crossed_fields_are_found_in_any_case_or_by_their_widths() {
    #[derive(VertexLayout)]
    struct Uvs {
        base_uv: f32,
        light_uv: f32,
    }
    #[derive(VertexLayout)]
    struct Surface {
        st: [f32; 2],
        n: [f32; 3],
    }
    let options = &Options::new();
    let named = |first: &str, second: &str| {
        let first = format!("@location(0) {first}");
        vertex_shader(&[&first, &format!("@location(1) {second}")])
    };
    let straight = named("baseUv: f32", "LightUV: f32");
    accepted(&straight, &[Uvs::LAYOUT], options);
    let crossed = named("LightUV: f32", "baseUv: f32");
    refused(
        &crossed,
        &[Uvs::LAYOUT],
        options,
        &["`Uvs::light_uv` is at"],
    );

    let renamed = named("normal: vec3f", "uv: vec2f");
    let error = compile(&renamed, &[Surface::LAYOUT], options).unwrap_err();
    assert_eq!(error.to_string().matches(" components, but").count(), 2);
}

#[test]
fn a_member_does_not_take_its_default_beside_a_field_in_another_case() {
    #[derive(VertexLayout)]
    struct Uvs {
        base_uv: f32,
    }
    let wgsl = "struct V { baseUv: f32 } fn load(i: u32) -> V { return V(); }
        @compute @workgroup_size(1) fn cs() { _ = load(0u); }";
    let options = Options::new().load("load", Uvs::LAYOUT);
    let options = options.defaults("baseUv", 0.0);
    refused(
        wgsl,
        &[],
        &options,
        &["although the layout has `Uvs::base_uv`"],
    );
}
