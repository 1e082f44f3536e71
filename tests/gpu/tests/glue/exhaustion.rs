//! A device that is out of memory, or lost: every call that needs a buffer gives an error, and
//! changes nothing.

use gpu_tests::Gpu;
use vertex_pull::{Fetch, Layout, VertexLayout};

use crate::glue::{
    Bindings, ErrorKind, Indices, Mesh, Pipeline, Pool, Program, Storage, Uniform, Vertices,
};
use crate::rig::*;

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable, VertexLayout)]
struct Word(u32);

const PULLED: [Fetch; 2] = [Fetch::Storage, Fetch::Texture];

/// One of everything that holds a buffer, with the programs that made them.
struct Owners {
    pooled: Program,
    pool: Pool,
    /// The first is on the device, and the second waits to be sent.
    meshes: [Mesh; 2],
    pool_bindings: Bindings,
    single: Program,
    vertices: Vertices<Word>,
    merged: Program,
    pipeline: Pipeline,
    indices: Indices,
    uploads: [Vertices<u8>; 2],
    rows: Bindings,
}

impl Owners {
    fn new(gpu: &Gpu, fetch: Fetch) -> Self {
        let queue = &gpu.queue;
        let source = reporter("", "@location(0) v: u32", "v");
        let reader = |layout| program(gpu, &source, &[layout], &options(fetch));
        let pooled = reader(Layout::pool(&[Word::LAYOUT]));
        let mut pool = Pool::new(&pooled, 0).unwrap();
        pool.reserve(queue, 2, 8, 2).unwrap();
        let sent = pool.insert(queue, &[Word(7)], &[0]).unwrap();
        let single = reader(Word::LAYOUT);
        let merging = options(fetch).merge_instances(4).base_offsets(true);
        let merged = program(gpu, &plain(), &BOTH, &merging);
        let [v, i] = uploads(gpu, &merged);
        Self {
            pool_bindings: pooled.bind([pool.slice()]).unwrap(),
            meshes: [sent, pool.insert(queue, &[Word(8)], &[0]).unwrap()],
            vertices: Vertices::new(&single, queue, &[Word(9)]).unwrap(),
            pipeline: points(gpu, &merged),
            indices: Indices::new(&merged, queue, &[0_u16, 1, 2]).unwrap(),
            rows: merged.bind([v.slice(..), i.slice(..)]).unwrap(),
            uploads: [v, i],
            pooled,
            pool,
            single,
            merged,
        }
    }

    /// Calls `exhaust`, and then makes every call that needs a new buffer or texture.
    fn are_refused(&mut self, gpu: &Gpu, kind: ErrorKind, exhaust: impl FnOnce()) {
        let Gpu { device, queue, .. } = gpu;
        let state = |pool: &Pool| (pool.used_bytes(), pool.free_bytes());
        let before = state(&self.pool);
        let [v, i] = &self.uploads;
        let slices = [v.slice(..), i.slice(..)];
        let many = vec![Word(0); 10_000];
        let mut encoder = bundle_encoder(gpu);
        exhaust();
        let mut recorder = self.pipeline.begin(&mut encoder, ());
        let merged_indices = recorder.draw_indexed(&self.rows, &self.indices, .., 0, 0..2);
        let second_row = recorder.draw(self.rows.sliced([v.slice(4..), i.slice(..)]), 0..4, 0..2);
        drop(recorder);
        drop(encoder);
        let results = [
            merged_indices,
            second_row,
            Uniform::new(device, &0_u32).map(drop),
            Uniform::<u32>::with_capacity(device, 2).map(drop),
            Storage::from_slice(device, &[0_u32]).map(drop),
            Vertices::new(&self.single, queue, &many).map(drop),
            self.vertices.replace(queue, &many),
            Pool::new(&self.pooled, 0).map(drop),
            self.pool.insert(queue, &many, &[0]).map(drop),
            self.pool.reserve(queue, 1, 1 << 20, 0),
            Indices::new(&self.merged, queue, &[0_u16]).map(drop),
            self.indices.write_at(queue, 100, &[0_u16]),
            self.merged.bind(slices).map(drop),
            self.rows.rebind([v.slice(4..), i.slice(..)]).map(drop),
        ];
        let kinds = results.map(|result| result.map_err(|error| error.kind()));
        assert_eq!(kinds, [Err(kind); 14]);

        assert_eq!((self.vertices.len(), self.indices.len()), (1, 3));
        assert_eq!(state(&self.pool), before);
        assert_eq!(self.rows.rebind(slices), Ok(false));
    }

    fn draw_as_before(&self, gpu: &Gpu) {
        let pooled = draws(gpu, &self.pooled, 2, |pass, at| {
            self.pool_bindings.set(pass).unwrap();
            self.pool.set_indices(pass);
            pass.draw_indexed(self.pool.indices(self.meshes[at]).unwrap(), 0, 0..1);
        });
        assert_eq!(pooled, [[7; 4], [8; 4]]);
        assert_eq!(
            self.pool.all(),
            Self::new(gpu, self.pooled.fetch()).pool.all()
        );
        let single = self.single.bind([self.vertices.slice(..)]).unwrap();
        let single = drawn(gpu, &self.single, |it| it.draw(&single, .., ..));
        assert_eq!(single, Ok([9; 4]));
        let merged = drawn_by(gpu, &self.pipeline, |it| {
            it.draw_indexed(&self.rows, &self.indices, .., 0, 0..1)
        });
        assert_eq!(merged, Ok([1004, 2000, 0, 0]));
    }
}

#[test]
fn on_a_lost_device_whatever_needs_a_buffer_is_an_error() {
    for fetch in PULLED {
        let gpu = &limited(|_| {});
        let mut owners = Owners::new(gpu, fetch);
        owners.are_refused(gpu, ErrorKind::DeviceLost, || gpu.device.destroy());
        // What needs no new buffer goes to wgpu, which ignores it.
        owners.pool.remove(&gpu.queue, owners.meshes[0]).unwrap();
        // Under `fetch = texture`, bindings have a buffer for their parameters.
        let refusal = owners.pooled.bind([owners.pool.slice()]).err();
        let expected = (fetch == Fetch::Texture).then_some(ErrorKind::DeviceLost);
        assert_eq!(refusal.map(|it| it.kind()), expected);
    }
}

/// Running out of memory without using any.
///
/// wgpu is told to create nothing while more than 1% of the device's memory is in use. lavapipe
/// reads the use from `/proc/meminfo`, and reports 0 if the process may open no file. So the limit
/// on open files is a switch. That limit holds for all threads, so the test has its own process.
#[cfg(target_os = "linux")]
mod out_of_memory {
    use std::ffi::{c_int, c_ulong};
    use std::process::Command;
    use std::{env, thread};

    use pollster::block_on;

    use super::{ErrorKind, Gpu, Owners, PULLED};

    const CHILD: &str = "VERTEX_PULL_OUT_OF_MEMORY";

    #[expect(unsafe_code, reason = "`std` cannot set a limit")]
    fn set_memory_full(is_full: bool) {
        const RLIMIT_NOFILE: c_int = 7;
        // SAFETY: this is C's signature, in which `struct rlimit` is the soft and the hard limit.
        unsafe extern "C" {
            safe fn setrlimit(resource: c_int, limits: &[c_ulong; 2]) -> c_int;
        }
        let files = if is_full { 256 } else { 0 };
        assert_eq!(setrlimit(RLIMIT_NOFILE, &[files, 256]), 0);
    }

    fn open() -> Gpu {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        descriptor.backends = wgpu::Backends::VULKAN;
        descriptor.flags = wgpu::InstanceFlags::empty();
        descriptor.memory_budget_thresholds.for_resource_creation = Some(1);
        let software = wgpu::RequestAdapterOptions {
            force_fallback_adapter: true,
            ..Default::default()
        };
        let adapter = block_on(wgpu::Instance::new(descriptor).request_adapter(&software));
        let adapter = adapter.expect("lavapipe is installed");
        set_memory_full(false);
        let device = block_on(adapter.request_device(&wgpu::DeviceDescriptor::default()));
        let (device, queue) = device.unwrap();
        Gpu {
            driver: gpu_tests::Driver::Vulkan,
            adapter,
            device,
            queue,
        }
    }

    #[test]
    fn whatever_needs_a_buffer_is_an_error_and_keeps_its_data() {
        if env::var_os(CHILD).is_none() {
            let output = Command::new(env::current_exe().unwrap())
                .args([thread::current().name().unwrap(), "--exact", "--nocapture"])
                .env(CHILD, "")
                .output()
                .unwrap();
            let text = [output.stdout, output.stderr].concat();
            let text = String::from_utf8_lossy(&text);
            return assert!(text.contains("ok. 1 passed"), "{text}");
        }
        let gpu = &open();
        for fetch in PULLED {
            let mut owners = Owners::new(gpu, fetch);
            owners.are_refused(gpu, ErrorKind::OutOfMemory, || set_memory_full(true));
            set_memory_full(false);
            owners.draw_as_before(gpu);
        }
    }
}
