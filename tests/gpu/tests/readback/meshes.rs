//! Many meshes in one buffer, drawn in one pass with one bind group.

use std::collections::BTreeSet;

use gpu_tests::{Driver, Gpu};
use vertex_pull::wgpu_31::{Program, Vertices};
use vertex_pull::{Attribute, Fetch, Format, Layout, Options, StepMode};

use crate::noise::Noise;

const WGSL: &str = "
struct Out { @builtin(position) clip: vec4f, @location(0) colour: vec4f }
@vertex fn vs(@location(0) corner: vec2f, @location(1) colour: vec4f, @location(2) cell: vec2u) -> Out {
    return Out(vec4f((vec2f(cell) + corner) / 5 - 1, 0, 1), colour);
}
@fragment fn fs(in: Out) -> @location(0) vec4f { return in.colour; }
";

const CORNERS: Layout = Layout::new(
    12,
    StepMode::Vertex,
    &[
        Attribute::new(0, Format::Float32x2, 0),
        Attribute::new(1, Format::Unorm8x4, 8),
    ],
);
const CELLS: Layout = Layout::new(
    4,
    StepMode::Instance,
    &[Attribute::new(2, Format::Uint8x2, 2)],
);

const NATIVE: [Option<wgpu::VertexBufferLayout<'_>>; 2] = [
    Some(wgpu::VertexBufferLayout {
        array_stride: 12,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Unorm8x4],
    }),
    Some(wgpu::VertexBufferLayout {
        array_stride: 4,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &[wgpu::VertexAttribute {
            format: wgpu::VertexFormat::Uint8x2,
            offset: 2,
            shader_location: 2,
        }],
    }),
];

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// The picture is 10 cells by 10, of this many pixels a side.
const CELL: usize = 16;

struct Mesh {
    vertices: u32,
    /// Where its corners and its cell are in the buffer.
    offsets: [u64; 2],
}

/// 100 meshes of one to three triangles, each in a cell of its own, with noise between them.
fn pack() -> (Vec<u8>, Vec<Mesh>) {
    let mut noise = Noise(1);
    let mut bytes = Vec::new();
    let mut meshes = Vec::new();
    for n in 0..100 {
        let gaps = [noise.below(200), noise.below(5)].map(|words| 4 * words);
        bytes.extend(noise.bytes(gaps[0]));
        let corners = bytes.len() as u64;
        let vertices = noise.pick(&[3, 6, 9]);
        for (x, y) in [(0, 0), (10, 0), (5, 10)]
            .into_iter()
            .cycle()
            .take(vertices as usize)
        {
            for sixteenths in [x, y] {
                let jitter = noise.pick(&[0, 1, 2, 3, 4, 5_u8]);
                bytes.extend((f32::from(sixteenths + jitter) / 16.0).to_le_bytes());
            }
            // No interpolation of these can differ in its rounding.
            bytes.extend([0; 3].map(|_| noise.pick(&[0, 255])));
            bytes.push(255);
        }
        bytes.extend(noise.bytes(gaps[1]));
        let offsets = [corners, bytes.len() as u64];
        bytes.extend([0xEE, 0xEE, n % 10, n / 10]);
        meshes.push(Mesh { vertices, offsets });
    }
    (bytes, meshes)
}

fn picture(gpu: &Gpu, draw: impl FnOnce(&mut wgpu::RenderPass<'_>)) -> Vec<u8> {
    let side = (10 * CELL).try_into().unwrap();
    gpu.render(FORMAT, [side; 2], wgpu::Color::TRANSPARENT, draw)
}

fn native_slices(gpu: &Gpu, bytes: &[u8], meshes: &[Mesh]) -> Vec<u8> {
    let buffer = gpu.buffer(bytes, wgpu::BufferUsages::VERTEX);
    let vertex = wgpu::VertexState {
        module: &gpu.module(WGSL),
        entry_point: None,
        compilation_options: wgpu::PipelineCompilationOptions::default(),
        buffers: &NATIVE,
    };
    let triangles = wgpu::PrimitiveTopology::TriangleList;
    let pipeline = gpu.pipeline(None, vertex, None, FORMAT, triangles);
    picture(gpu, |pass| {
        pass.set_pipeline(&pipeline);
        for mesh in meshes {
            for (slot, offset) in (0..).zip(mesh.offsets) {
                pass.set_vertex_buffer(slot, buffer.slice(offset..));
            }
            pass.draw(0..mesh.vertices, 0..1);
        }
    })
}

fn base_offsets(gpu: &Gpu, fetch: Fetch, bytes: &[u8], meshes: &[Mesh]) -> Vec<u8> {
    let options = Options::new().fetch(fetch).base_offsets(true);
    let compiled = vertex_pull::compile(WGSL, &[CORNERS, CELLS], &options).unwrap();
    let program = Program::new(&gpu.device, &compiled.shader()).unwrap();
    let upload = Vertices::for_slot(&program, &gpu.queue, 0, bytes).unwrap();
    let bindings = program.bind([upload.slice(..); 2]).unwrap();
    let pipeline = program
        .pipeline(&gpu.queue)
        .targets([FORMAT])
        .build()
        .unwrap();
    picture(gpu, |pass| {
        let mut recorder = pipeline.begin(pass, ());
        for mesh in meshes {
            let slices = mesh.offsets.map(|start| upload.slice(start..));
            recorder
                .draw(bindings.sliced(slices), 0..mesh.vertices, 0..1)
                .unwrap();
        }
    })
}

#[test]
fn a_hundred_meshes_at_any_offset_give_the_picture_of_native_slices() {
    let (bytes, meshes) = pack();
    let runs = [
        (Driver::Vulkan, Fetch::Storage),
        (Driver::Vulkan, Fetch::Native),
        (Driver::Gl, Fetch::Storage),
        (Driver::Gles30, Fetch::Texture),
    ];
    for (driver, fetch) in runs {
        driver.run(|gpu| {
            let native = native_slices(gpu, &bytes, &meshes);
            let covered = native
                .chunks(4)
                .enumerate()
                .filter(|(_, pixel)| pixel[3] != 0);
            let cells = covered.map(|(n, _)| (n / CELL % 10, n / (10 * CELL * CELL)));
            assert_eq!(cells.collect::<BTreeSet<_>>().len(), 100);
            let pulled = base_offsets(gpu, fetch, &bytes, &meshes);
            assert!(
                pulled == native,
                "{fetch:?} on {driver:?} draws another picture"
            );
        });
    }
}
