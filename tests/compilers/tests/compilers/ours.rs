//! Shaders for what the corpus lacks: every format, fetch, option and kind of accessor.

use std::fmt::Write as _;
use std::sync::LazyLock;

use vertex_pull::{Attribute, BitField, Fetch, Format, Layout, Options, ScalarKind, StepMode};

use crate::case::Case;

pub(crate) static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let mut cases = Vec::new();
    for formats in Format::ALL.chunks(6) {
        let fields: Vec<_> = formats.iter().copied().map(BitField::format).collect();
        of_fields(&format!("{formats:?}"), &fields, 0, &mut cases);
    }
    let bit_fields = [
        BitField::unsigned(&[1, 31, 32]),
        BitField::signed(&[1, 31, 32]),
        BitField::range(&[17, 5, 9], -1e-7..3e10),
        BitField::range_inclusive(&[1, 17, 9], -2.5..=-0.1),
        BitField::format(Format::Float16x3),
        BitField::FRAME32_TANGENT,
    ];
    of_fields("bit fields", &bit_fields, 3, &mut cases);
    of_entry_points(&mut cases);
    of_queries(&mut cases);
    of_pools(&mut cases);
    of_placements(&mut cases);
    cases
});

/// Each field at an offset of its own and `bit` bits more, as vertex inputs and through accessors.
fn of_fields(label: &str, fields: &[BitField], bit: u32, cases: &mut Vec<Case>) {
    // Strides for loads of four words, two and one, and one that is not aligned.
    for (float, width, shift, stride) in [
        ("f32", 4, 0, 256),
        ("f32", 3, 3, 248),
        ("f16", 3, 2, 244),
        ("f32", 4, 1, 243),
    ] {
        let mut members = String::new();
        let mut sum = String::new();
        let mut attributes = Vec::new();
        for (at, &field) in (0..).zip(fields) {
            let attribute = Attribute::packed(at, field, 8 * (32 * at + shift) + bit);
            // A store needs the whole tangent.
            let width = if field == BitField::FRAME32_TANGENT {
                4
            } else {
                width
            };
            let scalar = match attribute.format().kind() {
                ScalarKind::Float => float,
                ScalarKind::Signed => "i32",
                ScalarKind::Unsigned => "u32",
            };
            _ = write!(members, "@location({at}) m{at}: vec{width}<{scalar}>, ");
            _ = write!(sum, " + f32(v.m{at}.z)");
            attributes.push(attribute);
        }
        attributes.push(Attribute::new(9, Format::Uint32, 236));
        let layout = Layout::new(stride, StepMode::Vertex, &attributes);
        let head = format!(
            "{}struct V {{ {members} }}",
            if float == "f16" { "enable f16; " } else { "" }
        );
        let mut add = |variant: &str, wgsl: &str, layouts: &[Layout<'_>], options, essl| {
            let name = format!("{label} as {float}, stride {stride}, {variant}");
            // naga writes no `f16` in GLSL.
            let essl = (float == "f32").then_some(essl);
            cases.push(Case::new(
                name,
                &format!("{head}\n{wgsl}"),
                layouts,
                &options,
                essl,
            ));
        };

        let vertex = format!(
            "@vertex fn vs(v: V) -> @builtin(position) vec4f {{ return vec4f(0.0{sum}); }}"
        );
        add("storage", &vertex, &[layout], Options::new(), 310);
        add(
            "texture",
            &vertex,
            &[layout],
            Options::new().fetch(Fetch::Texture),
            300,
        );
        if stride % 4 == 0 {
            let compute = "fn load(i: u32) -> V { return V(); } fn store(i: u32, v: V) {}
                @compute @workgroup_size(1) fn cs(@builtin(local_invocation_index) i: u32) { store(i, load(i)); }";
            add(
                "accessors",
                compute,
                &[],
                Options::new().load("load", layout).store("store", layout),
                310,
            );
        }
    }
}

/// Every combination of the options, on parameter lists that Tint is stricter about than naga.
fn of_entry_points(cases: &mut Vec<Case>) {
    let wgsl = "
        struct Vertex { @builtin(vertex_index) index: u32, @location(0) größe: vec3f }
        alias Renamed = Vertex;
        const SECOND = 1;
        override scale = 2.0;
        fn neighbour(i: u32) -> vec3f { return vec3f(); }
        fn passed(v: Vertex) -> vec3f { return v.größe * scale + neighbour(v.index + 1); }
        @vertex fn vs(
            Vertex: Renamed, /* hides /* its */ type */
            @location(SECOND) @interpolate(flat) vp_inputs: u32, // takes the prefix
            @location(2) unread: f32,
            @builtin(instance_index) _instance: u32,
        ) -> @builtin(position) vec4f { return vec4(passed(Vertex), f32(vp_inputs + _instance)); }";
    let vertices = Layout::single(Format::Float32x3);
    let instances = Layout::single(Format::Uint32)
        .at_location(1)
        .with_step(StepMode::Instance);
    let only = [Attribute::new(2, Format::Unorm8, 0)];
    for (fetch, essl) in [
        (Fetch::Storage, 310),
        (Fetch::Texture, 300),
        (Fetch::Native, 310),
    ] {
        let pulled = fetch != Fetch::Native;
        for (first_index, base_offsets) in [
            (false, false),
            (false, true),
            (pulled, false),
            (pulled, true),
        ] {
            let divisor = if pulled { 3 } else { 1 };
            let layouts = [
                vertices,
                Layout::EMPTY,
                instances.with_divisor(divisor),
                Layout::new(0, StepMode::Vertex, &only),
            ];
            let options = Options::new()
                .fetch(fetch)
                .first_index(first_index)
                .base_offsets(base_offsets);
            let name = format!("{fetch:?}, first_index {first_index}, base_offsets {base_offsets}");
            cases.push(Case::new(
                name,
                wgsl,
                &layouts,
                &options.load("neighbour", vertices),
                Some(essl),
            ));
        }
    }
}

/// A pool of twelve layouts, read by the fetch and by accessors in the fragment stage.
fn of_pools(cases: &mut Vec<Case>) {
    let wgsl = "
        struct Vertex { @location(0) position: vec3f, @location(1) color: vec4f }
        fn vertex_at(i: u32) -> Vertex { return Vertex(); }
        fn mesh_of(i: u32) -> u32 { return 0; }
        fn local(i: u32) -> u32 { return 0; }
        fn index_at(i: u32) -> u32 { return 0; }
        @vertex fn vs(v: Vertex, @location(2) offset: vec4f) -> @builtin(position) vec4f {
            return vec4(v.position, 1) * v.color + offset;
        }
        @fragment fn fs(@builtin(position) at: vec4f) -> @location(0) vec4f {
            return vertex_at(index_at(mesh_of(local(u32(at.x))))).color;
        }";
    let positions = [
        BitField::format(Format::Float32x3),
        BitField::format(Format::Snorm16x3),
        BitField::mesh_range(&[11, 10, 11]),
        BitField::range_inclusive(&[32, 14, 32], -8.0..=8.0),
    ];
    let color = Attribute::packed(1, BitField::mesh_range(&[5, 6, 5, 8]), 99);
    let attributes = positions.map(|field| [Attribute::packed(0, field, 0), color]);
    let layouts = attributes.iter().flat_map(|both| {
        [(12, &both[..1]), (16, both), (19, both)]
            .map(|(stride, attributes)| Layout::new(stride, StepMode::Vertex, attributes))
    });
    let layouts: Vec<_> = layouts.collect();
    assert_eq!(layouts.len(), 12);
    let offsets = Layout::single(Format::Float32x4).at_location(2).per_mesh();
    for (fetch, essl) in [(Fetch::Storage, 310), (Fetch::Texture, 300)] {
        let options = Options::new()
            .fetch(fetch)
            .defaults("color", [1, 1, 1, 1])
            .load_slot("vertex_at", 0)
            .load_mesh_id("mesh_of", 0)
            .load_local_index("local", 0)
            .load_indices("index_at", 0);
        let [two, twelve] = [2, 12].map(|count| {
            let name = format!("a pool of {count} layouts, {fetch:?}");
            let buffers = [Layout::pool(&layouts[..count]), offsets];
            Case::new(name, wgsl, &buffers, &options, Some(essl))
        });
        assert_eq!(
            two.compiled.shader().entries(),
            twelve.compiled.shader().entries()
        );
        cases.push(twelve);
    }
}

/// Placements in both forms, with the index builtins read, unread and absent.
fn of_placements(cases: &mut Vec<Case>) {
    let positions = [Format::Float32x3, Format::Snorm16x4].map(Layout::single);
    let offsets = Layout::single(Format::Float32x4).at_location(1).placed();
    let buffers = [Layout::pool(&positions), offsets];
    let builtins = "@builtin(vertex_index) corner: u32, @builtin(instance_index) min: u32";
    for (declared, read) in [("", "1"), (builtins, "1"), (builtins, "corner + min")] {
        let wgsl = format!(
            "fn index_at(i: u32) -> u32 {{ return 0; }}
            @vertex fn vs(@location(0) p: vec3f, @location(1) offset: vec4f, {declared})
            -> @builtin(position) vec4f {{ return vec4(p, f32(index_at({read}))) + offset; }}"
        );
        for (fetch, essl) in [(Fetch::Storage, 310), (Fetch::Texture, 300)] {
            let runs = Options::new().fetch(fetch).load_indices("index_at", 0);
            let merged = runs.clone().merge_placements(32);
            for (form, options) in [("runs", runs), ("clusters", merged)] {
                let name = format!("placements in {form}, {fetch:?}, `{declared}`, `{read}`");
                cases.push(Case::new(name, &wgsl, &buffers, &options, Some(essl)));
            }
        }
    }
}

/// Every texture type that has a query, asked in every way.
fn of_queries(cases: &mut Vec<Case>) {
    let levels = "textureNumLevels";
    let samples = "textureNumSamples";
    for (ty, query, essl) in [
        // GLSL ES has no 1D textures.
        ("texture_1d<f32>", levels, None),
        ("texture_2d<f32>", levels, Some(300)),
        ("texture_2d<u32>", levels, Some(300)),
        ("texture_2d_array<i32>", levels, Some(300)),
        ("texture_3d<f32>", levels, Some(300)),
        ("texture_cube<f32>", levels, Some(300)),
        ("texture_cube_array<f32>", levels, Some(320)),
        ("texture_depth_2d", levels, Some(300)),
        ("texture_depth_2d_array", levels, Some(300)),
        ("texture_depth_cube", levels, Some(300)),
        ("texture_depth_cube_array", levels, Some(320)),
        ("texture_multisampled_2d<f32>", samples, Some(310)),
        ("texture_multisampled_2d<i32>", samples, Some(310)),
        ("texture_depth_multisampled_2d", samples, Some(310)),
    ] {
        let declarations = format!(
            "@group(0) @binding(0) var a: {ty}; @group(0) @binding(1) var b: {ty};
            fn inner(t: {ty}) -> u32 {{ return {query}(t) + {query}(t,); }}
            fn outer(t: {ty}, u: {ty},) -> u32 {{ return inner(u) * inner(t); }}
            fn dead() -> u32 {{ return 1 / ({query}(b) - 1) + inner(a); }}
            @compute @workgroup_size(1) fn unused() {{ _ = {query}(a); }}
            @vertex fn vs() -> @builtin(position) vec4f {{ return vec4f(f32({query}(a))); }}"
        );
        for (way, body) in [
            (
                "through helpers",
                "return outer(a, b) + outer(b, a,);".to_owned(),
            ),
            (
                "through a let",
                format!("let t = b; _ = {query}(a); let unread = {query}(b); return {query}(t);"),
            ),
        ] {
            let wgsl =
                format!("{declarations}\n@fragment fn fs() -> @location(0) u32 {{ {body} }}");
            let options = Options::new().texture_builtins(true);
            cases.push(Case::new(format!("{ty} {way}"), &wgsl, &[], &options, essl));
        }
    }
}
