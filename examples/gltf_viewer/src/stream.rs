//! The elements of a glTF accessor, end to end and in the format that the file has them in.

use std::array;

use gltf::accessor::{DataType, Dimensions, Item, Iter};
use gltf::buffer::View;
use vertex_pull::Format;

use crate::studio::Result;

pub(crate) struct Stream {
    pub(crate) format: Format,
    /// The type of a component, and whether it is normalised.
    component: (DataType, bool),
    bytes: Vec<u8>,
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
        let (format, bytes) = match accessor.dimensions() {
            Dimensions::Vec3 => (three, read_bits::<3>(accessor, buffers)?),
            Dimensions::Vec4 => (four, read_bits::<4>(accessor, buffers)?),
            other => return Err(format!("its type is {other:?}, not Vec3 or Vec4").into()),
        };
        Ok(Self {
            format,
            component: (accessor.data_type(), accessor.normalized()),
            bytes,
        })
    }

    pub(crate) fn count(&self) -> usize {
        self.bytes.len() / self.format.size() as usize
    }

    pub(crate) fn element(&self, index: usize) -> &[u8] {
        let size = self.format.size() as usize;
        &self.bytes[index * size..][..size]
    }

    /// The first `N` components of one element, by glTF's own formulas: the reference must not rely
    /// on `format`.
    pub(crate) fn vector<const N: usize>(&self, index: usize) -> [f32; N] {
        let (data_type, normalized) = self.component;
        array::from_fn(|component| {
            let bytes = &self.element(index)[component * data_type.size()..];
            let (value, largest): (f32, f32) = match data_type {
                DataType::I8 => (first::<i8>(bytes).into(), i8::MAX.into()),
                DataType::U8 => (first::<u8>(bytes).into(), u8::MAX.into()),
                DataType::I16 => (first::<i16>(bytes).into(), i16::MAX.into()),
                DataType::U16 => (first::<u16>(bytes).into(), u16::MAX.into()),
                DataType::U32 | DataType::F32 => return first(bytes),
            };
            if normalized {
                (value / largest).max(-1.0)
            } else {
                value
            }
        })
    }
}

pub(crate) fn indices(accessor: &gltf::Accessor, buffers: &[Vec<u8>]) -> Result<Vec<u32>> {
    Ok(match (accessor.data_type(), accessor.dimensions()) {
        (DataType::U8, Dimensions::Scalar) => read::<u8>(accessor, buffers)?
            .into_iter()
            .map(u32::from)
            .collect(),
        (DataType::U16, Dimensions::Scalar) => read::<u16>(accessor, buffers)?
            .into_iter()
            .map(u32::from)
            .collect(),
        (DataType::U32, Dimensions::Scalar) => read(accessor, buffers)?,
        other => return Err(format!("its type is {other:?}, not an unsigned scalar").into()),
    })
}

/// The bytes of vectors of `N` components.
fn read_bits<const N: usize>(accessor: &gltf::Accessor, buffers: &[Vec<u8>]) -> Result<Vec<u8>>
where
    [u8; N]: Item + bytemuck::Pod,
    [u16; N]: Item + bytemuck::Pod,
    [u32; N]: Item + bytemuck::Pod,
{
    Ok(match accessor.data_type().size() {
        1 => read::<[u8; N]>(accessor, buffers)?.into_flattened(),
        2 => bytemuck::cast_slice(&read::<[u16; N]>(accessor, buffers)?).to_vec(),
        _ => bytemuck::cast_slice(&read::<[u32; N]>(accessor, buffers)?).to_vec(),
    })
}

/// The most elements of an accessor that has no view, and so no size in the file.
const MOST_ZEROS: usize = 1 << 24;

/// The elements, whether they are interleaved, sparse, or left out because they are zeros.
fn read<T: Item + bytemuck::Pod>(accessor: &gltf::Accessor, buffers: &[Vec<u8>]) -> Result<Vec<T>> {
    let count = accessor.count();
    match accessor.view() {
        Some(view) => check(&view, accessor.offset(), count, size_of::<T>(), buffers)?,
        None if count > MOST_ZEROS => {
            return Err(format!("it has {count} elements, and no data").into());
        }
        None => {}
    }
    if let Some(sparse) = accessor.sparse() {
        let indices = sparse.indices();
        let values = sparse.values();
        let index_size = indices.index_type().size();
        check(
            &indices.view(),
            indices.offset(),
            sparse.count(),
            index_size,
            buffers,
        )?;
        check(
            &values.view(),
            values.offset(),
            sparse.count(),
            size_of::<T>(),
            buffers,
        )?;
    }
    let elements = Iter::new(accessor.clone(), |buffer| {
        Some(&buffers[buffer.index()][..])
    });
    Ok(elements.map_or_else(|| vec![T::zeroed(); count], Iterator::collect))
}

/// Checks that a view holds `count` elements of `size` bytes. The `gltf` crate panics on some that
/// do not.
fn check(view: &View, offset: usize, count: usize, size: usize, buffers: &[Vec<u8>]) -> Result {
    let index = view.index();
    let buffer = view.buffer().index();
    let length = buffers[buffer].len();
    if view.offset().saturating_add(view.length()) > length {
        return Err(format!("view {index} runs past the {length} bytes of buffer {buffer}").into());
    }
    let stride = view.stride().unwrap_or(size);
    if stride < size {
        return Err(format!("its elements have {size} bytes, and a stride of {stride}").into());
    }
    let last = count.checked_sub(1).ok_or("it has no elements")?;
    let span = last.saturating_mul(stride).saturating_add(size);
    if offset.saturating_add(span) > view.length() {
        return Err(format!("it runs past the end of view {index}").into());
    }
    Ok(())
}

fn first<T: bytemuck::Pod>(bytes: &[u8]) -> T {
    bytemuck::pod_read_unaligned(&bytes[..size_of::<T>()])
}
