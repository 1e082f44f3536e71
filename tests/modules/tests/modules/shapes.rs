//! Structs of every awkward shape, written by the host and read member by member in a shader.

use std::array;
use std::cell::Cell;

use gpu_tests::Gpu;
use modules_tests::expanded::shapes::{
    self, Arrays, Counters, Found, Halves, Matrices, Nested, Short, Small, Spaced, Tailed, Tight,
    Vectors,
};
use vertex_pull::packed::Float16;
use vertex_pull::wgpu_31::Program;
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
    Padded<[i32; 3]>: |n| next::<[i32; 3]>(n).into();
    Padded<[Float16; 3]>: |n| next::<[Float16; 3]>(n).into();
    Padded<[[f32; 3]; 2]>: |n| next::<[[f32; 3]; 2]>(n).into();
    Padded<[[f32; 3]; 3]>: |n| next::<[[f32; 3]; 3]>(n).into();
    Padded<[[Float16; 3]; 3]>: |n| next::<[[Float16; 3]; 3]>(n).into();
    Small: |n| Small { a: next(n), ..Default::default() };
    Spaced: |n| Spaced::new(next(n), next(n), next(n), next(n), next(n));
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
    let usage = BufferUsages::UNIFORM | BufferUsages::STORAGE | BufferUsages::COPY_SRC;
    let n = &Cell::new(0);
    let buffers = [
        Vectors::new(
            next(n),
            next(n),
            next(n),
            next(n),
            next(n),
            next(n),
            next(n),
        )
        .as_bytes(),
        Matrices::new(next(n), next(n), next(n), next(n), next(n), next(n)).as_bytes(),
        Halves::new(
            next(n),
            next(n),
            next(n),
            next(n),
            next(n),
            next(n),
            next(n),
            next(n),
        )
        .as_bytes(),
        Arrays::new(
            next(n),
            next(n),
            next(n),
            next(n),
            next(n),
            next(n),
            next(n),
        )
        .as_bytes(),
        Nested::new(next(n), next(n), next(n), next(n), next(n)).as_bytes(),
        Counters::new(next(n), next(n)).as_bytes(),
        &Tailed::new(next(n)).to_bytes(&next::<[_; 3]>(n)),
        &Tight::new(next(n), next(n)).to_bytes(&next::<[_; 3]>(n)),
        &Short::new(next(n)).to_bytes(&[next(n)]),
    ]
    .map(|bytes| gpu.buffer(bytes, usage));
    let found = gpu.buffer(&Found::new().to_bytes(&[0.0; 255]), usage);

    let [
        vectors,
        matrices,
        halves,
        arrays,
        nested,
        counters,
        tailed,
        tight,
        short,
    ] = buffers
        .each_ref()
        .map(wgpu::Buffer::as_entire_buffer_binding);
    let inputs = shapes::wgpu_31::Group0 {
        vectors,
        matrices,
        halves,
        arrays,
        nested,
        counters,
        tailed,
        tight,
        short,
    };
    let output = shapes::wgpu_31::Group2 {
        found: found.as_entire_buffer_binding(),
    };
    let program = Program::new(&gpu.device, &shapes::SHADER).unwrap();
    let pipeline = gpu
        .device
        .create_compute_pipeline(&program.compute_descriptor());
    gpu.compute(|pass| {
        pass.set_pipeline(&pipeline);
        inputs.create(&gpu.device).set(pass);
        output.create(&gpu.device).set(pass);
        pass.dispatch_workgroups(1, 1, 1);
    });

    let found: [f32; 255] = bytemuck::pod_read_unaligned(&gpu.read_buffer(&found));
    let mut expected: Vec<_> = (1..=n.get()).map(f32::from).collect();
    expected.resize(found.len(), 0.0);
    assert_eq!(found.to_vec(), expected);
}

#[test]
fn padding_does_not_count_in_comparisons() {
    let mut bytes = [0xff; 16];
    bytes[..12].fill(0);
    assert_eq!(
        bytemuck::pod_read_unaligned::<Small>(&bytes),
        Small::default()
    );
    assert_eq!(
        bytemuck::pod_read_unaligned::<Padded<[u32; 3]>>(&bytes),
        [0; 3].into()
    );
    assert_ne!(Small::new([1.0; 3]), Small::default());
}
