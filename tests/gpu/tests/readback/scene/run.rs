//! Runs a scene on a device.

use gpu_tests::{Gpu, probe};
use vertex_pull::reflect::{GroupEntry, Meaning, Resource, Role};
use vertex_pull::{Fetch, Shader, StepMode};
use wgpu::BufferUsages;

use super::{Draw, Mode, Scene, Slot};
use crate::rig::{Bound, Rig};

/// The bits of each row in each column, row by row.
pub(super) type Image = Vec<[u32; 4]>;

impl Scene {
    /// What the untouched text reads from vertex buffers. `shader` only lends the layout of its
    /// own bindings and the names of the entry points.
    pub(super) fn run_untouched(&self, gpu: &Gpu, shader: Shader<'_>) -> Image {
        let rig = Rig::new(gpu, shader, &self.wgsl, |entry| {
            (entry.role() == Role::Declared).then(|| self.declared(gpu, entry))
        });
        let memories = self.upload(gpu, BufferUsages::VERTEX);
        self.draw(gpu, &rig, Mode::new(Fetch::Native), &memories)
    }

    /// What `shader` reads, which is this scene compiled in `mode`.
    pub(super) fn run(&self, gpu: &Gpu, shader: Shader<'_>, mode: Mode) -> Image {
        let usage = match mode.fetch {
            Fetch::Native if self.accessors.is_empty() => BufferUsages::VERTEX,
            Fetch::Native => BufferUsages::VERTEX | BufferUsages::STORAGE,
            Fetch::Storage => BufferUsages::STORAGE,
            _ => BufferUsages::COPY_SRC,
        };
        let memories = self.upload(gpu, usage);
        let slot = |index: u32| self.slots().nth(index as usize).unwrap();
        let results = self.draws.is_empty().then(|| {
            let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC;
            gpu.buffer(&vec![0xEE; self.rows.len() * 16], usage)
        });
        let bind = |entry: &GroupEntry<'_>| match entry.role() {
            Role::Buffer(index) => {
                let slot = slot(index);
                let start = if mode.base_offsets { 0 } else { slot.offset };
                let bytes = &self.memories[slot.memory][start as usize..];
                match entry.resource() {
                    Resource::Texture { .. } => Bound::texels(gpu, bytes),
                    _ if start == 0 => Bound::Buffer(memories[slot.memory].clone()),
                    _ => Bound::Buffer(gpu.buffer(bytes, BufferUsages::STORAGE)),
                }
            }
            Role::Parameters => {
                let dispatch = [Draw::new(1, 1)];
                let draws = if results.is_some() {
                    &dispatch
                } else {
                    &self.draws[..]
                };
                Bound::parameters(gpu, shader, draws, |draw, meaning| match meaning {
                    // `fetch = texture` has these unasked, and then the draw carries its own bases.
                    Meaning::FirstVertex | Meaning::FirstInstance if !mode.first_index => 0,
                    Meaning::FirstVertex => draw.base_vertex.cast_unsigned(),
                    Meaning::FirstInstance => draw.first_instance,
                    Meaning::BaseOffset(index) => slot(index).offset,
                    Meaning::Levels { group: 1, binding } => self.views[binding as usize].levels(),
                    Meaning::Samples { group: 1, binding } => {
                        self.views[binding as usize].samples()
                    }
                    _ => panic!("a scene has no {meaning:?}"),
                })
            }
            _ if (entry.group(), entry.binding()) == (0, 1) => {
                Bound::Buffer(results.clone().unwrap())
            }
            _ => self.declared(gpu, entry),
        };
        let rig = Rig::new(gpu, shader, shader.source(), |entry| Some(bind(entry)));
        match &results {
            Some(results) => {
                rig.dispatch(self.height());
                bytemuck::pod_collect_to_vec(&gpu.read_buffer(results))
            }
            None => self.draw(gpu, &rig, mode, &memories),
        }
    }

    fn draw(&self, gpu: &Gpu, rig: &Rig<'_>, mode: Mode, memories: &[wgpu::Buffer]) -> Image {
        let native: &[Slot] = match mode.fetch {
            Fetch::Native => &self.buffers,
            _ => &[],
        };
        let pipeline = pipeline(rig, native);
        let prepared = self
            .draws
            .iter()
            .map(|draw| draw.prepare(gpu, mode.first_index));
        let prepared: Vec<_> = prepared.collect();
        probe::capture(gpu, [self.width(), self.height()], |pass| {
            pass.set_pipeline(&pipeline);
            for (index, slot) in (0..).zip(native) {
                if !slot.attributes.is_empty() {
                    let offset = u64::from(slot.offset);
                    pass.set_vertex_buffer(index, memories[slot.memory].slice(offset..));
                }
            }
            for row in 0..self.height() {
                let mut column = 0;
                for ((index, draw), prepared) in (0..).zip(&self.draws).zip(&prepared) {
                    rig.set(pass, index, row);
                    if self.sweep {
                        probe::aim(pass, [0, row], self.width());
                        prepared.issue(pass, draw.invocations().last().unwrap());
                        continue;
                    }
                    for last in draw.invocations() {
                        probe::aim(pass, [column, row], 1);
                        prepared.issue(pass, last);
                        column += 1;
                    }
                }
            }
        })
    }

    fn upload(&self, gpu: &Gpu, usage: BufferUsages) -> Vec<wgpu::Buffer> {
        let upload = |bytes: &Vec<u8>| gpu.buffer(bytes, usage);
        self.memories.iter().map(upload).collect()
    }

    /// A view, or the uniform `probe`.
    fn declared(&self, gpu: &Gpu, entry: &GroupEntry<'_>) -> Bound {
        if entry.group() == 1 {
            return self.views[entry.binding() as usize].create(gpu);
        }
        let width = self.width();
        Bound::rows(gpu, (0..self.height()).map(|row| vec![row, 0, width, 0]))
    }

    fn width(&self) -> u32 {
        let invocations = self.draws.iter().flat_map(Draw::invocations);
        invocations.count().try_into().unwrap()
    }

    fn height(&self) -> u32 {
        self.rows.len().try_into().unwrap()
    }
}

/// The pipeline of `rig`, with vertex buffers for `slots`.
fn pipeline(rig: &Rig<'_>, slots: &[Slot]) -> wgpu::RenderPipeline {
    let attributes = slots.iter().map(|slot| slot.native_attributes().unwrap());
    let attributes: Vec<_> = attributes.collect();
    let layouts = slots.iter().zip(&attributes).map(|(slot, attributes)| {
        (!attributes.is_empty()).then_some(wgpu::VertexBufferLayout {
            array_stride: slot.stride.into(),
            step_mode: match slot.step {
                StepMode::Vertex => wgpu::VertexStepMode::Vertex,
                StepMode::Instance => wgpu::VertexStepMode::Instance,
            },
            attributes,
        })
    });
    rig.points(&layouts.collect::<Vec<_>>())
}
