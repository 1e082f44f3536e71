//! `Uniform`, `Storage` and `Vertices`: reserving room, and writing many values.

use gpu_tests::Gpu;

use crate::glue::{ErrorKind, Storage, Uniform};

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

#[test]
fn more_room_than_a_device_has_is_refused() {
    let device = &Gpu::vulkan().device;
    let errors = [
        Uniform::<u32>::with_capacity(device, usize::MAX).unwrap_err(),
        Storage::<[u32]>::with_capacity(device, usize::MAX).unwrap_err(),
    ];
    assert_eq!(errors.map(|it| it.kind()), [ErrorKind::Unsupported; 2]);
}
