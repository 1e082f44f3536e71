//! Data that is put on the device in whichever form the shader reads.

use gpu_tests::Gpu;
use vertex_pull::{Attribute, Fetch, Format, Layout, StepMode, VertexLayout};

use crate::glue::{ErrorKind::Buffer, Program, Vertices};
use crate::rig::*;

/// The words in a full row of a texture: 2048 texels of four.
const ROW: u32 = 8192;

#[repr(transparent)]
#[derive(Clone, Copy, bytemuck::NoUninit, VertexLayout)]
struct Word(u32);

/// Reports one word for each vertex.
fn reader(gpu: &Gpu, fetch: Fetch) -> Program {
    let source = reporter("", "@location(0) v: u32", "v");
    program(
        gpu,
        &source,
        &[Layout::single(Format::Uint32)],
        &options(fetch),
    )
}

/// `count` words of zeroes.
fn zeroes(gpu: &Gpu, program: &Program, count: usize) -> Vertices<u32> {
    Vertices::for_slot(program, &gpu.queue, 0, &vec![0; count]).unwrap()
}

/// What the shader finds at each of the indices.
fn read<T>(gpu: &Gpu, program: &Program, upload: &Vertices<T>, indices: &[u32]) -> Vec<u32> {
    let mesh = program
        .bindings()
        .buffers([upload.slice(..)])
        .build()
        .unwrap();
    let seen = draws(
        gpu,
        program,
        indices.len().try_into().unwrap(),
        |pass, draw| {
            mesh.set(pass).unwrap();
            pass.draw(indices[draw]..indices[draw] + 1, 0..1);
        },
    );
    seen.iter().map(|bits| bits[0]).collect()
}

#[test]
fn data_of_any_length_arrives_whole() {
    everywhere(|gpu, fetch| {
        let program = reader(gpu, fetch);
        for count in [1, 4, 5, ROW - 1, ROW, ROW + 1, 3 * ROW + 7] {
            let upload = Vertices::for_slot(&program, &gpu.queue, 0, &words(50, count)).unwrap();
            assert_eq!(upload.buffer().is_none(), fetch == Fetch::Texture);
            let indices = [0, count / 2, count - 1];
            assert_eq!(
                read(gpu, &program, &upload, &indices),
                indices.map(|it| 50 + it)
            );
        }
    });
}

#[test]
fn seven_byte_elements_are_padded_to_a_word() {
    const ODD: Layout = Layout::new(7, StepMode::Vertex, &[Attribute::new(0, Format::Uint32, 3)]);
    let gpu = Gpu::vulkan();
    for fetch in [Fetch::Storage, Fetch::Texture] {
        let source = reporter("", "@location(0) v: u32", "v");
        let program = program(gpu, &source, &[ODD], &options(fetch));
        let mut upload =
            Vertices::for_slot(&program, &gpu.queue, 0, &(0..21u8).collect::<Vec<_>>()).unwrap();
        assert_eq!(
            read(gpu, &program, &upload, &[0, 2]),
            [0x0605_0403, 0x1413_1211]
        );
        upload.write_at(&gpu.queue, 20, &[0xAA_u8]).unwrap();
        assert_eq!(read(gpu, &program, &upload, &[2]), [0xAA13_1211]);
    }
}

#[test]
fn a_write_changes_its_words_and_no_others() {
    everywhere(|gpu, fetch| {
        let program = reader(gpu, fetch);
        let mut model = words(0, 3 * ROW + 7);
        let mut upload = Vertices::for_slot(&program, &gpu.queue, 0, &model).unwrap();
        // Inside a texel, across texels, in a later row, across rows, at the end, and nothing.
        let writes = [
            (5, 2),
            (10, 9),
            (ROW + 6, 5),
            (ROW - 3, ROW + 9),
            (3 * ROW + 5, 2),
            (9, 0),
        ];
        for (mark, (start, count)) in (1..).zip(writes) {
            let data = words(mark * 1_000_000, count);
            upload.write_at(&gpu.queue, start as usize, &data).unwrap();
            model[start as usize..][..data.len()].copy_from_slice(&data);

            let end = start + count;
            let near = [
                0,
                start - 1,
                start,
                end - 1,
                end.min(3 * ROW + 6),
                ROW,
                2 * ROW,
            ];
            assert_eq!(
                read(gpu, &program, &upload, &near),
                near.map(|it| model[it as usize])
            );
        }
    });
}

#[test]
fn replacing_moves_the_data_only_when_it_outgrows_its_place() {
    everywhere(|gpu, fetch| {
        let program = reader(gpu, fetch);
        let mut upload = Vertices::<u32>::for_slot(&program, &gpu.queue, 0, &[]).unwrap();
        let mut mesh = program
            .bindings()
            .buffers([upload.slice(..)])
            .build()
            .unwrap();
        let sizes = [
            (100, true),
            (7, false),
            (101, true),
            (200, false),
            (2 * ROW, true),
        ];
        for (count, moves) in sizes {
            upload
                .replace(&gpu.queue, &words(count * 10, count))
                .unwrap();
            assert_eq!(mesh.rebind([upload.slice(..)]), Ok(moves), "{count} words");
            let seen = draws(gpu, &program, 1, |pass, _| {
                mesh.set(pass).unwrap();
                pass.draw(count - 1..count, 0..1);
            });
            assert_eq!(seen[0][0], count * 11 - 1);
        }
    });
}

#[test]
fn a_bad_write_or_slice_is_refused() {
    let gpu = Gpu::vulkan();
    for fetch in FETCHES {
        let program = reader(gpu, fetch);
        let bytes: Vec<u8> = bytemuck::pod_collect_to_vec(&words(0, 4));
        let mut upload = Vertices::for_slot(&program, &gpu.queue, 0, &bytes).unwrap();
        for (first, len, cause) in [
            (usize::MAX - 7, 4, "holds at most"),
            (2, 2, "bytes 2..4"),
            (4, 6, "multiple of 4"),
        ] {
            let result = upload.write_at(&gpu.queue, first, &vec![9; len]);
            refused(result, Buffer, &[cause]);
        }
        assert_eq!(read(gpu, &program, &upload, &[0, 1, 2, 3]), [0, 1, 2, 3]);

        for slice in [
            upload.slice(..20_u32),
            upload.slice(20..),
            upload.slice(..=usize::MAX),
        ] {
            let result = program.bindings().buffers([slice]).build();
            refused(result, Buffer, &["of vertices that have 16"]);
        }
        refused(
            Vertices::for_slot(&program, &gpu.queue, 1, &[0u8]),
            Buffer,
            &["slot 1", "has 1 slot."],
        );
    }
}

#[test]
fn data_in_the_wrong_form_is_refused() {
    let gpu = Gpu::vulkan();
    let [storage, texture, native] = FETCHES.map(|fetch| reader(gpu, fetch));
    let result = texture.bind([buffer(gpu, 0, 4).slice(..)]);
    refused(
        result,
        Buffer,
        &["pulled from a texture", "`Vertices::for_slot`"],
    );

    let texels = Vertices::for_slot(&texture, &gpu.queue, 0, &words(0, 8)).unwrap();
    for program in [storage, native] {
        let result = program.bindings().buffers([texels.slice(..)]).build();
        refused(result, Buffer, &["are in a texture", "and slot 0"]);
    }
    let result = texture.bindings().buffers([texels.slice(4..)]).build();
    refused(result, Buffer, &["byte 16", "first byte", "`base_offsets`"]);
}

#[test]
fn more_than_the_device_holds_is_refused() {
    let gpu = limited(|limits| {
        limits.max_buffer_size = 4096;
        limits.max_texture_dimension_2d = 2048;
    });
    for (fetch, most) in FETCHES.into_iter().zip([4096, 2048 * 2048 * 16, 4096]) {
        let program = reader(&gpu, fetch);
        assert_eq!(program.max_slice_size(), most as u64);
        let result = Vertices::for_slot(&program, &gpu.queue, 0, &vec![0u8; most + 1]);
        refused(
            result,
            Buffer,
            &[&format!("at most {most}"), "max_slice_size()"],
        );
    }

    // Doubling stops at the limit.
    let program = reader(&gpu, Fetch::Storage);
    let mut upload = Vertices::for_slot(&program, &gpu.queue, 0, &words(0, 700)).unwrap();
    upload.replace(&gpu.queue, &words(0, 701)).unwrap();
    refused(
        upload.replace(&gpu.queue, &words(9, 1025)),
        Buffer,
        &["4100 bytes"],
    );
    assert_eq!(read(&gpu, &program, &upload, &[700]), [700]);
}

#[test]
fn reserved_room_is_bound_before_it_is_filled() {
    everywhere(|gpu, fetch| {
        let program = reader(gpu, fetch);
        let mut upload = Vertices::with_capacity(&program, 100).unwrap();
        let mut mesh = program.bind([upload.slice(..)]).unwrap();
        let data: Vec<_> = words(50, 100).into_iter().map(Word).collect();
        upload.replace(&gpu.queue, &data).unwrap();
        assert_eq!(mesh.rebind([upload.slice(..)]), Ok(false));
        assert_eq!(seen(gpu, &program, &mesh), [53; 4]);

        let reserve = |count| Vertices::<Word>::with_capacity(&program, count);
        program.bind([reserve(0).unwrap().slice(..)]).unwrap();
        refused(reserve(usize::MAX), Buffer, &["holds at most"]);
    });
}

#[test]
fn parts_are_joined_end_to_end() {
    everywhere(|gpu, fetch| {
        let program = reader(gpu, fetch);
        let mut upload = zeroes(gpu, &program, 0);
        let parts = [words(10, 3), Vec::new(), words(100, ROW), words(7, 2)];
        let parts = parts.iter().map(Vec::as_slice);
        upload.replace_parts(&gpu.queue, parts).unwrap();
        let found = read(gpu, &program, &upload, &[2, 3, ROW + 2, ROW + 4]);
        assert_eq!(found, [12, 100, 99 + ROW, 8]);

        // Neither a part nor the whole need end at a word.
        let mut upload = Vertices::for_slot(&program, &gpu.queue, 0, &[]).unwrap();
        let bytes: [&[u8]; 3] = [&[1], &[2, 3, 4, 5], &[6, 7, 8, 9]];
        upload.replace_parts(&gpu.queue, bytes).unwrap();
        // The third word can be drawn only once the data reaches past it.
        upload.write_at(&gpu.queue, 12, &[1]).unwrap();
        let found = read(gpu, &program, &upload, &[0, 1, 2]);
        assert_eq!(found, [0x0403_0201, 0x0807_0605, 9]);
    });
}

#[test]
fn a_write_past_the_room_grows_it_and_keeps_the_other_elements() {
    everywhere(|gpu, fetch| {
        let program = reader(gpu, fetch);
        let mut upload = zeroes(gpu, &program, 0);
        upload.write_at(&gpu.queue, 0, &words(50, 16)).unwrap();
        upload.write_at(&gpu.queue, 15, &words(70, 3)).unwrap();
        upload.write_at(&gpu.queue, 2 * ROW as usize, &[9]).unwrap();
        assert_eq!(upload.len(), 2 * ROW + 1);
        let found = read(gpu, &program, &upload, &[0, 14, 15, 17, 18, ROW, 2 * ROW]);
        assert_eq!(found, [50, 64, 70, 72, 0, 0, 9]);

        upload.replace_parts(&gpu.queue, []).unwrap();
        upload.write_at(&gpu.queue, 0, &[5]).unwrap();
        assert_eq!(read(gpu, &program, &upload, &[0]), [5]);
        assert_eq!(upload.len(), 1);
    });
}

#[test]
fn an_upload_that_outgrew_a_binding_binds_once_it_has_shrunk() {
    let gpu = limited(|limits| limits.max_storage_buffer_binding_size = 1024);
    let program = reader(&gpu, Fetch::Storage);
    let mut upload = Vertices::for_slot(&program, &gpu.queue, 0, &words(0, 3)).unwrap();
    upload.replace(&gpu.queue, &words(0, 1000)).unwrap();
    refused(
        program.bind([upload.slice(..)]),
        Buffer,
        &["has 4000 bytes"],
    );
    upload.replace(&gpu.queue, &words(7, 3)).unwrap();
    assert_eq!(read(&gpu, &program, &upload, &[0, 2]), [7, 9]);

    // Reserved room may be filled on the device, so none of it is left out silently.
    let reserved = Vertices::<Word>::with_capacity(&program, 1000).unwrap();
    refused(
        program.bind([reserved.slice(..)]),
        Buffer,
        &["has 4000 bytes"],
    );
}

#[test]
fn an_element_that_no_buffer_can_hold_is_refused() {
    const FAR: Layout = Layout::new(
        0,
        StepMode::Vertex,
        &[Attribute::new(0, Format::Uint32, 300 << 20)],
    );
    let gpu = limited(|_| {});
    for fetch in [Fetch::Storage, Fetch::Texture] {
        let source = reporter("", "@location(0) v: u32", "v");
        let program = program(&gpu, &source, &[FAR], &options(fetch));
        refused(
            Vertices::<u32>::for_slot(&program, &gpu.queue, 0, &[]),
            Buffer,
            &["byte 314572804", "at most 268435456"],
        );
    }
}
