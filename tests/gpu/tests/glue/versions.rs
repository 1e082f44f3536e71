//! What takes another path in an older wgpu, or rests on that wgpu's own verdict.

use gpu_tests::Gpu;
use vertex_pull::{Attribute, Fetch, Format, Layout, StepMode};
use wgpu::{BindGroupEntry, BufferUsages};

use crate::glue::ErrorKind::{Buffer, Resource, Unsupported};
use crate::glue::{Indices, Program, Vertices};
use crate::rig::*;

#[test]
fn a_native_slice_may_be_empty_or_short() {
    for driver in crate::DRIVERS {
        driver.run(|gpu| {
            let program = program(gpu, &plain(), &BOTH, &options(Fetch::Native));
            let [v, i] = uploads(gpu, &program);
            let whole = program.bind([v.slice(..), i.slice(..)]).unwrap();
            for bytes in [0..0, 8..8, 2048..2048, 0..3] {
                let empty = program.bind([v.slice(bytes), i.slice(..)]).unwrap();
                let seen = seen_after(gpu, &program, |pass| {
                    empty.set(pass).unwrap();
                    pass.draw(0..0, 0..1);
                    whole.set(pass).unwrap();
                });
                assert_eq!(seen, [1006, 2002, 0, 0]);
            }
        });
    }
}

#[test]
fn a_vertex_buffer_of_no_bytes_binds_where_wgpu_can_set_it() {
    // wgpu 29 cannot even make a slice of one.
    if crate::VERSION > 29 {
        let gpu = Gpu::vulkan();
        let program = program(gpu, &plain(), &BOTH, &options(Fetch::Native));
        let none = gpu.buffer(&[], BufferUsages::VERTEX);
        let result = program.bind([none.slice(..); 2]);
        if crate::VERSION == 30 {
            return refused(result, Buffer, &["has 0 bytes"]);
        }
        let seen = draws(gpu, &program, 1, |pass, _| {
            result.as_ref().unwrap().set(pass).unwrap();
            pass.draw(0..0, 0..0);
        });
        assert_eq!(seen, [[gpu_tests::probe::UNSEEN; 4]]);
    }
}

#[test]
fn the_callers_dynamic_offsets_go_around_the_rows() {
    everywhere(|gpu, fetch| {
        let declarations = uniform("below", 0, 0) + &uniform("above", 0, 9) + &uniform("far", 1, 0);
        let source = wgsl(&declarations, "below.x, above.x + 1000u * far.x");
        let options = options(fetch).group(0).binding(1).base_offsets(true);
        let options = options.dynamic_offset("below").dynamic_offset("above");
        let program = program(gpu, &source, &BOTH, &options.dynamic_offset("far"));
        let objects = buffer(gpu, 0, 256);
        let [v, i] = uploads(gpu, &program);
        let mesh = program
            .bindings()
            .buffers([v.slice(..), i.slice(..)])
            .group(1, &[window(0, &objects)])
            .group(0, &[window(9, &objects), window(0, &objects)])
            .build()
            .unwrap();
        let result = drawn(gpu, &program, |it| it.draw(mesh.at(0), .., ..));
        let list = "`below` at binding 0 of group 0, `above` at binding 9 of group 0, `far`";
        refused(result, Resource, &["3 dynamic offsets", "given 1", list]);

        let stride = gpu
            .device
            .limits()
            .min_uniform_buffer_offset_alignment
            .max(16);
        let picked = mesh.at([256, 512, 768].map(|bytes| bytes / stride as usize));
        let moved = picked.sliced([v.slice(40..), i.slice(..)]);
        let seen = drawn(gpu, &program, |it| it.draw(moved, 0..4, 0..3));
        assert_eq!(seen, Ok([1016, 2002, 64, 192_128]));
        let seen = seen_after(gpu, &program, |pass| picked.set(pass).unwrap());
        assert_eq!(seen, [1006, 2002, 64, 192_128]);
    });
}

/// Before wgpu 31, a bundle's encoder borrows each bind group and buffer until `finish`.
#[test]
fn a_bundle_keeps_what_its_bindings_replace_before_it_is_finished() {
    let gpu = Gpu::vulkan();
    let queue = &gpu.queue;
    let source = format!(
        "{SEEN}
        @vertex fn vs(@location(0) v: u32, @builtin(instance_index) texel: u32) -> Seen {{
            return Seen(vec4((f32(texel) + 0.5) / 32.0 - 1.0, 0.0, 0.0, 1.0), vec4(v));
        }}
        @fragment fn fs(seen: Seen) -> @location(0) vec4<u32> {{ return seen.bits; }}"
    );
    for fetch in FETCHES {
        let layouts = [Layout::single(Format::Uint32)];
        let program = program(gpu, &source, &layouts, &options(fetch).base_offsets(true));
        let mut v = Vertices::for_slot(&program, queue, 0, &[500_u32]).unwrap();
        let mesh = program.bind([v.slice(..)]).unwrap();
        let indices = Indices::new(&program, queue, &[0_u16]).unwrap();
        let pipeline = points(gpu, &program);

        let mut encoder = bundle_encoder(gpu);
        let mut recorder = pipeline.begin(&mut encoder, ());
        // The vertices move six times, and each draw has another row of parameters.
        for texel in 0..64 {
            let first = texel as usize;
            v.write_at(queue, first, &[500 + texel]).unwrap();
            let last = mesh.sliced([v.slice(first..)]);
            recorder
                .draw_indexed(last, &indices, .., 0, texel..=texel)
                .unwrap();
        }
        drop(recorder);
        let bundle = encoder.finish(&wgpu::RenderBundleDescriptor::default());
        drop((mesh, v, indices, pipeline));
        let seen = gpu_tests::probe::capture(gpu, [64, 1], |pass| pass.execute_bundles([&bundle]));
        assert!(
            seen.iter().map(|it| it[0]).eq(500..564),
            "{fetch:?}: {seen:?}"
        );
    }
}

#[test]
fn uniforms_and_pulled_buffers_share_a_limit() {
    let gpu = limited(|limits| limits.max_storage_buffers_per_shader_stage = 17);
    let attributes: Vec<_> = (0..17)
        .map(|it| [Attribute::new(it, Format::Uint32, 0)])
        .collect();
    let layouts: Vec<_> = attributes
        .iter()
        .map(|it| Layout::new(4, StepMode::Vertex, it))
        .collect();
    let uniforms: String = (0..12)
        .map(|it| uniform(&format!("u{it}"), 0, it))
        .collect();
    let sum: Vec<_> = (0..12).map(|it| format!("u{it}.x")).collect();
    let source = reporter(
        &uniforms,
        "@location(0) v: u32",
        &format!("v + {}", sum.join(" + ")),
    );
    let shader = compiled(&source, &layouts, &options(Fetch::Storage));
    let result = Program::new(&gpu.device, &shader.shader());
    if crate::VERSION == 29 {
        // That wgpu has no such limit.
        pipeline(&gpu, &result.unwrap());
    } else {
        let name = "`max_buffers_and_acceleration_structures_per_shader_stage`";
        refused(result, Unsupported, &["limit is 28, count was 29", name]);
    }
}

fn part(buffer: &wgpu::Buffer, offset: u64, size: u64) -> BindGroupEntry<'_> {
    let size = wgpu::BufferSize::new(size);
    let resource = wgpu::BindingResource::Buffer(wgpu::BufferBinding {
        buffer,
        offset,
        size,
    });
    BindGroupEntry {
        binding: 0,
        resource,
    }
}

#[test]
fn a_buffer_that_does_not_fit_its_entry_is_refused() {
    let gpu = limited(|_| {});
    let source = wgsl(&uniform("camera", 0, 0), "camera.x, 0u");
    let shader = compiled(&source, &BOTH, &options(Fetch::Storage));
    let builder = Program::builder(&gpu.device, &shader.shader());
    // The second has an entry without a `min_binding_size`.
    let sizeless = [layout_entry(0, wgpu::BufferBindingType::Uniform)];
    for builder in [builder.clone(), builder.group(0, &sizeless)] {
        let program = builder.build().unwrap();
        let [small, good, large] = [2, 4, 20_000].map(|count| buffer(&gpu, 7, count));
        let unfit = gpu.buffer(&[0; 16], BufferUsages::STORAGE);
        let texture = view(&gpu, 1, 1);
        let mut mesh = bindings(&gpu, &program)
            .group(0, &[entry(0, &good)])
            .build()
            .unwrap();
        let views = [&texture];
        let array = BindGroupEntry {
            binding: 0,
            resource: wgpu::BindingResource::TextureViewArray(&views),
        };
        for (given, cause) in [
            (
                entry(0, &small),
                "`camera` at binding 0 of group 0 has 8 bytes, and the shader needs at least 16",
            ),
            (entry(0, &large), "binding 0 range 80000 exceeds"),
            (entry(0, &unfit), "UNIFORM"),
            (
                part(&large, 16, 16),
                "`min_uniform_buffer_offset_alignment` limit 256",
            ),
            (part(&good, 0, 32), "would overflow"),
            (part(&good, 256, 0), "has 0 bytes"),
            (view_entry(0, &texture), "Binding 0 has a different type"),
            (array, "Give a uniform buffer"),
        ] {
            let given = [given];
            let phrases = ["of group 0", cause];
            refused(
                bindings(&gpu, &program).group(0, &given).build(),
                Resource,
                &phrases,
            );
            refused(mesh.rebind_group(0, &given), Resource, &phrases);
        }
        assert_eq!(seen(&gpu, &program, &mesh), [1006, 2002, 7, 0]);
    }
}

#[test]
fn immediates_are_for_the_recorders_pipeline_whatever_the_pass_has() {
    let gpu = Gpu::vulkan();
    let options = options(Fetch::Storage);
    let source = wgsl("var<immediate> tag: u32;", "tag, 0u");
    let [ours, other] = [source, plain()].map(|it| program(gpu, &it, &BOTH, &options));
    let mesh = bindings(gpu, &ours).build().unwrap();
    let seen = drawn(gpu, &ours, |recorder| {
        recorder.pass().set_pipeline(&pipeline(gpu, &other));
        recorder.set_immediates(&7_u32)?;
        recorder.draw(&mesh, 0..4, 0..3)
    });
    assert_eq!(seen, Ok([1006, 2002, 7, 0]));
}
