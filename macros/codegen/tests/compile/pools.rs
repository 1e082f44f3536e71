//! `pool(..)` and `per_mesh(..)`: what the link accepts and refuses. The glue's tests draw them.

use vertex_pull::reflect::{Role, Stages};
use vertex_pull::{Attribute, BitField, Fetch, Format, Layout, Options, StepMode};

use crate::outcome::{POSITION, accepted, assert_says, faults, refusal, refused, vertex_shader};

const FLOATS: Layout = Layout::single(Format::Float32x3);
const SHORTS: Layout = Layout::single(Format::Snorm16x3);
const POOL: Layout = Layout::pool(&[FLOATS, SHORTS]);

fn positions() -> String {
    vertex_shader(&["@location(0) p: vec3f"])
}

#[test]
fn a_pool_of_one_layout_has_no_switch() {
    let has_a_switch = |pool| {
        let compiled = accepted(&positions(), &[pool], &Options::new());
        assert_eq!(compiled.shader().buffers(), [pool]);
        assert_eq!(compiled.shader().entries().len(), 1);
        compiled.shader().source().contains("switch")
    };
    assert!(has_a_switch(POOL));
    assert!(!has_a_switch(Layout::pool(&[FLOATS])));
}

#[test]
fn a_pool_is_loaded_in_texels() {
    let loads = |layout: Layout| {
        let compiled = accepted(&positions(), &[Layout::pool(&[layout])], &Options::new());
        let source = compiled.shader().source();
        source.matches("= vp_pool0(").count() + source.matches("= vp_buffer0[").count()
    };
    // The row, and then the position. That may lie in two texels, unless each vertex starts one.
    assert_eq!(loads(FLOATS.with_stride(32)), 2);
    assert_eq!(loads(FLOATS), 3);
}

#[test]
fn a_vertex_index_beside_a_pool_needs_an_accessor() {
    let wgsl = format!(
        "fn local(_i: u32) -> u32 {{ return 0; }}
        @vertex fn vs(@builtin(vertex_index) i: u32, @location(0) p: vec3f) -> {POSITION} {{
            return vec4(p, f32(local(i)));
        }}"
    );
    refused(&wgsl, &[POOL], &Options::new(), &["local_index(0)"]);
    accepted(&wgsl, &[POOL], &Options::new().load_local_index("local", 0));
}

#[test]
fn every_layout_is_checked_against_the_shader() {
    let layouts = [FLOATS, Layout::single(Format::Uint32x3), SHORTS];
    let message = refusal(&positions(), &[Layout::pool(&layouts)], &Options::new());
    assert_eq!(faults(&message).len(), 2, "{message}");
    assert_says(
        &message,
        &["needs a float format", "layout 1 of the pool in buffer 0"],
    );

    let short = [SHORTS, FLOATS.with_stride(8)];
    let pool = Layout::pool(&short);
    refused(
        &positions(),
        &[pool],
        &Options::new(),
        &["past the stride of 8"],
    );
}

#[test]
fn what_a_pool_cannot_do_is_refused() {
    let plain = Options::new();
    let check = |buffers: &[Layout], options: &Options, words| {
        refused(&positions(), buffers, options, &[words]);
    };
    check(
        &[POOL],
        &plain.clone().fetch(Fetch::Native),
        "`fetch = native`",
    );
    check(
        &[POOL],
        &plain.clone().fallback(Fetch::Native),
        "`fetch = native`",
    );
    check(
        &[POOL],
        &plain.clone().merge_instances(6),
        "`merge_instances`",
    );
    check(&[POOL, POOL], &plain, "an earlier buffer is a pool too");
    check(&[Layout::pool(&[])], &plain, "no layout");
    check(&[POOL.at_location(1)], &plain, "each of the pool's layouts");
    check(&[POOL.with_stride(4)], &plain, "each of the pool's layouts");
    check(&[FLOATS.per_mesh()], &plain, "only a pool knows");
    for (layout, words) in [
        (POOL, "slot of its own"),
        (FLOATS.per_mesh(), "slot of its own"),
        (Layout::EMPTY, "no attributes"),
        (FLOATS.with_stride(0), "stride of 0"),
        (FLOATS.with_step(StepMode::Instance), "steps by instance"),
        (FLOATS.with_divisor(3), "divisor"),
    ] {
        check(&[Layout::pool(&[SHORTS, layout])], &plain, words);
    }
}

const ACCESSORS: &str = "
    fn index(i: u32) -> u32 { return 0; }
    fn again(i: u32) -> u32 { return 0; }
    fn point(i: u32) -> vec3f { return vec3f(); }
    fn put(i: u32, v: vec3f) {}";

#[test]
fn a_compute_shader_reads_a_pool_through_two_bindings() {
    let options = Options::new().load("point", POOL).base_offsets(true);
    let options = options.load_indices("index", 0).load_indices("again", 0);
    let wgsl = format!(
        "{ACCESSORS} @compute @workgroup_size(1) fn cs() {{ _ = point(index(0) + again(1)); }}"
    );
    let compiled = accepted(&wgsl, &[], &options);
    let entries = compiled.shader().entries().iter();
    let entries: Vec<_> = entries.map(|it| (it.role(), it.visibility())).collect();
    let roles = [Role::Buffer(0), Role::PoolIndices(0)];
    assert_eq!(entries, roles.map(|role| (role, Stages::COMPUTE)));
}

#[test]
fn an_accessor_that_does_not_suit_a_pool_is_refused() {
    let wgsl = format!("{ACCESSORS} @compute @workgroup_size(1) fn cs() {{}}");
    let check = |options: Options, words| refused(&wgsl, &[], &options, words);
    let plain = || Options::new().load("point", FLOATS);
    check(Options::new().store("put", POOL), &["cannot store"]);
    check(
        plain().load_indices("index", 0),
        &["`indices(0)`", "is not a pool"],
    );
    check(
        plain().load_indices("index", 1),
        &["`indices(1)`", "last slot"],
    );
    check(
        plain().load_mesh_id("index", 0),
        &["`mesh_id(0)`", "is not a pool"],
    );
    check(
        plain().load_local_index("index", 1),
        &["`local_index(1)`", "last slot"],
    );
    let pooled = || Options::new().load("index", POOL);
    check(pooled().load_indices("point", 0), &["-> u32"]);
    check(pooled().load_mesh_id("point", 0), &["-> u32"]);
}

#[test]
fn a_layout_may_be_listed_twice() {
    let layouts = [FLOATS, FLOATS, SHORTS, FLOATS];
    accepted(&positions(), &[Layout::pool(&layouts)], &Options::new());
}

/// The link panics if a bound on the text's length is too low.
#[test]
fn the_text_of_many_wordy_layouts_fits() {
    let members = (250..256).map(|at| format!("@location({at}) m{at}: vec4f,"));
    let members: String = members.collect();
    let wgsl = format!(
        "struct V {{ {members} }} fn at(i: u32) -> V {{ return V(); }} fn all(v: V) {{}}
        @vertex fn vs(v: V) -> {POSITION} {{ all(v); all(at(0)); return vec4f(); }}"
    );
    let field = BitField::mesh_range(&[31, 31, 31, 31]);
    for (first_bit, stride) in [(4_000_000_250_u32, 4_000_000_001_u32), (321, 4_000_000_000)] {
        let attribute = |at: u32| Attribute::packed(at, field, first_bit + (at - 250) * 257);
        let attributes: Vec<_> = (250..256).map(attribute).collect();
        let layout = |number: u32| Layout::new(stride + 4 * number, StepMode::Vertex, &attributes);
        let layouts: Vec<_> = (0..20).map(layout).collect();
        for fetch in [Fetch::Storage, Fetch::Texture] {
            let options = Options::new().fetch(fetch).load_slot("at", 0);
            accepted(&wgsl, &[Layout::pool(&layouts)], &options);
        }
    }
}
