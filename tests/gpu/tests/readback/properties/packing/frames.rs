//! How closely `Frame32` keeps a million frames, on the CPU and on a device.

use std::f64::consts::TAU;

use gpu_tests::Gpu;
use vertex_pull::packed::Frame32;
use vertex_pull::reflect::Role;
use vertex_pull::{Options, VertexLayout, compile};
use wgpu::BufferUsages;

use crate::noise::Noise;
use crate::rig::{Bound, Rig};

const COUNT: usize = 1 << 20;

/// A normal with a `w` of 0, and a tangent.
type Frame = [[f32; 4]; 2];

/// A quarter of the normals lie on an axis or on a seam of the octahedron, or within a few codes.
fn any_frame(noise: &mut Noise) -> Frame {
    let height = 2.0 * noise.fraction() - 1.0;
    let (sine, cosine) = (TAU * noise.fraction()).sin_cos();
    let radius = (1.0 - height * height).sqrt();
    let mut normal = [radius * cosine, radius * sine, height];
    if noise.below(4) == 0 {
        let first = noise.below(3);
        for axis in first..=first + noise.below(2) {
            let near = 0.004 * (noise.fraction() - 0.5);
            normal[axis % 3] = noise.pick(&[0.0, -0.0, near]);
        }
    }
    let other = [(); 3].map(|()| noise.fraction() - 0.5);
    let normal = unit(normal);
    let tangent = unit(cross(normal, other));
    let vector = |[x, y, z]: [f64; 3], w| [x as f32, y as f32, z as f32, w];
    [
        vector(normal, 0.0),
        vector(tangent, noise.pick(&[1.0, -1.0])),
    ]
}

fn cross(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    [
        a[1] * b[2] - a[2] * b[1],
        a[2] * b[0] - a[0] * b[2],
        a[0] * b[1] - a[1] * b[0],
    ]
}

fn unit([x, y, z]: [f64; 3]) -> [f64; 3] {
    let length = (x * x + y * y + z * z).sqrt();
    [x / length, y / length, z / length]
}

/// The largest distances between unit vectors so far, for normals and for tangents.
#[derive(Default)]
struct Worst([f32; 2]);

impl Worst {
    fn include(&mut self, seen: &Frame, wanted: &Frame) {
        assert_eq!(
            seen[1][3].to_bits(),
            wanted[1][3].to_bits(),
            "the handedness of {wanted:?}"
        );
        for at in 0..2 {
            let [x, y, z] = [0, 1, 2].map(|axis| seen[at][axis] - wanted[at][axis]);
            let distance = (x * x + y * y + z * z).sqrt();
            assert!(distance.is_finite(), "{wanted:?} gave {seen:?}");
            self.0[at] = self.0[at].max(distance);
        }
    }

    fn assert_within(&self, what: &str, limits: [f32; 2]) {
        let [normal, tangent] = self.0.map(|chord| 2.0 * (chord / 2.0).asin().to_degrees());
        println!("{what}: normals within {normal}°, tangents within {tangent}°");
        assert!(normal <= limits[0] && tangent <= limits[1], "{what}");
    }
}

fn unpacked(frame: Frame32) -> Frame {
    let [x, y, z] = frame.normal();
    [[x, y, z, 0.0], frame.tangent()]
}

/// Each invocation loads frames that the CPU packed, and stores the original frames over them.
const SHADER: &str = "
    struct Frame { normal: vec3f, tangent: vec4f }
    @group(0) @binding(0) var<storage, read_write> frames: array<Frame>;
    fn load(i: u32) -> Frame { return Frame(); }
    fn store(i: u32, frame: Frame) {}
    @compute @workgroup_size(256) fn cs(@builtin(local_invocation_index) lane: u32) {
        for (var i = lane; i < arrayLength(&frames); i += 256) {
            let loaded = load(i);
            store(i, frames[i]);
            frames[i] = loaded;
        }
    }";

#[test]
fn a_million_frames_keep_their_directions_and_the_device_agrees() {
    let noise = &mut Noise(0);
    let frames: Vec<Frame> = (0..COUNT).map(|_| any_frame(noise)).collect();
    let pack = |&[[x, y, z, _], tangent]: &Frame| Frame32::new([x, y, z], tangent);
    let packed: Vec<Frame32> = frames.iter().map(pack).collect();

    let gpu = Gpu::vulkan();
    let options = Options::new().load_store("load", "store", Frame32::LAYOUT);
    let compiled = compile(SHADER, &[], &options).unwrap();
    let shader = compiled.shader();
    let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC;
    let wide = gpu.buffer(bytemuck::cast_slice(&frames), usage);
    let narrow = gpu.buffer(bytemuck::cast_slice(&packed), usage);
    let bind = |entry: &vertex_pull::reflect::GroupEntry<'_>| {
        Some(Bound::Buffer(if entry.role() == Role::Declared {
            wide.clone()
        } else {
            narrow.clone()
        }))
    };
    Rig::new(gpu, shader, shader.source(), bind).dispatch(1);
    let loaded: Vec<Frame> = bytemuck::pod_collect_to_vec(&gpu.read_buffer(&wide));
    let written: Vec<Frame32> = bytemuck::pod_collect_to_vec(&gpu.read_buffer(&narrow));

    let [mut cpu, mut loads, mut stores] = <[Worst; 3]>::default();
    let mut different = 0;
    for at in 0..COUNT {
        let back = unpacked(packed[at]);
        cpu.include(&back, &frames[at]);
        loads.include(&loaded[at], &back);
        if written[at] != packed[at] {
            different += 1;
            stores.include(&unpacked(written[at]), &frames[at]);
        }
    }
    cpu.assert_within("the CPU against the original", [0.15, 0.6]);
    loads.assert_within("loads against the CPU", [1e-4, 1e-4]);
    stores.assert_within("stores against the original", [0.15, 0.6]);
    // Only a value that is all but halfway between two codes can round the other way in `f32`.
    println!("{different} of {COUNT} stores gave other bits than the CPU");
    assert!(different < COUNT / 1000);
}
