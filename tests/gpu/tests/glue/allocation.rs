//! What a draw costs: no allocation, and no bind group.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ops::Range;

use gpu_tests::Gpu;

use crate::rig::*;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: both methods pass their arguments, and so their contracts, on to `System`.
#[expect(unsafe_code, reason = "an allocator is the only place to count")]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// Stands in for a pass, whose own recording allocates. It counts all calls, and the times that
/// `group` is set.
#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) calls: usize,
    group: Option<wgpu::BindGroup>,
    sets: usize,
}

impl wgpu::util::RenderEncoder<'_> for Tally {
    fn set_bind_group(&mut self, _: u32, group: Option<&wgpu::BindGroup>, _: &[u32]) {
        self.calls += 1;
        self.sets += usize::from(group == self.group.as_ref());
    }
    fn set_vertex_buffer(&mut self, _: u32, _: Option<wgpu::BufferSlice<'_>>) {
        self.calls += 1;
    }
    fn set_pipeline(&mut self, _: &wgpu::RenderPipeline) {
        self.calls += 1;
    }
    fn set_index_buffer(&mut self, _: wgpu::BufferSlice<'_>, _: wgpu::IndexFormat) {
        self.calls += 1;
    }
    fn set_immediates(&mut self, _: u32, _: &[u8]) {
        self.calls += 1;
    }
    fn draw(&mut self, _: Range<u32>, _: Range<u32>) {
        self.calls += 1;
    }
    fn draw_indexed(&mut self, _: Range<u32>, _: i32, _: Range<u32>) {
        self.calls += 1;
    }
    fn draw_indirect(&mut self, _: &wgpu::Buffer, _: u64) {
        self.calls += 1;
    }
    fn draw_indexed_indirect(&mut self, _: &wgpu::Buffer, _: u64) {
        self.calls += 1;
    }
}

#[test]
fn drawing_setting_and_binding_the_same_again_allocate_nothing() {
    let gpu = Gpu::vulkan();
    for fetch in FETCHES {
        let source = wgsl(&uniform("object", 0, 0), "object.x, 0u");
        let options = options(fetch).group(0).base_offsets(true);
        let program = program(gpu, &source, &BOTH, &options.dynamic_offset("object"));
        let [v, i] = uploads(gpu, &program);
        let slices = [v.slice(..), i.slice(..)];
        let at_start = ALLOCATIONS.get();
        let mut mesh = (program.bindings().buffers(slices))
            .group(0, &[entry(0, &buffer(gpu, 0, 4))])
            .build()
            .unwrap();
        let pipeline = points(gpu, &program);
        let moved = |word: usize| [v.slice(word * 4..), i.slice(4..)];
        let pass = &mut Tally::default();
        // The table of parameters grows until it has all the rows of a frame.
        for _ in 0..3 {
            let mut recorder = pipeline.begin(pass, ());
            for word in 0..100 {
                recorder
                    .draw(mesh.sliced(moved(word)).at(0), .., ..)
                    .unwrap();
            }
        }
        pass.group = mesh.bind_group(0);

        let mut recorder = pipeline.begin(pass, ());
        recorder.draw(mesh.sliced(moved(0)).at(0), .., ..).unwrap();
        let before = ALLOCATIONS.get();
        assert!(before > at_start, "the counter counts");
        for word in 1..100 {
            recorder
                .draw(mesh.sliced(moved(word)).at(0), .., ..)
                .unwrap();
        }
        drop(recorder);
        assert_eq!((ALLOCATIONS.get() - before, pass.sets), (0, 100));

        mesh.at(0).set(pass).unwrap();
        let before = ALLOCATIONS.get();
        for _ in 1..100 {
            assert_eq!(mesh.rebind(slices), Ok(false));
            mesh.at(0).set(pass).unwrap();
        }
        assert_eq!((ALLOCATIONS.get() - before, pass.sets), (0, 200));
    }
}
