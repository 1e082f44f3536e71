//! wgpu's GL back end: desktop GL, GLES 3.0, and Mesa posing as ANGLE.

use gpu_tests::{Driver, Gpu};
use vertex_pull::{Fetch, Format, Layout};

use crate::choosing::draws_with;
use crate::glue::{ErrorKind, Program, Vertices};
use crate::rig::*;
use crate::{differential::Tally, samples};

#[test]
fn real_drivers_choose_by_their_limits() {
    Driver::Gl.run(|gpu| draws_with(gpu, Fetch::Storage));
    Driver::Gles30.run(|gpu| draws_with(gpu, Fetch::Texture));
}

#[test]
fn a_device_without_compute_says_so_before_it_counts_buffers() {
    let source = "@group(0) @binding(0) var<storage, read_write> total: u32;
        @compute @workgroup_size(1) fn cs() { total = 1u; }";
    let shader = compiled(source, &[], &options(Fetch::Storage));
    Driver::Gles30.run(|gpu| {
        let result = Program::new(&gpu.device, &shader.shader());
        refused(result, ErrorKind::Unsupported, &["no compute shaders"]);
    });
}

/// The shader is refused under `fetch` with these phrases, and `fallback` is taken in its place.
#[track_caller]
fn falls_back(
    gpu: &Gpu,
    (source, layout): (&str, Layout),
    [fetch, fallback]: [Fetch; 2],
    phrases: &[&str],
) -> Program {
    let alone = compiled(source, &[layout], &options(fetch));
    refused(
        Program::new(&gpu.device, &alone.shader()),
        ErrorKind::Unsupported,
        phrases,
    );
    let program = program(gpu, source, &[layout], &options(fetch).fallback(fallback));
    assert_eq!(program.fetch(), fallback);
    program
}

/// What vertex 3 reports, from this data.
fn seen_from<T: bytemuck::NoUninit>(gpu: &Gpu, program: &Program, data: &[T]) -> [u32; 4] {
    let upload = Vertices::for_slot(program, &gpu.queue, 0, data).unwrap();
    seen(gpu, program, &program.bind([upload.slice(..)]).unwrap())
}

#[test]
fn angle_pulls_only_from_buffers_whose_items_are_16_bytes() {
    Driver::Angle.run(|gpu| {
        let floats = [0_u8, 1, 2, 3].map(|it| [f32::from(it); 4]);
        let source = reporter("", "@location(0) p: vec4f", "vec4u(p)");
        let narrow = (&*source, Layout::single(Format::Float32x3));
        let program = falls_back(
            gpu,
            narrow,
            [Fetch::Storage, Fetch::Texture],
            &["size of 12", "`fetch = texture`"],
        );
        assert_eq!(
            seen_from(gpu, &program, &floats.map(|[x, ..]| [x; 3])),
            [3, 3, 3, 1]
        );

        let wide = [Layout::single(Format::Float32x4)];
        let program = crate::rig::program(gpu, &source, &wide, &options(Fetch::Storage));
        assert_eq!(seen_from(gpu, &program, &floats), [3; 4]);
    });
}

#[test]
fn bgra_is_fetched_natively_only_on_desktop_gl() {
    let source = reporter("", "@location(0) c: vec4f", "vec4u(round(c * 255.0))");
    let bgra = Layout::single(Format::Unorm8x4Bgra);
    let colors = [[1_u8, 2, 3, 4]; 4];
    Driver::Gl.run(|gpu| {
        let program = program(gpu, &source, &[bgra], &options(Fetch::Native));
        assert_eq!(seen_from(gpu, &program, &colors), [3, 2, 1, 4]);
    });
    for driver in [Driver::Gles30, Driver::Angle] {
        driver.run(|gpu| {
            let program = falls_back(
                gpu,
                (&source, bgra),
                [Fetch::Native, Fetch::Texture],
                &["unorm8x4-bgra"],
            );
            assert_eq!(seen_from(gpu, &program, &colors), [3, 2, 1, 4]);
        });
    }
}

#[test]
fn gl_has_16_textures_for_all_stages_together() {
    let declare = |n| format!("@group(0) @binding({n}) var t{n}: texture_2d<f32>;");
    let width = |n| format!(" + textureDimensions(t{n}).x");
    let source = reporter(
        &(0..16).map(declare).collect::<String>(),
        "@location(0) v: u32",
        "v",
    );
    let sum: String = (0..16).map(width).collect();
    let source = source.replace("return seen.bits", &format!("return seen.bits{sum}"));
    Driver::Gles30.run(|gpu| {
        let shader = (&*source, Layout::single(Format::Uint32));
        let program = falls_back(
            gpu,
            shader,
            [Fetch::Texture, Fetch::Native],
            &["17 textures", "allows a pipeline 16"],
        );
        let texture = view(gpu, 2, 1);
        let entries: Vec<_> = (0..16)
            .map(|binding| view_entry(binding, &texture))
            .collect();
        let mesh = program
            .bindings()
            .buffers([buffer(gpu, 0, 4).slice(..)])
            .group(0, &entries);
        assert_eq!(seen(gpu, &program, &mesh.build().unwrap()), [3 + 16 * 2; 4]);
    });
}

#[test]
fn what_naga_cannot_translate_to_glsl_is_refused() {
    let declarations = "@group(0) @binding(0) var albedo: texture_2d<f32>;";
    let source = wgsl(declarations, "textureNumLevels(albedo), 0u");
    let shader = compiled(&source, &BOTH, &options(Fetch::Native));
    Driver::Gles30.run(|gpu| {
        let result = Program::new(&gpu.device, &shader.shader());
        refused(
            result,
            ErrorKind::Unsupported,
            &["cannot translate", "`texture_builtins`"],
        );
    });
}

#[test]
fn what_naga_cannot_translate_in_a_fragment_stage_is_refused_until_that_is_left_out() {
    let declarations = "@group(0) @binding(0) var albedo: texture_2d<f32>;";
    let source =
        wgsl(declarations, "0u, 0u").replace("seen.bits", "vec4(textureNumLevels(albedo))");
    let shader = compiled(&source, &BOTH, &options(Fetch::Native));
    Driver::Gles30.run(|gpu| {
        let whole = Program::new(&gpu.device, &shader.shader());
        let phrases = ["cannot translate", "`fragment = none`"];
        refused(whole, ErrorKind::Unsupported, &phrases);
        program(gpu, &source, &BOTH, &options(Fetch::Native).no_fragment());
    });
}

#[test]
fn program_and_wgpu_agree_on_gl() {
    for driver in [Driver::Gles30, Driver::Angle] {
        driver.run(|gpu| {
            let mut tally = Tally::default();
            for shader in samples::all() {
                tally.compare(gpu, &shader.shader());
            }
            tally.assert_agreement(&format!("{driver:?}"));
        });
    }
}
