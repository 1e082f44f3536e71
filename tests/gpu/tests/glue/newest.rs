//! What only the newest wgpu has.

use gpu_tests::Gpu;
use vertex_pull::{Fetch, Format, Layout};

use crate::{choosing::beyond, rig::*, samples};

#[test]
fn vertex_buffers_and_groups_share_a_limit() {
    let native = || options(Fetch::Native);
    beyond(
        |limits| limits.max_bind_groups_plus_vertex_buffers = 2,
        (&wgsl(&uniform("a", 0, 0), "a.x, 0u"), &BOTH, native()),
        &["3 slots for vertex buffers and bind groups"],
    );
}

#[test]
fn vertex_buffers_and_bound_buffers_share_a_limit() {
    beyond(
        |limits| limits.max_buffers_and_acceleration_structures_per_shader_stage = 2,
        (
            &wgsl(&uniform("a", 0, 0), "a.x, 0u"),
            &BOTH,
            options(Fetch::Native),
        ),
        &["3 buffers of all kinds in the vertex stage", "allows 2"],
    );
}

#[test]
fn every_capability_that_wgsl_can_spell_has_a_sample() {
    let names = naga::valid::Capabilities::all().iter_names().map(|it| it.0);
    let lacks = |name: &&str| !samples::CAPABILITIES.iter().any(|it| it[0] == *name);
    assert_eq!(names.filter(lacks).collect::<Vec<_>>(), ["CULL_DISTANCE"]);
}

#[test]
fn every_native_format_becomes_wgpus_of_that_name() {
    let gpu = Gpu::vulkan();
    let source = reporter("", "", "0u");
    let native = Format::ALL.iter().filter(|format| format.is_native());
    assert_eq!(native.clone().count(), 42);
    for &format in native {
        let attributes = [vertex_pull::Attribute::new(0, format, 0)];
        let layout = Layout::new(16, vertex_pull::StepMode::Vertex, &attributes);
        let program = program(
            gpu,
            &source,
            &[Layout::EMPTY, layout],
            &options(Fetch::Native),
        );
        let [None, Some(layout)] = program.vertex_state().buffers else {
            panic!("an empty slot and a buffer");
        };
        assert_eq!(
            format!("{:?}", layout.attributes[0].format),
            format!("{format:?}")
        );
    }
}
