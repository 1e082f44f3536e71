//! `Indices`: writing them, wrapping a buffer, and restarting a strip.

use gpu_tests::{Driver, Gpu, probe};
use vertex_pull::{Fetch, Format, Layout};
use wgpu::{BufferUsages, IndexFormat};

use crate::glue::ErrorKind::{Buffer, Draw, Unsupported};
use crate::glue::{Indices, Program, Vertices};
use crate::rig::*;

/// The vertex that each index draws, through a recorder and without one.
fn read(gpu: &Gpu, program: &Program, indices: &Indices) -> Vec<u32> {
    let mesh = bindings(gpu, program).build().unwrap();
    let seen = recorded(gpu, program, indices.len(), |recorder, at| {
        recorder.draw_indexed(&mesh, indices, at..=at, 0, 0..1)
    });
    let unrecorded = draws(gpu, program, indices.len(), |pass, at| {
        let at = u32::try_from(at).unwrap();
        mesh.set(pass).unwrap();
        indices.set(pass);
        pass.draw_indexed(at..at + 1, 0, 0..1);
    });
    assert_eq!(seen, unrecorded);
    seen.iter().map(|it| (it[0] - 1000) / 2).collect()
}

#[test]
fn a_write_at_any_position_keeps_the_other_indices() {
    everywhere(|gpu, fetch| {
        let program = program(gpu, &plain(), &BOTH, &options(fetch));
        let mut model = vec![4_u16, 5, 6];
        let mut indices = Indices::new(&program, &gpu.queue, &model).unwrap();
        // Each half of a word, into the padding, past the room, and after a gap.
        let writes: [(usize, &[u16]); 6] = [
            (1, &[9]),
            (0, &[8]),
            (3, &[7]),
            (3, &[1, 2]),
            (7, &[3]),
            (21, &[10, 11]),
        ];
        for (first, new) in writes {
            let before = indices.generation();
            indices.write_at(&gpu.queue, first, new).unwrap();
            assert_ne!(indices.generation(), before);
            model.resize(model.len().max(first + new.len()), 0);
            model[first..][..new.len()].copy_from_slice(new);
            let expected: Vec<_> = model.iter().map(|&it| u32::from(it)).collect();
            assert_eq!(read(gpu, &program, &indices), expected);
        }

        // A gap is zeroes, whatever the buffer held before.
        indices.replace(&gpu.queue, &[12_u32]).unwrap();
        indices.write_at(&gpu.queue, 3, &[13_u32]).unwrap();
        let narrow = indices.write_at(&gpu.queue, 0, &[1_u16]);
        refused(narrow, Buffer, &["Uint16", "`replace`"]);
        let far = indices.write_at(&gpu.queue, usize::MAX, &[1_u32]);
        refused(far, Buffer, &["a buffer on this device holds"]);
        assert_eq!(read(gpu, &program, &indices), [12, 0, 0, 13]);
    });
}

#[test]
fn only_the_indices_that_are_drawn_must_be_within_the_vertices() {
    everywhere(|gpu, fetch| {
        let program = program(gpu, &plain(), &BOTH, &options(fetch));
        let mesh = bindings(gpu, &program).build().unwrap();
        let mut indices = Indices::new(&program, &gpu.queue, &[1_u16, 255, 256, u16::MAX]).unwrap();
        let draw = |indices: &Indices, range: std::ops::Range<u32>, base| {
            let seen = drawn(gpu, &program, |it| {
                it.draw_indexed(&mesh, indices, range, base, 0..1)
            });
            seen.map(|it| it[0])
        };
        assert_eq!(draw(&indices, 0..2, 0), Ok(1510));
        assert_eq!(draw(&indices, 0..3, -1), Ok(1510));
        refused(draw(&indices, 0..3, 0), Draw, &["include 256", "holds 256"]);
        refused(draw(&indices, 0..2, 1), Draw, &["is vertex 256"]);
        refused(draw(&indices, 0..2, -2), Draw, &["is vertex -1"]);
        // In a list, the highest value restarts nothing.
        refused(draw(&indices, 3..4, 0), Draw, &["include 65535"]);
        refused(draw(&indices, 0..5, 0), Draw, &["0..5", "hold 4"]);

        indices.write_at(&gpu.queue, 2, &[2_u16, 3]).unwrap();
        assert_eq!(draw(&indices, 0..4, 0), Ok(1006));
        indices.replace::<u16>(&gpu.queue, &[]).unwrap();
        assert_eq!(draw(&indices, 0..0, 0), Ok(probe::UNSEEN));
        refused(draw(&indices, 0..1, 0), Draw, &["hold 0"]);
    });
}

#[test]
fn a_part_of_your_own_buffer_is_drawn_but_not_written() {
    everywhere(|gpu, fetch| {
        let program = program(gpu, &plain(), &BOTH, &options(fetch));
        let own = gpu.buffer(bytemuck::cast_slice(&[1_u16, 2, 3, 4]), BufferUsages::INDEX);
        let wrap = |slice| Indices::from_slice(&program, slice, IndexFormat::Uint16);
        let mut indices = wrap(own.slice(2..7)).unwrap();
        assert_eq!(read(gpu, &program, &indices), [2, 3]);

        refused(
            indices.replace(&gpu.queue, &[0_u16]),
            Buffer,
            &["your own buffer"],
        );
        refused(wrap(own.slice(1..)), Buffer, &["byte 1", "multiple of 2"]);
        let unfit = buffer(gpu, 0, 1);
        refused(wrap(unfit.slice(..)), Buffer, &["`INDEX`"]);
    });
}

#[test]
fn the_highest_value_restarts_a_strip_under_any_base() {
    // The vertices `2n` and `2n + 1` are the left edge of texel `n` of 8.
    let source = "@vertex fn vs(@location(0) v: u32) -> @builtin(position) vec4f {
            return vec4(f32(v / 2) / 4 - 1, f32(v % 2) * 3 - 1, 0, 1);
        }
        @fragment fn fs() -> @location(0) vec4u { return vec4u(1); }";
    everywhere(|gpu, fetch| {
        let queue = &gpu.queue;
        let shader = compiled(source, &[Layout::single(Format::Uint32)], &options(fetch));
        // Vertex buffers cannot skip backwards, so without a base vertex the indices are copied.
        let flags =
            gpu.adapter.get_downlevel_capabilities().flags - wgpu::DownlevelFlags::BASE_VERTEX;
        let builder = Program::builder(&gpu.device, &shader.shader());
        let program = match fetch {
            Fetch::Storage => builder.build().unwrap(),
            _ => builder.downlevel(flags).build().unwrap(),
        };
        let vertices = Vertices::for_slot(&program, queue, 0, &words(0, 14)).unwrap();
        let mesh = program.bind([vertices.slice(..)]).unwrap();
        let strip = [2, 3, 4, 5, u32::MAX, 8, 9, 10, 11];
        let narrow = strip.map(|it| it.try_into().unwrap_or(u16::MAX));
        let narrow = Indices::new(&program, queue, &narrow).unwrap();
        let wide = Indices::new(&program, queue, &strip).unwrap();
        for (format, indices, other) in [
            (IndexFormat::Uint16, &narrow, &wide),
            (IndexFormat::Uint32, &wide, &narrow),
        ] {
            let pipeline = probing(gpu, &program)
                .topology(wgpu::PrimitiveTopology::TriangleStrip)
                .descriptor(|it| it.primitive.strip_index_format = Some(format))
                .build()
                .unwrap();
            for (base, expected) in [(0, [1, 4]), (2, [2, 5]), (-2, [0, 3])] {
                let seen = probe::capture(gpu, [8, 1], |pass| {
                    let mut recorder = pipeline.begin(pass, ());
                    let mut draw = |range| recorder.draw_indexed(&mesh, indices, range, base, ..);
                    if gpu.driver == Driver::Gles30 {
                        refused(
                            draw(0..9),
                            Unsupported,
                            &["native OpenGL", "each strip alone"],
                        );
                        draw(0..4).and_then(|()| draw(5..9)).unwrap();
                    } else {
                        draw(0..9).unwrap();
                    }
                    let result = recorder.draw_indexed(&mesh, other, .., 4, ..);
                    refused(result, Draw, &["`strip_index_format`"]);
                });
                let covered: Vec<_> = (0..8).filter(|&it| seen[it] == [1; 4]).collect();
                assert_eq!(covered, expected, "{format:?} from {base}");
            }
        }
    });
}

#[test]
fn a_base_vertex_that_nothing_can_add_names_the_option() {
    let gpu = Gpu::vulkan();
    let flag = wgpu::DownlevelFlags::BASE_VERTEX;
    for fetch in FETCHES {
        let program = lacking(gpu, flag, &wgsl("", "vertex, 0u"), &options(fetch));
        let mesh = bindings(gpu, &program).build().unwrap();
        let indices = Indices::new(&program, &gpu.queue, &[1_u16]).unwrap();
        let seen = drawn(gpu, &program, |it| {
            it.draw_indexed(&mesh, &indices, .., 2, 0..1)
        });
        match fetch {
            Fetch::Storage => refused(seen, Draw, &["base vertex of 2", "`first_index`"]),
            _ => assert_eq!(seen, Ok([1006, 2000, 3, 0])),
        }
    }
}
