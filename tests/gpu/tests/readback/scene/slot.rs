//! A buffer slot of a scene: a layout, and where its bytes are.

use gpu_tests::oracle::Spec;
use vertex_pull::{Attribute, Format, Layout, StepMode};

use super::draw::Invocation;
use crate::noise::Noise;

#[derive(Clone, Debug, Default)]
pub(crate) struct Slot {
    pub(crate) stride: u32,
    pub(crate) step: StepMode,
    pub(crate) divisor: u32,
    pub(crate) attributes: Vec<Attribute>,
    /// Which of the scene's memories it reads.
    pub(crate) memory: usize,
    /// Where its first element starts there.
    pub(crate) offset: u32,
}

impl Slot {
    /// A slot that steps by vertex from the start of memory 0. An attribute is its location, its
    /// format and its offset.
    pub(crate) fn new(
        stride: u32,
        attributes: impl IntoIterator<Item = (u32, Format, u32)>,
    ) -> Self {
        let attribute = |(location, format, offset)| Attribute::new(location, format, offset);
        Self {
            stride,
            divisor: 1,
            attributes: attributes.into_iter().map(attribute).collect(),
            ..Self::default()
        }
    }

    pub(crate) fn empty() -> Self {
        Self::new(0, [])
    }

    pub(crate) fn step(self, step: StepMode) -> Self {
        Self { step, ..self }
    }

    pub(crate) fn per_instance(self) -> Self {
        self.step(StepMode::Instance)
    }

    pub(crate) fn at(self, memory: usize, offset: u32) -> Self {
        Self {
            memory,
            offset,
            ..self
        }
    }

    pub(crate) fn layout(&self) -> Layout<'_> {
        Layout::new(self.stride, self.step, &self.attributes).with_divisor(self.divisor)
    }

    /// The element that an invocation fetches.
    pub(super) fn element(&self, at: Invocation) -> u32 {
        match self.step {
            StepMode::Vertex => at.vertex_index,
            StepMode::Instance => at.instance_index() / self.divisor,
        }
    }

    /// Where an attribute of `element` starts in the memory.
    pub(crate) fn address(&self, element: u32, attribute: &Attribute) -> usize {
        (self.offset + element * self.stride + attribute.offset()) as usize
    }

    /// Grows `memory` to the word in which element `last` ends, and writes every value up to it.
    ///
    /// Each channel runs through its extremes first. In a long buffer each of them lasts four
    /// elements, so that an odd stride puts it at every place in a word.
    pub(crate) fn fill(&self, memory: &mut Vec<u8>, last: u32, noise: &mut Noise) {
        let repeats = if last >= 127 { 4 } else { 1 };
        for attribute in &self.attributes {
            let spec = Spec::of(attribute.format());
            let end = self.address(last, attribute) + spec.size() as usize;
            memory.extend(noise.bytes(end.next_multiple_of(4).saturating_sub(memory.len())));
            for channel in spec.channels {
                let extremes = channel.extremes();
                let first = noise.below(extremes.len());
                for element in 0..=last {
                    let turn = element as usize / repeats;
                    let code = if turn < extremes.len() && (repeats > 1 || noise.below(3) == 0) {
                        extremes[(first + turn) % extremes.len()]
                    } else {
                        noise.code(channel)
                    };
                    channel.set(&mut memory[self.address(element, attribute)..], code);
                }
            }
        }
    }

    /// Its attributes as wgpu takes them, if WebGPU's vertex state can describe this slot.
    pub(super) fn native_attributes(&self) -> Option<Vec<wgpu::VertexAttribute>> {
        let attribute = |attribute: &Attribute| {
            let format = native_format(attribute.format())?;
            let offset = u64::from(attribute.offset());
            let legal = offset.is_multiple_of(format.size().min(4)) && attribute.location() < 16;
            legal.then_some(wgpu::VertexAttribute {
                format,
                offset,
                shader_location: attribute.location(),
            })
        };
        let legal = self.stride.is_multiple_of(4) && self.stride <= 2048 && self.divisor == 1;
        legal.then(|| self.attributes.iter().map(attribute).collect())?
    }
}

/// wgpu's format of the same name, among WebGPU's.
pub(crate) fn native_format(format: Format) -> Option<wgpu::VertexFormat> {
    macro_rules! same_name {
        ($($name:ident)*) => {
            match format {
                $(Format::$name => Some(wgpu::VertexFormat::$name),)*
                _ => None,
            }
        };
    }
    same_name! {
        Uint8 Uint8x2 Uint8x4 Sint8 Sint8x2 Sint8x4 Unorm8 Unorm8x2 Unorm8x4 Snorm8 Snorm8x2
        Snorm8x4 Uint16 Uint16x2 Uint16x4 Sint16 Sint16x2 Sint16x4 Unorm16 Unorm16x2 Unorm16x4
        Snorm16 Snorm16x2 Snorm16x4 Float16 Float16x2 Float16x4 Float32 Float32x2 Float32x3
        Float32x4 Uint32 Uint32x2 Uint32x3 Uint32x4 Sint32 Sint32x2 Sint32x3 Sint32x4
        Unorm10_10_10_2 Snorm10_10_10_2 Unorm8x4Bgra
    }
}
