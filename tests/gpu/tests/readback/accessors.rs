//! Loads at any index, from each stage. Stores are in `properties::stores`.

use gpu_tests::oracle::Scalar::{F32, I32, U32};
use gpu_tests::{Driver, Gpu};
use vertex_pull::Fetch;
use vertex_pull::Format::{Oct16, Sint8x3, Uint32};

use crate::scene::{Draw, Mode, Row, Scene, Slot};

/// `stages`, with a function `look` that reports elements 6 and 1 of a 7-byte layout in rows 0
/// to 3. `own` are the rows after those.
fn scene(stages: &str, own: &[Row], buffers: Vec<Slot>, draws: Vec<Draw>) -> Scene {
    let text = format!(
        "struct Element {{ @location(5) cell: vec4i, normal: vec3f }}
        fn load_0(index: u32) -> Element {{ return Element(); }}
        fn show(row: u32, element: Element) {{
            see_vec4_i32(row, element.cell);
            see_vec3_f32(row + 1, element.normal);
        }}
        fn look() {{ show(0, load_0(probe.y + 6)); show(2, load_0(1)); }}
        {stages}"
    );
    let loaded = |element| {
        [(5, I32.x(4)), (0, F32.x(3))].map(|(location, ty)| Row::Loaded {
            accessor: 0,
            element,
            location,
            ty,
        })
    };
    let mut slot = Slot::new(7, [(0, Oct16, 3), (5, Sint8x3, 0)]).at(0, 12);
    slot.attributes[0] = slot.attributes[0].with_name("normal");
    let mut scene = Scene::written(
        &text,
        [&loaded(6), &loaded(1), own].concat(),
        buffers,
        draws,
    );
    scene.accessors.push(slot);
    scene.fill(0);
    scene
}

fn loads(scene: &Scene, gpu: &Gpu, fetch: Fetch) {
    scene.check_pulled(
        gpu,
        &[Mode::new(fetch), Mode::new(fetch).with_base_offsets()],
    );
}

fn loads_everywhere(stages: &str) {
    let buffers = vec![Slot::new(4, [(0, Uint32, 0)]).at(1, 8)];
    let draws = vec![Draw::new(2, 1).bases(2, 0)];
    let scene = scene(stages, &[Row::Input(0, U32.x(1))], buffers, draws);
    for fetch in [Fetch::Storage, Fetch::Native, Fetch::Texture] {
        loads(&scene, Gpu::vulkan(), fetch);
    }
    Driver::Gl.run(|gpu| loads(&scene, gpu, Fetch::Storage));
    Driver::Gles30.run(|gpu| loads(&scene, gpu, Fetch::Texture));
}

#[test]
fn from_the_vertex_stage() {
    loads_everywhere(
        "@vertex fn vs(@location(0) id: u32) -> Seen { look(); see_u32(4, id); return report(); }",
    );
}

#[test]
fn from_the_fragment_stage() {
    loads_everywhere(
        "@vertex fn vs(@location(0) id: u32) -> Seen { see_u32(4, id); return report(); }
        @fragment fn fs(seen: Seen) -> @location(0) vec4u { look(); return seen.bits + kept; }",
    );
}

#[test]
fn from_the_compute_stage() {
    let stage = "@group(0) @binding(1) var<storage, read_write> results: array<vec4u>;
        @compute @workgroup_size(1) fn cs() { look(); results[probe.x] = kept; }";
    let scene = scene(stage, &[], Vec::new(), Vec::new());
    for driver in [Driver::Vulkan, Driver::Gl] {
        for fetch in [Fetch::Storage, Fetch::Texture] {
            driver.run(|gpu| loads(&scene, gpu, fetch));
        }
    }
}
