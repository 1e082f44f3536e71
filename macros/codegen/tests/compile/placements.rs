//! `placed(..)` and `merge_placements`: what the link accepts and refuses. The glue's tests draw them.

use vertex_pull::reflect::Role;
use vertex_pull::{Fetch, Format, Layout, Options, StepMode, VertexLayout};

use crate::outcome::{accepted, refused, vertex_shader};

const POOL: Layout = Layout::pool(&[Layout::single(Format::Float32x3)]);
const OFFSETS: Layout = Layout::single(Format::Float32x3).at_location(1);

fn instanced() -> String {
    vertex_shader(&["@location(0) p: vec3f", "@location(1) offset: vec3f"])
}

#[test]
fn without_merging_a_placed_buffer_is_an_instance_buffer() {
    let [placed, instances] = [OFFSETS.placed(), OFFSETS.with_step(StepMode::Instance)]
        .map(|layout| accepted(&instanced(), &[POOL, layout], &Options::new()));
    assert_eq!(placed.shader().source(), instances.shader().source());
    assert_eq!(placed.shader().entries(), instances.shader().entries());
}

#[test]
fn merging_adds_the_indices_and_the_clusters_and_no_parameters() {
    let tints = Layout::single(Format::Unorm8x4).at_location(2).per_mesh();
    for fetch in [Fetch::Storage, Fetch::Texture] {
        let options = Options::new().fetch(fetch).first_index(true);
        let buffers = [OFFSETS.placed(), tints, POOL];
        let compiled = accepted(&instanced(), &buffers, &options.merge_placements(65535));
        let entries = compiled.shader().entries().iter();
        let entries: Vec<_> = entries.map(|it| (it.binding(), it.role())).collect();
        let buffers = [0, 1, 2].map(|slot| (slot, Role::Buffer(slot)));
        let added = [(4, Role::Clusters(0)), (6, Role::PoolIndices(2))];
        assert_eq!(entries, [&buffers[..], &added].concat());
    }
}

#[test]
fn what_cannot_be_placed_is_refused() {
    let placed = OFFSETS.placed();
    let plain = &Options::new();
    let check = |buffers: &[Layout], options: &Options, words| {
        refused(&instanced(), buffers, options, &[words]);
    };
    let vertices = Layout::single(Format::Float32x3);
    check(&[vertices, placed], plain, "there is no pool");
    check(&[POOL, placed, placed.at_location(2)], plain, "one list");
    check(&[POOL, placed.with_stride(0)], plain, "stride of 0");
    check(&[POOL, placed.with_divisor(2)], plain, "has a divisor");
    check(
        &[POOL, placed.with_step(StepMode::Vertex)],
        plain,
        "by vertex",
    );
    check(
        &[POOL.placed(), OFFSETS],
        plain,
        "each of the pool's layouts",
    );
    let nested = [vertices.placed()];
    check(&[Layout::pool(&nested), OFFSETS], plain, "slot of its own");

    let merged = &Options::new().merge_placements(32);
    check(&[POOL, OFFSETS.per_mesh()], merged, "no buffer is `placed`");
    let native = &merged.clone().fallback(Fetch::Native);
    check(&[POOL, placed], native, "`fetch = native`");
    let both = &merged.clone().merge_instances(6);
    check(&[POOL, placed], both, "remove `merge_instances`");
}

#[test]
fn a_cluster_has_from_1_to_65535_triangles_of_a_vertex_stage() {
    let refusal = |wgsl: &str, triangles| {
        crate::outcome::refusal(wgsl, &[], &Options::new().merge_placements(triangles))
    };
    for triangles in [0, 65536, u32::MAX] {
        assert!(refusal(&instanced(), triangles).contains("from 1 to 65535"));
    }
    let compute = "@compute @workgroup_size(1) fn cs() {}";
    assert!(refusal(compute, 1).contains("for a vertex entry point"));
}

#[test]
fn a_merged_draw_has_no_primitive_index() {
    let wgsl = format!(
        "enable primitive_index; {}
        @fragment fn fs(@builtin(primitive_index) face: u32) -> @location(0) u32 {{ return face; }}",
        instanced()
    );
    let buffers = [POOL, OFFSETS.placed()];
    accepted(&wgsl, &buffers, &Options::new());
    let merged = Options::new().merge_placements(32);
    refused(&wgsl, &buffers, &merged, &["`merge_placements`"]);
}

#[test]
fn beside_a_pool_a_struct_without_a_step_says_what_it_is_for() {
    #[derive(VertexLayout)]
    #[vertex(location = 1)]
    struct Object([f32; 3]);

    let (wgsl, object, options) = (&instanced(), Object::LAYOUT, &Options::new());
    let remedies = ["per_mesh(Object)", "placed(Object)"];
    refused(wgsl, &[POOL, object], options, &remedies);
    for stated in [object.per_mesh(), object.placed()] {
        accepted(wgsl, &[POOL, stated], options);
    }
}
