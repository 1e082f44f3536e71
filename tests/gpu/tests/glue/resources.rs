//! The caller's resources that do not fit their entries.

use gpu_tests::Gpu;
use vertex_pull::Fetch;

use crate::glue::ErrorKind::Resource;
use crate::rig::*;

#[test]
fn a_view_that_wgpu_refuses_is_an_error() {
    let gpu = Gpu::vulkan();
    let declarations = "@group(0) @binding(0) var albedo: texture_2d<f32>;";
    let source = wgsl(declarations, "textureDimensions(albedo).x, 0u");
    let program = program(gpu, &source, &BOTH, &options(Fetch::Storage));
    let [good, multisampled] = [view(gpu, 3, 1), view(gpu, 1, 4)];
    let mut mesh = bindings(gpu, &program)
        .group(0, &[view_entry(0, &good)])
        .build()
        .unwrap();
    let result = mesh.rebind_group(0, &[view_entry(0, &multisampled)]);
    refused(result, Resource, &["group 0", "binding 0", "multisampled"]);
    assert_eq!(seen(gpu, &program, &mesh), [1006, 2002, 4, 0]);
}

#[test]
fn a_dynamic_offset_must_be_within_its_buffer() {
    let gpu = limited(|_| {});
    let source = wgsl(&uniform("object", 0, 0), "object.x, 0u");
    let program = program(
        &gpu,
        &source,
        &BOTH,
        &options(Fetch::Storage).dynamic_offset("object"),
    );
    let objects = buffer(&gpu, 0, 68);
    let mesh = bindings(&gpu, &program)
        .group(0, &[window(0, &objects)])
        .build()
        .unwrap();
    let seen = seen_after(&gpu, &program, |pass| {
        for element in [2, usize::MAX] {
            refused(
                mesh.at(element).set(pass),
                Resource,
                &["`object`", "has 2 values"],
            );
        }
        mesh.at(1).set(pass).unwrap();
    });
    assert_eq!(seen, [1006, 2002, 64, 0]);
}
