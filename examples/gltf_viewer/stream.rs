//! A glTF accessor as a format, a stride and a range of bytes.

use std::array;

use gltf::accessor::{DataType, Dimensions};
use vertex_pull::Format;

use crate::offscreen::Result;

#[derive(Clone, Copy)]
pub(crate) struct Stream {
    pub(crate) format: Format,
    pub(crate) stride: u32,
    pub(crate) count: usize,
    /// The type of a component, and whether it is normalised.
    component: (DataType, bool),
    /// The index of the buffer.
    buffer: usize,
    start: usize,
    /// The end of the last element's data. Its padding need not be there.
    end: usize,
}

impl Stream {
    /// An attribute, which the shader reads as floats.
    pub(crate) fn attribute(accessor: &gltf::Accessor, buffers: &[Vec<u8>]) -> Result<Self> {
        // Native fetch has none of the first column but `Float32x3`, and no scaled format.
        let [three, four] = match (accessor.data_type(), accessor.normalized()) {
            (DataType::F32, _) => [Format::Float32x3, Format::Float32x4],
            (DataType::I8, true) => [Format::Snorm8x3, Format::Snorm8x4],
            (DataType::U8, true) => [Format::Unorm8x3, Format::Unorm8x4],
            (DataType::I16, true) => [Format::Snorm16x3, Format::Snorm16x4],
            (DataType::U16, true) => [Format::Unorm16x3, Format::Unorm16x4],
            (DataType::I8, false) => [Format::Sscaled8x3, Format::Sscaled8x4],
            (DataType::U8, false) => [Format::Uscaled8x3, Format::Uscaled8x4],
            (DataType::I16, false) => [Format::Sscaled16x3, Format::Sscaled16x4],
            (DataType::U16, false) => [Format::Uscaled16x3, Format::Uscaled16x4],
            (DataType::U32, _) => return Err("glTF allows 32-bit integers only as indices".into()),
        };
        match accessor.dimensions() {
            Dimensions::Vec3 => Self::new(accessor, three, 4, buffers),
            Dimensions::Vec4 => Self::new(accessor, four, 4, buffers),
            other => Err(format!("its type is {other:?}, not Vec3 or Vec4").into()),
        }
    }

    pub(crate) fn indices(accessor: &gltf::Accessor, buffers: &[Vec<u8>]) -> Result<Self> {
        let format = match (accessor.data_type(), accessor.dimensions()) {
            (DataType::U8, Dimensions::Scalar) => Format::Uint8,
            (DataType::U16, Dimensions::Scalar) => Format::Uint16,
            (DataType::U32, Dimensions::Scalar) => Format::Uint32,
            other => return Err(format!("its type is {other:?}, not an unsigned scalar").into()),
        };
        Self::new(accessor, format, format.size() as usize, buffers)
    }

    /// One value for every vertex: a stride of 0 over a buffer that is added for it.
    pub(crate) fn constant(value: [f32; 3], buffers: &mut Vec<Vec<u8>>) -> Self {
        buffers.push(bytemuck::bytes_of(&value).to_vec());
        Self {
            format: Format::Float32x3,
            stride: 0,
            count: usize::MAX,
            component: (DataType::F32, false),
            buffer: buffers.len() - 1,
            start: 0,
            end: size_of_val(&value),
        }
    }

    /// Checks every range, since a shader that pulls past the end gets no error from wgpu.
    fn new(
        accessor: &gltf::Accessor,
        format: Format,
        alignment: usize,
        buffers: &[Vec<u8>],
    ) -> Result<Self> {
        let (Some(view), None) = (accessor.view(), accessor.sparse()) else {
            return Err("it is sparse, so it cannot be drawn as it is. Export it dense.".into());
        };
        let (buffer, size) = (view.buffer().index(), accessor.size());
        let (stride, length) = (view.stride().unwrap_or(size), buffers[buffer].len());
        if view.offset().saturating_add(view.length()) > length {
            let view = view.index();
            return Err(
                format!("view {view} runs past the {length} bytes of buffer {buffer}").into(),
            );
        }
        if stride < size {
            return Err(format!("its elements have {size} bytes, and a stride of {stride}").into());
        }
        let last = accessor
            .count()
            .checked_sub(1)
            .ok_or("it has no elements")?;
        let span = last.saturating_mul(stride).saturating_add(size);
        if accessor.offset().saturating_add(span) > view.length() {
            return Err(format!("it runs past the end of view {}", view.index()).into());
        }
        let start = view.offset() + accessor.offset();
        if !start.is_multiple_of(alignment) {
            return Err(format!(
                "it starts at byte {start}, and glTF requires a multiple of {alignment}"
            )
            .into());
        }
        Ok(Self {
            format,
            stride: stride.try_into()?,
            count: accessor.count(),
            component: (accessor.data_type(), accessor.normalized()),
            buffer,
            start,
            end: start + span,
        })
    }

    /// Its bytes on the device.
    pub(crate) fn slice(self, buffers: &[wgpu::Buffer]) -> wgpu::BufferSlice<'_> {
        buffers[self.buffer].slice(self.start as u64..self.end as u64)
    }

    /// One element of an attribute, by glTF's own formulas: the reference must not rely on `format`.
    pub(crate) fn vector(self, buffers: &[Vec<u8>], index: usize) -> [f32; 3] {
        let (data_type, normalized) = self.component;
        array::from_fn(|component| {
            let bytes = &self.element(buffers, index)[component * data_type.size()..];
            let (value, largest): (f32, f32) = match data_type {
                DataType::I8 => (read::<i8>(bytes).into(), i8::MAX.into()),
                DataType::U8 => (read::<u8>(bytes).into(), u8::MAX.into()),
                DataType::I16 => (read::<i16>(bytes).into(), i16::MAX.into()),
                DataType::U16 => (read::<u16>(bytes).into(), u16::MAX.into()),
                DataType::U32 | DataType::F32 => return read(bytes),
            };
            if normalized {
                (value / largest).max(-1.0)
            } else {
                value
            }
        })
    }

    /// One element of a stream of indices.
    pub(crate) fn index(self, buffers: &[Vec<u8>], index: usize) -> u32 {
        let bytes = self.element(buffers, index).iter();
        bytes.rfold(0, |high, &low| high << 8 | u32::from(low))
    }

    fn element(self, buffers: &[Vec<u8>], index: usize) -> &[u8] {
        let start = self.start + index * self.stride as usize;
        &buffers[self.buffer][start..][..self.format.size() as usize]
    }
}

fn read<T: bytemuck::Pod>(bytes: &[u8]) -> T {
    bytemuck::pod_read_unaligned(&bytes[..size_of::<T>()])
}
