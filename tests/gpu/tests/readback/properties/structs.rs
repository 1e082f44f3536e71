//! Every member of a random nested struct is read from where the WGSL specification puts it, by
//! wgpu and by Dawn alike.

use std::cell::RefCell;

use compilers_tests::Dawn;
use gpu_tests::{Driver, Gpu};
use half::f16;
use proptest::prelude::{Strategy as _, any};
use random_structs::{Case, Scalar};
use vertex_pull::reflect::Resource;
use vertex_pull::{Options, Shader, compile};
use wgpu::BufferUsages;

use super::{cases, for_all};
use crate::rig::{Bound, Rig};

#[test]
fn random_structs_on_vulkan_and_dawn() {
    Driver::Vulkan.run(|gpu| {
        let dawn = RefCell::new(Dawn::start());
        let strategy = (1..=5_usize, any::<u64>().no_shrink());
        let passed = for_all(gpu.driver, cases(100), &strategy, |(count, seed)| {
            let case = Case::new(count, seed);
            verify(gpu, &mut dawn.borrow_mut(), &case)
                .map_err(|fault| format!("{fault}\n{}", case.wgsl()))
        });
        println!("{passed} cases passed");
    });
}

fn verify(gpu: &Gpu, dawn: &mut Dawn, case: &Case) -> Result<(), String> {
    let wgsl = case.wgsl();
    let input = input(case.binding_size());
    let expected = expected(case, &input);
    let compare = |reader: &str, seen: Result<Vec<u32>, String>| {
        let seen = seen.map_err(|error| format!("{reader} refuses the shader: {error}"))?;
        assert_eq!(seen.len(), expected.len());
        let mut pairs = expected.iter().zip(seen);
        match pairs.find(|((_, right), seen)| right != seen) {
            Some(((what, right), seen)) => Err(format!(
                "{reader} reads {what} as {seen:#x}, not {right:#x}"
            )),
            None => Ok(()),
        }
    };

    // The untouched text is a check of the oracle.
    let seen = dawn.dispatch(&wgsl, &input, expected.len());
    compare("before `compile`, Dawn", seen)?;

    let compiled = compile(&wgsl, &[], &Options::new()).map_err(|error| error.to_string())?;
    let shader = compiled.shader();
    compare("wgpu", on_wgpu(gpu, shader, &input, expected.len()))?;
    if shader.source() != wgsl {
        let seen = dawn.dispatch(shader.source(), &input, expected.len());
        compare("Dawn", seen)?;
    }
    if shader.source().lines().count() != wgsl.lines().count() {
        return Err(format!("lines have moved in:\n{}", shader.source()));
    }
    let size = case.root.size();
    match shader.entries()[0].resource() {
        Resource::Buffer { min_size, .. } if min_size == u64::from(size) => Ok(()),
        other => Err(format!("`data` needs {size} bytes, but is {other:?}")),
    }
}

/// Bytes in which no two 16-bit halves are the same, and every `f16` and `f32` is a normal number.
fn input(size: u32) -> Vec<u8> {
    let halves = (0x3000..0x7c00_u16).flat_map(u16::to_le_bytes);
    let bytes: Vec<_> = halves.take(size as usize).collect();
    assert_eq!(bytes.len(), size as usize, "the case is too large");
    bytes
}

/// Each word that the shader must write, after a description of that word.
fn expected(case: &Case, input: &[u8]) -> Vec<(String, u32)> {
    let leaves = case.leaves().into_iter().map(|leaf| {
        let bytes = &input[leaf.offset as usize..];
        let bits = match leaf.scalar {
            Scalar::F16 => f16::from_le_bytes([bytes[0], bytes[1]]).to_f32().to_bits(),
            _ => bytemuck::pod_read_unaligned(&bytes[..4]),
        };
        (format!("`{}`, at byte {},", leaf.path, leaf.offset), bits)
    });
    let length = case.runtime_length();
    leaves
        .chain(length.map(|length| ("`arrayLength`".to_owned(), length)))
        .collect()
}

fn on_wgpu(gpu: &Gpu, shader: Shader<'_>, input: &[u8], words: usize) -> Result<Vec<u32>, String> {
    let usage = BufferUsages::UNIFORM | BufferUsages::STORAGE | BufferUsages::COPY_SRC;
    let buffers = [input, &vec![0; 4 * words]].map(|contents| gpu.buffer(contents, usage));
    let rejection = gpu.rejection(|| {
        let rig = Rig::new(gpu, shader, shader.source(), |entry| {
            Some(Bound::Buffer(buffers[entry.binding() as usize].clone()))
        });
        rig.dispatch(1);
    });
    match rejection {
        Some(error) => Err(error),
        None => Ok(bytemuck::pod_collect_to_vec(&gpu.read_buffer(&buffers[1]))),
    }
}

/// A browser without `uniform_buffer_standard_layout` accepts this shader, but would refuse an
/// `@align(8)` on `first`.
#[test]
fn a_layout_that_naga_gets_right_gains_no_attribute() {
    let wgsl = "struct Cell { @align(8) id: u32 }
        struct Grid { first: Cell }
        @group(0) @binding(0) var<uniform> grid: Grid;
        @compute @workgroup_size(1) fn main() { _ = grid.first.id; }";
    let compiled = compile(wgsl, &[], &Options::new()).unwrap();
    assert_eq!(compiled.shader().source(), wgsl);
}
