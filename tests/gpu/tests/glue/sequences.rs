//! Random sequences of draws, valid and not, against wgpu with vertex buffers on Vulkan.
//!
//! Each vertex is a point that reports its inputs, in a line of texels that few draws share.
//! `VERTEX_PULL_SEQUENCES` sets how many sequences each driver gets.

use std::ops::{Bound, Range};

use fastrand::Rng;
use gpu_tests::{Driver, Gpu, probe};
use vertex_pull::Fetch;

use crate::glue::{Bindings, Error, Indices, Pipeline, Program, Recorder, Vertices};
use crate::rig::{self, BOTH, FETCHES, SEEN};

/// The most elements in a buffer, which is also the size of a merged instance.
const MOST: u32 = 24;
const WIDTH: u32 = 256;
const LINES: u32 = 32;

#[test]
fn on_vulkan() {
    compare_on(Driver::Vulkan);
}

#[test]
fn on_opengl() {
    compare_on(Driver::Gl);
}

#[test]
fn on_gles_3_0() {
    compare_on(Driver::Gles30);
}

fn compare_on(driver: Driver) {
    let count = std::env::var("VERTEX_PULL_SEQUENCES").map_or(96, |it| it.parse().unwrap());
    let references = [false, true].map(Reference::new);
    driver.run(|gpu| {
        let fetches = &FETCHES[usize::from(driver == Driver::Gles30)..];
        let variants = (0..16).flat_map(|bits| fetches.iter().map(move |&it| (it, bits)));
        let variants: Vec<_> = variants.map(|it| Variant::new(gpu, it)).collect();
        let mut tally = [0; 2];
        let mut pictures = 0;
        for (seed, variant) in (0..count).zip(variants.iter().cycle()) {
            let frames = Frames::random(&mut Rng::with_seed(seed), variant.can_slice);
            let expected = references[usize::from(variant.reads_indices)].run(&frames);
            let drawn = variant.run(gpu, &frames);
            let context = || format!("seed {seed}, {}:\n{frames:#?}", variant.name);
            assert_eq!(drawn.accepted, expected.accepted, "{}", context());
            assert!(drawn.texels == expected.texels, "{}", context());
            pictures += u64::from(drawn.texels.iter().any(|&byte| byte > 0));
            for is_accepted in drawn.accepted {
                tally[usize::from(is_accepted)] += 1;
            }
        }
        let [refused, accepted] = tally;
        println!("{driver:?}: {count} sequences, {accepted} draws accepted, {refused} refused");
        assert!(accepted > count && refused > count && pictures > count / 2);
    });
}

#[derive(Debug)]
enum Event {
    /// Only between frames, because every write comes before the next submit.
    Replace(usize, Vec<u32>),
    Append(usize, Vec<u32>),
    /// With one recorder, on one line.
    Draws(Vec<Draw>),
    NextPass,
    NextFrame,
}

type Span = (Bound<u32>, Bound<u32>);

#[derive(Debug)]
struct Draw {
    /// The vertices, or the indices.
    counted: Span,
    instances: Span,
    /// Only an indexed draw has one.
    base_vertex: Option<i32>,
    /// The elements of the vertex buffer and of the instance buffer.
    slices: Option<[Range<usize>; 2]>,
}

/// Buffer 0 has the vertices, 1 the instances, and 2 the indices.
#[derive(Debug)]
struct Frames {
    events: Vec<Event>,
    has_wide_indices: bool,
}

impl Frames {
    fn random(rng: &mut Rng, can_slice: bool) -> Self {
        let mut lens = [0; 3];
        let mut events = Vec::new();
        let data = |rng: &mut Rng, buffer: usize, most: u32| -> Vec<u32> {
            let lowest = rng.u32(0..6);
            let values = if buffer == 2 {
                lowest..lowest + 5
            } else {
                0..u32::MAX
            };
            (0..rng.u32(0..=most))
                .map(|_| rng.u32(values.clone()))
                .collect()
        };
        for frame in 0..3 {
            for (buffer, len) in lens.iter_mut().enumerate() {
                if frame == 0 || rng.bool() {
                    let data = data(rng, buffer, 8 * (frame + 1));
                    *len = u32::try_from(data.len()).unwrap();
                    events.push(Event::Replace(buffer, data));
                }
            }
            for _ in 0..rng.u32(1..=5) {
                events.push(match rng.usize(0..9) {
                    buffer @ 0..3 => {
                        let data = data(rng, buffer, MOST - lens[buffer]);
                        lens[buffer] += u32::try_from(data.len()).unwrap();
                        Event::Append(buffer, data)
                    }
                    3 => Event::NextPass,
                    _ => Event::Draws(
                        (0..rng.u8(1..=3))
                            .map(|_| Draw::random(rng, lens, can_slice))
                            .collect(),
                    ),
                });
            }
            events.push(Event::NextFrame);
        }
        Self {
            events,
            has_wide_indices: rng.bool(),
        }
    }
}

impl Draw {
    fn random(rng: &mut Rng, mut lens: [u32; 3], can_slice: bool) -> Self {
        let slices = (can_slice && rng.u8(0..3) == 0).then(|| {
            [0, 1].map(|buffer| {
                let start = rng.u32(0..=lens[buffer] / 2);
                let end = rng.u32(start.max(lens[buffer] / 2)..=lens[buffer]);
                lens[buffer] = end - start;
                start as usize..end as usize
            })
        });
        let base_vertex = rng.bool().then(|| rng.i32(-3..=6));
        let mut span = |len: u32| match (rng.u8(0..4), rng.u32(0..=len + 1)) {
            (0, _) => (Bound::Unbounded, Bound::Unbounded),
            (1, start) => (Bound::Included(start.min(len)), Bound::Unbounded),
            (_, end) => (Bound::Included(rng.u32(0..=end)), Bound::Excluded(end)),
        };
        Self {
            counted: span(lens[if base_vertex.is_some() { 2 } else { 0 }]),
            instances: span(lens[1]),
            base_vertex,
            slices,
        }
    }
}

struct Outcome {
    /// For each draw.
    accepted: Vec<bool>,
    texels: Vec<u8>,
}

fn wgsl(reads_indices: bool) -> String {
    let (inputs, bits) = if reads_indices {
        let inputs = "@builtin(vertex_index) a: u32, @builtin(instance_index) b: u32";
        (inputs, "a, b")
    } else {
        ("", "0u, 0u")
    };
    format!(
        "{SEEN}
        @vertex fn vs(@location(0) v: u32, @location(1) i: u32, {inputs}) -> Seen {{
            let x = (f32((v ^ i) % {WIDTH}u) + 0.5) * 2.0 / {WIDTH}.0 - 1.0;
            return Seen(vec4(x, 0.0, 0.0, 1.0), vec4(v, i, {bits}));
        }}
        @fragment fn fs(seen: Seen) -> @location(0) vec4<u32> {{ return seen.bits; }}"
    )
}

/// Records the passes and submits the frames, and waits for none of them. `handle` gets each event, and
/// the pass with the viewport on the event's line. It returns whether each draw was accepted.
fn play(
    gpu: &Gpu,
    frames: &Frames,
    mut handle: impl FnMut(&Event, &mut wgpu::RenderPass<'static>) -> Vec<bool>,
) -> Outcome {
    let target = gpu.target(probe::FORMAT, [WIDTH, LINES]);
    let begin = || {
        let mut encoder = encoder(gpu);
        (pass(&mut encoder, &target), encoder)
    };
    let mut accepted = Vec::new();
    let mut finished = Vec::new();
    let mut open = begin();
    for (line, event) in (0..).zip(&frames.events) {
        if let Event::NextPass | Event::NextFrame = event {
            let (pass, encoder) = std::mem::replace(&mut open, begin());
            drop(pass);
            finished.push(encoder.finish());
        }
        if let Event::NextFrame = event {
            gpu.queue.submit(finished.drain(..));
        }
        probe::aim(&mut open.0, [0, line], WIDTH);
        accepted.extend(handle(event, &mut open.0));
    }
    Outcome {
        accepted,
        texels: gpu.read_texture(&target),
    }
}

fn encoder(gpu: &Gpu) -> wgpu::CommandEncoder {
    let descriptor = wgpu::CommandEncoderDescriptor::default();
    gpu.device.create_command_encoder(&descriptor)
}

fn pass(encoder: &mut wgpu::CommandEncoder, target: &wgpu::Texture) -> wgpu::RenderPass<'static> {
    let attachment = wgpu::RenderPassColorAttachment {
        view: &target.create_view(&wgpu::TextureViewDescriptor::default()),
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations {
            load: wgpu::LoadOp::Load,
            store: wgpu::StoreOp::Store,
        },
    };
    let descriptor = wgpu::RenderPassDescriptor {
        color_attachments: &[Some(attachment)],
        ..Default::default()
    };
    encoder.begin_render_pass(&descriptor).forget_lifetime()
}

/// wgpu alone.
struct Reference {
    pipeline: wgpu::RenderPipeline,
    /// For asking what wgpu has against one draw.
    scratch: wgpu::Texture,
}

impl Reference {
    fn new(reads_indices: bool) -> Self {
        let gpu = Gpu::vulkan();
        let layout = |array_stride, step_mode, attributes| {
            Some(wgpu::VertexBufferLayout {
                array_stride,
                step_mode,
                attributes,
            })
        };
        let attributes = [
            wgpu::vertex_attr_array![0 => Uint32],
            wgpu::vertex_attr_array![1 => Uint32],
        ];
        let vertex = wgpu::VertexState {
            module: &gpu.module(&wgsl(reads_indices)),
            entry_point: None,
            compilation_options: wgpu::PipelineCompilationOptions::default(),
            buffers: &[
                layout(8, wgpu::VertexStepMode::Vertex, &attributes[0][..]),
                layout(4, wgpu::VertexStepMode::Instance, &attributes[1][..]),
            ],
        };
        Self {
            pipeline: probe::pipeline(gpu, None, vertex, None),
            scratch: gpu.target(probe::FORMAT, [1, 1]),
        }
    }

    fn run(&self, frames: &Frames) -> Outcome {
        let mut data = [const { Vec::new() }; 3];
        play(Gpu::vulkan(), frames, |event, pass| {
            match event {
                Event::Replace(buffer, new) => data[*buffer].clone_from(new),
                Event::Append(buffer, more) => data[*buffer].extend(more),
                Event::Draws(draws) => {
                    return draws.iter().map(|it| self.draw(pass, &data, it)).collect();
                }
                Event::NextPass | Event::NextFrame => {}
            }
            Vec::new()
        })
    }

    /// Draws if wgpu accepts the draw and its indices stay within the vertices.
    fn draw(&self, real: &mut wgpu::RenderPass<'_>, data: &[Vec<u32>; 3], draw: &Draw) -> bool {
        let gpu = Gpu::vulkan();
        let whole = [0..data[0].len(), 0..data[1].len()];
        let [vertices, instances] = draw.slices.clone().unwrap_or(whole);
        let parts = [&data[0][vertices], &data[1][instances], &data[2]];
        let padded: Vec<_> = parts[0].iter().flat_map(|&it| [it, 0]).collect();
        let words = [&padded, parts[1], parts[2], &[0]];
        let usage = wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::INDEX;
        let buffer = gpu.buffer(bytemuck::cast_slice(&words.concat()), usage);
        let start = |part: usize| 4 * words[..part].iter().map(|it| it.len() as u64).sum::<u64>();
        let slice = |part: usize| buffer.slice(start(part)..start(part + 1));
        let range = |span: Span, part: usize| {
            let number = |bound| match bound {
                Bound::Included(number) | Bound::Excluded(number) => Some(number),
                Bound::Unbounded => None,
            };
            let len = parts[part].len().try_into().unwrap();
            number(span.0).unwrap_or(0)..number(span.1).unwrap_or(len)
        };
        let instances = range(draw.instances, 1);
        let record = |pass: &mut wgpu::RenderPass<'_>| {
            pass.set_pipeline(&self.pipeline);
            pass.set_vertex_buffer(0, slice(0));
            pass.set_vertex_buffer(1, slice(1));
            pass.set_index_buffer(slice(2), wgpu::IndexFormat::Uint32);
            match draw.base_vertex {
                Some(base) => pass.draw_indexed(range(draw.counted, 2), base, instances.clone()),
                None => pass.draw(range(draw.counted, 0), instances.clone()),
            }
        };
        let rejection = gpu.rejection(|| {
            let mut encoder = encoder(gpu);
            record(&mut pass(&mut encoder, &self.scratch));
            encoder.finish();
        });
        let stays_within = |base| {
            let vertex = |at: u32| parts[2][at as usize].checked_add_signed(base);
            let is_held = |at| vertex(at).is_some_and(|it| (it as usize) < parts[0].len());
            instances.is_empty() || range(draw.counted, 2).all(is_held)
        };
        let is_valid = rejection.is_none() && draw.base_vertex.is_none_or(stays_within);
        if is_valid {
            record(real);
        }
        is_valid
    }
}

/// One way to draw with the library.
struct Variant {
    name: String,
    program: Program,
    pipeline: Pipeline,
    reads_indices: bool,
    can_slice: bool,
}

impl Variant {
    fn new(gpu: &Gpu, (fetch, bits): (Fetch, u8)) -> Self {
        let [reads_indices, is_merged, has_offsets, is_adopted] =
            [1, 2, 4, 8].map(|it| bits & it > 0);
        let mut options = rig::options(fetch).base_offsets(has_offsets);
        if is_merged {
            options = options.merge_instances(MOST);
        }
        let program = rig::program(gpu, &wgsl(reads_indices), &BOTH, &options);
        let builder = rig::probing(gpu, &program);
        let pipeline = if is_adopted {
            builder.adopt(rig::pipeline(gpu, &program))
        } else {
            builder.build()
        };
        Self {
            name: format!("{options:?}, reads indices: {reads_indices}, adopted: {is_adopted}"),
            pipeline: pipeline.unwrap(),
            program,
            reads_indices,
            can_slice: fetch == Fetch::Native || has_offsets || !reads_indices,
        }
    }

    fn run(&self, gpu: &Gpu, frames: &Frames) -> Outcome {
        let mut mesh = Mesh::new(gpu, &self.program).unwrap();
        play(gpu, frames, |event, pass| {
            let is_wide = frames.has_wide_indices;
            match event {
                Event::Replace(buffer, new) => mesh.write(gpu, *buffer, new, false, is_wide),
                Event::Append(buffer, more) => mesh.write(gpu, *buffer, more, true, is_wide),
                Event::Draws(draws) => {
                    let recorder = &mut self.pipeline.begin(pass, ());
                    return draws
                        .iter()
                        .map(|it| mesh.draw(recorder, it).is_ok())
                        .collect();
                }
                Event::NextPass | Event::NextFrame => Ok(()),
            }
            .unwrap();
            Vec::new()
        })
    }
}

/// Bound once, while it is empty.
struct Mesh {
    vertices: Vertices<[u32; 2]>,
    instances: Vertices<u32>,
    indices: Indices,
    bindings: Bindings,
}

impl Mesh {
    fn new(gpu: &Gpu, program: &Program) -> Result<Self, Error> {
        let vertices = Vertices::for_slot(program, &gpu.queue, 0, &[])?;
        let instances = Vertices::for_slot(program, &gpu.queue, 1, &[])?;
        Ok(Self {
            bindings: program.bind([vertices.slice(..), instances.slice(..)])?,
            indices: Indices::new::<u16>(program, &gpu.queue, &[])?,
            vertices,
            instances,
        })
    }

    fn write(
        &mut self,
        gpu: &Gpu,
        buffer: usize,
        data: &[u32],
        appends: bool,
        is_wide: bool,
    ) -> Result<(), Error> {
        macro_rules! write {
            ($to:expr, $convert:expr) => {{
                let data: Vec<_> = data.iter().copied().map($convert).collect();
                if appends {
                    $to.write_at(&gpu.queue, $to.len() as usize, &data)
                } else {
                    $to.replace(&gpu.queue, &data)
                }
            }};
        }
        match buffer {
            0 => write!(self.vertices, |it| [it, 0]),
            1 => write!(self.instances, u32::from),
            _ if is_wide => write!(self.indices, u32::from),
            _ => write!(self.indices, |it| u16::try_from(it).unwrap()),
        }
    }

    fn draw(
        &self,
        recorder: &mut Recorder<'_, '_, wgpu::RenderPass<'_>>,
        draw: &Draw,
    ) -> Result<(), Error> {
        macro_rules! record {
            ($bindings:expr) => {
                match draw.base_vertex {
                    Some(base) => recorder.draw_indexed(
                        $bindings,
                        &self.indices,
                        draw.counted,
                        base,
                        draw.instances,
                    ),
                    None => recorder.draw($bindings, draw.counted, draw.instances),
                }
            };
        }
        match draw.slices.clone() {
            Some([vertices, instances]) => {
                let slices = [
                    self.vertices.slice(vertices),
                    self.instances.slice(instances),
                ];
                record!(&self.bindings.sliced(slices))
            }
            None => record!(&self.bindings),
        }
    }
}

#[test]
fn ten_thousand_bases_in_one_pass_on_gles_3_0() {
    Driver::Gles30.run(|gpu| {
        let options = rig::options(Fetch::Texture);
        let program = rig::program(gpu, &rig::wgsl("", "vertex, 0u"), &BOTH, &options);
        let pipeline = rig::points(gpu, &program);
        let mut mesh = Mesh::new(gpu, &program).unwrap();
        let words = rig::words(500_000, 30_002);
        for (buffer, data) in [&words[..], &[7], &[2]].into_iter().enumerate() {
            mesh.write(gpu, buffer, data, false, false).unwrap();
        }
        let frame = |first: u32| {
            let texels = probe::capture(gpu, [100, 100], |pass| {
                let mut recorder = pipeline.begin(pass, ());
                for draw in 0..10_000 {
                    probe::aim(recorder.pass(), [draw % 100, draw / 100], 1);
                    let base = (first + draw).cast_signed();
                    recorder
                        .draw_indexed(&mesh.bindings, &mesh.indices, .., base, ..)
                        .unwrap();
                }
            });
            let expected = (first + 2..).map(|vertex| [500_000 + vertex, 7, vertex, 0]);
            assert!(
                texels.into_iter().eq(expected.take(10_000)),
                "from base {first}"
            );
            mesh.bindings.bind_group(0).unwrap()
        };
        // Once the rows have a table that holds them all, equal frames need no other.
        let groups = [0, 0, 0].map(frame);
        assert_eq!(groups[1], groups[2]);
        frame(10_000);
        frame(20_000);
    });
}
