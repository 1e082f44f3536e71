//! `Program::new` accepts a shader of the corpus on exactly those devices where wgpu does.

use gpu_tests::{Driver, Gpu};
use vertex_pull::{Compiled, Fetch, Options, compile};

use crate::differential::{Tally, vulkan_devices};

/// Every entry point: each vertex stage with each fragment stage that fits, and the fetches in turn.
fn pipelines() -> Vec<Compiled> {
    let mut fetches = [Fetch::Storage, Fetch::Texture, Fetch::Native]
        .into_iter()
        .cycle();
    let mut all = Vec::new();
    for shader in corpus::shaders() {
        for entry in &shader.vertex_entries {
            let mut fragments: Vec<_> = entry.fragments.iter().map(|it| Some(&**it)).collect();
            if fragments.is_empty() {
                fragments.push(None);
            }
            for (fragment, fetch) in fragments.into_iter().zip(&mut fetches) {
                let options = shader.options(entry, fragment).fetch(fetch);
                all.push(compile(&shader.wgsl, &entry.layouts(), &options).unwrap());
            }
        }
        for entry in &shader.compute_entries {
            let options = Options::new().label(&shader.name).compute(entry);
            all.push(compile(&shader.wgsl, &[], &options).unwrap());
        }
    }
    all
}

fn agree(device: &str, gpu: &Gpu, pipelines: &[Compiled]) {
    let mut tally = Tally::default();
    for pipeline in pipelines {
        tally.compare(gpu, &pipeline.shader());
    }
    tally.assert_agreement(device);
}

#[test]
fn on_vulkan_with_each_set_of_limits() {
    let pipelines = pipelines();
    for (device, gpu) in vulkan_devices() {
        agree(device, &gpu, &pipelines);
    }
}

#[test]
fn on_mesa_posing_as_angle() {
    Driver::Angle.run(|gpu| agree("ANGLE", gpu, &pipelines()));
}

#[test]
fn a_module_for_a_whole_file_makes_each_of_its_pipelines() {
    let [.., (device, gpu)] = vulkan_devices();
    let mut tally = Tally::default();
    for shader in modules_tests::whole_files::ALL {
        tally.compare(&gpu, shader);
    }
    tally.assert_agreement(device);
    assert_eq!(tally.refused, [""; 0]);
    assert_eq!(tally.unfitting, 0);
}
