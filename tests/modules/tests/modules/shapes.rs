//! Structs of every awkward shape, written by the host and read member by member in a shader.

use std::array;
use std::cell::Cell;

use gpu_tests::Gpu;
use modules_tests::expanded::shapes::{
    self, Arrays, Counters, Found, Halves, Matrices, Nested, Short, Small, Spaced, Tailed, Tight,
    Vectors,
};
use vertex_pull::packed::Float16;
use vertex_pull::wgpu_31::{Program, Storage, Uniform};
use vertex_pull::{Padded, bytemuck};
use wgpu::BufferUsages;

/// A value whose numbers are the next ones of 1, 2, 3, ...
trait Counted {
    fn next(count: &Cell<u8>) -> Self;
}

macro_rules! counted {
    ($($ty:ty: |$count:ident| $value:expr;)*) => {$(
        impl Counted for $ty {
            fn next($count: &Cell<u8>) -> Self {
                $value
            }
        }
    )*};
}

counted! {
    u8: |n| n.replace(n.get() + 1) + 1;
    u32: |n| u8::next(n).into();
    i32: |n| u8::next(n).into();
    f32: |n| u8::next(n).into();
    Float16: |n| f32::next(n).into();
    Padded<[f32; 3]>: |n| next::<[f32; 3]>(n).into();
}

macro_rules! structs {
    ($($name:ident { $($field:ident)* })*) => {
        counted! { $($name: |n| $name { $($field: next(n)),* };)* }
    };
}

structs! {
    Vectors { a b c d e f g }
    Matrices { a b c d e f }
    Spaced { a b c d e }
    Halves { a b c d e f g h }
    Small { a }
    Arrays { a b c d e f g }
    Nested { a b c d e }
    Counters { a b }
    Tailed { a }
    Tight { a b }
    Short { a }
}

impl<T: Counted, const N: usize> Counted for [T; N] {
    fn next(count: &Cell<u8>) -> Self {
        array::from_fn(|_| next(count))
    }
}

fn next<T: Counted>(count: &Cell<u8>) -> T {
    T::next(count)
}

#[test]
fn the_shader_finds_every_member() {
    let gpu = Gpu::vulkan();
    let device = &gpu.device;
    let n = &Cell::new(0);
    let foreign = |bytes: &[u8]| gpu.buffer(bytes, BufferUsages::STORAGE);
    let inputs = shapes::wgpu_31::Group0 {
        vectors: &Uniform::new(device, &next(n)).unwrap(),
        matrices: &Storage::new(device, &next(n)).unwrap(),
        halves: &Storage::new(device, &next(n)).unwrap(),
        arrays: &Storage::new(device, &next(n)).unwrap(),
        nested: &Storage::new(device, &next(n)).unwrap(),
        counters: &Storage::new(device, &next(n)).unwrap(),
        tailed: &Storage::with_tail(device, &next::<Tailed>(n), &next::<[_; 3]>(n)).unwrap(),
        tight: &Storage::from_binding(
            &foreign(&next::<Tight>(n).to_bytes(&next::<[_; 3]>(n))).as_entire_buffer_binding(),
        ),
        short: &Storage::with_tail(device, &next::<Short>(n), &[next(n)]).unwrap(),
    };
    let found = &Storage::with_tail(device, &Found {}, &[0.0; 255]).unwrap();
    let output = shapes::wgpu_31::Group2 { found };
    let program = Program::new(&gpu.device, &shapes::SHADER).unwrap();
    let pipeline = gpu
        .device
        .create_compute_pipeline(&program.compute_descriptor());
    gpu.compute(|pass| {
        pass.set_pipeline(&pipeline);
        inputs.create(device).unwrap().set(pass).unwrap();
        output.create(device).unwrap().set(pass).unwrap();
        pass.dispatch_workgroups(1, 1, 1);
    });

    let found: [f32; 255] = bytemuck::pod_read_unaligned(&gpu.read_buffer(found.binding().buffer));
    let mut expected: Vec<_> = (1..=n.get()).map(f32::from).collect();
    expected.resize(found.len(), 0.0);
    assert_eq!(found.to_vec(), expected);
}

#[test]
fn padding_does_not_count_in_comparisons() {
    let mut bytes = [0xff; 16];
    bytes[..12].fill(0);
    assert_eq!(
        bytemuck::pod_read_unaligned::<Padded<Small>>(&bytes),
        Padded::default()
    );
    assert_eq!(
        bytemuck::pod_read_unaligned::<Padded<[u32; 3]>>(&bytes),
        [0; 3].into()
    );
    assert_ne!(Padded::from(Small { a: [1.0; 3] }), Padded::default());
}
