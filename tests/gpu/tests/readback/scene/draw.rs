//! A draw call of a scene, and the invocations that it makes.

use gpu_tests::Gpu;
use wgpu::BufferUsages;

/// Index buffers start with these, which no draw uses.
const SKIPPED: [u32; 2] = [60_000, 60_001];

#[derive(Clone, Debug)]
pub(crate) struct Draw {
    /// The vertices before `base_vertex` is added. They count up by 1 unless the draw is indexed.
    pub(crate) vertices: Vec<u32>,
    pub(crate) index_format: Option<wgpu::IndexFormat>,
    pub(crate) instances: u32,
    pub(crate) base_vertex: i32,
    pub(crate) first_instance: u32,
    pub(crate) indirect: bool,
}

/// One run of the vertex stage.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Invocation {
    /// Its place among the draw's vertices, from 0.
    pub(super) vertex: u32,
    /// Its place among the draw's instances, from 0.
    pub(super) instance: u32,
    pub(super) vertex_index: u32,
    pub(super) first_instance: u32,
}

impl Invocation {
    pub(super) fn instance_index(self) -> u32 {
        self.first_instance + self.instance
    }
}

impl Draw {
    pub(crate) fn new(vertices: u32, instances: u32) -> Self {
        Self {
            vertices: (0..vertices).collect(),
            index_format: None,
            instances,
            base_vertex: 0,
            first_instance: 0,
            indirect: false,
        }
    }

    pub(crate) fn indexed(indices: &[u32], instances: u32) -> Self {
        Self {
            vertices: indices.to_vec(),
            index_format: Some(wgpu::IndexFormat::Uint16),
            ..Self::new(0, instances)
        }
    }

    /// Adds bases. Where a negative one would take a vertex below zero, all start that much higher.
    pub(crate) fn bases(mut self, base_vertex: i32, first_instance: u32) -> Self {
        let lowest = self.vertices.iter().min().unwrap().cast_signed() + base_vertex;
        for vertex in &mut self.vertices {
            *vertex += lowest.min(0).unsigned_abs();
        }
        (self.base_vertex, self.first_instance) = (base_vertex, first_instance);
        self
    }

    pub(crate) fn indirect(mut self) -> Self {
        self.indirect = true;
        self
    }

    pub(super) fn invocations(&self) -> impl Iterator<Item = Invocation> {
        (0..self.instances).flat_map(move |instance| {
            (0..)
                .zip(&self.vertices)
                .map(move |(vertex, index)| Invocation {
                    vertex,
                    instance,
                    vertex_index: index.checked_add_signed(self.base_vertex).unwrap(),
                    first_instance: self.first_instance,
                })
        })
    }

    /// Uploads what the draw needs. With `zero_bases` they are left to the parameters.
    pub(super) fn prepare(&self, gpu: &Gpu, zero_bases: bool) -> Prepared {
        let mut draw = self.clone();
        if zero_bases {
            (draw.base_vertex, draw.first_instance) = (0, 0);
        }
        let indices = draw.index_format.map(|format| {
            let size = format.byte_size() as usize;
            let indices = SKIPPED.iter().chain(&draw.vertices);
            let bytes = indices.flat_map(|index| index.to_le_bytes().into_iter().take(size));
            let buffer = gpu.buffer(&bytes.collect::<Vec<_>>(), BufferUsages::INDEX);
            (buffer, format)
        });
        let arguments = draw.indirect.then(|| {
            let words: Vec<_> = draw
                .invocations()
                .map(|last| draw.arguments(last))
                .collect();
            gpu.buffer(bytemuck::cast_slice(&words), BufferUsages::INDIRECT)
        });
        Prepared {
            draw,
            indices,
            arguments,
        }
    }

    /// The indirect arguments of this draw, cut short after `last`.
    fn arguments(&self, last: Invocation) -> [u32; 5] {
        let vertices = last.vertex + 1;
        let instances = last.instance + 1;
        let base = self.base_vertex.cast_unsigned();
        if self.index_format.is_some() {
            let first = u32::try_from(SKIPPED.len()).unwrap();
            [vertices, instances, first, base, self.first_instance]
        } else {
            let first = self.vertices[0].wrapping_add(base);
            [vertices, instances, first, self.first_instance, 0]
        }
    }
}

pub(super) struct Prepared {
    draw: Draw,
    indices: Option<(wgpu::Buffer, wgpu::IndexFormat)>,
    arguments: Option<wgpu::Buffer>,
}

impl Prepared {
    /// Draws up to `last`, whose point then lies on top.
    pub(super) fn issue(&self, pass: &mut wgpu::RenderPass<'_>, last: Invocation) {
        let [vertices, instances, first, base, _] = self.draw.arguments(last);
        let vertices = first..first + vertices;
        let instances = self.draw.first_instance..self.draw.first_instance + instances;
        let record = u64::from(last.instance) * self.draw.vertices.len() as u64;
        let offset = (record + u64::from(last.vertex)) * size_of::<[u32; 5]>() as u64;
        if let Some((buffer, format)) = &self.indices {
            pass.set_index_buffer(buffer.slice(..), *format);
        }
        match (&self.indices, &self.arguments) {
            (None, None) => pass.draw(vertices, instances),
            (Some(_), None) => pass.draw_indexed(vertices, base.cast_signed(), instances),
            (None, Some(arguments)) => pass.draw_indirect(arguments, offset),
            (Some(_), Some(arguments)) => pass.draw_indexed_indirect(arguments, offset),
        }
    }
}
