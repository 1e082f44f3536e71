//! Whether bindings that one program made serve another.

use gpu_tests::Gpu;
use vertex_pull::{Fetch, Options};

use crate::glue::{
    ErrorKind::{Buffer, Layout},
    Program,
};
use crate::rig::*;

fn labelled(label: &str, source: &str, options: Options) -> Program {
    program(Gpu::vulkan(), source, &BOTH, &options.label(label))
}

#[test]
fn the_program_that_draws_decides_whether_a_slice_may_shift_an_index() {
    let gpu = Gpu::vulkan();
    for fetch in FETCHES {
        let depth = labelled("depth.wgsl", &plain(), options(fetch));
        let color = labelled("color.wgsl", &wgsl("", "instance, 0u"), options(fetch));
        let [v, i] = uploads(gpu, &depth);
        for maker in [&depth, &color] {
            let mesh = maker.bind([v.slice(..), i.slice(..)]).unwrap();
            for (program, instance) in [(&depth, 0), (&color, 2)] {
                program.check_bindings(&mesh).unwrap();
                assert_eq!(seen(gpu, program, &mesh), [1006, 2002, instance, 0]);
            }
            let moved = mesh.sliced([v.slice(..), i.slice(8..)]);
            let with = |program| drawn(gpu, program, |it| it.draw(moved, 0..4, 0..3));
            assert_eq!(with(&depth), Ok([1006, 2004, 0, 0]));
            match fetch {
                Fetch::Native => assert_eq!(with(&color), Ok([1006, 2004, 2, 0])),
                _ => refused(with(&color), Buffer, &["color.wgsl", "`instance_index`"]),
            }
        }
    }
}

#[test]
fn a_row_about_one_texture_does_not_serve_a_query_of_another() {
    let gpu = Gpu::vulkan();
    let textures = "@group(0) @binding(0) var a: texture_2d<f32>;
        @group(0) @binding(1) var b: texture_2d<f32>;";
    let [asks_a, asks_b, asks_a_too] = ["a", "b", "a"].map(|name| {
        let more =
            format!("textureNumLevels({name}), textureDimensions(a).x + textureDimensions(b).x");
        labelled(
            "levels.wgsl",
            &wgsl(textures, &more),
            options(Fetch::Storage).texture_builtins(true),
        )
    });
    let mesh = bindings(gpu, &asks_a).build().unwrap();
    asks_a_too.check_bindings(&mesh).unwrap();
    refused(
        asks_b.check_bindings(&mesh),
        Layout,
        &["`textureNumLevels(b)`"],
    );
}

#[test]
fn other_slots_groups_and_devices_are_named() {
    let gpu = Gpu::vulkan();
    let pulled = || options(Fetch::Storage);
    let maker = program(gpu, &plain(), &BOTH, &pulled());
    let mesh = bindings(gpu, &maker).build().unwrap();
    maker.check_bindings(&mesh).unwrap();

    let camera = wgsl(&uniform("camera", 0, 7), "camera.x, 0u");
    let wider = [VERTICES.with_stride(12), INSTANCES];
    for (other, phrase) in [
        (
            program(gpu, &plain(), &BOTH, &options(Fetch::Native)),
            "another fetch",
        ),
        (
            program(gpu, &plain(), &wider, &pulled()),
            "buffer 0 has another stride",
        ),
        (
            program(gpu, &plain(), &BOTH, &pulled().base_offsets(true)),
            "`base_offsets`",
        ),
        (
            program(gpu, &plain(), &BOTH, &pulled().first_index(true)),
            "`first_vertex`",
        ),
        (
            program(gpu, &plain(), &BOTH, &pulled().group(1)),
            "do not set that group",
        ),
        (
            program(gpu, &camera, &BOTH, &pulled().group(0).binding(0)),
            "`camera` at binding 7",
        ),
        (
            program(&limited(|_| {}), &plain(), &BOTH, &pulled()),
            "another device",
        ),
    ] {
        refused(other.check_bindings(&mesh), Layout, &[phrase]);
        if phrase != "another device" {
            refused(
                drawn(gpu, &other, |it| it.draw(&mesh, .., ..)),
                Layout,
                &[phrase],
            );
        }
    }
}
