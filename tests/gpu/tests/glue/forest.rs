//! A pool of three layouts to place, and the same placements as native instanced draws.
//!
//! Every number is one that its format holds exactly, so the reference needs no decoder. The draws
//! blend, and a placement's colour has its `instance_index`, so the pixels tell the order.

use std::collections::BTreeMap;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use fastrand::Rng;
use gpu_tests::{Driver, Gpu};
use vertex_pull::{Fetch, MeshData, Pack, Packed, Shader, VertexLayout, pull_shader};
use wgpu::{BufferUsages, IndexFormat};

use crate::glue::{Bindings, Error, Mesh, Part, Pipeline, Placements, Pool, Program};
use crate::rig;

#[derive(Clone, Copy, Pack)]
struct Rock {
    #[vertex(bits = 5, range = 0.0..32.0)]
    position: [f32; 2],
    #[vertex(bits = 3, range = 0.0..1.0)]
    color: [f32; 4],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable, VertexLayout)]
pub(crate) struct Hero {
    pub(crate) position: [f32; 2],
    pub(crate) color: [f32; 4],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable, VertexLayout)]
pub(crate) struct Tile {
    #[vertex(format = Uscaled8x2)]
    pub(crate) position: [u8; 2],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, VertexLayout)]
#[vertex(location = 2)]
pub(crate) struct Tree {
    pub(crate) transform: [f32; 4],
}

pull_shader!(pub(crate) mod shaders = "forest.wgsl",
    buffers = [pool(Packed<Rock>, Hero, Tile), placed(Tree)],
    defaults(color = [1, 0.5, 0, 0.5]),
    fallback = texture,
    pipelines(runs, merged(merge_placements = 4)),
);

/// The triangles of a cluster in `shaders::merged`.
pub(crate) const CLUSTER: usize = 4;
pub(crate) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
pub(crate) const WIDTHS: [IndexFormat; 2] = [IndexFormat::Uint32, IndexFormat::Uint16];

const TARGET: wgpu::ColorTargetState = wgpu::ColorTargetState {
    format: FORMAT,
    blend: Some(wgpu::BlendState::ALPHA_BLENDING),
    write_mask: wgpu::ColorWrites::ALL,
};

pub(crate) type List = Vec<(Part, Tree)>;

/// Runs `test` with each form, fetch and index width on a default WebGPU device, and on GLES 3.0.
pub(crate) fn in_every_form(test: impl Fn(&mut Forest<'_>)) {
    let run = |gpu: &Gpu, fetch| {
        for shader in [&shaders::runs::SHADER, &shaders::merged::SHADER] {
            for width in WIDTHS {
                println!("{:?}, {fetch:?}, {}, {width:?}", gpu.driver, shader.label());
                test(&mut Forest::new(gpu, shader, fetch, width));
            }
        }
    };
    Driver::Vulkan.run(|_| run(&rig::limited(|_| {}), Fetch::Storage));
    Driver::Gles30.run(|gpu| run(gpu, Fetch::Texture));
}

pub(crate) struct Forest<'g> {
    pub(crate) gpu: &'g Gpu,
    pub(crate) program: Program,
    pub(crate) pipeline: Pipeline,
    pub(crate) is_merged: bool,
    pub(crate) pool: Pool,
    pub(crate) trees: Placements<Tree>,
    /// Made while the pool and the list were empty.
    pub(crate) bindings: Bindings,
    pub(crate) meshes: Vec<Mesh>,
    /// The vertex of each index of each part.
    pub(crate) corners: BTreeMap<Part, Vec<Hero>>,
    pub(crate) rng: Rng,
    /// The target's width and height.
    pub(crate) side: u16,
    native: wgpu::RenderPipeline,
}

impl<'g> Forest<'g> {
    /// A pool of 50 meshes, and no placements.
    pub(crate) fn new(gpu: &'g Gpu, shader: &Shader<'_>, fetch: Fetch, width: IndexFormat) -> Self {
        let shader = shader
            .fallback()
            .filter(|it| it.fetch() == fetch)
            .unwrap_or(shader);
        let program = Program::new(&gpu.device, shader).unwrap();
        assert_eq!(program.fetch(), fetch);
        let pool = Pool::builder(&program).index_format(width).build().unwrap();
        let trees = Placements::new(&program).unwrap();
        let buffers = shaders::merged::wgpu_31::Buffers {
            pool: &pool,
            tree: &trees,
        };
        let mut forest = Self {
            gpu,
            pipeline: program
                .pipeline(&gpu.queue)
                .targets([TARGET])
                .build()
                .unwrap(),
            is_merged: shader.triangles_per_cluster().is_some(),
            bindings: buffers.bind(&program).unwrap(),
            program,
            pool,
            trees,
            meshes: Vec::new(),
            corners: BTreeMap::new(),
            rng: Rng::with_seed(7),
            side: 64,
            native: native_pipeline(gpu),
        };
        for number in 0..50 {
            if number == 25 {
                // The meshes after this one have vertex indices that need more than 16 bits.
                let filler = vec![Tile::zeroed(); 65_000];
                forest.pool.insert(&gpu.queue, &filler, &[0; 3]).unwrap();
            }
            // None, some, one or several clusters' worth of indices, and not always whole triangles.
            let (data, corners) = forest.mesh_data(number, number * 3 / 4);
            let mesh = forest.pool.insert_data(&gpu.queue, &data).unwrap();
            forest.meshes.push(mesh);
            forest.corners.insert(mesh.into(), corners);
        }
        forest
    }

    /// A random mesh of the layout `kind % 3`, and its corners. Without indices it has 9 corners.
    pub(crate) fn mesh_data(&mut self, kind: usize, indices: usize) -> (MeshData, Vec<Hero>) {
        let rng = &mut self.rng;
        let cells = [(); 9].map(|()| [(); 2].map(|()| rng.u8(..32)));
        let mut floats = cells.map(|cell| Hero {
            position: cell.map(f32::from),
            color: [(); 4].map(|()| f32::from(rng.u8(1..8)) / 8.0),
        });
        let indices: Vec<_> = (0..indices).map(|_| rng.u32(..9)).collect();
        let data = match kind % 3 {
            0 => MeshData::pack(
                &floats.map(|Hero { position, color }| Rock { position, color }),
                &indices,
            ),
            1 => MeshData::new(&floats, &indices),
            _ => {
                floats = floats.map(|it| Hero {
                    color: [1.0, 0.5, 0.0, 0.5],
                    ..it
                });
                MeshData::new(&cells.map(|position| Tile { position }), &indices)
            }
        };
        let corners = match indices[..] {
            [] => floats.to_vec(),
            _ => indices.iter().map(|&it| floats[it as usize]).collect(),
        };
        (data.unwrap(), corners)
    }

    /// Replaces the mesh `number` by one with so many indices.
    pub(crate) fn rebuild(&mut self, number: usize, indices: usize) {
        let (data, corners) = self.mesh_data(number + 1, indices);
        let mesh = self.meshes[number];
        self.pool.replace(&self.gpu.queue, mesh, &data).unwrap();
        self.corners.insert(mesh.into(), corners);
    }

    /// Adds a mesh without indices, and returns a part of it that has these.
    pub(crate) fn add_part(&mut self, indices: &[u32]) -> Part {
        let (data, vertices) = self.mesh_data(indices.len(), 0);
        let mesh = self.pool.insert_data(&self.gpu.queue, &data).unwrap();
        let part = self.pool.add_part(&self.gpu.queue, mesh, indices).unwrap();
        let corners = indices.iter().map(|&it| vertices[it as usize]);
        self.corners.insert(part, corners.collect());
        part
    }

    /// So many placements of random parts, each about 7 pixels square.
    pub(crate) fn scatter(&mut self, count: usize) -> List {
        let parts: Vec<_> = self.corners.keys().copied().collect();
        let side = self.side;
        let pixel = 2.0 / f32::from(side);
        let rng = &mut self.rng;
        let placement = |_| {
            let [x, y] = [(); 2].map(|()| f32::from(rng.u16(..side - 8)) * pixel - 1.0);
            let [width, height] = [(); 2].map(|()| f32::from(rng.u8(6..9)) * pixel / 32.0);
            let transform = [x, y, width, height];
            (parts[rng.usize(..parts.len())], Tree { transform })
        };
        (0..count).map(placement).collect()
    }

    pub(crate) fn place(&mut self, list: &[(Part, Tree)]) -> Result<(), Error> {
        self.trees
            .replace(&self.gpu.queue, &self.pool, list.iter().copied())
    }

    pub(crate) fn render(&self, draw: impl FnOnce(&mut wgpu::RenderPass<'_>)) -> Vec<u8> {
        self.gpu.render(
            FORMAT,
            [self.side.into(); 2],
            wgpu::Color::TRANSPARENT,
            draw,
        )
    }

    /// The pixels of `draw_pool`.
    pub(crate) fn drawn(&self) -> Vec<u8> {
        self.render(|pass| {
            self.pipeline
                .begin(pass, ())
                .draw_pool(&self.bindings)
                .unwrap();
        })
    }

    /// The draws that `draw_pool` records.
    pub(crate) fn calls(&self) -> Result<Vec<Call>, Error> {
        let mut calls = Calls(Vec::new());
        let result = self
            .pipeline
            .begin(&mut calls, ())
            .draw_pool(&self.bindings);
        assert!(result.is_ok() || calls.0.is_empty());
        result.map(|()| calls.0)
    }

    /// The pixels of a native instanced draw for each placement of `list` that `is_shown`.
    pub(crate) fn expected(
        &self,
        list: &[(Part, Tree)],
        is_shown: impl Fn(usize) -> bool,
    ) -> Vec<u8> {
        let mut vertices = Vec::new();
        let mut ranges = BTreeMap::new();
        for (part, corners) in &self.corners {
            let start = u32::try_from(vertices.len()).unwrap();
            vertices.extend_from_slice(corners);
            ranges.insert(part, start..vertices.len().try_into().unwrap());
        }
        let trees: Vec<_> = list.iter().map(|it| it.1).chain([Tree::zeroed()]).collect();
        let buffers = [
            bytemuck::cast_slice(&vertices),
            bytemuck::cast_slice(&trees),
        ]
        .map(|bytes| self.gpu.buffer(bytes, BufferUsages::VERTEX));
        self.render(|pass| {
            pass.set_pipeline(&self.native);
            pass.set_vertex_buffer(0, buffers[0].slice(..));
            pass.set_vertex_buffer(1, buffers[1].slice(..));
            for (number, (part, _)) in (0..).zip(list).filter(|it| is_shown(it.0 as usize)) {
                pass.draw(ranges[part].clone(), number..number + 1);
            }
        })
    }

    #[track_caller]
    pub(crate) fn assert_draws(&self, list: &[(Part, Tree)]) {
        assert_same(&self.drawn(), &self.expected(list, |_| true));
    }
}

#[track_caller]
pub(crate) fn assert_same(drawn: &[u8], expected: &[u8]) {
    let pairs = drawn.chunks(4).zip(expected.chunks(4));
    assert_eq!(pairs.filter(|(a, b)| a != b).count(), 0, "pixels differ");
}

pub(crate) fn covered(pixels: &[u8]) -> usize {
    pixels.chunks(4).filter(|pixel| pixel[3] > 0).count()
}

/// The shader as it is written, with fixed-function fetch of floats.
fn native_pipeline(gpu: &Gpu) -> wgpu::RenderPipeline {
    let module = &gpu.module(include_str!("forest.wgsl"));
    let buffers = [
        Some(wgpu::VertexBufferLayout {
            array_stride: 24,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x4],
        }),
        Some(wgpu::VertexBufferLayout {
            array_stride: 16,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![2 => Float32x4],
        }),
    ];
    gpu.device
        .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: wgpu::PipelineCompilationOptions::default(),
                buffers: &buffers,
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: wgpu::PipelineCompilationOptions::default(),
                targets: &[Some(TARGET)],
            }),
            primitive: wgpu::PrimitiveState::default(),
            depth_stencil: None,
            multisample: wgpu::MultisampleState::default(),
            multiview_mask: None,
            cache: None,
        })
}

#[derive(Debug, PartialEq)]
pub(crate) enum Call {
    /// With its vertices.
    Draw(Range<u32>),
    /// With its instances.
    Indexed(Range<u32>),
    Indirect,
}

/// An encoder that only lists its draws.
struct Calls(Vec<Call>);

impl wgpu::util::RenderEncoder<'_> for Calls {
    fn draw(&mut self, vertices: Range<u32>, _: Range<u32>) {
        self.0.push(Call::Draw(vertices));
    }
    fn draw_indexed(&mut self, _: Range<u32>, _: i32, instances: Range<u32>) {
        self.0.push(Call::Indexed(instances));
    }
    fn draw_indirect(&mut self, _: &wgpu::Buffer, _: u64) {
        self.0.push(Call::Indirect);
    }
    fn draw_indexed_indirect(&mut self, _: &wgpu::Buffer, _: u64) {
        self.0.push(Call::Indirect);
    }
    fn set_bind_group(&mut self, _: u32, _: Option<&wgpu::BindGroup>, _: &[u32]) {}
    fn set_pipeline(&mut self, _: &wgpu::RenderPipeline) {}
    fn set_index_buffer(&mut self, _: wgpu::BufferSlice<'_>, _: IndexFormat) {}
    fn set_vertex_buffer(&mut self, _: u32, _: Option<wgpu::BufferSlice<'_>>) {}
    fn set_immediates(&mut self, _: u32, _: &[u8]) {}
}
