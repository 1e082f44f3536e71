//! `Uniform`, `Storage` and `Vertices`: reserving room, writing many values, and reading them back.

use std::sync::mpsc;

use gpu_tests::Gpu;
use vertex_pull::pull_shader;
use wgpu::BufferUsages;

use crate::glue::{Error, ErrorKind, Storage, Uniform};

#[test]
fn values_written_to_a_uniform_land_at_their_dynamic_offsets() {
    let gpu = Gpu::vulkan();
    let values = Uniform::<[u16; 3]>::with_capacity(&gpu.device, 5).unwrap();
    values.write_at(&gpu.queue, 4, &[[7, 8, 9]]).unwrap();
    values
        .write_at(&gpu.queue, 1, &[[1, 2, 3], [4, 5, 6]])
        .unwrap();
    values.write_at(&gpu.queue, 5, &[]).unwrap();
    let error = values.write_at(&gpu.queue, 4, &[[0; 3]; 2]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Buffer);
    assert!(
        error
            .to_string()
            .contains("4..6 were written to a uniform buffer of 5 values")
    );

    let bytes = gpu.read_buffer(values.binding().buffer);
    let read = |index| -> [u16; 3] {
        bytemuck::pod_read_unaligned(&bytes[values.offset(index) as usize..][..6])
    };
    assert_eq!(
        [0, 1, 2, 3, 4].map(read),
        [[0; 3], [1, 2, 3], [4, 5, 6], [0; 3], [7, 8, 9]]
    );
}

#[test]
fn reserved_storage_is_zeroes_until_it_is_written() {
    let gpu = Gpu::vulkan();
    let words = Storage::<[u8]>::with_capacity(&gpu.device, 8).unwrap();
    words.write_at(&gpu.queue, 4, &[1, 2, 3, 4]).unwrap();
    assert_eq!(
        gpu.read_buffer(words.binding().buffer),
        [0, 0, 0, 0, 1, 2, 3, 4]
    );
}

fn halves<T: ?Sized>(gpu: &Gpu, storage: &Storage<T>) -> Vec<u16> {
    let bytes = gpu.read_buffer(storage.binding().buffer);
    bytes.chunks(2).map(bytemuck::pod_read_unaligned).collect()
}

#[track_caller]
fn assert_refused(result: Result<(), Error>, phrase: &str) {
    let error = result.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Buffer);
    assert!(error.to_string().contains(phrase), "{error}");
}

#[test]
fn a_write_to_storage_never_clears_the_rest_of_a_word() {
    let gpu = Gpu::vulkan();
    let Gpu { device, queue, .. } = gpu;
    let even = Storage::from_slice(device, &[1_u16, 2, 3, 4]).unwrap();
    assert_refused(even.write_at(queue, 2, &[9]), "whole 4-byte words");
    assert_eq!(halves(gpu, &even), [1, 2, 3, 4]);

    // Here the rest of the word is padding, so no element may go there.
    let odd = Storage::from_slice(device, &[1_u16, 2, 3]).unwrap();
    odd.write_at(queue, 2, &[9]).unwrap();
    assert_refused(odd.write_at(queue, 2, &[8, 7]), "of 6 bytes");
    assert_eq!(halves(gpu, &odd), [1, 2, 9, 0]);

    let wrapped = Storage::<[u16]>::from_binding(&even.binding());
    assert_refused(wrapped.write_at(queue, 2, &[9]), "whole 4-byte words");
}

pull_shader!(mod logs = source = "enable f16;
    struct Pair { head: vec2h, rest: array<f16> }
    struct Single { head: f16, rest: array<f16> }
    struct Light { power: f32, color: vec3f }
    @group(0) @binding(0) var<storage> pair: Pair;
    @group(0) @binding(1) var<storage> single: Single;
    @group(0) @binding(2) var<storage> lights: array<Light>;
");

#[test]
fn writing_a_head_or_a_shorter_tail_keeps_the_other_elements() {
    let gpu = Gpu::vulkan();
    let Gpu { device, queue, .. } = gpu;
    let tail = |bits: &'static [u16]| bytemuck::cast_slice(bits);
    // As halves, 1, 2 and 4 are 0x3c00, 0x4000 and 0x4400.
    let pair = |head| logs::Pair { head };
    let log = Storage::with_tail(device, &pair([0.0; 2]), tail(&[1, 2, 3, 4])).unwrap();
    let three = log.write_with_tail(queue, &pair([0.0; 2]), tail(&[9; 3]));
    assert_refused(three, "whole 4-byte words");
    log.write(queue, &pair([1.0, 2.0])).unwrap();
    assert_eq!(halves(gpu, &log), [0x3c00, 0x4000, 1, 2, 3, 4]);
    let wrapped = Storage::from_binding(&log.binding());
    wrapped.write(queue, &pair([4.0, 1.0])).unwrap();
    assert_eq!(halves(gpu, &log), [0x4400, 0x3c00, 1, 2, 3, 4]);

    let single = |head| logs::Single { head };
    let log = Storage::with_tail(device, &single(1.0), tail(&[1, 2])).unwrap();
    assert_refused(log.write(queue, &single(0.0)), "whole 4-byte words");
    let wrapped = Storage::from_binding(&log.binding());
    assert_refused(wrapped.write(queue, &single(0.0)), "whole 4-byte words");
    log.write_with_tail(queue, &single(2.0), tail(&[3, 4]))
        .unwrap();
    assert_eq!(halves(gpu, &log), [0x4000, 3, 4, 0]);
}

/// A callback for `read`, and a function that waits for what the callback gets.
fn awaited<T: Send>(gpu: &Gpu) -> (impl FnOnce(Result<T, Error>) + use<T>, impl FnOnce() -> T) {
    let (sender, receiver) = mpsc::channel::<Result<T, Error>>();
    let wait = move || {
        gpu.device
            .poll(wgpu::PollType::wait_indefinitely())
            .unwrap();
        receiver.recv().unwrap().unwrap()
    };
    (move |result| sender.send(result).unwrap(), wait)
}

#[test]
fn a_read_gives_the_values_at_the_time_of_the_call() {
    let gpu = Gpu::vulkan();
    let Gpu { device, queue, .. } = gpu;
    let lights = [1.0, 2.0, 3.0].map(|power| logs::Light {
        power,
        color: [0.5, -power, 4.0],
    });
    let storage = Storage::with_capacity(device, 3).unwrap();
    storage.write_at(queue, 0, &lights).unwrap();
    let (done, before) = awaited(gpu);
    storage.read(device, queue, done).unwrap();
    storage.write_at(queue, 0, &lights[2..]).unwrap();
    let (done, after) = awaited(gpu);
    storage.read(device, queue, done).unwrap();
    assert_eq!(before(), lights);
    assert_eq!(after(), [lights[2], lights[1], lights[2]]);

    let second = wgpu::BufferBinding {
        offset: 32,
        size: None,
        ..storage.binding()
    };
    let (done, wait) = awaited(gpu);
    let second = Storage::<logs::Light>::from_binding(&second);
    second.read(device, queue, done).unwrap();
    assert_eq!(wait(), lights[1]);

    let (done, wait) = awaited(gpu);
    let uniform = Uniform::from_slice(device, &lights).unwrap();
    uniform.read(device, queue, done).unwrap();
    assert_eq!(wait(), lights[0]);

    let (done, wait) = awaited(gpu);
    let odd = Storage::from_slice(device, &[1_u16, 2, 3]).unwrap();
    odd.read(device, queue, done).unwrap();
    assert_eq!(wait(), [1, 2, 3]);
}

#[test]
fn a_wrapped_buffer_that_cannot_be_read_is_refused() {
    let gpu = Gpu::vulkan();
    let read = |size: usize, usage, offset| {
        let buffer = &gpu.buffer(&vec![0; size], usage);
        let binding = wgpu::BufferBinding {
            buffer,
            offset,
            size: None,
        };
        let done = |_| panic!("a refused read has no result");
        Uniform::<[u32; 2]>::from_binding(&binding).read(&gpu.device, &gpu.queue, done)
    };
    assert_refused(read(8, BufferUsages::UNIFORM, 0), "`COPY_SRC`");
    assert_refused(read(4, BufferUsages::COPY_SRC, 0), "a binding of 4 bytes");
    assert_refused(read(16, BufferUsages::COPY_SRC, 2), "whole 4-byte words");
}

#[test]
fn nothing_is_written_past_a_wrapped_binding() {
    let gpu = Gpu::vulkan();
    let queue = &gpu.queue;
    let buffer = &gpu.buffer(&[1; 32], BufferUsages::COPY_SRC | BufferUsages::COPY_DST);
    let half = wgpu::BufferBinding {
        buffer,
        offset: 0,
        size: wgpu::BufferSize::new(16),
    };
    let storage = Storage::from_binding(&half);
    assert_refused(storage.write(queue, &[0_u32; 8]), "of 16 bytes");
    let uniform = Uniform::from_binding(&half);
    uniform.write(queue, &[0_u32; 8]);
    assert_refused(uniform.write_at(queue, 0, &[[0; 8]]), "of 0 values");
    assert_eq!(gpu.read_buffer(buffer), [1; 32]);
}

#[test]
fn more_room_than_a_device_has_is_refused() {
    let device = &Gpu::vulkan().device;
    let errors = [
        Uniform::<u32>::with_capacity(device, usize::MAX).unwrap_err(),
        Storage::<[u32]>::with_capacity(device, usize::MAX).unwrap_err(),
    ];
    assert_eq!(errors.map(|it| it.kind()), [ErrorKind::Unsupported; 2]);
}

pull_shader!(mod lamp = source = "
    struct Lamp { color: vec3f, turn: mat3x3f, on: u32 }
    @group(0) @binding(0) var<uniform> lamp: Lamp;
");

#[test]
fn one_member_of_a_uniform_is_written_alone() -> Result<(), Error> {
    let gpu = Gpu::vulkan();
    let mut expected = lamp::Lamp {
        color: [1.0, 2.0, 3.0],
        turn: [[4.0; 3]; 3],
        on: 5,
    };
    let lamp = Uniform::new(&gpu.device, &expected)?;
    let assign = |lamp: &mut lamp::Lamp| {
        lamp.turn = [[0.0; 3], [7.0; 3], [8.0; 3]];
        lamp.on = 0;
    };
    lamp.write_members(&gpu.queue, assign)?;
    assign(&mut expected);
    let readers: [fn(&mut lamp::Lamp); 7] = [
        |it| it.on += 1,
        |it| it.color = it.turn[0],
        |it| it.color[1] += 0.5,
        |it| it.on = u32::from(it.color[0] > 6.0),
        |it| it.color[1] = it.color[1].min(1.0),
        |it| it.color[1] = it.color[1].max(0.0),
        |it| it.color[2] = it.color[2].abs(),
    ];
    for reader in readers {
        let error = lamp.write_members(&gpu.queue, reader).unwrap_err();
        assert!(error.to_string().contains("reads the old value"), "{error}");
    }
    assert_eq!(gpu.read_buffer(lamp.binding().buffer), expected.to_bytes());

    let halves = Uniform::new(&gpu.device, &[1_u16; 4])?;
    let error = halves
        .write_members(&gpu.queue, |it| it[1] = 2)
        .unwrap_err();
    assert!(error.to_string().contains("bytes 2..4"), "{error}");

    let counts = Storage::new(&gpu.device, &[1_u32, 2, 3])?;
    counts.write_members(&gpu.queue, |it| it[1] = 7)?;
    let written = gpu.read_buffer(counts.binding().buffer);
    assert_eq!(written, bytemuck::bytes_of(&[1_u32, 7, 3]));
    Ok(())
}

#[test]
fn a_buffer_tells_how_many_values_it_holds() -> Result<(), Error> {
    let device = &Gpu::vulkan().device;
    assert_eq!(Uniform::<f32>::with_capacity(device, 5)?.capacity(), 5);
    assert_eq!(Storage::from_slice(device, &[0_u16; 3])?.capacity(), 3);
    Ok(())
}
