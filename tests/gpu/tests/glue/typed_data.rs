//! `Uniform`, `Storage` and `Vertices`: reserving room, and writing many values.

use gpu_tests::Gpu;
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

/// Stands for a WGSL struct of `N` halves and an `array<f16>`. The rest of the Rust struct is padding.
#[repr(transparent)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct Head<const N: usize>([u16; 4]);

impl<const N: usize> vertex_pull::__private::HasTail for Head<N> {
    type Element = u16;
    const OFFSET: usize = 2 * N;
    const LEAST: usize = 2 * N + 2;
}

#[test]
fn writing_a_head_or_a_shorter_tail_keeps_the_other_elements() {
    let gpu = Gpu::vulkan();
    let Gpu { device, queue, .. } = gpu;
    let log = Storage::with_tail(device, &Head::<2>([5, 6, 0, 0]), &[1, 2, 3, 4]).unwrap();
    let three = log.write_with_tail(queue, &Head([0; 4]), &[9; 3]);
    assert_refused(three, "whole 4-byte words");
    log.write(queue, &Head([7, 8, 0, 0])).unwrap();
    assert_eq!(halves(gpu, &log), [7, 8, 1, 2, 3, 4]);

    let log = Storage::with_tail(device, &Head::<1>([5, 0, 0, 0]), &[1, 2]).unwrap();
    assert_refused(log.write(queue, &Head([0; 4])), "whole 4-byte words");
    log.write_with_tail(queue, &Head([6, 0, 0, 0]), &[3, 4])
        .unwrap();
    assert_eq!(halves(gpu, &log), [6, 3, 4, 0]);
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
